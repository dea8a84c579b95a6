import { SIGNS } from "../../../modules/model/problems";
import { holds, play } from "../../support/play";
import {
  airSource,
  completeC,
  deluxeD,
  expectChanges,
  LOCK_OUT,
  ms,
  PACKAGED,
  packaged1,
  packaged2,
  relaysAt,
  repeated,
  rigFor,
  signsAt,
  UNITS,
} from "./support";

describe.each(UNITS)("$name", (unit) => {
  const { scenario, seen, Y, O, W } = unit;
  const calls = (count, length) =>
    repeated(count, "1:00", "1:00", `+0 ${Y} on\n+${length} ${Y} off`);

  test.each([
    [5, "10", []],
    [6, "10", ["short-runs"]],
    [6, "27", ["short-runs"]],
  ])("G20 %d calls of %s s bring %j", (count, length, signs) => {
    expect(signsAt(scenario(calls(count, length)), "8:00")).toEqual(signs);
  });

  test.each([
    [1, "10", seen("4:00")],
    [2, "29.995", "4:02"],
    [2, "30", seen("4:00")],
  ])("G20 after %d calls of %s s, a wire counts at %s", (count, length, time) => {
    const { timesOf } = play(scenario(`${calls(count, length)}\n4:00 ${Y} on\n4:03 end`));
    expect(timesOf("demand", "heating-1").at(-1)).toBe(ms(time));
  });

  test.each([
    ["a restart", "10:00 restart", "23:00:00", "23:00:02"],
    ["a day", "", "24:02:15", seen("24:02:15")],
    ["a reset", "10:00 command reset", "20:00", seen("20:00")],
  ])("G20 the wait after %s", (_, event, time, counted) => {
    const { timesOf } = play(
      scenario(`${calls(2, "10")}\n${event}\n${time} ${Y} on\n${counted} end`),
    );
    expect(timesOf("demand", "heating-1").at(-1)).toBe(ms(counted));
  });

  test("G20 the alarm outlasts a restart, and ends when a run has lasted 30 s", () => {
    const text = scenario(`${calls(6, "10")}\n7:00 restart\n20:00 ${Y} on`);
    holds(`${text}\n20:31.995 expect problem short-runs\n20:32 expect problem none`);
  });

  test.each([
    ["29.995", "4:02"],
    ["30", seen("4:00")],
  ])("G20 after two calls for the backup of %s s, a wire counts at %s", (length, time) => {
    const script = `0:00 G on\n${calls(2, length).replaceAll(Y, W)}\n4:00 ${W} on\n4:03 end`;
    expect(play(scenario(script)).timesOf("heat1", "on").at(-1)).toBe(ms(time));
  });

  test("G20 blinks that are ridden out still bring the alarm", () => {
    const blinks = repeated(9, "0:10", "0:10", `+0 ${Y} off\n+1.5 ${Y} on`);
    expect(signsAt(scenario(`0:00 ${Y} on\n${blinks}`), "2:00")).toEqual(["short-runs"]);
  });

  test.each([
    ["1.5", 2],
    ["2.5", 6],
  ])("G20 a break of %s s in every 7 min costs %d of six runs", (length, stops) => {
    const breaks = repeated(6, "7:00", "7:00", `+0 ${Y} off\n+${length} ${Y} on`);
    const run = play(scenario(`0:00 ${Y} on\n${breaks}\n43:00 end`));
    expect(run.timesOf("compressor", "off")).toHaveLength(stops);
  });

  test("G20 a supply that fails 10 s into every run brings the alarm", () => {
    const sag = `+0 ${Y} off, HP open, LP open\n+0.2 ${Y} on, HP closed, LP closed`;
    const text = scenario(`0:00 ${Y} on\n${repeated(6, "5:10", "5:10", sag)}`);
    expectChanges(text, { problem: "short-runs 31:00" });
  });

  test("G21 under a fifth of the heat in 2 h brings the alarm, and the backup", () => {
    const restarts = (period) => `0:00 ${Y} on\n${repeated(24, period, period, "+0 restart")}`;
    const starved = holds(scenario(`${restarts("6:05")}\n2:40:00 expect problem none`));
    const [raisedMs] = starved.timesOf("problem", "unserved");
    expect(raisedMs / 60_000).toBeGreaterThan(115);
    expect(raisedMs / 60_000).toBeLessThan(150);
    expect(starved.timesOf("heat1", "on")[0] - raisedMs).toBe(5);
    expect(play(scenario(restarts("7:05"))).timesOf("problem", "unserved")).toEqual([]);
  });

  test("G13 G15 restarts that come within a minute add up, and the backup then heats", () => {
    const text = scenario(`0:00 ${Y} on\n${repeated(40, "0:20", "0:20", "+0 restart")}`);
    holds(`${text}\n13:30 expect problem unserved, heat1 on\n18:30 expect problem none, heat1 off`);
  });

  test("G22 the backup alone for 4 h, across calls and restarts, is a notice until the compressor is called", () => {
    const script = `0:00 ${W} on, G on\n2:00:00 ${W} off\n2:30:00 restart\n3:00:00 ${W} on\n6:00:00 ${Y} on`;
    expectChanges(scenario(script), {
      problem: `backup-only ${seen("5:00:00")}, none ${seen("6:00:00")}`,
      alarm: "",
    });
  });

  test("G22 the backup that stands in for a lockout is no such notice", () => {
    expect(signsAt(scenario(`0:00 ${Y} on\n${LOCK_OUT}`), "5:00:00")).toEqual(["lockout"]);
  });

  test.each([
    ["", "heat1 on, compressor off"],
    ["set heaterBanks 0", "compressor on, valve off"],
    ["set backupHeat thermostat", "heat1 off, compressor off"],
  ])("G19 cooling with the backup, after 5 min and with '%s': %s", (setting, relays) => {
    const script = `${setting}\n6:00 ${Y} on, ${O} on, ${W} on, G on
      6:02..10:59 expect heat1 off, compressor off, problem none
      11:02..35:00 expect ${relays}, demand invalid, problem invalid-demand`;
    holds(scenario(script));
  });

  describe("with a sign that the equipment's watch raises", () => {
    const raised = (sign, wires, settings) => {
      const rig = rigFor(unit, settings);
      for (const wire of wires) rig.pins.set(wire, 1);
      relaysAt(rig, "6:00");
      rig.firmware.control.context.problems.set(SIGNS[sign], true);
      rig.firmware.passDueMs = 0;
      return rig;
    };

    test.each(["not-running", "wrong-way"])("G23 %s gives the call to the backup", (sign) => {
      const relays = relaysAt(raised(sign, [Y]), "6:01");
      expect(relays).toEqual(expect.arrayContaining(["alarm", "fan", "heat1"]));
      expect(relays).not.toContain("compressor");
    });

    test("G23 stuck-on keeps the fans going and the valve still, and the backup heats", () => {
      const rig = raised("stuck-on", [Y, O], { accessory2: "water-valve" });
      rig.pins.set(Y, 0);
      const own = { "deluxe-d": ["accessory1", "accessory2"], "complete-c": [] }[unit.name];
      const idle = ["alarm", "fan", "valve", ...(own ?? ["outdoorFan"])];
      expect(relaysAt(rig, "7:00")).toEqual(idle.sort());
      rig.pins.set(O, 0);
      rig.pins.set(Y, 1);
      const relays = relaysAt(rig, "20:00");
      expect(relays).toEqual(expect.arrayContaining([...idle, "heat1"]));
      expect(relays).not.toContain("compressor");
    });
  });
});

