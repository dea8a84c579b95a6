import { snapshotOf } from "../../../modules/model/history";
import { parseScenario } from "../../../tools/sim/scenario/parse";
import { boardRig } from "../../support/board";
import { holds, play } from "../../support/play";
import { airSource, expectChanges, LOCK_OUT, PACKAGED, packaged1, packaged2 } from "./support";

const statusAfter = (text) => play(text).rig.firmware.status();

describe.each(PACKAGED)("$name", ({ scenario }) => {
  test("B1 B2 backup waits on a mild day, until its call has gone unmet for 60 min", () => {
    const script = `
      set auxLockoutAbove 40F
      0:00 OAT 40.1F
      6:00 Y1 on, W2 on, W3 on
      80:00 W2 off
      81:00 W2 on
      90:00 end`;
    expectChanges(scenario(script), {
      compressor: "on 6:00.25",
      heat1: "on 66:00.25, off 80:01.25, on 81:00.25",
      heat2: "on 66:00.25, off 80:00.25, on 81:00.25",
      alarm: "",
    });
  });

  test("B3 in the cold the backup serves the call, and cooling is left alone", () => {
    const script = `
      set compressorLockoutBelow 5F
      0:00 OAT 4.9F
      6:00 Y1 on
      50:00 W2 on
      51:00 W2 off
      52:00 O on`;
    expectChanges(scenario(script), {
      compressor: "on 52:00.25",
      heat1: "on 6:00.25, off 52:00.25",
      heat2: "on 50:00.25, off 51:00.25",
      fanHigh: "on 6:00.25, off 52:00.25",
      alarm: "",
      state: "",
    });
  });
});

describe("the lockout of the backup", () => {
  const mild = (script) => packaged1.scenario(`set auxLockoutAbove 40F\n0:00 OAT 50F\n${script}`);

  test("B2 emergency heat is exempt", () => {
    expectChanges(mild("6:00 Y1 on, W2 on\n7:00 Y1 off"), { heat1: "on 7:00.25" });
  });

  test("B2 a defrost is exempt, and doesn't restart the hour", () => {
    const script = `
      set defrostInterval 30min
      6:00 Y1 on, W2 on, W3 on, DFT closed
      38:00 DFT open`;
    expectChanges(mild(script), {
      heat1: "on 36:00.25, off 38:01.25, on 66:00.25",
      heat2: "on 36:00.25, off 38:00.25, on 66:00.25",
    });
  });

  test("B2 an OAT that comes and goes doesn't restart the hour, nor take back its release", () => {
    const dropOut = (minute) => `${minute}:00 OAT open\n${minute + 1}:00 OAT 50F`;
    expectChanges(mild(`6:00 Y1 on, W2 on\n${dropOut(40)}\n${dropOut(80)}\n90:00 end`), {
      heat1: "on 40:30, off 41:30, on 67:00.25",
    });
  });

  test("B2 the hour begins again when the lockout is turned off and on", () => {
    const script = `
      6:00 Y1 on, W2 on
      40:00 set auxLockoutAbove off
      41:00 set auxLockoutAbove 40F`;
    expectChanges(mild(script), { heat1: "on 40:00, off 41:00, on 101:00" });
  });

  test("B2 the hour runs only while the backup is called", () => {
    expectChanges(mild("6:00 Y1 on\n50:00 W2 on"), { heat1: "on 110:00.25" });
  });

  test("B2 a restart loses none of the hour's first seconds", () => {
    expectChanges(mild("6:00 Y1 on, W2 on\n6:32.25 restart"), { heat1: "on 66:00.75" });
  });

  test.each([
    ["cooling", "30:00 W2 off, O on\n40:00 W2 on, O off", "on 100:00.25"],
    ["emergency heat", "30:00 Y1 off\n40:00 Y1 on", "on 30:00.25, off 40:00.25, on 100:00.25"],
  ])("B2 the hour begins again after %s", (_, script, heat1) => {
    expectChanges(mild(`6:00 Y1 on, W2 on\n${script}`), { heat1 });
  });

  test("B2 a lockout is exempt, from the trip that makes it", () => {
    expectChanges(mild(`0:00 Y1 on, W2 on\n${LOCK_OUT}`), { heat1: "on 18:00" });
    expectChanges(mild("0:00 Y1 on, W2 on, HP open"), { heat1: "on 15:00" });
    expectChanges(mild(`set backupHeat auto\n0:00 Y1 on\n${LOCK_OUT}`), { heat1: "on 18:00" });
  });

  test("B4 it begins above the limit, and ends 2 °F under it", () => {
    const script = `
      0:00 OAT 40F, Y1 on, W2 on
      1:00 OAT 40.1F
      2:00 OAT 38.1F
      3:00 OAT 38F
      4:00 OAT 40F`;
    expectChanges(packaged1.scenario(`set auxLockoutAbove 40F\n${script}`), {
      heat1: "on 0:00.25, off 1:30, on 3:30",
    });
  });
});

