import { HOUR_MS, MINUTE_MS, NEVER, SECOND_MS, Steady, Stopwatch } from "../../base/timeline";
import { Reading } from "../../model/sensors/table";
import { In } from "../../model/signals";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import { Count, LastingTally } from "../parts/counts";
import type { DefrostConfig } from "./config";

const COLD_COIL_F = 32;
const HYSTERESIS_F = 1;
/** Where `DFT` opens, so that every method leaves the coil as dry. */
const THAWED_COIL_F = 65;
/** A coil that ends a defrost this warm has shed its ice. */
export const ICE_FREE_F = 40;
/** In colder air, a stage may be too weak to take a clean coil to where `DFT` opens. */
const SLOW_THAW_AIR_F = Object.freeze({ low: 25, full: 5 });
/** No frost forms in warmer air than this. */
const COLD_AIR_F = 45;
const FAILURE_MS = 5 * SECOND_MS;

/** In air this cold, or with the backup called, a heating coil is surely cold. */
const FROSTY_AIR_F = 40;
/** A sound `DFT` may stay open on a coil this warm, or on the low stage in air this warm. */
const SWITCH_CLOSES_F = 27;
const LOW_STAGE_AIR_F = 36;
/** In this air it may stay open over a large coil, but ice would make the runs long. */
const DOUBTFUL_AIR_F = Object.freeze({ low: 31, full: 34 });
const LONG_RUN_MS = 45 * MINUTE_MS;
const LONGEST_COLD_MS = 6 * HOUR_MS;
const COLD_STEP_MS = 15 * MINUTE_MS;
/** A backup call on each mild morning mustn't add up to a cold spell. */
const SPELL_ENDS_MS = 12 * HOUR_MS;
/** In this air, a heating coil must read colder than the air. In colder air it need only be cold. */
const PROBE_TEST_FROM_F = 15;
export const PROBE_TEST_TO_F = 40;
const PROBE_TEST_DROP_F = 2;
/** Two sensors in the same air may differ by this much, which would hide a coil that never reads cold. */
const SENSORS_ERROR_F = 4;
/** A sensor that a start moves this far from the air's is on the coil, whatever their error. */
const PROBE_MOVES_F = 3;
const PROBE_TEST_SAMPLES = 120;

/** Why the defrost method can't be followed. Each is a sign of a problem. */
type Trouble = "defrost-sensor" | "loose-oct" | "stuck-oct" | "stuck-dft";

/** Tells whether the outdoor coil is cold or thawed, from whichever inputs can be believed. */
export class CoilSensing {
  trouble: Trouble | undefined;
  /** Whether frost may be forming. */
  cold = false;
  /** Whether the method goes by `DFT`, and can. */
  bySwitch = true;
  /** Whether it is `demand`, and both of its sensors have a reading. */
  readable = false;
  /** Whether it has heated in cold weather for six hours since the last defrost. */
  longCold = false;
  /** In trouble, only an input that has shown the coil cold in a defrost is trusted to end it. */
  private sawSwitchCold = false;
  private sawProbeCold = false;
  private readonly failed: Steady;
  /** Cold heating, and samples of it, since `DFT` or `OCT` last showed a cold coil. */
  private readonly switchUnproved: LastingTally;
  private probeUnproved = 0;
  /** The drop as this run began, until its first sample, and the drop then if the start had moved `OCT`. */
  private startDropF = NEVER;
  private provedDropF = NEVER;
  private startCoilF = 0;
  private probeStuck = false;
  private lowStage = false;
  private heatingCold = false;
  private testingSwitch = false;
  private readonly coldHeating: LastingTally;
  private readonly mildSpell: Stopwatch;
  private readonly run: Stopwatch;

