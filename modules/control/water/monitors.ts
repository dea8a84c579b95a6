import { Stopwatch } from "../../base/timeline";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import { FAULT_RECOGNITION_MS } from "../circuit/persistence";
import type { CompressorCircuit } from "../circuit/circuit";
import type { Level } from "../circuit/supply";
import { AIR_COIL, SUPPLY, WATER_COIL, type WaterConfig } from "./config";

/** No contactor stays in below this. */
const DEAD_VAC = 10;
const LOWEST_VAC = 19;
const HIGHEST_VAC = 30;
const CONDENSING_TOO_HOT_F = 125;
export const AIR_COIL_TOO_COOL_F = 40;

/** What a water-source unit watches besides its trips: supply, performance and sensor places. */
export class Monitors {
  private readonly poorPerformance: Stopwatch;
  private readonly swapped: Stopwatch;

  constructor(
    private readonly context: Context<WaterConfig>,
    private readonly circuit: CompressorCircuit,
  ) {
    this.poorPerformance = new Stopwatch(context.time);
    this.swapped = new Stopwatch(context.time);
  }

  supplyLevel(): Level {
    const context = this.context;
    if (!context.outside(SUPPLY, LOWEST_VAC, HIGHEST_VAC)) return "sound";
    if (!context.below(SUPPLY, LOWEST_VAC)) return "high";
    return context.below(SUPPLY, DEAD_VAC) ? "dead" : "low";
  }

  /** Locks out, and says so, if the coil that should be the warm one has been the cold one. */
  checkSwapped(runningInTest: boolean, cooling: boolean): boolean {
    const backwards = runningInTest && this.looksBackwards(cooling);
    const swapped = this.swapped.heldFor(backwards, FAULT_RECOGNITION_MS);
    if (swapped) this.circuit.trips.trip("swapped");
    return swapped;
  }

  checkPerformance(running: boolean, cooling: boolean): void {
    const poor = running && this.context.config.performanceMonitor && this.looksPoor(cooling);
    const warning = this.poorPerformance.heldFor(poor, FAULT_RECOGNITION_MS);
    const problems = this.context.problems;
    if (warning && !problems.has(SIGNS.performance)) this.circuit.trips.raise("performance");
    problems.set(SIGNS.performance, warning);
  }

  private looksBackwards(cooling: boolean): boolean {
    const context = this.context;
    return cooling ? context.under(WATER_COIL, AIR_COIL) : context.under(AIR_COIL, WATER_COIL);
  }

  private looksPoor(cooling: boolean): boolean {
    const context = this.context;
    const condenser = cooling ? WATER_COIL : AIR_COIL;
    // A thermistor that has failed says nothing of its coil, nor does a thermal switch in its place.
    if (context.above(condenser, CONDENSING_TOO_HOT_F) && !context.failed(1 << condenser))
      return true;
    return (
      cooling && context.below(AIR_COIL, AIR_COIL_TOO_COOL_F) && !context.failed(1 << AIR_COIL)
    );
  }
}
