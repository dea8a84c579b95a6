import { SIGNS } from "../../../modules/model/problems";
import { holds } from "../../support/play";
import { airSource, expectChanges, packaged1, relaysAt, rigFor, UNITS } from "./support";

describe.each(UNITS)("K1 a shed on a $name", ({ scenario, seen, Y, W, electric }) => {
  const shed = (script) => scenario(`0:00 override shed on, ${Y} on, ${electric}\n${script}`);
  const off = electric.replaceAll(" on", " off");

  test("gives way after 2 h of a call for the backup, until the heating ends", () => {
    const script = `2:10:00 ${off}\n2:20:00 ${electric}\n2:30:00 ${Y} off, ${off}\n2:40:00 ${Y} on, ${electric}\n3:00:00 expect heat1 off`;
    const run = holds(shed(script));
    expect(run.timesOf("heat1", "on").map((atMs) => Math.floor(atMs / 60_000))).toEqual([120, 140]);
    holds(shed(`0:00..1:59:59 expect heat1 off\n${seen("2:00:00")} expect heat1 on`));
  });

  test("holds while the thermostat lets the backup go now and then", () => {
    holds(shed(`0:00..3:50:00 expect heat1 off\n1:50:00 ${W} off\n1:51:00 ${W} on`));
  });
});

test("K1 K3 a shed that has given way doesn't come back as a cold room warms", () => {
  const script =
    "0:00 override shed on, Y1 on, W2 on\n2:10:00 RAT 40F\n2:20:00 RAT 60F\n2:30:00 end";
  expectChanges(packaged1.scenario(script), { heat1: "on 2:00:00.25" });
});

test("K1 B1 a backup that the weather keeps off anyway isn't said to be shed", () => {
  const reasonAt = (airF) => {
    const script = `set auxLockoutAbove 40F\n0:00 OAT ${airF}F, override shed on, Y1 on, W2 on`;
    const { rig } = holds(packaged1.scenario(`${script}\n10:00 expect heat1 off`));
    return rig.firmware.explain("heat1");
  };
  expect(reasonAt(50)).toContain("too mild");
  expect(reasonAt(30)).toContain("shed");
});

describe("K2 a preferred furnace", () => {
  const peak = (script) => airSource.scenario(`set backup furnace\n${script}`);

  test("takes a running call, and gives it back once it has cooled", () => {
    expectChanges(peak("0:00 Y1 on\n10:00 override furnace on\n20:00 override furnace off"), {
      compressor: "on 5:00, off 10:00, on 23:00",
      heat1: "on 10:02, off 20:00",
      heat2: "",
    });
  });

  test("outranks auxLockoutAbove, fires both stages for the second, and says why", () => {
    const script = "0:00 OAT 50F, override furnace on, Y1 on, Y2 on";
    const { rig } = holds(
      peak(
        `set auxLockoutAbove 35F, twoStage on\n${script}\n0:01..30:00 expect heat1 on, heat2 on, compressor off`,
      ),
    );
    expect(rig.firmware.status().reasons.heat1).toBe(
      "it is preferred, while electricity is expensive",
    );
  });

  test.each([
    ["in cooling", "0:00 override furnace on, Y1 on, O on"],
    ["with no stages fitted", "set heaterBanks 0\n0:00 override furnace on, Y1 on"],
    ["with electric heat", "set backup electric\n0:00 override furnace on, Y1 on"],
  ])("does nothing %s", (_, script) => {
    expectChanges(peak(`${script}\n20:00 end`), { compressor: "on 5:00", heat1: "" });
  });

  test("that hasn't met a call in an hour loses its place, until it is preferred afresh", () => {
    const script = `0:00 override furnace on, Y1 on
      1:20:00 Y1 off
      1:30:00 Y1 on
      1:40:00 override furnace off
      1:41:00 override furnace on`;
    expectChanges(peak(script), {
      heat1: "on 0:00.25, off 1:00:00.25, on 1:41:02",
      compressor: "on 1:03:00.25, off 1:20:00.25, on 1:30:00.25, off 1:41:00",
    });
  });

  test.each([
    ["cooling", "Y1 on, O on", "Y1 off, O off"],
    ["emergency heat", "W2 on", "W2 off"],
  ])("keeps its place through over an hour of %s", (_, begin, end) => {
    const script = `0:00 override furnace on, ${begin}\n1:10:00 ${end}\n1:20:00 Y1 on`;
    holds(peak(`${script}\n1:21:00 expect heat1 on, compressor off`));
  });

  test("counts no time before it is preferred", () => {
    holds(peak("0:00 Y1 on\n50:00 override furnace on\n51:00..1:49:00 expect heat1 on"));
  });

  test("counts no time while no stage of it is fitted", () => {
    const script = "set heaterBanks 0\n0:00 override furnace on, Y1 on\n70:00 set heaterBanks 1";
    expectChanges(peak(script), { heat1: "on 70:02" });
  });

  test("is refused where there is none", () => {
    const refusal = (rig) => rig.firmware.control.sequence.overrideRefusal("furnace");
    expect(refusal(rigFor(packaged1))).toBe("there is no furnace");
    expect(refusal(rigFor(airSource, { backup: "furnace" }))).toBeUndefined();
  });
});

test.each(["cold-room", "no-backup-heat"])("K3 neither holds while %s stands", (name) => {
  for (const [backup, override, field] of [
    ["electric", "shed", "sheds"],
    ["furnace", "furnace", "prefersFurnace"],
  ]) {
    const rig = rigFor(airSource, { backup });
    const { context, sequence } = rig.firmware.control;
    const { peak } = sequence.heatSource;
    rig.firmware.override(override, 1);
    relaysAt(rig, "0:01");
    expect(peak[field]).toBe(true);
    context.problems.set(SIGNS[name], true);
    peak.update(sequence.demand);
    expect(peak[field]).toBe(false);
  }
});
