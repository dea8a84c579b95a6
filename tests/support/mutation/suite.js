// Loads and calls synchronous jest tests without jest. A test is known by its `file` and `index`.
import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { createContext, Script } from "node:vm";
import { expect } from "expect";
import { bind } from "jest-each";
import { fn, spyOn } from "jest-mock";
import { ACTIVE, mutantsIn, REACHED, withCoverage, withSwitches } from "./bundle.js";

const SHARED = { require: createRequire(import.meta.url), expect, jest: { fn, spyOn } };
const GLOBALS = [...Object.keys(SHARED), "marks", "loaders", "describe", "test", "beforeEach"];
const STUCK_MS = 30_000;

/**
 * Copies made from one compilation share what the engine learns, and run several times slower for
 * it. A copy that has run for this long is worth a compilation of its own.
 */
const WORTH_COMPILING_MS = 300;

/** The comment keeps the engine from finding the code in its cache. */
const compile = (code) =>
  new Function(`{ ${GLOBALS} }`, `(() => { ${code} })(); // ${randomUUID()}`);
const marksFor = (code) => new Uint8Array(Math.max(0, ...mutantsIn(code)) + 1);

/** One copy of the firmware and the tests, which loads each test file when it is first needed. */
class Copy {
  loaders = [];
  files = [];
  scopes = [];
  ranMs = 0;

  constructor(script, marks) {
    this.script = script;
    const describe = (title, body) => {
      this.scopes = [...this.scopes, { title, hooks: [] }];
      body();
      this.scopes = this.scopes.slice(0, -1);
    };
    const test = (title, body) => {
      const name = [...this.scopes.map((scope) => scope.title), title].join(" ").trim();
      this.found.push({ name, scopes: this.scopes, body });
    };
    describe.each = bind(describe, false);
    test.each = bind(test, false);
    const beforeEach = (hook) => this.scopes.at(-1).hooks.push(hook);
    script({ ...SHARED, marks, loaders: this.loaders, describe, test, beforeEach });
  }

  testsOf(file) {
    if (this.files[file]) return this.files[file];
    this.found = [];
    this.scopes = [{ title: "", hooks: [] }];
    this.loaders[file]();
    return (this.files[file] = this.found);
  }

  run({ file, index }) {
    // A mutant of a table may take away a test that was made from it.
    const test = this.testsOf(file)[index];
    if (!test) return;
    for (const hook of test.scopes.flatMap(({ hooks }) => hooks)) hook();
    const startMs = performance.now();
    if (test.body() instanceof Promise) throw new Error("an asynchronous test can't run here");
    this.ranMs += performance.now() - startMs;
  }
}

const caller = new Script("work()");
const context = createContext();

/** Gives what went wrong with some work, or nothing. Only `vm` can stop a loop that never ends. */
function troubleWith(work, limitMs) {
  context.work = work;
  try {
    caller.runInContext(context, { timeout: limitMs && Math.ceil(limitMs) });
    return undefined;
  } catch (error) {
    const late = error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    return { kind: late ? "late" : "failed", message: String(error) };
  }
}

/**
 * Lists the tests, and the static mutants: those that are reached while the files load. `measure`
 * runs a test on the original code, and gives its time, its trouble and the mutants that it reaches.
 */
export function survey(code) {
  const marks = marksFor(code);
  const copy = new Copy(compile(withCoverage(code)), marks);
  const tests = copy.loaders.flatMap((_, file) =>
    copy.testsOf(file).map(({ name }, index) => ({ id: `${file}/${index}`, file, index, name })),
  );
  const statics = new Set([...marks.keys()].filter((id) => marks[id]));
  const atLoad = marks.slice();
  const measure = (test) => {
    marks.set(atLoad);
    const startMs = performance.now();
    const trouble = troubleWith(() => copy.run(test));
    return { ...test, ms: performance.now() - startMs, trouble, reaches: marks.slice() };
  };
  return { tests, statics, measure };
}

/** The tests, on firmware in which any of some mutants can be made active. */
export class Suite {
  /** By the static mutants that each was loaded with. */
  copies = new Map();

  constructor(code, mutants, statics) {
    this.code = withSwitches(code, mutants);
    this.script = compile(this.code);
    this.marks = marksFor(code);
    this.statics = statics;
  }

  /** Gives the trouble that a test has with these mutants active: failed, late or unloadable. */
  run(test, mutants, limitMs) {
    this.marks.fill(0);
    for (const id of mutants) this.marks[id] = ACTIVE;
    const key = String(mutants.filter((id) => this.statics.has(id)));
    const copy = this.copyFor(key);
    const trouble = !copy.files[test.file] && troubleWith(() => copy.testsOf(test.file), STUCK_MS);
    if (!trouble) return troubleWith(() => copy.run(test), limitMs);
    this.copies.delete(key);
    return { ...trouble, kind: "unloadable" };
  }

  /** Whether the last run came to this mutant. */
  reached(id) {
    return this.marks[id] === REACHED || this.statics.has(id);
  }

  /**
   * Makes sure that a test passes with no mutant. Says whether that took a fresh copy, because a
   * mutant had left some state behind.
   */
  refreshFor(test) {
    if (!this.run(test, [], STUCK_MS)) return false;
    this.copies.clear();
    const trouble = this.run(test, []);
    if (trouble) throw new Error(`"${test.name}" fails by itself: ${trouble.message}`);
    return true;
  }

  /** Only the plain copy and the latest other are kept. */
  copyFor(key) {
    const copy = this.copies.get(key);
    if (!copy) {
      for (const old of this.copies.keys()) if (key && old) this.copies.delete(old);
      this.copies.set(key, new Copy(this.script, this.marks));
    } else if (copy.script === this.script && copy.ranMs > WORTH_COMPILING_MS) {
      this.copies.set(key, new Copy(compile(this.code), this.marks));
    }
    return this.copies.get(key);
  }
}
