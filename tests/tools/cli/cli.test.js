import { spawn } from "node:child_process";
import { existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { frostline, temporaryFolder } from "../../support/cli";
import { describeWith } from "../../support/levels";
import { play } from "../../support/play";
import { until, useSimulators } from "../../support/simulator";

const folder = temporaryFolder();
const run = (...args) => frostline(args, { cwd: folder });
const GOOD = "set unit packaged-1\n6:00 Y1 on\n6:01..9:00 expect compressor on, fan on\n";
writeFileSync(join(folder, "good.scenario"), GOOD);
writeFileSync(
  join(folder, "<b>&.scenario"),
  "set unit packaged-1\n0:10 Y1 on\n2:46 expect compressor on\n",
);
writeFileSync(join(folder, "typo.scenario"), "set unit packaged-1\n6:00 expect compresor on\n");
const changesOf = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("run", () => {
  test("draws the run, and gives a verdict on each expectation", async () => {
    const { status, stdout } = await run("run", "good.scenario");
    expect(stdout).toMatch(/^compressor +_{56}▇{29}$/m);
    expect(stdout).toMatch(/^ok +6:01..9:00 +expect compressor on, fan on$/m);
    expect(status).toBe(0);
  });

  test("says what happened instead and why, and keeps a file's name as text in the SVG", async () => {
    const { status, stdout } = await run("run", "<b>&.scenario", "--svg", "out.svg");
    expect(stdout).toMatch(/FAIL .*\(line 3\)\n +at 2:46, compressor off: resting, 2:14 left/);
    expect(status).toBe(1);
    const svg = readFileSync(join(folder, "out.svg"), "utf8");
    expect(svg).toMatch(/^<svg .*&#60;b&#62;&#38;.*>fan<.*class="failure"/s);
    expect(svg).not.toContain("<b>");
  });

  test("--json prints the changes and nothing else, from standard input too", async () => {
    const args = ["run", "-", "--json", "--ticks", "-1000"];
    const { status, stdout } = await frostline(args, { input: `${GOOD}9:00 expect valve on` });
    expect(changesOf(stdout)).toEqual(play(GOOD).changes);
    expect(stdout).toContain('{"ms":360250,"signal":"compressor","value":"on"}\n');
    expect(status).toBe(1);
  });

  test("--json warns early of a flood of flashes, and --no-flashes leaves them out", async () => {
    const lockout = `set unit deluxe-d, lockoutRetry off, freezeTries 1\n0:01 Y1 on\n9:00 FP1 20F\n`;
    const json = (end, ...more) =>
      frostline(["run", "-", "--json", ...more], { input: lockout + end });
    const flood = await json("2:00:00 power off\n240:00:00 end");
    expect(flood.stderr).toMatch(/about (19|20)\d MB. --no-flashes leaves them out/);

    const quiet = await json("240:00:00 power off", "--no-flashes");
    const [changes, all] = [changesOf(quiet.stdout), changesOf(flood.stdout)];
    const steady = ({ signal, ms }) => !/^(led|alarm)/.test(signal) && ms < 7_200_000;
    expect(changes.filter(steady)).toEqual(all.filter(steady));
    const valuesOf = (name) => changes.filter((it) => it.signal === name).map((it) => it.value);
    expect(valuesOf("ledFault")).toEqual(["flashing code 1", "flashing code 4", "off"]);
    expect(changes.length).toBeLessThan(40);
    expect(quiet).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    [["good.scenario", "typo.scenario"], /^typo.scenario:2: .*the nearest is compressor/],
    [["absent.scenario"], /^absent.scenario: no such file/],
    [["huge.scenario"], /^huge.scenario: over 20 MB/],
    [["good.scenario", "--ticks", "soon"], /--ticks.*whole number/],
    [["good.scenario", "--svg", "good.scenario"], /would overwrite good.scenario/],
  ])("%j is bad usage, and nothing is played", async (args, message) => {
    writeFileSync(join(folder, "huge.scenario"), "");
    truncateSync(join(folder, "huge.scenario"), 1e9);
    expect(await run("run", ...args)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });

  test("--engine moddable names what is missing when there is no SDK", async () => {
    const env = { ...process.env, MODDABLE: folder };
    const args = ["run", "good.scenario", "--engine", "moddable"];
    const { status, stderr } = await frostline(args, { cwd: folder, env });
    expect(stderr).toMatch(/the Moddable SDK isn't at .*, which MODDABLE names/);
    expect(status).toBe(2);
  });
});

test.each([
  ["--outdoor 85F --pressure 79psig --suction 70F --json", 0, '{"targetF":63,"advice":"add"}\n'],
  [
    "--outdoor 29C --pressure 545kPa --suction 17C",
    0,
    "is right. The suction line should be 63 °F (17.2 °C)",
  ],
  ["--outdoor 30F --pressure 79 --suction 70 --json", 0, '{"targetF":null,"advice":"off-chart"}\n'],
  ["--outdoor 30F --pressure 79 --suction 70", 0, "outdoor air must be from 45 to 125 °F.\n"],
  ["--outdoor 85F --pressure 99 --suction 70", 0, "from 73 to 85 psig at 85 °F outdoors.\n"],
  ["--size 060 --metric --outdoor 10 --subcooling 9", 0, "air must be from 23.9 to 40.6 °C.\n"],
  ["--size 48 --outdoor 95F --subcooling 10F --json", 0, '{"targetF":16,"advice":"add"}\n'],
  ["--size 060 --outdoor 85F --pressure 79 --suction 70", 2, "size 060 is charged by subcooling"],
])("charge %s", async (args, status, text) => {
  const result = await run("charge", ...args.split(" "));
  expect(status ? result.stderr : result.stdout).toContain(text);
  expect(result.status).toBe(status);
});

test("--help lists the commands", async () => {
  const { status, stdout } = await run("--help");
  expect(stdout).toMatch(/ run .* charge .* workbench .* simulate .* console /s);
  expect(status).toBe(0);
});

describeWith("sdk")("with the SDK", () => {
  const start = useSimulators();

  test("run --engine moddable gives Node's trace", async () => {
    const { stdout } = await run("run", "good.scenario", "--json", "--engine", "moddable");
    expect(changesOf(stdout)).toEqual(play(GOOD).changes);
  });

  test("simulate offers the console, and keeps its settings for the next run", async () => {
    const simulate = (input, ...more) =>
      frostline(["simulate", "--state", join(folder, "state"), ...more], { input });
    const first = await simulate("set S1-3 off\nset unit boiler\n", "--set", "unit=deluxe-d");
    expect(first).toMatchObject({ status: 1, stdout: "thermostat heat-cool\n" });
    expect((await simulate("get\n")).stdout).toMatch(/^unit deluxe-d\n.*thermostat heat-cool/s);
  });

  describeWith("socat")("console --device", () => {
    let socat;
    afterEach(() => socat?.kill());

    test("configures the simulator build through a pseudo-terminal", async () => {
      const [near, far] = [join(folder, "near"), join(folder, "far")];
      socat = spawn(
        "socat",
        [near, far].map((path) => `pty,raw,echo=0,link=${path}`),
      );
      await until(() => existsSync(near) && existsSync(far));
      const simulator = await start({ serial: far, settings: [["unit", "packaged-2"]] });
      const talk = (input, ...words) =>
        frostline(["console", "--device", near, ...words], { input });

      const { stdout: exported } = await talk("", "export");
      const edited = exported.replace("packaged-2", "complete-c").replace("30F", "10 °F");
      const imported = await talk(`import\n${edited}get fp1Limit\n`);
      expect(imported).toMatchObject({
        status: 0,
        stdout: expect.stringContaining("fp1Limit 10F"),
      });
      expect((await simulator.status()).unit).toBe("complete-c");
      expect((await talk("", "set", "fp2Limit", "-12C")).stdout).toBe("fp2Limit 10F\n");
      const cutShort = await talk("import\nset unit none\n");
      expect(cutShort).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("nothing changed"),
      });
    });
  });
});

test("console names a device that isn't there", async () => {
  const { status, stderr } = await run("console", "--device", join(folder, "ttyNone"));
  expect(stderr).toMatch(/can't open .*ttyNone: No such file/);
  expect(status).toBe(2);
});
