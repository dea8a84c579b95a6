import { Countdown, MINUTE_MS, SECOND_MS, Stopwatch, Tally } from "../../base/timeline";
import { Reading } from "../../model/sensors/table";
import type { Context } from "../context";
import { CleanCoil } from "./clean-coil";
import { type CoilSensing, PROBE_TEST_TO_F } from "./sensing";

const SAMPLE_MS = MINUTE_MS;
/** The coil lags behind a start, a change of stage and a jump in the air, and longer after a defrost. */
const SETTLE_MS = 150 * SECOND_MS;
const RECOVERY_MS = 8 * MINUTE_MS;
/**
 * A slow coil or sensor is still falling then, and the rest of its fall would pass for frost. The time
 * that it takes to fall to the air's temperature shows how slow it is, and it gets this much more.
 */
const RECOVERY_PER_FALL = 1.5;
const LONGEST_FALL_MS = 10 * MINUTE_MS;
const AIR_JUMP_F = 5;
/** Learning loses sight of the frost for a while, so a sensor's noise must not bring it on. */
const OTHER_WEATHER_F = 10;
const SAMPLES_AVERAGED = 3;

/** A frosted coil's drop is this much more than the clean one's: a margin for error, and a share. */
const MARGIN_F = 2;
const WIDENING = 0.25;
/** A coil that has fallen this far is frosted, even if `OAT` has iced or drifted along with it. */
const FALL_F = 15;
const CONFIRM_MS = 3 * MINUTE_MS;

/** Frost only widens the drop. One that stays under this share of the clean drop corrects it. */
const NARROWEST = 0.85;
const NARROW_AFTER_MS = 10 * MINUTE_MS;
const CORRECTION_PER_SAMPLE = 0.1;

/** Measures frost by how far it has widened the drop from the outdoor air to the outdoor coil. */
export class FrostGauge {
  /** Whether a defrost has given it a clean coil to learn from. */
  taught = false;
  /** The drop of a clean coil, at the last sample. It is 0 while that is being learnt. */
  cleanF = 0;
  /** The drop over the clean coil's, averaged. Frost is the same on both stages, so this is too. */
  widening = 1;
  /** Cold running since frost was last measured. Runs that are too short to settle don't measure it. */
  readonly unmeasured: Tally;
  private fallen = false;
  private running = false;
  private high = false;
  /** Whether the coil has yet to fall below the air after a defrost. */
  private falling = false;
  /** Whether this run has settled. Study before then would end while a slow coil still falls. */
  private underWay = false;
  private lastAirF = 0;
  private readonly lowStage: CleanCoil;
  private readonly highStage: CleanCoil;
  private readonly steady: Stopwatch;
  private readonly nextSample: Countdown;
  private readonly recovery: Countdown;
  private readonly fall: Tally;
  private readonly wide: Tally;

  constructor(
    private readonly context: Context,
    private readonly sensing: CoilSensing,
  ) {
    const time = context.time;
    this.lowStage = new CleanCoil(time);
    this.highStage = new CleanCoil(time);
    this.unmeasured = new Tally(time);
    this.steady = new Stopwatch(time);
    this.nextSample = new Countdown(time);
    this.recovery = new Countdown(time);
    this.fall = new Tally(time);
    this.wide = new Tally(time);
  }

  /** A defrost has finished. If it may have left ice, what was learnt before it stands. */
  defrosted(clean: boolean): void {
    this.recovery.start(RECOVERY_MS);
    this.falling = true;
    this.fall.clear();
    this.widening = 1;
    this.fallen = false;
    this.wide.clear();
    this.unmeasured.clear();
    if (!clean) return;
    this.taught = true;
    this.cleanF = 0;
    this.relearn();
  }

  /** `running` is in heating, outside a defrost, with both sensors readable. */
  follow(running: boolean, high: boolean): void {
    if (running && !this.running) this.sensing.beginProbeTest(this.falling);
    this.running = running;
    if (this.falling) this.timeFall(running);
    const measuring = running && !this.falling && !this.recovery.running();
    if (high !== this.high) this.steady.runWhile(false);
    this.high = high;
    const settled = this.steady.heldFor(running, SETTLE_MS);
    this.underWay = settled || (running && this.underWay);
    this.lowStage.studyWhile(measuring && this.underWay && !high);
    this.highStage.studyWhile(measuring && this.underWay && high);
    if (settled && measuring && !this.nextSample.running()) this.sample();
    this.unmeasured.countWhile(running && this.sensing.cold);
    if (this.share() < 1 && !this.fallen) this.wide.clear();
    else this.wide.countWhile(measuring);
  }

  frosted(): boolean {
    return this.wide.reached(CONFIRM_MS);
  }

  /** The drop at which it calls the coil frosted. */
  limitF(): number {
    return this.cleanF * (1 + WIDENING) + MARGIN_F;
  }

  /** How much of the way the drop has gone from clean to that limit. */
  share(): number {
    return (this.cleanF * (this.widening - 1)) / (this.limitF() - this.cleanF);
  }

  private timeFall(running: boolean): void {
    this.fall.countWhile(running);
    if (!running) return;
    this.falling =
      !this.context.under(Reading.OCT, Reading.OAT) && !this.fall.reached(LONGEST_FALL_MS);
    if (this.falling) return;
    this.fall.countWhile(false);
    const restMs = Math.round(RECOVERY_PER_FALL * this.fall.totalMs(LONGEST_FALL_MS));
    if (restMs > this.recovery.leftMs()) this.recovery.start(restMs);
  }

  private sample(): void {
    const sensing = this.sensing;
    this.nextSample.start(SAMPLE_MS);
    this.fallen = false;
    // Mild weather needs no arithmetic, which keeps it out of the log.
    if (!sensing.cold && !this.context.below(Reading.OAT, PROBE_TEST_TO_F)) return this.average(1);

    const readings = this.context.readings;
    const airF = readings[Reading.OAT];
    const dropF = airF - readings[Reading.OCT];
    const jumpF = Math.abs(airF - this.lastAirF);
    this.lastAirF = airF;
    sensing.testProbe(dropF, airF);
    if (jumpF > AIR_JUMP_F) {
      if (jumpF > OTHER_WEATHER_F) this.relearn();
      this.nextSample.start(SETTLE_MS);
    } else if (sensing.cold) {
      this.measure(dropF, airF);
    } else {
      this.average(1);
    }
  }

  private measure(dropF: number, airF: number): void {
    const clean = this.high ? this.highStage : this.lowStage;
    // Another stage, or other weather, is met with the frost that was last seen.
    if (!clean.known()) return clean.learn(dropF / Math.max(1, this.widening), airF);
    this.cleanF = clean.dropAt(airF);
    this.fallen = airF - dropF <= clean.coilF - FALL_F;
    this.average(dropF / this.cleanF);
    if (this.widening < NARROWEST && this.steady.reached(NARROW_AFTER_MS)) {
      clean.scale(1 - CORRECTION_PER_SAMPLE * (NARROWEST - this.widening), airF);
    }
  }

  private average(widening: number): void {
    this.widening += (widening - this.widening) / SAMPLES_AVERAGED;
    this.unmeasured.clear();
  }

  private relearn(): void {
    this.lowStage.forget();
    this.highStage.forget();
  }
}
