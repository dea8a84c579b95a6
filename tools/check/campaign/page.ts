import { group } from "d3-array";
import { MINUTE_MS } from "../../../modules/base/timeline";
import { code, table } from "../../sim/display/markdown";
import { type Fault, nameOf } from "../../sim/plant/fault";
import { type Case, DEFAULT_WIRING, EVERY_SENSOR } from "./cases";
import { MOST_HARM } from "./harms";
import type { Verdict } from "./verdict";
import { duration } from "./words";

export const PAGE = "docs/use/single-faults.md";

/** Times are rounded up to one of these, so that the page changes only when the board does. */
const STEPS_MIN = [1, 5, 15, 30, 60, 120, 240, 480, 720, 1440, 2880, 5760, 8640, 12_960];

/** The manual's page, from the verdicts on every fault. */
export function faultsPage(all: readonly Verdict[]): string {
  const verdicts = all.filter(({ testCase }) => testCase.fault);
  const faults = [...group(verdicts, ({ testCase }) => titleOf(testCase))];
  const failed = verdicts.filter(({ failures }) => failures.length > 0).length;
  const untold = verdicts.filter(({ testCase }) => testCase.signs.length === 0);
  const told = new Set(verdicts.filter((it) => it.named).map(({ testCase }) => titleOf(testCase)));
  const reasons = [...group(untold, ({ testCase }) => testCase.expectation.untold ?? "")];
  const head = ["Fault", "Units", "`problem`", "How soon, and with which sensors", "The board"];
  return `<!-- Made from the campaign's results by npm run campaign -- --write. -->

# Single faults

These are the results of ${verdicts.length} runs of the firmware in [model houses](../develop/verification.md#the-campaign), of which ${failed} failed.
No real unit with a fault has been tried. Each time is the longest of any run, rounded up, and counts only while the fault shows.

${table(
  head,
  faults.flatMap(([title, runs]) => rowsOf(title, runs)),
)}

## What can't be told

A fault with a star is told with the sensors or on the units above, and not otherwise. The board may still raise a problem
for what follows from any of these, such as \`unserved\`. Faults of the alarm, the LEDs and a
damper aren't modelled, and the board has no sign of them.

${table(
  ["Why", "Faults"],
  reasons.map(([why, runs]) => [why, untoldList(runs, told)]),
)}
`;
}

function titleOf({ fault }: Case): string {
  const { kind, part, how } = fault as Fault;
  const isSignal = kind === "wire" || kind === "sensor" || kind === "load";
  return isSignal ? `${code(part)} ${how}` : nameOf(fault as Fault);
}

function unitsOf({ design, fault }: Case): string {
  if (design.furnace && fault?.part === "heat1") return "Furnace";
  return design.water ? "Water" : "Air";
}

/** A set-up whose settings need the outdoor sensors has them in its own default wiring. */
function sensorsOf({ wiring, setup }: Case): string {
  return wiring === DEFAULT_WIRING && setup.standard.includes("OAT") ? "OAT and OCT" : wiring;
}

/** One row, or one for each source where they differ. */
function rowsOf(title: string, runs: readonly Verdict[]): string[][] {
  const told = runs.filter(({ testCase }) => testCase.signs.length > 0);
  const sources = group(told, ({ testCase }) => unitsOf(testCase));
  const rows = [...sources].map(([source, some]) => [source, ...cellsOf(some)]);
  const same = rows.length === 2 && rows[0].slice(1).join() === rows[1].slice(1).join();
  return (same ? [["All", ...rows[0].slice(1)]] : rows).map((row) => [title, ...row]);
}

function cellsOf(runs: readonly Verdict[]): string[] {
  const problems = new Set(runs.flatMap(({ named }) => (named ? [code(named.problem)] : [])));
  const wirings = [...group(runs, ({ testCase }) => sensorsOf(testCase))];
  const times = wirings.map(([wiring, some]) => ({ wiring, time: timeOf(some) }));
  // More sensors are worth a word only where they tell it sooner than fewer do.
  const telling = times.filter(({ wiring, time }) => {
    const alike = times.filter((other) => other.wiring !== wiring && other.time === time);
    return !alike.some((other) => wiring === EVERY_SENSOR || other.wiring === DEFAULT_WIRING);
  });
  const when = telling.map(({ wiring, time }) =>
    wiring === DEFAULT_WIRING ? time : `${time} with ${wiring}`,
  );
  return [[...problems].sort().join(", ") || "None", when.join("; "), responseOf(runs)];
}

function timeOf(runs: readonly Verdict[]): string {
  const missed = runs.some(({ failures }) => failures.some(({ kind }) => kind === "not named"));
  if (missed) return "**missed**";
  const times = runs.flatMap(({ testCase: { signs, onsetMs }, named }) => {
    if (!named) return [];
    // Of the signs that it answered, the one that was due first gives the measure.
    const answered = signs.filter(({ problems }) => problems.includes(named.problem));
    const first = answered.reduce((one, other) => (other.withinMin < one.withinMin ? other : one));
    const ms = named.shownMs[signs.indexOf(first)];
    // The board may have found it some other way, before the sign showed at all.
    return [ms > 0 ? { ms, of: first.of } : { ms: named.ms - onsetMs, of: "failing" }];
  });
  if (times.length === 0) return "never showed for long enough";
  const { ms, of } = times.reduce((one, other) => (other.ms > one.ms ? other : one));
  const step = STEPS_MIN.find((minutes) => ms <= minutes * MINUTE_MS);
  const time = duration(step ? step * MINUTE_MS : ms);
  return of === "failing" ? time : `${time} of ${of}`;
}

/** What it mostly did with the calls for heat that followed, in houses with a backup. */
function responseOf(runs: readonly Verdict[]): string {
  const totals = { calledMs: 0, compressorMs: 0, backupMs: 0 };
  for (const { testCase, outcome, named } of runs) {
    const winter = testCase.climate.seasonAt(0) < 0;
    if (!named || !winter || testCase.design.backup === "none") continue;
    totals.calledMs += outcome.served.calledMs;
    totals.compressorMs += outcome.served.compressorMs;
    totals.backupMs += outcome.served.backupMs;
  }
  const words: string[] = [];
  if (runs.some(({ named }) => named?.alarmed)) words.push("Closes the alarm.");
  if (totals.compressorMs > totals.calledMs / 3) words.push("Runs the compressor.");
  else if (totals.backupMs > totals.calledMs / 3) words.push("Heats with the backup.");
  else if (totals.calledMs > 0) words.push("Gives little or no heat.");
  if (runs.some(({ failures }) => failures.length > 0)) words.push("**Fails some runs.**");
  return words.join(" ");
}

function untoldList(runs: readonly Verdict[], told: ReadonlySet<string>): string {
  const faults = [...group(runs, ({ testCase }) => titleOf(testCase))];
  const titles = faults.map(([title, some]) => {
    const cold = some.some(({ testCase }) => testCase.blind || testCase.expectation.shutsDown);
    const failed = some.some(({ failures }) => failures.length > 0);
    const iced = some.some(({ outcome }) => outcome.harms["hours iced"] > MOST_HARM["hours iced"]);
    const notes = [
      cold && "may leave the house cold",
      iced && "may ice a coil",
      failed && "**fails**",
    ].filter(Boolean);
    const name = told.has(title) ? `${title}\\*` : title;
    return notes.length > 0 ? `${name} (${notes.join("; ")})` : name;
  });
  return titles.join(", ");
}
