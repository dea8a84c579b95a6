import { Rig } from "../../../hosts/virtual/rig";
import { UNITS as SIGNALS } from "../../../modules/control/units/table";
import { HEATING_1 } from "../../../modules/model/demand";
import {
  completeC,
  deluxeD,
  LOCK_OUT,
  ms,
  packaged1,
  packaged2,
  pressureTrips,
  rigFor,
  UNITS,
} from "../control/support";
import { play, scenarioFiles } from "../../support/play";

function firmwareAfter(unit, script) {
  const { rig, failures } = play(unit.scenario(script.replaceAll(" / ", "\n")));
  expect(failures).toEqual([]);
  return rig.firmware;
}

function expectReason(unit, script, signal, reason) {
  expect(firmwareAfter(unit, script).explain(signal)).toBe(reason);
}

const LOCKED = "locked out (last fault: high pressure; it will try again, 5:59:59 left)";
const STEPPING = "its call has ended, and loads drop a second apart";
const FROSTED = "0:00 Y1 on, DFT closed";
const QUIET = `set quietShift on / ${FROSTED}`;
const BOILERLESS = "set boilerless on / 0:00 Y1 on, FP1 35F";
const TOO_COLD = "the loop water was below 40F, so electric heat serves";

describe.each(UNITS)("on $name", (unit) => {
  const call = `0:00 ${unit.Y} on`;
  const trip = pressureTrips("6:00");
  const tripped = "trip 1 of 3 (last fault: high pressure)";

  test.each([
    ["compressor", "resting, 2:14 left", `${call} / 2:46 end`],
    ["compressor", "resting, 0:01 left", `${call} / 4:59.995 end`],
    ["compressor", "called for by heating-1", `${call} / 5:00 end`],
    ["compressor", "not called for in standby; no thermostat wire is live", "6:00 end"],
    ["compressor", "not called for in fan; G is live", "0:00 G on / 6:00 end"],
    ["compressor", `resting, 4:00 left, after ${tripped}`, `${call} / ${trip} / 7:00 end`],
    ["compressor", LOCKED, `${call} / ${LOCK_OUT}`],
    ["fan", "called for by heating-1", `${call} / 1:00 end`],
    ["fan", "G asks for it", "0:00 G on / 1:00 end"],
    ["fan", "the electric heat needs it", `0:00 ${unit.electric} / 1:00 end`],
    ["fan", LOCKED, `set backupHeat thermostat / ${call} / ${LOCK_OUT}`],
    ["heat1", "called for by emergency", `0:00 ${unit.electric} / 1:00 end`],
    ["heat1", `not called for in heating-1; ${unit.Y} is live`, `${call} / 1:00 end`],
    ["heat1", "heaterBanks is 0", "set heaterBanks 0 / 1:00 end"],
    ["heat2", "heaterBanks is 1", "set heaterBanks 1 / 1:00 end"],
    ["alarm", "there is no lockout or warning", "1:00 end"],
    ["alarm", LOCKED, `${call} / ${LOCK_OUT}`],
    ["ledStatus", "flashing slowly, for state retry", `${call} / ${trip}`],
    ["ledStatus", "flashing fast, for state lockout", `${call} / ${LOCK_OUT}`],
    ["ledStatus", "steady, for state normal", "1:00 end"],
    ["state", `${tripped}, until the call ends`, `${call} / ${trip}`],
    ["state", "no fault or setback is in force", "1:00 end"],
    ["fault", "nothing has tripped since power-up", "1:00 end"],
    ["fault", "the last fault since power-up was high pressure", `${call} / ${trip}`],
  ])("%s is explained as '%s'", (signal, reason, script) => {
    expectReason(unit, script, signal, reason);
  });

  test("the status has the unit's own signals, and a reason for each output", () => {
    const status = firmwareAfter(unit, `${call} / ${trip} / 7:00 end`).status();
    const { inputs, outputs } = SIGNALS[unit.name];
    expect(status).toMatchObject({
      unit: unit.name,
      uptimeMs: ms("7:00"),
      demand: "heating-1",
      state: "retry",
      fault: "hp",
      trips: 1,
      testMode: false,
      summary: `Heating, stage 1. Compressor off: resting, 4:00 left, after ${tripped}.`,
      inputs: { [unit.Y]: true, G: false, HP: true },
      outputs: { fan: true, compressor: false },
      notes: [],
    });
    const fitted = inputs.filter((name) => !["SAT", "RAT", "AMPS"].includes(name));
    expect(Object.keys({ ...status.inputs, ...status.sensors })).toEqual(fitted);
    expect([Object.keys(status.outputs), Object.keys(status.reasons)]).toEqual([outputs, outputs]);
    expect(JSON.parse(JSON.stringify(status))).toEqual(status);
  });

  test("lost I/O is the reason for every relay, even in lockout", () => {
    const { rig } = play(unit.scenario(`${call}\n${LOCK_OUT}`));
    rig.pins.hardwareFault = "the expander doesn't answer";
    rig.runThrough(ms("19:00"));
    const { summary, reasons } = rig.firmware.status();
    expect(summary).toBe("Everything is off: the expander doesn't answer.");
    for (const relay of ["compressor", "fan", "valve", "heat1", "alarm"]) {
      expect([relay, reasons[relay]]).toEqual([relay, "the expander doesn't answer"]);
    }
  });
});

