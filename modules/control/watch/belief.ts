import { HOUR_MS, MINUTE_MS } from "../../base/timeline";
import { maskOf, SIGNS } from "../../model/problems";
import { Reading } from "../../model/sensors/table";
import type { Context } from "../context";
import { AMPS_BIT, type Current, type Draw } from "./current";
import { FADES_MS, type Panel, SAMPLE_MS } from "./panel";
import { MOVED_F, type Thermometer } from "./thermometer";
import type { Witness } from "./witness";

const DISSENT_MS = 15 * MINUTE_MS;
const AMPS_DISSENT_MS = 4 * MINUTE_MS;
const STILL_STARTS = 4;
/** A coil may run only 5 or so under its source, and not be back there by the next start, or be held by melting frost. */
const SOURCE_COIL_STILL_F = 1;
const UNFIT = maskOf("not-running", "wrong-way");
const WEAK = maskOf("weak");

/** An idle coil has come near the air by then. */
const IDLE_MS = 20 * MINUTE_MS;
/** The sun may warm `OAT` by 20 or more, but nothing chills it. */
const FAR_COLDER_F = 20;
const FAR_WARMER_F = 35;
const FAR_MS = 10 * MINUTE_MS;
/** A lesser gap must last, and if `OAT` is the warmer it must outlast a day's sun. */
const ADRIFT_F = 11;
const ADRIFT_COLD_MS = 2 * HOUR_MS;
const ADRIFT_WARM_MS = 16 * HOUR_MS;
const AGREED_F = 6;

/** Counts the compressor's starts since a thermometer last moved. */
class Motion {
  starts = 0;
  private lowestF = 0;
  private highestF = 0;

  constructor(
    private readonly thermometer: Thermometer,
    private readonly stillF: number,
  ) {}

  /** `started` is for the one sample of a run by which it must have moved. Gives its bit if it is stuck. */
  follow(started: boolean): number {
    const { valueF, sound, bit } = this.thermometer;
    this.lowestF = Math.min(this.lowestF, valueF);
    this.highestF = Math.max(this.highestF, valueF);
    if (!sound || this.highestF - this.lowestF > this.stillF) {
      this.lowestF = this.highestF = valueF;
      this.starts = 0;
    } else if (started) {
      this.lowestF = this.highestF = valueF;
      this.starts = Math.min(STILL_STARTS, this.starts + 1);
    }
    return this.starts === STILL_STARTS ? bit : 0;
  }
}

/** Sets aside the sensors that have a reading, but don't behave. Each set of them is bits, by `Reading`. */
export class Belief {
  unmoved = 0;
  /** Those that the other sensors gainsay. */
  gainsaid = 0;
  /** Whether `OAT` is far from an idle `OCT`. */
  adrift = false;
  /** What `AMPS` showed when it was gainsaid. */
  private falseDraw: Draw = "unknown";
  private ampsDissentMs = 0;
  private farMs = 0;
  private farCoilF = 0;
  private adriftMs = 0;
  private readonly coil: Motion;
  private readonly supply: Motion;
  private readonly waterCoil: Motion | undefined;

  constructor(
    private readonly context: Context,
    private readonly panel: Panel,
    private readonly current: Current,
  ) {
    const { first, second } = panel.coils;
    const water = second.index === Reading.FP1;
    this.coil = new Motion(first, water ? MOVED_F : SOURCE_COIL_STILL_F);
    this.supply = new Motion(panel.air.first, MOVED_F);
    this.waterCoil = water ? new Motion(second, 0) : undefined;
  }

  /** `started` is once in each run that is known to be a true one. */
  followMotion(started: boolean, heating: boolean, reheating: boolean): void {
    const { coil, supply, waterCoil } = this;
    // A condenser's liquid may leave within a degree or two of the water, and a cold coil hardly moves.
    const { showing, first } = this.panel.coils;
    const coilMust = started && (!!waterCoil || (showing !== "faint" && showing !== "nothing"));
    // If the air coil hasn't moved either, the compressor may never have stopped.
    const water = waterCoil?.follow(started && heating && (first.moved || !first.believed)) ?? 0;
    this.unmoved = coil.follow(coilMust) | supply.follow(started && !reheating) | water;
  }

