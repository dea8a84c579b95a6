import { freeze } from "../base/freeze";
import { listOf } from "../base/names";
import { doubtedIn, NEVER_CLOSED, RESISTOR_LEFT } from "../model/doubts";
import { formatTime } from "../base/quantities";
import { SHORTFALLS } from "../model/faults";
import type { SignName } from "../model/problems";
import { Reading } from "../model/sensors/table";
import { type Scene, tripTitle } from "./phrases";
import { WATCH_EVIDENCE } from "./watch/evidence";
import { AIR_COIL_TOO_COOL_F } from "./water/monitors";

/**
 * What there is to say of a sign as it begins, beside its title and the sensors' readings. The
 * history has room for 64 characters of it.
 */
export const EVIDENCE: Readonly<Partial<Record<SignName, (scene: Scene) => string>>> = freeze({
  ...WATCH_EVIDENCE,
  lockout: (scene) => `trip ${scene.sequence.context.memory.trips} was for ${tripTitle(scene)}`,
  "no-supply"({ sequence }) {
    if (sequence.circuit.supply.senseLost) return "VAC reads nothing, though HP or LP is live";
    return sequence.circuit.supply.bad
      ? "VAC is outside 19 to 30 V"
      : "HP, LP and every wire are dead";
  },
  "repeated-trips": (scene) => `the last was for ${tripTitle(scene)}`,
  "load-sags-supply": ({ sequence }) =>
    `3 sags, each within 2 s of closing ${sequence.circuit.sags.culprit()}`,
  "wrong-season": ({ sequence }) =>
    `${sequence.demand.heating ? "heating" : "cooling"} has been called for 30 min`,
  "hot-defrost": ({ sequence }) =>
    `HP opened ${formatTime(sequence.circuit.defrost?.ranMs() ?? 0)} into it`,
  unserved: ({ sequence }) => SHORTFALLS[sequence.unserved.alarm ?? "invalid"],
  performance({ sequence, readings }) {
    if (!sequence.circuit.cooling) return "FP2 is hot, as when it is short of indoor air";
    return readings[Reading.FP2] < AIR_COIL_TOO_COOL_F
      ? "FP2 is under 40F"
      : "FP1 is hot, as when it is short of water";
  },
  hardware: ({ sequence }) => sequence.context.hardwareFault,
  "not-wired": ({ sequence }) => listOf(doubtedIn(sequence.context.doubts & NEVER_CLOSED), "and"),
  "resistor-left": ({ sequence }) =>
    listOf(doubtedIn(sequence.context.doubts & RESISTOR_LEFT), "and"),
  "invalid-demand": (scene) => scene.reasonFor("demand"),
} satisfies Partial<Record<SignName, (scene: Scene) => string>>);
