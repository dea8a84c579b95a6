import { initialValues } from "../../../modules/model/settings/setting";
import { CONTROL_SETTINGS } from "../../../modules/control/units/table";
import { holds, play } from "../../support/play";
import {
  airSource,
  completeC,
  deluxeD,
  expectChanges,
  PACKAGED,
  packaged1,
  packaged2,
  rigFor,
  UNITS,
  WATER_SOURCE,
} from "./support";
import { causesAt, checked, cycles, problemsAt, signsAt } from "./watch-support";

const heat = (unit) => `${unit.Y} on, G on`;
const cool = (unit) => `${unit.Y} on, ${unit.O} on, G on`;

describe("equipmentChecks", () => {
  test("is on for a board, and off at the start of a scenario", () => {
    expect(initialValues(CONTROL_SETTINGS).equipmentChecks).toBe("on");
    const board = rigFor(completeC, {}, { realEquipment: true });
    expect(board.firmware.settings.values.equipmentChecks).toBe("on");
    expectChanges(completeC.scenario("0:00 Y on, AMPS 0\n40:00 end"), { problem: "" });
  });

  test("ends what it raised when it is turned off, and starts afresh when it is turned on", () => {
    const script = "0:00 Y1 on, AMPS 0\n7:00 set equipmentChecks off\n20:00 set equipmentChecks on";
    expectChanges(checked(packaged1, script), {
      problem: "not-running 5:30, none 7:00, not-running 20:30",
      compressor: "on 5:00, off 5:30.005, on 10:30.005, off 20:30.005",
    });
  });

  test("takes the current of a proof for no fault", () => {
    const script = "0:00 AMPS 0\n6:00 prove compressor\n6:01 AMPS 9\n6:12 AMPS 0\n8:00 end";
    expectChanges(checked(packaged1, script), { problem: "" });
  });
});

describe.each(UNITS)("$name", (unit) => {
  test.each(["0", "0.9", "stopped"])("E1 AMPS %s for 30 s is not-running", (amps) => {
    const text = checked(unit, `0:00 ${heat(unit)}, AMPS ${amps}`);
    expectChanges(text, { problem: "not-running 5:30", compressor: "on 5:00, off 5:30.005" });
    expect(signsAt(text, "6:00")).toEqual(["not-running: no current for 30 s"]);
    expect(play(`${text}\n6:00 expect heat1 on, alarm on`).failures).toEqual([]);
  });

  test.each(["1", "running", "open", "absent"])("E1 AMPS %s isn't", (amps) => {
    const text = checked(unit, `0:00 ${heat(unit)}\n5:00 AMPS 0\n5:29.9 AMPS ${amps}`);
    expect(causesAt(text, "8:00")).not.toContain("not-running");
  });

  test("E5 current for 15 s with the relay open is stuck-on, until it has stopped for 15 s", () => {
    expectChanges(checked(unit, "0:00 AMPS 0\n1:00 AMPS 2\n3:00 AMPS 0.9"), {
      problem: "stuck-on 1:15, none 3:15",
      fan: "on 1:15.005, off 3:15.005",
    });
    expectChanges(checked(unit, "1:00 AMPS 1.9\n2:00 AMPS 9\n2:14.9 AMPS 0\n4:00 end"), {
      problem: "",
    });
  });
});

