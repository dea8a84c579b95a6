// Finds the test that kills each mutant. A survivor costs a run of all the tests that reach it, so
// mutants are tried many at once, and are told apart only when a test fails. One mutant could hide
// another's fault, which would lower the score. Nothing here can raise it: `judge` has the verdict.
import { Suite } from "./suite.js";

const MOST_GROUPS = 16;

/** A test that takes longer may be hanging, which is left to `judge`. */
const patienceMs = (test) => 250 + 10 * test.ms;

/**
 * A mutant `owes` a trial to each test that reaches it. It is done when it owes none, and is then
 * to be judged by its `judges`. A survivor keeps one, as with none it would be called uncovered.
 */
export function suspectOf(id, tests) {
  const owes = Uint8Array.from(tests, (test) => test.reaches[id]);
  const first = owes.findIndex(Boolean);
  return { id, owes, judges: first < 0 ? [] : [first] };
}

export const isDone = (suspect) => !suspect.owes.some(Boolean);

/** Neighbours are the likeliest to hide one another, so they are dealt to different groups. */
export function groupsOf(suspects) {
  const count = Math.min(MOST_GROUPS, Math.ceil(Math.sqrt(suspects.length) / 2));
  const groups = Array.from({ length: count }, () => []);
  suspects.toSorted((a, b) => a.id - b.id).forEach((one, at) => groups[at % count].push(one));
  return groups;
}

const halves = (list) => [list.slice(0, list.length >> 1), list.slice(list.length >> 1)];

/** What one test makes of some suspects. One that the others kept it from reaching is in no list. */
class Trial {
  passed = [];
  failed = [];
  late = [];
  /** These trouble the test only in company, so they wait for another group. */
  clashing = [];

  constructor(suite, test, suspects) {
    this.suite = suite;
    this.test = test;
    if (suspects.length > 0) this.search(suspects);
  }

  troubleWith(suspects) {
    const mutants = suspects.map(({ id }) => id);
    return this.suite.run(this.test, mutants, patienceMs(this.test));
  }

  /** Says whether the test had any trouble with them. */
  search(suspects) {
    const trouble = this.troubleWith(suspects);
    if (!trouble) {
      const reached = suspects.filter(({ id }) => this.suite.reached(id));
      this.passed.push(...(reached.length > 0 ? reached : suspects));
    } else if (suspects.length === 1) {
      (trouble.kind === "late" ? this.late : this.failed).push(...suspects);
    } else {
      const parts = this.split(suspects);
      const troubled = parts.map((part) => this.search(part));
      if (!troubled.includes(true)) this.clashing.push(this.clashOf(...parts));
    }
    return !!trouble;
  }

  /** A static mutant needs a fresh copy of the firmware, so the others are parted from those first. */
  split(suspects) {
    const statics = suspects.filter(({ id }) => this.suite.statics.has(id));
    const rest = suspects.filter((suspect) => !statics.includes(suspect));
    return statics.length > 0 && rest.length > 0 ? [statics, rest] : halves(suspects);
  }

  /** The first of `others` that makes trouble when they are added in turn to a harmless company. */
  clashOf(company, others) {
    if (others.length === 1) return others[0];
    const [first, second] = halves(others);
    const more = [...company, ...first];
    return this.troubleWith(more) ? this.clashOf(company, first) : this.clashOf(more, second);
  }
}

/** Tries a group on the tests, which are in order of speed. Some of it may still owe trials after. */
export function sift({ code, tests, statics }, group) {
  const mutants = group.map(({ id }) => id);
  const suite = new Suite(code, mutants, statics);
  const waiting = new Set();
  const handOver = (suspect, judges) => {
    suspect.judges = judges;
    suspect.owes.fill(0);
  };
  for (const [at, test] of tests.entries()) {
    const tried = group.filter((suspect) => suspect.owes[at] && !waiting.has(suspect));
    let trial = new Trial(suite, test, tried);
    if (trial.failed.length + trial.late.length > 0 && suite.refreshFor(test)) {
      trial = new Trial(suite, test, tried);
    }
    for (const suspect of trial.passed) suspect.owes[at] = 0;
    for (const suspect of trial.clashing) waiting.add(suspect);
    for (const suspect of trial.failed) handOver(suspect, [at]);
    for (const suspect of trial.late) {
      const owed = [...tests.keys()].filter((other) => suspect.owes[other]);
      handOver(suspect, owed);
    }
  }
  return group;
}
