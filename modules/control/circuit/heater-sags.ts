import { Countdown, HOUR_MS, SECOND_MS, Stopwatch } from "../../base/timeline";
import { SIGNS } from "../../model/problems";
import { Out } from "../../model/signals";
import type { Context } from "../context";
import { Count } from "../parts/counts";
import type { Supply } from "./supply";

const SAG_WITHIN_MS = 2 * SECOND_MS;
const SAGS_TO_BAR = 3;
const BARRED_MS = 6 * HOUR_MS;
/** A call from the wires has ended by now. One from a room's sensor would hold the supply down. */
const LET_GO_MS = 3 * SECOND_MS;
/** If that hasn't brought it back, it may only be the switches that have lost their feed. */
const LET_GO_UNTIL_MS = 13 * SECOND_MS;
const HEATERS = Out.heat1 | Out.heat2;

/** Finds a heater whose own closing brings the 24 V supply down, or restarts the board. */
export class HeaterSags {
  /** Whether a pass in which no heater closes has anything to do. */
  watching = true;
  /** Bits of `Out`: the banks that may not close, and those that may not as the compressor starts. */
  private always = 0;
  private atAStart = 0;
  private starting = false;
  private readonly closing: Countdown;
  private readonly supplyGone: Stopwatch;
  private readonly barredTime: Stopwatch;

  constructor(
    private readonly context: Context,
    private readonly supply: Supply,
  ) {
    this.closing = new Countdown(context.time);
    this.supplyGone = new Stopwatch(context.time);
    this.barredTime = new Stopwatch(context.time);
  }

  /** The banks that may not close, as bits of `Out`. `heat2` needs `heat1`. */
  get barred(): number {
    return this.context.memory.starting ? this.always | this.atAStart : this.always;
  }

  powerUp(): void {
    this.judge(true);
    this.bar(0);
  }

  /** After the relays are decided. `closed` is those that this pass closes. */
  update(outputs: number, closed: number): void {
    const { counts, command } = this.context;
    if (this.supply.failed) this.judge(true);
    else if (!this.closing.running() && !this.supply.failing) this.judge(false);
    if (closed & HEATERS && !this.supply.failed) {
      this.closing.start(SAG_WITHIN_MS);
      counts.set(Count.closingHeaters, (this.suspects() | (closed & HEATERS)) / Out.heat1);
    }
    if (command === "reset" || this.barredTime.reached(BARRED_MS)) {
      counts.set(Count.heat1Sags, 0);
      counts.set(Count.heat2Sags, 0);
    }
    this.bar(outputs);
  }

  /** The bank that has sagged the supply three times in a row, if one has. */
  culprit(): "heat1" | "heat2" | undefined {
    const values = this.context.counts.values;
    if (values[Count.heat1Sags] >= SAGS_TO_BAR) return "heat1";
    return values[Count.heat2Sags] >= SAGS_TO_BAR ? "heat2" : undefined;
  }

  /** The banks that have only just closed. */
  private suspects(): number {
    return this.context.counts.values[Count.closingHeaters] * Out.heat1;
  }

  private judge(guilty: boolean): void {
    const counts = this.context.counts;
    const suspects = this.suspects();
    const { heat1Sags, heat2Sags } = Count;
    if (suspects & Out.heat1) counts.set(heat1Sags, guilty ? counts.values[heat1Sags] + 1 : 0);
    if (suspects & Out.heat2) counts.set(heat2Sags, guilty ? counts.values[heat2Sags] + 1 : 0);
    counts.set(Count.closingHeaters, 0);
  }

  private bar(outputs: number): void {
    const { counts, memory, problems, time } = this.context;
    const culprit = this.culprit();
    const sagged = counts.values[Count.heat1Sags] + counts.values[Count.heat2Sags] > 0;
    // After a sag the loads close one at a time, so that the right one is blamed for the next.
    const firstIsSound = (outputs & ~this.suspects() & Out.heat1) !== 0;
    let barred = culprit || (sagged && !firstIsSound) ? Out.heat2 : 0;
    const gone =
      this.supplyGone.heldFor(this.supply.down, LET_GO_MS) &&
      !this.supplyGone.reached(LET_GO_UNTIL_MS);
    if (gone || culprit === "heat1") barred = HEATERS;
    // The heaters were decided before this pass found the start to be over.
    if (barred !== this.always || (this.starting && !memory.starting)) time.again();
    this.starting = sagged && memory.starting;
    this.always = barred;
    this.atAStart = sagged ? HEATERS & ~outputs : 0;
    this.watching = sagged || this.supply.down || this.suspects() !== 0;
    this.barredTime.heldFor(culprit !== undefined, BARRED_MS);
    problems.set(SIGNS["load-sags-supply"], culprit !== undefined);
  }
}