describe("the air", () => {
  const air = (call, supplyF) =>
    checked(packaged1, `0:00 ${call}, SAT 70F, RAT 70F\n5:30 SAT ${supplyF}F`);

  test.each([
    ["heating", 74, ""],
    ["heating", 73.9, "not-running 15:00"],
    ["heating", 63, "not-running 15:00"],
    ["heating", 62, "wrong-way 15:00"],
    ["cooling", 66, ""],
    ["cooling", 66.1, "not-running 15:00"],
    ["cooling", 78, "wrong-way 15:00"],
  ])("E2 E3 in %s, SAT %d over a room at 70 gives '%s'", (way, supplyF, problem) => {
    const call = way === "heating" ? heat(packaged1) : cool(packaged1);
    expectChanges(`${air(call, supplyF)}\n19:00 end`, { problem });
  });

  test("E2 SAT by itself says nothing if it is hotter than a room, or hasn't rested", () => {
    expectChanges(checked(packaged1, "0:00 Y1 on, SAT 80F\n30:00 end"), { problem: "" });
    const again = (at) => `0:00 Y1 on, SAT 70F\n5:40 SAT 79F\n10:00 Y1 off\n${at} Y1 on\n45:00 end`;
    expectChanges(checked(packaged1, again("29:10")), { problem: "" });
    expectChanges(checked(packaged1, again("30:10")), { problem: "not-running 40:30" });
  });

  test("E2 the low stage needn't show in the air under 25F outdoors, nor the high under 0F", () => {
    const low = (airF) =>
      checked(packaged2, `0:00 Y1 on, OAT ${airF}F, SAT 70F, RAT 70F\n19:00 end`);
    expectChanges(low(24), { problem: "" });
    expectChanges(low(-1).replace("Y1 on", "Y1 on, Y2 on"), { problem: "" });
    expectChanges(low(0).replace("Y1 on", "Y1 on, Y2 on"), { problem: "not-running 15:00" });
    expectChanges(low(25), { problem: "not-running 15:00" });
  });

  test("E2 gives its figures", () => {
    expect(signsAt(air(heat(packaged1), 71.5), "16:00")).toEqual([
      "not-running: no change in 10 min: SAT 72F, RAT 70F",
    ]);
    expect(signsAt(air(heat(packaged1), 50), "16:00")).toEqual([
      "wrong-way: 10 min of heating gave SAT 50F, RAT 70F",
    ]);
  });

  test("E2 finds a compressor that stops in a run", () => {
    const text = `${air(heat(packaged1), 95)}\n30:10 SAT 80F\n31:10 SAT 72F`;
    expectChanges(text, { problem: "not-running 40:30" });
  });

  test("E2 adds up over calls that are too short by themselves", () => {
    const text = `${air(heat(packaged1), 70)}\n9:10 Y1 off\n20:00 Y1 on`;
    expectChanges(text, { problem: "not-running 27:00" });
  });

  test("E2 the backup's heat is no proof of the compressor, and hides nothing that was plain", () => {
    const early = `${air(heat(packaged1), 70)}\n8:00 W2 on\n8:30 SAT 90F`;
    expectChanges(`${early}\n40:00 end`, { problem: "" });
    const late = `${air(heat(packaged1), 70)}\n10:10 W2 on\n10:40 SAT 90F`;
    expectChanges(late, { problem: "not-running 15:00" });
  });

  test.each([
    [72, "not-running 15:00"],
    [73, ""],
  ])("E2 SAT by itself, from 70 to %d, gives '%s'", (supplyF, problem) => {
    const script = `0:00 Y1 on, SAT 70F\n5:40 SAT ${supplyF}F\n19:00 end`;
    expectChanges(checked(packaged1, script), { problem });
  });
});

describe.each(PACKAGED)("the outdoor coil of $name", (unit) => {
  const coil = (airF, coilF, call = "Y1 on, Y2 on") =>
    checked(unit, `0:00 ${call}, OAT ${airF}F, OCT ${airF}F\n5:40 OCT ${coilF}F\n19:00 end`);

  test.each([
    [47, 47, "not-running 15:00"],
    [47, 45, "not-running 15:00"],
    [47, 44, ""],
    [47, 51, "not-running 15:00"],
    [47, 52, "wrong-way 15:00"],
    [15, 15, "not-running 15:00"],
    [14, 14, ""],
    [0, 6, "wrong-way 15:00"],
  ])("E2 E3 in air at %d, OCT %d gives '%s'", (airF, coilF, problem) => {
    expectChanges(coil(airF, coilF), { problem });
  });

  test("E2 E3 in cooling it must be over the air", () => {
    expectChanges(coil(90, 94, cool(unit)), { problem: "" });
    expectChanges(coil(90, 91, `${cool(unit)}, Y2 on`), { problem: "not-running 15:00" });
    expectChanges(coil(90, 70, cool(unit)), { problem: "wrong-way 15:00" });
  });
});

