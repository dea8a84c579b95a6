import { Baseline } from "../../../modules/control/watch/health/baseline";
import { AIR_COIL, CURRENT, SOURCE, SPLIT } from "../../../modules/control/watch/health/figures";
import { Health, TREND_STEP } from "../../../modules/control/watch/health/health";
import { packHealth, unpackHealth } from "../../../modules/control/watch/health/record";

function run(health, minutes, { split = 20, source = 12, airCoil = 25, amps = 10, ...rest } = {}) {
  const values = [split, source, airCoil, amps];
  const gauges = { heating: false, high: false, sourceF: 60, water: false, values, ...rest };
  for (let i = 0; i < minutes; i++) health.sample(gauges, rest.sound ?? true);
  return health;
}

const learnt = (figures) => run(new Health(), 45, figures);
const learnsAt = (health, figures) => {
  const total = () => health.baseline.counts.reduce((sum, count) => sum + count);
  const before = total();
  run(health, 1, figures);
  return total() > before;
};

describe("the healthy figures", () => {
  const at = (sourceF, heating = true) => ({ heating, high: false, sourceF });
  const teach = (baseline, minutes, conditions, value) => {
    for (let i = 0; i < minutes; i++) baseline.learn(SPLIT, conditions, value);
    return baseline;
  };

  test("E12 one is used after 45 min, and fixed after 10 h", () => {
    const baseline = teach(new Baseline(), 44, at(35), 20);
    expect(baseline.healthy(SPLIT, at(35))).toBeUndefined();
    expect(teach(baseline, 1, at(35), 20).healthy(SPLIT, at(35))).toBe(20);
    teach(baseline, 554, at(35), 20);
    expect(teach(baseline, 2, at(35), 620).healthy(SPLIT, at(35))).toBe(21);
  });

  test.each([
    [35, true, 5, undefined],
    [35, true, 19.9, undefined],
    [35, true, 20, 20],
    [35, true, 49.9, 20],
    [35, true, 50, undefined],
    [-30, true, 19.9, 20],
    [-30, true, 20, undefined],
    [110, true, 60, 20],
    [110, true, 59.9, undefined],
    [10, false, 59.9, 20],
    [10, false, 60, undefined],
    [150, false, 100, 20],
    [150, false, 99.9, undefined],
  ])("E12 one learnt at %dF (heating %s) gives at %dF %s", (learntF, heating, askedF, value) => {
    const baseline = teach(new Baseline(), 45, at(learntF, heating), 20);
    expect(baseline.healthy(SPLIT, at(askedF, heating))).toBe(value);
  });

  test("E12 the end bands borrow nothing from the other stage", () => {
    const high = teach(new Baseline(), 45, { ...at(5), high: true }, 20);
    expect(high.healthy(SPLIT, at(75))).toBeUndefined();
    const low = teach(new Baseline(), 45, at(75), 20);
    expect(low.healthy(SPLIT, { ...at(5), high: true })).toBeUndefined();
  });

  test.each([{ sound: false }, { sourceF: NaN }])("E12 nothing is learnt with %p", (figures) => {
    const health = new Health();
    expect([learnsAt(health, figures), health.samples]).toEqual([false, 0]);
    expect([learnsAt(health), health.samples]).toEqual([true, 1]);
  });

  test("E13 nothing is learnt once a gross limit is passed, even before it is named", () => {
    const health = run(new Health(), 1, { split: 40 });
    expect([learnsAt(health, { split: 40 }), health.weakness]).toEqual([false, undefined]);
    expect(learnsAt(run(health, 2))).toBe(true);
  });

  test("E12 nothing is learnt of a weak unit, even in new weather", () => {
    const health = run(learnt(), 90, { amps: 1 });
    expect(health.weakness.side).toBe("capacity");
    expect(learnsAt(health, { sourceF: 105 })).toBe(false);
  });

  test.each([
    [1.13, true],
    [1.15, false],
  ])("E12 with a current at %d of healthy, learning goes on: %s", (ratio, learns) => {
    const health = learnt();
    health.ratios[CURRENT] = ratio;
    expect(learnsAt(health)).toBe(learns);
  });

  test("E12 a unit that is worn but not weak still learns weather that it has never met", () => {
    const health = learnt();
    health.ratios[CURRENT] = 1.15;
    expect(learnsAt(health, { sourceF: 105 })).toBe(true);
  });
});