  constructor(private readonly context: Context<DefrostConfig>) {
    this.failed = new Steady(context.time, FAILURE_MS);
    this.switchUnproved = new LastingTally(context, Count.openDft, COLD_STEP_MS, LONGEST_COLD_MS);
    this.coldHeating = new LastingTally(context, Count.coldHeating, COLD_STEP_MS, LONGEST_COLD_MS);
    this.mildSpell = new Stopwatch(context.time);
    this.run = new Stopwatch(context.time);
  }

  /** Before the defrost is decided. */
  update(defrosting: boolean): void {
    const context = this.context;
    const onDemand = context.config.defrostMethod === "demand";
    const closed = (context.inputs & In.DFT) !== 0;
    this.readable =
      onDemand && this.context.believes(Reading.OAT) && this.context.believes(Reading.OCT);
    if (!onDemand) this.probeUnproved = 0;
    if (!onDemand) this.probeStuck = false;
    this.longCold = this.coldHeating.countWhile(this.heatingCold);
    const stuckOpen = this.switchUnproved.follow(this.testingSwitch, closed || onDemand);
    this.report(stuckOpen ? "stuck-dft" : this.probeTrouble(onDemand));
    this.bySwitch = !onDemand && !this.trouble;

    if (this.bySwitch) this.cold = closed;
    else if (!onDemand || !this.hasProbe()) this.cold = closed || !this.airIsMild();
    else this.cold = context.below(Reading.OCT, COLD_COIL_F + (this.cold ? HYSTERESIS_F : 0));

    const troubled = this.trouble !== undefined;
    this.sawSwitchCold = troubled && ((defrosting && this.sawSwitchCold) || closed);
    this.sawProbeCold =
      troubled && this.hasProbe() && ((defrosting && this.sawProbeCold) || !this.probeThawed());
  }

  /** After the compressor is decided. */
  follow(heating: boolean, highStage: boolean, backupCalled: boolean): void {
    this.lowStage = this.context.config.twoStage && !highStage;
    this.run.runWhile(heating);
    const cold = heating && this.inColdWeather(backupCalled);
    const telling = cold && this.bySwitch && this.mustCloseSwitch();
    if (cold !== this.heatingCold) this.coldHeating.countWhile(cold);
    if (telling !== this.testingSwitch) this.switchUnproved.countWhile(telling);
    this.heatingCold = cold;
    this.testingSwitch = telling;
    const counting = this.coldHeating.any() && !this.trouble;
    if (!this.mildSpell.heldFor(counting && !cold, SPELL_ENDS_MS)) return;
    this.switchUnproved.set(0);
    this.forgetCold();
  }

  /** The coil has been defrosted, or warmed by cooling. */
  forgetCold(): void {
    this.coldHeating.set(0);
    this.longCold = false;
  }

  /** A defrost on `demand` has finished. */
  seeDefrost(probeRose: boolean): void {
    this.probeStuck = this.readable && !probeRose && !this.probeThawed();
    this.context.time.again();
  }

  /** Heating has begun. A coil that is hot from a defrost proves nothing by falling. */
  beginProbeTest(afterDefrost: boolean): void {
    this.startDropF = NEVER;
    if (afterDefrost) return;
    this.provedDropF = NEVER;
    if (this.airIsMild()) return;
    const readings = this.context.readings;
    this.startCoilF = readings[Reading.OCT];
    this.startDropF = readings[Reading.OAT] - readings[Reading.OCT];
  }

  /** Takes a sample of steady heating. A sensor that has come off the coil reads the air. */
  testProbe(dropF: number, airF: number): void {
    const wasLoose = this.loose();
    const telling = airF < PROBE_TEST_TO_F && (airF >= PROBE_TEST_FROM_F || !this.cold);
    const cold = airF - dropF < COLD_COIL_F;
    if (dropF >= this.startDropF + PROBE_MOVES_F) this.provedDropF = dropF;
    // The sun on `OAT` hides that, but not the coil's own fall.
    const fell = this.startDropF !== NEVER && airF - dropF <= this.startCoilF - PROBE_MOVES_F;
    this.startDropF = NEVER;
    const drops = dropF > SENSORS_ERROR_F || (cold && dropF >= PROBE_TEST_DROP_F);
    if (drops || fell || dropF > this.provedDropF - PROBE_TEST_DROP_F) this.probeUnproved = 0;
    else if (!wasLoose && telling) this.probeUnproved++;
    if (this.loose() !== wasLoose) this.context.time.again();
  }

