import { MINUTE_MS } from "../../../modules/base/timeline";
import { Context } from "../../../modules/control/context";
import { Watch } from "../../../modules/control/watch/watch";
import { SIGNS } from "../../../modules/model/problems";
import { ABSENT, OPEN_F } from "../../../modules/model/sensors/sensor";
import { Reading, SENSOR_NAMES } from "../../../modules/model/sensors/table";
import { Out } from "../../../modules/model/signals";

/** The watch of an air-source unit, whose sequence is in the test's hands. */
function watched(sensors, config = {}, { inputs = SENSOR_NAMES, source = "air" } = {}) {
  const readings = SENSOR_NAMES.map((name) => sensors[name] ?? ABSENT);
  const counts = { values: [], set: (index, value) => (counts.values[index] = value) };
  const context = new Context({ equipmentChecks: true, ...config }, readings, undefined, counts);
  const circuit = { cooling: false, supply: {} };
  const sequence = { outputs: 0, heatSource: {}, circuit, unsafeCoil: () => undefined };
  const watch = new Watch({ inputs, traits: { source } }, context, sequence);
  const run = (minutes, change) => {
    Object.assign(sequence, change);
    watch.update();
    for (let i = 0; i < minutes * 2; i++) {
      context.time.moveTo(context.time.nowMs + MINUTE_MS / 2);
      watch.update();
    }
    return watch.checks;
  };
  const set = (name, value) => (readings[Reading[name]] = value);
  return { watch, context, circuit, run, set, has: (sign) => context.problems.has(SIGNS[sign]) };
}

const ON = { outputs: Out.compressor };
const OFF = { outputs: 0 };

describe("what the checks make of the relays", () => {
  test("E2 the first minute of a run shows nothing", () => {
    const { run } = watched({ SAT: 95, RAT: 70 });
    expect(run(0.5, ON).panel.verdict).toBe("nothing");
    expect(run(0.5).panel.verdict).toBe("right");
  });

  test.each(["defrosting", "pausing"])("E2 nor does %s, or the 4 min after it", (state) => {
    const { run } = watched({ SAT: 95, RAT: 70 });
    run(5, ON);
    expect(run(6, { [state]: true })).toMatchObject({ steadyMs: 0, panel: { verdict: "nothing" } });
    expect(run(3.5, { [state]: false }).panel.verdict).toBe("nothing");
    expect(run(0.5)).toMatchObject({ steadyMs: 4 * MINUTE_MS, panel: { verdict: "right" } });
  });

  test.each([
    [{ outputs: Out.compressor | Out.heat1 }],
    [{ outputs: Out.compressor | Out.heat2 }],
    [{ reheating: true }],
  ])("E2 the compressor is alone only from the end of %j", (change) => {
    const { run } = watched({});
    run(1, ON);
    expect(run(2, change).aloneMs).toBe(0);
    const { aloneMs, steadyMs } = run(3, { ...ON, reheating: false });
    expect([aloneMs, steadyMs]).toEqual([3 * MINUTE_MS, 6 * MINUTE_MS]);
  });

  test("E12 a change of stage unsettles the run, but is no new start", () => {
    const { run } = watched({}, { compressorStages: 2 });
    expect(run(5, ON).lowStage).toBe(true);
    expect(run(1, { outputs: Out.compressor | Out.compressorHigh })).toMatchObject({
      steadyMs: MINUTE_MS,
      sinceSwitchMs: 6 * MINUTE_MS,
    });
  });

  test("E2 the sensors are taken to show the low stage for 2 min after a change up, but not after a start", () => {
    const high = { outputs: Out.compressor | Out.compressorHigh };
    const { run } = watched({}, { compressorStages: 2 });
    run(5, ON);
    expect([run(1.5, high).lowStage, run(0.5, high).lowStage]).toEqual([true, false]);
    expect(watched({}, { compressorStages: 2 }).run(0.5, high).lowStage).toBe(false);
  });

  test.each([
    [95, 19.5, false],
    [95, 20, true],
    [70, 1, true],
  ])("E2 after a run with SAT at %dF, %d min off is a rest: %s", (SAT, minutes, rested) => {
    const { run } = watched({ SAT, RAT: 70 });
    run(3, ON);
    run(minutes, OFF);
    expect(run(0, ON).rested).toBe(rested);
  });

  test.each([
    [false, 1],
    [true, 0],
  ])("E9 with cooling %s, a run counts as %d for a water coil", (cooling, counted) => {
    const { run, circuit, watch } = watched({ AMPS: 10 });
    const follow = jest.spyOn(watch.checks.belief, "followMotion");
    const starts = () => follow.mock.calls.filter(([started]) => started);
    circuit.cooling = cooling;
    run(4.5, ON);
    expect(starts()).toHaveLength(0);
    run(0.5);
    expect(starts()).toHaveLength(1);
    run(3);
    expect(starts().map(([, heating]) => Number(heating))).toEqual([counted]);
  });

  test.each([
    ["nothing else", () => undefined, true],
    ["a defrost", ({ run }) => run(0, { defrosting: true }), false],
    ["no 24 V", ({ context }) => context.problems.set(SIGNS["no-supply"], true), false],
    ["a blink of the 24 V", ({ circuit }) => (circuit.supply.muted = true), false],
  ])(
    "E6 heaters are blamed for cold air only when nothing else explains it: %s",
    (_, prepare, cold) => {
      const rig = watched({ SAT: 68, RAT: 68 });
      prepare(rig);
      rig.run(12, { outputs: Out.heat1 });
      expect(rig.has("cold-supply")).toBe(cold);
    },
  );
});