  /**
   * Holds each witness against the other and against `AMPS`. Gives whether the panel's verdict
   * rests on one pair of sensors that the current gainsays.
   */
  compare(settled: boolean): boolean {
    const { coils, air, verdict } = this.panel;
    // Both of a water-source unit's coils can't be wrong, so there it is the compressor that moves no heat.
    const still = this.panel.showing("still");
    const lone = still === air.bits || (still === coils.bits && !this.waterCoil);
    const blamed = verdict === "still" && lone && this.current.shows("flowing");
    // Early in a run, one may still show the last run, or the sun.
    if (!settled || this.current.lacking) return blamed;
    this.weigh(coils, verdict === "right" || blamed);
    this.weigh(
      air,
      verdict === "right" || (verdict === "faint" && air.showing === "wrong") || blamed,
    );
    return blamed;
  }

  /** `proved` is whether the coils or the air have shown the compressor to run. */
  compareCurrent(proved: boolean): void {
    const { draw } = this.current;
    if (draw === "unbidden" && this.panel.verdict === "still") this.ampsDissentMs += SAMPLE_MS;
    else if (draw === "resting" || this.panel.verdict === "right") this.ampsDissentMs = 0;
    if (draw === "missing" ? proved : draw === "unbidden" && this.ampsDissentMs > AMPS_DISSENT_MS) {
      this.falseDraw = draw;
      this.gainsaid |= AMPS_BIT;
    } else if (draw === (this.falseDraw === "missing" ? "flowing" : "resting")) {
      this.gainsaid &= ~AMPS_BIT;
    }
  }

  /** Holds `OAT` against the coil of a unit that has been at rest for `restedMs`. */
  compareOutdoors(restedMs: number): void {
    const { first: coil, second: air } = this.panel.coils;
    if (!coil.sound || !air.sound) this.adrift = false;
    // The two have just been believed about the compressor, and a trial will show whether rightly.
    const accusing = (this.context.problems.alarms & UNFIT) !== 0;
    if (!coil.sound || !air.sound || accusing || restedMs < IDLE_MS) return;
    const colderF = coil.valueF - air.valueF;
    // A coil that is still cooling from a defrost hasn't come to the air yet.
    const steady = Math.abs(coil.valueF - this.farCoilF) < MOVED_F - 1;
    const far = colderF >= FAR_COLDER_F || colderF <= -FAR_WARMER_F;
    this.farMs = far && steady ? this.farMs + SAMPLE_MS : 0;
    if (!steady) this.farCoilF = coil.valueF;
    this.adriftMs = Math.abs(colderF) >= ADRIFT_F ? this.adriftMs + SAMPLE_MS : 0;
    const lasted = this.adriftMs >= (colderF > 0 ? ADRIFT_COLD_MS : ADRIFT_WARM_MS);
    if (this.farMs >= FAR_MS || lasted) this.adrift = true;
    else if (Math.abs(colderF) <= AGREED_F) this.adrift = false;
  }

  report(): void {
    const { context, unmoved, gainsaid, adrift } = this;
    const disbelieved = unmoved | gainsaid | (adrift ? 1 << Reading.OAT : 0);
    if (disbelieved !== context.disbelieved) context.time.again();
    context.disbelieved = disbelieved;
    context.problems.set(SIGNS["still-sensor"], unmoved !== 0);
    context.problems.set(SIGNS["odd-sensor"], (gainsaid & ~unmoved) !== 0);
    context.problems.set(SIGNS["oat-adrift"], adrift);
  }

  /** `works` is whether the compressor is known to, by other means. */
  private weigh(witness: Witness, works: boolean): void {
    const { showing, bits } = witness;
    const { problems } = this.context;
    // A unit that is failing gives faint signs, which are no fault of its sensors.
    const faint = showing === "still" && (problems.notices & WEAK) !== 0;
    const dissents =
      showing === "odd" || (works && !faint && (showing === "still" || showing === "wrong"));
    const usualMs = showing === "wrong" ? 2 * SAMPLE_MS : SAMPLE_MS;
    // A trial ends soon after the other witness has spoken, and this one would only accuse again.
    const weightMs = problems.alarms & UNFIT && this.panel.works ? DISSENT_MS / 3 : usualMs;
    if (witness.works) witness.dissentMs = Math.max(0, witness.dissentMs - 3 * SAMPLE_MS);
    else if (dissents) witness.dissentMs = Math.min(DISSENT_MS, witness.dissentMs + weightMs);
    else if (showing === "faint" && !(this.gainsaid & bits))
      witness.dissentMs = Math.max(0, witness.dissentMs - FADES_MS);
    if (!witness.first.sound) witness.dissentMs = 0;
    if (witness.dissentMs === DISSENT_MS) this.gainsaid |= bits;
    else if (witness.dissentMs === 0) this.gainsaid &= ~bits;
  }
}
