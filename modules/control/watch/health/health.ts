import { freeze } from "../../../base/freeze";
import { FIGURES, type Side, TREND_STEP_HOURS, type Weakness } from "../../../model/health";
import { Baseline, TWO_BANDS_F } from "./baseline";
import { AIR_COIL, CURRENT, GROSS_F, RULES, SOURCE, SPLIT } from "./figures";
import { type Gauges, USUAL_ROOM_F } from "./gauges";

/** In samples, which are a minute apart. */
const AVERAGED = 90;
const GROSS_SAMPLES = 10;
export const TREND_STEP = 60 * TREND_STEP_HOURS;
export const TREND_POINTS = 60;

/** Shares of the way from healthy to a limit. Past the first, nothing more is learnt as healthy. */
const WORN = 0.4;
const MENDED = 0.6;
/** Figures are brought to this source temperature before they are learnt or compared. */
const RATED_F = 60;
/** From a source this warm, an expansion valve may be passing all that it can. */
const FULL_FEED_F = 55;
/** For a room that may be anywhere from 60 to 80F. */
const GUESSED_ROOM_PAD_F = 20;
/** A water coil in heating has little to spare above its freeze limit. */
const WATER_COIL_PAD_F = 2;
/** Water that has stood behind a valve has come towards the room, so a warm loop is taken for cooler than it is. */
const STOOD_PAD_PER_F = 1.5;

/** Learns a unit's healthy figures, follows it against them, and names the side that is failing. */
export class Health {
  weakness: Weakness | undefined;
  samples = 0;
  readonly baseline = new Baseline();
  /** Each figure over its healthy value, averaged. It is 0 until that is known. */
  readonly ratios = new Float32Array(FIGURES.length);
  /** Those as percentages, a row for each point, the latest last. */
  readonly trend = new Uint8Array(TREND_POINTS * FIGURES.length);
  /** It counts up while a gross limit is passed, and down while none is. */
  grossSamples = 0;

  /** `sound` is whether no other problem would spoil what is learnt. */
  sample(gauges: Gauges, sound: boolean): void {
    if (sound && !Number.isNaN(gauges.sourceF)) {
      for (let figure = 0; figure < FIGURES.length; figure++) this.compare(figure, gauges);
      if (++this.samples % TREND_STEP === 0) this.addPoint();
    }
    const gross = grossSide(gauges);
    this.grossSamples = Math.max(0, Math.min(GROSS_SAMPLES, this.grossSamples + (gross ? 1 : -1)));
    const worst = this.worstFigure();
    const wear = this.wear(worst);
    if (this.weakness) {
      if (this.grossSamples === 0 && wear < MENDED) this.weakness = undefined;
    } else if (wear >= 1) {
      this.weakness = freeze({ side: this.side(gauges), evidence: this.evidence(worst) });
    } else if (gross && this.grossSamples === GROSS_SAMPLES) {
      // A low charge chills a water coil too.
      const side = gross === "water-flow" && this.side(gauges) === "capacity" ? "capacity" : gross;
      this.weakness = freeze({ side, evidence: grossEvidence(gross, gauges) });
    }
  }

  evidence(figure = this.worstFigure()): string {
    return `the ${FIGURES[figure].title} is ${this.percent(figure)} % of its healthy value`;
  }

  percent(figure: number): number {
    return Math.min(255, Math.round(100 * this.ratios[figure]));
  }

  private compare(figure: number, gauges: Gauges): void {
    const value = gauges.values[figure];
    if (Number.isNaN(value)) return;
    const { ratios, baseline } = this;
    const growth = growthOf(figure, gauges, gauges.sourceF);
    const healthy = baseline.healthy(figure, gauges);
    if (healthy !== undefined) {
      const pad = padOf(figure, gauges);
      const level = healthy * growthOf(figure, gauges, this.levelsOffF(figure, gauges));
      const expected = Math.min(healthy * growth, Math.max(level, value));
      const ratio = Math.max(0.01, (value + pad) / Math.max(pad + 1, expected + pad));
      ratios[figure] ||= 1;
      ratios[figure] += (ratio - ratios[figure]) / AVERAGED;
    }
    const failing = this.weakness !== undefined || this.grossSamples > 0;
    const worn = healthy !== undefined && this.wear(this.worstFigure()) > WORN;
    if (!failing && !worn) baseline.learn(figure, gauges, value / growth);
  }

