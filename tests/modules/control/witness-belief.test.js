import { MINUTE_MS } from "../../../modules/base/timeline";
import { WATCH_EVIDENCE } from "../../../modules/control/watch/evidence";
import { SIGNS } from "../../../modules/model/problems";
import { OPEN_F } from "../../../modules/model/sensors/sensor";
import { Bench, bits, repeat } from "./witness-support";

const resting = (OAT = 47) => new Bench({ OAT, OCT: OAT, SAT: 70, RAT: 70 });

function raised(bench, sign) {
  bench.context.problems.set(SIGNS[sign], true);
  return bench;
}

/** How many samples it takes until `done`, or Infinity if an hour isn't enough. */
function samplesUntil(done, sample) {
  for (let count = 1; count <= 120; count++) {
    sample();
    if (done()) return count;
  }
  return Infinity;
}

describe("a sensor that doesn't move", () => {
  function unmoved(bench, { starts = 4, heating = true, reheating = false } = {}) {
    bench.run({}).belief.followMotion(false, heating, reheating);
    repeat(starts, () => bench.belief.followMotion(true, heating, reheating));
    return bench.belief.unmoved;
  }

  test("E9 is set aside from the fourth start on, if it has a reading", () => {
    const both = bits("OCT", "SAT");
    expect([3, 4, 5].map((starts) => unmoved(resting(), { starts }))).toEqual([0, both, both]);
    expect(unmoved(resting().read({ SAT: OPEN_F }))).toBe(bits("OCT"));
  });

  test("E9 OCT needn't move in air too cold to tell, nor without OAT", () => {
    expect(unmoved(resting(14))).toBe(bits("SAT"));
    expect(unmoved(resting().read({ OAT: OPEN_F }))).toBe(bits("SAT"));
  });

  test("E9 SAT needn't move in reheat, nor FP1 in cooling", () => {
    expect(unmoved(resting(), { reheating: true })).toBe(bits("OCT"));
    expect(unmoved(new Bench({ FP2: 70, FP1: 50 }), { heating: false })).toBe(bits("FP2"));
  });

  test("E9 FP1 is blamed only for starts that moved FP2", () => {
    const after = (FP2) => unmoved(new Bench({ FP2: 70, FP1: 50 }).read({ FP2 })) & bits("FP1");
    expect([after(72), after(73)]).toEqual([0, bits("FP1")]);
  });

  test("E9 FP2 must move even where the coils have shown nothing", () => {
    const { belief } = new Bench({ FP2: 70, FP1: OPEN_F });
    repeat(5, () => belief.followMotion(true, true, false));
    expect(belief.unmoved).toBe(bits("FP2"));
  });

  test("E9 is believed again once it has moved over 3 °F either way, or FP1 over 1 °F", () => {
    const after = (readings) => {
      const bench = new Bench({ FP2: 70, FP1: 50 }).ignore("FP2");
      unmoved(bench);
      return unmoved(bench.read(readings), { starts: 0 });
    };
    expect(after({ FP2: 73, FP1: 49 })).toBe(bits("FP1", "FP2"));
    expect([after({ FP2: 74 }), after({ FP2: 66 })]).toEqual([bits("FP1"), bits("FP1")]);
    expect(after({ FP1: 48 })).toBe(bits("FP2"));
  });
});

