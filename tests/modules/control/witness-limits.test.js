import { MINUTE_MS } from "../../../modules/base/timeline";
import { ABSENT, OPEN_F, SHORTED_F } from "../../../modules/model/sensors/sensor";
import { Bench, bits, COOLING, LOW, repeat } from "./witness-support";

describe("a thermometer", () => {
  function supply(...readings) {
    const bench = new Bench({ SAT: 70 });
    for (const SAT of readings) bench.read({ SAT });
    return bench.panel.air.first;
  }

  test("passes over a change of 1 °F, and takes a greater one in whole degrees", () => {
    expect([68.9, 69, 71, 71.1, 71.6].map((it) => supply(it).valueF)).toEqual([69, 70, 70, 71, 72]);
  });

  test("has moved once it has been 3 °F from its start, either way", () => {
    expect([67, 68, 72, 73].map((it) => supply(it).moved)).toEqual([true, false, false, true]);
    expect(supply(73, 70).moved).toBe(true);
  });

  test("has a step only at the sample that changed", () => {
    expect([supply(75).stepF, supply(65).stepF, supply(75, 75).stepF]).toEqual([5, -5, 0]);
  });

  test.each([OPEN_F, SHORTED_F, ABSENT])("takes no step to or from a reading of %d", (failed) => {
    expect(supply(failed)).toMatchObject({ sound: false, believed: false, stepF: 0, moved: false });
    expect(supply(failed, 90)).toMatchObject({ sound: true, stepF: 0, startF: 90, moved: false });
  });

  test.each([
    [[80, 83], 80, true],
    [[80, 77], 80, true],
    [[80, 82], 80, false],
    [[80, 80], 80, false],
  ])("after %j, a start is measured from the sample before the last", (readings, startF, moved) => {
    const thermometer = supply(...readings);
    thermometer.markStart();
    expect(thermometer).toMatchObject({ startF, moved });
  });

  test("is compared exactly with one within 7 °F, and else in whole degrees", () => {
    const overF = (SAT) => {
      const { first, second } = new Bench({ SAT, RAT: 70 }).panel.air;
      return first.overF(second);
    };
    expect([77.25, 78.25, 63.25, 62.25].map(overF)).toEqual([7.25, 8, -6.75, -8]);
  });
});