describe("the lockout of the compressor", () => {
  const cold = (script, unit = packaged1) =>
    unit.scenario(`set compressorLockoutBelow 5F\n${script}`);

  test("B4 it begins below the limit, and ends 2 °F over it", () => {
    const script = `
      0:00 OAT 5F, Y1 on
      10:00 OAT 4.9F
      20:00 OAT 6.9F
      30:00 OAT 7F
      40:00 OAT 5F`;
    expectChanges(cold(script), {
      compressor: "on 5:00, off 10:30, on 30:30",
      heat1: "on 10:30, off 30:30",
    });
  });

  test("B4 a call that begins as the air turns cold needn't wait 30 s", () => {
    expectChanges(cold("6:00 Y1 on\n6:00.25 OAT 0F"), { heat1: "on 6:00.25", compressor: "" });
  });

  test("B3 turning it off takes the call back from a furnace too", () => {
    const script = "set backup furnace\n0:00 OAT 0F, Y1 on\n10:00 set compressorLockoutBelow off";
    expectChanges(cold(script, airSource), {
      heat1: "on 0:00.25, off 10:00",
      compressor: "on 13:00",
    });
  });

  test("B3 G23 a compressor that is dead is said to be so, and not just too cold", () => {
    const script = "set equipmentChecks on\n0:00 Y1 on, AMPS 0\n6:00 OAT 0F\n8:00 end";
    expect(statusAfter(cold(script)).reasons.compressor).toContain("no current for 30 s");
  });

  test("B3 the second stage brings the second bank, if there is one", () => {
    const script = "0:00 OAT 0F, Y1 on\n1:00 Y2 on\n2:00 set heaterBanks 1";
    expectChanges(cold(script, packaged2), { heat2: "on 1:00.25, off 2:00", compressorHigh: "" });
  });

  test("B3 a defrost or a minimum run is finished first", () => {
    const defrost = `
      set defrostInterval 30min, defrostHeat off
      0:00 Y1 on, DFT closed
      36:00 OAT 0F
      38:00 DFT open`;
    expectChanges(cold(defrost), { compressor: "on 5:00, off 38:00.25", heat1: "on 36:30" });
    expectChanges(cold("set minimumRun 3min\n0:00 Y1 on\n6:00 OAT 0F"), {
      compressor: "on 5:00, off 8:00",
      heat1: "on 6:30",
    });
  });

  test("B3 a compressor that isn't due can't trip", () => {
    expectChanges(cold("0:00 OAT 0F, Y1 on, HP open, LP open\n30:00 end"), { fault: "" });
  });

  test("B3 turning it off gives the compressor back", () => {
    expectChanges(cold("0:00 OAT 0F, Y1 on\n10:00 set compressorLockoutBelow off"), {
      compressor: "on 10:00",
      heat1: "on 0:00.25, off 10:00",
    });
  });

  test("B2 B4 where the two bands overlap, the backup heats", () => {
    const script = "set auxLockoutAbove 5F\n0:00 OAT 4F, Y1 on\n10:00 OAT 6F\n20:00 OAT 7F";
    expectChanges(cold(script), { heat1: "on 0:00.25, off 20:30", compressor: "on 20:30" });
  });
});

describe.each(["open", "shorted", "absent"])("an OAT that is %s", (failure) => {
  const both = (script) =>
    packaged1.scenario(`set auxLockoutAbove 40F, compressorLockoutBelow 5F\n${script}`);
  const warned = (text) => /lockouts are lifted/.test(statusAfter(text).notes.join());

  test("B5 lifts both lockouts, until it reads again", () => {
    expectChanges(both(`0:00 OAT 0F, Y1 on\n10:00 OAT ${failure}\n20:00 OAT 0F`), {
      compressor: "on 10:30, off 20:30",
    });
    expectChanges(both(`0:00 Y1 on, W2 on\n10:00 OAT ${failure}\n20:00 OAT 47F`), {
      heat1: "on 10:30, off 20:30",
    });
  });

  test("B5 brings a warning, while it lasts and a lockout is set", () => {
    const failed = `0:01 OAT ${failure}`;
    expect(warned(both(failed))).toBe(true);
    expect(warned(packaged1.scenario(`set auxLockoutAbove 40F\n${failed}`))).toBe(true);
    expect(warned(packaged1.scenario(`set compressorLockoutBelow 5F\n${failed}`))).toBe(true);
    expect(warned(packaged1.scenario(failed))).toBe(false);
    expect(warned(both(`${failed}\n0:02 OAT 30F`))).toBe(false);
  });
});

