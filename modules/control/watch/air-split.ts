import { MINUTE_MS } from "../../base/timeline";
import { MOVED_F } from "./thermometer";
import { beyondRoom } from "./water-coils";
import { type Duty, SETTLED_MS, type Showing, Witness } from "./witness";

/** Two thermistors may differ by 3. A healthy unit gives 13 or more, and 8 in bitter cold. */
const LEAST_SPLIT_F = 4;
/** A duct in an attic may lose less than this. */
const WRONG_SPLIT_F = 8;
/** Air this near to what no room could be may well be a compressor's. */
const NEAR_F = 6;
const FADING_F = 12;
/** For one sample. No room changes so fast. */
const FLUSHING_F = 2;
/** In bitter cold, the low stage may give only this much past the ducts' loss. */
const SLIGHT_RISE_F = 2;
/** After the backup, until the air may be taken for cold, and until its warmth is the compressor's. */
const BACKUP_FADES_MS = 2 * MINUTE_MS;
export const BACKUP_GONE_MS = 10 * MINUTE_MS;

/** `SAT` against `RAT`, or without that against where it began. */
export class AirSplit extends Witness {
  look({ way, lowStage, aloneMs, sinceSwitchMs, reversed, rested }: Duty): Showing {
    const { first: supply, second: room } = this;
    if (aloneMs < BACKUP_FADES_MS) return "nothing";
    const lingers = aloneMs < BACKUP_GONE_MS;
    const slight = lowStage && way > 0 && supply.riseF >= SLIGHT_RISE_F;
    if (!room.sound) {
      if (aloneMs < BACKUP_GONE_MS + sinceSwitchMs) return "nothing";
      if (way * supply.riseF >= WRONG_SPLIT_F) return "likely";
      // After a short rest, a slow sensor may begin where a sound run would leave it.
      const idle = rested && !supply.moved && !beyondRoom(supply.valueF + way * NEAR_F, way);
      return idle && !slight ? "still" : "nothing";
    }
    // Still air in a cold or hot duct is being flushed out, and one sensor follows faster than the other.
    if (sinceSwitchMs < SETTLED_MS && Math.abs(room.stepF) >= FLUSHING_F) return "nothing";
    const splitF = supply.overF(room);
    if (lingers && splitF >= LEAST_SPLIT_F) return "nothing";
    this.widestF = Math.max(this.widestF, Math.round(way * splitF));
    // The ducts take minutes to give up the heat of a compressor that has stopped.
    const leftOver = sinceSwitchMs < SETTLED_MS && way * supply.riseF <= -MOVED_F;
    const fading = leftOver || way * splitF < Math.min(FADING_F, this.widestF / 2);
    if (way * splitF >= LEAST_SPLIT_F) return fading ? "faint" : "right";
    // The sensors' error may cancel a small split, but not a rise from where they both began.
    const risen = slight && supply.startF >= room.valueF - LEAST_SPLIT_F;
    if (risen && this.widestF < WRONG_SPLIT_F) return "faint";
    if (way * splitF > -WRONG_SPLIT_F) return "still";
    return supply.moved || reversed ? "wrong" : "odd";
  }
}
