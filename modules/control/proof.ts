import { NEVER } from "../base/timeline";
import { STANDBY } from "../model/demand";
import type { Frame } from "../model/frame";
import {
  PROOF_LEAD_MS,
  PROOF_MS,
  PROOF_NEEDS,
  type ProofObstacle,
  type ProofState,
} from "../model/proof";
import { In, Out, type Output } from "../model/signals";
import { STEADY } from "./relays/patterns";
import type { RelayDriver } from "./relays/relay-driver";
import type { Sequence } from "./sequence";

/**
 * Moves one relay of an idle unit for a few seconds. While it runs it is the request that the
 * guard is given, and the sequence goes on beside it, so that a safety or a call ends it.
 */
export class Proof implements ProofState {
  output: Output | undefined;
  running = false;
  cutShortBy: ProofObstacle | undefined;
  outputs = 0;
  readonly defrosting = false;
  readonly forced = false;
  readonly pausing = false;
  testing = false;
  /** When the relay moves, or moves back. */
  nextMs = NEVER;
  /** Bits of `Out`: the relay, and what it needs. */
  private relay = 0;
  private needs = 0;
  private movesAtMs = 0;

  /** The relays after which the compressor must rest: its own, and a furnace's. */
  private readonly tiring: number;

  constructor(
    private readonly sequence: Sequence,
    furnace: boolean,
  ) {
    this.tiring = furnace ? Out.compressor | Out.heat1 : Out.compressor;
  }

  /** What rules out any proof, as of the last pass. The pins count at once, unfiltered. */
  obstacle(inputs: number): ProofObstacle | undefined {
    const sequence = this.sequence;
    const { stop, trips } = sequence.circuit;
    if (stop) return stop;
    if (inputs & In.ESD) return "shutdown";
    if (trips.phase !== "clear") return "tripped";
    if (!(inputs & In.HP)) return "hp";
    if (!(inputs & In.LP)) return "lp";
    if (inputs & In.CO) return "co";
    if (sequence.demand !== STANDBY) return "call";
    return sequence.outputs & Out.fan ? "fan" : sequence.unsafeCoil();
  }

  /** What is left of the compressor's rest at the last pass, if proving `output` would start it. */
  restLeftMs(output: Output): number {
    const sequence = this.sequence;
    if (!((Out[output] | needsOf(output)) & Out.compressor)) return 0;
    return Math.max(sequence.compressor.rest.leftMs(), sequence.afterFurnaceMs());
  }

  /** The time from the last pass until every relay that proving `output` closes may close again. */
  rateLimitLeftMs(output: Output): number {
    const { rateLimits } = this.sequence.context;
    const spent = rateLimits.spent & (Out[output] | needsOf(output));
    return spent ? rateLimits.leftMs(spent) : 0;
  }

  /** Follows the sequence's pass, in each that asks for a proof or has one running. */
  update(frame: Readonly<Frame>, driver: RelayDriver): void {
    const { nowMs, proof: asked } = frame;
    const sequence = this.sequence;
    if (asked === "off") return this.end("off");
    if (asked && !this.running) this.begin(asked, nowMs);
    const obstacle = this.obstacle(frame.inputs);
    if (obstacle || nowMs >= this.movesAtMs + PROOF_MS) this.end(obstacle);
    if (!this.running) return;

    const moved = nowMs >= this.movesAtMs ? this.relay : 0;
    if (moved === Out.alarm) driver.alarm.show(STEADY, nowMs);
    // A relay that an idle unit keeps closed, as it may the valve's, is proved by opening it.
    this.ask((sequence.outputs | this.needs) ^ (moved & ~Out.alarm));
    this.testing = sequence.testing;
    this.nextMs = moved ? this.movesAtMs + PROOF_MS : this.movesAtMs;
    // The sequence must never find the compressor rested, whichever pass a call comes in.
    if (this.outputs & this.tiring) sequence.compressor.startRest();
  }

  end(cause: ProofObstacle | undefined): void {
    if (!this.running) return;
    if (this.outputs & this.tiring) this.sequence.compressor.startRest();
    this.running = false;
    this.cutShortBy = cause;
    this.ask(this.sequence.outputs);
    this.nextMs = NEVER;
  }

  private begin(output: Output, nowMs: number): void {
    this.output = output;
    this.relay = Out[output];
    this.needs = needsOf(output);
    this.movesAtMs = this.needs ? nowMs + PROOF_LEAD_MS : nowMs;
    this.running = true;
    this.cutShortBy = undefined;
    this.outputs = this.sequence.outputs;
    if (this.restLeftMs(output) > 0) this.end("resting");
    else if (this.rateLimitLeftMs(output) > 0) this.end("rationed");
  }

  /** The sequence counts its own closings. It must know of these, or it would exceed the guard's rate limit. */
  private ask(outputs: number): void {
    const closing = outputs & ~this.outputs;
    if (closing) this.sequence.context.rateLimits.count(closing);
    this.outputs = outputs;
    // A defrost that found the valve reversed already would look like cooling to the guard.
    this.sequence.circuit.valveOutOfPlace = ((outputs ^ this.sequence.outputs) & Out.valve) !== 0;
  }
}

function needsOf(output: Output): number {
  const needs = PROOF_NEEDS[output];
  let mask = 0;
  for (let i = 0; needs && i < needs.length; i++) mask |= Out[needs[i]];
  return mask;
}