test.each(
  [
    [packaged2, "Y2 on", "compressor on, compressorHigh on, heat1 off"],
    [packaged2, "Y2 on, W2 on, W3 on", "compressor on, heat1 on, heat2 on"],
    [packaged2, "Y2 on, O on", "compressor off, heat1 off"],
    [packaged1, "W3 on", "compressor off, heat1 on, heat2 on"],
    [packaged1, "Y1 on, W3 on", "compressor on, heat1 on, heat2 on"],
    [packaged1, "Y1 on, O on, W3 on", "compressor on, valve on, heat1 off"],
    [completeC, "W on", "compressor off, heat1 on, fan on"],
    [completeC, "Y on, W on", "compressor on, heat1 on"],
    [completeC, "Y on, O on, W on", "compressor on, valve on, heat1 off"],
    [deluxeD, "Y2 on", "compressor on, fanHigh on, heat1 off"],
    [deluxeD, "Y2 on, W1 on", "compressor on, heat1 on"],
    [deluxeD, "set thermostat heat-cool, O/W2 on", "compressor on, valve off, heat1 on"],
    [deluxeD, "set thermostat heat-cool, Y1 on, W1 on", "compressor off, heat1 on"],
    [deluxeD, "set thermostat heat-cool, Y2 on", "compressor off, heat1 off"],
    [deluxeD, "set role slave, master invalid backup", "compressor off, heat1 on"],
    [deluxeD, "set role slave, master invalid", "compressor off, heat1 off"],
  ].map(([unit, ...rest]) => [unit.name, ...rest, unit]),
)("G19 on a %s, %s comes to %s", (_, wires, relays, unit) => {
  holds(unit.scenario(`6:00 ${wires}\n10:59 expect heat1 off\n11:02..20:00 expect ${relays}`));
});

