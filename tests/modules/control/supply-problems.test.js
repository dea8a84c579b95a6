import { holds, play } from "../../support/play";
import {
  deluxeD,
  expectChanges,
  LOCK_OUT,
  packaged1,
  pressureTrips,
  repeated,
  signsAt,
  UNITS,
  WATER_SOURCE,
} from "./support";

const DARK = "HP open, LP open";
const LIT = "HP closed, LP closed";
const problemAt = (text, time) => play(`${text}\n${time} end`).rig.firmware.status().problems[0];

describe.each(UNITS)("$name", ({ scenario, seen, Y, W }) => {
  test.each([
    ["in a run", `0:00 ${Y} on\n10:00 ${Y} off, ${DARK}`],
    ["at rest", `10:00 ${DARK}`],
  ])("S23 a supply that is lost %s brings the alarm after 15 min", (_, script) => {
    const text = scenario(`${script}\n40:00 ${LIT}`);
    expectChanges(text, { problem: "no-supply 25:00, none 40:00.25" });
    expect(problemAt(scenario(script), "26:00").evidence).toBe("HP, LP and every wire are dead");
  });

  test.each([
    ["a restart", "20:30 restart", "25:30"],
    ["59 s of supply", `20:00 ${LIT}\n20:59 ${DARK}`, "25:58.75"],
    ["a minute of supply", `20:00 ${LIT}\n21:00.25 ${DARK}`, "36:00.25"],
    ["a power cut", "20:30 power off, power on", "35:30"],
  ])("S23 the 15 min after %s", (_, script, time) => {
    expectChanges(scenario(`10:00 ${DARK}\n${script}`), { problem: `no-supply ${time}` });
  });

  test.each([
    ["5:58", "lockout"],
    ["6:04", "normal"],
  ])("S24 a call that is back %s after the supply finds the state %s", (wait, state) => {
    const [minutes, seconds] = wait.split(":");
    const back = `${30 + Number(minutes)}:${seconds} ${Y} on`;
    const outage = `20:00 ${Y} off, ${DARK}\n30:00 ${LIT}\n${back}\n37:00 expect state ${state}`;
    holds(scenario(`0:00 ${Y} on\n${LOCK_OUT}\n${outage}`));
  });

  test("S24 once the call is back, its end clears a lockout as ever", () => {
    const outage = `20:00 ${Y} off, ${DARK}\n21:00 ${LIT}\n21:10 ${Y} on\n22:00 ${Y} off`;
    expectChanges(scenario(`0:00 ${Y} on\n${LOCK_OUT}\n${outage}`), {
      problem: `lockout 18:00, none ${seen("22:00")}`,
    });
  });

  test("S24 G13 an outage doesn't clear the time that has gone unserved", () => {
    const outage = `20:00 ${W} off, G off, ${DARK}\n21:00 ${LIT}\n22:00 ${W} on, G on`;
    expectChanges(scenario(`set heaterBanks 0\n0:00 ${W} on, G on\n${outage}`), {
      problem: `unserved ${seen("32:00")}`,
    });
  });

  /** Each closing of the heater puts the supply out, this long after the call for it. */
  const sags = (count, after = "2") =>
    repeated(
      count,
      "1:00",
      "1:00",
      `+0 ${W} on, G on\n+${after} ${W} off, G off, ${DARK}\n+10 ${LIT}`,
    );
  const lag = seen("0:00").slice(2);

  test("S26 the third sag in a row bars the heater for 6 h", () => {
    expect(signsAt(scenario(sags(2)), "10:00")).toEqual([]);
    const text = scenario(`${sags(3)}\n10:00 ${W} on, G on, ${Y} on\n20:00 expect compressor on`);
    expect(problemAt(text, "20:00")).toMatchObject({
      name: "load-sags-supply",
      evidence: "3 sags, each within 2 s of closing heat1",
    });
    holds(`${text}\n20:00..6:03:01.9 expect heat1 off\n6:03:02.1 expect heat1 on, problem none`);
  });

  test.each([
    [1.995, ["load-sags-supply"]],
    [2.005, []],
  ])("S26 sags %s s after the closing bring %j", (afterS, signs) => {
    expect(signsAt(scenario(sags(3, String(Number(lag) + afterS))), "10:00")).toEqual(signs);
  });

  test.each([
    ["a sound closing", `3:00 ${W} on, G on\n3:10 ${W} off, G off`, []],
    ["a restart", "3:00 restart", ["load-sags-supply"]],
    ["a reset", "3:00 command reset", []],
  ])("S26 two sags, %s and a third", (_, between, signs) => {
    const third = `4:00 ${W} on, G on\n4:02 ${W} off, G off, ${DARK}\n4:10 ${LIT}`;
    expect(signsAt(scenario(`${sags(2)}\n${between}\n${third}`), "10:00")).toEqual(signs);
  });

  test("S26 a heater that restarts the board is barred too", () => {
    const text = scenario(`0:00 ${W} on, G on\n${repeated(3, "0:02", "0:02", "+0 restart")}`);
    holds(`${text}\n0:06..10:00 expect heat1 off, problem load-sags-supply`);
  });

  const twoTrips = (count, period) =>
    repeated(
      count,
      "6:00",
      period,
      `+0 ${Y} on\n+1:00 HP open\n+1:01 HP closed\n+7:00 HP open\n+7:01 HP closed\n+8:00 ${Y} off`,
    );

  test("S25 the sixth trip in a day brings the alarm, until the first is a day old", () => {
    expectChanges(scenario(twoTrips(3, "1:00:00")), {
      problem: "repeated-trips 2:13:00, none 24:07:00",
    });
    expect(problemAt(scenario(twoTrips(3, "1:00:00")), "3:00:00")).toMatchObject({
      evidence: "the last was for high pressure",
      check: expect.stringContaining("air filter"),
    });
  });

  test.each([
    ["11:56:59", ["repeated-trips"]],
    ["11:57:01", []],
  ])("S25 pairs of trips that are %s apart bring %j", (period, signs) => {
    const run = play(scenario(twoTrips(3, period)));
    expect(run.timesOf("problem", "repeated-trips")).toHaveLength(signs.length);
  });

  test.each([
    ["restart", ["repeated-trips"]],
    ["command reset", []],
    ["power off, power on", []],
  ])("S25 after %s they come to %j", (event, signs) => {
    const third = `2:06:00 ${Y} on\n${pressureTrips("2:07:00", "2:13:00")}`;
    const text = scenario(`${twoTrips(2, "1:00:00")}\n1:30:00 ${event}\n${third}`);
    expect(signsAt(text, "2:20:00")).toEqual(signs);
  });
});

