import type { Flow } from "../../../sim/plant/fault";
import type { Problem, Side } from "../problems";
import type { Setup } from "../setups";
import { AIR, type Expectation, OUTDOORS, sign, TRIPPING, UNWATCHED } from "./expectation";

/** What is left of each after a sudden loss, and after a slow one. */
export const FLOWS: Readonly<Record<Flow, { lost: number; worn: number; side: Side }>> = {
  charge: { lost: 0.05, worn: 0.15, side: "compressor" },
  "indoor air": { lost: 0.1, worn: 0.12, side: "indoor air" },
  "outdoor air": { lost: 0.05, worn: 0.1, side: "outdoor air" },
  water: { lost: 0.02, worn: 0.12, side: "water" },
};

export const WEARS_IN_HOURS = 12 * 24;
/** By then three quarters have gone, which is far outside any healthy spread. */
const WEAK_BY_HOURS = 10 * 24;

const STARVED: readonly Problem[] = [...TRIPPING, "weak", "not-running"];

export function hasFlow(flow: Flow, { installation }: Setup): boolean {
  return flow !== (installation.water ? "outdoor air" : "water");
}

export function lostFlow(flow: Flow, { installation }: Setup): Expectation {
  const alike: Problem[] = ["weak", "not-running", "poor-defrost"];
  // In air that doesn't move, `SAT` reads as one that has come loose.
  if (flow === "indoor air") alike.push("no-backup-heat", "sensor");
  // An `LP` that opens just as the call ends looks like a lost supply, on a unit that has no `HP`.
  if (flow === "charge") alike.push("no-supply");
  const starved = { alike, barsCompressor: true };
  if (flow === "charge" || installation.water) {
    return { ...starved, signs: [sign(STARVED, 120, "calls")] };
  }
  // A starved condenser trips `HP`. A starved evaporator only ices, unless a sensor sees it.
  const indoors = flow === "indoor air";
  return {
    ...starved,
    signs: indoors
      ? [sign(STARVED, 120, "heating"), sign(STARVED, 300, "running alone", AIR)]
      : [sign([...STARVED, "poor-defrost"], 360, "running beyond 6 min", OUTDOORS)],
    untold: UNWATCHED,
    costs: ["hours iced"],
  };
}

export function wornFlow(flow: Flow, setup: Setup): Expectation {
  // Behind a water valve, `FP1` at the start is only a rough measure of the water.
  const stagnant = flow === "water" && setup.installation.waterValve !== 0;
  const needs = [...setup.standard, ...setup.optional].filter((name) => name !== "VAC");
  return {
    signs: [sign("weak", (WEAK_BY_HOURS + (stagnant ? 36 : 0)) * 60, "failing", needs)],
    untold: UNWATCHED,
    side: FLOWS[flow].side,
    // Near its end, a unit that is short of charge no longer moves `SAT`.
    alike: [
      ...(lostFlow(flow, setup).alike ?? []),
      ...(flow === "charge" ? ["sensor" as const] : []),
    ],
    costs: ["hours iced"],
    barsCompressor: true,
    hours: WEARS_IN_HOURS,
  };
}
