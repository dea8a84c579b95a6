import { MINUTE_MS } from "../../base/timeline";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import type { Current } from "./current";
import { type Panel, SAMPLE_MS } from "./panel";
import { MOVED_F, type Thermometer } from "./thermometer";
import { beyondRoom, WaterCoils } from "./water-coils";
import type { Duty } from "./witness";

const APART_MS = 20 * MINUTE_MS;
/** A lesser gap at the stop is too near the sensors' error to show anything by staying. */
const LEAST_GAP_F = 6;
const COOLED_MS = 60 * MINUTE_MS;
const SURGE_MS = 2 * MINUTE_MS;
const FREEZING_MS = MINUTE_MS;
const ENDED_MS = 3 * MINUTE_MS;
/** For each sample. The weather and a loop change more slowly. */
const DRIFT_F = 0.25;
/** A sensor's lag carries it on a little after a stop, and a fan or a valve may move it more. */
const FREEZING_SURGE_F = 6;
const AIR_COIL_SURGE_F = 10;
const OUTDOOR_SURGE_F = 8;
/** Only a condenser with no flow gets this hot. */
const SCORCHING_F = 130;
/** Melting frost holds a coil about here, however warm the air. */
const MELTING_F = 32;

export type StuckSign = "current" | "freezing" | "driven" | "apart";

/** A coil since the stop. Its figures are signed, so that a running compressor raises them. */
class RestingCoil {
  /** How far it has been driven from its lowest. */
  surgeF = 0;
  recovered = true;
  stopF = 0;
  private lowestF = Infinity;

  constructor(readonly thermometer: Thermometer) {}

  begin(way: number, ran: boolean): void {
    const { valueF, stepF } = this.thermometer;
    this.stopF = way * valueF;
    // One that was plunging as it tripped has gone on since its last sample, and its sensor lags as far again.
    this.lowestF = this.stopF + 2 * Math.max(0, way * stepF);
    this.recovered = !ran;
    this.surgeF = 0;
  }

  follow(way: number): void {
    const { believed, valueF } = this.thermometer;
    const nowF = way * valueF;
    this.lowestF = believed ? Math.min(nowF, this.lowestF + DRIFT_F) : Infinity;
    this.surgeF = believed ? nowF - this.lowestF : 0;
    if (!believed || nowF <= this.stopF - MOVED_F) this.recovered = true;
  }
}

/** Finds a compressor that runs with its relay open. */
export class StuckOn {
  /** What showed it, while it stands. */
  sign: StuckSign | undefined;
  private way = 0;
  private stopGapF = 0;
  private showsMs = 0;
  private endedMs = 0;
  private heardMs = 0;
  private readonly first: RestingCoil;
  private readonly second: RestingCoil;

  constructor(
    private readonly context: Context,
    private readonly panel: Panel,
    private readonly current: Current,
  ) {
    this.first = new RestingCoil(panel.coils.first);
    this.second = new RestingCoil(panel.coils.second);
  }

  /** In each pass. */
  update(): void {
    if (this.current.shows("unbidden")) this.raise(this.sign ?? "current");
    else if (this.sign && this.current.shows("resting")) this.raise(undefined);
  }

  /** `ran` is whether the coils show a run that has just ended. */
  begin(way: number, ran: boolean): void {
    const { first, second } = this.panel.coils;
    this.way = way;
    this.stopGapF = Math.abs(first.valueF - second.valueF);
    const apart = ran && this.stopGapF >= LEAST_GAP_F;
    this.first.begin(this.water ? way : -way, apart);
    this.second.begin(-way, apart);
    this.showsMs = 0;
  }

  /** At each sample with the relay open. `freezing` is a coil that is under its limit. */
  sample({ way, sinceSwitchMs }: Duty, freezing: "fp1" | "fp2" | undefined): void {
    if (way !== this.way) this.begin(way, false);
    this.first.follow(this.water ? way : -way);
    this.second.follow(-way);
    if (this.sign) return this.awaitEnd();
    if (this.current.shows("resting")) return;

    const coil = way > 0 ? this.second : this.first;
    const freezes = freezing === (way > 0 ? "fp1" : "fp2") && coil.surgeF >= FREEZING_SURGE_F;
    this.showsMs = freezes || this.driven(sinceSwitchMs) ? this.showsMs + SAMPLE_MS : 0;
    if (freezes && this.showsMs > FREEZING_MS) this.raise("freezing");
    else if (this.showsMs > SURGE_MS) this.raise("driven");
    else if (this.stillApart() && sinceSwitchMs >= APART_MS) this.raise("apart");
  }

  raise(sign: StuckSign | undefined): void {
    if (sign === this.sign) return;
    if (!sign) this.begin(this.way, false);
    this.sign = sign;
    this.endedMs = this.heardMs = 0;
    this.context.problems.set(SIGNS["stuck-on"], sign !== undefined);
    this.context.time.again();
  }

  /** Whether it rests on `AMPS` alone, and the other sensors have yet to be heard. */
  get inDoubt(): boolean {
    return this.sign === "current" && this.heardMs < APART_MS && this.panel.fitted;
  }

  private get water(): boolean {
    return this.panel.coils instanceof WaterCoils;
  }

  /** Whether the coils have moved as only a compressor moves them. */
  private driven(sinceSwitchMs: number): boolean {
    const { first, second, way } = this;
    const firstF = first.thermometer.valueF;
    const secondF = second.thermometer.valueF;
    if (!this.water) {
      // The sun warms `OAT` once the fan stands, just as the coil gives up the warmth of a stop or a defrost.
      const sunlit = way > 0 && sinceSwitchMs < COOLED_MS;
      const airF = sunlit ? Math.min(secondF, -second.stopF, second.thermometer.startF) : secondF;
      const apart = second.thermometer.believed && way * (airF - firstF) >= OUTDOOR_SURGE_F;
      return apart && first.surgeF >= OUTDOOR_SURGE_F && !melting(firstF);
    }
    const condenser = way > 0 ? first : second;
    if (condenser.surgeF >= AIR_COIL_SURGE_F && condenser.thermometer.valueF > SCORCHING_F)
      return true;
    return first.surgeF >= AIR_COIL_SURGE_F && beyondRoom(firstF, way) && second.surgeF > MOVED_F;
  }

  private stillApart(): boolean {
    const { first, second } = this;
    const coilF = first.thermometer.valueF;
    if (this.water) return !first.recovered && !second.recovered;
    const gapF = this.way * (second.thermometer.valueF - coilF);
    if (!second.thermometer.believed || gapF <= this.stopGapF - MOVED_F || melting(coilF)) {
      first.recovered = true;
    }
    return !first.recovered;
  }

  /** While it stands the air and the water flow, so the witnesses can be heard as in any run. */
  private awaitEnd(): void {
    const { verdict } = this.panel;
    const runs = verdict === "wrong" || this.panel.works || this.first.surgeF >= AIR_COIL_SURGE_F;
    this.endedMs = runs || this.current.shows("unbidden") ? 0 : this.endedMs + SAMPLE_MS;
    this.heardMs = Math.min(APART_MS, this.heardMs + SAMPLE_MS);
    if (this.endedMs > ENDED_MS) this.raise(undefined);
  }
}

function melting(coilF: number): boolean {
  return Math.abs(coilF - MELTING_F) < MOVED_F;
}
