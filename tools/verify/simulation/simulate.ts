import fc from "fast-check";
import type { Unit } from "../../../modules/signals/units";
import type { Outcome, Progress } from "../finding";
import { seededRandom } from "../../../hosts/virtual/seeded-random";
import { Coverage } from "./coverage";
import { lives } from "./lives";
import { Trial } from "./trial";

const LIVES_PER_BATCH = 10;

export interface Simulation {
  readonly unit: Unit;
  readonly years: number;
  /** How many simpler lives may be tried after a failure. */
  readonly mostShrinks: number;
}

/** Plays random lives until they add up to `years` of powered time, and shrinks the first to fail. */
export function simulate(
  { unit, years, mostShrinks }: Simulation,
  seed: number,
  progress: Progress,
): Outcome {
  const coverage = new Coverage();
  const { counts } = coverage;
  const random = seededRandom(seed);
  let firstRule: string | undefined;
  const property = fc.property(fc.limitShrink(lives(unit), mostShrinks), (life) => {
    const rule = new Trial(life, firstRule ? new Coverage() : coverage).run()?.rule;
    // Shrinking keeps to the rule that was broken first.
    firstRule ??= rule;
    return !rule || rule !== firstRule;
  });
  while (counts.years < years) {
    const run = fc.check(property, { seed: (random() * 2 ** 32) | 0, numRuns: LIVES_PER_BATCH });
    if (run.counterexample) {
      // Played again, so that an exception is thrown from here.
      return { counts, finding: new Trial(run.counterexample[0], new Coverage()).run() };
    }
    progress(Math.min(1, counts.years / years));
  }
  return { counts };
}