describe("the outdoor coil", () => {
  test("E2 on the low stage it tells only from 25F", () => {
    const still = (airF) => checked(packaged2, `0:00 Y1 on, OAT ${airF}F, OCT ${airF}F\n19:00 end`);
    expectChanges(still(25), { problem: "not-running 17:00" });
    expectChanges(still(24), { problem: "" });
  });

  test("E2 the drop that a defrost takes back is no lost compressor", () => {
    const script = `set defrostInterval 30min
      0:00 Y1 on, OAT 30F, OCT 33F, DFT closed
      5:30 OCT 22F
      37:00 OCT 66F, DFT open
      39:00 OCT 29F
      70:00 end`;
    expectChanges(checked(packaged2, script), { problem: "" });
  });

  test("E2 a still minute now and then is forgotten", () => {
    const dips = cycles(12, "20:00", ["0:00", "OCT 47F"], ["2:00", "OCT 44F"]);
    const script = `0:00 Y1 on, OAT 47F, OCT 52F\n5:30 OCT 44F\n${dips}`;
    expectChanges(checked(packaged1, script), { problem: "" });
  });

  test("E5 the sun on OAT, as a warm coil cools after a stop, is no welded contactor", () => {
    const stop = (coilF) => `0:00 Y1 on, OAT 20F, OCT 20F
      5:30 OCT 10F
      20:00 Y1 off
      21:00 OCT 29F
      23:00 OAT 29F, OCT ${coilF}F`;
    expect(causesAt(checked(packaged1, stop(13)), "30:00")).toEqual([]);
    expect(causesAt(checked(packaged1, stop(12)), "30:00")).toEqual(["stuck-on"]);
  });

  test("G23 a call for the furnace alone goes to a compressor that only seems stuck on", () => {
    const script = `set backup furnace
      0:00 Y1 on, OAT 30F, OCT 30F
      5:30 OCT 20F
      20:00 Y1 off
      45:00 expect problem stuck-on, compressor off
      45:00 W2 on
      46:00 expect compressor on, heat1 off`;
    expect(causesAt(checked(airSource, script), "47:00")).toEqual(["stuck-on"]);
  });

  test("E5 an air coil that was plunging as the compressor stopped is no welded contactor", () => {
    const script = `0:00 Y on, O on, G on, FP1 70F, FP2 75F
      5:50 FP2 50F, FP1 75F
      10:10 FP2 36F
      10:40 Y off, FP2 25F`;
    expect(causesAt(checked(completeC, script), "14:00")).toEqual([]);
  });

  test("E2 one that goes back to the air has lost its compressor", () => {
    const script = "0:00 Y1 on, OAT 47F, OCT 60F\n5:30 OCT 40F\n20:10 OCT 47F";
    expectChanges(checked(packaged1, script), { problem: "not-running 29:30" });
  });

  test("E3 an OAT that is far out is no reversed valve", () => {
    const script = "0:00 Y1 on, OAT -20F, OCT 41F\n5:30 OCT 30F";
    expect(causesAt(checked(packaged1, script), "25:00")).toEqual(["odd-sensor"]);
  });

  test("E3 a coil that stays hot keeps the backup on, and isn't blamed on OAT", () => {
    const script = "0:00 Y1 on, OAT 35F, OCT 35F\n5:30 OCT 60F";
    expect(causesAt(checked(packaged1, script), "3:00:00")).toEqual(["wrong-way"]);
  });

  test("E2 a dead compressor isn't blamed on a loose OCT", () => {
    const script = "set defrostMethod demand\n0:00 Y1 on, OAT 35F, OCT 35F";
    const problems = problemsAt(checked(packaged1, script), "20:00:00");
    expect(problems.map(({ name }) => name)).toEqual(["not-running"]);
    expect(problems[0].check).toMatch(/^Check its breaker.*contactor.*run capacitor/);
  });
});

