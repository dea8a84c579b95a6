import { OUTPUTS } from "../../../modules/model/signals";
import { play } from "../../support/play";
import {
  airSource,
  completeC,
  deluxeD,
  LOCK_OUT,
  packaged1,
  packaged2,
  repeated,
  rigFor,
  UNITS,
} from "./support";

test.each(UNITS)("$name has a reason for each output before its first sample", (unit) => {
  const { firmware } = rigFor(unit);
  for (const output of OUTPUTS) {
    expect(firmware.explain(output)).toMatch(/^(not |left in|there is no|dark|a \S+ unit has no)/);
  }
});

test.each([
  [packaged1, "set heaterBanks 0\n0:00 W2 on, G on", "fan", "called for by emergency"],
  [packaged1, "0:00 G on", "fan", "G asks for it"],
  [completeC, "set heaterBanks 0\n0:00 W on, G on", "fan", "called for by emergency"],
  [
    completeC,
    "0:00 Y on, O on, W on, G on",
    "valve",
    "held in cooling while the demand is invalid",
  ],
  [deluxeD, "0:00 W1 on", "fanHigh", "the electric heat needs it"],
  [
    packaged1,
    "set compressorLockoutBelow 20F\n0:00 OAT 0F, Y1 on",
    "heat1",
    "it is too cold outdoors for the compressor, until 22F",
  ],
  [
    packaged2,
    "0:00 Y1 on, Y2 on, W2 on\n5:59.5 Y1 off, Y2 off, W2 off",
    "compressorHigh",
    "its call has ended, and loads drop a second apart",
  ],
  [packaged2, "0:00 Y1 on", "fanHigh", "not called for in heating-1; Y1 is live"],
  [
    packaged2,
    "set minimumRun 5min\n0:00 Y1 on\n5:30 Y1 off",
    "fanHigh",
    "not called for in standby; no thermostat wire is live",
  ],
  [
    airSource,
    "set backup furnace\n0:00 Y1 on\n5:10 W2 on\n5:20 W2 off",
    "compressor",
    "resting, 4:11 left",
  ],
  [
    deluxeD,
    "0:00 Y1 on, OVR on",
    "fanHigh",
    "not called for in heating-1; OVR is held, for the night low limit",
  ],
  [deluxeD, "0:00 Y2 on, ESD on", "ledStatus", "flashing code 3, for state shutdown"],
  [airSource, "0:00 Y1 on, Y2 on", "compressorHigh", "twoStage is off"],
  [airSource, "set twoStage on\n0:00 Y1 on", "compressorHigh", "Y2 isn't live"],
])("the reason for an output: %#", ({ scenario }, script, output, reason) => {
  expect(play(scenario(`${script}\n6:00 end`)).rig.firmware.explain(output)).toBe(reason);
});

test.each(UNITS)("$name is standing by before its first sample", (unit) => {
  expect(rigFor(unit).firmware.status()).toMatchObject({
    state: "normal",
    summary: "Standing by: no thermostat wire is live.",
  });
});

test("D5 the summary says that warm coils hold the second heater off", () => {
  const { firmware } = play(deluxeD.scenario("0:00 Y1 on, W1 on, FP2 115F\n11:00 end")).rig;
  expect(firmware.status().summary).toContain(
    "Second heater off: held off while both coils are warm",
  );
});

const reasonAt = ({ scenario }, script, time, signal) =>
  play(scenario(`${script}\n${time} end`)).rig.firmware.explain(signal);

test.each([
  ["E7", packaged1, "0:00 RAT 40F", "the room is under roomLowLimit"],
  ["E7", deluxeD, "0:00 RAT 40F", "the room is under roomLowLimit"],
  ["E7", deluxeD, "0:00 RAT 40F, W1 on", "W1 is live"],
  ["H2", deluxeD, "set accessory1 reheat\n0:00 H on", "H asks for drier air, with reheat"],
])("%s the reason for the demand: %#", (_, unit, script, reason) => {
  expect(reasonAt(unit, script, "1:00", "demand")).toBe(reason);
});

test.each([packaged2, deluxeD])("S8 a $name's high fan is off for its lockout", (unit) => {
  const script = `set backupHeat thermostat\n0:00 Y1 on, Y2 on\n${LOCK_OUT}`;
  expect(reasonAt(unit, script, "19:00", "fanHigh")).toMatch(/^locked out/);
});

test("S10 the alarm's reason goes with the lockout", () => {
  const script = `0:00 Y1 on\n${LOCK_OUT}\n19:00 Y1 off`;
  expect(reasonAt(packaged1, script, "20:00", "alarm")).toBe("there is no lockout or warning");
});

test("D9 a lockout is named ahead of a cold loop", () => {
  const script = `set boilerless on, heaterBanks 0\n0:00 Y1 on\n${LOCK_OUT}\n19:00 FP1 35F`;
  expect(reasonAt(deluxeD, script, "20:00", "compressor")).toMatch(/^locked out/);
});

test("S25 a lag board names a lockout that outlasts its stage", () => {
  const calls = repeated(6, "5:00", "7:00", "+0 Y2 on\n+1:30 Y2 off");
  const script = `set compressorStage 2\n0:00 Y1 on, FP1 20F\n${calls}`;
  expect(reasonAt(deluxeD, script, "45:00", "compressor")).toMatch(/^locked out/);
});

test("P1 an outdoor fan waits for the same reason as its compressor", () => {
  const script = "0:00 Y1 on\n6:00 Y1 off\n7:00 Y1 on";
  expect(reasonAt(packaged1, script, "8:00", "outdoorFan")).toBe("resting, 3:01 left");
});

test("G23 the outdoor fan runs for a compressor that is stuck on", () => {
  const script = "set equipmentChecks on\n0:00 AMPS 0\n1:00 AMPS 12";
  expect(reasonAt(packaged1, script, "2:00", "outdoorFan")).toMatch(/compressor.*relay/);
});

test("P3 a high fan that the first stage doesn't need isn't waiting for the compressor", () => {
  expect(reasonAt(packaged2, "0:00 Y1 on", "1:00", "fanHigh")).toMatch(/^not called for/);
});

test("S26 a water-source unit says why its heater is barred", () => {
  const script = `0:00 W1 on\n${repeated(3, "0:02", "0:02", "+0 restart")}`;
  expect(reasonAt(deluxeD, script, "1:00", "heat1")).toBe(
    "the supply is gone, or has sagged as a heater closed",
  );
});

test("G11 a heater that isn't fitted waits for no stagger", () => {
  const script = "set heaterBanks 0, powerUpStagger 10min\n0:00 W1 on";
  expect(reasonAt(deluxeD, script, "0:01", "fan")).toMatch(/^waiting for its staggered start/);
  expect(reasonAt(deluxeD, script, "0:01", "heat1")).toBe("heaterBanks is 0");
});