describe("the air split", () => {
  /** `SAT` at the start and at each sample after it. */
  function air([SAT, ...later], duty, RAT = 70) {
    const bench = new Bench({ SAT, RAT });
    for (const SAT of later) bench.run({ SAT }, duty);
    return bench.panel.air.showing;
  }
  const alone = (supply, duty) => air(supply, duty, ABSENT);

  test("E2 shows the compressor from 4 °F, either way", () => {
    expect([air([70, 74]), air([70, 73.9])]).toEqual(["right", "still"]);
    expect([air([70, 66], COOLING), air([70, 66.1], COOLING)]).toEqual(["right", "still"]);
  });

  test("E3 is the wrong way from 8 °F", () => {
    expect([air([70, 62]), air([70, 63])]).toEqual(["wrong", "still"]);
    expect([air([70, 78], COOLING), air([70, 77], COOLING)]).toEqual(["wrong", "still"]);
  });

  test("E3 is only odd if it was backwards from the start, unless wrong-way stands", () => {
    expect([air([62, 62]), air([62, 62], { reversed: true })]).toEqual(["odd", "wrong"]);
  });

  test("E2 says nothing for 2 min after the backup", () => {
    expect(air([70, 70], { aloneMs: 2 * MINUTE_MS - 1 })).toBe("nothing");
    expect(air([70, 70], { aloneMs: 2 * MINUTE_MS })).toBe("still");
  });

  test("E2 takes warmth for the backup's until 10 min after it, but not cold", () => {
    const soon = { aloneMs: 10 * MINUTE_MS - 1 };
    expect([air([70, 74], soon), air([70, 73.9], soon)]).toEqual(["nothing", "still"]);
    expect(air([70, 55], { ...soon, ...COOLING })).toBe("right");
    expect(air([70, 74], { aloneMs: 10 * MINUTE_MS })).toBe("right");
  });

  test("is faint once it is under both half of its widest and 12 °F", () => {
    expect([air([70, 90, 80]), air([70, 90, 79])]).toEqual(["right", "faint"]);
    expect([air([70, 110, 82]), air([70, 110, 81])]).toEqual(["right", "faint"]);
    expect([air([70, 50, 60], COOLING), air([70, 50, 61], COOLING)]).toEqual(["right", "faint"]);
  });

  test("is left over from the last run if it has lost 3 °F in the first 5 min", () => {
    const early = { sinceSwitchMs: 5 * MINUTE_MS - 1 };
    expect([air([100, 97], early), air([100, 98], early)]).toEqual(["faint", "right"]);
    expect(air([50, 53], { ...early, ...COOLING })).toBe("faint");
    expect(air([100, 97])).toBe("right");
  });

  test("E2 on the low stage in heating, a rise of 2 °F is a faint sign", () => {
    expect([air([68, 70], LOW), air([69, 70.2], LOW)]).toEqual(["faint", "still"]);
    expect([air([68, 70]), air([68, 70], { ...LOW, ...COOLING })]).toEqual(["still", "still"]);
    expect(alone([68, 70], LOW)).toBe("nothing");
  });

  test("E2 that rise must begin within 4 °F of the room, and not be what is left of 8 °F", () => {
    expect([air([66, 68], LOW), air([65, 67], LOW)]).toEqual(["faint", "still"]);
    expect([air([70, 77, 72], LOW), air([70, 78, 72], LOW)]).toEqual(["faint", "still"]);
  });

  test("E2 says nothing in the first 5 min while RAT moves 2 °F a sample, as a duct is flushed", () => {
    const after = (RAT, sinceSwitchMs) =>
      new Bench({ SAT: 60, RAT: 60 }).run({ RAT }, { sinceSwitchMs }).panel.air.showing;
    const early = 5 * MINUTE_MS - 1;
    expect([62, 58, 61.2].map((RAT) => after(RAT, early))).toEqual(["nothing", "nothing", "still"]);
    expect(after(62, 5 * MINUTE_MS)).toBe("still");
  });

  test("E2 without RAT, SAT must move 8 °F the right way to speak for the compressor", () => {
    expect([alone([70, 78]), alone([70, 77])]).toEqual(["likely", "nothing"]);
    expect([alone([70, 62], COOLING), alone([70, 78], COOLING)]).toEqual(["likely", "nothing"]);
  });

  test("E2 without RAT, the backup must have been off for 10 min before the start", () => {
    expect(alone([70, 78], { aloneMs: 15 * MINUTE_MS })).toBe("likely");
    expect(alone([70, 78], { aloneMs: 15 * MINUTE_MS - 1 })).toBe("nothing");
  });

  test("E2 without RAT, SAT accuses only if it had rested, hasn't moved, and is like a room", () => {
    expect([alone([70, 72]), alone([70, 73])]).toEqual(["still", "nothing"]);
    expect(alone([70, 70], { rested: false })).toBe("nothing");
    expect([alone([79, 79]), alone([80, 80])]).toEqual(["still", "nothing"]);
    expect([alone([64, 64], COOLING), alone([63, 63], COOLING)]).toEqual(["still", "nothing"]);
  });

  test("E2 isn't judged in heating under 0 °F, or 25 °F on the low stage, if OAT is believed", () => {
    const at = (OAT, duty, SAT = 70, ...ignored) =>
      new Bench({ OAT, SAT: 70, RAT: 70 }).ignore(...ignored).run({ SAT }, duty).panel.air.showing;
    expect([at(-1), at(0)]).toEqual(["nothing", "still"]);
    expect([at(24, LOW), at(25, LOW)]).toEqual(["nothing", "still"]);
    expect([at(-1, COOLING), at(-1, {}, 70, "OAT")]).toEqual(["still", "still"]);
    expect([at(-1, {}, 80), at(-1, {}, 60)]).toEqual(["right", "wrong"]);
  });
});