describe("on a packaged unit", () => {
  const ended = "0:00 Y1 on, Y2 on, W2 on, W3 on / 6:00 Y1 off, Y2 off, W2 off, W3 off / 6:01 end";

  test.each([
    ["compressor", STEPPING, ended],
    ["heat1", STEPPING, ended],
    ["compressor", "pausing for quiet shift, 0:20 left", `${QUIET} / 65:10 end`],
    ["compressorHigh", "Y2 isn't live", "0:00 Y1 on / 6:00 end"],
    ["compressorHigh", "resting, 4:00 left", "0:00 Y1 on, Y2 on / 1:00 end"],
    ["outdoorFan", "it runs with the compressor", "0:00 Y1 on / 6:00 end"],
    ["outdoorFan", "stopped for defrost", `${FROSTED} / 66:00 end`],
    ["fan", "running on, 1:01 left", "set fanOffDelay 90s / 0:00 W2 on / 1:00 W2 off / 1:30 end"],
    ["fanHigh", "the compressor's second stage needs it", "0:00 Y1 on, Y2 on / 6:00 end"],
    ["heat1", "it warms the air in defrost", `${FROSTED} / 66:00 end`],
    ["heat2", "W3 isn't live", "0:00 W2 on / 1:00 end"],
    ["valve", "set for heating; counting to a defrost, 50:00 left", `${FROSTED} / 15:00 end`],
    ["valve", "reversed to defrost the outdoor coil, at most 9:00 left", `${FROSTED} / 66:00 end`],
    ["valve", "reversed to defrost the outdoor coil", `${QUIET} / 65:10 end`],
    ["valve", "set for cooling", "0:00 Y1 on, O on / 1:00 end"],
    ["valve", "left in heating until the other is called", "1:00 end"],
    ["valve", "held in heating while the demand is invalid", "0:00 Y2 on / 1:00 end"],
    ["state", "a defrost resumes at the next start", `${FROSTED} / 66:00 Y1 off / 67:00 end`],
    [
      "demand",
      "Y1, W2 and O are live, which is contradictory",
      "0:00 Y1 on, W2 on, O on / 1:00 end",
    ],
    ["accessory1", "a packaged-2 unit has no accessory1", "1:00 end"],
  ])("%s is explained as '%s'", (signal, reason, script) => {
    expectReason(packaged2, script, signal, reason);
  });
});