test("G19 the status says what the wires are served as", () => {
  const status = play(packaged2.scenario("0:00 Y2 on\n6:00 end")).rig.firmware.status();
  expect(status.reasons.compressor).toBe(
    "the wires contradict each other, and are served as heating-2",
  );
  expect(status.problems).toMatchObject([{ evidence: "Y2 is live, which is contradictory" }]);
});

test("V1 Y2 alone is the second stage at once", () => {
  holds(airSource.scenario("set twoStage on\n6:00 Y2 on\n6:00.25 expect demand heating-2"));
});

describe.each(PACKAGED)("$name", ({ scenario }) => {
  test.each([
    ["OAT 34.9F, O on", "wrong-season 30:00.25"],
    ["OAT 35F, O on", ""],
    ["OAT 85.1F", "wrong-season 30:00.25"],
    ["OAT 85F", ""],
    ["OAT absent, O on", ""],
    ["OAT 0F, O on, set coolingLockoutBelow off", ""],
    ["OAT 100F, set heatingLockoutAbove off", ""],
  ])("B10 a call with %s", (clauses, problem) => {
    expectChanges(scenario(`0:00 Y1 on, ${clauses}\n1:30:00 end`), {
      problem,
      compressor: problem ? "on 5:00, off 30:00.25" : "on 5:00",
      heat1: "",
    });
  });

  const held = (script) => scenario(`0:00 Y1 on, O on, OAT 20F\n${script}`);

  test.each([
    ["a gap", "10:00 Y1 off\n20:00 Y1 on", "wrong-season 40:00.25"],
    ["a restart", "10:30 restart", "wrong-season 30:30.25"],
    ["a call for heat", "10:00 O off\n11:00 O on", "wrong-season 41:00.25"],
    ["air that warms to 36.9 °F", "40:00 OAT 36.9F\n50:00 end", "wrong-season 30:00.25"],
    ["air that warms to 37 °F", "40:00 OAT 37F", "wrong-season 30:00.25, none 40:00"],
    [
      "the end of the call",
      "40:00 Y1 off\n50:00 Y1 on",
      "wrong-season 30:00.25, none 40:00.25, wrong-season 50:00.25",
    ],
  ])("B10 the count after %s", (_, script, problem) => {
    expectChanges(held(script), { problem });
  });

  test("B10 a backup wire is served at once", () => {
    expectChanges(held("40:00 W2 on"), { heat1: "on 40:00.25" });
    const summer = "set auxLockoutAbove 40F\n0:00 Y1 on, OAT 90F\n40:00 W2 on";
    expectChanges(scenario(summer), { heat1: "on 40:00.25" });
  });

  test("B10 a compressor that is the only heat goes on heating", () => {
    const script = "set heaterBanks 0\n0:00 Y1 on, OAT 90F\n40:00 expect compressor on, alarm on";
    holds(scenario(script));
  });

  test("G22 the backup alone under the cold lockout is no notice", () => {
    const script = "set compressorLockoutBelow 20F\n0:00 OAT 10F, W2 on";
    expect(signsAt(scenario(script), "5:00:00")).toEqual([]);
  });
});

