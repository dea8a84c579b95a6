import { MemoryWord } from "../../../hosts/virtual/memory";
import { Timeline } from "../../../modules/base/timeline";
import { Count, Counts, LastingTally } from "../../../modules/control/parts/counts";
import { packMemory, unpackMemory } from "../../../modules/control/parts/fault-memory";

const NOTHING = {
  trips: 0,
  lockout: false,
  fault: "none",
  tripCause: undefined,
  starting: false,
  restartedAtStart: false,
  defrostOwed: false,
  defrostMs: 0,
  longDefrosts: 0,
  unservedMs: 0,
};

test("the counts keep their bytes, from the second word on", () => {
  expect(
    Object.entries(Count)
      .map((pair) => pair.join(" "))
      .join(", "),
  ).toBe(
    "trips 0, freezeTrips 1, heat1Sags 2, heat2Sags 3, closingHeaters 4, shortRuns 5, settling 6, " +
      "noSupply 7, noMaster 8, wrongSeason 9, furnaceCall 10, coldHeating 11, openDft 12, " +
      "backupOnly 13, ignoredHeat 14, heatOwed 15, heatMissed 16, findings 17, accusers 18, " +
      "mildWait 19, firstBank 20",
  );
  const [counts, restored, retained] = [new Counts(), new Counts(), new MemoryWord()];
  for (const index of Object.values(Count)) counts.set(index, 0xe0 + index);
  counts.save(retained);
  restored.load(retained);
  expect([0, 1, 5].map((word) => retained.read(word) >>> 0)).toEqual([0, 0xe3e2e1e0, 0xf3f2f1f0]);
  expect([restored.values, counts.unsaved]).toEqual([counts.values, false]);
});

test("only the words whose counts have changed are written", () => {
  const counts = new Counts();
  const written = [];
  counts.set(Count.trips, 0);
  expect(counts.unsaved).toBe(false);
  counts.set(Count.noMaster, 3);
  counts.save({ write: (bits, word) => written.push({ bits, word }) });
  expect(written).toEqual([{ bits: 3, word: 3 }]);
});

describe("a time that outlasts a restart", () => {
  /** A tally of up to two minutes, and a way to tell it of its condition at a time. */
  function tallyIn(counts) {
    const time = new Timeline();
    const tally = new LastingTally({ time, counts }, Count.noSupply, 60_000, 120_000);
    const countAt = (nowMs, condition) => {
      time.moveTo(nowMs);
      return tally.countWhile(condition);
    };
    return { tally, countAt };
  }

  test("has counted something from the moment that its condition holds, until it is cleared", () => {
    const { tally, countAt } = tallyIn(new Counts());
    countAt(0, false);
    expect(tally.any()).toBe(false);
    countAt(5, true);
    expect(tally.any()).toBe(true);
    tally.follow(false, true);
    expect(tally.any()).toBe(false);
  });

  test("stops at its limit, so that its byte never wraps", () => {
    const { tally, countAt } = tallyIn(new Counts());
    countAt(0, true);
    expect([countAt(256 * 60_000, true), tally.totalMs]).toEqual([true, 120_000]);
  });
});

// A word outlasts an update, so these places never change. Release 0.2.0 wrote only the first three.
test.each([
  [{}, 0],
  [{ trips: 3 }, 0x3],
  [{ lockout: true }, 0x4],
  [{ fault: "expander" }, 0x48],
  [{ tripCause: "unserved" }, 0xa00],
  [{ restartedAtStart: true }, 0x2000],
  [{ defrostOwed: true }, 0x4000],
  [{ longDefrosts: 3 }, 0x1_8000],
  [{ defrostMs: 255 * 30_000 }, 0x1fe_0000],
  [{ unservedMs: 31 * 60_000 }, 0x3e00_0000],
])("S10 %j is retained as the word %d", (fields, word) => {
  expect(packMemory({ ...NOTHING, ...fields })).toBe(word);
  expect(unpackMemory(word)).toEqual({ ...NOTHING, ...fields });
});

test("S10 a time that is too long for its field spills into no other", () => {
  expect(packMemory({ ...NOTHING, defrostMs: 1e9 })).toBe(0x1fe_0000);
  expect(packMemory({ ...NOTHING, unservedMs: 1e9 })).toBe(0x3e00_0000);
});