describe("on a Deluxe D", () => {
  const stage3 = "0:00 Y1 on, W1 on";
  const lagging = "set compressorStage 2";
  const waterValve = "set accessory1 water-valve";
  const damper = "set accessory1 damper / 0:00 NSB on";
  const cooling2 = "0:00 Y1 on, Y2 on, O/W2 on";

  test.each([
    ["compressor", "resting, 1:00 left", "set randomStart 60s / 0:00 Y1 on / 4:00 end"],
    [
      "compressor",
      "waiting for its random start, 0:50 left",
      "set randomStart 60s / 0:00 Y1 on / 5:10 end",
    ],
    ["compressor", "resting, 0:15 left", "0:00 Y1 on, command test / 0:05 end"],
    [
      "compressor",
      "waiting for the water valve to open, 0:31 left",
      `${waterValve} / 6:00 Y1 on / 6:30 end`,
    ],
    [
      "compressor",
      "waiting behind stage 1, 0:03 left",
      `${lagging} / 6:00 Y1 on, Y2 on / 6:01 end`,
    ],
    ["compressor", "this board serves stage 2 only", `${lagging} / 6:00 Y1 on / 7:00 end`],
    ["compressor", TOO_COLD, `${BOILERLESS} / 1:00 end`],
    ["compressor", "emergency shutdown on ESD", "0:00 ESD on / 1:00 end"],
    ["fan", "the control voltage is out of range (17.3 VAC now)", "0:00 VAC 17.26 / 1:00 end"],
    ["fan", "this board serves stage 2 only", `${lagging} / 6:00 Y1 on / 7:00 end`],
    ["fan", "called for by heating-1", `set heaterBanks 0 / ${BOILERLESS} / 1:00 end`],
    ["fanHigh", "running on, 0:51 left", "6:00 W1 on / 7:00 W1 off / 7:10 end"],
    ["fanHigh", "running on, 0:41 left", "6:00 W1 on / 7:00 W1 off, Y1 on / 7:20 end"],
    ["fanHigh", "H asks for high fan", "set hInput high-fan / 0:00 H on / 1:00 end"],
    ["fanHigh", "called for by cooling-2", `${cooling2} / 1:00 end`],
    ["fanHigh", "kept low to dehumidify", `${cooling2}, H on / 1:00 end`],
    ["heat1", `standing in for the compressor: ${TOO_COLD}`, `${BOILERLESS} / 1:00 end`],
    [
      "heat1",
      "a boilerless unit uses no heaters with its compressor",
      `set boilerless on / ${stage3} / 1:00 end`,
    ],
    ["heat2", "waiting behind heat1, 9:01 left", `${stage3} / 1:00 end`],
    ["heat2", "waiting behind heat1, 4:01 left", "0:00 W1 on / 1:00 end"],
    ["heat2", "held off while both coils are warm", `${stage3}, FP2 120F / 11:00 end`],
    ["accessory1", "it copies the fan", "1:00 end"],
    ["accessory2", "it copies the compressor", "1:00 end"],
    ["accessory1", "NSB is off", "set accessory1 night-setback / 1:00 end"],
    [
      "accessory1",
      "the water valve opens for the compressor",
      `${waterValve} / 0:00 Y1 on / 1:00 end`,
    ],
    [
      "accessory1",
      `the water valve is shut: ${LOCKED}`,
      `${waterValve} / 0:00 Y1 on / ${LOCK_OUT}`,
    ],
    ["accessory1", "the damper is shut while NSB is on", `${damper} / 1:00 end`],
    [
      "accessory1",
      "the damper stays shut after setback, 29:01 left",
      `${damper} / 1:00 NSB off / 2:00 end`,
    ],
    [
      "alarm",
      "the 24 V supply has been gone or bad for 15 min: VAC is outside 19 to 30 V",
      "0:00 VAC 10 / 16:00 end",
    ],
    [
      "alarm",
      "cycling 5 s on and 25 s off, to warn of poor performance",
      "0:00 Y1 on, FP2 130F / 6:00 end",
    ],
    ["alarm", "flashing code 1, the last fault's, in test mode", "0:00 command test / 1:00 end"],
    ["ledStatus", "flashing code 4, for an invalid demand", "0:00 Y2 on / 1:00 end"],
    ["ledTest", "not in test mode", "1:00 end"],
    ["ledFault", "flashing code 7, for control voltage out of range", "0:00 VAC 10 / 1:00 end"],
    ["demand", "night setback ignores the thermostat", "0:00 NSB on, Y1 on / 1:00 end"],
    ["demand", "OVR is held, for the night low limit", "0:00 NSB on, OVR on / 1:00 end"],
    ["demand", "nothing is heard from the master", "set role slave / 1:00 end"],
    ["state", "NSB is on, so the thermostat is ignored", "0:00 NSB on / 1:00 end"],
  ])("%s is explained as '%s'", (signal, reason, script) => {
    expectReason(deluxeD, script, signal, reason);
  });

  test("a slave says what comes from its master", () => {
    const rig = rigFor(deluxeD, { role: "slave" });
    rig.firmware.follow({ demand: HEATING_1, fan: false, shutdown: true });
    rig.runThrough(ms("0:01"));
    const reasons = ["demand", "fan"].map((signal) => rig.firmware.explain(signal));
    expect(reasons).toEqual(["the master board shares it", "the master's ESD is live"]);
  });
});

