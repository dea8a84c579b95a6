// The rewriting of a board's bundle must change its size, and nothing that it does.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync, transformSync } from "esbuild";
import { remotePlayer } from "../../../hosts/virtual/remote-player";
import { ROOT } from "../../../tools/root";
import { withConstantsWritten } from "../../../tools/ship/boards/shrink/constants";
import { withFieldsInConstructors } from "../../../tools/ship/boards/shrink/fields";
import { withArrows } from "../../../tools/ship/boards/shrink/functions";
import { withNumberedMethods } from "../../../tools/ship/boards/shrink/methods";
import { withBorrowedNames } from "../../../tools/ship/boards/shrink/names";
import { shrink } from "../../../tools/ship/boards/shrink/shrink";
import { parseModule } from "../../../tools/ship/boards/shrink/syntax";
import { playRequests } from "../../../tools/ship/engines/engine";
import { parseScenario } from "../../../tools/sim/scenario/parse";

function exportsOf(code, imported) {
  const module = {};
  const { code: script } = transformSync(code, { format: "cjs" });
  new Function("module", "require", `"use strict"; ${script}`)(module, () => imported);
  return module.exports;
}

describe("functions", () => {
  test("one becomes an arrow, and can still be called before its line", () => {
    const code = withArrows(
      "const six = twice(3); function twice(n, by = 2) { return n * by; } export { six, twice };",
    );
    expect(exportsOf(code).six).toBe(6);
    expect(exportsOf(code).twice.prototype).toBeUndefined();
  });

  test.each([
    "function f() { return () => this; }",
    "function f() { return arguments.length; }",
    "function f() { return new.target; }",
    "function* f() {}",
    "async function f() {}",
  ])("%s stays", (code) => expect(withArrows(code).trim()).toBe(code));
});

describe("constants", () => {
  const TABLES = `import sdk from "sdk";
    const Out = Object.freeze(Object.fromEntries(["fan", "heat"].map((name, i) => [name, 1 << i])));
    const Live = Object.freeze({ get now() { return sdk.now; } });
    const OPEN = { n: 1 }, LESS = -2, WORD = "on", LONG = "x".repeat(33);
    const PIN = sdk.pin;
    const NEXT_PIN = PIN + 1;`;
  const written = (expression) =>
    withConstantsWritten(`${TABLES}\nf(() => ${expression});`).split("\nf(() => ")[1].slice(0, -2);

  test.each([
    ["Out.fan | Out.heat", "(3)"],
    ["x - LESS", "x - (-2)"],
    ["LESS.toFixed()", "(-2).toFixed()"],
    ["LESS * 0", "(-0)"],
    ["({ WORD })", '({ WORD: ("on") })'],
    ["x.WORD", "x.WORD"],
  ])("%s is written as %s", (expression, value) => expect(written(expression)).toBe(value));

  test.each(["OPEN.n", "Live.now", "Out[fan]", "Out.none", "LONG", "PIN", "NEXT_PIN"])(
    "%s is left to the firmware",
    (expression) => expect(written(expression)).toBe(expression),
  );
});

describe("fields", () => {
  test.each([
    "a = 1; b; c = this.a + 1;",
    "constructor(x) { this.a = x; this.c = this.b + x; } a; b = 2; c; d;",
    "a = 1; constructor(x) { this.a = x; }",
    "a; b; constructor(x) { this.a = x; if (x) return; this.b = x; }",
    "a; constructor(x) { if (!x) this.a = x; }",
    "a; constructor(x) { this.a ??= x; }",
    "a = 1; b = [3].map(() => this.a);",
  ])("class { %s } makes the same objects with none declared", (members) => {
    const source = `class A { ${members} } export { A };`;
    const code = withFieldsInConstructors(source);
    expect(parseModule(code).body[0].body.body.map(({ kind }) => kind)).toEqual(["constructor"]);
    const [before, after] = [source, code].map((text) => ({ ...new (exportsOf(text).A)(7) }));
    expect(after).toStrictEqual(before);
  });

  test.each([
    "class A { #a = 1; b = this.#a; }",
    "class A { static a = 1; }",
    "class A { [a] = 1; }",
    "class A { toString = 1; }",
    "class A { a = 1; } class B extends A { b = 2; }",
  ])("%s stays", (code) => expect(withFieldsInConstructors(code)).toBe(code));
});

describe("methods", () => {
  const HELPED = "class A { run() { return [1].map(() => this.help()); } help() { return 7; } }";

  test("one that only its class calls is numbered, afresh in each class", () => {
    const code = withNumberedMethods(
      `${HELPED} ${HELPED.replaceAll(/A|help/g, "$&2")} export { A };`,
    );
    expect(code.match(/\$method\d|help/g)).toEqual(Array(4).fill("$method0"));
    expect(new (exportsOf(code).A)().run()).toEqual([7]);
  });

  test("a class and those that extend it share no number", () => {
    const derived = "class B extends A { go() { return this.aid(); } aid() { return 8; } }";
    const b = new (exportsOf(withNumberedMethods(`${HELPED} ${derived} export { B };`)).B)();
    expect([b.run(), b.go()]).toEqual([[7], 8]);
  });

  test.each([
    "new A().help();",
    'const name = "help";',
    "const { help } = new A();",
    "class B extends A { help() { return 8; } }",
    "function f() { return this.help(); }",
  ])("it keeps its name beside %s", (other) => {
    expect(withNumberedMethods(`${HELPED} ${other}`)).not.toContain("$method");
  });
});

test("variables borrow the names of properties, but never a keyword's or a global's", () => {
  const code = withBorrowedNames(`import sdk from "sdk";
    const scale = sdk.factor;
    export const run = (given) => {
      const { width, height = 2 } = given;
      const area = width * height * scale;
      return [{ area }, given.delete, given.static, given.Math, Math.abs(given.offset)];
    };`);
  const { run } = exportsOf(code, { factor: 10 });
  expect(run({ width: 3, offset: -1, Math: 4 })).toEqual([
    { area: 60 },
    undefined,
    undefined,
    4,
    1,
  ]);
  expect(code).toMatch(/const (factor|abs|offset) = /);
});

test("the firmware plays scenarios the same after it is shrunk", () => {
  const entryPoints = [join(ROOT, "hosts/virtual/remote-player.ts")];
  const [bundle] = buildSync({
    entryPoints,
    bundle: true,
    write: false,
    format: "esm",
  }).outputFiles;
  const shrunk = exportsOf(shrink(bundle.text));
  for (const name of ["defrost", "high-pressure-lockout", "deluxe-d-heating", "dual-fuel"]) {
    const text = readFileSync(join(ROOT, `tests/scenarios/${name}.scenario`), "utf8");
    const [before, after] = [remotePlayer, shrunk.remotePlayer].map((player) => {
      const reports = [];
      const take = player((report) => reports.push(report));
      for (const request of playRequests(parseScenario(text, name), {})) take(request);
      return reports;
    });
    expect(before.length).toBeGreaterThan(5);
    expect(after).toEqual(before);
  }
});
