import { Countdown, MINUTE_MS, SECOND_MS, Stopwatch, Tally } from "../../base/timeline";
import { In, Out } from "../../model/signals";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import type { CompressorCircuit, Reversal } from "../circuit/circuit";
import type { Compressor } from "../circuit/compressor";
import { DEFROST_STEP_MS } from "../parts/fault-memory";
import { RateLimit } from "../parts/rate-limit";
import type { DefrostConfig } from "./config";
import { type DefrostCause, Schedule } from "./schedule";

const LONGEST_MS = 10 * MINUTE_MS;
/** With no input to show the coil warm, a longer defrost would drive the pressure too high. */
const BLIND_MS = 5 * MINUTE_MS;
/** A forced defrost of a coil that isn't cold only shows that the valve works. */
const TRIAL_MS = 30 * SECOND_MS;
const FORCE_HOLD_MS = 5 * SECOND_MS;
const QUIET_PAUSE_MS = 30 * SECOND_MS;
const LOW_PRESSURE_SETTLE_MS = 60 * SECOND_MS;
/** No coil thaws and freezes again in less, so a `DFT` that opens for less has a loose wire. */
const THAW_MS = MINUTE_MS;
/** Once it has opened for less than this, it must stay open this long to end a defrost. */
const BLINK_MS = 3 * SECOND_MS;
/** An `hp` trip may yet turn out to have been a blink of the supply. */
const TRIP_STANDS_MS = SECOND_MS;
/** After a defrost that `HP` ended, the next gets this share of its time, and each a little more. */
const HOT_SHARE = 0.6;
const SHORTEST_HOT_MS = MINUTE_MS;
const HOT_GROWTH_MS = 10 * SECOND_MS;
const LONG_DEFROSTS_TO_WARN = 3;
/** The gap is over an hour, so that no hour holds more than the burst. */
const FORCED_BURST = 6;
const FORCED_GAP_MS = 61 * MINUTE_MS;

/** A defrost is `owed` while it waits for a start. Quiet shift pauses the compressor at each end. */
export type DefrostPhase =
  "idle" | "owed" | "pausing-in" | "running" | "pausing-out" | "overheated";

/** Runs the outdoor coil's defrosts, when its schedule has them due. docs/develop/design.md draws the phases. */
export class Defrost implements Reversal {
  phase: DefrostPhase = "idle";
  /** A `trial` is forced on a coil that isn't cold. What is left of a forced one is merely `due`. */
  kind: "due" | "forced" | "trial" = "due";
  /** Why the latest defrost began. */
  cause: DefrostCause | "forced" | undefined;
  readonly schedule: Schedule;
  readonly pause: Countdown;
  /** With quiet shift, the valve stays reversed for this long after a defrost is broken off. */
  readonly equalising: Countdown;
  /** Undefined until it has been seen closed, since every input reads open as control starts. */
  private dftOpen: boolean | undefined;
  private dftBlinks = false;
  private longestMs = LONGEST_MS;
  private readonly compressor: Compressor;
  private readonly forcing: RateLimit;
  private readonly coilWarm: Stopwatch;
  private readonly frostTime: Tally;
  private readonly runTime: Tally;
  private readonly settling: Countdown;
  private readonly testHeld: Stopwatch;

  constructor(
    private readonly context: Context<DefrostConfig>,
    private readonly circuit: CompressorCircuit,
  ) {
    this.compressor = circuit.compressor;
    this.equalising = new Countdown(context.time);
    this.schedule = new Schedule(context);
    this.pause = new Countdown(context.time);
    this.forcing = new RateLimit(context.time, FORCED_BURST, FORCED_GAP_MS);
    this.coilWarm = new Stopwatch(context.time);
    this.frostTime = new Tally(context.time);
    this.runTime = new Tally(context.time);
    this.settling = new Countdown(context.time);
    this.testHeld = new Stopwatch(context.time);
  }

  /** Whether the valve is reversed for one. */
  get active(): boolean {
    return this.phase === "running" || this.phase === "pausing-in";
  }

  /** Whether one has begun, and not finished. */
  get unfinished(): boolean {
    return this.phase !== "idle" && this.phase !== "pausing-out";
  }

  get pausing(): boolean {
    return this.phase === "pausing-in" || this.phase === "pausing-out";
  }

