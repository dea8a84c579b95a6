import type { Output } from "../../../../modules/model/signals";
import type { LoadFailure } from "../../../sim/plant/fault";
import type { Harm } from "../harms";
import {
  AIR,
  type Entry,
  type Expectation,
  hasBackup,
  OUTDOORS,
  sign,
  stoppedSigns,
  untold,
  UNWATCHED,
  WATER_COILS,
} from "./expectation";
import { lostFlow } from "./flows";

type Load = Entry<LoadFailure>;

const SLIGHT = "The unit works on, a little better or worse";
const slight = untold(SLIGHT, { alike: ["weak"] });
/** A lamp, a monitor or a damper gives the house no heat, and the board no sign. */
const noLoad: Load = () => undefined;

/** Nothing but the overload stops a compressor whose contactor has welded. */
const UNSTOPPABLE: readonly Harm[] = [
  "hours iced",
  "minutes over high pressure",
  "runs under a minute",
  "starts into a freezing coil",
];

const STUCK_VALVE: Expectation = {
  signs: [
    sign("wrong-way", 20, "running the wrong way", WATER_COILS),
    sign("wrong-way", 20, "running the wrong way", OUTDOORS),
    // In a run of a few minutes after a furnace, the air may get no further than the room's temperature.
    sign(["wrong-way", "not-running"], 20, "running the wrong way alone", AIR),
  ],
  untold: UNWATCHED,
  // One that is stuck in heating shows only as defrosts that fail.
  alike: ["poor-defrost", "weak"],
  alikeUntold: ["no-backup-heat"],
  costs: ["hours iced", "minutes of furnace into a running coil"],
  blindUntold: true,
};

function heaterStuckOn(furnace: boolean): Expectation {
  return untold("The board can't stop it, and has no problem that names it", {
    alike: ["weak", "wrong-way", "not-running", "sensor", "no-backup-heat"],
    costs: furnace ? ["minutes of furnace into a running coil"] : [],
  });
}

export const LOADS: Readonly<Record<Output, Load>> = {
  compressor: ({ installation }) => ({
    dead: {
      signs: stoppedSigns(["not-running"]),
      untold: UNWATCHED,
      // Where nothing else can tell, its defrosts still fail.
      alike: ["poor-defrost"],
    },
    "stuck on": {
      signs: [
        sign("stuck-on", 1, "running unbidden", ["AMPS"]),
        sign("stuck-on", 10, "running unbidden beyond 20 min", WATER_COILS),
        sign("stuck-on", 10, "running unbidden beyond 20 min", OUTDOORS),
      ],
      untold: UNWATCHED,
      // Its overload opens now and then.
      alike: ["not-running", "poor-defrost", "weak"],
      costs: UNSTOPPABLE,
      costsUntold: ["minutes of furnace into a running coil"],
      shutsDown: installation.backup !== "electric",
    },
  }),
  compressorHigh: (setup) =>
    setup.installation.twoStage ? { dead: slight, "stuck on": slight } : undefined,
  valve: () => ({ dead: STUCK_VALVE, "stuck on": STUCK_VALVE }),
  fan: (setup) => ({
    dead: lostFlow("indoor air", setup),
    "stuck on": untold(SLIGHT, { harmless: true }),
  }),
  fanHigh: (setup) =>
    setup.installation.twoSpeed ? { dead: slight, "stuck on": slight } : undefined,
  outdoorFan: (setup) => ({
    dead: lostFlow("outdoor air", setup),
    "stuck on": untold(SLIGHT, { alike: ["poor-defrost", "weak"], costs: ["hours iced"] }),
  }),
  heat1: (setup) => {
    if (!hasBackup(setup)) return undefined;
    const { furnace } = setup.installation;
    const byAir = sign("no-backup-heat", 15, "backup beyond 10 min, with the compressor off", [
      "SAT",
    ]);
    return {
      dead: furnace
        ? { signs: [byAir, sign("no-backup-heat", 480, "calls for backup")], unheatedMin: 300 }
        : { signs: [byAir], untold: UNWATCHED },
      "stuck on": heaterStuckOn(furnace),
    };
  },
  heat2: (setup) =>
    hasBackup(setup)
      ? {
          dead: untold(SLIGHT, { alike: ["no-backup-heat"] }),
          "stuck on": setup.installation.furnace ? slight : heaterStuckOn(false),
        }
      : undefined,
  accessory1: noLoad,
  accessory2: (setup) => ({
    dead: lostFlow("water", setup),
    "stuck on": untold(SLIGHT, { harmless: true }),
  }),
  alarm: noLoad,
  ledStatus: noLoad,
  ledTest: noLoad,
  ledFault: noLoad,
};
