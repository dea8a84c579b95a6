import { Countdown, HOUR_MS, SECOND_MS, Stopwatch, Tally } from "../../base/timeline";
import { type Fault, TRIPS_TO_LOCKOUT } from "../../model/faults";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import { Count } from "../parts/counts";
import { causeOfTrip } from "../parts/fault-memory";
import type { Compressor } from "./compressor";
import { DayCount } from "./day-count";

/** A call that drops for less than this has only blinked. */
export const CALL_END_MS = 3 * SECOND_MS;
/** After a restart a standing call takes time to be seen again: over 5 s for the night low limit. */
export const CALL_RETURN_MS = 7 * SECOND_MS;
const FORGET_MS = 6 * HOUR_MS;

export type TripPhase = "clear" | "retry" | "lockout";

/**
 * The last fault, the count of trips, and the lockout that they lead to. They are kept in the memory
 * that outlasts a restart, and nothing else writes them. docs/develop/design.md draws the phases.
 */
export class Trips {
  /** The fault that began in this pass, and what the history should say of it beside its name. */
  raised: Fault | undefined;
  detail = "";
  /** Whether this pass counted a trip, and whether it took the last one back. */
  tripped = false;
  withdrawn = false;
  /** Whether the call has dropped, and the phase is kept only in case it comes straight back. */
  private callDropped = false;
  private causeBeforeTrip: Fault = "none";
  private readonly tripsInDay: DayCount;
  private readonly freezesInDay: DayCount;
  private readonly callReturn: Countdown;
  private readonly callOff: Stopwatch;
  private readonly lockedOut: Stopwatch;
  private readonly runSinceTrip: Tally;

  constructor(
    private readonly context: Context,
    private readonly compressor: Compressor,
  ) {
    this.tripsInDay = new DayCount(context, Count.trips);
    this.freezesInDay = new DayCount(context, Count.freezeTrips);
    this.callReturn = new Countdown(context.time);
    this.callOff = new Stopwatch(context.time);
    this.lockedOut = new Stopwatch(context.time);
    this.runSinceTrip = new Tally(context.time);
  }

  get phase(): TripPhase {
    const memory = this.context.memory;
    if (memory.lockout) return "lockout";
    return memory.trips > 0 ? "retry" : "clear";
  }

  /** The state and the alarm let go as the call drops. */
  get shownPhase(): TripPhase {
    return this.callDropped ? "clear" : this.phase;
  }

  /** Whether it is a lockout that only a reset ends, as the coils have frozen too often. */
  get latched(): boolean {
    return this.context.memory.lockout && this.freezesInDay.tooMany;
  }

  beginPass(): void {
    this.raised = undefined;
    this.tripped = this.withdrawn = false;
  }

  powerUp(): void {
    const memory = this.context.memory;
    if (memory.restartedAtStart) this.trip("voltage", "restart at a compressor start");
    memory.restartedAtStart = false;
    this.awaitCall();
  }

  /** Gives a standing call time to be seen again before its absence counts. */
  awaitCall(): void {
    if (this.phase !== "clear") this.callReturn.start(CALL_RETURN_MS);
  }

  /** A fault that counts no trip. */
  raise(fault: Fault, detail = ""): void {
    const memory = this.context.memory;
    if (memory.trips > 0) memory.tripCause ??= memory.fault;
    this.raised = memory.fault = fault;
    this.detail = detail;
  }

  trip(cause: Fault, detail = ""): void {
    const { memory, config } = this.context;
    this.causeBeforeTrip = causeOfTrip(memory);
    this.raise(cause, detail);
    this.tripped = true;
    // A running compressor starts its rest as it stops.
    if (!this.compressor.on) this.compressor.startRest();
    this.runSinceTrip.clear();
    memory.tripCause = undefined;
    memory.trips = Math.min(memory.trips + 1, TRIPS_TO_LOCKOUT);
    this.tripsInDay.add();
    if (cause === "fp1" || cause === "fp2") this.freezesInDay.add();
    const atOnce = cause === "swapped" || (cause === "fp1" && config.freezeLocksOutAtOnce);
    memory.lockout = atOnce || this.freezesInDay.tooMany || memory.trips === TRIPS_TO_LOCKOUT;
  }

  /** Takes the last trip back, if it was for `cause`, and says whether it was. */
  takeBack(cause: Fault): boolean {
    const memory = this.context.memory;
    if (memory.trips === 0 || memory.fault !== cause) return false;
    memory.lockout = false;
    memory.fault = this.causeBeforeTrip;
    this.tripsInDay.takeBack();
    if (--memory.trips === 0) this.clear();
    return (this.withdrawn = true);
  }

  /** Ends a retry or a lockout when it is over. With `hidden`, the want of a call means nothing. */
  follow(call: boolean, hidden: boolean): void {
    const { command, counts, problems } = this.context;
    if (this.phase === "clear" && !counts.values[Count.trips]) return;
    if (command === "reset") {
      this.tripsInDay.set(0);
      this.freezesInDay.set(0);
      this.clear();
    } else if (this.latched) {
      this.callDropped = false;
    } else {
      this.tripsInDay.expire();
      this.freezesInDay.expire();
      if (this.phase !== "clear" && (this.callEnded(call, hidden) || this.outlived())) this.clear();
    }
    problems.set(SIGNS["repeated-trips"], this.tripsInDay.tooMany);
  }

  /** What has come and gone since mustn't hide why the unit is locked out. */
  showCause(): void {
    const memory = this.context.memory;
    if (!memory.lockout || !memory.tripCause) return;
    memory.fault = memory.tripCause;
    memory.tripCause = undefined;
  }

  /** Until the lockout clears itself, from the last pass. Infinity if it never will. */
  retryLeftMs(): number {
    return this.lockedOut.leftMs(this.context.config.lockoutRetryMs);
  }

  private callEnded(call: boolean, hidden: boolean): boolean {
    if (call) this.callReturn.cancel();
    // The call may come back in the very pass in which its time is up.
    if (this.callDropped && this.callOff.reached(CALL_END_MS)) return true;
    this.callDropped = !call && !hidden && !this.callReturn.running();
    return this.callOff.heldFor(!call && !hidden, CALL_END_MS) && this.callDropped;
  }

  private outlived(): boolean {
    const { memory, config } = this.context;
    const cause = causeOfTrip(memory);
    // Another try could burst a frozen coil, and swapped sensors can't protect one.
    const retries = memory.lockout && cause !== "fp1" && cause !== "swapped";
    this.runSinceTrip.countWhile(this.compressor.on);
    const retry = this.lockedOut.heldFor(retries, config.lockoutRetryMs);
    return retry || this.runSinceTrip.reached(FORGET_MS);
  }

  private clear(): void {
    const memory = this.context.memory;
    // This pass has already kept the compressor off.
    if (memory.lockout) this.context.time.again();
    memory.trips = 0;
    memory.lockout = this.callDropped = false;
    memory.tripCause = undefined;
    this.callReturn.cancel();
    this.callOff.runWhile(false);
    this.lockedOut.runWhile(false);
    this.runSinceTrip.clear();
  }
}

/** Whether control has only just started, so that a call from before a restart may yet be seen again. */
export function callMayReturn({ staging }: Context): boolean {
  // Of the two timelines, this is the one that begins with control.
  return !staging.reached(CALL_RETURN_MS);
}
