import { holds, play } from "../../support/play";
import {
  airSource,
  completeC,
  deluxeD,
  expectChanges,
  LOCK_OUT,
  packaged1,
  packaged2,
  rigFor,
  UNITS,
} from "./support";

const zoneOf = (unit) => (script) => unit.scenario(`set demandFrom zone\n${script}`);
const [single, staged, deluxe] = [packaged1, packaged2, deluxeD].map(zoneOf);
const dualFuel = (script) => zoneOf(airSource)(`set backup furnace\n${script}`);
const statusAfter = (text) => play(text).rig.firmware.status();

describe.each(UNITS)("a $name", (unit) => {
  const zone = zoneOf(unit);
  const { Y, O } = unit;

  test.each(["o", "b"])("Z1 heats and cools with valveSignal %s, deaf to its wires", (signal) => {
    const script = `set valveSignal ${signal}
      0:00 RAT 69.5F, ${Y} on, ${O} on, G on
      6:00 RAT 69.4F
      10:00 RAT 70.5F
      12:00 RAT 70.6F
      30:00 RAT 76.5F
      32:00 RAT 76.6F
      36:00 RAT 75.5F
      38:00 RAT 75.4F`;
    expectChanges(zone(script), {
      demand: "heating-1 6:30, standby 12:30, cooling-1 32:30, standby 38:30",
      compressor: "on 6:30, off 12:30, on 32:30, off 38:30",
      valve: "on 32:30",
    });
  });

  test("Z5 emergency heats with the backup alone, and never cools", () => {
    expectChanges(
      zone("set zoneMode emergency\n0:00 RAT 69F\n10:00 RAT 71F\n11:00 RAT 90F\n40:00 end"),
      {
        demand: "emergency 0:03, standby 10:30",
        compressor: "",
      },
    );
  });

  test("Z8 with no room temperature it raises the alarm, and obeys the wires", () => {
    holds(
      zone(`0:00 RAT 80F
        6:00 RAT shorted
        6:29.995 expect compressor on, alarm off
        6:32..20:00 expect compressor off, problem no-room-temperature, alarm on
        20:00 ${Y} on
        20:02..30:29.995 expect demand heating-1, compressor on
        30:00 RAT 73F
        30:32 expect demand standby, alarm off`),
    );
  });

  test("Z7 takes its setback from the network", () => {
    const script = "0:00 RAT 65F, override setback on\n10:00 override setback off";
    expectChanges(zone(script), { demand: "heating-1 10:30" });
    const { sequence } = rigFor(unit, { demandFrom: "zone" }).firmware.control;
    expect(["setback", "room"].map((name) => sequence.overrideRefusal(name))).toEqual([
      undefined,
      undefined,
    ]);
  });
});

test("Z1 a reading counts once it has held for 30 s", () => {
  const script = `0:00 RAT 73F\n6:00 RAT 60F\n6:29.995 RAT 73F\n7:00 RAT 90F\n7:29.995 RAT 73F
    8:00 RAT 69.3F\n9:00 RAT 80F\n9:29.995 RAT 69.3F\n10:00 RAT open\n10:29.995 RAT 69.3F\n12:00 end`;
  expectChanges(single(script), { demand: "heating-1 8:30", alarm: "" });
});

test("Z1 a reading that has crossed a limit stands for 15 s", () => {
  const blip = (back) => single(`0:00 RAT 73F\n6:00 RAT 69.3F\n6:01 RAT 73F\n${back} RAT 69.3F`);
  expectChanges(blip("6:15"), { demand: "heating-1 6:30" });
  expectChanges(blip("6:15.005"), { demand: "heating-1 7:00" });
});

test("Z1 for the first 6 s after a restart, 3 s are enough", () => {
  expectChanges(single("0:02.995 RAT 69.3F"), { demand: "heating-1 0:05.995" });
  expectChanges(single("0:03 RAT 69.3F"), { demand: "heating-1 0:33" });
});

