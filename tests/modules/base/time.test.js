import { Clock } from "../../../modules/base/clock";
import { Countdown, Steady, Stopwatch, Tally, Timeline } from "../../../modules/base/timeline";
import { Timers } from "../../../modules/base/timers";
import { expectChanges, ms, relaysAt, rigFor, UNITS } from "../control/support";

const DAY_MS = 86_400_000;

/** A platform whose counter and timer the test moves by hand. */
class Platform {
  callback;
  periodMs;

  constructor(count = 0) {
    this.count = count;
  }

  ticks() {
    return this.count | 0;
  }

  repeat(callback, periodMs) {
    Object.assign(this, { callback, periodMs });
    return () => (this.callback = undefined);
  }

  fireAt(...counts) {
    for (const count of counts) {
      this.count = count;
      this.callback?.();
    }
  }
}

describe("the clock", () => {
  test.each([0, 12_345, 2 ** 31 - 3, -3])("counts from 0 with the counter at %d", (first) => {
    const platform = new Platform(first);
    const clock = new Clock(platform);
    for (let elapsedMs = 0; elapsedMs < 6; elapsedMs++) {
      platform.count = first + elapsedMs;
      expect(clock.now()).toBe(elapsedMs);
    }
  });

  test("takes an unsigned counter", () => {
    let ticks = 2 ** 32 - 2;
    const clock = new Clock({ ticks: () => ticks });
    ticks = 3;
    expect(clock.now()).toBe(5);
  });

  test("stays exact through many wraps, read every 24 days", () => {
    const platform = new Platform();
    const clock = new Clock(platform);
    for (let days = 24; days < 3650; days += 24) {
      platform.count = days * DAY_MS;
      expect(clock.now()).toBe(days * DAY_MS);
    }
  });

  test("adds nothing for a counter that steps back, and goes on from there", () => {
    const platform = new Platform(1000);
    const clock = new Clock(platform);
    const readings = [1500, 200, 300].map((count) => {
      platform.count = count;
      return clock.now();
    });
    expect(readings).toEqual([500, 500, 600]);
  });
});

describe("the timers", () => {
  let platform, timers, samples, calls, errors;
  const note = (nowMs) => calls.push(nowMs);

  beforeEach(() => {
    [samples, calls, errors] = [[], [], []];
    platform = new Platform();
    timers = new Timers(platform, (error) => errors.push(error.message));
    timers.start((nowMs) => samples.push(nowMs));
  });

  test("sample every 5 ms from one platform timer, until they are stopped", () => {
    platform.fireAt(5, 10);
    timers.stop();
    timers.stop();
    platform.fireAt(15);
    expect([platform.periodMs, samples]).toEqual([5, [5, 10]]);
  });

  test("run a task once when it is due, however often the callback repeats", () => {
    platform.fireAt(50);
    timers.after(100, note);
    platform.fireAt(149, 149, 150, 150, 151, 1000);
    expect(calls).toEqual([150]);
    expect(timers.nextMs).toBe(Infinity);
  });

  test("run a late task at the first callback", () => {
    timers.after(100, note);
    platform.fireAt(5000, 5005);
    expect(calls).toEqual([5000]);
  });

  test("repeat without drift, and once for any number of missed periods", () => {
    platform.fireAt(10);
    timers.every(100, note);
    platform.fireAt(109, 117, 117, 209, 210, 770, 775, 809, 810);
    expect(calls).toEqual([117, 210, 770, 810]);
  });

  test("keep a period across the counter's wrap", () => {
    platform.fireAt(2 ** 31 - 150);
    timers.every(100, note);
    platform.fireAt(2 ** 31 - 50, 2 ** 31 + 49, 2 ** 31 + 50);
    expect(calls).toEqual([2 ** 31 - 50, 2 ** 31 + 50]);
  });

  test("name the earliest deadline, and run only what is due", () => {
    for (const delayMs of [300, 100, 200, 400]) timers.after(delayMs, note);
    expect(timers.nextMs).toBe(100);
    platform.fireAt(100);
    expect([timers.nextMs, calls]).toEqual([200, [100]]);
  });

  test("cancel a task, from outside or from within", () => {
    timers.after(100, note)();
    const cancel = timers.every(100, (nowMs) => {
      note(nowMs);
      cancel();
    });
    platform.fireAt(100, 200, 300);
    expect(calls).toEqual([100]);
  });

  test.each(["b", "c", "d"])("cancel %s, which waits behind others, and no other", (cancelled) => {
    const names = ["a", "b", "c", "d"];
    const cancels = names.map((name, index) => timers.after(100 + index, () => note(name)));
    cancels[names.indexOf(cancelled)]();
    platform.fireAt(200);
    expect(calls).toEqual(names.filter((name) => name !== cancelled));
  });

  test("run no task early when a sample between two tasks cancels the one that was due", () => {
    timers.stop();
    platform.realTime = true;
    timers.after(100, () => (platform.count += 5));
    const cancel = timers.after(100, note);
    timers.after(200, note);
    timers.start((nowMs) => nowMs === 105 && cancel());
    platform.fireAt(100, 200);
    expect(calls).toEqual([200]);
  });

  test("let a task add another, which waits for the next callback", () => {
    timers.after(100, () => timers.after(0, note));
    platform.fireAt(100, 105);
    expect(calls).toEqual([105]);
  });

  test("forget finished tasks, and keep none that will never be due", () => {
    timers.after(Infinity, note);
    for (let count = 1; count <= 100; count++) {
      timers.after(1, note);
      platform.fireAt(count);
    }
    expect([calls.length, timers.first, timers.nextMs]).toEqual([100, undefined, Infinity]);
  });

  test("run the soonest first, and those due together in the order that they were added", () => {
    const delays = { c: 30, a: 10, d: 30, b: 20, e: 40, never: Infinity };
    const cancel = {};
    for (const [name, delayMs] of Object.entries(delays)) {
      cancel[name] = timers.after(delayMs, () => note(name));
    }
    timers.after(15, cancel.b);
    platform.fireAt(35);
    expect([calls, timers.nextMs]).toEqual([["a", "c", "d"], 40]);
    // Cancelling one that has run, or twice, disturbs no other.
    for (const name of ["a", "b", "never"]) cancel[name]();
    platform.fireAt(40);
    expect(calls.at(-1)).toBe("e");
  });

  test("report a task that throws, and go on", () => {
    timers.every(100, () => {
      throw new Error("broken");
    });
    timers.every(100, note);
    platform.fireAt(100, 200);
    expect({ errors, calls, samples }).toEqual({
      errors: ["broken", "broken"],
      calls: [100, 200],
      samples: [100, 200],
    });
  });

  test("take the sample before any task", () => {
    timers.after(5, () => calls.push([...samples]));
    platform.fireAt(5);
    expect(calls).toEqual([[5]]);
  });
});

