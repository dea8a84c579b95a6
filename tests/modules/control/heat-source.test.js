// Which source gets a call that is odd or long, and what the board says of it.
import { holds, play } from "../../support/play";
import { airSource, expectChanges, packaged1, packaged2, repeated, signsAt } from "./support";

test("G19 wires that can mean no heat raise the alarm too", () => {
  expectChanges(packaged2.scenario("0:00 Y2 on, O on"), { problem: "invalid-demand 5:00.25" });
});

test.each([
  ["beside the compressor", "0:00 Y1 on, W2 on\n4:30:00 Y1 off"],
  ["with no heaters", "set heaterBanks 0\n0:00 W2 on"],
])("G22 a call for the backup %s counts no time", (_, script) => {
  expect(signsAt(packaged1.scenario(script), "5:00:00")).not.toContain("backup-only");
});

test.each([
  ["with the backup only hides the notice", "", ["backup-only"]],
  ["without the backup clears it", ", W2 off", []],
])("G22 a call for the compressor %s", (_, backup, signs) => {
  const script = `0:00 W2 on\n4:10:00 Y1 on${backup}\n4:20:00 Y1 off, W2 on`;
  expect(signsAt(packaged1.scenario(script), "4:21:00")).toEqual(signs);
});

test("B10 emergency heat in summer is no wrong season", () => {
  expect(signsAt(packaged1.scenario("0:00 W2 on, OAT 90F"), "40:00")).toEqual([]);
});

test("B10 wires that agree aren't said to contradict each other", () => {
  const { rig } = play(packaged1.scenario("0:00 Y1 on, W2 on, OAT 90F\n31:00 end"));
  expect(rig.firmware.explain("heat1")).toBe("called for by heating-3");
});

describe("a furnace's long call", () => {
  const dualFuel = (script) => airSource.scenario(`set backup furnace\n${script}`);

  test.each([
    ["drops", "on", "off", "3:00:00.255"],
    ["adds", "off", "on", "2:00:00.25"],
  ])(
    "B11 below the balance point, a thermostat that %s Y2 after an hour",
    (_, first, then, time) => {
      const script = `set twoStage on, heaterBanks 1, compressorLockoutBelow 25F
      0:00 OAT 10F, Y1 on, Y2 ${first}
      1:00:00 Y2 ${then}`;
      expectChanges(dualFuel(script), { heat1: `on 0:00.25, off ${time}` });
    },
  );

  test("B11 even a few minutes of it are forgotten after 6 h in which it shows nothing", () => {
    const script = "0:00 Y1 on, W2 on, OAT 40F\n10:00 OAT 20F\n7:00:00 OAT 40F";
    expectChanges(dualFuel(script), { heat1: "on 0:00.25, off 9:00:00" });
  });

  test.each([
    ["on", "SAT 110F", "on 0:00.25"],
    ["on", "SAT absent", "on 0:00.25, off 2:00:00.25"],
    ["off", "SAT 110F", "on 0:00.25, off 2:00:00.25"],
  ])(
    "B11 with equipmentChecks %s and %s, a long call has the furnace %s",
    (checks, supply, heat1) => {
      const script = `set equipmentChecks ${checks}\n0:00 Y1 on, W2 on, RAT 68F, ${supply}\n2:01:00 end`;
      expectChanges(dualFuel(script), { heat1 });
    },
  );
});

test("B11 S26 a furnace that sags the supply gives even emergency heat to the compressor", () => {
  const sag = "+0 W2 on\n+1 W2 off, HP open, LP open\n+10 HP closed, LP closed";
  holds(
    airSource.scenario(`set backup furnace
      ${repeated(3, "1:00", "1:00", sag)}
      10:00 W2 on
      11:00 expect compressor on, heat1 off`),
  );
});

test("B8 a furnace's 3 min of cooling begin only as it goes out", () => {
  const leftMs = (script) => {
    const { rig } = play(airSource.scenario(`set backup furnace\n0:00 W2 on\n${script}`));
    return rig.firmware.control.sequence.afterFurnaceMs();
  };
  expect([leftMs("1:00 end"), leftMs("1:00 W2 off\n1:00.25 end")]).toEqual([0, 180_000]);
});