  /** Takes up what a restart has kept. */
  powerUp(): void {
    const memory = this.context.memory;
    if (memory.defrostOwed) this.phase = "owed";
    (memory.defrostOwed ? this.runTime : this.frostTime).set(memory.defrostMs);
    this.countLong(memory.longDefrosts);
  }

  /** Starts and ends defrosts, before the compressor is decided. */
  update(heatingCall: boolean, coolingCall: boolean): void {
    const inputs = this.context.inputs;
    const command = this.context.command;
    const pressed = (inputs & In.TEST) !== 0;
    const forced = command === "defrost" || (!pressed && this.testHeld.reached(FORCE_HOLD_MS));
    this.testHeld.runWhile(pressed);

    if (this.forcing.spent) this.forcing.renew();

    this.schedule.update(this.unfinished);
    const frosted = this.schedule.sensing.cold;
    const thawed = this.thawed(frosted);
    if (thawed || coolingCall) this.frostTime.clear();
    if (coolingCall) this.forgetWinter();
    if (this.phase === "overheated") {
      this.endIfTripStands();
    } else if (this.unfinished) {
      if (coolingCall) this.finish();
      else this.endIfOver(thawed);
    } else if (heatingCall && this.compressor.on) {
      if (forced && !this.forceRefusal()) this.force(!frosted);
      else if ((frosted && this.due()) || this.schedule.overdue()) this.begin();
    } else if (heatingCall && (frosted || this.schedule.sensing.bySwitch) && this.due()) {
      // It starts with the compressor, which quiet shift would otherwise stop a moment later.
      this.owe();
    }
    if (!heatingCall) this.interrupt();
  }

  /** Why a compressor that runs in heating can't be forced to defrost, if it can't. */
  forceRefusal(): string | undefined {
    if (this.forcing.spent) return "too many defrosts have been forced lately";
    return this.context.rateLimits.spent & Out.valve
      ? "the valve has switched too often"
      : undefined;
  }

  /** The call has ended or a fault has tripped: the valve goes back, and the full rest applies. */
  interrupt(): void {
    const { stop, trips } = this.circuit;
    if (stop) this.equalising.cancel();
    else if (this.active && this.context.config.quietShift) this.equalising.start(QUIET_PAUSE_MS);
    if (!this.unfinished || this.kind === "trial") {
      this.phase = "idle";
    } else if (
      trips.tripped &&
      trips.raised === "hp" &&
      this.phase === "running" &&
      this.ranMs() > 0
    ) {
      this.phase = "overheated";
      this.pause.start(TRIP_STANDS_MS);
    } else if (this.phase !== "overheated") {
      this.phase = "owed";
    }
    this.kind = "due";
  }

  /** Runs the timers, after the compressor is decided. */
  follow(heating: boolean, highStage: boolean, backupCalled: boolean): void {
    const on = this.compressor.on;
    const sensing = this.schedule.sensing;
    const frosted = sensing.cold;
    if (on) {
      if (this.phase === "owed" && !frosted && sensing.bySwitch) this.putOff();
      // A compressor that is on trial runs with its defrost still owed.
      if (!this.unfinished) this.phase = "idle";
      else if (heating) this.phase = "running";
    }
    const frosting = on && heating && this.phase === "idle";
    this.runTime.countWhile(on && this.active);
    this.frostTime.countWhile(frosting && frosted);
    this.schedule.follow(frosting, highStage, backupCalled);
    // A timer that has just started is first looked at here, which books its wake-up.
    if (this.active) this.runTime.reached(this.limitMs());
    else this.due();
    this.remember();
  }

  /** Suction pressure means nothing while the circuit is reversed, or just after. */
  bypassesLowPressure(): boolean {
    return this.active || this.settling.running();
  }

  ranMs(): number {
    return this.runTime.totalMs(DEFROST_STEP_MS);
  }

  /** Until the defrost ends, or else until the next begins. Infinity when neither is counting. */
  leftMs(): number {
    if (this.active) return this.runTime.leftMs(this.limitMs());
    return this.frostTime.leftMs(this.schedule.intervalMs);
  }

  private due(): boolean {
    return this.frostTime.reached(this.schedule.intervalMs);
  }

