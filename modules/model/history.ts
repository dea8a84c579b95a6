import { freeze } from "../base/freeze";
import type { DemandName } from "./demand";
import { describeFault, type Fault, FAULTS, type FaultWords } from "./faults";
import { type SignName, SIGNS } from "./problems";
import type { ShownReadings } from "./sensors/table";
import type { DigitalInput, Output } from "./signals";

/** Run time multiplied by the nameplate settings. There are none until one of those has been set. */
export interface EnergyReadings {
  readonly estimatedKwh?: number;
  readonly estimatedCompressorKwh?: number;
  readonly estimatedFanKwh?: number;
  readonly estimatedBackupKwh?: number;
}

/** The totals, as people read them. */
export interface CounterReadings extends EnergyReadings {
  readonly poweredHours: number;
  readonly compressorHours: number;
  readonly fanHours: number;
  readonly heat1Hours: number;
  readonly heat2Hours: number;
  /** Fan run since the filter reminder was reset. */
  readonly filterHours: number;
  readonly starts: number;
  readonly defrosts: number;
}

/** What the history keeps beside faults and problems. */
const EVENTS = freeze({
  restart: {
    title: "unexpected restart",
    check: "Measure the board's supply, and check the snubber on each relay and contactor coil.",
  },
  guard: {
    title: "the guard overruled the sequence",
    check: "Nothing in the unit. This is a bug in the firmware; please report it.",
  },
  update: { title: "the firmware was updated", check: "Nothing." },
  rollback: {
    title: "an update didn't start, and was rolled back",
    check:
      "Check the image, and the board's supply during the restart. It runs the firmware that it had.",
  },
});

const UNKNOWN = freeze({ check: "A later release recorded this; see its manual." });

export type BoardEvent = keyof typeof EVENTS;
export type Cause = Fault | SignName | BoardEvent;

export function meaningOf(cause: string, sensors: ShownReadings = {}): FaultWords {
  if (Object.hasOwn(FAULTS, cause)) return describeFault(cause as Fault, sensors);
  const { title = cause, check = "The trips that the history has." } =
    SIGNS[cause as SignName] ?? EVENTS[cause as BoardEvent] ?? UNKNOWN;
  return { code: 0, title, check };
}

/** A fault, and how things stood when it was last met. */
export interface FaultEntry {
  readonly cause: Cause;
  /** The flash code, or 0. */
  readonly code: number;
  readonly title: string;
  readonly check: string;
  /** Such as the reset reason, or "". */
  readonly detail: string;
  /** The board's total, which dates an entry even when the time of day isn't known. */
  readonly poweredHours: number;
  readonly uptimeMs: number;
  readonly demand: DemandName;
  /** Whether the unit was locked out once it was met, by this cause or by an earlier one. */
  readonly lockout: boolean;
  /** Those that were live. */
  readonly inputs: readonly DigitalInput[];
  /** The relays that were on as it was met, before any turned off for it. */
  readonly outputs: readonly Output[];
  readonly sensors: ShownReadings;
  /** Whether it counted towards a lockout. */
  readonly trip: boolean;
  /** Since its start, or 0 if it was off. An entry from release 0.1 doesn't say. */
  readonly compressorRanMs: number | undefined;
  /** Such as "2027-01-15T02:14:00Z", if the board learnt the time during that boot. */
  readonly time: string | undefined;
  /** How many times it was met, and when the first was. */
  readonly count: number;
  readonly firstPoweredHours: number;
  readonly firstTime: string | undefined;
  /** Whether it was last met since the last start, so that its uptime and any clock can date it. */
  readonly thisBoot: boolean;
  /** Only if the first was since then too. */
  readonly firstUptimeMs: number | undefined;
}

/** The causes that are always trips. */
export const TRIPS: readonly Cause[] = freeze(["hp", "lp", "fp1", "fp2", "co", "swapped"]);

/** Anything but a trip, such as a dip in the voltage, merely came during its lockout. */
export function causedLockout({ trip, lockout }: FaultEntry): boolean {
  return trip && lockout;
}

/** The status's note while `filterDue` holds. */
export const FILTER_DUE_NOTE = "the air filter is due for a change";

export interface HistorySummary {
  readonly counters: CounterReadings;
  readonly filterDue: boolean;
  /** Why the processor last started, or "" where that isn't known. */
  readonly resetReason: string;
  /** How often each cause has come in the board's life. */
  readonly causes: Readonly<Record<string, number>>;
}

export interface HistorySnapshot extends HistorySummary {
  /** The newest first. */
  readonly faults: readonly FaultEntry[];
}

export interface HistoryReader {
  summary(): HistorySummary;
  /** The newest first, one at a time, since all of them at once take much of a small heap. */
  faults(): Iterable<FaultEntry>;
}

export function snapshotOf(history: HistoryReader): HistorySnapshot {
  return { ...history.summary(), faults: [...history.faults()] };
}

/** Only the gate is given these, so that each write passes its limits. */
export interface HistoryKeeper extends HistoryReader {
  record(event: BoardEvent, detail: string): void;
  resetFilter(): void;
  /** Leaves the counters, and the counts of causes. */
  clearFaults(): void;
  erase(): void;
}
