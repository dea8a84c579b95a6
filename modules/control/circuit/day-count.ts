import { HOUR_MS } from "../../base/timeline";
import type { Context } from "../context";

const DAY_MS = 24 * HOUR_MS;
const TOO_MANY = 6;
/** One more, so that six are left if the newest is taken back. */
const MOST_KEPT = TOO_MANY + 1;

/** Whether something has happened six times in the last day. A restart begins their day again. */
export class DayCount {
  /** When each will be a day old, the newest first. */
  private readonly endsMs: number[];

  constructor(
    private readonly context: Context,
    private readonly count: number,
  ) {
    this.endsMs = Array(MOST_KEPT).fill(context.time.nowMs + DAY_MS);
  }

  get value(): number {
    return this.context.counts.values[this.count];
  }

  get tooMany(): boolean {
    return this.value >= TOO_MANY;
  }

  add(): void {
    this.expire();
    this.endsMs.copyWithin(1, 0);
    this.endsMs[0] = this.context.time.nowMs + DAY_MS;
    this.set(Math.min(this.value + 1, MOST_KEPT));
  }

  takeBack(): void {
    this.endsMs.copyWithin(0, 1);
    this.set(Math.max(0, this.value - 1));
  }

  expire(): void {
    let value = this.value;
    while (value > 0 && this.context.time.reached(this.endsMs[value - 1])) value--;
    this.set(value);
  }

  set(value: number): void {
    this.context.counts.set(this.count, value);
  }
}
