import { freeze } from "../../base/freeze";
import {
  Countdown,
  HOUR_MS,
  MINUTE_MS,
  SECOND_MS,
  Stopwatch,
  type Timeline,
} from "../../base/timeline";
import { type Demand, HEATING_1, HEATING_2, HEATING_3 } from "../../model/demand";
import { In } from "../../model/signals";

const SHORTEST_PULSE_MS = SECOND_MS;
/** A pulse may last 5 s. Anything longer is the low-limit thermostat. */
const LOW_LIMIT_HOLD_MS = 5 * SECOND_MS + 1;
const OVERRIDE_MS = 2 * HOUR_MS;
const LOW_LIMIT_STAGE_MS = 30 * MINUTE_MS;

/** What a low limit calls for, at each of its stages from the first. */
export const LOW_LIMITS = freeze([HEATING_1, HEATING_2, HEATING_3]);

/** The stage of a low limit that has been calling for as long as `calling` has run. */
export function lowLimitStage(calling: Stopwatch): number {
  if (!calling.reached(LOW_LIMIT_STAGE_MS)) return 1;
  return calling.reached(2 * LOW_LIMIT_STAGE_MS) ? 3 : 2;
}

/** The Deluxe D's NSB and OVR inputs. */
export class NightSetback {
  on = false;
  /** Whether the present setback, or the last, was asked for by a building's system and not by NSB. */
  toldOnly = false;
  /** Whether the thermostat is being ignored. */
  ignoring = false;
  /** Whether setback ended in this pass. */
  returned = false;
  /** The demand of the night low limit, which the thermostat's is raised to. */
  lowLimit: Demand | undefined;
  readonly override: Countdown;
  private readonly pulse: Stopwatch;
  private readonly lowLimitTime: Stopwatch;

  constructor(time: Timeline, staging: Timeline) {
    this.override = new Countdown(staging);
    this.pulse = new Stopwatch(time);
    this.lowLimitTime = new Stopwatch(staging);
  }

  /** `told` is whether a building's system has asked for setback. */
  update(inputs: number, mechanical: boolean, told: boolean): void {
    const wired = (inputs & In.NSB) !== 0;
    const on = wired || told;
    const live = (inputs & In.OVR) !== 0;

    if (!(on && mechanical)) this.override.cancel();
    else if (!live && this.pulseFits()) this.override.start(OVERRIDE_MS);
    this.ignoring = on && mechanical && !this.override.running();
    this.returned = this.on && !on;
    this.on = on;
    if (on) this.toldOnly = !wired;

    const tooCold = this.pulse.heldFor(live, LOW_LIMIT_HOLD_MS);
    this.lowLimitTime.runWhile(tooCold);
    this.lowLimit = tooCold ? LOW_LIMITS[lowLimitStage(this.lowLimitTime) - 1] : undefined;
  }

  private pulseFits(): boolean {
    return this.pulse.reached(SHORTEST_PULSE_MS) && !this.pulse.reached(LOW_LIMIT_HOLD_MS);
  }
}
