import { HOUR_MS, MINUTE_MS } from "../../../modules/base/timeline";
import { SENSOR_NAMES } from "../../../modules/model/sensors/table";
import { DIGITAL_INPUTS, OUTPUTS } from "../../../modules/model/signals";
import {
  allCases,
  failureLines,
  runCases,
  sliceCases,
} from "../../../tools/check/campaign/campaign";
import { chosen } from "../../../tools/check/campaign/cases";
import { faultsOfSignal } from "../../../tools/check/campaign/expectations/list";
import { MOST_HARM } from "../../../tools/check/campaign/harms";
import { replayDay } from "../../../tools/check/campaign/measured";
import { parseDay } from "../../../tools/check/campaign/measured-day";
import { faultsPage } from "../../../tools/check/campaign/page";
import { SETUPS } from "../../../tools/check/campaign/setups";
import { Trial } from "../../../tools/check/campaign/trial";
import { judge } from "../../../tools/check/campaign/verdict";

const CASES = allCases(1, []);
const caseOf = (only) => chosen(CASES, only)[0];
const NO_HARM = Object.fromEntries(Object.keys(MOST_HARM).map((harm) => [harm, 0]));

/** A made-up outcome: a warm house, in which each sign showed for a month. */
function verdictOn(testCase, changes) {
  const served = { calledMs: 0, compressorMs: 0, backupMs: 0 };
  const shownMs = testCase.signs.map(() => 720 * HOUR_MS);
  const sound = { raised: [], shownMs, coldestF: 70, overheatF: 0, harms: NO_HARM, served };
  return judge(testCase, { ...sound, ...changes });
}
const kindsOf = (testCase, changes) =>
  verdictOn(testCase, changes).failures.map(({ kind }) => kind);

function raised({ onsetMs, signs }, problem, afterMs, more) {
  const shownMs = signs.map(() => afterMs);
  return { problem, ms: onsetMs + afterMs, shownMs, isAlarm: true, alarmed: true, ...more };
}

test("a slice of the campaign passes", () => {
  expect(failureLines(runCases(sliceCases(1)))).toEqual([]);
});

test("every signal has an entry, and one without is refused by name", () => {
  for (const signal of [...DIGITAL_INPUTS, ...SENSOR_NAMES, ...OUTPUTS]) {
    expect(() => faultsOfSignal(signal, SETUPS[0])).not.toThrow();
  }
  expect(() => faultsOfSignal("pump", SETUPS[0])).toThrow("pump has no entry");
});

test("each case has a sign, or says why it can't be told", () => {
  const mute = CASES.filter((it) => it.fault && !it.signs.length && !it.expectation.untold);
  expect(mute.map(({ title }) => title)).toEqual([]);
  expect(new Set(CASES.map(({ title }) => title)).size).toBe(CASES.length);
});

describe("the judge", () => {
  const dead = caseOf("compressor dead, packaged-1 electric, cold snap, AMPS");
  const named = raised(dead, "not-running", 30_000);

  test.each([
    [[], { raised: [named] }],
    [["not named"], {}],
    [[], { shownMs: [30_000] }],
    [["named late"], { raised: [raised(dead, "not-running", 2 * MINUTE_MS)] }],
    [["no alarm"], { raised: [{ ...named, alarmed: false }] }],
    [["misnamed"], { raised: [named, raised(dead, "sensor", HOUR_MS)] }],
    [["false alarm"], { raised: [raised(dead, "weak", -HOUR_MS), named] }],
    [["cold house"], { raised: [named], coldestF: 40 }],
    [["abuse"], { raised: [named], harms: { ...NO_HARM, "hours iced": 12 } }],
  ])("finds %j in outcome %# of a dead compressor", (kinds, outcome) => {
    expect(kindsOf(dead, outcome)).toEqual(kinds);
  });

  test("excuses a cold house that nothing could heat", () => {
    const alone = caseOf("compressor dead, packaged-1 none, cold snap, default wiring");
    expect(kindsOf(alone, { coldestF: new Trial(alone).run().coldestF })).toEqual([]);
  });

  test("wants weak before a trip, and on the right side", () => {
    const slow = caseOf("indoor air slowly lost, deluxe-d electric, summer, every sensor");
    const weak = (side) => [raised(slow, "weak", HOUR_MS, { side })];
    expect(kindsOf(slow, { raised: weak("indoor air"), tripMs: slow.endMs })).toEqual([]);
    expect(kindsOf(slow, { raised: weak("water") })).toEqual(["wrong side"]);
    expect(kindsOf(slow, { raised: weak("indoor air"), tripMs: slow.onsetMs })).toEqual([
      "tripped before weak",
    ]);
  });

  test("puts what it measured in the manual", () => {
    const rowOf = (outcome) =>
      faultsPage([verdictOn(dead, outcome)]).match(/`compressor` dead.*/)[0];
    expect(rowOf({ raised: [named] })).toContain("`not-running` | 1 min of running with AMPS");
    expect(rowOf({})).toContain("**missed**");
  });
});

describe("the plant", () => {
  test("cools with the air splits of real units, and trips nothing", () => {
    for (const healthy of chosen(CASES, "healthy, electric, summer, default wiring")) {
      let splitF = 0;
      const { tripMs } = new Trial({ ...healthy, endMs: 18 * HOUR_MS }).run(({ plant }) => {
        if (plant.air.flow > 0) splitF = Math.max(splitF, plant.returnF - plant.air.supplyF);
      });
      expect(splitF).toBeGreaterThan(15);
      expect(splitF).toBeLessThan(29);
      expect(tripMs).toBeUndefined();
    }
  });

  test("freezes a water coil that has lost its flow, until the board locks out", () => {
    const outcome = new Trial(caseOf("water lost, deluxe-d electric, cold snap")).run();
    expect(outcome.harms["starts into a freezing coil"]).toBeGreaterThan(0);
    expect(outcome.raised.map(({ problem }) => problem)).toContain("lockout");
  });
});

describe("a measured day", () => {
  const HEAD = "od_power,id_power,oa_temp,sa_temp,zn_temp,stg\n";

  test("is replayed with its short rests drawn out", () => {
    const cycle = "1400,150,90,56,77,1\n".repeat(12) + "40,15,90,66,77,0\n".repeat(3);
    expect(replayDay(parseDay(HEAD + cycle.repeat(3), "day.csv")).summary).toMatch(
      /^raised nothing/,
    );
  });

  test.each([
    [HEAD, "day.csv: it has no rows"],
    ["a,b\n1,2\n", "day.csv: it has no column od_power"],
    [`${HEAD}1400,150,90,,77,1\n`, "day.csv: row 2: sa_temp"],
  ])("is refused with the cause %#", (text, message) => {
    expect(() => parseDay(text, "day.csv")).toThrow(message);
  });
});
