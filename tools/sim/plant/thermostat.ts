import { HOUR_MS } from "../../../modules/base/timeline";
import type { Demand } from "../../../modules/model/demand";
import { type DigitalInput, In } from "../../../modules/model/signals";
import { wiresFor } from "../house/thermostat";
import type { Design, Installation } from "./design";
import { lag } from "./physics";
import { DAY_MS } from "./weather";

/** Two of the compressor, and then two of the backup. */
const STAGES = [0, 1, 2, 3, 4];
const NIGHT_HOURS = { from: 22, until: 6 };
const BOOT_S = 15;

/** The live wires at each stage, as bits of `In`. */
export function stageWires(installation: Installation, mode: "heat" | "cool"): number[] {
  return STAGES.map((stage) => {
    const wired = installation.backup === "none" ? Math.min(stage, 2) : stage;
    return Object.entries(wiresFor(wired, mode, installation))
      .filter(([, live]) => live)
      .reduce((wires, [wire]) => wires | In[wire as DigitalInput], 0);
  });
}

/** A staging thermostat with its own swing, setback and timers, that changes over by itself. */
export class Thermostat {
  stage = 0;
  setpointF: number;
  private sensedF: number;
  private inStageS = Infinity;
  private bootingS = 0;
  private readonly heatWires: number[];
  private readonly coolWires: number[];

  constructor(
    private readonly design: Design,
    public cooling: boolean,
  ) {
    this.sensedF = this.setpointF = this.setpointAt(0);
    this.heatWires = stageWires(design, "heat");
    this.coolWires = stageWires(design, "cool");
  }

  get booting(): boolean {
    return this.bootingS > 0;
  }

  get wires(): number {
    if (this.booting || this.design.zoned) return 0;
    const { circulates, dropsCompressor } = this.design.thermostat;
    let wires = (this.cooling ? this.coolWires : this.heatWires)[this.stage];
    if (dropsCompressor && wires & In.W2) wires &= ~(In.Y1 | In.Y2);
    return circulates ? wires | In.G : wires;
  }

  /** Where the board is the thermostat, this only stands for what the board asks of itself. */
  mirror({ stage, cooling, heating }: Demand): void {
    this.stage = stage;
    if (cooling || heating) this.cooling = cooling;
  }

  losePower(): void {
    this.bootingS = BOOT_S;
  }

  step(seconds: number, nowMs: number, roomF: number): void {
    const { heatF, coolF, lagS } = this.design.thermostat;
    this.sensedF = lag(this.sensedF, roomF, seconds, lagS);
    this.inStageS += seconds;
    this.bootingS -= seconds;
    if (this.stage === 0 && this.sensedF > coolF) this.cooling = true;
    if (this.stage === 0 && this.sensedF < heatF) this.cooling = false;
    this.setpointF = this.setpointAt(nowMs);
    const stage = this.design.zoned ? this.stage : this.nextStage();
    if (stage !== this.stage) this.inStageS = 0;
    this.stage = stage;
  }

  private nextStage(): number {
    const { stage, cooling, inStageS } = this;
    const { swingF, stageGapF, upstageS, leastOffS } = this.design.thermostat;
    const shortF = cooling ? this.sensedF - this.setpointF : this.setpointF - this.sensedF;
    if (stage === 0) return shortF > swingF / 2 && inStageS >= leastOffS ? 1 : 0;
    // A thermostat that stages by time holds every stage until it is satisfied.
    const releaseF = (upstageS === Infinity ? (stage - 1) * stageGapF : 0) - swingF / 2;
    if (shortF < releaseF) return stage - 1;
    const behind = shortF > swingF / 2 + stage * stageGapF || (inStageS > upstageS && shortF > 0);
    return behind && stage < (cooling ? 2 : 4) ? stage + 1 : stage;
  }

  private setpointAt(nowMs: number): number {
    const { heatF, coolF, setbackF } = this.design.thermostat;
    if (this.cooling) return coolF;
    const hour = (nowMs % DAY_MS) / HOUR_MS;
    return hour >= NIGHT_HOURS.from || hour < NIGHT_HOURS.until ? heatF - setbackF : heatF;
  }
}
