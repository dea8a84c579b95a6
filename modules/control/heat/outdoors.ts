import { NEVER, SECOND_MS, Stopwatch } from "../../base/timeline";
import { Reading } from "../../model/sensors/table";
import { SIGNS } from "../../model/problems";
import type { Context } from "../context";
import type { BackupConfig } from "./config";

export const HYSTERESIS_F = 2;
const STEADY_MS = 30 * SECOND_MS;

/** Which of the two lockouts the weather has brought on. Only this reads `OAT` for them. */
export class Outdoors {
  tooMildForBackup = false;
  tooColdForCompressor = false;
  /** Whether they go by a building's shared temperature, for want of `OAT`. */
  shared = false;
  /** As of the last pass: the limits, and whether there was a call for heat. */
  private aboveF = NEVER;
  private belowF = NEVER;
  private serving = false;
  private readonly changed: Stopwatch;

  constructor(private readonly context: Context<BackupConfig>) {
    this.changed = new Stopwatch(context.time);
  }

  update(heating: boolean): void {
    const context = this.context;
    const { config } = context;
    if (!config.hasLockouts && this.aboveF === NEVER && this.belowF === NEVER) return;
    const { auxLockoutAboveF: aboveF, compressorLockoutBelowF: belowF } = config;
    const lacking = config.hasLockouts && !context.believes(Reading.OAT);
    const sharedF = lacking ? context.sharedOutdoorF : undefined;
    const unknown = lacking && sharedF === undefined;
    const tooMild =
      aboveF !== undefined &&
      !unknown &&
      this.above(sharedF, this.tooMildForBackup ? aboveF - HYSTERESIS_F : aboveF);
    const tooCold =
      belowF !== undefined &&
      !unknown &&
      this.below(sharedF, this.tooColdForCompressor ? belowF + HYSTERESIS_F : belowF);

    // One wild reading mustn't take a call from the source that is serving it.
    const own = sharedF === undefined && !this.shared;
    const sameLimits = (aboveF ?? NEVER) === this.aboveF && (belowF ?? NEVER) === this.belowF;
    const serving = heating && this.serving && own && sameLimits;
    const differs = tooMild !== this.tooMildForBackup || tooCold !== this.tooColdForCompressor;
    this.serving = heating;
    this.aboveF = aboveF ?? NEVER;
    this.belowF = belowF ?? NEVER;
    if (serving && differs && !this.changed.heldFor(true, STEADY_MS)) return;
    this.changed.runWhile(false);
    this.shared = sharedF !== undefined;
    this.tooMildForBackup = tooMild;
    this.tooColdForCompressor = tooCold;
    const unread = unknown && !(context.disbelieved & (1 << Reading.OAT));
    context.problems.set(SIGNS["lockouts-lifted"], unread);
  }

  private above(sharedF: number | undefined, limitF: number): boolean {
    return sharedF === undefined ? this.context.above(Reading.OAT, limitF) : sharedF > limitF;
  }

  private below(sharedF: number | undefined, limitF: number): boolean {
    return sharedF === undefined ? this.context.below(Reading.OAT, limitF) : sharedF < limitF;
  }
}
