import { doubtOf } from "../../../modules/model/doubts";
import { play } from "../../support/play";
import { deluxeD, LOCK_OUT, ms, packaged1, rigFor } from "./support";

const signsOf = ({ firmware }) => firmware.problems.map(({ cause, evidence }) => [cause, evidence]);
const signsAt = (text, time) => signsOf(play(`${text}\n${time} end`).rig);

test("S8 G13 a lockout names its last trip, and is all that is said of the missing heat", () => {
  const text = packaged1.scenario(`set backupHeat thermostat\n0:00 Y1 on\n${LOCK_OUT}`);
  expect(signsAt(text, "60:00")).toEqual([["lockout", "trip 3 was for high pressure"]]);
});

test.each([
  ["cooling", "O on, OAT 20F"],
  ["heating", "OAT 90F"],
])("B10 the wrong season says that %s was called", (way, clauses) => {
  const text = packaged1.scenario(`0:00 Y1 on, ${clauses}`);
  expect(signsAt(text, "31:00")).toEqual([["wrong-season", `${way} has been called for 30 min`]]);
});

test("D10 a shutdown is a problem for as long as ESD is live", () => {
  const text = deluxeD.scenario("1:00 ESD on");
  expect(signsAt(text, "2:00")).toEqual([["shutdown", ""]]);
  expect(signsAt(`${text}\n2:00 ESD off`, "3:00")).toEqual([]);
});

test("S15 a lost expander is a problem in its driver's words, until it is back", () => {
  const rig = rigFor(packaged1);
  rig.pins.hardwareFault = "expander 0x20 doesn't answer";
  rig.runThrough(ms("0:01"));
  expect(signsOf(rig)).toEqual([["hardware", "expander 0x20 doesn't answer"]]);
  rig.pins.hardwareFault = "";
  rig.runThrough(ms("0:02"));
  expect(signsOf(rig)).toEqual([]);
});

test.each([
  ["not-wired", "HP", "LP"],
  ["resistor-left", "FP1", "FP2"],
])("%s names %s and %s, for as long as the pins doubt them", (sign, first, second) => {
  const rig = rigFor(deluxeD);
  const doubt = (doubts) => {
    rig.pins.doubts = doubts;
    rig.pins.readings.revision++;
    rig.runThrough(rig.nowMs + 1000);
    return signsOf(rig);
  };
  expect(doubt(0)).toEqual([]);
  expect(doubt(doubtOf(first) | doubtOf(second))).toEqual([[sign, `${first} and ${second}`]]);
  expect(doubt(0)).toEqual([]);
});

test.each([
  ["FP2 126F", "FP2 is hot, as when it is short of indoor air"],
  ["O/W2 on, FP2 39F", "FP2 is under 40F"],
  ["O/W2 on, FP2 40F, FP1 126F", "FP1 is hot, as when it is short of water"],
])("S12 poor performance with %s names the side", (clauses, evidence) => {
  const text = deluxeD.scenario(`0:00 Y1 on, ${clauses}`);
  expect(signsAt(text, "7:00")).toEqual([["performance", evidence]]);
});