describe("a furnace", () => {
  const dualFuel = (script) => airSource.scenario(`set backup furnace\n${script}`);
  const ROUNDS =
    "on 0:00.25, off 2:00:00.25, on 3:00:02.25, off 5:00:00.25, on 9:00:02.25, off 9:30:00.25";

  test.each([
    ["every stage", "OAT 0F, W2 on, W3 on", ROUNDS],
    ["one stage in air of 30.1 °F", "OAT 30.1F, W2 on", ROUNDS],
    ["one stage in air of 30 °F", "OAT 30F, W2 on", "on 0:00.25"],
    ["one stage with no OAT", "OAT shorted, W2 on", "on 0:00.25"],
    ["a cold lockout", "set compressorLockoutBelow 40F, OAT 35F", ROUNDS],
  ])("B11 a call for %s that never ends", (_, clauses, heat1) => {
    const run = expectChanges(
      dualFuel(`set defrostHeat off\n0:00 Y1 on, ${clauses}\n10:00:00 end`),
      { heat1 },
    );
    expect(run.timesOf("problem", "no-backup-heat")).toEqual(heat1 === ROUNDS ? [21_600_250] : []);
  });

  const stood = (script) => dualFuel(`0:00 Y1 on, W2 on\n${script}`);

  test("B11 the compressor heats in its turn, and the status says why", () => {
    const { rig } = holds(stood("2:03:00.25..2:59:00 expect compressor on"));
    expect(rig.firmware.explain("heat1")).toBe(
      "the furnace may not have lit, so the compressor has a turn",
    );
  });

  test.each([
    ["a call that the furnace ends", "9:10:00 W2 off", "9:10:00.25"],
    ["6 h without a call", "7:00:00 W2 off", "13:00:00.25"],
    ["a reset", "7:00:00 command reset", "7:00:00"],
  ])("B11 the alarm ends with %s", (_, script, time) => {
    expectChanges(stood(script), { problem: `no-backup-heat 6:00:00.25, none ${time}` });
  });

  test("B11 a second stage that cycles shows that the furnace heats", () => {
    const cycles = repeated(20, "30:00", "42:00", "+0 W3 on\n+12:00 W3 off");
    holds(stood(`0:00 OAT -5F\n0:01..14:00:00 expect heat1 on, problem none\n${cycles}`));
  });

  test("B11 the compressor has its turns though the thermostat drops Y for the furnace", () => {
    const script = "set twoStage on\n0:00 Y1 on\n10:00 Y1 off, W2 on\n2:20:00 end";
    const { rig } = expectChanges(dualFuel(script), {
      compressorHigh: "on 2:13:00.255",
      heat1: "on 10:02.25, off 2:10:00.255",
    });
    expect(rig.firmware.explain("compressor")).toBe(
      "the furnace may not fire or hasn't lit, so the compressor takes its call",
    );
    expect(signsAt(dualFuel("0:00 Y1 on, OAT 10F\n10:00 Y1 off, W2 on"), "5:00:00")).toEqual([]);
    holds(dualFuel("0:00 Y1 on\n10:00 Y1 off, W2 on, O on\n11:00..4:00:00 expect compressor off"));
  });

  test.each([
    ["furnace", "on"],
    ["electric", "off"],
  ])("B11 once SAT has found %s heat dead, W alone has the compressor %s", (backup, compressor) => {
    const script = `set backup ${backup}, equipmentChecks on
      0:00 W2 on, SAT 60F, RAT 60F
      10:00 expect compressor off
      15:00 expect problem no-backup-heat, compressor ${compressor}`;
    holds(airSource.scenario(script));
  });

  test.each([
    ["14:59", "on"],
    ["15:01", "off"],
  ])(
    "B11 with Y dropped at 10:00 and W raised at %s, the compressor is %s in its turn",
    (time, on) => {
      holds(dualFuel(`0:00 Y1 on\n10:00 Y1 off\n${time} W2 on\n2:30:00 expect compressor ${on}`));
    },
  );

  test("B11 B2 mild air doesn't disturb the turn in a call for the furnace alone", () => {
    const script = "set auxLockoutAbove 40F\n0:00 Y1 on\n10:00 Y1 off, W2 on";
    expectChanges(dualFuel(script), { heat1: "on 10:02.25, off 2:10:00.255, on 3:10:02.25" });
  });

  test("B11 the time outlasts a restart", () => {
    expectChanges(stood("1:00:01 restart"), { problem: "no-backup-heat 6:00:01.25" });
  });

  test.each([
    ["emergency heat", "0:00 W2 on"],
    ["a lockout", "0:00 Y1 on, HP open\n20:00 W2 on"],
  ])("B11 the compressor gets no turn in %s", (_, script) => {
    holds(
      dualFuel(`set lockoutRetry off\n${script}\n30:00..7:00:00 expect heat1 on, compressor off`),
    );
  });

  test("B3 keeps a call that the cold has given it, unless OAT fails", () => {
    const cold = "set compressorLockoutBelow 25F\n0:00 OAT 20F\n6:00 Y1 on\n10:00 OAT 29F";
    holds(
      dualFuel(
        `${cold}\n30:00 expect heat1 on\n31:00 Y1 off\n40:00 Y1 on\n41:00 expect compressor on`,
      ),
    );
    holds(dualFuel(`${cold}\n30:00 OAT open\n35:00 expect compressor on`));
  });
});

