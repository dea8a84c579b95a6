import { formatTime } from "../../../modules/base/quantities";
import { holds, play } from "../../support/play";
import { problemsBegun, expectChanges, ms, PACKAGED, pressureTrips, rigFor } from "./support";

describe.each(PACKAGED)("$name", (unit) => {
  /** The compressor starts at 5:00 with a cold coil, so a defrost is due at 35:00. */
  const frosting = (script) =>
    unit.scenario(`set defrostInterval 30min\n0:00 Y1 on, DFT closed\n${script}`);

  test.each([
    ["20:00", "20:59.995", "35:59.995"],
    ["20:00", "21:00", "51:00.25"],
    ["5:10", "6:20", "36:20.25"],
  ])("F2 with DFT open from %s to %s, the defrost comes at %s", (opened, closed, time) => {
    expectChanges(frosting(`${opened} DFT open\n${closed} DFT closed`), {
      state: `defrost ${time}`,
    });
  });

  test("F2 a bounce of DFT as a defrost falls due only delays it", () => {
    expectChanges(frosting("34:59.75 DFT open\n35:02 DFT closed"), {
      state: "defrost 35:02.25, normal 45:02.25",
    });
  });

  test.each([
    ["40:59", "on 35:00, off 38:00.25, on 43:00.25, off 50:00"],
    ["41:00", "on 35:00, off 38:00.25, on 73:00.25"],
  ])("F4 with DFT open from 40:00 to %s in a broken-off defrost, the valve is %s", (to, valve) => {
    expectChanges(frosting(`38:00 Y1 off\n39:00 Y1 on\n40:00 DFT open\n${to} DFT closed`), {
      valve,
    });
  });

  test.each([
    ["43:02 DFT closed", "on 35:00, off 38:00.25, on 43:02.25"],
    ["44:00 DFT closed", "on 35:00, off 38:00.25, on 74:00.25"],
  ])("F4 a start with DFT just open is made in heating: %s", (script, valve) => {
    expectChanges(frosting(`38:00 Y1 off\n39:00 Y1 on\n42:59 DFT open\n${script}`), { valve });
  });

  test("F4 F7 so is one after a restart", () => {
    expectChanges(frosting("38:00 restart\n42:59 DFT open\n43:02 DFT closed"), {
      valve: "on 35:00, off 38:00, on 43:02.25",
    });
  });

  test("F2 F5 so is one whose defrost fell due in the rest", () => {
    const script = `0:01 set defrostInterval 60min
      45:00 Y1 off
      46:00 Y1 on, set defrostInterval 30min
      49:59 DFT open
      50:02 DFT closed`;
    expectChanges(frosting(script), { valve: "on 50:02.25" });
  });

  test("F3 defrostHeat off leaves heat1 to the thermostat, and says so", () => {
    const script = frosting("set defrostHeat off\n36:00 end");
    expect(play(script).rig.firmware.status().reasons).toMatchObject({
      heat1: "defrostHeat is off",
      heat2: expect.stringMatching(/^not called/),
    });
    expectChanges(`${script}\n37:00 W2 on\n38:00 W2 off\n39:00 set defrostHeat on`, {
      heat1: "on 37:00.25, off 38:00.25, on 39:00, off 45:00",
    });
  });

  test.each([
    ["a restart", "25:29 restart", "defrost 40:29"],
    ["two restarts", "15:00.005 restart\n30:00.01 restart", "defrost 45:00.01"],
    ["a restart between runs", "25:00 Y1 off\n26:00 restart\n40:00 Y1 on", "defrost 50:00.25"],
    ["a power cut", "25:00 power off, power on", "defrost 60:00"],
    ["a restart with a thawed coil", "25:00 restart, DFT open\n27:00 DFT closed", "defrost 60:00"],
  ])("F7 frost time after %s", (_, script, state) => {
    expectChanges(frosting(script), { state });
  });

  test("F7 the longest frost time fits", () => {
    expectChanges(frosting("set defrostInterval 120min\n2:04:01 restart"), {
      state: "defrost 2:10:01",
    });
  });

  test.each(["off", "on"])("F7 a restart leaves the rest of a defrost, quietShift %s", (quiet) => {
    const end = quiet === "on" ? "50:40" : "50:10";
    expectChanges(frosting(`set quietShift ${quiet}\n38:10 restart`), {
      valve: `on 35:00, off 38:10, on 43:10, off ${end}`,
    });
  });

  test("F7 a trial defrost isn't owed after a restart", () => {
    const script = "0:00 Y1 on\n6:00 command defrost\n6:10 restart, DFT closed\n20:00 end";
    expectChanges(unit.scenario(script), { valve: "on 6:00, off 6:10" });
  });

  test("F7 inputs that a lost bus hides don't thaw the coil", () => {
    const rig = rigFor(unit, { defrostInterval: "30min" });
    for (const input of ["Y1", "DFT"]) rig.pins.set(input, 1);
    rig.runUntil(ms("25:00"));
    const { inputs } = rig.pins;
    Object.assign(rig.pins, { hardwareFault: "lost", inputs: 0 });
    rig.runUntil(ms("26:00"));
    Object.assign(rig.pins, { hardwareFault: "", inputs });
    rig.runThrough(ms("41:00"));
    expect(rig.firmware.statusValue("state")).toBe("defrost");
  });

  describe("with defrosts that end on their limit at 45:00, 85:00 and 125:00", () => {
    const warned = (script) =>
      play(frosting(script)).rig.firmware.status().notes.join().includes("three defrosts in a row");

    test.each([
      ["124:59 end", false],
      ["125:00 end", true],
      ["9:00:00 end", true],
      ["84:00 DFT open\n84:10 DFT closed\n170:00 end", false],
      ["156:00 DFT open\n156:01 end", false],
      ["130:00 DFT open\n140:00 end", true],
      ["130:00 O on\n131:00 end", false],
      ["100:00 restart\n131:00 end", true],
      ["130:00 restart\n131:00 end", true],
      ["90:00 DFT open\n91:00 command defrost\n95:00 end", false],
      [`${pressureTrips("120:00")}\n124:00 end`, false],
    ])("F8 after %j the warning is %s", (script, expected) => {
      expect(warned(script)).toBe(expected);
    });

    test("F8 the warning begins once, and is no fault", () => {
      const { begun, onBoot } = problemsBegun();
      holds(frosting("0:00..5:00:00 expect fault none, alarm off"), { onBoot });
      expect(begun).toEqual(["long-defrosts"]);
    });
  });

  test("F9 the seventh forced defrost in an hour is refused", () => {
    const presses = Array.from({ length: 70 }, (_, i) => ms("6:00") + i * 60_000).map(
      (atMs) => `${formatTime(atMs)} TEST on\n${formatTime(atMs + 6000)} TEST off`,
    );
    const { timesOf, rig } = play(unit.scenario(`0:00 Y1 on\n${presses.join("\n")}`));
    const minutes = timesOf("state", "defrost").map((atMs) => Math.floor(atMs / 60_000));
    expect(minutes).toEqual([6, 7, 8, 9, 10, 11, 67]);
    expect(() => rig.firmware.command("defrost")).toThrow("too many defrosts have been forced");
  });
});
