import { HOUR_MS, MINUTE_MS } from "../../../modules/base/timeline";
import { Context } from "../../../modules/control/context";
import { Backup } from "../../../modules/control/watch/backup";
import { AMPS_BIT } from "../../../modules/control/watch/current";
import { Fitness } from "../../../modules/control/watch/fitness";
import { Panel } from "../../../modules/control/watch/panel";
import { StuckOn } from "../../../modules/control/watch/stuck-on";
import { SIGNS } from "../../../modules/model/problems";
import { ABSENT } from "../../../modules/model/sensors/sensor";
import { Reading, SENSOR_NAMES } from "../../../modules/model/sensors/table";

/** What the checks see, with the sensors and the current in the test's hands. Samples are 30 s apart. */
function bench(temperatures, { water = false, ...config } = {}) {
  const readings = SENSOR_NAMES.map(() => ABSENT);
  const context = new Context({ heaters: 1, ...config }, readings);
  const panel = new Panel(context, water);
  const current = { draw: "unknown", lacking: false, shows: (draw) => draw === current.draw };
  const read = (values) => {
    for (const name in values) readings[Reading[name]] = values[name];
    panel.read();
  };
  read(temperatures);
  return { context, panel, current, read, has: (sign) => context.problems.has(SIGNS[sign]) };
}

/** The number of the sample at which `step` first gives true, or none in half an hour. */
function samplesUntil(step) {
  for (let count = 1; count <= 60; count++) if (step()) return count;
  return undefined;
}