describe("the outdoor coil", () => {
  const idle = (OAT, OCT = OAT) => new Bench({ OAT, OCT });
  const shows = (bench, OCT, duty) => bench.run({ OCT }, duty).panel.coils.showing;
  /** What each reading of `OCT` shows, on a bench of its own. */
  const each = (make, airF, coils, duty) => coils.map((OCT) => shows(make(airF), OCT, duty));

  test("says nothing without OAT", () => {
    expect(shows(idle(ABSENT, 47), 30)).toBe("nothing");
  });

  test("E2 works from 4 °F under the air", () => {
    expect(each(idle, 47, [43, 43.1])).toEqual(["right", "faint"]);
  });

  test("E2 must be 4 °F over the air in cooling", () => {
    expect(each(idle, 90, [94, 93.9], COOLING)).toEqual(["right", "faint"]);
  });

  test("E2 is still within 2.5 °F if it hasn't moved, and has kept its place against the air", () => {
    expect([shows(idle(20, 18), 17.6), shows(idle(20, 18), 17.5)]).toEqual(["still", "faint"]);
    expect([shows(idle(20, 20), 18), shows(idle(20, 21), 18)]).toEqual(["still", "faint"]);
    expect([22, 23].map((OAT) => shows(idle(20, 21).read({ OAT }), 21))).toEqual([
      "still",
      "faint",
    ]);
  });

  test("E2 is still if it has only drifted 2 °F along with the air", () => {
    expect(shows(idle(20).read({ OAT: 18 }), 18)).toBe("still");
  });

  test("E2 a coil that a start has driven 8 °F isn't still, however near to OAT it ends", () => {
    const soon = { rested: false };
    const heating = (startF, duty) => shows(idle(40, startF), 40, duty);
    expect([heating(48), heating(47), heating(48, soon)]).toEqual(["faint", "still", "still"]);
    const cooling = (startF) => shows(idle(90, startF), 90, { ...COOLING, ...soon });
    expect([cooling(82), cooling(83)]).toEqual(["faint", "still"]);
  });

  test("E2 a coil that falls as OAT loses the sun's warmth isn't still", () => {
    expect(shows(idle(31).read({ OAT: 25 }), 23)).toBe("faint");
  });

  test("E2 on the full stage, in air of 25 °F, is still at any error if it hasn't moved from rest", () => {
    expect([shows(idle(25, 22), 22), shows(idle(24, 21), 21)]).toEqual(["still", "faint"]);
    expect(shows(idle(25, 22), 22, { rested: false })).toBe("faint");
  });

  test("E2 on the full stage, is still within 1 °F of air of 25 °F, and up to 2.5 °F of warmer air, wherever it began", () => {
    expect([shows(idle(25, 30), 24.1), shows(idle(25, 30), 24)]).toEqual(["still", "faint"]);
    expect([shows(idle(35, 40), 33.1), shows(idle(35, 40), 33)]).toEqual(["still", "faint"]);
    expect([shows(idle(60, 65), 57.6), shows(idle(60, 65), 57.5)]).toEqual(["still", "faint"]);
    expect([shows(idle(24, 30), 24), shows(idle(47, 52), 47, LOW)]).toEqual(["faint", "faint"]);
  });

  test("E2 on the low stage, is still only within 1 °F, 3 min into a run from rest", () => {
    expect(each(idle, 47, [46.1, 46], LOW)).toEqual(["still", "faint"]);
    const at = (duty) => shows(idle(47), 47, { ...LOW, ...duty });
    expect(at({ sinceSwitchMs: 3 * MINUTE_MS })).toBe("still");
    expect(at({ sinceSwitchMs: 3 * MINUTE_MS - 1 })).toBe("faint");
    expect(at({ rested: false })).toBe("faint");
    expect(shows(idle(47, 49), 47, LOW)).toBe("faint");
  });

  test("E2 has lost its compressor if it gives up over 4 °F, and ends within 1.5 °F of the air", () => {
    const after = (ranF, OCT) => shows(idle(47).run({ OCT: ranF }, LOW), OCT, LOW);
    expect([after(42, 47), after(43, 47)]).toEqual(["still", "faint"]);
    expect([after(41, 46), after(42, 46)]).toEqual(["still", "faint"]);
    expect([after(41, 45.6), after(41, 45.5)]).toEqual(["still", "faint"]);
  });

  test("E2 a drop in a run's first 5 min may be the sun's, so its loss shows nothing", () => {
    const early = { ...LOW, sinceSwitchMs: 5 * MINUTE_MS - 1 };
    expect(shows(idle(47).run({ OCT: 40 }, early), 47, LOW)).toBe("faint");
  });

  test("E2 isn't judged in heating under 15 °F, or on the low stage 25 °F", () => {
    expect([shows(idle(14), 14), shows(idle(15), 15)]).toEqual(["faint", "still"]);
    expect([shows(idle(24), 24, LOW), shows(idle(25), 25, LOW)]).toEqual(["faint", "still"]);
    expect(shows(idle(14), 14, COOLING)).toBe("still");
  });

  test("in such cold, needs a degree more to work, and says nothing from 3 °F over the air", () => {
    expect(each(idle, 10, [5, 6])).toEqual(["right", "faint"]);
    expect(each(idle, 10, [12, 13, 14, 15])).toEqual(["faint", "nothing", "nothing", "wrong"]);
  });

  test("E3 is the wrong way from 4.5 °F on the wrong side of the air", () => {
    expect(each(idle, 47, [51.5, 51.4])).toEqual(["wrong", "still"]);
    expect(each(idle, 90, [85.5, 85.6], COOLING)).toEqual(["wrong", "still"]);
  });

  test("E3 is only odd there if it hasn't moved, unless wrong-way stands", () => {
    expect([shows(idle(40, 50), 52), shows(idle(40, 50), 53)]).toEqual(["odd", "wrong"]);
    expect(shows(idle(40, 50), 50, { reversed: true })).toBe("wrong");
  });

  test("E3 is only odd if it both began and is 20 °F from the air, or the air has moved 10 °F", () => {
    expect([shows(idle(40, 59), 65), shows(idle(40, 60), 65)]).toEqual(["wrong", "odd"]);
    expect([shows(idle(40, 70), 59), shows(idle(40, 70), 60)]).toEqual(["wrong", "odd"]);
    const inAir = (OAT) => shows(idle(40).read({ OAT }), 60);
    expect([31, 30, 49, 50].map(inAir)).toEqual(["wrong", "odd", "wrong", "odd"]);
  });
});

