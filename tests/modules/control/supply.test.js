import { formatTime } from "../../../modules/base/quantities";
import { holds, play } from "../../support/play";
import {
  deluxeD,
  expectChanges,
  LOCK_OUT,
  ms,
  pressureTrips,
  UNITS,
  WATER_SOURCE,
} from "./support";

const after = (time, laterMs) => formatTime(ms(time) + laterMs);
const statusAfter = (text) => play(text).rig.firmware.status();

/** What each pass told the history. */
function toldBy(text) {
  const told = [];
  const onBoot = (firmware) =>
    firmware.observe(() => {
      const { raised, detail, tripped, withdrawn } = firmware.control.sequence.circuit.trips;
      if (raised)
        told.push(
          [withdrawn && "withdrawn", raised, tripped && "trip", detail].filter(Boolean).join(", "),
        );
    });
  play(text, { onBoot });
  return told;
}

describe.each(UNITS)("$name", (unit) => {
  const { scenario, seen, Y } = unit;
  const running = (script) => scenario(`0:00 ${Y} on, G on\n${script}`);
  const blink = (time, input = "HP") =>
    `${time} ${Y} off, G off, ${input} open\n${after(time, 200)} ${Y} on, G on, ${input} closed`;

  test.each(["HP", "LP"])(
    "S17 %s going dead with every wire costs a rest, and no trip",
    (input) => {
      const script = running(
        ["6:00", "12:00", "18:00"].map((time) => blink(time, input)).join("\n"),
      );
      expectChanges(script, {
        compressor: "on 5:00, off 6:00, on 11:00, off 12:00, on 17:00, off 18:00, on 23:00",
        fault: "voltage 6:00",
        state: "",
      });
      expect(toldBy(script)).toEqual(Array(3).fill("voltage, blink"));
    },
  );

  test("S17 with one wire still live, it is high pressure", () => {
    expectChanges(running(`6:00 ${Y} off, HP open\n6:00.2 ${Y} on, HP closed`), {
      fault: "hp 6:00",
      state: "retry 6:00",
    });
  });

  test.each([
    ["6:00.13", ["hp, trip", "withdrawn, voltage, blink"], 0],
    ["6:00.135", ["hp, trip"], 1],
  ])(
    "S17 HP stops the compressor at once, and wires that die at %s tell %j",
    (time, told, trips) => {
      const script = running(
        `6:00 HP open\n${time} ${Y} off, G off\n6:00.3 ${Y} on, G on, HP closed\n7:00 end`,
      );
      expectChanges(script, { compressor: "on 5:00, off 6:00, on 11:00" });
      expect(toldBy(script)).toEqual(told);
      expect(statusAfter(script).trips).toBe(trips);
    },
  );

  test.each([
    ["6:00.13", "voltage"],
    ["6:00.135", "hp"],
  ])("S17 HP that dies at %s, after the wires, is %s", (time, fault) => {
    const script = `6:00 ${Y} off, G off\n${time} HP open\n6:00.2 ${Y} on, G on, HP closed`;
    expectChanges(running(script), { fault: `${fault} ${time}` });
  });

  test("S17 a third trip that is taken back leaves the other two, and their cause", () => {
    const script = `6:00 LP open\n7:00 LP closed\n12:00 LP open\n13:00 LP closed\n20:00 HP open\n20:00.02 ${Y} off, G off\n20:00.2 ${Y} on, G on, HP closed\n21:00 end`;
    expect(statusAfter(running(script))).toMatchObject({
      state: "retry",
      trips: 2,
      fault: "voltage",
      reasons: { compressor: "resting, 4:00 left, after trip 2 of 3 (cause: low pressure)" },
    });
  });

  test("S17 a start that falls due in a blink waits for the switches, with no trip", () => {
    const script = running(blink("4:59.9"));
    expectChanges(script, { compressor: "on 5:00.35", fault: "" });
    expect(statusAfter(script).reasons.compressor).toBe("the 24 V supply is lost");
  });

  test("S17 switches that come back a little after the wires cause no trip", () => {
    const script = `1:00 ${Y} off, G off, HP open, LP open\n9:00 ${Y} on, G on\n9:00.03 HP closed, LP closed\n10:00 expect compressor on`;
    expectChanges(running(script), { fault: "" });
  });

  test("S17 a switch that stays open once the supply is back is a trip", () => {
    expectChanges(running(`6:00 ${Y} off, G off, HP open\n6:00.2 ${Y} on, G on`), {
      fault: "voltage 6:00, hp 11:00",
    });
  });

  test("S17 a call that ends while LP has long been open is no blink", () => {
    expectChanges(running(`7:00 LP open\n7:10 ${Y} off, G off`), {
      fault: "",
      compressor: `on 5:00, off ${seen("7:10")}`,
    });
  });

  test("S17 a lost bus is no blink", () => {
    expectChanges(running(`5:02 bus lost, ${Y} off, G off, HP open\n6:00 end`), {
      fault: "expander 5:02",
    });
  });

  test("S18 three restarts, each within 5 s of a start, lock out", () => {
    const script = running("5:04.995 restart\n10:05 restart\n15:06 restart");
    expectChanges(script, { state: "retry 5:04.995, lockout 15:06", fault: "voltage 5:04.995" });
    expect(toldBy(script)).toEqual(Array(3).fill("voltage, trip, restart at a compressor start"));
  });

  test.each([
    ["later", "5:05.005 restart"],
    ["after a stop", `5:01 ${Y} off\n5:04.9 restart, ${Y} on`],
    ["that is a power cut", "5:02 power off, power on"],
    [
      "that is a change of unit",
      `5:02 set unit ${unit.name === "deluxe-d" ? "packaged-1" : "deluxe-d"}\n5:03 restart`,
    ],
  ])("S18 a restart %s is no trip", (_, script) => {
    expect(toldBy(running(`${script}\n6:00 end`))).toEqual([]);
  });

  test("S18 a second restart doesn't count the same start again", () => {
    expect(statusAfter(running("5:02 restart\n5:03 restart\n6:00 end")).trips).toBe(1);
  });

  test.each([
    ["at once", blink("5:02"), ["voltage, trip, sag at a compressor start"]],
    [
      "late",
      `5:02 HP open\n5:02.02 ${Y} off, G off\n5:02.2 ${Y} on, G on, HP closed`,
      ["hp, trip", "withdrawn, voltage, trip, sag at a compressor start"],
    ],
  ])("S18 a blink at a start, seen %s, is one trip", (_, script, told) => {
    expect(toldBy(running(script))).toEqual(told);
    expect(statusAfter(running(`${script}\n6:00 end`)).trips).toBe(1);
  });

  test("S22 a lost bus doesn't take the place of a lockout's cause", () => {
    expectChanges(running(`${LOCK_OUT}\n20:00 bus lost\n20:30 restart\n21:00 bus back`), {
      fault: "hp 6:00, expander 20:00, hp 21:00",
    });
  });
});

