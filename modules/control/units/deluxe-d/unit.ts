import type { Signal } from "../../../model/signals";
import type { Context } from "../../context";
import { defineUnit, type Needs } from "../../unit";
import { WATER_SAFETIES, WATER_SENSORS } from "../../water/config";
import { DELUXE_SETTINGS, type DeluxeConfig, deluxeConfig } from "./config";
import { DELUXE_PHRASES } from "./phrases";
import { DeluxeD } from "./sequence";

function needs(config: DeluxeConfig): Needs {
  const always: Signal[] = ["Y1", "O/W2", "HP", "FP1", "FP2"];
  if (config.heatCoolThermostat) always.push("W1");
  if (config.lag && config.role !== "slave") always.push("Y2");
  if (config.accessory1 === "water-valve") always.push("accessory1");
  if (config.reheats) always.push("H", "accessory1");
  if (config.accessory2 === "water-valve") always.push("accessory2");
  if (config.role !== "standalone") always.push(config.role === "master" ? "linkTx" : "linkRx");
  return { always, heaterCalls: ["W1"], waivable: ["CO", "VAC"] };
}

export const DELUXE_D = defineUnit({
  name: "deluxe-d",
  title: "Aquazone Deluxe D",
  traits: { source: "water", valve: true },
  inputs: ["Y1", "Y2", "W1", "O/W2", "G", "H", "NSB", "OVR", "ESD", ...WATER_SAFETIES],
  outputs: [
    ...(["compressor", "valve", "fan", "fanHigh", "accessory1", "accessory2"] as const),
    ...(["heat1", "heat2", "alarm", "ledStatus", "ledTest", "ledFault"] as const),
  ],
  link: true,
  layout: {
    out: [
      "compressor",
      "valve",
      "fan",
      "accessory1",
      "heat1",
      "heat2",
      "fanHigh",
      "alarm",
      "accessory2",
    ],
    in: ["HP", "LP", "CO", "Y1", "O/W2", "Y2", "W1", "G", "ESD", "TEST", "NSB", "OVR", "H"],
    a: WATER_SENSORS,
  },
  oldBoard: {
    switchBanks: [
      ["S1-", 8],
      ["S2-", 8],
    ],
    jumpers: ["JW3", "JW2", "JW4"],
  },
  settings: DELUXE_SETTINGS,
  configure: deluxeConfig,
  needs,
  create: (context: Context<DeluxeConfig>) => new DeluxeD(context),
  phrases: DELUXE_PHRASES,
});
