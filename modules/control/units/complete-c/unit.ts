import { In } from "../../../model/signals";
import type { Context } from "../../context";
import { direction, PHRASES } from "../../phrases";
import { defineUnit } from "../../unit";
import {
  WATER_SAFETIES,
  WATER_SENSORS,
  WATER_SETTINGS,
  type WaterConfig,
  waterConfig,
} from "../../water/config";
import { WATER_PHRASES } from "../../water/phrases";
import { CompleteC } from "./sequence";

export const COMPLETE_C = defineUnit({
  name: "complete-c",
  title: "Aquazone Complete C",
  traits: { source: "water", valve: true },
  inputs: ["Y", "W", "O", "G", ...WATER_SAFETIES],
  outputs: ["compressor", "valve", "fan", "heat1", "heat2", "alarm", "ledStatus"],
  layout: {
    out: ["compressor", "valve", "fan", "alarm", "heat1", "heat2"],
    in: ["HP", "LP", "CO", "Y", "O", "G", "W", "TEST"],
    a: WATER_SENSORS,
  },
  oldBoard: { switchBanks: [["C", 5]], jumpers: ["JW3", "JW2", "JW1"] },
  settings: WATER_SETTINGS,
  configure: waterConfig,
  needs: () => ({
    always: ["Y", "O", "HP", "FP1", "FP2"],
    heaterCalls: ["W", "G"],
    waivable: ["CO", "VAC"],
  }),
  timing: ({ valveWireCools }) => ({
    slow: In.Y | In.W,
    passThrough: In.O | In.G,
    together: In.Y | In.W,
    // A wire that passes straight to the valve starts at the level that leaves the valve off.
    atStart: valveWireCools ? 0 : In.O,
  }),
  create: (context: Context<WaterConfig>) => new CompleteC(context),
  phrases: {
    ...WATER_PHRASES,
    "o-wire": (scene) => `set for ${direction(scene)} by the O wire`,
    "no-g": (scene, signal) =>
      `${PHRASES.wires(scene, signal)}, but G is missing, so W has no effect`,
  },
});
