import { UNIT_NAMES } from "../../../modules/control/units/table";
import { hasPoint, POINTS } from "../../../modules/model/points";
import { inputValue } from "../../../hosts/virtual/typed-values";
import { pairOf } from "../../../modules/services/modbus/map";
import { Home } from "../services/mqtt/home";
import { boardRig } from "../../support/board";

function rigWith(unit, readings) {
  const rig = boardRig({ unit });
  for (const [name, text] of Object.entries(readings)) rig.pins.set(name, inputValue(name, text));
  rig.run(10);
  return rig;
}

test.each(UNIT_NAMES)("%s may have SAT, RAT and AMPS, and starts without them", (unit) => {
  const before = rigWith(unit, {}).firmware.status().sensors;
  expect(Object.keys(before).filter((name) => /SAT|RAT|AMPS/.test(name))).toEqual([]);
  const { sensors } = rigWith(unit, { SAT: "35C", RAT: "68F", AMPS: "11,5 A" }).firmware.status();
  expect(sensors).toMatchObject({ SAT: 95, RAT: 68, AMPS: 11.5 });
});

test.each([
  ["11.5", { AMPS: 11.5, drawsCurrent: true }],
  ["0.3", { AMPS: 0.3, drawsCurrent: false }],
  ["running", { drawsCurrent: true }],
  ["stopped", { drawsCurrent: false }],
  ["open", { AMPS: undefined, drawsCurrent: undefined }],
  ["absent", {}],
])("the points of AMPS %s", (text, expected) => {
  const readings = rigWith("air-source", { AMPS: text }).pins.readings.values;
  const snapshot = { live: { readings, unit: { inputs: ["AMPS"], outputs: [] } } };
  const points = POINTS.filter((point) => point.needs === "AMPS" && hasPoint(snapshot, point));
  expect(Object.fromEntries(points.map(({ key, read }) => [key, read(snapshot)]))).toStrictEqual(
    expected,
  );
});

test("a current switch is no failed sensor", () => {
  expect(rigWith("air-source", { AMPS: "stopped" }).firmware.status().notes).toEqual([]);
  expect(rigWith("air-source", { AMPS: "open" }).firmware.status().notes).toContain(
    "the AMPS current sensor is open",
  );
});

test("a lockout on a shorted FP1 sends the technician to the thermistor, not to the water", () => {
  const rig = rigWith("complete-c", { FP1: "shorted", Y: "on" });
  rig.run(30 * 60_000);
  expect(rig.firmware.status().problems[0]).toMatchObject({
    name: "lockout",
    evidence: "trip 3 was for shorted FP1 thermistor",
    check: "Test the FP1 thermistor (10k at 77F) and its wires.",
  });
});

test.each([
  ["11.5", 11.5, [115, 0]],
  ["running", "running", [0x8000, 1]],
  ["open", "open", [0x8000, 2]],
])("AMPS %s is in a trip's entry after a power cut, and in Modbus", (text, shown, registers) => {
  const rig = rigWith("packaged-1", { Y1: "on", SAT: "95F", AMPS: text, HP: "open" });
  rig.run(6 * 60_000);
  const pair = pairOf(47, rig.board.controller.snapshot());
  expect([pair >>> 16, pair & 0xffff]).toEqual(registers);
  rig.powerOff();
  rig.powerOn();
  const trip = [...rig.board.controller.history.faults()].find(({ cause }) => cause === "hp");
  expect(trip.sensors).toMatchObject({ SAT: 95, AMPS: shown });
});

test("Home Assistant is told of a transducer as a current", () => {
  const home = new Home({ unit: "complete-c" });
  home.rig.pins.set("AMPS", 0.4);
  home.run(6000);
  expect(home.configs.at(-1).cmps.AMPS).toMatchObject({ dev_cla: "current", unit_of_meas: "A" });
  expect(home.state).toMatchObject({ AMPS: 0.4, drawsCurrent: "off" });
});