test("B5 the history keeps the warning", () => {
  const rig = boardRig({ unit: "air-source", auxLockoutAbove: "40F" });
  rig.pins.set("OAT", NaN);
  rig.run(1000);
  const { faults } = snapshotOf(rig.board.controller.history);
  expect(faults.map(({ cause }) => cause)).toEqual(["lockouts-lifted"]);
});

describe("B6 settings that would leave some weather with no heat", () => {
  const BAND = "both would be locked out from 35F to 36F";

  test.each([
    [{ auxLockoutAbove: "35F" }, "compressorLockoutBelow 36F", BAND],
    [{ compressorLockoutBelow: "36F" }, "auxLockoutAbove 35", BAND],
    [
      { heaterBanks: "0", auxLockoutAbove: "35F", compressorLockoutBelow: "36F" },
      "heaterBanks 1",
      BAND,
    ],
  ])("with %j, set %s is refused", (settings, change, cause) => {
    const rig = boardRig({ unit: "air-source", ...settings });
    const before = rig.firmware.settings.values;
    expect(rig.type(`set ${change}`)).toContain(cause);
    expect(rig.firmware.settings.values).toBe(before);
  });

  test("are refused in a scenario, by their line", () => {
    const parse = (script) => () => parseScenario(airSource.scenario(script), "test");
    expect(parse("set auxLockoutAbove 35F\n1:00 set compressorLockoutBelow 36F")).toThrow(
      /^test:3: .*both would be/,
    );
  });

  test("mean nothing to a unit that has no lockouts", () => {
    const rig = boardRig({
      unit: "deluxe-d",
      auxLockoutAbove: "35F",
      compressorLockoutBelow: "36F",
    });
    expect(rig.firmware.settings.problem).toBe("");
    expect(rig.type("set unit packaged-1")).toContain(BAND);
  });
});

describe("B3 a three-season unit, with a cold lockout and no backup", () => {
  const threeSeason = (script) =>
    airSource.scenario(`set heaterBanks 0, compressorLockoutBelow 35F\n${script}`);

  test("raises the alarm after 30 min of unserved heat, until it is mild enough to run", () => {
    const run = expectChanges(
      threeSeason("0:00 OAT 34.9F, Y1 on\n40:00 OAT 36.9F\n50:00 OAT 37F"),
      {
        compressor: "on 50:30",
        alarm: "on 30:00.25, off 50:30",
        heat1: "",
      },
    );
    expect(run.rig.firmware.status().fault).toBe("unserved");
  });

  test("says why, and claims no backup", () => {
    const { rig } = holds(threeSeason("0:00 OAT 20F, Y1 on\n31:00 expect problem unserved"));
    const { summary } = rig.firmware.status();
    expect(summary).toContain("too cold outdoors, and no auxiliary heat");
    expect(summary).not.toContain("standing in");
  });

  test("heats at the limit, and is never stopped by a shared temperature", () => {
    holds(threeSeason("0:00 OAT 35F, Y1 on\n5:01..40:00 expect compressor on, alarm off"));
    const shared = "0:00 OAT absent, override outdoor 0F, Y1 on, W2 on";
    holds(threeSeason(`${shared}\n5:01..40:00 expect compressor on`));
  });
});

