import { FIGURES } from "../../../model/health";

const BAND_F = 10;
export const TWO_BANDS_F = 2 * BAND_F;
const BANDS = 8;
const FIRST_BAND_F = Object.freeze({ heating: 0, cooling: 40 });
/** For each direction, stage and band of the source's temperature. */
export const CELLS = 2 * 2 * BANDS * FIGURES.length;

/** In samples, which are a minute apart. */
const USABLE = 45;
const LEARNT = 600;

/** The way that a unit is running. */
export interface Conditions {
  readonly heating: boolean;
  readonly high: boolean;
  readonly sourceF: number;
}

/** A unit's own healthy figures. */
export class Baseline {
  readonly means = new Float32Array(CELLS);
  readonly counts = new Uint16Array(CELLS);

  /** That of these conditions, or else of the next band's. It is undefined if neither is learnt. */
  healthy(figure: number, conditions: Conditions): number | undefined {
    const band = this.learntBand(figure, conditions);
    return band < 0 ? undefined : this.means[cellOf(figure, conditions, band)];
  }

  /** Whether `healthy` goes by a colder band, whose source was up to `TWO_BANDS_F` under this one. */
  isFromColder(figure: number, conditions: Conditions): boolean {
    return this.learntBand(figure, conditions) < bandOf(conditions);
  }

  /** A band that is learnt stays as it is, or a slow decline would be followed down. */
  learn(figure: number, conditions: Conditions, value: number): void {
    const cell = cellOf(figure, conditions, bandOf(conditions));
    if (this.counts[cell] >= LEARNT) return;
    this.means[cell] += (value - this.means[cell]) / ++this.counts[cell];
  }

  private learntBand(figure: number, conditions: Conditions): number {
    const band = bandOf(conditions);
    for (let step = 0; step < 3; step++) {
      const near = step === 2 ? band - 1 : band + step;
      const learnt = this.counts[cellOf(figure, conditions, near)] >= USABLE;
      if (near >= 0 && near < BANDS && learnt) return near;
    }
    return -1;
  }
}

function bandOf({ heating, sourceF }: Conditions): number {
  const firstF = heating ? FIRST_BAND_F.heating : FIRST_BAND_F.cooling;
  return Math.max(0, Math.min(BANDS - 1, Math.floor((sourceF - firstF) / BAND_F)));
}

function cellOf(figure: number, { heating, high }: Conditions, band: number): number {
  return ((Number(heating) * 2 + Number(high)) * BANDS + band) * FIGURES.length + figure;
}
