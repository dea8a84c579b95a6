import type { Settings } from "../settings/table";
import { DIGITAL_INPUTS, In } from "../signals/signals";

const STEADY_MS = 250;
const COMPLETE_C_CALL_MS = 1000;
/** Half of the 0.1 s that a pass-through wire may take. AC sensing needs some of the rest. */
export const PASS_THROUGH_MS = 50;
/** The 0.1 s within which wires count together, and the 30 ms by which AC sensing can part them. */
const TOGETHER_MS = 130;

const COMPLETE_C_CALLS = In.Y | In.W;
const THERMOSTAT = In.Y1 | In.Y2 | In.W1 | In.W2 | In.W3 | In.O | In["O/W2"] | In.G | In.H;

/** Decides when a change on a digital input counts. */
export class Recognition {
  /** When an input will count if nothing changes. */
  nextMs = Infinity;
  private counted: number;
  private raw: number;
  private readonly changedAtMs = DIGITAL_INPUTS.map(() => 0);
  private readonly passThrough: number;
  private readonly together: number;

  constructor(settings: Settings) {
    const completeC = settings.unit === "complete-c";
    this.passThrough = completeC ? In.O | In.G : 0;
    this.together = completeC ? COMPLETE_C_CALLS : THERMOSTAT;
    // A wire that passes straight to the valve starts at the level that leaves the valve off.
    this.raw = this.counted = completeC && settings.valveSignal === "b" ? In.O : 0;
  }

  /** Takes a sample, and gives the inputs that count. */
  update(nowMs: number, raw: number): number {
    const changed = raw ^ this.raw;
    const changedAtMs = this.changedAtMs;
    this.raw = raw;
    // High pressure counts at once.
    this.counted &= raw | ~In.HP;
    this.nextMs = Infinity;

    let steady = 0;
    let unsteadySinceMs = Infinity;
    for (let left = raw ^ this.counted; left; left &= left - 1) {
      const input = left & -left;
      const index = 31 - Math.clz32(input);
      const sinceMs = input & changed ? (changedAtMs[index] = nowMs) : changedAtMs[index];
      let dueMs = sinceMs + STEADY_MS;
      if (input & COMPLETE_C_CALLS) dueMs = sinceMs + COMPLETE_C_CALL_MS;
      else if (input & this.passThrough) dueMs = sinceMs + PASS_THROUGH_MS;

      if (nowMs >= dueMs) {
        steady |= input;
      } else {
        if (dueMs < this.nextMs) this.nextMs = dueMs;
        if (input & this.together && sinceMs < unsteadySinceMs) unsteadySinceMs = sinceMs;
      }
    }
    if (unsteadySinceMs !== Infinity) {
      steady &= ~this.changedWith(unsteadySinceMs, steady & this.together);
    }
    return (this.counted ^= steady);
  }

  /** Those of `wires` that changed just before `sinceMs`, or just before one that did. */
  private changedWith(sinceMs: number, wires: number): number {
    let near = 0;
    let earliestMs = sinceMs;
    for (let left = wires; left; left &= left - 1) {
      const changedAtMs = this.changedAtMs[31 - Math.clz32(left & -left)];
      if (changedAtMs >= sinceMs - TOGETHER_MS) {
        near |= left & -left;
        if (changedAtMs < earliestMs) earliestMs = changedAtMs;
      }
    }
    return near && near | this.changedWith(earliestMs, wires & ~near);
  }
}
