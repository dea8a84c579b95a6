import { StoredRecord } from "../../../modules/base/record";
import { Health, TREND_POINTS } from "../../../modules/control/watch/health/health";
import {
  HEALTH_RECORD,
  HEALTH_VERSION,
  packHealth,
} from "../../../modules/control/watch/health/record";
import { holds, play } from "../../support/play";
import { expectChanges, ms, packaged1, pressureTrips, repeated, rigFor } from "./support";
import { checked } from "./watch-support";

/** The compressor starts at 5:00, and its running is steady from about 11:00. */
const COOLING = "0:00 Y1 on, O on, OAT 90F, OCT 90F, SAT 76F, RAT 76F\n5:30 OCT 104F, SAT 56F";
const cooling = (script) => checked(packaged1, `${COOLING}\n${script}`);
const rigAfter = (script) => play(cooling(script)).rig;
const reportOf = (rig) => rig.firmware.health.report();
const stored = (rig) => new StoredRecord(rig.storage, HEALTH_RECORD).load();

describe("learning", () => {
  test("E12 two hours of steady running give figures, but no trend as yet", () => {
    expect(reportOf(rigAfter("2:11:00 end"))).toMatchObject({
      hours: 2,
      weak: "none",
      figures: [
        { key: "airSplit", percent: 100, trend: [] },
        { key: "sourceApproach", percent: 100, trend: [] },
      ],
    });
  });

  test.each([
    ["a busy wire", repeated(10, "20:10", "1:00", "+0 G on\n+10 G off")],
    ["a change of settings", "30:00 set fanOffDelay 60s"],
  ])("E12 goes by the clock, through %s", (_, script) => {
    expect(reportOf(rigAfter(`${script}\n41:00 end`)).hours).toBe(0.5);
  });

  test("E12 needs a sensor", () => {
    const { rig } = play(checked(packaged1, "0:00 Y1 on, O on\n41:00 end"));
    expect(reportOf(rig).hours).toBe(0);
  });

  test("E12 stops while an alarm stands", () => {
    const script = `set demandFrom zone
      6:00 RAT open
      7:00..41:00 expect compressor on, problem no-room-temperature`;
    const { rig } = holds(cooling(script));
    expect(reportOf(rig).hours).toBe(0);
  });

  test("E12 stops while the defrosts are poor", () => {
    const heating = `0:00 Y1 on, DFT closed, OAT 55F, OCT 55F, SAT 70F, RAT 70F
      5:30 OCT 45F, SAT 95F
      ${pressureTrips("65:10")}
      66:00 OCT 55F, SAT 70F
      70:30 OCT 45F, SAT 95F
      2:00:00 expect compressor on, problem poor-defrost`;
    // Those are the 54 min before the defrost.
    expect(reportOf(holds(checked(packaged1, heating)).rig).hours).toBe(0.9);
  });

  test("E13 a gross weakness is a notice from the sample that finds it", () => {
    expectChanges(cooling("20:00 SAT 39F"), { problem: "weak 29:30.005" });
  });

  test("a trend that has filled up keeps every point", () => {
    const health = new Health();
    health.ratios.fill(1);
    health.trend.fill(100);
    const rig = rigFor(packaged1);
    new StoredRecord(rig.storage, HEALTH_RECORD).save(
      HEALTH_VERSION,
      packHealth("packaged-1", health),
    );
    rig.restart();
    expect(reportOf(rig).figures[0].trend).toEqual(Array(TREND_POINTS).fill(100));
  });

  test("a replay learns nothing, and keeps the weakness that its log gave it", () => {
    const weakness = { side: "capacity", evidence: "as logged" };
    const onBoot = (firmware) => {
      firmware.health.following = false;
      firmware.frame.weakness = weakness;
    };
    const { rig } = play(cooling("30:00 set fanOffDelay 60s\n41:00 end"), { onBoot });
    expect(reportOf(rig).hours).toBe(0);
    expect(rig.firmware.problems).toMatchObject([{ cause: "capacity", evidence: "as logged" }]);
  });
});

describe("sparing the flash", () => {
  test.each([
    ["31:00", false],
    ["32:00", true],
  ])("a weakness that begins at %s is written at once: %s", (time, written) => {
    const rig = rigAfter(`${time} SAT 39F\n45:00 end`);
    expect(reportOf(rig).weak).toBe("indoor-air");
    expect(stored(rig) !== undefined).toBe(written);
  });

  test("a planned restart writes what has been learnt, but only once", () => {
    const rig = rigAfter("41:00 end");
    rig.firmware.health.save();
    rig.firmware.health.save();
    expect(stored(rig).serial).toBe(1);
    rig.restart();
    expect(reportOf(rig).hours).toBe(0.5);
  });

  test("a reset blanks the record, and writes none where there was none", () => {
    const rig = rigAfter("41:00 end");
    const { health } = rig.firmware;
    health.reset();
    health.save();
    expect(stored(rig)).toBeUndefined();
    rig.runUntil(ms("50:00"));
    health.save();
    health.reset();
    expect(stored(rig).payload).toBe("");
  });
});