describe("a timeline", () => {
  let time;

  beforeEach(() => {
    time = new Timeline();
    time.moveTo(1000);
  });

  test("wakes for the earliest deadline that it was asked about", () => {
    const reached = [3000, 1001, 2000, 1000].map((deadlineMs) => time.reached(deadlineMs));
    expect([reached, time.nextMs]).toEqual([[false, false, false, true], 1001]);
    time.moveTo(1001);
    expect(time.nextMs).toBe(Infinity);
    time.again();
    expect(time.nextMs).toBe(1001);
  });

  test("a countdown runs for its time, and tells what is left in real time", () => {
    const countdown = new Countdown(time);
    expect([countdown.running(), countdown.leftMs()]).toEqual([false, 0]);
    countdown.start(300);
    expect([time.nextMs, countdown.leftMs()]).toEqual([1300, 300]);
    time.speed = 15;
    expect(countdown.leftMs()).toBe(20);
    countdown.cancel();
    expect(countdown.running()).toBe(false);
  });

  test("a stopwatch measures an unbroken spell", () => {
    const stopwatch = new Stopwatch(time);
    expect(stopwatch.leftMs(500)).toBe(Infinity);
    stopwatch.runWhile(true);
    time.moveTo(1200);
    expect([stopwatch.heldFor(true, 500), stopwatch.leftMs(500)]).toEqual([false, 300]);
    expect([stopwatch.heldFor(false, 0), stopwatch.leftMs(500)]).toEqual([false, Infinity]);
  });

  test("a tally adds spells up, and stays reached while it is stopped", () => {
    const tally = new Tally(time);
    for (const [nowMs, counting] of [1000, 1200, 2000].map((atMs) => [atMs, atMs !== 1200])) {
      time.moveTo(nowMs);
      tally.countWhile(counting);
    }
    expect([tally.reached(500), tally.leftMs(500), time.nextMs]).toEqual([false, 300, 2300]);
    time.moveTo(2300);
    tally.countWhile(false);
    expect([tally.reached(500), tally.reached(501)]).toEqual([true, false]);
    tally.clear();
    expect(tally.reached(1)).toBe(false);
  });

  test("a steady condition takes its whole time each way", () => {
    const steady = new Steady(time, 100);
    const follow = (nowMs, condition) => {
      time.moveTo(nowMs);
      return steady.follow(condition);
    };
    expect([follow(1000, true), follow(1099, true), follow(1100, true)]).toEqual([
      false,
      false,
      true,
    ]);
    expect([follow(1101, false), follow(1200, false), follow(1201, false)]).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe.each(UNITS)("$name", (unit) => {
  test.each([2 ** 31 - 400_000, -400_000])("G3 rests as long across a wrap from %d", (ticks) => {
    const script = `0:00 ${unit.Y} on\n6:00 HP open\n6:01 HP closed`;
    expectChanges(unit.scenario(script), { compressor: "on 5:00, off 6:00, on 11:00" }, { ticks });
  });

  test("G3 a burst of repeated callbacks shortens nothing", () => {
    const rig = rigFor(unit);
    rig.pins.set(unit.Y, 1);
    for (let count = 0; count < 500; count++) rig.fire();
    expect(relaysAt(rig, "0:00.245")).toEqual([]);
    expect(relaysAt(rig, "4:59.995")).not.toContain("compressor");
    for (let count = 0; count < 500; count++) rig.fire();
    expect(relaysAt(rig, "4:59.995")).not.toContain("compressor");
  });

  test("G3 after a late callback, the rest counts from the real stop", () => {
    const rig = rigFor(unit);
    rig.pins.set(unit.Y, 1);
    relaysAt(rig, "4:00");
    rig.stall(ms("2:00"));
    expect(relaysAt(rig, "6:00")).toContain("compressor");
    rig.pins.set("HP", 0);
    rig.stall(ms("1:00"));
    expect(relaysAt(rig, "7:00")).not.toContain("compressor");
    rig.pins.set("HP", 1);
    expect(relaysAt(rig, "11:59.995")).not.toContain("compressor");
    expect(relaysAt(rig, "12:00")).toContain("compressor");
  });
});