describe("a pair that the others gainsay", () => {
  function setAsideAfter({ belief }, settled = true) {
    return samplesUntil(
      () => belief.gainsaid,
      () => belief.compare(settled),
    );
  }
  const stillAir = () => resting().run({ OCT: 37 });

  test("E10 is set aside after 15 min, or half that if it reads backwards", () => {
    const [air, coil] = [stillAir(), resting().run({ SAT: 95 })];
    expect([setAsideAfter(air), air.belief.gainsaid]).toEqual([30, bits("SAT", "RAT")]);
    expect([setAsideAfter(coil), coil.belief.gainsaid]).toEqual([30, bits("OAT", "OCT")]);
    expect(setAsideAfter(resting().run({ OCT: 37, SAT: 55 }))).toBe(15);
  });

  test("E10 an odd pair needs no other, and a faint coil gainsays only air that is backwards", () => {
    expect(setAsideAfter(new Bench({ SAT: 55, RAT: 70 }).run({}))).toBe(30);
    expect(setAsideAfter(resting(10).run({ SAT: 55 }))).toBe(15);
    expect(setAsideAfter(resting(10).run({}))).toBe(Infinity);
    expect(setAsideAfter(resting().run({ OCT: 57, SAT: 55 }))).toBe(Infinity);
  });

  test.each([
    ["faint signs", { OCT: 44 }, 12],
    ["nothing", { OAT: OPEN_F }, 10],
  ])(
    "E10 a coil that is still for 10 min, and then shows %s (%j) for 4, has %d samples to go",
    (_, between, left) => {
      const bench = resting().run({ SAT: 95 });
      repeat(20, () => bench.belief.compare(true));
      bench.run(between);
      repeat(8, () => bench.belief.compare(true));
      expect(setAsideAfter(bench.run({ OAT: 47, OCT: 47 }))).toBe(left);
    },
  );

  test("E10 faint signs don't bring back a pair that has been set aside", () => {
    const bench = resting().run({ SAT: 95 });
    setAsideAfter(bench);
    const { belief } = bench.run({ OCT: 44 });
    repeat(120, () => belief.compare(true));
    expect(belief.gainsaid).toBe(bits("OAT", "OCT"));
  });

  test("E10 still air that is already ignored isn't gainsaid by a faint coil either", () => {
    expect(setAsideAfter(resting(10).ignore("SAT").run({}))).toBe(Infinity);
  });

  test("E10 SAT by itself is believed again after 5 min of a likely rise", () => {
    const bench = new Bench({ OAT: 47, OCT: 47, SAT: 70 }).run({ OCT: 37 });
    const { belief } = bench;
    expect(setAsideAfter(bench)).toBe(30);
    bench.run({ SAT: 90 });
    expect(
      samplesUntil(
        () => !belief.gainsaid,
        () => belief.compare(true),
      ),
    ).toBe(10);
  });

  test("E10 isn't held to it early in a run, nor while there is no current", () => {
    expect(setAsideAfter(stillAir(), false)).toBe(Infinity);
    const bench = stillAir();
    bench.draw(0, true, 0);
    expect(setAsideAfter(bench)).toBe(Infinity);
  });

  test("E10 on a weak unit, a pair may be still, but not backwards", () => {
    expect(setAsideAfter(raised(stillAir(), "capacity"))).toBe(Infinity);
    expect(setAsideAfter(raised(resting().run({ OCT: 37, SAT: 55 }), "capacity"))).toBe(15);
  });

  test.each(["not-running", "wrong-way"])("E10 under %s, a trial that works is quick", (sign) => {
    expect(setAsideAfter(raised(stillAir(), sign))).toBe(3);
    expect(setAsideAfter(raised(new Bench({ SAT: 55, RAT: 70 }).run({}), sign))).toBe(30);
  });

  test("E10 is believed again after 5 min of working, or at once if its reading is lost", () => {
    const believedAfter = (SAT) => {
      const bench = stillAir();
      repeat(60, () => bench.belief.compare(true));
      const { belief } = bench.run({ SAT });
      return samplesUntil(
        () => !belief.gainsaid,
        () => belief.compare(true),
      );
    };
    expect([95, OPEN_F, 70].map(believedAfter)).toEqual([10, 1, Infinity]);
  });

  test("E10 a current blames one still pair, but not two, nor a water-source unit's coils", () => {
    const blamed = (start, amps = 9) => {
      const bench = new Bench(start).run({});
      bench.draw(amps, true);
      return bench.belief.compare(false);
    };
    const [air, coil] = [
      { SAT: 70, RAT: 70 },
      { OAT: 47, OCT: 47 },
    ];
    expect([blamed(air), blamed(coil), blamed({ ...air, ...coil })]).toEqual([true, true, false]);
    expect([blamed(air, OPEN_F), blamed({ ...air, OAT: 47, OCT: 37 })]).toEqual([false, false]);
    expect(blamed({ FP2: 70, FP1: 50 })).toBe(false);
    expect(blamed({ ...air, FP2: OPEN_F })).toBe(true);
  });
});

describe("a current that the others gainsay", () => {
  function ignored(bench, amps, closed, { samples = 1, proved = false } = {}) {
    bench.draw(amps, closed);
    repeat(samples, () => bench.belief.compareCurrent(proved));
    return bench.belief.gainsaid === bits("AMPS");
  }

  test("E10 none is set aside once the compressor is proved, and until it flows", () => {
    const bench = resting();
    expect(ignored(bench, 9, true, { proved: true })).toBe(false);
    expect(ignored(bench, 0, true)).toBe(false);
    expect(ignored(bench, 0, true, { proved: true })).toBe(true);
    expect(ignored(bench, 0, false)).toBe(true);
    expect(ignored(bench, 9, true)).toBe(false);
  });

  test("E10 an unbidden one is set aside after 4 min without effect, and until it stops", () => {
    const bench = resting().run({});
    expect(ignored(bench, 9, false, { samples: 8 })).toBe(false);
    expect(ignored(bench, 9, false)).toBe(true);
    expect(ignored(bench, 9, true)).toBe(true);
    expect(ignored(bench, 0, false)).toBe(false);
    expect(ignored(bench, 9, false, { samples: 8 })).toBe(false);
  });

  test("E10 an effect starts the 4 min again, and sensors that can't tell only pause them", () => {
    const after = (readings) => {
      const bench = resting().run({});
      ignored(bench, 9, false, { samples: 8 });
      const meanwhile = ignored(bench.run(readings), 9, false);
      return [meanwhile, ignored(bench.run({ OCT: 47, SAT: 70 }), 9, false)];
    };
    expect(after({ OCT: 37 })).toEqual([false, false]);
    expect(after({ OCT: OPEN_F, SAT: OPEN_F })).toEqual([false, true]);
  });
});