describe("a compressor's fitness", () => {
  function compressor(config) {
    const rig = bench({ SAT: 70, RAT: 70 }, config);
    const { context, panel, current } = rig;
    const heatSource = {};
    const fitness = new Fitness(context, heatSource, panel, current);
    const show = (samples, verdict, { settled = true, blamed = false, cooling = false } = {}) => {
      panel.verdict = panel.air.showing = verdict;
      for (let i = 0; i < samples; i++) fitness.sample(cooling, settled, blamed);
      return fitness.phase;
    };
    const wait = (ms, cooling = false) => {
      context.time.moveTo(context.time.nowMs + ms);
      fitness.update(cooling);
      return fitness.phase;
    };
    const until = (verdict, options) => {
      const { phase } = fitness;
      return samplesUntil(() => show(1, verdict, options) !== phase);
    };
    const retry = (wrongWay, accusers = panel.air.bits) => {
      fitness.resume(wrongWay, accusers);
      wait(5 * MINUTE_MS);
    };
    return { ...rig, fitness, heatSource, show, wait, until, retry };
  }

  test.each([
    ["still", "not-running"],
    ["wrong", "wrong-way"],
  ])("E2 E3 nine minutes that show %s are %s, unless a sensor is blamed", (verdict, sign) => {
    const { until, has } = compressor();
    expect(until(verdict, { blamed: true })).toBeUndefined();
    expect([until(verdict), has(sign)]).toEqual([19, true]);
  });

  test.each([
    ["still", 3, "right", true, 12],
    ["still", 4, "right", true, 19],
    ["wrong", 3, "right", true, 12],
    ["wrong", 4, "right", true, 19],
    ["still", 3, "wrong", true, 12],
    ["still", 3, "faint", true, 9],
    ["wrong", 3, "faint", true, 12],
    ["wrong", 3, "faint", false, 9],
  ])(
    "E2 E3 five minutes of %s, then %d samples of %s (settled %s), leave %d to go",
    (verdict, samples, between, settled, left) => {
      const { show, until } = compressor();
      show(10, verdict);
      show(samples, between, { settled });
      expect(until(verdict)).toBe(left);
    },
  );

  test.each([
    [8, undefined],
    [9, 10],
  ])("E2 what is hidden goes on only if it was plain for 4 min (%d samples)", (samples, left) => {
    const { show, until } = compressor();
    show(samples, "still");
    expect(until("nothing")).toBe(left);
  });

  test("E3 E4 the valve shifts for 10 s, 10 s after the stop, and trials come in 5 min and an hour", () => {
    const { until, wait, heatSource } = compressor();
    const around = (ms) => [wait(ms - 1), wait(1), heatSource.movesValve];
    until("wrong");
    expect(around(10_000)).toEqual(["stopping", "moving-valve", true]);
    expect(around(10_000)).toEqual(["moving-valve", "waiting", false]);
    expect(around(5 * MINUTE_MS)).toEqual(["waiting", "trial", false]);
    expect(until("wrong")).toBe(7);
    expect(around(HOUR_MS)).toEqual(["waiting", "trial", false]);
  });

  test("E4 a trial is passed by 2 min of effect without a break, once it has settled", () => {
    const { retry, show, until, has } = compressor();
    retry(false);
    expect(show(8, "right", { settled: false })).toBe("trial");
    show(1, "faint");
    expect([until("right"), has("not-running")]).toEqual([5, false]);
  });

  test("E2 E10 a suspicion fades while a sensor is blamed for it", () => {
    const { show, until } = compressor();
    show(10, "still");
    show(8, "still", { blamed: true });
    expect(until("still")).toBe(11);
  });

  test("E4 a sample that shows nothing is no break in a trial's 2 min of effect", () => {
    const { retry, show, until } = compressor();
    retry(false);
    show(3, "right");
    show(1, "nothing");
    expect(until("right")).toBe(2);
  });

  test("E3 E4 a call the other way is tried at once, but only after the valve has been shifted", () => {
    const { until, wait } = compressor();
    until("wrong");
    const phases = [1, 9999, 1, 9999, 1].map((ms) => wait(ms, true));
    expect(phases).toEqual(["stopping", "moving-valve", "moving-valve", "waiting", "trial"]);
  });

  test("E4 a call the other way is tried at once after a restart too", () => {
    const { fitness, wait } = compressor();
    fitness.resume(false, AMPS_BIT);
    expect([wait(1), wait(1, true)]).toEqual(["waiting", "trial"]);
  });

  test.each([
    ["nothing", "trial"],
    ["still", "waiting"],
  ])("E4 with no backup, still air and coils that show %s leave it in %s", (coils, phase) => {
    const { read, panel, show } = compressor({ heaters: 0 });
    read({ OAT: 47, OCT: 47 });
    panel.coils.showing = coils;
    expect(show(19, "still")).toBe(phase);
  });

  test("E4 with no backup, a trial runs on, and is passed at 15 min if its accuser has been set aside", () => {
    const { show, until, context } = compressor({ heaters: 0 });
    show(19, "still");
    expect(show(20, "still")).toBe("trial");
    context.disbelieved = (1 << Reading.SAT) | (1 << Reading.RAT);
    expect(until("faint")).toBe(11);
  });

  test.each([
    [-2, "fit"],
    [2, "waiting"],
  ])(
    "E10 cooling with no current, and air that moves %d °F a sample, ends a trial as %s",
    (stepF, phase) => {
      const { retry, until, current, panel, fitness } = compressor();
      retry(false, AMPS_BIT);
      current.lacking = true;
      panel.air.first.stepF = stepF;
      until("right", { cooling: true });
      expect(fitness.phase).toBe(phase);
    },
  );

  test("E4 a trial keeps the first name of the problem", () => {
    const { retry, until, has } = compressor();
    retry(false);
    until("wrong");
    expect([has("not-running"), has("wrong-way")]).toEqual([true, false]);
  });

  test.each([
    ["right", 16, "fit", true],
    ["likely", 30, "waiting", false],
  ])("E10 a trial with no current that shows %s ends in %d samples, as %s", (verdict, ...end) => {
    const { retry, until, current, fitness } = compressor();
    retry(false, AMPS_BIT);
    current.lacking = true;
    expect([until(verdict), fitness.phase, fitness.belied]).toEqual(end);
  });

  test.each([
    [false, 0, undefined, "trial"],
    [true, 0, 30, "waiting"],
    [true, 1 << Reading.SAT, 30, "fit"],
  ])(
    "E4 15 min that show nothing, with wrong-way %s and sensors %d set aside, end at %s as %s",
    (wrongWay, disbelieved, ...end) => {
      const { retry, until, context, fitness } = compressor();
      retry(wrongWay);
      context.disbelieved = disbelieved;
      expect([until("nothing"), fitness.phase]).toEqual(end);
    },
  );

  test.each([
    [AMPS_BIT, "fit"],
    [AMPS_BIT | (1 << Reading.SAT), "trial"],
  ])("E4 current passes a trial only if AMPS alone accused it (%d)", (accusers, phase) => {
    const { retry, wait, current } = compressor();
    retry(false, accusers);
    current.draw = "flowing";
    expect(wait(1)).toBe(phase);
  });
});