describe.each(WATER_SOURCE)("the coils of $name", (unit) => {
  const coils = (call, running, more = "") =>
    checked(unit, `0:00 ${call}, FP1 60F, FP2 70F\n5:40 ${running}\n${more || "19:00 end"}`);

  test.each([
    ["FP1 58F, FP2 72F", "not-running 15:00"],
    ["FP1 57F, FP2 70F", ""],
    ["FP1 60F, FP2 73F", ""],
    ["FP1 70F, FP2 57F", "wrong-way 15:00"],
    ["FP1 70F, FP2 58F", "not-running 15:00"],
    ["FP1 60F, FP2 66F", "not-running 15:00"],
  ])("E2 E3 from FP1 60F and FP2 70F, heating to %s gives '%s'", (running, problem) => {
    expectChanges(coils(heat(unit), running), { problem });
  });

  test("E3 cooling that heats the air coil past any room is wrong-way", () => {
    expectChanges(coils(cool(unit), "FP1 50F, FP2 86F"), { problem: "wrong-way 15:00" });
    expectChanges(coils(cool(unit), "FP1 50F, FP2 85F"), { problem: "not-running 15:00" });
  });

  test.each([
    ["FP1 54F, FP2 76F", "not-running 29:30"],
    ["FP1 54F, FP2 77F", ""],
    ["FP1 53F, FP2 70F", ""],
  ])("E2 from FP1 50F and FP2 84F in a run, %s gives '%s'", (slipped, problem) => {
    const more = `20:10 ${slipped}\n33:00 end`;
    expectChanges(coils(heat(unit), "FP1 50F, FP2 84F", more), { problem });
  });

  test("E2 a room that a long run has warmed is no proof of it", () => {
    const steps = Array.from({ length: 15 }, (_, at) => `${10 + 4 * at}:00 FP2 ${84 + at}F`);
    const more = `${steps.join("\n")}\n70:10 FP1 56F, FP2 81F`;
    expectChanges(coils(heat(unit), "FP1 50F, FP2 84F", more), { problem: "not-running 79:30" });
  });

  test("E2 a loop that warms slowly is followed", () => {
    const steps = Array.from(
      { length: 12 },
      (_, at) => `${10 + 5 * at}:00 FP1 ${52 + 2 * at}F, FP2 ${83 - at}F`,
    );
    expectChanges(coils(heat(unit), "FP1 50F, FP2 84F", `${steps.join("\n")}\n90:00 end`), {
      problem: "",
    });
  });

  const stopped = (after, end) =>
    coils(heat(unit), "FP1 40F, FP2 95F", `20:10 ${unit.Y} off, G off\n${after}\n${end} end`);

  test("E5 coils that are still apart 20 min after the stop are stuck-on, until they part no more", () => {
    expectChanges(stopped("45:10 FP1 60F, FP2 70F", "50:00"), {
      problem: "stuck-on 40:30, none 48:30",
    });
    expectChanges(stopped("21:00 FP1 42F, FP2 93F", "41:00"), { problem: "stuck-on 40:30" });
    expectChanges(stopped("21:00 FP1 43F", "60:00"), { problem: "" });
    expectChanges(stopped("21:00 FP2 92F", "60:00"), { problem: "" });
    expectChanges(stopped("20:12 AMPS 0", "60:00"), { problem: "" });
  });

  test("E5 so is a coil that goes on falling past its freeze limit", () => {
    const text = stopped("21:10 FP1 29F", "24:00");
    expectChanges(text, { problem: "stuck-on 22:30" });
    expect(signsAt(text, "24:00")).toEqual([
      "stuck-on: a coil goes on falling past its freeze limit",
    ]);
    expectChanges(stopped("21:10 FP1 30F", "30:00"), { problem: "" });
  });

  test.each([
    ["FP1 54F, FP2 86F", "stuck-on 12:30"],
    ["FP1 57F, FP2 86F", ""],
    ["FP1 50F, FP2 85F", ""],
    ["FP2 131F", "stuck-on 12:30"],
    ["FP2 130F", ""],
  ])("E5 at rest, a move to %s gives '%s'", (moved, problem) => {
    expectChanges(checked(unit, `0:00 FP1 60F, FP2 70F\n10:10 ${moved}\n14:00 end`), { problem });
  });
});

