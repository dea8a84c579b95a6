import { HOUR_MS, MINUTE_MS, Stopwatch } from "../../base/timeline";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import { Count, LastingTally } from "../parts/counts";

const STEP_MS = 15 * MINUTE_MS;
/** Until the alarm, each two hours of the furnace earn the compressor one. */
const FURNACE_TURN_MS = 2 * HOUR_MS;
const ROUND_MS = 3 * HOUR_MS;
const ALARM_MS = 6 * HOUR_MS;
/** After it, the furnace gets half an hour in each three and a half, in case it has been mended. */
const RETRY_FROM_MS = 9 * HOUR_MS;
const RETRY_UNTIL_MS = RETRY_FROM_MS + 30 * MINUTE_MS;
const FORGET_MS = 6 * HOUR_MS;

/** With no sensor to say so, a furnace's call that never ends is the sign that it hasn't lit. */
export class FurnaceCall {
  private seenDead = false;
  private readonly time: LastingTally;
  private readonly uncalled: Stopwatch;

  constructor(private readonly context: Context) {
    this.time = new LastingTally(context, Count.furnaceCall, STEP_MS, RETRY_UNTIL_MS);
    this.uncalled = new Stopwatch(context.time);
  }

  /**
   * `telling` is a call that a sound furnace would soon end, and `proved` that it has ended one, or that
   * `SAT` watches it. With `seenDead`, `SAT` has found it dead. Says whether it is the compressor's turn.
   */
  update(telling: boolean, proved: boolean, seenDead: boolean): boolean {
    const { problems, command } = this.context;
    if (seenDead !== this.seenDead) this.time.set(seenDead ? ALARM_MS : 0);
    this.seenDead = seenDead;
    const forgotten = this.uncalled.heldFor(!telling && this.time.any(), FORGET_MS);
    if (this.time.follow(telling, !seenDead && (proved || forgotten || command === "reset"))) {
      this.time.set(ALARM_MS);
      this.time.countWhile(telling);
    }
    const stoodMs = this.time.totalMs;
    problems.set(SIGNS["endless-furnace"], stoodMs >= ALARM_MS && !seenDead);
    return stoodMs >= ALARM_MS ? stoodMs < RETRY_FROM_MS : stoodMs % ROUND_MS >= FURNACE_TURN_MS;
  }
}
