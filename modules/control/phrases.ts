import { freeze } from "../base/freeze";
import { listOf } from "../base/names";
import { formatTime } from "../base/quantities";
import { SECOND_MS } from "../base/timeline";
import { INVALID } from "../model/demand";
import { type Fault, type FaultWords, TRIPS_TO_LOCKOUT } from "../model/faults";
import { DIGITAL_INPUTS, In, Out, type Output, THERMOSTAT_WIRES } from "../model/signals";
import { causeOfTrip } from "./parts/fault-memory";
import type { Decision, Reason } from "./reasons";
import type { Sequence } from "./sequence";
import type { Watch } from "./watch/watch";

/** What a reason is put into words from. Reading it changes nothing. */
export interface Scene<UnitSequence extends Sequence = Sequence> {
  readonly sequence: UnitSequence;
  readonly watch: Watch;
  readonly sincePassMs: number;
  readonly readings: ArrayLike<number>;
  /** The words for another output's reason, or for where the demand comes from. */
  reasonFor(signal: Output | "demand"): string;
  /** Its title and its evidence. */
  gravestProblem(): string;
  /** As the sensors' readings bear it out. */
  describe(fault: Fault): FaultWords;
  /** The name of the pattern that the alarm or an LED is showing. */
  patternOf(signal: Output): string;
}

export type Phrase<UnitSequence extends Sequence = Sequence> = (
  scene: Scene<UnitSequence>,
  signal: Output,
) => string;

type CodesOf<UnitSequence extends Sequence> =
  UnitSequence["decision"] extends Decision<infer Own> ? Exclude<Own, Reason> : never;

/** Words for each of a sequence's own codes, and for any common one that it puts differently. */
export type Phrases<UnitSequence extends Sequence> = Readonly<
  Record<CodesOf<UnitSequence>, Phrase<UnitSequence>> &
    Partial<Record<Reason, Phrase<UnitSequence>>>
>;

export const PHRASES: Readonly<Record<Reason, Phrase>> = freeze({
  called: ({ sequence: { demand, heatSource } }) =>
    heatSource.guessed
      ? `the wires contradict each other, and are served as ${heatSource.demand.name}`
      : `called for by ${demand.name}`,
  uncalled: uncalledPhrase,
  tripped: tripPhrase,
  "as-compressor": (scene) => scene.reasonFor("compressor"),
  rationed: (scene, relay) =>
    `a relay has switched too often, so it waits, ${turnLeft(scene, relay)}`,
  staggered(scene, relay) {
    const { compressor, stagger } = scene.sequence;
    const wait = relay === "compressor" ? compressor.staggered : stagger.delay;
    return `waiting for its staggered start, ${left(scene, wait.leftMs())}`;
  },
  resting: (scene) => waiting(scene, "resting", scene.sequence.compressor.rest.leftMs()),
  "random-start": (scene) =>
    waiting(scene, "waiting for its random start", scene.sequence.compressor.randomStart.leftMs()),
  settling: (scene) => waiting(scene, "letting the call settle", settleLeftMs(scene)),
  "no-supply": () => "the 24 V supply is lost",
  "quiet-shift": (scene) =>
    waiting(scene, "pausing for quiet shift", scene.sequence.circuit.defrost?.pause.leftMs() ?? 0),
  starting: (scene) => waiting(scene, "", 0),
  "minimum-run"(scene) {
    const { compressor, context } = scene.sequence;
    const leftMs = compressor.runTime.leftMs(context.config.minimumRunMs);
    return `finishing its minimum run, ${left(scene, leftMs)}`;
  },
  set: (scene) => `set for ${direction(scene)}`,
  left: (scene) => `left in ${direction(scene)} until the other is called`,
  held: (scene) => `held in ${direction(scene)} while the demand is invalid`,
  "for-heaters": ({ sequence }) => `the ${backupName(sequence)} needs it`,
  "for-compressor": () => "the compressor needs it",
  "running-on": (scene) => `running on, ${left(scene, scene.sequence.fanRunOn.leftMs())}`,
  "kept-on": (scene, fan) => `it has switched too often, so it stays on, ${turnLeft(scene, fan)}`,
  "standing-in": (scene) =>
    scene.sequence.heatSource.guessed
      ? `a wire asks for it, though ${scene.reasonFor("demand")}`
      : `standing in for the compressor: ${scene.reasonFor("compressor")}`,
  "g-wire": () => "G asks for it",
  "no-bank": ({ sequence }) => `heaterBanks is ${sequence.context.config.heaterBanks}`,
  shed: () => "the building's system is shedding the electric heat",
  "after-sag": () => "the supply is gone, or has sagged as a heater closed",
  "no-alarm": () => "there is no lockout or warning",
  problem: (scene) => scene.gravestProblem(),
  hardware: ({ sequence }) => sequence.context.hardwareFault,
  state: (scene, led) => `${scene.patternOf(led)}, for state ${scene.sequence.state()}`,
  wires: wiresPhrase,
  zone: zonePhrase,
  "cold-room": () => "the room is under roomLowLimit",
  normal: () => "no fault or setback is in force",
} satisfies Record<Reason, Phrase>);

