import { MINUTE_MS, Stopwatch, Tally } from "../../base/timeline";
import { type Shortfall, SHORTFALLS } from "../../model/faults";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import { UNSERVED_STEP_MS } from "./fault-memory";
import { CALL_END_MS, CALL_RETURN_MS, type Trips } from "../circuit/trips";

const ALARM_MS = 30 * MINUTE_MS;

/** Raises the alarm for a house that has asked for heat in vain, where nothing else would. */
export class Unserved {
  /** Why the alarm is on, while it is. */
  alarm: Shortfall | undefined;
  /** While this is false, a pass with no shortfall needn't call `update`. */
  counting = true;
  private recalled = false;
  private raised = false;
  private endsAfterMs = CALL_RETURN_MS;
  private readonly time: Tally;
  private readonly served: Stopwatch;

  constructor(
    private readonly context: Context,
    private readonly trips: Trips,
  ) {
    this.time = new Tally(context.time);
    this.served = new Stopwatch(context.time);
  }

  /**
   * While `paused`, by a fault that has its own cause, the time doesn't grow. With `hidden`, the want
   * of a call means nothing.
   */
  update(shortfall: Shortfall | undefined, paused: boolean, hidden: boolean): void {
    const memory = this.context.memory;
    if (!this.recalled) this.recall();
    if (this.served.reached(this.endsAfterMs)) this.clear();
    if (shortfall) {
      this.counting = true;
      this.endsAfterMs = CALL_END_MS;
    }
    this.served.heldFor(this.counting && !shortfall && !hidden, this.endsAfterMs);
    this.time.countWhile(shortfall !== undefined && !paused);
    const overdue = this.time.reached(ALARM_MS);
    // It is rounded up, or restarts that come within one step would never add up to anything.
    const roundedMs =
      (overdue ? ALARM_MS : this.time.totalMs(UNSERVED_STEP_MS)) +
      (shortfall ? UNSERVED_STEP_MS : 0);
    memory.unservedMs = Math.min(roundedMs, ALARM_MS);
    this.alarm = overdue ? shortfall : undefined;
    this.context.problems.set(SIGNS.unserved, this.alarm !== undefined);
    if (this.alarm && !paused) this.report(this.alarm);
  }

  private report(shortfall: Shortfall): void {
    // A pass has room for one fault.
    if (this.trips.raised) return this.context.time.again();
    const memory = this.context.memory;
    if (this.raised && memory.fault === "unserved") return;
    this.trips.raise("unserved", SHORTFALLS[shortfall]);
    this.raised = true;
  }

  private recall(): void {
    const { unservedMs } = this.context.memory;
    this.recalled = true;
    this.counting = unservedMs > 0;
    this.raised = unservedMs >= ALARM_MS;
    this.time.set(unservedMs);
  }

  private clear(): void {
    this.counting = this.raised = false;
    this.time.clear();
  }
}