describe.each(WATER_SOURCE)("$name", ({ scenario, Y }) => {
  const running = (script) => scenario(`0:00 ${Y} on\n${script}`);
  const sag = (time, volts = 15) => `${time} VAC ${volts}\n${after(time, 1000)} VAC 24`;

  test.each([
    ["9.9", "on 5:00, off 6:00, on 11:00", "voltage 6:00"],
    ["10", "on 5:00", ""],
  ])("S17 a moment at %s V", (volts, compressor, fault) => {
    expectChanges(running(`6:00 VAC ${volts}\n6:00.005 VAC 24\n12:00 end`), {
      compressor,
      fault,
      state: "",
    });
  });

  test.each([
    ["6:00.25 VAC 18.9", "retry 6:00, normal 6:00.25"],
    ["6:00.255 VAC 18.9", "retry 6:00"],
    ["6:00.25 VAC 31", "retry 6:00"],
  ])("S17 HP opening at 6:00, and then %s", (script, state) => {
    expectChanges(running(`6:00 HP open\n${script}\n6:00.4 VAC 24, HP closed`), { state });
  });

  test.each([
    ["1:00", 1],
    ["4:59.845", 1],
    ["4:59.85", 0],
  ])(
    "S17 a blink just after a start was due, with HP open from %s, leaves %i trips",
    (at, trips) => {
      const script = `${at} HP open\n5:00.1 VAC 0, LP open\n5:00.3 VAC 24, LP closed\n6:00 end`;
      expect(statusAfter(running(script)).trips).toBe(trips);
    },
  );

  test.each([
    ["hp", "1:00 HP open\n4:59.95 LP open\n5:00.1 VAC 0\n5:00.3 VAC 24, LP closed"],
    ["lp", "6:00 LP open\n6:30.3 VAC 0\n6:30.5 VAC 24"],
    ["lp", "6:00 LP open\n6:30.3 HP open\n6:30.35 VAC 0\n6:30.5 VAC 24, HP closed"],
  ])("S17 a blink takes back no %s trip that it didn't cause", (fault, script) => {
    expect(statusAfter(running(`${script}\n7:00 end`))).toMatchObject({ fault, trips: 1 });
  });

  test.each([
    ["has closed again", "6:00 LP open\n6:00.05 LP closed\n6:00.1 VAC 15\n6:00.3 VAC 24"],
    ["has long been open", "6:00 LP open\n6:05 VAC 15\n6:05.3 VAC 24"],
  ])("S17 a dip is no blink when LP %s", (_, script) => {
    expectChanges(running(script), { compressor: "on 5:00", fault: "" });
  });

  test("S17 the supply isn't back while VAC is dead, though the switches read closed", () => {
    const { reasons } = statusAfter(running("4:59.9 VAC 0\n5:00.2 end"));
    expect(reasons.compressor).toBe("the 24 V supply is lost");
  });

  test("S17 VAC alone shows the return of a supply that it showed lost", () => {
    const script = `6:00 VAC 0, ${Y} off, HP open\n6:00.2 VAC 24\n12:00 end`;
    const { rig } = play(running(script));
    expect(rig.firmware.control.sequence.circuit.supply.down).toBe(false);
  });

  test("S17 a long loss of the supply is one fault, and LP's 30 s don't run in it", () => {
    const script = running("6:00 VAC 0, LP open, HP open\n20:00 VAC 24, LP closed, HP closed");
    expectChanges(script, { compressor: "on 5:00, off 6:00, on 20:00.5" });
    expect(toldBy(`${script}\n${sag("30:00")}`)).toEqual(["voltage, blink", "voltage"]);
  });

  test("S17 a blink with the compressor off is nothing", () => {
    expectChanges(running("1:00 VAC 0\n1:00.2 VAC 24"), { fault: "", compressor: "on 5:00" });
  });

  test("S18 three sags, each within 5 s of a start, lock out", () => {
    const script = running([sag("5:04.995"), sag("10:06"), sag("15:07"), "16:00 end"].join("\n"));
    expect(toldBy(script)).toEqual(Array(3).fill("voltage, trip, sag at a compressor start"));
    expect(statusAfter(script)).toMatchObject({ state: "lockout", fault: "voltage" });
  });

  test.each([
    ["a later sag", sag("5:05.005")],
    ["a surge", sag("5:01", 31)],
    ["the dip of an ordinary start", `5:00.1 VAC 17\n5:00.5 VAC 24\n${sag("5:06")}`],
  ])("S18 %s is no trip", (_, script) => {
    expect(toldBy(running(script))).toEqual(["voltage"]);
  });

  test.each([
    ["20:59.995", "on 26:00.495, off 30:00.5"],
    ["21:00", ""],
  ])("S11 bad voltage from 10:00 to 20:00 and again from %s", (time, alarm) => {
    expectChanges(scenario(`10:00 VAC 15\n20:00 VAC 24\n${time} VAC 15\n30:00 VAC 24`), { alarm });
  });

  test("S11 the alarm is back at once unless the supply was good for a minute", () => {
    const script = "0:00 VAC 15\n20:00 VAC 24\n20:30 VAC 15\n21:00 VAC 24\n23:00 VAC 15\n30:00 end";
    expectChanges(scenario(script), { alarm: "on 15:00.5, off 20:00.5, on 20:30.5, off 21:00.5" });
  });

  test("S22 the status names a lockout's cause after a dip, and through a restart in one", () => {
    const script = running(
      `${LOCK_OUT}\n${sag("20:00")}\n22:00 VAC 15\n22:10 restart\n22:20 VAC 24\n23:00 end`,
    );
    const status = holds(`${script}\n23:00 expect fault hp`).rig.firmware.status();
    expect(status.summary).toContain("locked out (last fault: high pressure;");
    expect(
      statusAfter(running(`set lockoutRetry off\n${LOCK_OUT}\n20:00 VAC 15\n21:00 end`)),
    ).toMatchObject({
      fault: "voltage",
      reasons: { alarm: "locked out (cause: high pressure)" },
    });
  });

  test("S22 a dip between trips stays the last fault, and the next call forgets the trip's", () => {
    const script = `${pressureTrips("6:00")}\n${sag("7:00")}\n8:00 ${Y} off\n9:00 ${Y} on\n13:00 LP open\n14:00 end`;
    expectChanges(running(script), { fault: "hp 6:00, voltage 7:00.5, lp 13:30.25" });
    expect(statusAfter(running(script)).summary).toContain("(last fault: low pressure)");
  });
});