describe("a water-source unit's coils", () => {
  /** `[FP2, FP1]` at the start and at each sample after it. */
  function coils(duty, [FP2, FP1], ...later) {
    const bench = new Bench({ FP2, FP1 });
    for (const [FP2, FP1] of later) bench.run({ FP2, FP1 }, duty);
    return bench.panel.coils.showing;
  }
  const heating = (...samples) => coils({}, ...samples);
  const cooling = (...samples) => coils(COOLING, ...samples);

  test("E2 speak for the compressor if either moves 3 °F the right way", () => {
    expect(heating([70, 50], [72, 48])).toBe("still");
    expect(heating([70, 50], [73, 50])).toBe("likely");
    expect(heating([70, 50], [70, 47])).toBe("likely");
    expect(cooling([70, 80], [68, 82])).toBe("still");
    expect(cooling([70, 80], [67, 80])).toBe("likely");
    expect(cooling([70, 80], [70, 83])).toBe("likely");
  });

  test("prove it if FP2 moves 10 °F and FP1 3 °F, in the first 20 min", () => {
    expect(coils({ sinceSwitchMs: 20 * MINUTE_MS - 1 }, [70, 50], [80, 47])).toBe("right");
    expect(coils({ sinceSwitchMs: 20 * MINUTE_MS }, [70, 50], [80, 47])).toBe("likely");
    expect(heating([70, 50], [79, 47])).toBe("likely");
    expect(heating([70, 50], [80, 48])).toBe("likely");
  });

  test("prove it if FP2 is over 85 °F in heating or under 58 °F in cooling, moved or not", () => {
    expect([heating([86, 50], [86, 50]), heating([85, 50], [85, 50])]).toEqual(["right", "still"]);
    expect([cooling([57, 80], [57, 80]), cooling([58, 80], [58, 80])]).toEqual(["right", "still"]);
  });

  test("E2 are still once FP2 has slipped over 7 °F and FP1 over 3 °F from where they ran", () => {
    expect(heating([70, 60], [82, 45], [74, 49])).toBe("still");
    expect(heating([70, 60], [82, 45], [75, 49])).toBe("likely");
    expect(heating([70, 60], [82, 45], [74, 48])).toBe("likely");
  });

  test("E2 where they ran follows a slow drift, by a degree in four samples, or in 16 for FP1 alone", () => {
    const after = (count, drifted, last) =>
      heating([70, 60], [82, 45], ...Array(count).fill(drifted), last);
    expect([3, 4].map((it) => after(it, [76, 60], [74, 60]))).toEqual(["still", "likely"]);
    expect([15, 16].map((it) => after(it, [70, 47], [70, 49]))).toEqual(["still", "likely"]);
  });

  test("E2 FP1 alone doesn't set where they ran", () => {
    expect(heating([70, 50], [70, 47], [70, 49])).toBe("still");
  });

  test("E2 nor does it count towards where they run later", () => {
    expect(heating([70, 50], [70, 40], [80, 47], [70, 49])).toBe("likely");
  });

  test("E2 where they ran in heating counts for the next heating, but not for cooling, nor for a start from rest", () => {
    const again = (duty) => {
      const bench = new Bench({ FP2: 70, FP1: 50 }).run({ FP2: 80, FP1: 45 }).run({});
      bench.panel.markStart();
      return bench.run({}, duty).panel.coils.showing;
    };
    const soon = { rested: false };
    expect([again(soon), again({ ...soon, ...COOLING })]).toEqual(["likely", "still"]);
    expect([again({}), again({ sinceSwitchMs: 20 * MINUTE_MS })]).toEqual(["still", "likely"]);
  });

  test("E3 are the wrong way with FP2 under 58 °F in heating, or over 85 °F in cooling", () => {
    expect([heating([70, 60], [57, 60]), heating([70, 60], [58, 60])]).toEqual(["wrong", "still"]);
    expect([cooling([70, 70], [86, 70]), cooling([70, 70], [85, 70])]).toEqual(["wrong", "still"]);
  });

  test("E3 FP2 must be under FP1 too, or under 50 °F, and FP1 mustn't show the compressor", () => {
    expect([heating([70, 58], [57, 58]), heating([70, 57], [57, 57])]).toEqual(["wrong", "still"]);
    expect([heating([70, 40], [49, 40]), heating([70, 40], [50, 40])]).toEqual(["wrong", "still"]);
    expect([heating([70, 60], [55, 58]), heating([70, 60], [55, 57])]).toEqual(["wrong", "likely"]);
  });

  test("E3 FP2 must have lost over 3 °F or be 40 °F from FP1, unless wrong-way stands", () => {
    expect([heating([57, 60], [53, 60]), heating([57, 60], [54, 60])]).toEqual(["wrong", "still"]);
    expect([heating([55, 95], [55, 95]), heating([55, 94], [55, 94])]).toEqual(["wrong", "still"]);
    expect(coils({ reversed: true }, [55, 60], [55, 60])).toBe("wrong");
  });

  test("E2 E3 with a thermal switch for FP1, FP2 speaks alone", () => {
    const at = (FP2) => heating([70, SHORTED_F], [FP2, SHORTED_F]);
    expect([80, 73, 72, 50, 49].map(at)).toEqual(["right", "likely", "still", "still", "wrong"]);
  });
});