describe("a furnace", () => {
  const dualFuel = (script) => airSource.scenario(`set backup furnace\n${script}`);
  const FROSTED = "set defrostInterval 30min\n0:00 Y1 on, DFT closed";

  test("B7 B8 fires once the compressor has stopped, which then waits 3 min for it", () => {
    const script = "set twoStage on\n0:00 Y1 on, Y2 on\n10:00 W2 on, W3 on\n20:00 W2 off";
    expectChanges(dualFuel(script), {
      compressor: "on 5:00, off 10:00.25, on 23:00.25",
      compressorHigh: "on 5:00, off 10:00.25, on 23:00.25",
      heat1: "on 10:02.25, off 20:00.25",
      heat2: "on 10:02.25, off 20:00.25",
      fan: "on 0:00.25",
    });
  });

  test("B7 fires at once when the compressor is off, and B8 doesn't shorten the rest", () => {
    expectChanges(dualFuel("0:00 Y1 on, W2 on\n1:00 W2 off"), {
      heat1: "on 0:00.25, off 1:00.25",
      compressor: "on 5:00",
    });
  });

  test("B8 play back cooling too", () => {
    expectChanges(dualFuel("6:00 W2 on\n7:00 W2 off, Y1 on, O on"), { compressor: "on 10:00.25" });
  });

  test.each([
    ["emergency heat", "6:00 Y1 off, W2 on", "6:00.25", "6:02.25"],
    ["the cold", "6:00 OAT 0F", "6:30", "6:32"],
  ])("B7 ends a minimum run, for %s", (_, change, stop, fire) => {
    const script = `set minimumRun 10min, compressorLockoutBelow 25F\n0:00 Y1 on\n${change}`;
    expectChanges(dualFuel(script), { compressor: `on 5:00, off ${stop}`, heat1: `on ${fire}` });
  });

  test("B7 a call that can't be served leaves the compressor running", () => {
    expectChanges(dualFuel("set heaterBanks 0\n0:00 Y1 on, W2 on\n70:00 end"), {
      compressor: "on 5:00",
    });
    expectChanges(dualFuel("set auxLockoutAbove 40F\n0:00 Y1 on, W2 on"), {
      compressor: "on 5:00, off 60:00.25",
      heat1: "on 60:02.25",
    });
  });

  test("B7 its call doesn't end a lockout, and it stands in during one", () => {
    expectChanges(dualFuel(`0:00 Y1 on\n${LOCK_OUT}\n20:00 W2 on\n30:00 W2 off\n40:00 end`), {
      alarm: "on 18:00",
    });
    const retried = `set backupHeat auto, lockoutRetry 1h\n0:00 Y1 on\n${LOCK_OUT}`;
    const run = expectChanges(dualFuel(`${retried}\n85:00 end`), {
      heat1: "on 18:02, off 78:00",
    });
    expect(run.timesOf("compressor", "on").at(-1) - run.timesOf("heat1", "off")[0]).toBe(180_000);
  });

  test("B9 warms the air in a defrost, and goes out as it ends", () => {
    expectChanges(dualFuel(`${FROSTED}\n38:00 DFT open\n45:00 end`), {
      compressor: "on 5:00",
      heat1: "on 35:00, off 38:00.25",
    });
    expectChanges(dualFuel(`set quietShift on\n${FROSTED}\n38:00 DFT open`), {
      compressor: "on 5:00, off 35:00, on 35:30, off 38:00.25, on 41:00.25",
      heat1: "on 35:00, off 38:00.25",
    });
  });

  test("B9 a call in a defrost lets it finish, and the furnace doesn't blink", () => {
    expectChanges(dualFuel(`${FROSTED}\n36:00 W2 on\n38:00 DFT open\n45:00 end`), {
      compressor: "on 5:00, off 38:00.25",
      heat1: "on 35:00",
    });
  });

  test("B9 a call that is locked out ends with the defrost, both stages together", () => {
    const script = `set auxLockoutAbove 40F\n${FROSTED}\n36:00 W2 on, W3 on\n38:00 DFT open`;
    expectChanges(dualFuel(script), {
      compressor: "on 5:00",
      heat1: "on 35:00, off 38:00.25",
      heat2: "on 36:00.25, off 38:00.25",
    });
  });

  test("B9 a short call in the pause after a defrost brings the whole rest", () => {
    const script = `set quietShift on\n${FROSTED}\n38:00 DFT open\n38:10 W2 on\n38:20 W2 off`;
    const run = play(dualFuel(`${script}\n45:00 end`));
    expect(run.timesOf("compressor", "on").at(-1)).toBe(43 * 60_000 + 250);
  });
});

test.each([
  [
    "set auxLockoutAbove 40F\n0:00 Y1 on, W2 on\n10:00 end",
    "Heating. Backup off: it is too mild outdoors, until 38F or an hour of this call, 50:01 left.",
  ],
  [
    "set compressorLockoutBelow 5F\n0:00 Y1 on, OAT 0F\n10:00 end",
    "Heating, stage 1. Compressor off: it is too cold outdoors, until 7F. Electric heat is standing in.",
  ],
  [
    "set backup furnace\n0:00 Y1 on\n10:00 W2 on\n10:01 end",
    "Heating. Compressor off: it can't run with the furnace. Backup off: the compressor stops first.",
  ],
  [
    "set backup furnace\n0:00 Y1 on, W2 on\n1:00 end",
    "Heating, with furnace heat. Compressor off: it can't run with the furnace.",
  ],
  [
    "set backup furnace\n0:00 Y1 on, W2 on\n10:00 W2 off\n11:00 end",
    "Heating, stage 1. Compressor off: letting the furnace cool, 2:01 left.",
  ],
])("the status explains %j", (script, summary) => {
  expect(statusAfter(airSource.scenario(script)).summary).toBe(summary);
});