test("S17 a unit that runs on the night low limit alone knows a blink by OVR", () => {
  const script = "0:00 OVR on\n6:00 OVR off, HP open\n6:00.2 OVR on, HP closed";
  expectChanges(deluxeD.scenario(script), { fault: "voltage 6:00" });
});

test("S17 a slave knows a blink by VAC, and an open HP by its absence", () => {
  const script =
    "set role slave\n0:00 master heating-1\n6:00 VAC 12, HP open\n6:00.2 VAC 24, HP closed\n12:00 HP open";
  expectChanges(deluxeD.scenario(script), { fault: "voltage 6:00, hp 12:00" });
});

describe.each(WATER_SOURCE)("a blink on a $name", ({ scenario, Y }) => {
  test.each([
    ["before a restart", `${pressureTrips("6:00")}\n7:00 restart`],
    ["of a switch that was open from the start", "0:00 HP open\n6:00 HP closed"],
  ])("S17 takes back no trip %s", (_, script) => {
    const text = scenario(`0:00 ${Y} on\n${script}\n8:00 VAC 0\n8:00.2 VAC 24\n9:00 end`);
    expect(statusAfter(text).trips).toBe(1);
  });

  test("S17 lasts while VAC is low and a switch is dead", () => {
    const text = scenario(`0:00 ${Y} on\n6:00 VAC 15, HP open\n6:10 end`);
    expect(play(text).rig.firmware.control.sequence.circuit.supply.down).toBe(true);
  });
});