describe("an outdoor coil after the stop", () => {
  const stopped = (airF, coilF, after) =>
    checked(
      packaged1,
      `0:00 Y1 on, OAT ${airF}F, OCT ${airF}F\n5:30 OCT ${coilF}F\n20:10 Y1 off\n${after}\n50:00 end`,
    );

  test("E5 is stuck-on if it stays under the air, unless melting frost holds it", () => {
    expectChanges(stopped(50, 40, "21:00 OCT 42F"), { problem: "stuck-on 40:30" });
    expectChanges(stopped(50, 40, "21:00 OCT 43F"), { problem: "" });
    expectChanges(stopped(50, 45, ""), { problem: "" });
    expectChanges(stopped(42, 31, "21:00 OCT 32F"), { problem: "" });
  });

  test("E5 is stuck-on if it is driven from the air, and the sun on OAT is no such thing", () => {
    expectChanges(stopped(50, 40, "21:00 OCT 50F\n30:10 OCT 40F"), { problem: "stuck-on 32:30" });
    expectChanges(stopped(50, 40, "21:00 OCT 50F\n30:10 OCT 43F"), { problem: "" });
    expectChanges(stopped(50, 40, "21:00 OCT 50F\n30:10 OAT 70F"), { problem: "" });
  });

  test("E5 a transducer's drift at zero, far under its last run, is no current", () => {
    const rested = (amps) =>
      checked(packaged1, `0:00 Y1 on\n5:00 AMPS 12\n20:10 Y1 off, AMPS ${amps}\n22:00 end`);
    expectChanges(rested(3.9), { problem: "" });
    expectChanges(rested(4), { problem: "stuck-on 20:25.25" });
  });
});