describe("what the checks carry from one sample to the next", () => {
  test.each([
    ["a change of stage", Out.compressorHigh, "right"],
    ["a heater", Out.heat1, "faint"],
  ])(
    "E2 a split that has halved since %s is judged afresh only for the stage",
    (_, relay, verdict) => {
      const { run, set } = watched({ SAT: 95, RAT: 70 }, { compressorStages: 2 });
      run(6, ON);
      run(1, { outputs: Out.compressor | relay });
      set("SAT", 80);
      expect(run(10, ON).panel.verdict).toBe(verdict);
    },
  );

  test("E2 a heater takes back neither a coil's move from its start, nor the high stage", () => {
    const high = Out.compressor | Out.compressorHigh;
    const { run, set } = watched({ OAT: 20, OCT: 21 }, { compressorStages: 2 });
    run(0.5, { outputs: high });
    set("OCT", 18);
    run(5);
    expect(run(0.5, { outputs: high | Out.heat1 }).lowStage).toBe(false);
    expect(run(2).panel.verdict).toBe("faint");
  });

  test("E9 a run with no current is no start, however warm the air", () => {
    const { run, watch } = watched({ SAT: 95, RAT: 70, AMPS: 0 });
    const follow = jest.spyOn(watch.checks.belief, "followMotion");
    expect(run(6, ON).panel.verdict).toBe("right");
    expect(follow.mock.calls.filter(([started]) => started)).toEqual([]);
  });

  test("E9 nor is closing the relay of a compressor whose current never stopped", () => {
    const { run, watch } = watched({ AMPS: 10 });
    const follow = jest.spyOn(watch.checks.belief, "followMotion");
    expect(run(1).stuckOn.sign).toBe("current");
    run(6, ON);
    expect(follow.mock.calls.filter(([started]) => started)).toEqual([]);
  });

  test("E5 the small current of a defrost doesn't lower the limit for a large compressor", () => {
    const { run, set, has } = watched({ AMPS: 12 });
    run(3, ON);
    set("AMPS", 3);
    run(3, { defrosting: true });
    run(1, { ...OFF, defrosting: false });
    expect(has("stuck-on")).toBe(false);
  });

  /** A run has put the coil 10 °F under the air, where it stays. */
  function coilApart() {
    const rig = watched({ OAT: 50, OCT: 50 }, { heaters: Out.heat1 });
    rig.run(0.5, ON);
    rig.set("OCT", 40);
    rig.run(1);
    return rig;
  }

  test.each([
    ["nothing else", () => undefined, true],
    ["a proof since the stop", ({ context }) => (context.proving = true), false],
  ])("E5 a coil that stays under the air, with %s, is stuck-on: %s", (_, prepare, stuck) => {
    const rig = coilApart();
    rig.run(1, OFF);
    prepare(rig);
    rig.run(0.5);
    rig.context.proving = false;
    rig.run(21);
    expect(rig.has("stuck-on")).toBe(stuck);
  });

  test("E5 nor is it after a compressor that was found not to run", () => {
    const { run, set, has } = coilApart();
    set("AMPS", 0);
    run(0.5);
    set("AMPS", ABSENT);
    run(21, OFF);
    expect([has("not-running"), has("stuck-on")]).toEqual([true, false]);
  });

  test("E5 E10 what the coils have found stands when AMPS is set aside", () => {
    const { run, has } = coilApart();
    run(21, OFF).belief.gainsaid = 1 << Reading.AMPS;
    run(1);
    expect(has("stuck-on")).toBe(true);
  });
});

test("a unit with no compressor has no equipment checks", () => {
  const { run, has } = watched({ AMPS: 9 }, {}, { source: "none" });
  expect([run(1), has("stuck-on")]).toEqual([undefined, false]);
});

describe("a sensor that reads open", () => {
  test.each([
    ["OCT", "defrost-sensor", false],
    ["OAT", "defrost-sensor", false],
    ["SAT", "defrost-sensor", true],
    ["OAT", "lockouts-lifted", false],
    ["OCT", "lockouts-lifted", true],
    ["FP1", "fp1-open", false],
    ["FP2", "fp1-open", true],
    ["OAT", "fp1-open", true],
  ])("E8 %s, while %s stands, is named again: %s", (name, sign, named) => {
    const { run, context, has } = watched({ [name]: OPEN_F }, { equipmentChecks: false });
    context.problems.set(SIGNS[sign], true);
    run(1);
    expect(has("sensor")).toBe(named);
  });

  test("E8 is no problem on a unit that has no use for it", () => {
    const { run, has } = watched({ FP1: OPEN_F }, {}, { inputs: ["OAT", "OCT"] });
    run(1);
    expect(has("sensor")).toBe(false);
  });

  test("E8 is a problem after 30 s, until it has read for 30 s", () => {
    const { run, set, has } = watched({ OCT: OPEN_F }, { equipmentChecks: false });
    const after = (minutes) => {
      run(minutes);
      return has("sensor");
    };
    expect([after(0), after(0.5)]).toEqual([false, true]);
    set("OCT", 40);
    expect([after(0), after(0.5)]).toEqual([true, false]);
  });
});
