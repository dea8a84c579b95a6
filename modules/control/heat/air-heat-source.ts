import { HOUR_MS, MINUTE_MS, Stopwatch, Tally } from "../../base/timeline";
import { type Demand, EMERGENCY, HEATING_3, INVALID } from "../../model/demand";
import { maskOf, SIGNS } from "../../model/problems";
import { OPEN_F } from "../../model/sensors/sensor";
import { Reading } from "../../model/sensors/table";
import { In, Out } from "../../model/signals";
import type { CompressorCircuit } from "../circuit/circuit";
import { HOLDS } from "../circuit/holds";
import { callMayReturn } from "../circuit/trips";
import type { Context } from "../context";
import { Count, LastingTally } from "../parts/counts";
import { asksCooling } from "../sensing/thermostat";
import type { BackupConfig } from "./config";
import { Furnace } from "./furnace";
import { FurnaceCall } from "./furnace-call";
import { HeatSource } from "./heat-source";
import { Outdoors } from "./outdoors";
import { Season } from "./season";

/** However mild it is, a house that has asked for this long gets its backup. */
export const UNMET_MS = HOUR_MS;
/** In warmer air than this, even one stage of a furnace soon ends its call. */
const EASY_AIR_F = 30;
/** A thermostat may wait this long between the compressor and the furnace. */
const CHANGEOVER_MS = 5 * MINUTE_MS;
const BOTH_BANKS = Out.heat1 | Out.heat2;
/** The signs from a sensor that the backup gives no heat. */
const BACKUP_SEEN_DEAD = maskOf("no-backup-heat") & ~SIGNS["endless-furnace"].mask;

/** Why the compressor may not serve its call. */
type CompressorHold = "too-cold" | "for-furnace" | "after-furnace";
/** Why backup heat that is called for is off. */
export type BackupHold =
  "too-mild" | "handing-over" | "compressors-turn" | "shed" | "after-sag" | "problem";
export type BackupReason =
  CompressorHold | Exclude<BackupHold, "shed" | "after-sag" | "problem"> | "for-cold" | "for-peak";

/** An air-source unit's choice, which also goes by the weather and by a furnace. */
export class AirHeatSource extends HeatSource<BackupConfig, CompressorHold> {
  /** Whether the backup is to serve the compressor's call, because of the cold. */
  forCold = false;
  /** Whether the furnace serves it, because it is preferred. */
  forPeak = false;
  /** Whether the compressor serves a call that is for the furnace alone, as that gives no heat. */
  takesFurnaceCall = false;
  readonly unmet: Tally;
  /** The same time, as a restart keeps it. */
  private readonly mildWait: LastingTally;
  readonly furnace: Furnace;
  /** Whether the weather is too mild for the backup to join a compressor that works. */
  private tooMild = false;
  /** Whether a furnace that may not have lit is to let the compressor try. */
  private compressorsTurn = false;
  /** Whether this call for heat began with the compressor, which emergency heat seldom does. */
  private upstaged = false;
  /** The banks, and the second stage, that were called while the furnace was. */
  private furnaceStages = 0;
  private readonly callGap: Stopwatch;
  private readonly outdoors: Outdoors;
  private readonly season: Season;
  private readonly furnaceCall: FurnaceCall;

  constructor(context: Context<BackupConfig>, circuit: CompressorCircuit) {
    super(context, circuit);
    this.callGap = new Stopwatch(context.time);
    this.outdoors = new Outdoors(context);
    this.season = new Season(context);
    this.furnaceCall = new FurnaceCall(context);
    this.unmet = new Tally(context.time);
    this.mildWait = new LastingTally(context, Count.mildWait, MINUTE_MS, UNMET_MS);
    this.unmet.set(this.mildWait.totalMs);
    this.furnace = new Furnace(context.time);
  }

  override choose(asked: Demand, meant: Demand): void {
    const config = this.context.config;
    const wrongSeason = this.wrongSeason(asked);
    super.choose(asked, meant);
    const heating = this.call && this.demand.heating;
    this.outdoors.update(heating);
    // One sensor's word mustn't take away the only heat that there is.
    if (wrongSeason && asked.heating && !config.heaters) this.hold = undefined;
    this.forCold = heating && this.tooCold();
    this.forPeak = heating && this.peak.prefersFurnace;

    const banks = this.banks();
    const exempt = wrongSeason || this.takesFurnaceCall;
    const mild = heating && banks !== 0 && this.outdoors.tooMildForBackup && !exempt;
    // It adds up, so that a sensor or a backup wire that comes and goes can't keep the hour from ending.
    if (config.hasLockouts) this.unmet.countWhile(mild);
    const waited = this.mildWait.countWhile(mild) || this.unmet.reached(UNMET_MS);
    this.tooMild = mild && !waited && !this.forCold && !this.forPeak;
    if (config.furnace) this.timeFurnace(banks);

    if (this.hold) return;
    const backupServes = banks !== 0 && !this.backupFailed();
    if (backupServes && config.furnace && !this.barredByWeather()) this.hold = HOLDS.forFurnace;
    else if (this.forCold && (backupServes || !config.heaters)) this.hold = HOLDS.tooCold;
    else if (this.furnace.hot()) this.hold = HOLDS.afterFurnace;
  }

  override follow(outputs: number): void {
    super.follow(outputs);
    if (!this.mildWait.any()) return;
    const { context, circuit } = this;
    const called = this.call && this.demand.heating;
    const stands = called || circuit.supply.muted || callMayReturn(context);
    if (stands && context.config.hasLockouts) return;
    this.unmet.clear();
    this.mildWait.set(0);
  }

