import type { DigitalInput } from "../../../../modules/model/signals";
import type { WireFailure } from "../../../sim/plant/fault";
import type { Problem } from "../problems";
import {
  type Entry,
  type Expectation,
  hasBackup,
  LOOKS_SOUND,
  sign,
  TRIPPING,
  untold,
  usesDft,
} from "./expectation";

type Wire = Entry<WireFailure>;

const NO_CALL = "It looks like a thermostat that isn't calling";
const A_CALL = "It looks like a call";
const RIDDEN_OUT = "The board rides out the blinks";
/** A compressor that runs on and on may overheat the house until cooling is called, or chill it until a coil ices. */
const ENDLESS: Partial<Expectation> = { alike: ["weak", "wrong-season"], costs: ["hours iced"] };

const MISWIRED: readonly Problem[] = ["backup-only", "invalid-demand", "unserved"];

const firstStage: Wire = (setup) => {
  const { twoStage, unit } = setup.installation;
  const secondWire = twoStage || unit === "deluxe-d";
  return {
    open: {
      signs: hasBackup(setup) ? [sign(MISWIRED, 300, "backup alone")] : [],
      untold: NO_CALL,
      blind: !hasBackup(setup) && !secondWire,
    },
    // A thermostat that changes over by itself answers the overheating by cooling, even in winter.
    shorted: untold(A_CALL, { ...ENDLESS, alike: ["weak", "wrong-season"] }),
    // A Complete C waits a second before it believes `Y`, which hides most blinks.
    intermittent:
      unit === "complete-c" ? untold(RIDDEN_OUT) : { signs: [sign("short-runs", 60, "calls")] },
  };
};

const secondStage: Wire = (setup) => {
  const { twoStage, unit } = setup.installation;
  if (!twoStage && unit !== "deluxe-d") return undefined;
  return {
    open: untold(NO_CALL, { blind: !hasBackup(setup) }),
    shorted: untold(A_CALL, ENDLESS),
    intermittent: untold(RIDDEN_OUT),
  };
};

const firstBackup: Wire = (setup) => {
  if (!hasBackup(setup)) return undefined;
  const { water, furnace } = setup.installation;
  return {
    // An air-source unit still has `W3` to go by.
    open: untold(NO_CALL, { blind: water }),
    shorted: {
      signs: furnace ? [] : [sign(MISWIRED, 300, "backup alone")],
      untold: A_CALL,
      // Without `SAT`, a furnace's call that never ends is the sign of a furnace that never lit.
      alikeUntold: ["no-backup-heat"],
    },
    intermittent: untold(RIDDEN_OUT),
  };
};

const secondBackup: Wire = (setup) =>
  hasBackup(setup)
    ? {
        open: untold(NO_CALL, { blind: true }),
        shorted: untold(A_CALL, { alike: ["no-backup-heat"] }),
        intermittent: untold(RIDDEN_OUT),
      }
    : undefined;

const direction: Wire = (setup) => {
  const reversed: Expectation = {
    signs: [sign("wrong-season", 45, "running out of season", ["OAT"])],
    untold: "It looks like a call for the other season",
    alike: ["weak"],
    // With no `OAT`, heating that never ends looks like an iced coil.
    alikeUntold: ["poor-defrost"],
    // Cooling in air just over the lockout still ices the indoor coil.
    costs: ["hours iced"],
    barsCompressor: true,
    blind: !hasBackup(setup),
  };
  return { open: reversed, shorted: reversed, intermittent: untold(RIDDEN_OUT) };
};

/** A wire whose loss changes nothing in a house that doesn't use it. */
function spare(shorted: Expectation, intermittent: Expectation): Wire {
  return () => ({ open: untold(LOOKS_SOUND, { harmless: true }), shorted, intermittent });
}

const HARMLESS_CALL = untold(A_CALL, { harmless: true });
const HARMLESS_BLINKS = untold(RIDDEN_OUT, { harmless: true });
const TRIPPED: Expectation = { signs: [sign(TRIPPING, 45, "calls")], barsCompressor: true };

export const WIRES: Readonly<Record<DigitalInput, Wire>> = {
  Y: firstStage,
  Y1: firstStage,
  Y2: secondStage,
  W: firstBackup,
  W1: firstBackup,
  W2: firstBackup,
  W3: secondBackup,
  O: direction,
  "O/W2": direction,
  G: () => ({ open: untold(NO_CALL), shorted: HARMLESS_CALL, intermittent: untold(RIDDEN_OUT) }),
  H: spare(HARMLESS_CALL, HARMLESS_BLINKS),
  NSB: spare(
    { signs: [sign("long-setback", 100 * 60, "calls for heat")], blind: true, hours: 108 },
    untold(RIDDEN_OUT),
  ),
  OVR: spare(untold(A_CALL, ENDLESS), HARMLESS_BLINKS),
  ESD: spare(
    { signs: [sign("shutdown", 30, "failing")], shutsDown: true },
    {
      alike: ["shutdown", "cold-room"],
      signs: [sign(["short-runs", "unserved"], 180, "calls")],
      shutsDown: true,
      costs: ["runs under a minute"],
    },
  ),
  TEST: spare(HARMLESS_CALL, untold("It looks like a press of the button")),
  DFT: (setup) =>
    usesDft(setup)
      ? {
          open: {
            // The board leaves out the part of each run in which the coil is too warm to close it.
            signs: [sign("poor-defrost", 480, "heating in air under 30 °F", ["OAT"])],
            untold: "It looks like mild weather, until long runs or calls for backup come to 6 h",
            // Long runs on a low stage are usual in mild weather, and with no backup only long runs count.
            costsUntold: setup.installation.twoStage || !hasBackup(setup) ? ["hours iced"] : [],
            hours: 36,
          },
          shorted: {
            signs: [sign("poor-defrost", 300, "heating")],
            // Each defrost chills the house for its whole ten minutes.
            unheatedMin: 90,
            hours: 36,
          },
          intermittent: untold(RIDDEN_OUT, { alike: ["poor-defrost"], hours: 24 }),
        }
      : undefined,
  HP: () => ({
    // One that opens in a defrost looks like a coil that has overheated.
    open: { ...TRIPPED, alike: ["poor-defrost"] },
    shorted: untold(LOOKS_SOUND, { harmless: true }),
    intermittent: {
      ...TRIPPED,
      signs: [sign([...TRIPPING, "short-runs"], 90, "calls")],
      alike: ["poor-defrost"],
      // Each opening must stop the compressor, and each new call may try it again.
      costs: ["runs under a minute"],
    },
  }),
  LP: () => ({
    open: TRIPPED,
    shorted: untold(LOOKS_SOUND, { harmless: true }),
    intermittent: untold(RIDDEN_OUT),
  }),
  CO: spare(TRIPPED, HARMLESS_BLINKS),
};