describe("a Deluxe D", () => {
  const { scenario } = deluxeD;

  test.each([
    ["", "25:00"],
    ["20:30 restart", "25:30"],
    ["20:00 master standby\n20:01 master silent", "35:01"],
  ])("L4 a slave that has heard nothing for 15 min raises the alarm: %j", (script, time) => {
    const text = `set role slave\n0:00 master standby\n10:00 master silent\n${script}\n40:00 master standby`;
    expectChanges(scenario(text), { problem: `no-master ${time}, none 40:00` });
  });

  test("G20 a blinking NSB is ridden out, and a blinking ESD brings the alarm", () => {
    const blinks = (wire) =>
      `0:00 Y1 on\n${repeated(7, "0:20", "0:20", `+0 ${wire} on\n+1 ${wire} off`)}`;
    expect(play(scenario(blinks("NSB"))).timesOf("state", "setback")).toHaveLength(2);
    expect(signsAt(scenario(blinks("ESD")), "2:30")).toEqual(["short-runs"]);
  });

  test("N7 four days of a call for heat in setback are a notice", () => {
    expectChanges(scenario("0:00 NSB on, Y1 on\n50:00:01 restart\n100:00:00 NSB off"), {
      problem: "long-setback 96:00:01.25, none 100:00:00.25",
    });
  });

  test.each([
    "0:00 NSB on",
    "0:00 NSB on, Y1 on, O/W2 on",
    "0:00 NSB on, Y1 on\n50:00:00 NSB off\n50:00:01 NSB on",
  ])("N7 %j is none", (script) => expect(signsAt(scenario(script), "100:00:00")).toEqual([]));

  test("N4 the low limit in setback leaves the compressor off for a thermostat in emergency heat", () => {
    holds(
      scenario(
        "0:00 NSB on, W1 on\n9:59 expect heat1 off\n10:00 OVR on\n10:06..2:00:00 expect heat1 on, compressor off",
      ),
    );
  });
});

describe("the time that a wire takes to count", () => {
  const waitAt = (script, time) => {
    const text = `${script}\n${repeated(1, time, "0", "+0 Y1 on\n+3 end")}`;
    return play(packaged1.scenario(text)).timesOf("demand", "heating-1").at(-1) - ms(time);
  };
  const call = (from, length, wire = "Y1") =>
    repeated(1, from, "0", `+0 ${wire} on\n+${length} ${wire} off`);

  test("G20 is as ever after one short call for auxiliary heat", () => {
    expect(waitAt(call("1:00", "10", "W2"), "2:00")).toBe(250);
  });

  test("G20 is as ever after two short calls with a run of 30 s between them", () => {
    const calls = [call("1:00", "10"), call("5:00", "40"), call("7:00", "10")];
    expect(waitAt(calls.join("\n"), "8:00")).toBe(250);
  });

  test("G20 is 2 s for a day and no longer, though a long run has cleared the count", () => {
    const calls = [call("1:00", "10"), call("2:00", "10"), call("5:00", "40")].join("\n");
    expect(["24:02:00", "24:02:15"].map((time) => waitAt(calls, time))).toEqual([2000, 250]);
  });

  test("G20 G16 is 2 s after two breaks that a minimum run has bridged", () => {
    const breaks = repeated(2, "6:00", "1:00", "+0 Y1 off\n+1 Y1 on");
    expect(waitAt(`set minimumRun 5min\n0:00 Y1 on\n${breaks}\n8:00 Y1 off`, "9:00")).toBe(2000);
  });
});
