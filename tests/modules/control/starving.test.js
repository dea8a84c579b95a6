import { holds, play } from "../../support/play";
import { ms, packaged1, repeated } from "./support";

/** Calls for emergency heat, which get none while no heater is fitted. */
const calls = (count, from, minutes) =>
  repeated(count, from, `${minutes + 1}:00`, `+0 W2 on\n+${minutes}:00 W2 off`);

test("G21 G13 calls that have each raised the alarm don't bring the next one's forward", () => {
  const run = play(packaged1.scenario(`set heaterBanks 0\n${calls(4, "0:00", 31)}`));
  expect(run.timesOf("problem", "unserved")).toEqual(
    ["30:00.25", "62:00.25", "94:00.25", "126:00.25"].map(ms),
  );
});

test("G21 the alarm outlasts a restart, and ten minutes of heat then clear it", () => {
  const script = `set heaterBanks 0\n${calls(4, "0:00", 25)}
    105:00 set heaterBanks 1
    105:00 restart
    106:00 W2 on
    106:01..115:59 expect problem unserved, heat1 on
    116:01 expect problem none`;
  holds(packaged1.scenario(script));
});

test("G21 heat from before the house went short makes up for none of it", () => {
  const script = `set heaterBanks 0\n0:00 Y1 on\n60:00 Y1 off\n${calls(3, "61:00", 25)}
    139:00 W2 on
    139:00..158:00 expect problem none
    160:00 expect problem unserved`;
  holds(packaged1.scenario(script));
});