describe("the coils and the air together", () => {
  const resting = (OAT = 47) => new Bench({ OAT, OCT: OAT, SAT: 70, RAT: 70 });
  const verdict = (bench, readings) => bench.run(readings).panel.verdict;

  test("right outweighs wrong, which outweighs still, then likely, then faint", () => {
    expect(verdict(resting(), { OCT: 37, SAT: 55 })).toBe("right");
    expect(verdict(resting(), { OCT: 57, SAT: 70 })).toBe("wrong");
    expect(verdict(resting(), { OCT: 47, SAT: 90, RAT: OPEN_F })).toBe("still");
    expect(verdict(resting(), { OCT: 44, SAT: 90, RAT: OPEN_F })).toBe("likely");
    expect(verdict(resting(), { OCT: 44, SAT: OPEN_F })).toBe("faint");
    expect(verdict(resting(), { OCT: OPEN_F, SAT: OPEN_F })).toBe("nothing");
  });

  test("E3 cold air is no reversed valve if a believed outdoor coil hasn't warmed", () => {
    expect(verdict(resting(10), { SAT: 55 })).toBe("faint");
    expect(verdict(resting(10).ignore("OCT"), { SAT: 55 })).toBe("wrong");
    expect(verdict(resting(47), { SAT: 55 })).toBe("wrong");
  });

  test("nothing is shown between runs", () => {
    const { panel } = resting().run({ OCT: 37, SAT: 90 });
    expect(panel.works).toBe(true);
    panel.hear(undefined);
    expect([panel.coils.showing, panel.air.showing]).toEqual(["nothing", "nothing"]);
    expect(panel).toMatchObject({ verdict: "nothing", works: false });
  });

  test("a pair isn't heard if either of its sensors is ignored", () => {
    const heard = (...ignored) =>
      resting()
        .ignore(...ignored)
        .run({ OCT: 37, SAT: 90 }).panel;
    expect(heard().showing("right")).toBe(bits("OAT", "OCT", "SAT", "RAT"));
    expect(heard("OAT").showing("right")).toBe(bits("SAT", "RAT"));
    expect(heard("SAT").showing("right")).toBe(bits("OAT", "OCT"));
    const fitted = [heard("OAT"), heard("SAT"), heard("OCT", "RAT")].map((it) => it.fitted);
    expect(fitted).toEqual([true, true, false]);
  });

  test("only the sensors that the compressor moves are counted as sound", () => {
    expect(resting().panel.soundBits).toBe(bits("OCT", "SAT"));
    expect(resting().read({ OCT: OPEN_F }).panel.soundBits).toBe(bits("SAT"));
    expect(resting().read({ SAT: OPEN_F }).panel.soundBits).toBe(bits("OCT"));
  });

  test("the compressor plainly works only if no pair is still, and air that is alone isn't fading", () => {
    const plainly = (OCT, supply, way = 1) => {
      const bench = resting();
      for (const SAT of supply) bench.run({ OCT, SAT }, { way });
      return bench.panel.plainlyWorks(way);
    };
    expect([plainly(44, [95, 95]), plainly(44, [95, 93])]).toEqual([true, false]);
    expect([plainly(50, [52, 50], -1), plainly(50, [50, 52], -1)]).toEqual([true, false]);
    expect([plainly(37, [95, 93]), plainly(47, [95, 95])]).toEqual([true, false]);
    expect([plainly(50, [50, 50], -1), plainly(44, [OPEN_F])]).toEqual([true, false]);
  });
});