  /** Heating may not have grown past this source, so in a new band anything from there to the map's figure is healthy. */
  private levelsOffF(figure: number, gauges: Gauges): number {
    const { heating, sourceF } = gauges;
    if (!heating || !this.baseline.isFromColder(figure, gauges)) return sourceF;
    return Math.max(FULL_FEED_F, sourceF - TWO_BANDS_F);
  }

  /** 0 when it is healthy, and 1 at its limit. */
  private wear(figure: number): number {
    const ratio = this.ratios[figure] || 1;
    const { least, most } = RULES[figure];
    if (ratio >= 1) return (ratio - 1) / (most - 1);
    return least > 0 ? (1 - ratio) / (1 - least) : 0;
  }

  private worstFigure(): number {
    let worst = 0;
    for (let figure = 1; figure < FIGURES.length; figure++) {
      if (this.wear(figure) > this.wear(worst)) worst = figure;
    }
    return worst;
  }

  /**
   * Less air widens the split. Less flow at the source widens its approach, which costs a little of the
   * split and the current. A compressor that is short of charge loses far more of both.
   */
  private side({ water, heating }: Gauges): Side {
    const split = this.ratios[SPLIT] || 1;
    const current = this.ratios[CURRENT] || 1;
    const starved = Math.max(0, this.ratios[SOURCE] - 1);
    const explained = (water && heating ? 0.94 : 0.88) - (heating ? 0.15 : 0.05) * starved;
    if (split < explained || current < explained) return "capacity";
    const indoors = Math.max(split > 1 ? this.wear(SPLIT) : 0, this.wear(AIR_COIL));
    const source = this.wear(SOURCE);
    // A current that is high by itself comes of the condenser.
    const outside = Math.max(indoors, source) < WORN ? !heating : source > indoors;
    if (!outside) return "indoor-air";
    return water ? "water-flow" : "outdoor-air";
  }

  private addPoint(): void {
    const { trend } = this;
    trend.copyWithin(0, FIGURES.length);
    for (let figure = 0; figure < FIGURES.length; figure++) {
      trend[trend.length - FIGURES.length + figure] = this.percent(figure);
    }
  }
}

function growthOf(figure: number, { heating }: Gauges, sourceF: number): number {
  const { heatingSlope, coolingSlope } = RULES[figure];
  return Math.exp((heating ? heatingSlope : coolingSlope) * (sourceF - RATED_F));
}

function padOf(figure: number, { heating, water, roomGuessed, sourceF }: Gauges): number {
  if (water && figure === SOURCE) {
    if (heating) return WATER_COIL_PAD_F;
    return RULES[figure].pad + STOOD_PAD_PER_F * Math.max(0, sourceF - USUAL_ROOM_F);
  }
  return (
    RULES[figure].pad + (heating && roomGuessed && figure === AIR_COIL ? GUESSED_ROOM_PAD_F : 0)
  );
}

function grossSide({ values, heating, water, lowStage, spareF }: Gauges): Side | undefined {
  const mostApproachF = heating ? GROSS_F.coilUnderAir : GROSS_F.coilOverAir;
  if (values[SPLIT] >= (heating ? GROSS_F.heatingSplit : GROSS_F.coolingSplit)) return "indoor-air";
  if (heating && spareF < GROSS_F.overFreezeLimit) return "water-flow";
  if (!water && values[SOURCE] >= mostApproachF) return "outdoor-air";
  return !heating && !lowStage && values[SPLIT] < GROSS_F.leastCoolingSplit
    ? "capacity"
    : undefined;
}

function grossEvidence(side: Side, { values, spareF }: Gauges): string {
  if (side === "water-flow") return `FP1 runs within ${Math.ceil(spareF)} deg F of fp1Limit`;
  const figure = side === "outdoor-air" ? SOURCE : SPLIT;
  return `the ${FIGURES[figure].title} is ${Math.round(values[figure])} deg F`;
}
