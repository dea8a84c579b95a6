import { play } from "../../support/play";
import {
  completeC,
  deluxeD,
  expectChanges,
  packaged1,
  packaged2,
  repeated,
  UNITS,
} from "./support";
import { checked, signsAt } from "./watch-support";

const holds = (text) => expect(play(text).failures).toEqual([]);

describe.each(UNITS)("$name", (unit) => {
  test("E7 a room under the limit for 30 s is heated until it is 5 °F warmer", () => {
    const script = "0:00 RAT 45F\n6:00 RAT 44.9F\n20:00 RAT 49.9F\n25:00 RAT 50F\n27:00 end";
    const run = expectChanges(unit.scenario(script), {
      problem: "cold-room 6:30, none 25:30",
      alarm: "on 6:30, off 25:30",
      demand: "heating-1 6:30, standby 25:30",
    });
    expect(run.timesOf("compressor", "on")).toEqual([390_000]);
  });

  test("E7 it overrules a call for cooling, and gets the backup after an hour", () => {
    holds(
      unit.scenario(`0:00 RAT 40F, ${unit.Y} on, ${unit.O} on
        6:00..60:00 expect compressor on, valve off, heat1 off
        61:00 expect heat1 on, compressor on`),
    );
  });

  test("E7 in emergency heat with no backup, it gets the compressor", () => {
    holds(
      unit.scenario(`set heaterBanks 0\n0:00 RAT 40F, ${unit.electric}\n6:00 expect compressor on`),
    );
  });

  test("E7 so it does once the backup is known to give no heat, and not before the room is cold", () => {
    holds(
      checked(
        unit,
        `0:00 SAT 60F, RAT 60F, ${unit.electric}
        12:00..20:00 expect problem no-backup-heat, compressor off
        20:00 SAT 44F, RAT 44F
        21:00 expect compressor on, valve off, heat1 on`,
      ),
    );
  });

  test("E7 it leaves emergency heat as it is", () => {
    holds(
      unit.scenario(`0:00 RAT 40F, ${unit.electric}\n1:00..70:00 expect compressor off, heat1 on`),
    );
  });
});

test.each([
  ["W without G", completeC, "W"],
  ["W3 without W2", packaged1, "W3"],
])("E7 %s is no emergency heat to leave alone, so the backup is called", (_, unit, wire) => {
  holds(
    unit.scenario(`set backupHeat thermostat
      0:00 RAT 40F, ${wire} on
      1:00..70:00 expect heat1 on, fan on, compressor off`),
  );
});

test("E7 S26 emergency heat gets the compressor if its heater sags the supply", () => {
  const sag = "+0 W2 on\n+1 W2 off, HP open, LP open\n+10 HP closed, LP closed";
  holds(
    packaged1.scenario(`${repeated(3, "1:00", "1:00", sag)}
      10:00 W2 on
      10:00..20:00 expect compressor off
      20:00 RAT 40F
      21:00 expect compressor on, heat1 off`),
  );
});

test("E7 K3 a shed holds until the room has been cold for 30 s", () => {
  expectChanges(packaged1.scenario("0:00 override shed on, Y1 on, W2 on\n10:00 RAT 40F"), {
    heat1: "on 10:30",
  });
});

test("E7 with no backup, emergency heat gets both of the compressor's stages", () => {
  holds(
    packaged2.scenario("set heaterBanks 0\n0:00 RAT 40F, W2 on\n6:00 expect compressorHigh on"),
  );
});

test.each(["open", "absent", "shorted"])("E7 a RAT that is %s is no cold room", (failure) => {
  expectChanges(packaged1.scenario(`0:00 RAT ${failure}\n10:00 end`), {
    alarm: "",
    compressor: "",
  });
});

test("E7 nor is one bad reading", () => {
  expectChanges(
    packaged1.scenario(
      "0:00 RAT 68F\n1:00 RAT 20F\n1:29.9 RAT 68F\n2:00 RAT 20F\n2:20 RAT 68F\n4:00 end",
    ),
    { problem: "" },
  );
});

test("E7 the second stage comes after 30 min, or with the thermostat's", () => {
  expectChanges(packaged2.scenario("0:00 RAT 40F"), { compressorHigh: "on 30:30" });
  expectChanges(packaged2.scenario("0:00 RAT 40F, Y1 on, Y2 on"), { compressorHigh: "on 5:00" });
});

test("E7 the limit is a setting", () => {
  const text = packaged1.scenario("set roomLowLimit 55F\n0:00 RAT 54F");
  expect(signsAt(text, "1:00")).toEqual(["cold-room: the limit is 55F"]);
  expectChanges(packaged1.scenario("set roomLowLimit off\n0:00 RAT 20F\n9:00 end"), {
    problem: "",
  });
});

test("E7 it overrules setback, a heat-cool thermostat and a silent master, and not ESD", () => {
  for (const start of [
    "0:00 NSB on",
    "set thermostat heat-cool\n0:00 Y1 on",
    "set role slave\n0:00 G off",
  ]) {
    holds(deluxeD.scenario(`${start}, RAT 40F\n7:00 expect compressor on, demand heating-1`));
  }
  expectChanges(deluxeD.scenario("0:00 RAT 40F, ESD on\n70:00 end"), { compressor: "", heat1: "" });
});

describe("a return duct that may be outdoors", () => {
  const idle = (script) => checked(packaged1, `0:00 RAT 60F\n10:00 RAT 30F\n${script}`);

  test("E7 the fan draws the room's air to RAT, and a reading that doesn't rise 1 °F in 2 min is the room's", () => {
    expectChanges(idle("11:00 RAT 30.9F"), { fan: "on 10:30", problem: "cold-room 12:30" });
    expectChanges(idle("11:00 RAT 31F"), { fan: "on 10:30", problem: "cold-room 14:30" });
    const { rig } = play(idle("11:00 end"));
    expect(rig.firmware.explain("fan")).toBe(
      "RAT is under roomLowLimit, so the room's air is being drawn to it",
    );
  });

  test("E7 a room that is known to be cold stays so as the heat raises RAT", () => {
    expectChanges(idle("13:00 RAT 35F\n20:00 end"), { problem: "cold-room 12:30" });
  });

  test("E7 one that warms and is soon cold again is tried again at once", () => {
    expectChanges(idle("12:40 RAT 50F\n13:20 RAT 30F"), {
      problem: "cold-room 12:30, none 13:10, cold-room 15:50",
    });
  });

  test("E7 one that comes over the limit raises nothing, and isn't tried again for 30 min", () => {
    expectChanges(idle("11:00 RAT 45F\n15:00 RAT 30F\n42:00 end"), {
      fan: "on 10:30, off 11:30, on 41:30",
      compressor: "",
      problem: "",
    });
  });

  test.each([
    ["the fan has run for 10 min", packaged1, "0:00 G on"],
    ["it is a zone's", packaged1, "set demandFrom zone, zoneMode off"],
    ["the unit is indoors", completeC, ""],
  ])("E7 RAT is believed at once where %s", (_, unit, script) => {
    const text = checked(unit, `${script}\n0:00 RAT 60F\n10:00 RAT 30F`);
    expectChanges(text, { problem: "cold-room 10:30" });
  });
});

test("E7 it leaves emergency heat as it is, though setback ignores the thermostat", () => {
  holds(
    deluxeD.scenario(`0:01 NSB on, W1 on, RAT 60F
      20:00 RAT 42F
      21:00..50:00 expect compressor off, heat1 on`),
  );
});