describe("Z2 between calls", () => {
  test("the compressor's starts are 20 min apart, and the status says so", () => {
    const script = "0:00 RAT 69F\n6:00 RAT 71F\n7:00 RAT 69F";
    expectChanges(single(script), { compressor: "on 5:00, off 6:30, on 25:00.005" });
    expect(statusAfter(single(`${script}\n10:00 end`)).summary).toBe(
      "Standing by: the room is waiting for its next cycle, 15:01 left.",
    );
  });

  test.each([
    ["69.3F", "80F", "heating-1 0:03, standby 22:30, cooling-1 32:30"],
    ["77F", "69F", "cooling-1 0:03, standby 22:30, heating-1 32:30"],
  ])("from %s to %s it waits 10 min to change over", (first, second, demand) => {
    expectChanges(single(`0:00 RAT ${first}\n22:00 RAT ${second}`), { demand });
  });

  test("the backup rests for 3 min", () => {
    expectChanges(single("set zoneMode emergency\n0:00 RAT 69F\n2:00 RAT 71F\n3:00 RAT 69F"), {
      heat1: "on 0:03, off 2:30, on 5:30",
    });
  });

  test("a compressor that the night low limit has started is taken over", () => {
    expectChanges(deluxe("0:00 RAT 70F, OVR on\n6:00 RAT 69.3F\n7:00 OVR off\n9:00 end"), {
      compressor: "on 5:00",
    });
  });
});

describe("Z3 the second stage", () => {
  test.each([
    ["69.2F", "heating-1 0:03"],
    ["69.1F", "heating-1 0:03, heating-2 10:00.005"],
    ["76.8F", "cooling-1 0:03"],
    ["76.9F", "cooling-1 0:03, cooling-2 10:00.005"],
  ])("at %s, comes after 5 min of running if the room is over 0.8 deg F off", (room, demand) => {
    for (const zone of [staged, deluxe])
      expectChanges(zone(`0:00 RAT ${room}\n25:00 end`), { demand });
  });

  test.each([packaged1, completeC])("is none of a $name's", (unit) => {
    expectChanges(zoneOf(unit)("0:00 RAT 80F\n40:00 end"), { demand: "cooling-1 0:03" });
  });

  test("finishes its call", () => {
    expectChanges(staged("0:00 RAT 69F\n12:00 RAT 70.5F\n20:00 RAT 70.6F"), {
      demand: "heating-1 0:03, heating-2 10:00.005, standby 20:30",
    });
  });

  test("begins the call of a lag board, which has no first", () => {
    expectChanges(deluxe("set compressorStage 2\n0:00 RAT 69F"), { compressor: "on 5:00" });
    expectChanges(deluxe("set compressorStage 2\n0:00 RAT 78F"), { compressor: "on 5:00" });
  });
});

describe("Z4 the backup", () => {
  test("comes a bank at a time for a room that gains nothing in 30 min, and goes at the setpoint", () => {
    const script = "0:00 RAT 66F\n10:00 RAT 66.25F\n70:00 RAT 70F\n71:00 RAT 70.1F\n80:00 end";
    expectChanges(single(script), {
      heat1: "on 30:33.005, off 72:00.005",
      heat2: "on 61:03.01, off 71:30",
      compressor: "on 5:00",
    });
  });

  test("stays off through a recovery that gains over 0.25 deg F in each 30 min", () => {
    const steps = [1, 2, 3, 4, 5].map((n) => `${29 * n}:00 RAT ${(62 + 0.3 * n).toFixed(1)}F`);
    expectChanges(single(`0:00 RAT 62F\n${steps.join("\n")}`), { heat1: "on 175:30" });
  });

  test.each([
    ["68.7F", "on 30:33.005"],
    ["68.6F", "on 10:00.005"],
  ])("for a room that falls from 69F to %s, comes %s", (room, heat1) => {
    expectChanges(single(`0:00 RAT 69F\n6:00 RAT ${room}`), { heat1 });
  });

  test("isn't for a room within 0.8 deg F, or one with no banks", () => {
    expectChanges(single("0:00 RAT 69.2F\n1:00:00 end"), { demand: "heating-1 0:03" });
    expectChanges(single("set heaterBanks 0\n0:00 RAT 60F\n1:00:00 end"), {
      demand: "heating-1 0:03",
    });
  });

  test("isn't brought on by the chill of a defrost", () => {
    const script = `set defrostInterval 30min, defrostHeat off\n0:00 RAT 69.4F, DFT closed
      36:00 RAT 68F\n36:00 expect state defrost\n40:00 DFT open`;
    holds(single(`${script}\n40:00..45:00 expect heat1 off\n46:00 expect heat1 on`));
  });

  test("serves a Deluxe D that is set for a heat-cool thermostat, whose wires keep their meaning", () => {
    holds(
      deluxe(`set thermostat heat-cool\n0:00 RAT 66F, W1 on
        1:00 expect demand heating-1\n42:00 expect demand heating-3
        43:00 RAT open\n44:00 expect demand heating-1`),
    );
  });

  test("a furnace finishes its call, and begins those of the next 2 h", () => {
    const script = `0:00 RAT 69F\n6:00 RAT 68F\n12:00 RAT 70.4F\n15:00 RAT 71F
      20:00 RAT 69.3F\n25:00 RAT 71F
      2:14:00 RAT 69.3F\n2:14:40 RAT 71F
      2:20:00 RAT 69.3F`;
    expectChanges(dualFuel(script), {
      heat1: "on 10:02.005, off 15:30, on 20:30, off 25:30, on 2:14:30, off 2:15:10",
      compressor: "on 5:00, off 10:00.005, on 2:20:30",
    });
  });
});