test("S25 S17 a trip that is taken back isn't one of the six", () => {
  const blink = "+0 HP open\n+0.1 Y1 off, LP open\n+1 Y1 on, HP closed, LP closed";
  const text = packaged1.scenario(`0:00 Y1 on\n${repeated(7, "6:00", "6:00", blink)}`);
  expect(signsAt(text, "50:00")).toEqual([]);
});

test("S26 after a sag the banks close apart, so that only the faulty one is barred", () => {
  const sag = `+0 W2 off, W3 off, ${DARK}\n+5 W2 on, W3 on, ${LIT}`;
  const script = `0:00 W2 on, W3 on\n${repeated(3, "0:01", "0:07.5", sag)}`;
  const { rig } = expectChanges(packaged1.scenario(`${script}\n10:00 expect heat1 on`), {
    heat2: "on 0:00.25, off 0:01.25, on 0:08.26, off 0:08.75, on 0:15.76, off 0:16.005",
  });
  expect(rig.firmware.status()).toMatchObject({
    problems: [{ evidence: "3 sags, each within 2 s of closing heat2" }],
    reasons: { heat2: "the supply is gone, or has sagged as a heater closed" },
  });
});

test("S26 a defrost's heater that sags the supply doesn't lock the compressor out", () => {
  const sag = `+0 Y1 off, ${DARK}\n+0.1 Y1 on, ${LIT}`;
  const sags = ["66:00", "71:00.1", "76:05.2", "81:10.3"].map((at) => repeated(1, at, "0", sag));
  const { timesOf } = holds(
    packaged1.scenario(`0:00 Y1 on, DFT closed\n${sags.join("\n")}
      87:00 expect compressor on, heat1 off, problem load-sags-supply`),
  );
  expect(timesOf("state", "lockout")).toEqual([]);
});