  /** Whether a defrost may end, when that isn't for `DFT` to say. */
  thawed(): boolean {
    if (!this.trouble || this.sawProbeCold) return this.probeThawed();
    return this.sawSwitchCold && !(this.context.inputs & In.DFT) && !this.context.hardwareFault;
  }

  /** Whether a defrost that ran to its limit has only met weather in which a sound one may. */
  excusesLength(): boolean {
    const context = this.context;
    if (!context.config.equipmentChecks || this.trouble) return false;
    if (context.believes(Reading.OCT))
      return !context.outside(Reading.OCT, ICE_FREE_F, THAWED_COIL_F);
    return this.airIsUnder(this.lowStage ? SLOW_THAW_AIR_F.low : SLOW_THAW_AIR_F.full);
  }

  /** Whether nothing can show the end of this defrost, and the ice is no more than an interval's. */
  blind(): boolean {
    return (
      this.trouble !== undefined && !this.longCold && !this.sawSwitchCold && !this.sawProbeCold
    );
  }

  private probeTrouble(onDemand: boolean): Trouble | undefined {
    if (this.failed.follow(onDemand && !this.readable) && onDemand) return "defrost-sensor";
    if (this.loose()) return "loose-oct";
    return this.probeStuck ? "stuck-oct" : undefined;
  }

  private report(trouble: Trouble | undefined): void {
    if (trouble === this.trouble) return;
    if (this.trouble) this.context.problems.set(SIGNS[this.trouble], false);
    this.trouble = trouble;
    if (trouble) this.context.problems.set(SIGNS[trouble], true);
  }

  private loose(): boolean {
    return this.probeUnproved === PROBE_TEST_SAMPLES;
  }

  private hasProbe(): boolean {
    return this.context.believes(Reading.OCT) && !this.loose() && !this.probeStuck;
  }

  private probeThawed(): boolean {
    return this.context.believes(Reading.OCT) && !this.context.below(Reading.OCT, THAWED_COIL_F);
  }

  /** Without `OAT`, a house that is hard to heat shows that it is cold outside, or that the coil is iced. */
  private inColdWeather(backupCalled: boolean): boolean {
    const context = this.context;
    if (backupCalled) return !this.airIsMild();
    if (context.believes(Reading.OAT)) return context.below(Reading.OAT, FROSTY_AIR_F);
    return context.config.equipmentChecks && !this.lowStage && this.run.reached(LONG_RUN_MS);
  }

  private mustCloseSwitch(): boolean {
    const context = this.context;
    if (context.believes(Reading.OAT)) {
      if (this.lowStage && !context.below(Reading.OAT, LOW_STAGE_AIR_F)) return false;
      const measured = context.believes(Reading.OCT) && context.under(Reading.OCT, Reading.OAT);
      if (measured) return context.below(Reading.OCT, SWITCH_CLOSES_F);
    }
    const doubtfulF = this.lowStage ? DOUBTFUL_AIR_F.low : DOUBTFUL_AIR_F.full;
    const doubtful = context.config.equipmentChecks && !this.airIsUnder(doubtfulF);
    return !doubtful || this.run.reached(LONG_RUN_MS);
  }

  private airIsUnder(limitF: number): boolean {
    return this.context.believes(Reading.OAT) && this.context.below(Reading.OAT, limitF);
  }

  private airIsMild(): boolean {
    return this.context.believes(Reading.OAT) && !this.context.below(Reading.OAT, COLD_AIR_F);
  }
}
