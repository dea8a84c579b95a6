import { Countdown, MINUTE_MS, SECOND_MS, Steady, Stopwatch } from "../../base/timeline";
import { SIGNS } from "../../model/problems";
import { Reading } from "../../model/sensors/table";
import type { Context } from "../context";
import { lowLimitStage } from "../sensing/night-setback";

const STEADY_MS = 30 * SECOND_MS;
const WARMER_F = 5;
/** No room is colder. A sensor that is open or absent reads far under it. */
const COLDEST_F = -40;
/** In this long, the air of a warm room raises even a slow sensor in a cold duct by this much. */
const DRAW_MS = 2 * MINUTE_MS;
const DRAWN_RISE_F = 1;
const DRAWN_MS = 10 * MINUTE_MS;
const DRAW_AGAIN_MS = 30 * MINUTE_MS;

/** Calls for heat, whatever the thermostat says, in a room that is near freezing. */
export class ColdRoom {
  /** 0, or the stage that it calls for, which rises as the night low limit's does. */
  stage = 0;
  /** Whether `RAT` may be in a duct outdoors, where still air says nothing of the room. */
  ducted = false;
  /** While it is `drawing`, the fan must run, to bring the room's air to the sensor. */
  phase: "warm" | "drawing" | "cold" = "warm";
  private looking = false;
  private drawnFromF = 0;
  private readonly cold: Steady;
  private readonly draw: Countdown;
  private readonly fan: Stopwatch;
  private readonly heating: Stopwatch;

  constructor(private readonly context: Context) {
    this.cold = new Steady(context.time, STEADY_MS);
    this.draw = new Countdown(context.time);
    this.fan = new Stopwatch(context.time);
    this.heating = new Stopwatch(context.staging);
  }

  update(fanOn: boolean): void {
    const { context, cold, heating } = this;
    this.fan.runWhile(fanOn);
    const limitF = context.config.roomLowLimitF + (this.stage > 0 ? WARMER_F : 0);
    const under = !context.below(Reading.RAT, COLDEST_F) && context.below(Reading.RAT, limitF);
    if (!under && !this.looking) return;
    this.follow(cold.follow(under && !(context.disbelieved & (1 << Reading.RAT))));
    this.looking = under || cold.on;
    const on = this.phase === "cold";
    context.problems.set(SIGNS["cold-room"], on);
    heating.runWhile(on);
    this.stage = on ? lowLimitStage(heating) : 0;
  }

  private follow(readsCold: boolean): void {
    const { context, draw, phase } = this;
    if (!readsCold) {
      if (phase === "drawing") draw.start(DRAW_AGAIN_MS);
      this.phase = "warm";
    } else if (phase === "cold" || !this.mayReadDuct()) {
      this.phase = "cold";
    } else if (!draw.running()) {
      const returnF = context.readings[Reading.RAT];
      const rising = phase === "warm" || returnF >= this.drawnFromF + DRAWN_RISE_F;
      this.phase = rising ? "drawing" : "cold";
      this.drawnFromF = returnF;
      if (rising) draw.start(DRAW_MS);
    }
  }

  private mayReadDuct(): boolean {
    return this.ducted && this.context.config.equipmentChecks && !this.fan.reached(DRAWN_MS);
  }
}