describe("OAT against an idle coil", () => {
  const far = () => new Bench({ OAT: 20, OCT: 40 });
  function adrift({ belief }, samples, restedMs = 20 * MINUTE_MS) {
    repeat(samples, () => belief.compareOutdoors(restedMs));
    return belief.adrift;
  }

  test("E11 is judged from 20 min into a rest, once the coil has been steady for 10 min", () => {
    expect([adrift(far(), 20), adrift(far(), 21)]).toEqual([false, true]);
    expect(adrift(far(), 60, 20 * MINUTE_MS - 1)).toBe(false);
  });

  test("E11 a coil that moves 2 °F starts the 10 min again, and 1 °F doesn't", () => {
    const after = (OCT) => {
      const bench = far();
      adrift(bench, 20);
      return adrift(bench.read({ OCT }), 1);
    };
    expect([after(41.2), after(42)]).toEqual([true, false]);
  });

  test("E11 so does one that creeps 2 °F, a degree at a time", () => {
    const bench = far();
    adrift(bench, 19);
    adrift(bench.read({ OCT: 41.2 }), 1);
    expect(adrift(bench.read({ OCT: 42.2 }), 1)).toBe(false);
  });

  test.each(["not-running", "wrong-way"])("E11 isn't judged under %s", (sign) => {
    expect(adrift(raised(far(), sign), 60)).toBe(false);
  });

  test("E11 is cleared within 6 °F either way, or when either sensor fails", () => {
    const after = (readings) => {
      const bench = far();
      adrift(bench, 21);
      return adrift(bench.read(readings), 30);
    };
    expect([33, 34, 46, 47].map((OAT) => after({ OAT }))).toEqual([true, false, false, true]);
    expect([after({ OAT: OPEN_F }), after({ OCT: OPEN_F })]).toEqual([false, false]);
  });
});

describe("what is set aside", () => {
  function reported(found) {
    const { belief, context } = resting();
    Object.assign(belief, found).report();
    const signs = ["still-sensor", "odd-sensor", "oat-adrift"];
    return [context.disbelieved, ...signs.filter((it) => context.problems.has(SIGNS[it]))];
  }

  test("raises its own sign, and a sensor that is still isn't called odd too", () => {
    const [SAT, air] = [bits("SAT"), bits("SAT", "RAT")];
    expect(reported({})).toEqual([0]);
    expect(reported({ adrift: true })).toEqual([bits("OAT"), "oat-adrift"]);
    expect(reported({ gainsaid: air })).toEqual([air, "odd-sensor"]);
    expect(reported({ unmoved: SAT, gainsaid: SAT })).toEqual([SAT, "still-sensor"]);
  });

  test("asks for another pass when it changes, and only then", () => {
    const { belief, context } = resting();
    belief.report();
    expect(context.time.nextMs).toBe(Infinity);
    Object.assign(belief, { adrift: true }).report();
    expect(context.time.nextMs).toBe(context.time.nowMs);
  });
});

describe("the evidence", () => {
  const { panel } = resting().read({ SAT: 58, RAT: OPEN_F });
  const of = (sign, checks) => WATCH_EVIDENCE[sign]({ watch: { checks: { panel, ...checks } } });
  const accusing = (...names) => ({ fitness: { accusers: bits(...names) } });

  test.each([
    ["current", "it has drawn current for 15 s"],
    ["freezing", "a coil goes on falling past its freeze limit"],
    ["driven", "the coils are being driven apart"],
    ["apart", "the coils are still apart 20 min after the stop"],
  ])("of stuck-on names the sign '%s'", (sign, words) => {
    expect(of("stuck-on", { stuckOn: { sign } })).toBe(words);
  });

  test("of not-running gives the current, or those of its accusers that have a reading", () => {
    expect(of("not-running", accusing("AMPS"))).toBe("no current for 30 s");
    expect(of("not-running", accusing("SAT", "RAT"))).toBe("no change in 10 min: SAT 58F");
    expect(of("not-running", accusing("OAT", "OCT"))).toBe("no change in 10 min: OCT 47F, OAT 47F");
  });

  test("of wrong-way says which way was asked for", () => {
    expect(of("wrong-way", { ...accusing("SAT"), way: 1 })).toBe("10 min of heating gave SAT 58F");
    expect(of("wrong-way", { ...accusing("SAT"), way: -1 })).toBe("10 min of cooling gave SAT 58F");
  });

  test("of cold-supply gives SAT", () => {
    expect(of("cold-supply")).toBe("SAT 58F after 10 min of it");
  });

  test("is empty when the checks are off, or have found no weakness", () => {
    const signs = ["stuck-on", "not-running", "odd-sensor", "capacity"];
    expect(signs.map((it) => WATCH_EVIDENCE[it]({ watch: {} }))).toEqual(["", "", "", ""]);
    expect(WATCH_EVIDENCE.capacity({ watch: { weakness: { evidence: "low" } } })).toBe("low");
  });
});