  /** The banks that are called for, by the thermostat or in the compressor's place. */
  banks(): number {
    const { config, inputs } = this.context;
    let banks = 0;
    if (this.asked()) banks = inputs & In.W3 ? BOTH_BANKS : Out.heat1;
    if (this.forPeak || (this.forCold && !this.outdoors.shared)) {
      banks |= this.demand.stage > 1 ? BOTH_BANKS : Out.heat1;
    }
    return banks & config.heaters;
  }

  override usableBanks(): number {
    // A furnace must never fire into a coil that the compressor is heating.
    return this.context.config.furnace && this.circuit.stuckOn() ? 0 : super.usableBanks();
  }

  /** What keeps off the banks that are called for, once the pass's trips are known. */
  backupHold(defrosting: boolean): BackupHold | undefined {
    if (!this.usableBanks()) return this.context.problems.alarms ? "problem" : "after-sag";
    if (this.sheds() && (defrosting || !this.barredByWeather())) return "shed";
    if (defrosting) return undefined;
    if (this.barredByWeather()) return "too-mild";
    if (!this.context.config.furnace) return undefined;
    // A trip may have locked out the compressor whose turn it was.
    if (this.backupFailed() && this.call && !this.compressorFailed()) return "compressors-turn";
    return this.furnace.waits(this.circuit.compressor.on) ? "handing-over" : undefined;
  }

  /** Whether the electric heat that goes with a sound compressor is being shed. */
  sheds(): boolean {
    if (!this.peak.sheds || this.forCold || this.guessed) return false;
    const sound = this.circuit.trips.phase === "clear" && !this.compressorFailed() && !this.hold;
    return sound && this.call && this.demand.heating && !this.fillsGap();
  }

  /** Many dual-fuel thermostats drop Y as they call the furnace, which looks like emergency heat. */
  protected override adapt(demand: Demand): Demand {
    const { config, inputs } = this.context;
    if (demand !== EMERGENCY || !config.furnace) {
      const lapsed = this.callGap.heldFor(this.upstaged && !demand.heating, CHANGEOVER_MS);
      this.upstaged = config.furnace && (demand.heating || (this.upstaged && !lapsed));
      this.takesFurnaceCall = false;
      return demand;
    }
    this.callGap.runWhile(false);
    // A long call alone is too little to go against an owner who may have chosen emergency heat.
    const doubted = this.upstaged || this.seenDead();
    const setToCool = config.valveWireCools && (inputs & In.O) !== 0;
    // `AMPS` shows the end of `stuck-on` only while the relay is open. Without it, a stuck `OCT` may be the cause.
    const seemsStuck = this.circuit.stuckOn() && !this.context.above(Reading.AMPS, OPEN_F);
    const barred = seemsStuck || this.circuit.sags.culprit() === "heat1";
    const failed = barred || (this.compressorsTurn && doubted);
    this.takesFurnaceCall = failed && !setToCool;
    return this.takesFurnaceCall ? HEATING_3 : demand;
  }

  protected override compressorFree(): boolean {
    return super.compressorFree() && !this.outdoors.tooColdForCompressor && !this.upstaged;
  }

  private asked(): boolean {
    return this.demand.electric || this.standsIn();
  }

  private tooCold(): boolean {
    const config = this.context.config;
    const outdoors = this.outdoors;
    // A shared temperature may only leave to a backup what the thermostat has asked of it.
    if (outdoors.shared && !(this.asked() && config.heaters)) return false;
    if (outdoors.tooColdForCompressor) return true;
    // The sun warms a sensor whose fan has stopped, so a furnace keeps a call that it has been given.
    const kept = this.forCold && config.furnace && config.compressorLockoutBelowF !== undefined;
    return kept && (outdoors.shared || this.airKnown());
  }

  private barredByWeather(): boolean {
    return this.tooMild && !this.compressorFailed() && !this.fillsGap();
  }

  private backupFailed(): boolean {
    return (
      (this.context.config.furnace ? this.compressorsTurn : this.seenDead()) || !this.usableBanks()
    );
  }

  private seenDead(): boolean {
    return (this.context.problems.alarms & BACKUP_SEEN_DEAD) !== 0;
  }

  private timeFurnace(banks: number): void {
    const context = this.context;
    const called = banks !== 0 && !this.barredByWeather();
    const easy = called && this.airKnown() && context.above(Reading.OAT, EASY_AIR_F);
    const seenDead = this.seenDead();
    const hard = called && (seenDead || banks === context.config.heaters);
    const telling = (easy || hard) && this.usableBanks() !== 0;
    const watched = context.config.equipmentChecks && context.believes(Reading.SAT);
    // A thermostat that lets go of any stage while the furnace fires has felt its heat.
    const second = this.demand.stage > 1 && !this.takesFurnaceCall;
    const stages = called ? banks | (second ? Out.compressorHigh : 0) : 0;
    const eased = (this.furnaceStages & ~stages) !== 0 && !this.circuit.supply.muted;
    const satisfied = eased && this.furnace.phase === "firing";
    this.furnaceStages = stages;
    const turn = this.furnaceCall.update(telling, satisfied || watched, seenDead);
    // A count that has just been cleared begins again only in the next pass.
    if (satisfied || turn !== this.compressorsTurn) context.time.again();
    this.compressorsTurn = turn;
  }

  private wrongSeason(asked: Demand): boolean {
    const { inputs, config } = this.context;
    const cooling = asked.cooling || (asked === INVALID && asksCooling(inputs & In.O, config));
    return this.season.update(cooling, asked.heating && asked.stage > 0, this.airKnown());
  }

  private airKnown(): boolean {
    return this.context.believes(Reading.OAT);
  }
}
