// An entry is one short line of ASCII, in memory as in flash. docs/reference/storage.md lists its fields.
import { formatDate } from "../../base/dates";
import { freeze } from "../../base/freeze";
import { SECOND_MS } from "../../base/timeline";
import type { DemandName } from "../../model/demand";
import { FAULTS } from "../../model/faults";
import { type Cause, type FaultEntry, meaningOf, TRIPS } from "../../model/history";
import { SIGNS } from "../../model/problems";
import type { SensorReading } from "../../model/sensors/sensor";
import {
  isSensor,
  type SensorName,
  type ShownReadings,
  showReadings,
} from "../../model/sensors/table";
import { DIGITAL_INPUTS, In, Out, OUTPUTS, RELAYS } from "../../model/signals";
import type { UnitSignals } from "../../model/unit";
import { hoursOf } from "./counters";

/** How things stood when something was met. */
export interface Moment {
  readonly unit: UnitSignals | undefined;
  readonly poweredMs: number;
  readonly uptimeMs: number;
  readonly compressorRanMs: number;
  readonly demand: DemandName;
  readonly lockout: boolean;
  /** Bits of `In` and of `Out`. */
  readonly inputs: number;
  readonly outputs: number;
  readonly readings: ArrayLike<number>;
}

/** Before a cause: a trip, and a trip that was part of a lockout. */
export const TRIP = "?";
export const LOCKING_TRIP = "!";
/** Before a date that is of this boot, and so can still be found or corrected. */
export const THIS_BOOT = "@";

/** Format 1 has the fields up to `detail`. */
const At = freeze({
  cause: 0,
  powered: 1,
  uptime: 2,
  demand: 3,
  lockout: 4,
  inputs: 5,
  outputs: 6,
  sensors: 7,
  detail: 10,
  ran: 11,
  date: 12,
  count: 13,
  firstPowered: 14,
  firstDate: 15,
  moreSensors: 16,
});
const PLACED_SENSORS: readonly SensorName[] = freeze(["FP1", "FP2", "VAC"]);
const LONGEST_DETAIL = 64;
const LARGEST_READING = 999;

export function packEntry(
  cause: Cause,
  detail: string,
  at: Moment,
  utcMs: number | undefined,
): string {
  const sensors = showReadings(at.unit?.inputs ?? [], at.readings);
  const others = (Object.keys(sensors) as SensorName[]).filter(
    (it) => !PLACED_SENSORS.includes(it),
  );
  return [
    cause,
    seconds(at.poweredMs),
    seconds(at.uptimeMs),
    at.demand,
    at.lockout ? 1 : 0,
    at.inputs,
    at.outputs & RELAYS,
    ...PLACED_SENSORS.map((name) => bounded(sensors[name])),
    detail.slice(0, LONGEST_DETAIL).replace(/, ?|[^ -~]|[;@]/g, " "),
    seconds(at.compressorRanMs),
    THIS_BOOT + (utcMs === undefined ? "" : seconds(utcMs)),
    1,
    "",
    "",
    ...others.map((name) => `${name}=${bounded(sensors[name])}`),
  ].join();
}

export function unpackEntry(line: string): FaultEntry {
  const fields = line.split(",");
  const cause = causeOf(line);
  const count = Number(fields[At.count] ?? 1);
  const poweredHours = hoursOf(poweredSecondsOf(line) * SECOND_MS);
  const time = timeOf(fields[At.date]);
  const uptimeMs = Number(fields[At.uptime]) * SECOND_MS;
  const isThisBoot = (date: number): boolean => fields[date]?.[0] === THIS_BOOT;
  const sinceFirstSeconds =
    count > 1 ? poweredSecondsOf(line) - Number(fields[At.firstPowered]) : 0;
  const sensors = sensorsOf(fields);
  return {
    cause,
    ...meaningOf(cause, sensors),
    detail: fields[At.detail] ?? "",
    poweredHours,
    uptimeMs,
    demand: fields[At.demand] as DemandName,
    lockout: fields[At.lockout] === "1",
    inputs: DIGITAL_INPUTS.filter((input) => Number(fields[At.inputs]) & In[input]),
    outputs: OUTPUTS.filter((output) => Number(fields[At.outputs]) & Out[output]),
    sensors,
    trip: isTrip(line),
    compressorRanMs: fields[At.ran] ? Number(fields[At.ran]) * SECOND_MS : undefined,
    time,
    count,
    firstPoweredHours:
      count > 1 ? hoursOf(Number(fields[At.firstPowered]) * SECOND_MS) : poweredHours,
    firstTime: count > 1 ? timeOf(fields[At.firstDate]) : time,
    thisBoot: isThisBoot(At.date),
    firstUptimeMs: isThisBoot(count > 1 ? At.firstDate : At.date)
      ? uptimeMs - sinceFirstSeconds * SECOND_MS
      : undefined,
  };
}