describe("the current", () => {
  const draw = (...args) => new Bench({}).draw(...args);

  test.each([
    ["E1 is missing after 30 s", 0.9, true, 30_000, "missing"],
    ["E4 flows after a minute", 1, true, 60_000, "flowing"],
    ["E5 is unbidden after 15 s", 2, false, 15_000, "unbidden"],
    ["E5 is at rest after 15 s", 0.9, false, 15_000, "resting"],
  ])("%s, and no sooner", (_, amps, closed, ms, shown) => {
    expect([draw(amps, closed, ms - 1), draw(amps, closed, ms)]).toEqual(["unknown", shown]);
  });

  test("E1 need be only 0.5 A in a defrost", () => {
    expect([0.49, 0.5].map((it) => draw(it, true, 60_000, true))).toEqual(["missing", "flowing"]);
  });

  test("E5 says nothing from 1 A to under 2 A with the relay open, nor without a reading", () => {
    expect([draw(1, false), draw(1.9, false)]).toEqual(["unknown", "unknown"]);
    expect([draw(OPEN_F, true), draw(ABSENT, false)]).toEqual(["unknown", "unknown"]);
  });

  test("starts its time again at each change", () => {
    const bench = new Bench({});
    expect([bench.draw(9, true), bench.draw(0, true, 29_999)]).toEqual(["flowing", "unknown"]);
    expect([bench.draw(9, true, 0), bench.draw(0, true, 29_999)]).toEqual(["unknown", "unknown"]);
  });

  test("is lacking at once, and shows nothing while it is ignored", () => {
    const bench = new Bench({});
    const seen = () => [bench.current.lacking, bench.current.shows("missing")];
    bench.draw(9, true);
    expect(seen()).toEqual([false, false]);
    bench.draw(0, true, 0);
    expect(seen()).toEqual([true, false]);
    bench.draw(0, true);
    expect(seen()).toEqual([true, true]);
    bench.ignore("AMPS");
    expect(seen()).toEqual([false, false]);
  });

  test.each([
    [[1], 2],
    [[7.5], 2],
    [[7.6], 3],
    [[10.1], 4],
    [[40], 4],
    [[40, 10], 4],
    [[40, 9.9], 3],
    [[40, 7.5], 3],
    [[40, 7.4], 2],
    [[40, 0], 4],
  ])("E5 after runs of %j A, it is unbidden from %d A", (runs, limit) => {
    const bench = new Bench({});
    for (const amps of runs) {
      bench.draw(amps, true);
      repeat(5, () => bench.current.sample());
    }
    expect(bench.draw(limit - 0.1, false)).toBe("unknown");
    expect(bench.draw(limit, false)).toBe("unbidden");
  });
});

test("E3 cold supply air is no reversed valve, if the air coil has warmed by 3 °F", () => {
  const verdict = (FP2) =>
    new Bench({ FP2: 70, FP1: 50, SAT: 70, RAT: 70 }).run({ FP2, FP1: 45, SAT: 50 }).panel.verdict;
  expect([verdict(73), verdict(72)]).toEqual(["faint", "wrong"]);
});
