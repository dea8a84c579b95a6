import type { Setup } from "../setups";
import type { SupplyFailure } from "../../../sim/plant/fault";
import { type Entry, type Expectation, hasBackup, sign, TRIPPING, UNWATCHED } from "./expectation";

export const SUPPLY: Entry<SupplyFailure> = (setup) => ({
  lost: { signs: [sign("no-supply", 20, "failing")] },
  // The inputs still work, but no contactor pulls in. Without `VAC`, that looks like dead loads.
  low: setup.installation.water
    ? { signs: [sign("no-supply", 20, "failing")] }
    : {
        // With the fans dead too, the air and the coil only drift, and may drift either way.
        signs: [sign(["not-running", "no-backup-heat"], 1, "running", ["AMPS"])],
        untold: UNWATCHED,
        alike: ["poor-defrost", "no-backup-heat", "sensor", "stuck-on"],
        alikeUntold: ["wrong-way"],
      },
  "sags at each start": {
    signs: [sign([...TRIPPING, "short-runs", "unserved"], 150, "calls for a start")],
    alike: ["no-supply"],
    barsCompressor: true,
  },
  "sags under a heater": hasBackup(setup)
    ? { signs: [sign("load-sags-supply", 30, "calls for backup")] }
    : undefined,
});

export function restarts({ installation }: Setup): Expectation {
  return {
    signs: [sign("unserved", 150, "no heat")],
    untold: "Only heat that goes unserved raises a problem",
    barsCompressor: true,
    hours: 6,
    // A zone's stages begin again at each restart, so it settles a few degrees short.
    unheatedMin: installation.zoned ? 120 : undefined,
  };
}

export const BLOCKED_DRAIN: Expectation = {
  signs: [sign(TRIPPING, 120, "calls")],
};