describe("Z5 the modes", () => {
  test.each([
    ["heat", "60F", "heating-1 0:03"],
    ["heat", "90F", ""],
    ["cool", "90F", "cooling-1 0:03"],
    ["cool", "46.5F", ""],
    ["off", "90F", ""],
    ["off", "46.5F", ""],
  ])("%s at %s", (mode, room, demand) => {
    expectChanges(single(`set zoneMode ${mode}\n0:00 RAT ${room}\n9:00 end`), { demand });
  });

  test.each(["zoneMode off", "zoneMode cool", "heatSetpoint 40F"])(
    "%s keeps the low limit",
    (change) => {
      const script = "0:00 override room 46.4F\n6:00 override room 47.5F\n7:00 override room 47.6F";
      expectChanges(single(`set ${change}\n${script}`), { demand: "heating-1 0:03, standby 7:30" });
    },
  );

  test.each([
    ["80F", "heat", "cooling-1 0:03, standby 6:00"],
    ["69F", "emergency", "heating-1 0:03, standby 6:00, emergency 6:30.005"],
    ["69F", "heat", "heating-1 0:03"],
  ])("at %s, a change to %s", (room, mode, demand) => {
    expectChanges(single(`0:00 RAT ${room}\n6:00 set zoneMode ${mode}\n8:00 end`), { demand });
  });

  test("fanMode on runs the fan while it is occupied, and not off", () => {
    const script =
      "0:00 RAT 73F\n1:00 set fanMode on\n2:00 NSB on\n3:00 NSB off\n4:00 set zoneMode off";
    expectChanges(deluxe(script), { fan: "on 1:00, off 2:00.25, on 3:00.25, off 4:00" });
  });
});

test("Z6 it never cools to under what the room's low limit heats to", () => {
  holds(
    single(`set roomLowLimit 60F
      set heatSetpoint 50F
      set coolSetpoint 55F
      0:00 RAT 64.4F
      0:00..30:00 expect demand standby
      30:00 RAT 64.6F
      31:00 expect demand cooling-1`),
  );
});

describe("Z6 the setpoints", () => {
  const set = (changes, settings) => () =>
    rigFor(deluxeD, { demandFrom: "zone", ...settings }).firmware.settings.set(
      Object.entries(changes),
    );

  test.each([
    [
      { heatSetpoint: "74.1" },
      "heatSetpoint (74.1F) must be at least 2 deg F under coolSetpoint (76F)",
    ],
    [
      { coolSetback: "63.9" },
      "heatSetback (62F) must be at least 2 deg F under coolSetback (63.9F)",
    ],
    [{ heatSetpoint: "39.9" }, "40F to 90F"],
    [{ coolSetpoint: "99.1" }, "55F to 99F"],
    [{ role: "slave" }, "a slave follows its master"],
    [{ zoneMode: "emergency", heaterBanks: "0" }, "needs auxiliary heat"],
  ])("%j is refused", (changes, cause) => {
    expect(set(changes)).toThrow(cause);
  });

  test("may be 2 deg F apart, and in Celsius", () => {
    expect(set({ heatSetpoint: "20,5 °C", coolSetpoint: "70.9" })()).toEqual({
      heatSetpoint: "68.9F",
      coolSetpoint: "70.9F",
    });
  });

  test("an empty zone asks for no more than an occupied one", () => {
    const script = "set heatSetpoint 55F, coolSetpoint 90F\n0:00 RAT 70F, NSB on\n1:00 end";
    expect(statusAfter(deluxe(script)).zone).toMatchObject({
      occupied: false,
      heatF: 55,
      coolF: 90,
    });
  });
});

