import { printable } from "../../../modules/base/input-error";
import { FAULTS, type Fault } from "../../../modules/model/faults";
import { SIGN_LIST } from "../../../modules/model/problems";

/**
 * What each reason code that a board has ever recorded means, with no replay to give the details.
 * Old logs hold them, so none is ever removed, or given another meaning.
 */
export const REASON_WORDS: Readonly<Record<string, string>> = {
  "after-furnace": "letting the furnace cool",
  "as-compressor": "it follows the compressor",
  "behind-heat1": "waiting behind heat1",
  called: "called for",
  "coils-warm": "held off while both coils are warm",
  "compressor-alone": "a boilerless unit uses no heaters with its compressor",
  "cooling-heaters": "cooling the heaters",
  "copies-compressor": "it copies the compressor",
  "copies-fan": "it copies the fan",
  "copies-nsb": "it copies NSB",
  "damper-at-night": "the damper is shut in setback",
  "damper-recovering": "the damper stays shut after setback",
  "defrost-heat": "it warms the air in defrost",
  defrosting: "reversed to defrost the outdoor coil",
  drying: "kept low to dehumidify",
  "for-cold": "it is too cold outdoors for the compressor",
  "for-compressor": "the compressor needs it",
  "for-furnace": "it can't run with the furnace",
  "for-heaters": "the auxiliary heat needs it",
  "for-peak": "it is preferred, while electricity is expensive",
  "for-second-stage": "the compressor's second stage needs it",
  "g-wire": "G asks for it",
  "h-wire": "H asks for high fan",
  "handing-over": "the compressor stops first",
  hardware: "the board's inputs or relays can't be trusted",
  held: "held while the demand is invalid",
  "invalid-demand": "the demand is invalid",
  "kept-on": "it has switched too often, so it stays on",
  "lag-stage": "this board serves stage 2 only",
  "last-fault": "it shows the last fault",
  left: "left as it was until the other direction is called",
  "loop-cold": "the loop water is too cold",
  "cold-room": "the room is under roomLowLimit",
  "low-limit": "OVR is held, for the night low limit",
  master: "the master board shares it",
  "minimum-run": "finishing its minimum run",
  "no-alarm": "there is no lockout or warning",
  "no-bank": "that heater bank isn't fitted",
  "no-defrost-heat": "defrostHeat is off",
  "no-g": "W is live but G is missing",
  "no-master": "nothing is heard from the master",
  "no-reheat": "reheat isn't being served",
  "no-supply": "the 24 V supply is lost",
  "no-w3": "W3 isn't live",
  "no-y2": "Y2 isn't live",
  normal: "no fault or setback is in force",
  "o-wire": "it follows the O wire",
  "one-stage": "twoStage is off",
  overruled: "the guard overruled the sequence",
  "poor-performance": "it warns of poor performance",
  "after-sag": "the supply was gone, or had sagged as a heater closed",
  "compressors-turn": "the furnace may not have lit, so the compressor had a turn",
  "drawing-air": "the room's air is being drawn to a cold RAT",
  equalising: "held while the pressures settled",
  problem: "a problem stands",
  proving: "a relay is being proved",
  "quiet-shift": "pausing for quiet shift",
  "random-start": "waiting for its random start",
  rationed: "a relay has switched too often, so it waits",
  reheat: "H asks for drier air, with reheat",
  resting: "resting",
  "running-on": "running on",
  set: "set for the direction that is called",
  setback: "night setback ignores the thermostat",
  settling: "letting the call settle",
  shed: "the building's system is shedding the electric heat",
  shutdown: "emergency shutdown",
  staggered: "waiting for its staggered start",
  "standing-in": "standing in for the compressor",
  starting: "about to start",
  state: "it shows the state",
  "stepping-down": "its call has ended, and loads drop a second apart",
  "stopped-for-defrost": "stopped for defrost",
  "test-code": "it gives the last fault's code, in test mode",
  "test-mode": "it shows test mode",
  "too-cold": "it is too cold outdoors",
  "too-mild": "it is too mild outdoors",
  tripped: "a protection has tripped",
  uncalled: "not called for",
  voltage: "the control voltage is out of range",
  "water-valve": "waiting for the water valve to open",
  "water-valve-open": "the water valve opens for the compressor",
  "water-valve-shut": "the water valve is shut while the compressor is off",
  wires: "the thermostat's wires say so",
  "with-compressor": "it runs with the compressor",
  zone: "the room's temperature and the setpoints say so",
};

/** A code may be the cause of a trip. One from a later release is given as it is. */
export function reasonWords(code: string): string {
  return Object.hasOwn(REASON_WORDS, code) ? REASON_WORDS[code] : causeTitle(code);
}

/** The code of the status `problem` is its sign. */
export function signWords(code: string): string {
  return SIGN_LIST.find(({ name }) => name === code)?.title ?? printable(code);
}

export function causeTitle(cause: string): string {
  return Object.hasOwn(FAULTS, cause) ? FAULTS[cause as Fault].title : printable(cause);
}