describe.each(WATER_SOURCE)("$name", ({ scenario, Y, O }) => {
  test("S27 with VAC alone dead, the backup heats after 15 min", () => {
    const text = scenario(`0:00 ${Y} on\n10:00 VAC 0`);
    expectChanges(`${text}\n40:00 VAC 24\n46:00 end`, {
      heat1: "on 25:00.505, off 40:00.5",
      compressor: "on 5:00, off 10:00, on 40:00.505",
      state: "voltage 10:00.5, normal 40:00.5",
    });
    expect(problemAt(text, "30:00").evidence).toBe("VAC reads nothing, though HP or LP is live");
  });

  test.each([
    ["heats with no backup", "set heaterBanks 0", "0", "on"],
    ["doesn't cool", `set heaterBanks 0\n0:00 ${O} on`, "0", "off"],
    ["doesn't heat on a supply that is low", "set heaterBanks 0", "10", "off"],
  ])("S27 the compressor %s", (_, script, volts, level) => {
    holds(scenario(`${script}\n0:00 ${Y} on, VAC ${volts}\n20:00 expect compressor ${level}`));
  });

  const freezes = (coil, count) =>
    repeated(count, "6:00", "20:00", `+0 ${Y} on, ${coil} 5F\n+2:00 ${Y} off, ${coil} 70F`);

  test.each(["FP1", "FP2"])("S25 the sixth %s trip in a day locks out until a reset", (coil) => {
    holds(scenario(`${freezes(coil, 5)}\n1:30:00 expect state normal`));
    const text = scenario(`${freezes(coil, 6)}
      1:49:00..2:59:00 expect state lockout, compressor off, alarm on
      2:00:00 ${Y} on
      3:00:00 restart`);
    holds(`${text}\n3:01:00..30:00:00 expect state lockout\n30:00:01 command reset
      30:00:02 expect compressor on, problem none`);
    expect(play(`${text}\n3:01:00 end`).rig.firmware.explain("state")).toMatch(
      /cold\), until a reset$/,
    );
  });
});

test("S26 a sag that VAC shows counts once it stops everything, and a brief dip doesn't", () => {
  const dips = repeated(3, "1:00", "1:00", "+0 W1 on\n+0.3 VAC 15\n+0.795 VAC 24\n+40 W1 off");
  expect(signsAt(deluxeD.scenario(dips), "5:00")).toEqual([]);
  const sags = `0:00 W1 on\n${repeated(3, "0:00.3", "0:01.1", "+0 VAC 15\n+0.55 VAC 24")}`;
  expect(signsAt(deluxeD.scenario(sags), "5:00")).toEqual(["load-sags-supply"]);
});

test("S26 a heater that no wire calls lets go of a supply that has been gone for 3 s, for 10 s", () => {
  const script = `set demandFrom zone, zoneMode emergency\n0:00 RAT 60F\n30:00 expect heat1 on\n30:00 ${DARK}
    30:02.995 expect heat1 on\n30:03.01 expect heat1 off\n30:12.995 expect heat1 off\n30:13.01 expect heat1 on`;
  holds(packaged1.scenario(script));
});

describe("a Deluxe D's supply", () => {
  const { scenario } = deluxeD;

  test.each([
    ["before", "12:00 restart"],
    ["after", "10:10 restart"],
  ])("S23 a good minute %s a restart clears the sum", (_, restart) => {
    const script = `0:00 VAC 15\n10:00 VAC 24\n${restart}\n12:00 VAC 15`;
    expectChanges(scenario(script), { problem: "no-supply 27:00.5" });
  });

  test.each([
    ["a blink that is over before the call is missed", "20:00.1", "22:00"],
    ["a sag, for 6 min from its end", "20:50", "26:49"],
  ])("S24 a lockout waits for the thermostat after %s", (_, supplyBack, callBack) => {
    const outage = `20:00 VAC 15, Y1 off\n${supplyBack} VAC 24\n${callBack} Y1 on`;
    holds(scenario(`0:00 Y1 on\n${LOCK_OUT}\n${outage}\n27:00 expect state lockout`));
  });

  test("S27 nothing heats while the switches are as dead as VAC", () => {
    holds(scenario(`0:00 Y1 on, VAC 0, ${DARK}\n0:01..17:00 expect heat1 off, fan off`));
  });

  test("S27 S11 a VAC that comes back low stops the auxiliary heat", () => {
    expectChanges(scenario("0:00 Y1 on, VAC 0\n16:00 VAC 15"), {
      heat1: "on 15:00.505, off 16:00",
    });
  });
});

test("S26 after a sag, a heater that waits for the compressor's start closes 5 s into it", () => {
  const text = packaged1.scenario(`0:00 W2 on
    0:01 HP open, LP open, W2 off
    0:02 HP closed, LP closed
    6:00 Y1 on, W2 on`);
  expectChanges(text, { heat1: "on 0:00.25, off 0:01.25, on 6:05.255" });
  expect(play(`${text}\n6:02 end`).rig.firmware.explain("heat1")).toBe(
    "the supply is gone, or has sagged as a heater closed",
  );
});
