import { HOUR_MS, MINUTE_MS } from "../../base/timeline";
import { Reading } from "../../model/sensors/table";
import type { Context } from "../context";
import type { DefrostConfig, DefrostMethod } from "./config";
import { FrostGauge } from "./gauge";
import { CoilSensing, ICE_FREE_F } from "./sensing";

/** On demand, the least cold running between defrosts, and the most. */
const SOONEST_MS = 30 * MINUTE_MS;
const LATEST_MS = 6 * HOUR_MS;
/** One that rises by less than this in a whole defrost has a sensor that is stuck. */
const RESPONSE_F = 3;

/** What brings a defrost. */
export type DefrostCause =
  "timer" | "adapted" | "fallback" | "learning" | "frost" | "short-runs" | "backstop";

/** Chooses how much cold running comes before the next defrost, by `defrostMethod`. */
export class Schedule {
  intervalMs = 0;
  cause: DefrostCause = "timer";
  readonly sensing: CoilSensing;
  readonly gauge: FrostGauge;
  method: DefrostMethod;
  /** What the last defrost's length earned, on `adaptive`. It is 0 before the first. */
  private earnedMinutes = 0;
  private coilAtStartF = 0;

  constructor(private readonly context: Context<DefrostConfig>) {
    this.method = context.config.defrostMethod;
    this.sensing = new CoilSensing(context);
    this.gauge = new FrostGauge(context, this.sensing);
  }

  /** Before the defrost is decided. */
  update(defrosting: boolean): void {
    const method = this.context.config.defrostMethod;
    if (method !== this.method) this.change(method);
    this.sensing.update(defrosting);
    this.plan();
  }

  /** After the compressor is decided. `heating` is a run that isn't a defrost. */
  follow(heating: boolean, highStage: boolean, backupCalled: boolean): void {
    this.sensing.follow(heating, highStage, backupCalled);
    if (this.method === "demand") this.gauge.follow(heating && this.sensing.readable, highStage);
    this.plan();
  }

  /** Whether so much cold heating has passed that a defrost must come, unless `DFT` would end it at once. */
  overdue(): boolean {
    return this.sensing.longCold && (this.sensing.cold || !this.sensing.bySwitch);
  }

  began(): void {
    if (this.sensing.longCold && !this.sensing.trouble) this.cause = "backstop";
    if (this.method === "demand") this.coilAtStartF = this.context.readings[Reading.OCT];
  }

  /** A defrost has run to its end, which took `lengthMs` of compressor run. */
  finished(lengthMs: number): void {
    const sensing = this.sensing;
    sensing.forgetCold();
    if (this.method === "adaptive" && sensing.bySwitch) this.earnedMinutes = minutesAfter(lengthMs);
    if (this.method !== "demand") return;
    const coilF = this.context.readings[Reading.OCT];
    sensing.seeDefrost(coilF >= this.coilAtStartF + RESPONSE_F);
    this.gauge.defrosted(sensing.readable && coilF >= ICE_FREE_F);
  }

  /** A method begins afresh, as what it knew may be months old. */
  private change(method: DefrostMethod): void {
    this.method = method;
    this.earnedMinutes = 0;
    this.gauge.follow(false, false);
    this.gauge.taught = false;
  }

  private plan(): void {
    const gauge = this.gauge;
    const setMs = this.context.config.defrostIntervalMs;
    if (this.sensing.trouble) this.choose("fallback", setMs);
    else if (this.earnedMinutes > 0) this.choose("adapted", this.earnedMinutes * MINUTE_MS);
    else if (this.method !== "demand") this.choose("timer", setMs);
    else if (!gauge.taught) this.choose("learning", SOONEST_MS);
    else if (gauge.frosted()) this.choose("frost", SOONEST_MS);
    else if (gauge.unmeasured.reached(setMs)) this.choose("short-runs", setMs);
    else this.choose("backstop", LATEST_MS);
  }

  private choose(cause: DefrostCause, intervalMs: number): void {
    this.cause = cause;
    this.intervalMs = intervalMs;
  }
}

/** Carrier's table: a short defrost met little frost, so the next can wait longer. */
function minutesAfter(lengthMs: number): number {
  if (lengthMs < 3 * MINUTE_MS) return 120;
  if (lengthMs <= 5 * MINUTE_MS) return 90;
  return lengthMs <= 7 * MINUTE_MS ? 60 : 30;
}