/** "2:14 left", for a time that was measured at the last control pass. */
export function left({ sincePassMs }: Scene, leftAtPassMs: number): string {
  const leftMs = Math.max(0, leftAtPassMs - sincePassMs);
  return `${formatTime(Math.ceil(leftMs / SECOND_MS) * SECOND_MS)} left`;
}

/** What the compressor waits for, with the trip that stopped it. */
export function waiting(scene: Scene, wait: string, leftAtPassMs: number): string {
  const over = leftAtPassMs <= scene.sincePassMs || leftAtPassMs === Infinity;
  const phrase = over ? "about to start" : `${wait}, ${left(scene, leftAtPassMs)}`;
  return scene.sequence.context.memory.trips ? `${phrase}, after ${tripPhrase(scene)}` : phrase;
}

export function settleLeftMs({ sequence }: Scene): number {
  return sequence.circuit.callTime.leftMs(sequence.context.config.startDelayMs);
}

/** What `heat1` and `heat2` are. */
export function backupName(sequence: Sequence): string {
  return sequence.context.config.furnace ? "furnace heat" : "electric heat";
}

export function direction({ sequence }: Scene): string {
  return sequence.circuit.cooling ? "cooling" : "heating";
}

export function lastFault(scene: Scene): string {
  return scene.describe(scene.sequence.context.memory.fault).title;
}

export function tripTitle(scene: Scene): string {
  return scene.describe(causeOfTrip(scene.sequence.context.memory)).title;
}

export function tripPhrase(scene: Scene): string {
  const { context, circuit } = scene.sequence;
  const { lockout, trips, tripCause } = context.memory;
  const count = lockout ? "locked out" : `trip ${trips} of ${TRIPS_TO_LOCKOUT}`;
  const cause = `${tripCause ? "cause" : "last fault"}: ${tripTitle(scene)}`;
  const retryMs = circuit.trips.retryLeftMs();
  const retry = retryMs === Infinity ? "" : `; it will try again, ${left(scene, retryMs)}`;
  return `${count} (${cause}${retry})`;
}

/** The wait for a relay's own rate limit, or else for those of the relays that it goes with. */
function turnLeft(scene: Scene, relay: Output): string {
  const { rateLimits } = scene.sequence.context;
  return left(scene, rateLimits.leftMs(rateLimits.spent & Out[relay] || rateLimits.spent));
}

function uncalledPhrase(scene: Scene): string {
  const { demand } = scene.sequence;
  const when = demand === INVALID ? "while the demand is invalid" : `in ${demand.name}`;
  return `not called for ${when}; ${scene.reasonFor("demand")}`;
}

function zonePhrase(scene: Scene): string {
  const { zone, context } = scene.sequence;
  const room = zone?.occupied ? "the room" : "the unoccupied room";
  switch (zone?.phase) {
    case "heating":
      return `${room} is being heated to ${zone.heatF}F`;
    case "cooling":
      return `${room} is being cooled to ${zone.coolF}F`;
    case "waiting":
      return `${room} is waiting for its next cycle, ${left(scene, zone.waitLeftMs())}`;
    default:
      return context.config.zoneMode === "off" ? "zoneMode is off" : `${room} needs nothing`;
  }
}

function wiresPhrase({ sequence }: Scene): string {
  const live = DIGITAL_INPUTS.filter(
    (name) => sequence.context.inputs & THERMOSTAT_WIRES & In[name],
  );
  if (live.length === 0) return "no thermostat wire is live";
  const wires = `${listOf(live, "and")} ${live.length > 1 ? "are" : "is"} live`;
  return sequence.demand === INVALID ? `${wires}, which is contradictory` : wires;
}
