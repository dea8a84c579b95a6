import type { SensorName } from "../../../../modules/model/sensors/table";
import type { SensorFailure } from "../../../sim/plant/fault";
import type { Problem } from "../problems";
import {
  AIR,
  type Entry,
  type Expectation,
  LOOKS_SOUND,
  type Sign,
  sign,
  TRIPPING,
  untold,
  usesDft,
} from "./expectation";

type Sensor = Entry<SensorFailure>;

/** The board must do without an optional sensor, and lose nothing by it. */
function optional(signs: Sign[], alike: readonly Problem[] = []): Expectation {
  return { signs, untold: LOOKS_SOUND, alike: ["sensor", ...alike], harmless: true };
}

const AT_ONCE = [sign("sensor", 5, "failing")];
const FREEZE_TRIPS: Expectation = {
  signs: [sign(["sensor", ...TRIPPING], 45, "calls")],
  barsCompressor: true,
};
const STILL_COIL: Expectation = {
  // In a steady run a sound one stands still too.
  signs: [sign("sensor", 40, "running 5 to 10 min after a start")],
  alike: ["weak"],
  // One that stands below its freeze limit trips.
  barsCompressor: true,
};
/** In cooling, the liquid may leave a sound coil within a degree or two of the water. */
const STILL_WATER_COIL: Expectation = {
  ...STILL_COIL,
  signs: [sign("sensor", 40, "running 5 to 10 min after a start in heating")],
};
const LOOSE_COIL = untold("It still swings a few degrees, as a slow sensor on a sound coil does", {
  alike: ["sensor", "weak", "stuck-on"],
  barsCompressor: true,
});
/** While the backup or bitter cold hides the other pair, one pair's word is all that there is. */
const UNCHECKED: readonly Problem[] = ["weak", "wrong-way", "not-running"];
/** The sun may warm a sound `OAT` as much, for a whole day. */
const ADRIFT_MIN = 17 * 60;
const DRIFTED_COIL = untold(LOOKS_SOUND, { alike: ["sensor", "weak"], barsCompressor: true });
const NO_VOLTS: Expectation = {
  signs: [sign(["no-supply", "sensor"], 20, "failing")],
  barsCompressor: true,
};

export const SENSOR_ENTRIES: Readonly<Record<SensorName, Sensor>> = {
  FP1: () => ({
    open: FREEZE_TRIPS,
    shorted: FREEZE_TRIPS,
    stuck: STILL_WATER_COIL,
    drifted: DRIFTED_COIL,
    loose: LOOSE_COIL,
    swapped: {
      signs: [
        // On cold well water in summer, neither then reads as an air coil that is heating.
        sign(["sensor", "wrong-way", "not-running", ...TRIPPING], 30, "running"),
        sign(["sensor", ...TRIPPING], 60, "running alone", AIR),
      ],
      barsCompressor: true,
    },
  }),
  FP2: () => ({
    open: FREEZE_TRIPS,
    shorted: { signs: AT_ONCE, alike: ["weak"] },
    stuck: STILL_COIL,
    drifted: DRIFTED_COIL,
    loose: LOOSE_COIL,
    swapped: undefined,
  }),
  VAC: () => ({
    open: NO_VOLTS,
    shorted: NO_VOLTS,
    stuck: untold(LOOKS_SOUND, { harmless: true, alike: ["sensor"] }),
    drifted: untold("It looks like a bad supply, which must stop the unit", {
      alike: ["no-supply", "sensor"],
      shutsDown: true,
    }),
    loose: NO_VOLTS,
    swapped: undefined,
  }),
  OAT: (setup) => {
    const alike: Problem[] = usesDft(setup) ? [] : ["poor-defrost"];
    const broken = optional([sign(["sensor", ...alike], 5, "failing")]);
    return {
      open: broken,
      shorted: broken,
      stuck: optional([], [...alike, ...UNCHECKED]),
      drifted: optional(
        [sign("sensor", ADRIFT_MIN, "rest beyond 20 min", ["OCT"])],
        [...alike, ...UNCHECKED],
      ),
      loose: optional([], alike),
      swapped: optional(
        [
          sign(
            ["sensor", "poor-defrost"],
            60,
            "running 5 to 10 min after a start in air over 25 °F",
            ["OCT", ...AIR],
          ),
        ],
        ["poor-defrost", ...UNCHECKED],
      ),
    };
  },
  OCT: () => {
    const named: Problem[] = ["sensor", "poor-defrost"];
    const broken = optional([sign(named, 5, "failing")]);
    const still = optional(
      [sign(named, 60, "running 5 to 10 min after a start in air over 25 °F", ["AMPS"])],
      [...named, ...UNCHECKED],
    );
    return {
      open: broken,
      shorted: broken,
      stuck: still,
      drifted: optional(
        [sign(named, ADRIFT_MIN, "rest beyond 20 min", ["OAT"])],
        [...named, ...UNCHECKED],
      ),
      loose: {
        ...still,
        signs: [sign(named, 420, "full-stage running in air over 25 °F, defrosts aside", ["AMPS"])],
      },
      swapped: undefined,
    };
  },
  SAT: () => {
    // Until the compressor has run, a still `SAT` can't be told from a dead backup.
    const still = [sign("sensor", 40, "running 5 to 10 min after a start", ["AMPS"])];
    return {
      open: optional(AT_ONCE),
      shorted: optional(AT_ONCE),
      stuck: optional(still, ["no-backup-heat", "weak"]),
      drifted: optional([], ["weak"]),
      loose: optional([sign("sensor", 120, "running alone", ["AMPS"])], ["no-backup-heat", "weak"]),
      swapped: optional(
        [sign("sensor", 120, "running alone", ["RAT", "AMPS"])],
        ["no-backup-heat"],
      ),
    };
  },
  RAT: () => ({
    open: optional(AT_ONCE),
    shorted: optional(AT_ONCE),
    // One that reads under the low limit must be believed.
    stuck: optional([], ["weak", "cold-room"]),
    drifted: optional([], ["weak", "cold-room"]),
    loose: optional([], ["weak", "cold-room"]),
    swapped: undefined,
  }),
  AMPS: () => {
    // The current is believed first, as it is the quickest sign, until the air shows it to be wrong.
    const belied = optional(
      [sign("sensor", 180, "running alone", AIR)],
      ["not-running", "stuck-on"],
    );
    return {
      open: belied,
      // A switch that is shorted shows only at rest.
      shorted: {
        ...belied,
        signs: [sign("sensor", 60, "running 5 to 10 min after a start in air over 25 °F", AIR)],
      },
      stuck: optional([], ["not-running", "stuck-on", "weak"]),
      drifted: optional([], ["stuck-on", "weak"]),
      loose: belied,
      swapped: undefined,
    };
  },
};
