import { MINUTE_MS } from "../../base/timeline";
import { Reading } from "../../model/sensors/table";
import type { Context } from "../context";
import { AirSplit } from "./air-split";
import { OutdoorCoil } from "./outdoor-coil";
import { MOVED_F, Thermometer } from "./thermometer";
import { WaterCoils } from "./water-coils";
import type { Duty, Showing, Witness } from "./witness";

export const SAMPLE_MS = MINUTE_MS / 2;
/** Each faint sample takes this much from a suspicion, or stray samples would add up over the days. */
export const FADES_MS = SAMPLE_MS / 4;

/** The first of these that any witness shows is taken for the truth. */
const WEIGHTS = Object.freeze(["right", "wrong", "still", "likely", "faint"] as const);

/** The unit's two witnesses, its coils and its air, and what they come to together. */
export class Panel {
  verdict: Showing = "nothing";
  readonly coils: OutdoorCoil | WaterCoils;
  readonly air: AirSplit;

  constructor(context: Context, water: boolean) {
    const thermometer = (index: number): Thermometer => new Thermometer(context, index);
    this.coils = water
      ? new WaterCoils(thermometer(Reading.FP2), thermometer(Reading.FP1))
      : new OutdoorCoil(thermometer(Reading.OCT), thermometer(Reading.OAT));
    this.air = new AirSplit(thermometer(Reading.SAT), thermometer(Reading.RAT));
  }

  /** Whether either could show what the compressor does. */
  get fitted(): boolean {
    return this.coils.believed || this.air.believed;
  }

  /** Those of the sensors that the compressor moves which have a reading, as bits. */
  get soundBits(): number {
    const { coils, air } = this;
    return (coils.first.sound ? coils.first.bit : 0) | (air.first.sound ? air.first.bit : 0);
  }

  get works(): boolean {
    return this.verdict === "right" || this.verdict === "likely";
  }

  /** Warm air that is fading proves nothing, as a duct with no blower keeps it for long. */
  plainlyWorks(way: number): boolean {
    const fading = this.coils.showing !== "right" && way * this.air.first.stepF < 0;
    return this.verdict === "right" && !this.showing("still") && !fading;
  }

  read(): void {
    const { coils, air } = this;
    coils.first.read();
    coils.second.read();
    air.first.read();
    air.second.read();
  }

  markStart(): void {
    this.markCoils();
    this.air.first.markStart();
  }

  /** At a start, and as a defrost begins: that moves a coil just as surely, and takes back the drop that frost has added. */
  markCoils(): void {
    const { coils } = this;
    coils.first.markStart();
    coils.second.markStart();
    coils.widestF = 0;
  }

  /** Without a duty, there is nothing to be seen. */
  hear(duty: Duty | undefined): void {
    const { coils, air } = this;
    coils.showing = duty && coils.first.sound ? coils.look(duty) : "nothing";
    air.showing = duty && air.first.sound ? air.look(duty) : "nothing";
    if (air.showing === "still" && duty && coils instanceof OutdoorCoil && coils.starves(duty)) {
      air.showing = "nothing";
    }
    this.verdict = "nothing";
    for (let i = WEIGHTS.length; i--;) {
      if (this.showing(WEIGHTS[i])) this.verdict = WEIGHTS[i];
    }
    if (this.verdict === "wrong" && duty && this.coilsDenyReversal(duty.way))
      this.verdict = "faint";
  }

  /** The sensors that are believed and show this, as bits. */
  showing(showing: Showing): number {
    return bitsOf(this.coils, showing) | bitsOf(this.air, showing);
  }

  /** A valve that is reversed warms the outdoor coil in any weather, and drives an air coil the other way. */
  private coilsDenyReversal(way: number): boolean {
    const { showing, believed, first } = this.coils;
    const driven = showing === "likely" && way * first.riseF >= MOVED_F;
    return believed && (showing === "faint" || driven);
  }
}

function bitsOf(witness: Witness, showing: Showing): number {
  return witness.showing === showing && witness.believed ? witness.bits : 0;
}
