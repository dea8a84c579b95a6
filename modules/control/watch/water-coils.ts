import { MINUTE_MS, NEVER } from "../../base/timeline";
import { MOVED_F } from "./thermometer";
import { type Duty, type Showing, Witness } from "./witness";

/** No room is heated above the one, or cooled below the other, so only a compressor takes its coil there. */
const WARMEST_ROOM_F = 85;
const COLDEST_ROOM_F = 58;
/** Air alone may bring a coil this far, from a cold cabinet to the room. */
const DRIVEN_F = 10;
/** Later in a run, the room and the loop may have moved as far by themselves. */
const EARLY_MS = 20 * MINUTE_MS;
/** A coil that has lost its compressor gives up more than this of what it had. */
const AIR_COIL_SLIPS_F = 7;
const WATER_COIL_SLIPS_F = 3;
/** For each sample. The room and the loop change more slowly, and a compressor's stop much faster. */
const DRIFT_F = 0.25;
/** Once the air coil has slipped. A water coil whose flow has stopped with the compressor recovers slowly. */
const LONE_DRIFT_F = 0.0625;
const EVAPORATING_F = 50;
const FAR_APART_F = 40;

/** Whether `FP2` is where no room could put it, on the side that `way` would. */
export function beyondRoom(airCoilF: number, way: number): boolean {
  return way > 0 ? airCoilF > WARMEST_ROOM_F : airCoilF < COLDEST_ROOM_F;
}

/**
 * `FP2` and `FP1`. At rest one is at the room's temperature and the other at the water's, which may be
 * far apart, so each is held against its own start and against where it last ran.
 */
export class WaterCoils extends Witness {
  private way = 0;
  /** Where each last ran, signed so that more is further from rest. */
  private airUsualF = NEVER;
  private waterUsualF = NEVER;

  look({ way, reversed, rested, sinceSwitchMs }: Duty): Showing {
    const { first: air, second: water } = this;
    if (way !== this.way) this.airUsualF = this.waterUsualF = NEVER;
    this.way = way;
    const airF = way * air.valueF;
    const airGainF = way * air.riseF;
    // A thermal switch in place of FP1 shows nothing.
    const waterF = water.sound ? -way * water.valueF : airF;
    const waterGainF = water.sound ? -way * water.riseF : airGainF;

    const known = this.airUsualF !== NEVER;
    const waterHolds = known
      ? waterF >= this.waterUsualF - WATER_COIL_SLIPS_F
      : waterGainF >= MOVED_F;
    const backwardsF = water.sound ? -airF - waterF : 0;
    const moved = reversed || airGainF < -MOVED_F || backwardsF >= FAR_APART_F;
    // A loop in winter may be colder than even an evaporating air coil.
    const backwards = backwardsF > 0 || air.valueF < EVAPORATING_F;
    if (backwards && moved && !waterHolds && beyondRoom(air.valueF, -way)) return "wrong";

    const early = sinceSwitchMs < EARLY_MS;
    const sure =
      (early && airGainF >= DRIVEN_F && waterGainF >= MOVED_F) || beyondRoom(air.valueF, way);
    const airHolds =
      sure || (known ? airF >= this.airUsualF - AIR_COIL_SLIPS_F : airGainF >= MOVED_F);
    // A room that the backup has warmed may pass for where the coil last ran, but not for a start.
    const unmoved = early && rested && !sure && !air.moved && !water.moved;
    if (unmoved || (!airHolds && !waterHolds)) return "still";
    if (airHolds) this.airUsualF = followed(this.airUsualF, airF, DRIFT_F);
    const driftF = airHolds ? DRIFT_F : LONE_DRIFT_F;
    if (airHolds || known) this.waterUsualF = followed(this.waterUsualF, waterF, driftF);
    return sure ? "right" : "likely";
  }
}

function followed(usualF: number, nowF: number, driftF: number): number {
  return usualF === NEVER ? nowF : Math.max(nowF, usualF - driftF);
}