test("Z7 NSB sets back, and a press of OVR occupies for 2 h", () => {
  const { rig } = holds(
    deluxe(`0:00 NSB on, RAT 81F
      0:00..20:00 expect demand standby, state normal
      10:00 RAT 61.5F
      20:00 RAT 61.4F
      20:30 expect demand heating-1
      25:00 RAT 69.3F
      26:00..50:00 expect demand standby
      50:00 OVR on
      50:02 OVR off
      50:33..2:50:32 expect compressor on
      2:50:33 expect compressor off`),
  );
  expect(rig.firmware.status().summary).toContain("the unoccupied room needs nothing");
});

test("Z8 the network's temperature outranks RAT, until it ends", () => {
  const script = "0:00 RAT 69F, override room 77F";
  expectChanges(single(`${script}\n6:00 override room off`), {
    demand: "cooling-1 0:03, standby 6:30",
  });
  const { zone, summary } = statusAfter(single(`${script}\n6:00 end`));
  expect(zone).toMatchObject({ roomF: 77, roomFrom: "network" });
  expect(rigFor(packaged1).firmware.control.sequence.overrideRefusal("room")).toContain(
    "isn't zone",
  );
  expect(summary).toBe("Cooling, stage 1.");
});

test.each([
  ["-20F", "off"],
  ["-20.1F", "on"],
  ["140F", "off"],
  ["140.1F", "on"],
])("Z8 RAT at %s has the sign %s", (room, sign) => {
  const { problems } = statusAfter(single(`0:00 RAT ${room}\n1:00 end`));
  expect(problems.some(({ name }) => name === "no-room-temperature")).toBe(sign === "on");
});

describe("Z9 a lockout", () => {
  const lockedOut = (script) =>
    deluxe(`0:00 RAT 69.3F\n${LOCK_OUT}\n18:01 expect state lockout\n${script}`);

  test("leaves the room to the backup, and ends when the room ends the call", () => {
    holds(lockedOut("18:01 expect heat1 on\n20:00 RAT 71F\n21:00 expect state normal, heat1 off"));
  });

  test.each([
    ["set heatSetpoint 60F", "set heatSetpoint 70F"],
    ["set zoneMode emergency", "set zoneMode heat"],
    ["override setback on", "override setback off"],
    ["override room 73F", "override room off"],
    ["RAT open", "RAT 69.3F"],
  ])("outlasts %s, and its slaves' do", (change, back) => {
    const script = `set role master\n20:00 ${change}`;
    holds(lockedOut(`${script}\n20:00..50:00 expect state lockout, compressor off\n25:00 ${back}`));
    const { rig } = play(lockedOut(`${script}\n20:40 end`));
    expect(rig.firmware.control.sequence.shared().unsure).toBe(true);
  });
});

test.each([
  ["the room needs nothing", "0:00 RAT 73F"],
  ["zoneMode is off", "set zoneMode off\n0:00 RAT 73F"],
  ["the room is being heated to 70F", "0:00 RAT 69.3F"],
  ["the unoccupied room is being cooled to 82F", "0:00 RAT 82.6F, override setback on"],
  ["the room is waiting for its next cycle, 7:30 left", "0:00 RAT 69.3F\n1:00 RAT 80F"],
  [
    "the room is waiting for its next cycle, 0:30 left",
    "set zoneMode emergency\n0:00 RAT 69F\n1:00 RAT 71F\n2:00 RAT 69F",
  ],
])("the demand's reason is that %s", (words, script) => {
  expect(play(single(`${script}\n4:00 end`)).rig.firmware.explain("demand")).toBe(words);
});

