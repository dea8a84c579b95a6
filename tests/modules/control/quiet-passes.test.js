// A pass takes milliseconds on a board and fills the log, so none may run for a timer that decides nothing.
import { play } from "../../support/play";
import { deluxeD, LOCK_OUT, ms, packaged2 } from "./support";

/** How many control passes run in the 10 min after a scenario ends. */
function passesAfter(text, meanwhile = () => {}) {
  const { rig } = play(text);
  const update = jest.spyOn(rig.firmware.control, "update");
  meanwhile(rig);
  rig.runUntil(rig.nowMs + ms("10:00"));
  return update.mock.calls.length;
}

test.each([
  ["standby", "0:00 Y1 on\n6:00 Y1 off"],
  ["a lockout", `set backupHeat thermostat\n0:00 Y1 on\n${LOCK_OUT}`],
  ["a shutdown", "0:00 Y1 on\n6:00 ESD on"],
])("A3 a water valve that is shut in %s is not timed", (_, script) => {
  const text = deluxeD.scenario(`set accessory1 water-valve\n${script}\n30:00 end`);
  // G costs one pass as it changes, and one as it counts.
  expect(passesAfter(text, (rig) => rig.pins.set("G", 1))).toBe(2);
});

test("S3 a cold coil isn't timed while the compressor is off", () => {
  expect(passesAfter(deluxeD.scenario("6:00 FP1 20F, FP2 20F\n6:01 end"))).toBe(0);
});

test("Z3 a zone that cools at its last stage has no other to wait for", () => {
  expect(passesAfter(packaged2.scenario("set demandFrom zone\n0:00 RAT 80F\n20:00 end"))).toBe(0);
});
