import { HOUR_MS, MINUTE_MS } from "../../../base/timeline";
import { FIGURES } from "../../../model/health";
import { RUNNING_AMPS } from "../../../model/sensors/kinds";
import { RUNNING } from "../../../model/sensors/sensor";
import { Reading } from "../../../model/sensors/table";
import { Out } from "../../../model/signals";
import { BACKUP_GONE_MS } from "../air-split";
import type { Checks } from "../checks";
import { SAMPLE_MS } from "../panel";
import { WaterCoils } from "../water-coils";
import type { Conditions } from "./baseline";
import { AIR_COIL, CURRENT, SOURCE, SPLIT } from "./figures";

const SETTLED_MS = 6 * MINUTE_MS;
const FREEZING_F = 32;
const THAWED_F = 40;
/** Frost has cost a coil little in this much running. */
const CLEAN_MS = 25 * MINUTE_MS;
/** A loop's water is known only from `FP1` at the start: to a degree or two, and then to its band. */
const WATER_EXACT_MS = 30 * MINUTE_MS;
const WATER_KNOWN_MS = HOUR_MS;
export const USUAL_ROOM_F = 72;
/** In cooling the weather matters little, so a unit without `OAT` is taken to be in this. */
const USUAL_SUMMER_F = 85;

/** Takes a unit's figures, whenever its running is steady enough for them to mean something. */
export class Gauges implements Conditions {
  heating = true;
  high = false;
  /** NaN where it isn't known, as is each of the `values`. */
  sourceF = NaN;
  water = false;
  lowStage = false;
  readonly values = new Float32Array(FIGURES.length);
  /** Whether the air coil's figure had to guess at the room. */
  roomGuessed = false;
  /** How far a water coil is over its freeze limit. */
  spareF = NaN;
  private frostMs = CLEAN_MS;
  private speedMs = 0;

  /** At each of the checks' samples. Gives whether the running is steady. */
  take(checks: Checks, outputs: number, readings: ArrayLike<number>): boolean {
    const { coils, verdict } = checks.panel;
    const running = (outputs & Out.compressor) !== 0;
    const high = checks.twoStage ? !checks.lowStage : (outputs & Out.fanHigh) !== 0;
    this.speedMs = high === this.high ? this.speedMs + SAMPLE_MS : 0;
    this.high = high;
    this.lowStage = checks.lowStage;
    this.heating = checks.way > 0;
    this.water = coils instanceof WaterCoils;
    if (!this.water) this.followFrost(checks, running);
    const frosted = !this.water && this.heating && this.frostMs >= CLEAN_MS;
    const settled = checks.steadyMs >= SETTLED_MS;
    if (!running || !settled || frosted || verdict === "wrong" || verdict === "still") return false;
    this.measure(checks, readings);
    // The blower's speed hardly moves the source coil.
    const { values } = this;
    if (this.speedMs < SETTLED_MS) values[SPLIT] = values[AIR_COIL] = values[CURRENT] = NaN;
    return true;
  }

  private followFrost({ panel, steadyMs }: Checks, running: boolean): void {
    const { first: coil, second: air } = panel.coils;
    // Without `OCT`, the air tells: a coil runs up to 15 degrees under it.
    const coilF = coil.believed ? coil.valueF : air.valueF - (running ? 15 : 0);
    const defrosting = running && steadyMs === 0;
    if (defrosting || coilF >= THAWED_F || !(coil.believed || air.believed)) this.frostMs = 0;
    else if (running && coilF <= FREEZING_F) this.frostMs += SAMPLE_MS;
  }

  private measure(checks: Checks, readings: ArrayLike<number>): void {
    const { values } = this;
    const { way, current, panel } = checks;
    const { first, second } = panel.coils;
    const { first: supply, second: room } = panel.air;
    values.fill(NaN);
    if (panel.air.works && supply.believed && room.believed && checks.aloneMs >= BACKUP_GONE_MS) {
      values[SPLIT] = way * (readings[Reading.SAT] - readings[Reading.RAT]);
    }
    const amps = readings[Reading.AMPS];
    if (current.shows("flowing") && amps >= RUNNING_AMPS && amps < RUNNING) values[CURRENT] = amps;

    if (this.water) {
      this.spareF = second.believed ? readings[Reading.FP1] - checks.waterCoilLimitF : NaN;
      const known = second.believed && checks.sinceSwitchMs < WATER_KNOWN_MS;
      this.sourceF = known ? second.startF : NaN;
      if (known && checks.sinceSwitchMs < WATER_EXACT_MS)
        values[SOURCE] = way * (second.startF - readings[Reading.FP1]);
      this.roomGuessed = !room.believed;
      const roomF = room.believed ? readings[Reading.RAT] : USUAL_ROOM_F;
      if (first.believed) values[AIR_COIL] = way * (readings[Reading.FP2] - roomF);
    } else if (second.believed) {
      this.sourceF = readings[Reading.OAT];
      if (first.believed && (panel.coils.works || panel.coils.showing === "faint"))
        values[SOURCE] = way * (this.sourceF - readings[Reading.OCT]);
    } else {
      this.sourceF = this.heating ? NaN : USUAL_SUMMER_F;
      values[CURRENT] = NaN;
    }
  }
}
