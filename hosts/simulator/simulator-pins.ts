import { VirtualPins } from "../virtual/virtual-pins";

/** Virtual pins that also time their samples. */
export class SimulatorPins extends VirtualPins {
  private lastSampleMs = Infinity;
  private longestGapMs = 0;

  alive(nowMs: number): void {
    const gapMs = nowMs - this.lastSampleMs;
    if (gapMs > this.longestGapMs) this.longestGapMs = gapMs;
    this.lastSampleMs = nowMs;
  }

  /** The longest time between two samples since this was last asked. */
  takeGap(): number {
    const gapMs = this.longestGapMs;
    this.longestGapMs = 0;
    return gapMs;
  }
}