describe("a figure against its healthy value", () => {
  test.each([
    ["an outdoor coil", 4, SOURCE, { heating: true }],
    ["a water coil in cooling", 4, SOURCE, { water: true }],
    ["a water coil in heating", 2, SOURCE, { heating: true, water: true }],
    ["an air coil", 15, AIR_COIL, { heating: true, water: true }],
    ["an air coil heating an unknown room", 35, AIR_COIL, { heating: true, roomGuessed: true }],
    ["an air coil cooling an unknown room", 15, AIR_COIL, { roomGuessed: true }],
    ["a source coil with an unknown room", 4, SOURCE, { heating: true, roomGuessed: true }],
  ])("E12 the approach of %s has %dF added, against noise", (_, pad, figure, conditions) => {
    const health = learnt({ source: 10, airCoil: 10, ...conditions });
    run(health, 1, { source: 19, airCoil: 19, ...conditions });
    expect((health.ratios[figure] - 1) * 90).toBeCloseTo(9 / (10 + pad), 3);
  });

  test("E12 a cooling split is expected to shrink by 0.3 % for each degree that the source warms", () => {
    const health = run(learnt({ split: 20 }), 90, { split: 19.4, sourceF: 70 });
    expect(health.percent(SPLIT)).toBe(100);
  });

  test("E12 of two figures that are equally far gone, the split is the evidence", () => {
    const health = new Health();
    health.ratios.set([0.5, 1, 1, 0.5]);
    expect(health.evidence()).toBe("the air split is 50 % of its healthy value");
  });

  test("E13 a gross split is its own evidence", () => {
    expect(run(new Health(), 10, { split: 37 }).weakness).toEqual({
      side: "indoor-air",
      evidence: "the air split is 37 deg F",
    });
  });

  test("E12 a healthy approach under 1F is taken for 1F", () => {
    const health = run(learnt({ source: -3 }), 1, { source: 1 });
    expect(health.ratios[SOURCE]).toBe(1);
  });

  test("E12 an approach that shrinks is no wear, so learning goes on", () => {
    const health = learnt();
    health.ratios[SOURCE] = health.ratios[AIR_COIL] = 0.3;
    expect(learnsAt(health)).toBe(true);
  });

  test.each([
    [1.22, "outdoor-air"],
    [1.2, undefined],
  ])("E12 a weakness whose current has come back to %d of healthy is %s", (ratio, side) => {
    const health = learnt();
    health.ratios[CURRENT] = 1.4;
    expect(run(health, 1, { sound: false }).weakness).toEqual({
      side: "outdoor-air",
      evidence: "the current is 140 % of its healthy value",
    });
    health.ratios[CURRENT] = ratio;
    expect(run(health, 1, { sound: false }).weakness?.side).toBe(side);
  });

  test.each([
    [[0.86, 1.5, 1, 1], {}, "outdoor-air"],
    [[0.85, 1.5, 1, 1], {}, "capacity"],
    [[1, 1.5, 1, 0.81], { heating: true }, "outdoor-air"],
    [[1, 1.5, 1, 0.8], { heating: true }, "capacity"],
    [[0.87, 1.5, 1, 1], { heating: true, water: true }, "water-flow"],
    [[0.86, 1.5, 1, 1], { heating: true, water: true }, "capacity"],
    [[0.86, 1.5, 1, 1], { water: true }, "water-flow"],
    [[1, 1.5, 1.5, 1], { water: true }, "indoor-air"],
    [[1, 1.6, 1.5, 1], { water: true }, "water-flow"],
    [[1.13, 1, 1, 1.4], {}, "outdoor-air"],
    [[1.15, 1, 1, 1.4], {}, "indoor-air"],
    [[0.885, 1.17, 1, 1.4], { heating: true }, "outdoor-air"],
    [[0.877, 1.1, 1, 1.4], {}, "outdoor-air"],
    [[0, 1.5, 0, 0], {}, "outdoor-air"],
  ])("E12 shares of %j with %j point to %s", (ratios, conditions, side) => {
    const health = new Health();
    health.ratios.set(ratios);
    expect(run(health, 1, { sound: false, ...conditions }).weakness.side).toBe(side);
  });

  test("E13 a gross weakness takes 10 min to name, and 10 min to end however long it stood", () => {
    const health = new Health();
    expect(run(health, 9, { source: 41.4 }).weakness).toBeUndefined();
    const { evidence } = run(health, 1, { source: 41.4 }).weakness;
    expect(evidence).toBe("the source coil's approach is 41 deg F");
    expect(run(run(health, 30, { source: 41.4 }), 9).weakness).toBeDefined();
    expect(run(health, 1).weakness).toBeUndefined();
  });

  test("the trend gains a point for each 6 h, the latest last, and stops at 255 %", () => {
    const health = new Health();
    const point = (ratios) => {
      health.ratios.set(ratios);
      run(health, TREND_STEP, { split: NaN, source: NaN, airCoil: NaN, amps: NaN });
    };
    point([1, 1.1, 0, 0.9]);
    point([1, 3, 0, 0.8]);
    expect([...health.trend.slice(-9)]).toEqual([0, 100, 110, 0, 90, 100, 255, 0, 80]);
  });
});

