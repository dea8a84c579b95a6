import { LiveView } from "../../../modules/runtime/views";
import { holds, play } from "../../support/play";
import {
  deluxeD,
  expectChanges,
  LOCK_OUT,
  ms,
  packaged1,
  pressureTrips,
  repeated,
  rigFor,
} from "./support";

describe("the trips of a day", () => {
  /** Calls an hour apart, each of which trips a minute in. */
  const trips = (count, from) =>
    repeated(count, from, "1:00:00", "+0 Y1 on\n+1:00 HP open\n+1:01 HP closed, Y1 off");
  const takenBack = (from) =>
    repeated(1, from, "0", "+0 Y1 on\n+1:00 HP open\n+1:00.1 Y1 off\n+1:01 HP closed");
  const expectProblem = (lines, problem) =>
    expectChanges(packaged1.scenario(lines.join("\n")), { problem });

  test("S25 S17 one that is taken back leaves the others, each with its own time", () => {
    expectProblem(
      [trips(3, "1:00:00"), takenBack("4:00:00"), trips(3, "5:00:00")],
      "repeated-trips 7:01:00, none 25:01:00",
    );
  });

  test("S25 S17 a seventh that is taken back leaves the alarm of the six", () => {
    expectProblem(
      [trips(6, "1:00:00"), takenBack("7:00:00")],
      "repeated-trips 6:01:00, none 25:01:00",
    );
  });

  test("S25 the alarm stands while any six are under a day old", () => {
    expectProblem(
      [trips(8, "1:00:00"), trips(1, "27:30:00")],
      "repeated-trips 6:01:00, none 27:01:00, repeated-trips 27:31:00, none 28:01:00",
    );
  });

  test("S25 a restart begins their day again", () => {
    expectProblem(
      [trips(6, "1:00:00"), "7:00:00 restart"],
      "repeated-trips 6:01:00, none 31:00:00",
    );
  });

  test("S25 S20 the lockout of a sixth freeze promises no retry", () => {
    const freezes = repeated(6, "6:00", "10:00", "+0 Y1 on, FP2 5F\n+2:00 Y1 off, FP2 70F");
    expect(play(deluxeD.scenario(freezes)).rig.firmware.explain("state")).toMatch(
      /^locked out \([^;]*cold\), until a reset$/,
    );
  });

  test("S25 G16 a sixth freeze in a minimum run holds its lockout, though the call has just ended", () => {
    const freezes = repeated(4, "6:00", "10:00", "+0 Y1 on, FP1 5F\n+2:00 Y1 off, FP1 70F");
    const script = `set minimumRun 3min\n${freezes}
      50:00 Y1 on, FP1 5F
      56:59 Y1 off
      56:59.5 expect compressor on
      57:01..58:00 expect state lockout, alarm on`;
    holds(deluxeD.scenario(script));
  });
});

test("S10 the end of a call clears a trip that is over a day old", () => {
  const rig = rigFor(packaged1, { compressorLockoutBelow: "5F" });
  const tripsAt = (time) => {
    rig.unwatchedUntilMs = ms(time);
    rig.runThrough(ms(time));
    return rig.firmware.status().trips;
  };
  rig.pins.set("Y1", 1);
  rig.pins.set("HP", 0);
  expect(tripsAt("6:00")).toBe(1);
  rig.pins.set("HP", 1);
  rig.pins.set("OAT", 0);
  expect(tripsAt("25:00:00")).toBe(1);
  rig.pins.set("Y1", 0);
  expect(tripsAt("25:00:04")).toBe(0);
});

test("S15 a lockout is kept while a lost expander hides the call", () => {
  const outage = "20:00 bus lost, Y1 off\n21:00 bus back, Y1 on\n21:10 expect state lockout";
  holds(packaged1.scenario(`0:00 Y1 on\n${LOCK_OUT}\n${outage}`));
});

test("S4 T1 an overflow just after power-up takes its whole 30 s", () => {
  const script = "0:00 Y1 on, command test\n0:01 CO wet";
  expectChanges(deluxeD.scenario(script), { fault: "co 0:31.25" });
});

test("G3 the delay that is left counts from the stop, and is none in a run", () => {
  const leftAt = (time) => {
    const { rig } = play(packaged1.scenario(`0:00 Y1 on\n${pressureTrips("6:00")}\n${time} end`));
    return new LiveView(rig.firmware).restLeftMs;
  };
  expect(["7:00", "11:30"].map(leftAt)).toEqual([ms("4:00"), 0]);
});
