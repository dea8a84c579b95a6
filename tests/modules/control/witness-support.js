import { HOUR_MS, MINUTE_MS } from "../../../modules/base/timeline";
import { Context } from "../../../modules/control/context";
import { Belief } from "../../../modules/control/watch/belief";
import { Current } from "../../../modules/control/watch/current";
import { Panel } from "../../../modules/control/watch/panel";
import { ABSENT } from "../../../modules/model/sensors/sensor";
import { Reading, SENSOR_NAMES } from "../../../modules/model/sensors/table";

/** Five minutes into heating on the full stage, after a long rest. */
const HEATING = {
  way: 1,
  lowStage: false,
  running: true,
  reversed: false,
  sinceSwitchMs: 5 * MINUTE_MS,
  rested: true,
  aloneMs: HOUR_MS,
};
export const COOLING = { way: -1 };
export const LOW = { lowStage: true };

export function bits(...names) {
  return names.reduce((all, name) => all | (1 << Reading[name]), 0);
}

export function repeat(count, act) {
  for (let done = 0; done < count; done++) act();
}

/** The witnesses of a unit that has only the sensors in `start`. One with `FP2` is water-source. */
export class Bench {
  constructor(start) {
    this.values = SENSOR_NAMES.map(() => ABSENT);
    this.context = new Context({}, this.values);
    this.panel = new Panel(this.context, "FP2" in start);
    this.current = new Current(this.context);
    this.belief = new Belief(this.context, this.panel, this.current);
    this.read(start);
  }

  read(readings) {
    for (const [name, value] of Object.entries(readings)) this.values[Reading[name]] = value;
    this.panel.read();
    return this;
  }

  /** One sample of a run. */
  run(readings, duty) {
    this.read(readings).panel.hear({ ...HEATING, ...duty });
    return this;
  }

  /** Holds a current for a time, and gives what it has shown. */
  draw(AMPS, closed, forMs = MINUTE_MS, defrosting = false) {
    const { time } = this.context;
    this.values[Reading.AMPS] = AMPS;
    this.current.update(closed, defrosting);
    time.moveTo(time.nowMs + forMs);
    this.current.update(closed, defrosting);
    return this.current.draw;
  }

  ignore(...names) {
    this.context.disbelieved = bits(...names);
    return this;
  }
}
