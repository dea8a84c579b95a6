import type { Control } from "../../control/control";
import type { FaultMemory } from "../../control/parts/fault-memory";
import { type Phrase, PHRASES, type Scene } from "../../control/phrases";
import type { Proof } from "../../control/proof";
import type { RelayDriver } from "../../control/relays/relay-driver";
import type { Overrule } from "../../guard/guard";
import { describeFault, type Fault, type FaultWords } from "../../model/faults";
import type { Frame } from "../../model/frame";
import type { Problem } from "../../model/problems";
import { showReadings } from "../../model/sensors/table";
import { Out, type Output } from "../../model/signals";
import type { UnitSignals } from "../../model/unit";

/** The firmware's parts, as the status reads them. Reading changes nothing. */
export interface View {
  readonly nowMs: number;
  readonly unit: UnitSignals | undefined;
  readonly problem: string;
  readonly control: Control | undefined;
  readonly proof: Proof | undefined;
  readonly problems: readonly Problem[];
  readonly bootUtcMs: number | undefined;
  readonly overrule: Overrule | undefined;
  readonly driver: RelayDriver;
  readonly memory: FaultMemory;
  readonly frame: Readonly<Frame>;
}

export function problemPhrase({ title, evidence }: Problem): string {
  return evidence ? `${title}: ${evidence}` : title;
}

/** Puts a running unit's reason codes into its words. */
export class Narrator implements Scene {
  readonly sequence: Scene["sequence"];
  readonly watch: Scene["watch"];
  readonly sincePassMs: number;
  readonly readings: Scene["readings"];

  constructor(
    readonly view: View,
    private readonly control: Control,
  ) {
    this.sequence = control.sequence;
    this.watch = control.watch;
    this.readings = view.frame.readings;
    this.sincePassMs = view.nowMs - control.context.time.nowMs;
  }

  reasonFor(signal: Output | "demand"): string {
    const { overrule } = this.view;
    if (signal === "compressor" && overrule)
      return `the guard overruled the sequence (${overrule})`;
    const proving = signal !== "demand" && this.proofReason(signal);
    return proving || this.say(this.sequence.why[signal], signal as Output);
  }

  private proofReason(output: Output): string | undefined {
    const { proof } = this.view;
    if (!proof?.running) return undefined;
    if (output === proof.output) return "being proved";
    const needed = proof.outputs & ~this.sequence.outputs & Out[output];
    return needed ? `the proof of ${proof.output} needs it` : undefined;
  }

  gravestProblem(): string {
    const [gravest] = this.view.problems;
    return gravest ? problemPhrase(gravest) : "no problem stands";
  }

  describe(fault: Fault): FaultWords {
    return describeFault(fault, showReadings(this.control.unit.inputs, this.readings));
  }

  patternOf(signal: Output): string {
    return this.view.driver.patternOf(signal).name;
  }

  say(code: string, signal: Output): string {
    const own: Readonly<Record<string, Phrase | undefined>> = this.control.unit.phrases;
    const common: Readonly<Record<string, Phrase>> = PHRASES;
    return (own[code] ?? common[code])(this, signal);
  }
}
