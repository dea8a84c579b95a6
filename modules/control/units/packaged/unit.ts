import { freeze } from "../../../base/freeze";
import type { Signal } from "../../../model/signals";
import { lockoutRefusal } from "../../heat/config";
import type { Context } from "../../context";
import { defineUnit, type Needs } from "../../unit";
import { PACKAGED_SETTINGS, type PackagedConfig, packagedConfig } from "./config";
import { PACKAGED_PHRASES } from "./phrases";
import { Packaged } from "./sequence";

const FANS_AND_HEAT = freeze(["fan", "fanHigh", "outdoorFan", "heat1", "heat2"]);
const FIRST_RELAYS = freeze(["compressor", "valve", "fan", "outdoorFan", "heat1", "heat2"]);

export function packagedNeeds(
  { twoStage, heaterBanks, defrostMethod }: PackagedConfig,
  wired: (signal: Signal) => boolean,
): Needs {
  const frostSensors: Signal[] = defrostMethod === "demand" ? ["OAT", "OCT"] : ["DFT"];
  return {
    always: twoStage
      ? ["Y1", "Y2", "O", ...frostSensors, "outdoorFan", "compressorHigh", "fanHigh"]
      : [wired("Y2") ? "Y2" : "Y1", "O", ...frostSensors, "outdoorFan"],
    heaterCalls: heaterBanks === 2 ? ["W2", "W3"] : ["W2"],
    waivable: ["HP", "LP"],
  };
}

// No layout has `OAT` or `OCT`: they are optional, and a pin with nothing on it would read as a fault.
const EITHER = freeze({
  traits: { source: "air", valve: true },
  inputs: ["Y1", "Y2", "W2", "W3", "O", "G", "DFT", "HP", "LP", "TEST", "OAT", "OCT"],
  oldBoard: { defrostPins: true },
  settings: PACKAGED_SETTINGS,
  needs: packagedNeeds,
  refusal: lockoutRefusal,
  create: (context: Context<PackagedConfig>) => new Packaged(context),
  phrases: PACKAGED_PHRASES,
});

export const PACKAGED_1 = defineUnit({
  ...EITHER,
  name: "packaged-1",
  title: "Carrier 50ZHA 024-042",
  chargingSizes: ["024-042"],
  outputs: ["compressor", "valve", ...FANS_AND_HEAT, "alarm", "ledStatus"],
  layout: {
    out: [...FIRST_RELAYS, "fanHigh", "alarm"],
    in: ["HP", "LP", "DFT", "Y1", "O", "G", "W2", "W3", "TEST", "Y2"],
    a: [],
  },
  configure: (text) => packagedConfig(text, false),
});

export const PACKAGED_2 = defineUnit({
  ...EITHER,
  name: "packaged-2",
  title: "Carrier 50ZHA 048 and 060",
  chargingSizes: ["048", "060"],
  outputs: ["compressor", "compressorHigh", "valve", ...FANS_AND_HEAT, "alarm", "ledStatus"],
  layout: {
    out: [...FIRST_RELAYS, "fanHigh", "compressorHigh", "alarm"],
    in: ["HP", "LP", "DFT", "Y1", "O", "Y2", "W2", "W3", "G", "TEST"],
    a: [],
  },
  configure: (text) => packagedConfig(text, true),
});
