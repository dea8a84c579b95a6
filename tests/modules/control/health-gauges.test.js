import { MINUTE_MS } from "../../../modules/base/timeline";
import { AIR_COIL, CURRENT, SOURCE, SPLIT } from "../../../modules/control/watch/health/figures";
import { Gauges } from "../../../modules/control/watch/health/gauges";
import { Panel } from "../../../modules/control/watch/panel";
import { RUNNING } from "../../../modules/model/sensors/sensor";
import { Reading } from "../../../modules/model/sensors/table";
import { Out } from "../../../modules/model/signals";

const USUAL = { SAT: 95, RAT: 70, OAT: 50, OCT: 42, FP1: 44, FP2: 100, AMPS: 10 };

/** Gives a function that shows the gauges some samples of a unit, and says if the last was steady. */
function unit(water = false) {
  const gauges = new Gauges();
  const take = (samples, given = {}) => {
    const { without = [], air = "right", coils = "right", verdict = "right" } = given;
    const { draw = "flowing", outputs = Out.compressor, ran = 10, steady = 10, alone = 10 } = given;
    const readings = [];
    for (const name in USUAL) readings[Reading[name]] = given[name] ?? USUAL[name];
    const panel = Object.assign(new Panel({ disbelieved: 0 }, water), { verdict });
    for (const [witness, showing] of [
      [panel.air, air],
      [panel.coils, coils],
    ]) {
      witness.showing = showing;
      for (const sensor of [witness.first, witness.second]) {
        const sound = !without.some((name) => Reading[name] === sensor.index);
        Object.assign(sensor, { sound, valueF: readings[sensor.index], startF: 55 });
      }
    }
    const checks = {
      way: 1,
      ...given,
      panel,
      current: { shows: (asked) => asked === draw },
      sinceSwitchMs: ran * MINUTE_MS,
      steadyMs: steady * MINUTE_MS,
      aloneMs: alone * MINUTE_MS,
    };
    let taken;
    for (let i = 0; i < samples; i++) taken = gauges.take(checks, outputs, readings);
    return taken;
  };
  return { gauges, take };
}

describe("steady running", () => {
  test.each([
    [{ steady: 6 }, true],
    [{ steady: 5.5 }, false],
    [{ outputs: 0 }, false],
    [{ verdict: "wrong" }, false],
    [{ verdict: "still" }, false],
    [{ verdict: "nothing" }, true],
  ])("E12 with %j it is %s", (given, steady) => {
    expect(unit().take(12, given)).toBe(steady);
  });

  test.each([
    ["the fan's speed", {}, { outputs: Out.compressor | Out.fanHigh }],
    ["the stage", { twoStage: true, lowStage: true }, { twoStage: true, lowStage: false }],
  ])("E12 takes only the source coil for 6 min after a change of %s", (_, low, high) => {
    const { gauges, take } = unit();
    expect([take(12, low), gauges.high]).toEqual([true, false]);
    const taken = (samples) =>
      take(samples, high) && [...gauges.values].map((it) => !Number.isNaN(it));
    expect(taken(12)).toEqual([false, true, false, false]);
    expect([taken(1), gauges.high]).toEqual([[true, true, false, true], true]);
  });
});

test("E13 a water coil's margin over its freeze limit is known while FP1 is believed", () => {
  const { gauges, take } = unit(true);
  take(1, { waterCoilLimitF: 30 });
  expect(gauges.spareF).toBe(14);
  take(1, { waterCoilLimitF: 30, without: ["FP1"] });
  expect(gauges.spareF).toBeNaN();
});

describe("a clean coil", () => {
  test.each([
    [{ OCT: 32 }, false],
    [{ OCT: 33 }, true],
    [{ OCT: 20, way: -1 }, true],
    [{ OAT: 47, without: ["OCT"] }, false],
    [{ OAT: 48, without: ["OCT"] }, true],
    [{ OAT: 20, without: ["OCT", "OAT"] }, true],
    [{ OCT: 20, without: ["OAT"] }, false],
  ])("E12 after 25 min of %j it is %s", (given, clean) => {
    const { take } = unit();
    take(12);
    expect([take(49, given), take(1, given)]).toEqual([true, clean]);
  });

  test.each([
    [{ OCT: 39 }, false],
    [{ OCT: 40 }, true],
    [{ OCT: 20, steady: 0 }, true],
    [{ OCT: 20, steady: 0, outputs: 0 }, false],
    [{ OAT: 40, without: ["OCT"], outputs: 0 }, true],
    [{ OAT: 40, without: ["OCT"] }, false],
  ])("E12 one that may be frosted is clean after %j: %s", (given, clean) => {
    const { take } = unit();
    take(1, given);
    expect(take(12, { OCT: 30 })).toBe(clean);
  });

  test("E12 gathers no frost at rest", () => {
    const { take } = unit();
    take(1);
    take(60, { OCT: 20, outputs: 0 });
    expect(take(1, { OCT: 20 })).toBe(true);
  });

  test("E12 a water coil is always clean", () => {
    expect(unit(true).take(60, { FP1: 30, FP2: 30 })).toBe(true);
  });
});

describe("the figures", () => {
  const measured = (water, given) => {
    const { gauges, take } = unit(water);
    take(12);
    take(1, given);
    return gauges;
  };

  test.each([
    [{}, 25],
    [{ way: -1, SAT: 52 }, 18],
    [{ alone: 9.5 }, NaN],
    [{ air: "faint" }, NaN],
    [{ without: ["SAT"] }, NaN],
    [{ without: ["RAT"] }, NaN],
  ])("E12 with %j the air split is %d", (given, splitF) => {
    expect(measured(false, given).values[SPLIT]).toBe(splitF);
  });

  test.each([
    [{ AMPS: 1 }, 1],
    [{ AMPS: 0.9 }, NaN],
    [{ AMPS: RUNNING }, NaN],
    [{ draw: "unknown" }, NaN],
    [{ without: ["OAT"] }, NaN],
  ])("E12 with %j the current is %d", (given, amps) => {
    expect(measured(false, given).values[CURRENT]).toBe(amps);
  });

  test.each([
    [false, {}, 50, 8],
    [false, { way: -1, OCT: 70 }, 50, 20],
    [false, { coils: "faint" }, 50, 8],
    [false, { coils: "still" }, 50, NaN],
    [false, { without: ["OCT"] }, 50, NaN],
    [false, { without: ["OAT"] }, NaN, NaN],
    [false, { without: ["OAT"], way: -1 }, 85, NaN],
    [true, { ran: 29.5 }, 55, 11],
    [true, { way: -1, FP1: 75 }, 55, 20],
    [true, { ran: 30 }, 55, NaN],
    [true, { ran: 59.5 }, 55, NaN],
    [true, { ran: 60 }, NaN, NaN],
    [true, { without: ["FP1"] }, NaN, NaN],
  ])("E12 on water %s, with %j, the source is %d and its approach %d", (water, given, ...both) => {
    const { sourceF, values } = measured(water, given);
    expect([sourceF, values[SOURCE]]).toEqual(both);
  });

  test.each([
    [{}, 30, false],
    [{ way: -1, FP2: 45 }, 25, false],
    [{ without: ["RAT"] }, 28, true],
    [{ without: ["FP2"] }, NaN, false],
  ])("E12 with %j the air coil's approach is %d, and the room a guess: %s", (given, ...both) => {
    const { values, roomGuessed } = measured(true, given);
    expect([values[AIR_COIL], roomGuessed]).toEqual(both);
  });
});
