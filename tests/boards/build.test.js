// frostline build and flash, against a made-up SDK and ESP-IDF whose programs only keep a log.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { buildBoard } from "../../tools/boards/build";
import { findOnPath } from "../../tools/sdk/find";
import { frostline, temporaryFolder } from "../support/cli";

const MCCONFIG = `#!/bin/sh
echo "$*" >> "$MODDABLE/log"
[ "$3" = "$FAIL_AT" ] && exit 1
[ -z "$NO_IMAGE" ] || exit 0
mkdir -p "$7/tmp/esp32/release/frostline/xsProj-esp32"
mkdir -p "$7/bin/esp32/release/frostline" && echo "$8" > "$7/bin/esp32/release/frostline/xs_esp32.bin"
`;
const IDF_PY = `#!/bin/sh
echo "idf.py $* in \${PWD##*/}" >> "$MODDABLE/log"
[ "$3" != "$FAIL_AT" ]
`;
/** Any character device will do for a port, as nothing opens it. */
const PORT = "/dev/null";

const parent = temporaryFolder();
const original = { ...process.env };
let folder;

function write(path, text = "") {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text, { mode: 0o755 });
}

function installIdf(tag) {
  for (const path of ["idf/tools/idf.py", "bin/xtensa-esp32-elf-gcc"]) write(path);
  write("bin/idf.py", IDF_PY);
  const git = (...words) => execFileSync("git", words, { cwd: join(folder, "idf"), stdio: "pipe" });
  const name = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  git("init");
  git(...name, "commit", "--allow-empty", "--no-gpg-sign", "-m", "Start");
  git(...name, "tag", "--no-sign", "-a", tag, "-m", tag);
}

function calls() {
  const log = join(folder, "sdk/log");
  const text = existsSync(log) ? readFileSync(log, "utf8") : "";
  return text.match(/.+/g)?.map((line) => line.replace(/-o \S+ /, "").trim()) ?? [];
}

beforeEach(() => {
  folder = mkdtempSync(join(parent, "case-"));
  write("sdk/examples/manifest_base.json");
  write("sdk/build/devices/esp32/manifest.json", '{"build": {"EXPECTED_ESP_IDF": "v6.1"}}');
  for (const system of ["lin", "mac"]) write(`sdk/build/bin/${system}/release/mcconfig`, MCCONFIG);
  write("bin/make");
  const system = ["git", "mkdir"].map((program) => dirname(findOnPath(program)));
  Object.assign(process.env, {
    MODDABLE: join(folder, "sdk"),
    IDF_PATH: join(folder, "idf"),
    FROSTLINE_CACHE: join(parent, "cache"),
    PATH: [join(folder, "bin"), ...system].join(delimiter),
    UPLOAD_PORT: "",
    FAIL_AT: "",
    NO_IMAGE: "",
  });
});

afterEach(() => {
  process.env = { ...original };
});

test("build makes a release image for the board, and flashes nothing", async () => {
  installIdf("v6.1.2");
  expect(readFileSync(await buildBoard("KC868-A16"), "utf8")).toBe("board=kc868-a16\n");
  expect(calls()).toEqual(["-m -t build -p esp32 board=kc868-a16"]);
});

test("flash builds, has ESP-IDF write to the port that was named, and says what comes next", async () => {
  installIdf("v6.1");
  const run = await frostline(["flash", "devkitc", "--device", PORT], { env: process.env });
  expect(run).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(`console --device ${PORT}`),
  });
  expect(calls()).toEqual([
    "-m -t build -p esp32 board=devkitc",
    `idf.py -p ${PORT} flash in xsProj-esp32`,
  ]);
});

test("a failed build never flashes the image before it", async () => {
  installIdf("v6.1");
  await buildBoard("devkitc");
  process.env.NO_IMAGE = "1";
  await expect(buildBoard("devkitc", PORT)).rejects.toThrow("the build made no image");
  process.env.FAIL_AT = "build";
  await expect(buildBoard("devkitc", PORT)).rejects.toThrow("the build failed");
  expect(calls().join()).not.toMatch("flash");
});

test("a failed flash is reported", async () => {
  installIdf("v6.1");
  process.env.FAIL_AT = "flash";
  await expect(buildBoard("devkitc", PORT)).rejects.toThrow("flashing failed");
});

test("a port that isn't one is refused before anything is built", async () => {
  installIdf("v6.1");
  await expect(buildBoard("devkitc", "")).rejects.toThrow("--device /dev/ttyUSB0");
  for (const path of ["absent", "bin/make"]) {
    await expect(buildBoard("devkitc", join(folder, path))).rejects.toThrow("no serial port at");
  }
  expect(calls()).toEqual([]);
});

test("with neither the SDK nor ESP-IDF, both are named", async () => {
  const env = { ...process.env, MODDABLE: join(folder, "absent"), IDF_PATH: "" };
  const { status, stderr } = await frostline(["build", "t-relay-8"], { env });
  expect(stderr).toMatch(
    /^the Moddable SDK isn't at .*\n.*IDF_PATH isn't set. Install ESP-IDF 6.0/,
  );
  expect(status).toBe(2);
});

test.each([
  ["isn't there", () => {}, "which IDF_PATH names. Install ESP-IDF 6.1"],
  ["is no clone", () => write("idf/tools/idf.py"), "git can't tell the version"],
  ["is too old", () => installIdf("v5.1.2"), "is 5.1, which the SDK refuses"],
  [
    "isn't exported",
    () => [installIdf("v6.1"), (process.env.PATH = dirname(findOnPath("git")))],
    "idf.py isn't on the PATH",
  ],
])("an ESP-IDF that %s is named", async (_, setUp, reason) => {
  setUp();
  await expect(buildBoard("devkitc")).rejects.toThrow(reason);
});
