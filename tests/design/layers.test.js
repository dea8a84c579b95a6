import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Linter } from "eslint";
import { UNIT_NAMES } from "../../modules/control/units/table";
import { LAYER_RULES } from "../../tools/check/lint/layers";
import { ROOT } from "../../tools/root";

const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .map((path) => `${folder}/${path}`);
const files = filesIn("modules");

function importsOf(file) {
  const text = readFileSync(join(ROOT, file), "utf8");
  return [...text.matchAll(/(?: from |import\()"(\.[^"]*)"/g)].map(
    ([, path]) => `${join(dirname(file), path)}.ts`,
  );
}

test("modules/ has at most eight entries", () => {
  expect(readdirSync(join(ROOT, "modules")).length).toBeLessThanOrEqual(8);
});

test.each(UNIT_NAMES)("the firmware names %s only in one folder, among the units", (unit) => {
  const naming = [...files, ...filesIn("hosts")].filter((file) =>
    readFileSync(join(ROOT, file), "utf8").includes(`"${unit}"`),
  );
  expect([...new Set(naming.map(dirname))]).toEqual([
    expect.stringMatching(/^modules\/control\/units\/./),
  ]);
});

test.each(UNIT_NAMES)("no view or installer's step goes by the name %s", (unit) => {
  const naming = [...filesIn("tools/web/views"), ...filesIn("tools/web/installer/page")].filter(
    (file) => readFileSync(join(ROOT, file), "utf8").includes(`"${unit}"`),
  );
  expect(naming).toEqual([]);
});

/** What is left when all that imports nothing, or that nothing imports, is taken away in turn. */
function circlesIn(importsByName) {
  const left = new Map(importsByName);
  for (let size = Infinity; left.size < size;) {
    size = left.size;
    const imported = new Set([...left.values()].flat());
    for (const [name, imports] of left) {
      if (!imported.has(name) || !imports.some((path) => left.has(path))) left.delete(name);
    }
  }
  return [...left.keys()];
}

test("control never reads a reason code, so none can decide anything", () => {
  const reading = files.filter((file) => {
    const text = readFileSync(join(ROOT, file), "utf8");
    return (
      file.startsWith("modules/control/") && /\.why(\.|\[\w+\](?! = ))|\bwhy\s*[,}]/.test(text)
    );
  });
  expect(reading).toEqual([]);
});

test("no imports go round in a circle, not even those of types", () => {
  const imports = new Map(files.map((file) => [file, importsOf(file)]));
  expect(imports.get("modules/guard/guard.ts")).toContain("modules/model/signals.ts");
  expect(circlesIn(imports)).toEqual([]);
});

test("no folders of the tools import one another in a circle", () => {
  const folderOf = (path) => path.split("/").slice(0, path.startsWith("tools/cli/") ? 2 : 3);
  const imports = new Map();
  for (const file of filesIn("tools")) {
    const folder = folderOf(file).join("/");
    const imported = importsOf(file).map((path) => folderOf(path).join("/"));
    const others = imported.filter((other) => other !== folder);
    imports.set(folder, [...(imports.get(folder) ?? []), ...others]);
  }
  expect(imports.get("tools/sim/season")).toContain("tools/sim/house");
  expect(circlesIn(imports)).toEqual([]);
});

test("tools/ has six rooms", () => {
  const entries = readdirSync(join(ROOT, "tools"), { withFileTypes: true });
  const rooms = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect(rooms.sort()).toEqual(["check", "cli", "field", "ship", "sim", "web"]);
});

test.each(["modules", "hosts", "tools"])("each folder of tests/%s mirrors the source", (top) => {
  const paths = readdirSync(join(ROOT, "tests", top), { recursive: true });
  const folders = paths.filter((path) => path.endsWith(".test.js")).map(dirname);
  expect(folders.filter((folder) => !existsSync(join(ROOT, top, folder)))).toEqual([]);
});

test.each([
  ["sim/run/a", "../scenario/parse", true],
  ["sim/run/a", "../../field/remote/board", false],
  ["sim/a", "../web/views/parts", false],
  ["field/fleet/a", "../../sim/files", true],
  ["field/fleet/a", "../../ship/sdk/find", false],
  ["ship/boards/a", "../../web/views/parts", false],
  ["web/views/a", "../../ship/boards/roles", true],
  ["web/views/a", "../../check/docs/settings", false],
  ["check/verify/a", "../../cli/run-files", false],
  ["check/verify/a", "../../../tests/support/play", false],
  ["cli/a", "../check/verify/main", false],
  ["cli/a", "../web/installer/practice", true],
])("the linter lets tools/%s import %s: %s", (file, path, allowed) => {
  const messages = new Linter().verify(`import "${path}";`, LAYER_RULES, `tools/${file}.js`);
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ["no-restricted-imports"]);
});

test.each([
  ["base/a", "../model/signals", false],
  ["model/a", "../base/freeze", true],
  ["model/settings/a", "../../control/unit", false],
  ["control/units/x/a", "../../../model/signals", true],
  ["control/a", "../guard/guard", false],
  ["control/a", "../runtime/host", false],
  ["guard/a", "../model/signals", true],
  ["guard/a", "../base/timeline", false],
  ["runtime/a", "../control/unit", true],
  ["runtime/a", "../services/console/console", false],
  ["runtime/a", "../../hosts/virtual/rig", false],
  ["net/a", "../runtime/firmware", false],
  ["net/a", "../services/http/api", false],
  ["services/mqtt/a", "../../net/wifi", true],
  ["services/mqtt/a", "../../model/controller", true],
  ["services/mqtt/a", "../../runtime/firmware", false],
  ["services/mqtt/a", "../../control/units/table", false],
  ["services/mqtt/a", "../http/api", false],
  ["services/mqtt/a", "embedded:io/digital", false],
])("the linter lets modules/%s import %s: %s", (file, path, allowed) => {
  const messages = new Linter().verify(`import "${path}";`, LAYER_RULES, `modules/${file}.js`);
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ["no-restricted-imports"]);
});