describe("a compressor with its relay open", () => {
  function stopped(temperatures, { way = 1, ran = false, water = "FP2" in temperatures } = {}) {
    const rig = bench(temperatures, { water });
    const stuckOn = new StuckOn(rig.context, rig.panel, rig.current);
    let sinceSwitchMs = 0;
    stuckOn.begin(way, ran);
    const sample = (freezing) =>
      stuckOn.sample({ way, sinceSwitchMs: (sinceSwitchMs += 30_000) }, freezing);
    const hold = (samples, values) => {
      rig.read(values);
      for (let i = 0; i < samples; i++) sample();
    };
    const until = (values, freezing) => {
      const { sign } = stuckOn;
      rig.read(values);
      return samplesUntil(() => {
        sample(freezing);
        return stuckOn.sign !== sign;
      });
    };
    return { ...rig, stuckOn, hold, until };
  }

  test.each([
    [1, { OAT: 60, OCT: 60 }, { OCT: 50 }, 5],
    [1, { OAT: 60, OCT: 60 }, { OCT: 51 }, undefined],
    [1, { OAT: 58, OCT: 60 }, { OCT: 50 }, 5],
    [1, { OAT: 57, OCT: 60 }, { OCT: 50 }, undefined],
    [1, { OAT: 50, OCT: 50 }, { OCT: 35 }, 5],
    [1, { OAT: 50, OCT: 50 }, { OCT: 34 }, undefined],
    [1, { OAT: 50, OCT: 50 }, { OCT: 29 }, 5],
    [-1, { OAT: 80, OCT: 80 }, { OCT: 90 }, 5],
    [-1, { OAT: 90, OCT: 80 }, { OCT: 90 }, undefined],
    [-1, { OCT: 80 }, { OCT: 100 }, undefined],
    [1, { FP2: 74, FP1: 50 }, { FP2: 86, FP1: 45 }, 5],
    [1, { FP2: 75, FP1: 50 }, { FP2: 86, FP1: 45 }, undefined],
    [1, { FP2: 70, FP1: 50 }, { FP2: 85, FP1: 45 }, undefined],
    [1, { FP2: 74, FP1: 50 }, { FP2: 86, FP1: 46 }, undefined],
    [1, { FP2: 70, FP1: 50 }, { FP2: 131 }, 5],
    [1, { FP2: 70, FP1: 50 }, { FP2: 130 }, undefined],
    [1, { FP2: 125, FP1: 50 }, { FP2: 135 }, undefined],
    [-1, { FP2: 70, FP1: 80 }, { FP1: 131 }, 5],
  ])("E5 way %d, coils at %j that go to %j are driven at sample %s", (way, from, to, at) => {
    const { until, stuckOn } = stopped(from, { way });
    expect([until(to), stuckOn.sign]).toEqual([at, at && "driven"]);
  });

  test.each([
    [1, { FP1: 28 }, "fp1", 3],
    [1, { FP1: 29 }, "fp1", undefined],
    [1, { FP1: 28 }, "fp2", undefined],
    [-1, { FP2: 28 }, "fp2", 3],
    [-1, { FP2: 28 }, undefined, undefined],
  ])("E5 way %d, a fall from 35F to %j under limit %s freezes at sample %s", (way, to, low, at) => {
    const { until, stuckOn } = stopped({ FP1: 35, FP2: 35 }, { way });
    expect([until(to, low), stuckOn.sign]).toEqual([at, at && "freezing"]);
  });

  test.each([
    [{ OAT: 50, OCT: 44 }, {}, 40],
    [{ OAT: 50, OCT: 45 }, {}, undefined],
    [{ OAT: 50, OCT: 40 }, { OCT: 42 }, 40],
    [{ OAT: 50, OCT: 40 }, { OCT: 43 }, undefined],
    [{ OAT: 50, OCT: 40 }, { OAT: 47 }, undefined],
    [{ FP2: 100, FP1: 40 }, { FP2: 98, FP1: 42 }, 40],
    [{ FP2: 100, FP1: 40 }, { FP2: 97 }, undefined],
    [{ FP2: 100, FP1: 40 }, { FP1: 43 }, undefined],
  ])("E5 coils that stop at %j and go to %j are still apart at sample %s", (from, to, at) => {
    const { until, stuckOn } = stopped(from, { ran: true });
    expect([until(to), stuckOn.sign]).toEqual([at, at && "apart"]);
  });

  // In four samples, the weather or the loop is allowed 1 °F of the move.
  test.each([
    ["OCT by 8 °F", { OAT: 60, OCT: 60 }, { OCT: 51 }, { OCT: 45 }, 1],
    ["FP2 by 10 °F", { FP2: 75, FP1: 50 }, { FP2: 86, FP1: 40 }, { FP2: 95 }, 1],
    ["a scorching FP2 by 10 °F", { FP2: 125, FP1: 50 }, { FP2: 136 }, { FP2: 145 }, 1],
    ["FP1 by only 3 °F", { FP2: 70, FP1: 50 }, { FP2: 95, FP1: 46 }, { FP1: 40 }, 5],
  ])(
    "E5 2 min that leave %s moved: from %j to %j, then %j is driven at sample %d",
    (_, from, to, further, at) => {
      const { hold, until } = stopped(from);
      hold(4, to);
      expect(until(further)).toBe(at);
    },
  );

  test("E5 a rise of OAT may be the sun's, until an hour after heating has stopped", () => {
    const { hold, until } = stopped({ OAT: 50, OCT: 65 });
    hold(109, {});
    expect(until({ OAT: 60, OCT: 50 })).toBe(10 + 5);
  });

  test("E5 a coil is freezing while it is still 6 °F down at the end of its minute", () => {
    const after = (samples) => {
      const { hold, until } = stopped({ FP1: 35, FP2: 35 });
      hold(samples, { FP1: 28 });
      return until({}, "fp1");
    };
    expect([after(1), after(2)]).toEqual([3, undefined]);
  });

  test("E5 a coil that stays driven by 10 °F is an effect, though no pair can tell", () => {
    const { until } = stopped({ OAT: 60, OCT: 60 });
    expect([until({ OCT: 45 }), until({})]).toEqual([5, 15 + 7]);
  });

  test("E5 once it has ended, the same coils don't raise it again", () => {
    const { until } = stopped({ OAT: 50, OCT: 40 }, { ran: true });
    expect([until({}), until({}), until({})]).toEqual([40, 7, undefined]);
  });

  test("E5 the coils accuse no compressor that draws no current", () => {
    const { until, current } = stopped({ OAT: 60, OCT: 60 });
    current.draw = "resting";
    expect(until({ OCT: 45 })).toBeUndefined();
  });

  test.each([
    ["unbidden", "driven"],
    ["unknown", "driven"],
    ["resting", undefined],
  ])("E5 what the coils found, when the current is %s, is %s", (draw, sign) => {
    const { stuckOn, current } = stopped({ OAT: 60, OCT: 60 });
    stuckOn.raise("driven");
    current.draw = draw;
    stuckOn.update();
    expect([stuckOn.sign, stuckOn.inDoubt]).toEqual([sign, false]);
  });

  test.each([
    ["still", "unknown", 7],
    ["wrong", "unknown", undefined],
    ["likely", "unknown", undefined],
    ["still", "unbidden", undefined],
  ])("E5 only 3 min without effect end it: %s with current %s, at %s", (verdict, draw, at) => {
    const { stuckOn, panel, current, until } = stopped({ OAT: 60, OCT: 60 });
    stuckOn.raise("apart");
    panel.verdict = verdict;
    current.draw = draw;
    expect(until({})).toBe(at);
  });

  test.each([
    [{ OAT: 60, OCT: 60 }, 40],
    [{}, 1],
  ])("E5 the current is in doubt for 20 min, if other sensors can check it: %j", (fitted, at) => {
    const { stuckOn, current } = stopped(fitted);
    current.draw = "unbidden";
    stuckOn.update();
    const heard = () => {
      stuckOn.sample({ way: 1, sinceSwitchMs: 0 });
      stuckOn.update();
      return !stuckOn.inDoubt;
    };
    expect(samplesUntil(heard)).toBe(at);
  });
});