describe("the stored record", () => {
  const parts = () => packHealth("unit", learnt()).split(";");

  test("holds no side and no evidence for a healthy unit", () => {
    expect(parts().slice(0, 5)).toEqual(["unit", "45", "0", "", ""]);
    expect(unpackHealth("unit", parts().join(";"))).toEqual(learnt());
  });

  test("keeps a weak unit's side and evidence", () => {
    const health = run(new Health(), 10, { split: 37 });
    const { weakness } = unpackHealth("unit", packHealth("unit", health));
    expect(weakness).toEqual({ side: "indoor-air", evidence: "the air split is 37 deg F" });
  });

  test.each([
    [{ heating: false, high: false }, 2],
    [{ heating: false, high: true }, 8 + 2],
    [{ heating: true, high: false }, 16 + 6],
    [{ heating: true, high: true }, 24 + 6],
  ])("has the four figures of %j at 60F in band %d, in tenths", (conditions, band) => {
    const means = packHealth("unit", learnt(conditions)).split(";")[5].split(",");
    expect(means.slice(4 * band, 4 * band + 4)).toEqual(["200", "120", "250", "100"]);
  });

  test.each([1, 2, 5, 6, 7, 8])("is passed over if part %d is too long or no number", (index) => {
    for (const tail of [",0", "x", ".5", ";"]) {
      const spoilt = parts();
      spoilt[index] += tail;
      expect(unpackHealth("unit", spoilt.join(";"))).toBeUndefined();
    }
  });
});

describe("a source that has warmed into a new band", () => {
  const ratioAt = (learntF, sourceF, split) => {
    const health = learnt({ heating: true, sourceF: learntF });
    run(health, 1, { heating: true, sourceF, split });
    return 1 + (health.ratios[SPLIT] - 1) * 90;
  };

  test("E12 needn't give more heat over 55 °F, and may", () => {
    expect(ratioAt(60, 75, 20)).toBeCloseTo(1, 3);
    expect(ratioAt(60, 75, 25)).toBeCloseTo(1, 3);
    expect(ratioAt(60, 75, 10)).toBeCloseTo(0.5 * Math.exp(5 * 0.016), 3);
    expect(ratioAt(60, 79, 10)).toBeCloseTo(0.5 * Math.exp(0.016), 3);
  });

  test("E12 must give more under that, and within a band that is learnt", () => {
    expect(ratioAt(30, 45, 20)).toBeCloseTo(Math.exp(-15 * 0.016), 3);
    expect(ratioAt(60, 69, 20)).toBeCloseTo(Math.exp(-9 * 0.016), 3);
  });
});

test("E12 the approach of a water coil in cooling has 1.5F more added for each degree of a loop over 72F", () => {
  const health = learnt({ water: true, sourceF: 80, source: 10 });
  run(health, 1, { water: true, sourceF: 80, source: 19 });
  expect((health.ratios[SOURCE] - 1) * 90).toBeCloseTo(9 / (10 + 4 + 12), 3);
});

describe("a water coil near its freeze limit", () => {
  const near = (spareF, heating = true) => ({ water: true, heating, spareF });

  test("E13 is short of water after 10 min within 3 °F of it, in heating", () => {
    expect(run(new Health(), 10, near(2.5)).weakness).toEqual({
      side: "water-flow",
      evidence: "FP1 runs within 3 deg F of fp1Limit",
    });
    expect(run(new Health(), 10, near(3)).weakness).toBeUndefined();
    expect(run(new Health(), 10, near(2, false)).weakness).toBeUndefined();
  });

  test("E13 points to the compressor if the air split has fallen too", () => {
    const health = run(run(new Health(), 600, near(9)), 200, { ...near(9), split: 16 });
    expect(run(health, 10, { ...near(2), split: 16 }).weakness.side).toBe("capacity");
  });
});
