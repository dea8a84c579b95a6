import { holds } from "../../support/play";
import { airSource, deluxeD, expectChanges, packaged1 } from "./support";

test("G16 D9 cold loop water stops the compressor within its minimum run, and its delay begins", () => {
  const script = `
    set minimumRun 5min, boilerless on, heaterBanks 0
    0:00 Y1 on
    6:00 FP1 35F
    7:00 FP1 70F`;
  expectChanges(deluxeD.scenario(script), { compressor: "on 5:00, off 6:30, on 11:30" });
});

test("G16 B10 a problem stops the compressor within its minimum run, and is given as the reason", () => {
  const script = `
    set minimumRun 5min, coolingLockoutBelow 50F
    0:00 Y1 on, O on
    22:00 Y1 off
    23:00 Y1 on
    30:59 expect compressor on
    31:01 expect compressor off, problem wrong-season`;
  const { firmware } = holds(packaged1.scenario(script)).rig;
  expect(firmware.explain("compressor")).toContain("cooling has been called for 30 min");
});

test("B8 B9 after a quiet defrost, the compressor says that it waits for the furnace's heat to go", () => {
  const script = `
    set backup furnace, quietShift on, defrostInterval 30min
    0:00 Y1 on, DFT closed
    38:00 DFT open
    39:00 expect compressor off`;
  const { firmware } = holds(airSource.scenario(script)).rig;
  expect(firmware.explain("compressor")).toMatch(/^letting the furnace cool/);
});

test("G4 N5 a power-up is no return from setback, so it has only the one random start", () => {
  expectChanges("set unit deluxe-d\n0:00 draw 0, draw 0.99, Y1 on", { compressor: "on 5:05" });
});
