import { freeze } from "../../base/freeze";
import type { Retained } from "../../base/ports";
import { Tally, type Timeline } from "../../base/timeline";

/** Each count's byte, from the start of the second retained word. They outlast an update, so none may move. */
export const Count = freeze({
  trips: 0,
  freezeTrips: 1,
  heat1Sags: 2,
  heat2Sags: 3,
  closingHeaters: 4,
  shortRuns: 5,
  settling: 6,
  noSupply: 7,
  noMaster: 8,
  wrongSeason: 9,
  furnaceCall: 10,
  coldHeating: 11,
  openDft: 12,
  backupOnly: 13,
  ignoredHeat: 14,
  heatOwed: 15,
  heatMissed: 16,
  findings: 17,
  accusers: 18,
  mildWait: 19,
  firstBank: 20,
});

const PER_WORD = 4;
/** A count of time has the slices of its unfinished step this many bytes further on. */
const SLICES_AT = 24;
const SLICES_IN_STEP = 240;

/** Counts from 0 to 255 that outlast a software restart, though not a power cut. */
export class Counts {
  /** By `Count`. Change one only by `set`. */
  readonly values = new Uint8Array(2 * SLICES_AT);
  unsaved = false;
  /** A bit for each, as a pass can't afford to write them all. */
  private unsavedWords = 0;

  set(count: number, value: number): void {
    if (this.values[count] === value) return;
    this.values[count] = value;
    this.unsaved = true;
    this.unsavedWords |= 1 << (count >> 2);
  }

  load(retained: Retained): void {
    for (let i = 0; i < this.values.length; i++) {
      this.values[i] = retained.read(1 + (i >> 2)) >> (8 * (i % PER_WORD));
    }
  }

  save(retained: Retained): void {
    for (let word = 0; this.unsavedWords >> word; word++) {
      if (!(this.unsavedWords & (1 << word))) continue;
      let bits = 0;
      for (let i = 0; i < PER_WORD; i++) bits |= this.values[word * PER_WORD + i] << (8 * i);
      retained.write(bits, 1 + word);
    }
    this.unsaved = false;
    this.unsavedWords = 0;
  }
}

/**
 * Adds up time to a limit, across breaks and restarts. It is kept at each whole step, and at first
 * more often, so that a loop of restarts loses no more than about half of it.
 */
export class LastingTally {
  private counting = false;
  /** Whether there is any time towards the next step. */
  private begun = false;
  /** How much is counted before it is next kept. It doubles, up to a step. */
  private strideMs: number;
  private readonly part: Tally;
  private readonly counts: Counts;
  private readonly limit: number;

  constructor(
    context: { readonly time: Timeline; readonly counts: Counts },
    private readonly count: number,
    private readonly stepMs: number,
    limitMs: number,
  ) {
    this.part = new Tally(context.time);
    this.counts = context.counts;
    this.limit = limitMs / stepMs;
    this.strideMs = stepMs / SLICES_IN_STEP;
  }

  /** In whole steps. */
  get totalMs(): number {
    return this.counts.values[this.count] * this.stepMs;
  }

  /** Whether it has counted anything. */
  any(): boolean {
    const values = this.counts.values;
    return this.begun || values[this.count] + values[this.count + SLICES_AT] > 0;
  }

  /** Says whether it has reached its limit. */
  countWhile(condition: boolean): boolean {
    let steps = this.counts.values[this.count];
    if (!condition && !this.counting) return steps >= this.limit;
    this.counting = condition;
    this.begun = true;
    this.part.countWhile(condition);
    while (steps < this.limit) {
      const keptMs = this.slicesMs();
      const nextMs = Math.min(keptMs + this.strideMs, this.stepMs);
      if (!this.part.spend(nextMs - keptMs)) break;
      this.strideMs = Math.min(2 * this.strideMs, this.stepMs);
      if (nextMs === this.stepMs) this.counts.set(this.count, ++steps);
      const slices = (nextMs * SLICES_IN_STEP) / this.stepMs;
      this.counts.set(this.count + SLICES_AT, slices % SLICES_IN_STEP);
    }
    return steps >= this.limit;
  }

  /** Counts while `condition` holds, unless it is `over`, and says whether it has reached its limit. */
  follow(condition: boolean, over: boolean): boolean {
    if (!over) return this.countWhile(condition);
    if (this.any()) this.set(0);
    return false;
  }

  set(totalMs: number): void {
    this.counting = this.begun = false;
    this.part.clear();
    this.counts.set(this.count, totalMs / this.stepMs);
    this.counts.set(this.count + SLICES_AT, 0);
  }

  private slicesMs(): number {
    return (this.counts.values[this.count + SLICES_AT] * this.stepMs) / SLICES_IN_STEP;
  }
}
