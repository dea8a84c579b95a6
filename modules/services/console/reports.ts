import { freezeGenerators } from "../../base/freeze";
import { formatTime } from "../../base/quantities";
import { describeFault } from "../../model/faults";
import { causedLockout, type FaultEntry, type HistoryReader } from "../../model/history";
import { formatReadings } from "../../model/sensors/table";
import { type DigitalInput, levelWords, type Output } from "../../model/signals";
import type { HealthReport } from "../../model/health";
import type { Status } from "../../model/status";

function row(label: string, text: string | number): string {
  return `${label.padEnd(15)} ${text}`;
}

export function* statusLines(status: Status): Generator<string> {
  const { code, title, check } = describeFault(status.fault, status.sensors);
  yield status.summary;
  yield row("unit", status.unit);
  yield row("state", status.state + (status.trips > 0 ? ` (trips: ${status.trips})` : ""));
  yield row("demand", status.demand);
  yield row("fault", status.fault === "none" ? "none" : `${status.fault} (code ${code}, ${title})`);
  if (status.fault !== "none") yield row("check", check);
  yield row("problem", status.problem);
  for (const { grade, title, evidence, sensors, check, time, sinceMs } of status.problems) {
    yield row(grade, `${title}, since ${time ?? `uptime ${wholeSeconds(sinceMs)}`}`);
    const seen = [evidence, formatReadings(sensors)].filter(Boolean).join("; ");
    if (seen) yield row("", seen);
    yield row("", `Check: ${check}`);
  }
  yield row("uptime", wholeSeconds(status.uptimeMs));
  const inputs = Object.entries(status.inputs).map(
    ([name, live]) => `${name} ${levelWords(name as DigitalInput)[Number(live)]}`,
  );
  if (inputs.length > 0) yield row("inputs", inputs.join(", "));
  const sensors = formatReadings(status.sensors);
  if (sensors) yield row("sensors", sensors);
  for (const [name, on] of Object.entries(status.outputs)) {
    yield row(name, `${on ? "on" : "off"}: ${status.reasons[name as Output]}`);
  }
  for (const note of status.notes) yield row("note", note);
}

export function* historyLines(history: HistoryReader): Generator<string> {
  const { counters, filterDue, resetReason, causes } = history.summary();
  yield row("powered", `${counters.poweredHours} h`);
  yield row("compressor", `${counters.compressorHours} h`);
  yield row("starts", counters.starts);
  yield row("defrosts", counters.defrosts);
  yield row("fan", `${counters.fanHours} h`);
  yield row("heat1", `${counters.heat1Hours} h`);
  yield row("heat2", `${counters.heat2Hours} h`);
  yield row("filter", `${counters.filterHours} h${filterDue ? ", due for a change" : ""}`);
  if (counters.estimatedKwh !== undefined) {
    const { estimatedCompressorKwh, estimatedFanKwh, estimatedBackupKwh } = counters;
    const parts = `compressor ${estimatedCompressorKwh}, fans ${estimatedFanKwh}, backup ${estimatedBackupKwh}`;
    yield row("energy", `${counters.estimatedKwh} kWh, estimated (${parts})`);
  }
  if (resetReason) yield row("last start", resetReason);
  const counts = Object.entries(causes).filter(([, times]) => times > 0);
  if (counts.length > 0) yield row("in its life", counts.map((pair) => pair.join(" ")).join(", "));
  let count = 0;
  for (const entry of history.faults()) {
    if (count++ === 0)
      yield `Faults, the newest first${entry.time ? "" : ", by the powered hour"}:`;
    yield* entryLines(entry);
  }
  if (count === 0) yield "No faults are recorded.";
}

function entryLines(entry: FaultEntry): string[] {
  const { cause, code, title, detail, lockout, demand, inputs, outputs, sensors } = entry;
  const meaning = [code > 0 && `code ${code}`, title, detail].filter(Boolean).join(", ");
  const locked = causedLockout(entry) ? ", locked out" : ", during a lockout";
  const repeats =
    entry.count > 1
      ? `, ${entry.count} times since ${when(entry.firstTime, entry.firstPoweredHours)}`
      : "";
  const state = [
    `demand ${demand}`,
    `inputs ${inputs.join(" ") || "none"}`,
    `outputs ${outputs.join(" ") || "none"}`,
    formatReadings(sensors),
    entry.compressorRanMs && `compressor had run ${formatTime(entry.compressorRanMs)}`,
  ];
  return [
    row(
      when(entry.time, entry.poweredHours),
      `${cause} (${meaning})${lockout ? locked : ""}${repeats}`,
    ),
    row("", state.filter(Boolean).join("; ")),
  ];
}

function when(time: string | undefined, poweredHours: number): string {
  return time ?? `${poweredHours} h`;
}

function wholeSeconds(timeMs: number): string {
  return formatTime(timeMs - (timeMs % 1000));
}

freezeGenerators(statusLines, historyLines);

export function healthLines({ hours, figures }: HealthReport): string[] {
  const lines = figures.map(({ title, percent }) => `The ${title} is ${percent} % of healthy.`);
  return [...lines, `${hours} h of steady running have been seen.`];
}