export function causeOf(line: string): Cause {
  const marked = line[0] === TRIP || line[0] === LOCKING_TRIP;
  return line.slice(marked ? 1 : 0, line.indexOf(",")) as Cause;
}

export function isTrip(line: string): boolean {
  if (line[0] === TRIP || line[0] === LOCKING_TRIP) return true;
  // Format 1 has no marks.
  return TRIPS.includes(causeOf(line));
}

export function poweredSecondsOf(line: string): number {
  return parseInt(line.slice(line.indexOf(",") + 1));
}

export function isRepeat(newer: string, older: string): boolean {
  if (!older.startsWith(newer.slice(0, newer.indexOf(",") + 1))) return false;
  // The figures in a problem's evidence differ each time that it comes back.
  if (Object.hasOwn(SIGNS, causeOf(newer)) && !Object.hasOwn(FAULTS, causeOf(newer))) return true;
  return older.split(",")[At.detail] === newer.split(",")[At.detail];
}

/** The newer one's moment, with the count of both and the time of the first. */
export function merged(newer: string, older: string): string {
  const [fields, before] = [newer.split(","), older.split(",")];
  const once = before[At.count] === "1";
  fields[At.count] = String(Number(fields[At.count]) + Number(before[At.count]));
  fields[At.firstPowered] = before[once ? At.powered : At.firstPowered];
  fields[At.firstDate] = before[once ? At.date : At.firstDate];
  return fields.join();
}

/** Gives each date of this boot what `dateOf` makes of it, and of its powered time. */
export function redated(
  line: string,
  dateOf: (poweredMs: number, utcMs: number | undefined) => number,
): string {
  if (!line.includes(THIS_BOOT)) return line;
  const fields = line.split(",");
  const redate = (date: number, powered: number): void => {
    if (!fields[date].startsWith(THIS_BOOT)) return;
    fields[date] =
      THIS_BOOT + seconds(dateOf(Number(fields[powered]) * SECOND_MS, utcMsOf(fields[date])));
  };
  redate(At.date, At.powered);
  redate(At.firstDate, At.firstPowered);
  return fields.join();
}

function sensorsOf(fields: readonly string[]): ShownReadings {
  const sensors: ShownReadings = {};
  const take = (name: string, text = ""): void => {
    if (!text || !isSensor(name)) return;
    sensors[name] = Number.isNaN(Number(text)) ? (text as SensorReading) : Number(text);
  };
  PLACED_SENSORS.forEach((name, index) => take(name, fields[At.sensors + index]));
  for (const pair of fields.slice(At.moreSensors)) take(...(pair.split("=") as [string, string]));
  return sensors;
}

function utcMsOf(field = ""): number | undefined {
  return Number(field.replace(THIS_BOOT, "")) * SECOND_MS || undefined;
}

function timeOf(field: string | undefined): string | undefined {
  const utcMs = utcMsOf(field);
  return utcMs === undefined ? undefined : formatDate(utcMs);
}

function seconds(timeMs: number): number {
  return Math.floor(timeMs / SECOND_MS);
}

function bounded(reading: SensorReading | undefined): SensorReading | undefined {
  if (typeof reading !== "number") return reading;
  return Math.max(-LARGEST_READING, Math.min(LARGEST_READING, reading));
}
