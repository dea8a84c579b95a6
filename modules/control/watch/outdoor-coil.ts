import { MINUTE_MS } from "../../base/timeline";
import { type Duty, SETTLED_MS, type Showing, Witness } from "./witness";

/** Two thermistors may differ by nearly this much. The sun and melting frost hide that error at rest, so it isn't learnt. */
const MOST_OFFSET_F = 4;
/** A small drop takes this long to show. */
const SLOW_MS = 3 * MINUTE_MS;

const NO_DROP_F = 1;
const STILL_F = 1.5;
const WORKING_F = 2.5;
const DRIVEN_F = 8;
const WRONG_F = 4.5;
/** A coil at rest is nearer the air than this, and the air changes less in a run. */
const CREDIBLE_F = 20;
/** In colder air a healthy coil draws so little heat that it may run only 2 or 3 degrees under it. */
const TELLS_FROM_F = 15;
const MILD_F = 25;
/** The least drop of a healthy coil grows by this much for each degree of the air above that. */
const DROP_PER_F = 0.1;
const BITTER_F = 0;

/** `OCT` against `OAT`. */
export class OutdoorCoil extends Witness {
  look(duty: Duty): Showing {
    const { first: coil, second: air } = this;
    const { way, lowStage, reversed } = duty;
    if (!air.sound) return "nothing";
    const faint = way > 0 && air.valueF < (lowStage ? MILD_F : TELLS_FROM_F);
    const dropF = way * (faint ? air.valueF - coil.valueF : air.overF(coil));
    // Until then, `OAT` may still have the sun's warmth.
    if (duty.sinceSwitchMs >= SETTLED_MS) this.widestF = Math.max(this.widestF, Math.ceil(dropF));
    if (dropF >= MOST_OFFSET_F + Number(faint)) return "right";
    if (dropF <= -WRONG_F) return reversed || this.couldBeReversed() ? "wrong" : "odd";
    if (faint) return dropF > -WORKING_F ? "faint" : "nothing";
    const collapsed = dropF < STILL_F && this.widestF - dropF > MOST_OFFSET_F;
    return collapsed || this.neverLeft(dropF, duty) ? "still" : "faint";
  }

  /** Whether the unit may give too little heat to show in the air, past the ducts' loss. */
  starves({ way, lowStage }: Duty): boolean {
    const air = this.second;
    return way > 0 && air.believed && air.valueF < (lowStage ? MILD_F : BITTER_F);
  }

  /** A healthy drop may be no more than the sensors' error, so this goes by the coil's own movement too. */
  private neverLeft(dropF: number, { way, lowStage, rested, sinceSwitchMs }: Duty): boolean {
    const { first: coil, second: air } = this;
    // Then it is `OAT` that is out. A coil that is warm from its last stop falls as far by itself.
    if ((rested || way < 0) && -way * coil.riseF >= DRIVEN_F) return false;
    const unchanged = !coil.moved && Math.abs(coil.riseF - air.riseF) < WORKING_F;
    const fromRest = unchanged && rested && sinceSwitchMs >= SLOW_MS;
    if (lowStage) return fromRest && dropF < NO_DROP_F && Math.abs(coil.riseF) < STILL_F;
    const noDropF = Math.min(WORKING_F, NO_DROP_F + (air.valueF - MILD_F) * DROP_PER_F);
    if (air.valueF >= MILD_F && (fromRest || dropF < noDropF)) return true;
    return unchanged && dropF < WORKING_F;
  }

  /** A sensor that is stuck, or an `OAT` that is far out, also puts the coil on the wrong side of the air. */
  private couldBeReversed(): boolean {
    const { first: coil, second: air } = this;
    const near = Math.min(Math.abs(coil.startF - air.startF), Math.abs(coil.valueF - air.valueF));
    return coil.moved && near < CREDIBLE_F && Math.abs(air.riseF) < CREDIBLE_F / 2;
  }
}