test.each([
  ["valve", "set for cooling by the O wire", "0:00 O on / 1:00 end"],
  ["ledStatus", "flashing code 1, for no fault", "0:00 command test / 1:00 end"],
])("on a Complete C, %s is explained as '%s'", (signal, reason, script) => {
  expectReason(completeC, script, signal, reason);
});

test.each([
  ["Standing by: no thermostat wire is live.", packaged1, "1:00 end"],
  ["Running the fan: G is live.", packaged1, "0:00 G on / 1:00 end"],
  ["Cooling, stage 1.", packaged1, "0:00 Y1 on, O on / 6:00 end"],
  [
    "Heating, stage 2. Compressor off: resting, 4:00 left.",
    packaged2,
    "0:00 Y1 on, Y2 on / 1:00 end",
  ],
  [
    "Heating, stage 1. The valve is reversed to defrost the outdoor coil, at most 9:00 left.",
    packaged1,
    `${FROSTED} / 66:00 end`,
  ],
  ["The demand is invalid: Y2 is live, which is contradictory.", deluxeD, "0:00 Y2 on / 1:00 end"],
  [
    "Emergency heat. Second heater off: waiting behind heat1, 4:01 left.",
    completeC,
    "0:00 W on, G on / 1:00 end",
  ],
  ["Emergency heat.", deluxeD, "set heaterBanks 1 / 0:00 W1 on / 1:00 end"],
  [
    "Standing by: no thermostat wire is live. Fan on: running on, 0:51 left.",
    deluxeD,
    "0:00 W1 on / 1:00 W1 off / 1:10 end",
  ],
  [
    "Everything is off: emergency shutdown on ESD. Test mode, 19:00 left.",
    deluxeD,
    "0:00 ESD on, command test / 1:00 end",
  ],
])("the summary says '%s'", (summary, unit, script) => {
  expect(firmwareAfter(unit, script).status().summary).toBe(summary);
});

test("an unconfigured board says why, and refuses commands", () => {
  const { firmware } = new Rig();
  const why = "no settings are stored, so no unit is set";
  expect(firmware.status()).toMatchObject({ summary: `Unconfigured: ${why}.`, outputs: {} });
  expect(firmware.explain("compressor")).toBe(why);
  expect(() => firmware.command("reset")).toThrow(why);
});

test("inputs are shown at the pins before they count, and sensors to a tenth", () => {
  const status = firmwareAfter(deluxeD, "1:00 Y1 on, FP1 -2.2C, FP2 shorted, VAC 23.96").status();
  expect(status).toMatchObject({ demand: "standby", inputs: { Y1: true } });
  expect(status.sensors).toEqual({ FP1: 28, FP2: "shorted", VAC: 24 });
});

test.each([
  ["FP1 shorted", "shorted FP1 thermistor", "Test the FP1 thermistor"],
  ["FP2 open", "open FP2 thermistor", "Test the FP2 thermistor"],
  ["FP1 20F", "water coil too cold", "Measure the water's flow"],
])("a lockout with %s is put down to: %s", (reading, title, check) => {
  const { summary, problems } = firmwareAfter(
    deluxeD,
    `0:00 Y1 on, ${reading}\n30:00 end`,
  ).status();
  expect(summary).toContain(title);
  expect(problems[0].evidence).toBe(`trip 3 was for ${title}`);
  expect(problems[0].check).toContain(check);
});

test("reading the status at every pass changes nothing, and never gives a broken phrase", () => {
  for (const { text } of scenarioFiles) {
    const phrases = new Set();
    const errors = [];
    const read = ({ summary, reasons }) => phrases.add(`${summary} ${Object.values(reasons)}`);
    // The firmware shields itself from an observer, so what one throws must be caught here.
    const observe = (firmware) => {
      try {
        read(firmware.status());
      } catch (error) {
        errors.push(error);
      }
    };
    const onBoot = (firmware) => firmware.observe(() => observe(firmware));
    expect(play(text, { onBoot }).changes).toEqual(play(text).changes);
    expect(errors).toEqual([]);
    expect(phrases.size).toBeGreaterThan(0);
    expect([...phrases].filter((phrase) => /undefined|NaN|Infinity/.test(phrase))).toEqual([]);
  }
});
