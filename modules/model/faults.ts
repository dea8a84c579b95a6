import { assertDistinct } from "../base/assert";
import { freeze } from "../base/freeze";
import { isFailure } from "./sensors/sensor";
import type { SensorName, ShownReadings } from "./sensors/table";

export const TRIPS_TO_LOCKOUT = 3;

/** Each cause of a fault, with its flash code. Codes 1 to 9 are Carrier's. */
export const FAULTS = freeze({
  none: { code: 1, title: "no fault", check: "There is nothing to check." },
  hp: {
    code: 2,
    title: "high pressure",
    check:
      "In heating, check the air filter, blower and ducts. In cooling, check the water flow, or the outdoor coil and its fan. Then put gauges on, for an overcharge. If the pressure is normal, test the switch.",
  },
  lp: {
    code: 3,
    title: "low pressure",
    check:
      "Put gauges on. Low pressure at standstill means a leak. Low suction in a run means a low charge, a restriction or an iced coil. If both are normal, test the switch.",
  },
  fp1: {
    code: 4,
    title: "water coil too cold",
    check:
      "Measure the water's flow and entering temperature, and check the strainer and pump. Then test the antifreeze against fp1Limit, and the thermistor (10k at 77F).",
  },
  fp2: {
    code: 5,
    title: "air coil too cold",
    check:
      "Check the air filter, blower and ducts, and measure the return air. Then test the thermistor (10k at 77F).",
  },
  co: {
    code: 6,
    title: "condensate overflow",
    check:
      "Look in the drain pan. If it is wet, clear the drain and its trap. If it is dry, check the float switch and its wires.",
  },
  voltage: {
    code: 7,
    title: "control voltage out of range",
    check:
      "Measure R to C as the contactor pulls in. It must stay within 19 to 30 VAC. Check the transformer's tap and load, and look for a shorted coil.",
  },
  performance: {
    code: 8,
    title: "poor performance",
    check: "Measure the air and water flow, and the temperatures at which each enters.",
  },
  swapped: {
    code: 9,
    title: "FP1 and FP2 swapped",
    check:
      "Feel the supply air. If it is cold in heating or warm in cooling, check the reversing valve. If not, check that FP1 is on the water coil and FP2 on the air coil.",
  },
  expander: {
    code: 10,
    title: "I/O expander lost",
    check:
      "Measure the board's supply, and check the I2C wiring, the expander addresses and each coil's snubber. If the history says that control stalled, report it.",
  },
  unserved: {
    code: 11,
    title: "demand not served",
    check:
      "Compare each thermostat wire with the live inputs, for a broken Y1, B or G. Then check valveSignal, thermostat and heaterBanks.",
  },
});

/** A thermistor that has failed trips as a freeze would, but says nothing of its coil. */
export function describeFault(fault: Fault, sensors: ShownReadings): FaultWords {
  const name = fault.toUpperCase();
  const reading = sensors[name as SensorName];
  if (!isFailure(reading)) return FAULTS[fault];
  const check = `Test the ${name} thermistor (10k at 77F) and its wires.`;
  return { code: FAULTS[fault].code, title: `${reading} ${name} thermistor`, check };
}

/** Why a house goes unserved, in the few words that the history has room for. */
export const SHORTFALLS = freeze({
  invalid: "the demand is invalid",
  "no-g": "W is live but G is missing",
  "no-w2": "W3 is live but W2 is missing",
  "no-heaters": "emergency heat with no heaters",
  "loop-cold": "a cold loop and no heaters",
  "too-cold": "too cold outdoors, and no auxiliary heat",
  "no-start": "the compressor hasn't started",
});

export type Shortfall = keyof typeof SHORTFALLS;

export type Fault = keyof typeof FAULTS;

export interface FaultWords {
  readonly code: number;
  readonly title: string;
  readonly check: string;
}

export const FAULT_NAMES = freeze(Object.keys(FAULTS) as Fault[]);

/** A restart keeps a fault as its code less one, in five bits. */
const HIGHEST_CODE = 32;

const CODES = freeze(Object.values(FAULTS).map(({ code }) => code));
assertDistinct("fault code", CODES);
if (CODES.some((code) => code < 1 || code > HIGHEST_CODE)) {
  throw new Error(`a fault's code is from 1 to ${HIGHEST_CODE}`);
}