  /** A board that has lost its inputs knows nothing of the coil. */
  private thawed(frosted: boolean): boolean {
    const sensing = this.schedule.sensing;
    if (!sensing.bySwitch) {
      this.coilWarm.runWhile(false);
      return this.unfinished && sensing.thawed();
    }
    const open = !frosted && !this.context.hardwareFault;
    const counts = open && (this.unfinished || this.frostTime.totalMs(DEFROST_STEP_MS) > 0);
    const stayedOpen = this.coilWarm.reached(THAW_MS);
    if (frosted && this.dftOpen && !this.coilWarm.reached(BLINK_MS)) this.dftBlinks = true;
    if (frosted || this.dftOpen !== undefined) this.dftOpen = counts;
    this.coilWarm.heldFor(counts, THAW_MS);
    if (stayedOpen) return true;
    return open && this.active && (!this.dftBlinks || this.coilWarm.reached(BLINK_MS));
  }

  private endIfOver(thawed: boolean): void {
    if (thawed && this.kind !== "trial") {
      if (this.active) this.completeOnSensor();
      this.finish();
    } else if (this.runTime.reached(this.limitMs())) {
      if (this.kind !== "trial") this.completeOnTime();
      this.finish();
    }
  }

  /** `HP` has shown that the coil is hot, whatever its sensor says. */
  private endIfTripStands(): void {
    if (this.circuit.trips.withdrawn) {
      this.phase = "owed";
      return;
    }
    if (this.pause.running()) return;
    this.longestMs = Math.max(SHORTEST_HOT_MS, Math.round(HOT_SHARE * this.ranMs()));
    this.context.problems.set(SIGNS["hot-defrost"], true);
    this.complete(0);
    this.finish();
  }

  private completeOnSensor(): void {
    this.trustSensor();
    this.complete(0);
  }

  private completeOnTime(): void {
    const long = Number(!this.schedule.sensing.excusesLength());
    this.complete(this.limitMs() < LONGEST_MS ? 0 : this.context.memory.longDefrosts + long);
    this.longestMs += HOT_GROWTH_MS;
    if (this.longestMs >= LONGEST_MS) this.trustSensor();
  }

  private trustSensor(): void {
    this.longestMs = LONGEST_MS;
    this.context.problems.set(SIGNS["hot-defrost"], false);
  }

  private forgetWinter(): void {
    this.countLong(0);
    this.trustSensor();
    this.schedule.sensing.forgetCold();
  }

  /** A defrost has run its whole course. */
  private complete(longInARow: number): void {
    this.countLong(longInARow);
    this.schedule.finished(this.ranMs());
  }

  private countLong(inARow: number): void {
    this.context.memory.longDefrosts = Math.min(inARow, LONG_DEFROSTS_TO_WARN);
    this.context.problems.set(SIGNS["long-defrosts"], inARow >= LONG_DEFROSTS_TO_WARN);
  }

  /** The compressor has started with DFT just open. If that was a bounce, a defrost is due. */
  private putOff(): void {
    this.phase = "idle";
    this.frostTime.set(this.schedule.intervalMs);
  }

  private remember(): void {
    const memory = this.context.memory;
    memory.defrostOwed = this.unfinished && this.kind !== "trial";
    memory.defrostMs = (memory.defrostOwed ? this.runTime : this.frostTime).totalMs(
      DEFROST_STEP_MS,
    );
  }

  private force(trial: boolean): void {
    this.forcing.take();
    this.begin();
    this.kind = trial ? "trial" : "forced";
    this.cause = "forced";
  }

  private begin(): void {
    this.owe();
    this.phase = this.pausesForShift() ? "pausing-in" : "running";
  }

  private owe(): void {
    this.phase = "owed";
    this.runTime.clear();
    this.schedule.began();
    this.cause = this.schedule.cause;
  }

  private finish(): void {
    if (this.active) this.settling.start(LOW_PRESSURE_SETTLE_MS);
    this.phase = this.active && this.pausesForShift() ? "pausing-out" : "idle";
    this.kind = "due";
    this.frostTime.clear();
  }

  /** The valve is about to shift. With quiet shift, this starts the compressor's pause. */
  private pausesForShift(): boolean {
    const { quietShift } = this.context.config;
    if (quietShift) this.pause.start(QUIET_PAUSE_MS);
    return quietShift;
  }

  private limitMs(): number {
    if (this.kind === "trial") return TRIAL_MS;
    return Math.min(this.longestMs, this.schedule.sensing.blind() ? BLIND_MS : LONGEST_MS);
  }
}