describe("trials", () => {
  const dead = (more, set = "") => checked(packaged1, `${set}\n0:00 Y1 on, AMPS 0\n${more}`);

  test("E4 come after a rest, and then hourly, with the backup on throughout", () => {
    expectChanges(dead("72:00 end"), {
      compressor: "on 5:00, off 5:30.005, on 10:30.005, off 11:00.01, on 71:00.01, off 71:30.015",
      heat1: "on 5:30.005",
      problem: "not-running 5:30",
    });
  });

  test("E4 a minute of current passes one, and a locked rotor's few seconds don't", () => {
    expectChanges(dead("10:31 AMPS 9"), { problem: "not-running 5:30, none 11:31" });
    expectChanges(dead("10:31 AMPS 70\n10:43 AMPS 0\n20:00 end"), { problem: "not-running 5:30" });
  });

  test("E4 a reset ends the problem, and a call the other way is tried at once", () => {
    expectChanges(dead("20:00 command reset"), { problem: "not-running 5:30, none 20:00" });
    expect(play(dead("20:00 O on\n20:02 expect compressor on")).failures).toEqual([]);
  });

  test("E4 they are as far apart in cooling", () => {
    expectChanges(dead("0:00 O on\n30:00 end"), {
      compressor: "on 5:00, off 5:30.005, on 10:30.005, off 11:00.01",
    });
    const stillAir = "0:00 Y1 on, O on, SAT 70F, RAT 70F\n60:00 end";
    expectChanges(checked(packaged1, stillAir), {
      compressor: "on 5:00, off 15:00.005, on 20:00.005, off 30:30.005",
    });
  });

  test("E4 with no backup, one witness doesn't stop the heat, and two do", () => {
    expectChanges(dead("60:00 end", "set heaterBanks 0"), {
      compressor: "on 5:00",
      problem: "not-running 5:30",
    });
    const agreed = dead("0:00 SAT 70F, RAT 70F\n20:00 end", "set heaterBanks 0");
    expectChanges(agreed, { compressor: "on 5:00, off 15:00.005" });
  });

  test("E4 the backup stands back while the air is the witness", () => {
    const script = "0:00 Y1 on, SAT 70F, RAT 70F\n15:30 SAT 90F";
    expectChanges(checked(packaged1, `${script}\n35:00 end`), {
      heat1: "on 15:00.005, off 20:00.005",
      problem: "not-running 15:00, none 32:30",
    });
  });

  test("E4 a furnace stands back for one", () => {
    const script = "set backup furnace\n0:00 Y1 on, AMPS 0";
    const run = play(
      `${checked(airSource, script)}\n10:00 expect heat1 on\n13:45 expect compressor on, heat1 off\n15:00 expect heat1 on`,
    );
    expect(run.failures).toEqual([]);
  });

  test("E4 one in a defrost that was owed runs as any other", () => {
    const script = "set defrostInterval 30min\n0:00 Y1 on, DFT closed\n5:00 AMPS 9\n36:00 AMPS 0";
    expectChanges(checked(packaged1, `${script}\n50:00 end`), {
      compressor: "on 5:00, off 36:30.005, on 41:30.005, off 42:00.01",
    });
  });

  test("E3 a reversed valve is moved to and fro once, with the compressor off", () => {
    const script = "0:00 Y1 on, G on, FP1 60F, FP2 70F\n5:30 FP1 95F, FP2 42F\n99:00 end";
    expectChanges(checked(deluxeD, script), {
      valve: "on 15:10.005, off 15:20.005",
      compressor:
        "on 5:00, off 15:00.005, on 20:20.005, off 24:30.005, on 84:30.005, off 89:00.005",
      problem: "wrong-way 15:00",
    });
  });

  test("E4 a trial that the backup hides is given up if the valve was reversed, and else goes on", () => {
    const hidden = (supplyF) =>
      checked(
        packaged1,
        `0:00 Y1 on, SAT 70F, RAT 70F\n5:30 SAT ${supplyF}F\n16:00 W2 on, SAT 85F\n60:00 end`,
      );
    expectChanges(hidden(50), {
      compressor: "on 5:00, off 15:00.005, on 20:20.005, off 40:00.005",
    });
    expectChanges(hidden(70), { compressor: "on 5:00, off 15:00.005, on 20:00.005" });
  });

  test("E3 a stuck valve isn't blamed on swapped sensors", () => {
    const script = "0:00 Y on, G on\n5:30 FP1 95F, FP2 42F";
    const [{ check }] = problemsAt(checked(completeC, script), "16:00");
    expect(check).toMatch(/^Measure across the reversing valve/);
    expect(check).not.toMatch(/swapped|FP1/);
  });
});

