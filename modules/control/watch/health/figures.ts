import { freeze } from "../../../base/freeze";

/** Places in `FIGURES`. */
export const SPLIT = 0;
export const SOURCE = 1;
export const AIR_COIL = 2;
export const CURRENT = 3;

export interface Rule {
  /** Added to a figure and to its healthy value before they are compared, so that small ones aren't all noise. */
  readonly pad: number;
  /** Its growth for each degree that the source is warmer, by a scroll compressor's map. */
  readonly heatingSlope: number;
  readonly coolingSlope: number;
  /** The shares of the healthy value outside which it is weak. */
  readonly least: number;
  readonly most: number;
}

// Humidity moves a healthy air split by a fifth either way, and the line's voltage the current by a tenth.
export const RULES: readonly Rule[] = freeze([
  { pad: 0, heatingSlope: 0.016, coolingSlope: -0.003, least: 0.7, most: 1.35 },
  { pad: 4, heatingSlope: 0.018, coolingSlope: 0, least: 0, most: 1.4 },
  { pad: 15, heatingSlope: 0.016, coolingSlope: 0, least: 0, most: 1.35 },
  { pad: 0, heatingSlope: 0.007, coolingSlope: 0.012, least: 0.7, most: 1.35 },
]);

/** What no healthy unit reaches, whatever has been learnt of it. */
export const GROSS_F = freeze({
  coilUnderAir: 25,
  coilOverAir: 40,
  overFreezeLimit: 3,
  heatingSplit: 60,
  coolingSplit: 36,
  leastCoolingSplit: 8,
});