test.each([
  ["electric backup", single, "0:00 RAT 69F\n6:00 RAT 68F"],
  ["a preferred furnace", dualFuel, "0:00 RAT 69.3F, override furnace on"],
  ["a furnace in emergency heat", dualFuel, "0:00 RAT 69.3F, set zoneMode emergency"],
])("Z4 after %s, the next call is the compressor's", (_, zone, script) => {
  const next = "13:00 set zoneMode heat, override furnace off\n40:00 RAT 69.3F";
  holds(
    zone(`${script}\n12:00 expect heat1 on\n12:00 RAT 71F\n${next}\n41:00 expect demand heating-1`),
  );
});

test("Z4 a reading that drops out for a moment brings no stage", () => {
  expectChanges(
    staged(
      "0:00 RAT 69.3F\n6:00 RAT open\n6:29 RAT 69.3F\n6:31 RAT open\n7:00 RAT 69.3F\n9:00 end",
    ),
    {
      demand: "heating-1 0:03",
    },
  );
});

test("Z9 a lockout outlasts a restart in a room that needs nothing yet", () => {
  const script = `0:00 RAT 69.3F\n${LOCK_OUT}\n19:00 RAT 70F, restart`;
  holds(deluxe(`${script}\n19:01..25:00 expect state lockout`));
});

test("Z5 with no low limit, it heats to its setpoint, and not at all when it is off", () => {
  const script =
    "set roomLowLimit off\n0:00 RAT 69F\n6:00 set zoneMode off\n7:00 RAT 20F\n9:00 end";
  expectChanges(single(script), { demand: "heating-1 0:03, standby 6:30" });
});

test("Z7 a zone is occupied before its first sample", () => {
  expect(rigFor(deluxeD, { demandFrom: "zone" }).firmware.status().zone.occupied).toBe(true);
});

test("Z1 a reading that jumps as a call begins must still hold for 30 s", () => {
  const script = `set zoneMode emergency\n0:00 override room 69F\n1:00 override room 71F
    5:00 override room 69F\n5:30.005 override room 80F\n5:50 override room 69F\n7:00 end`;
  expectChanges(single(script), { demand: "emergency 0:03, standby 1:30, emergency 5:30" });
});

describe("Z4 each stage is judged afresh", () => {
  test("by 5 min of its own", () => {
    expectChanges(staged("0:00 RAT 69F\n10:10 RAT 68F"), {
      demand: "heating-1 0:03, heating-2 10:00.005, heating-3 15:00.01",
    });
  });

  test("and from the room as it began", () => {
    const script = "0:00 RAT 69F\n6:00 RAT 68F\n20:00 end";
    expectChanges(single(script), { heat1: "on 10:00.005", heat2: "" });
  });

  test("and a moment's warmth after a gain is no further gain", () => {
    const script = "0:00 RAT 66F\n10:00 RAT 66.3F\n20:00 RAT 66.6F\n20:20 RAT 66.3F";
    expectChanges(single(script), { heat1: "on 40:30" });
  });
});

describe("Z8 when the room's temperature comes back", () => {
  test("a zone that was idle waits for no changeover", () => {
    expectChanges(single("0:00 RAT 73F\n6:00 RAT open\n7:00 RAT 77F"), {
      demand: "cooling-1 8:00",
    });
  });

  test("a call that was cut short needs its 30 s again", () => {
    expectChanges(single("0:00 RAT 80F\n30:00 RAT open\n40:00 RAT 80F"), {
      demand: "cooling-1 0:03, standby 30:30, cooling-1 41:00",
    });
  });

  test("within 30 s, the next stage comes when it would have", () => {
    expectChanges(staged("0:00 RAT 69F\n9:50 RAT shorted\n9:55 RAT 69F"), {
      demand: "heating-1 0:03, heating-2 10:00.005",
    });
  });

  test("from the network to RAT, that is read at once", () => {
    expectChanges(single("0:00 RAT 77F, override room 73F\n6:05 override room off"), {
      demand: "cooling-1 6:35",
    });
  });
});
