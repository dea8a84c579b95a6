import { play } from "../../support/play";
import { deluxeD, expectChanges, ms, packaged1, pressureTrips, repeated, rigFor } from "./support";

describe("G20 a run that ends for a cause of its own is no loose wire", () => {
  test("so after two early trips, the thermostat is obeyed as quickly as ever", () => {
    const script = `0:00 Y1 on\n${pressureTrips("5:10", "10:20")}\n12:00 Y1 off`;
    expectChanges(packaged1.scenario(script), { demand: "heating-1 0:00.25, standby 12:00.25" });
  });

  test("and after a technician's short calls in test mode", () => {
    const calls = repeated(6, "1:00", "1:00", "+0 Y1 on\n+10 Y1 off");
    const run = play(deluxeD.scenario(`0:00 command test\n${calls}\n8:00 end`));
    expect(run.timesOf("demand", "standby").at(-1)).toBe(ms("6:10.25"));
    expect(run.rig.firmware.problems).toEqual([]);
  });

  test("and after an expander has twice been lost early in a run", () => {
    const rig = rigFor(packaged1);
    rig.pins.set("Y1", 1);
    for (const time of ["5:10", "10:20"]) {
      rig.runUntil(ms(time));
      expect(rig.firmware.statusValue("state")).toBe("normal");
      rig.pins.hardwareFault = "lost";
      rig.runUntil(ms(time) + 1000);
      rig.pins.hardwareFault = "";
    }
    rig.runUntil(ms("12:00"));
    rig.pins.set("Y1", 0);
    rig.runThrough(ms("12:00.25"));
    expect(rig.firmware.statusValue("demand")).toBe("standby");
  });
});

test("G21 heat that G13 has already reported missing isn't counted again", () => {
  const calls = repeated(4, "0:00", "32:00", "+0 W2 on\n+31:00 W2 off");
  const run = play(packaged1.scenario(`set heaterBanks 0\n${calls}\n2:08:00 end`));
  const alarms = ["30:00.25", "62:00.25", "94:00.25", "126:00.25"];
  expect(run.timesOf("problem", "unserved")).toEqual(alarms.map(ms));
});