test("S17 a switch that has never closed didn't die with the wires", () => {
  const text = deluxeD.scenario("0:00 HP open, G on\n1:00 G off\n2:00 end");
  expect(play(text).rig.firmware.control.sequence.circuit.supply.down).toBe(false);
});

test("S17 a trip that is taken back as the call ends doesn't cancel the next", () => {
  const script = `
    0:00 Y1 on, G on
    5:59.9 Y1 off
    6:00 HP open
    6:00.2 VAC 15
    6:00.4 VAC 24, HP closed
    7:00 Y1 on
    ${pressureTrips("12:00")}`;
  expectChanges(deluxeD.scenario(script), { state: "retry 6:00, normal 6:00.15, retry 12:00" });
});

describe("a blink that only the wires show", () => {
  const { scenario } = deluxeD;

  test("S17 S23 lasts until a wire or the switch is live again", () => {
    expectChanges(scenario("0:00 G on\n1:00 G off, HP open\n17:00 G on"), {
      problem: "no-supply 16:00, none 17:00.4",
    });
  });

  test("S17 gives the switches their time to count, however an earlier one ended", () => {
    const script = `
      0:00 Y1 on
      1:00 Y1 off, HP open
      1:00.1 Y1 on, HP closed
      4:59.9 Y1 off, HP open
      4:59.95 Y1 on, HP closed`;
    expectChanges(scenario(script), { compressor: "on 5:00.2", fault: "" });
  });
});

test.each([
  ["a reset has cleared", "6:00.05 command reset", { trips: 0, fault: "hp" }],
  [
    "a lost expander has followed",
    "6:00.05 bus lost\n6:00.1 bus back",
    { trips: 1, fault: "expander" },
  ],
])("S17 a blink doesn't take back a trip that %s", (_, between, status) => {
  const script = `0:00 Y1 on\n6:00 HP open\n${between}\n6:00.2 VAC 0\n6:00.4 VAC 24, HP closed`;
  expect(statusAfter(deluxeD.scenario(`${script}\n6:01 end`))).toMatchObject(status);
});