describe("the backup's heat", () => {
  function heaters(temperatures, config) {
    const rig = bench(temperatures, config);
    const backup = new Backup(rig.context, rig.panel.air.first, rig.panel.air.second);
    const until = (values, compressorOn = false, steadyMs = HOUR_MS) => {
      const cold = rig.has("cold-supply");
      return samplesUntil(() => {
        rig.read(values);
        backup.sample(true, compressorOn, steadyMs);
        return rig.has("cold-supply") !== cold;
      });
    };
    return { ...rig, backup, until };
  }

  test.each([
    [{ SAT: 68, RAT: 68 }, 71.9, false, 21],
    [{ SAT: 68, RAT: 68 }, 72, false, undefined],
    [{ SAT: 90, RAT: 68 }, 93, true, 21],
    [{ SAT: 90, RAT: 68 }, 94, true, undefined],
    [{ SAT: 60 }, 63, false, 21],
    [{ SAT: 60 }, 64, false, undefined],
  ])("E6 must add 4F: from %j to %dF, compressor %s, is cold at sample %s", (from, SAT, on, at) => {
    expect(heaters(from).until({ SAT }, on)).toBe(at);
  });

  test.each([
    [73, false, 21],
    [74, false, undefined],
    [73, true, undefined],
  ])(
    "E6 air that rose and then fell to %dF, compressor %s, is cold at sample %s",
    (SAT, on, at) => {
      const { until } = heaters({ SAT: 80 });
      until({ SAT: 100 }, on);
      expect(until({ SAT }, on)).toBe(at);
    },
  );

  test.each([
    [false, true, 5 * MINUTE_MS, 21],
    [false, true, 5 * MINUTE_MS - 1, undefined],
    [false, false, 0, undefined],
    [true, false, 0, 21],
    [true, true, 0, undefined],
  ])(
    "E6 furnace %s, compressor %s and steady for %d ms, is judged at %s",
    (furnace, on, ms, at) => {
      expect(heaters({ SAT: 68 }, { furnace }).until({}, on, ms)).toBe(at);
    },
  );

  test.each([
    [9, undefined],
    [10, 21],
  ])("E6 a rise is looked for only after 5 min off (%d samples)", (samples, at) => {
    const { backup, until } = heaters({ SAT: 90 });
    backup.sample(true, true, HOUR_MS);
    for (let i = 0; i < samples; i++) backup.sample(false, true, HOUR_MS);
    expect(until({}, true)).toBe(at);
  });

  test("E6 heaters that are back within 5 min beside a compressor can't mend it", () => {
    const { backup, until } = heaters({ SAT: 90 });
    expect(until({}, true)).toBe(21);
    backup.sample(false, true, HOUR_MS);
    expect(until({}, true)).toBeUndefined();
  });

  test("E6 asks for another pass when its finding changes, and only then", () => {
    const { backup, context } = heaters({ SAT: 68 });
    const asksAgain = (cold) => {
      context.time.moveTo(0);
      backup.report(cold);
      return context.time.nextMs === 0;
    };
    expect([false, true, true, false].map(asksAgain)).toEqual([false, true, false, true]);
  });

  test.each([
    [{ SAT: 90 }, HOUR_MS, 7],
    [{ SAT: 90 }, 0, undefined],
    [{ SAT: ABSENT }, 0, 1],
  ])("E6 is mended by 3 min of settled warmth, or the loss of SAT: %j, %d ms", (to, ms, at) => {
    const { backup, until } = heaters({ SAT: 68, RAT: 68 });
    backup.report(true);
    expect(until(to, false, ms)).toBe(at);
  });
});
