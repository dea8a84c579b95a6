import type { Packer } from "../base/packer";
import type { YieldToControl } from "../base/yield";
import { NotNow } from "./requests";
import type { Output, StatusSignal } from "./signals";

/**
 * The whole state of control at one moment, as bytes that only a replay can read. Each call writes
 * a few more, and says whether they were the last.
 */
export type Checkpoint = (out: Packer) => boolean;

/** All that control begins with at a boot, beside its settings. */
export interface Boot {
  readonly run: number;
  /** The uptime at which it was made. */
  readonly ms: number;
  /** The words that outlasted the restart, less the zeros at their end. */
  readonly retained: readonly number[];
}

/** What the recorder may read of control, beside its frames. */
export interface ControlTap {
  /** It moves on each time control starts afresh, and is 0 while there is none. */
  readonly run: number;
  /** Whether the last pass might have gone otherwise with the readings that the log has. */
  readonly passNeeded: boolean;
  /** How long after its deadline that pass came, in whole ms. It is negative if it came first. */
  readonly lateMs: number;
  /** Hears each random number that control takes, during the pass that takes it. */
  onDraw(listener: (value: number) => void): void;
  /** The names and values, in turn, of all the unit's settings. */
  settings(): string[];
  status(signal: StatusSignal): string;
  /** The code for why a relay or a status is as it is, or "". */
  reason(signal: Output | StatusSignal): string;
  /** It is true only until the first pass. */
  boot(): Boot;
  /** All of control's state, as it is now. It gives nothing if that changed while it yielded. */
  checkpoint(yieldToControl: YieldToControl): Checkpoint | undefined;
}

/** A log as the file that it is saved in. */
export interface LogFile {
  readonly bytes: number;
  /** Gives the next few bytes, which last until the next call. There are none at the end. */
  next(most: number): Uint8Array;
}

export interface LogKeeper {
  /** Whether it is writing out a copy of control's state, which takes under a second. */
  readonly checkpointing: boolean;
  /** All of it, or only what led up to the last lockouts. It refuses with an `InputError`. */
  open(part: "whole" | "lockouts"): LogFile;
}

export function openLog(log: LogKeeper | undefined, part: "whole" | "lockouts"): LogFile {
  if (!log) throw new NotNow("there is no log: the recorder is off, or has no partition");
  return log.open(part);
}