describe("the backup", () => {
  const emergency = (sensors, more) =>
    checked(packaged1, `0:00 ${sensors}\n6:10 W2 on\n${more}\n40:00 end`);

  test.each(["SAT 68F", "SAT 68F, RAT 68F"])(
    "E6 with %s, it must add 4 °F in 10 min",
    (sensors) => {
      expectChanges(emergency(sensors, "8:00 SAT 71F"), { problem: "no-backup-heat 16:30" });
      expectChanges(emergency(sensors, "16:10 SAT 72F"), { problem: "" });
    },
  );

  test.each(["SAT 68F", "SAT 68F, RAT 68F"])(
    "E6 with %s, it may fail in a call, and be mended",
    (sensors) => {
      expectChanges(emergency(sensors, "7:00 SAT 95F\n12:10 SAT 69F\n30:10 SAT 95F"), {
        problem: "no-backup-heat 22:30, none 33:30",
      });
    },
  );

  test("E6 beside a compressor it must add to its heat, if that was steady", () => {
    const joined = (at) =>
      checked(packaged1, `0:00 Y1 on, SAT 70F, RAT 70F\n5:20 SAT 90F\n${at} W2 on\n30:00 end`);
    expectChanges(joined("10:10"), { problem: "no-backup-heat 20:30" });
    expectChanges(joined("9:10"), { problem: "" });
  });

  test("E6 heaters that take over from the compressor needn't match its heat", () => {
    const script =
      "0:00 Y1 on, SAT 70F\n5:20 SAT 100F\n20:00 Y1 off, W2 on\n21:00 SAT 82F\n50:00 end";
    expectChanges(checked(packaged1, script), { problem: "" });
  });

  test("E6 a furnace that doesn't light gives the compressor the call, past its cold lockout", () => {
    const script =
      "set backup furnace, compressorLockoutBelow 25F\n0:00 OAT 10F, SAT 66F\n6:10 Y1 on";
    const text = checked(airSource, script);
    expect(signsAt(text, "17:00")).toEqual(["cold-supply: SAT 66F after 10 min of it"]);
    expect(play(`${text}\n21:00 expect compressor on, heat1 off`).failures).toEqual([]);
  });
});

describe("a compressor that is stuck on", () => {
  const stuck = (script) => checked(airSource, `0:00 AMPS 9\n${script}`);

  test("G23 keeps a furnace from firing, until its current stops", () => {
    const text = stuck("set backup furnace\n1:00 W2 on\n10:00 AMPS 0");
    expectChanges(text, { heat1: "on 10:15.005" });
  });

  test("G23 is named as the reason for that", () => {
    const { rig } = play(stuck("set backup furnace\n1:00 W2 on\n2:00 end"));
    expect(rig.firmware.explain("heat1")).toContain("the compressor runs with its relay open");
  });

  test("G23 B11 counts no time against the furnace that it keeps off", () => {
    const text = stuck("set backup furnace\n1:00 W2 on, W3 on");
    expect(causesAt(text, "6:30:00")).not.toContain("endless-furnace");
  });

  test("G23 serves a call for the way that it runs, with no backup", () => {
    expectChanges(stuck("6:00 Y1 on\n6:30 end"), { compressor: "on 6:00.25", heat1: "" });
  });

  test("E5 with a furnace, has its relay left open for 20 min, so that the coil can check AMPS", () => {
    const text = stuck("set backup furnace\n0:00 OAT 47F, OCT 37F\n6:00 Y1 on");
    holds(`${text}\n6:00..19:59 expect compressor off\n20:30 expect compressor on`);
  });

  test("E5 doesn't once the checks are turned off, whatever other alarm stands", () => {
    const script = `set backup furnace
      0:00 OAT 47F, OCT 37F, RAT 40F
      10:00 set equipmentChecks off`;
    expectChanges(stuck(script), { compressor: "on 10:00" });
  });
});

describe("advice", () => {
  const check = (unit, call) =>
    problemsAt(unit.scenario(`0:00 ${call}, HP open`), "16:00").find(
      ({ name }) => name === "lockout",
    ).check;

  test("a high-pressure lockout names the coil that was condensing", () => {
    expect(check(packaged1, "Y1 on")).toMatch(/^Check the air filter/);
    expect(check(packaged1, "Y1 on, O on")).toMatch(/^Check the outdoor fan/);
    expect(check(deluxeD, "Y1 on, O/W2 on")).toMatch(/^Check the strainer/);
  });

  test("S12 so does poor performance, and a failed thermistor isn't that", () => {
    const poor = (coil) => problemsAt(deluxeD.scenario(`0:00 Y1 on, O/W2 on, ${coil}`), "6:00");
    expect(poor("FP1 130F")[0].check).toMatch(/^Check the strainer/);
    expect(poor("FP2 35F")[0].check).toMatch(/^Check the air filter.*charge/);
    expect(poor("FP1 shorted").map(({ name }) => name)).toEqual(["sensor"]);
  });
});
