import { formatTime } from "../../../modules/base/quantities";
import { Timeline } from "../../../modules/base/timeline";
import { RateLimits } from "../../../modules/control/parts/rate-limits";
import { Out, OUTPUTS } from "../../../modules/model/signals";
import { holds, play } from "../../support/play";
import { completeC, deluxeD, ms, PACKAGED, packaged2, UNITS, WATER_SOURCE } from "./support";

const HOUR_MS = 3_600_000;

/** `count` times from `from`: `away` for `halfMs`, and then `back` for `backMs`. */
function chatter(from, count, away, back, halfMs, backMs = halfMs) {
  return Array.from({ length: count }, (_, i) => ms(from) + i * (halfMs + backMs))
    .map((atMs) => `${formatTime(atMs)} ${away}\n${formatTime(atMs + halfMs)} ${back}`)
    .join("\n");
}

/** Each reset ends the wait that short calls bring, which would hide the rate limits. */
const wire = (name, from, count, halfMs = 1500) =>
  chatter(from, count, `${name} on`, `${name} off, command reset`, halfMs);

function mostInAnHour(times) {
  return Math.max(
    0,
    ...times.map(
      (fromMs) => times.filter((atMs) => atMs >= fromMs && atMs <= fromMs + HOUR_MS).length,
    ),
  );
}

/** Plays it with no overrule, and gives the most closings in an hour of the relay with the most. */
function busiest(text) {
  const run = play(text);
  expect(run.failures).toEqual([]);
  const relays = OUTPUTS.filter((name) => !/^(led|alarm)/.test(name));
  return Math.max(...relays.map((name) => mostInAnHour(run.timesOf(name, "on"))));
}

const reasonsAfter = (text) => play(text).rig.firmware.status().reasons;

describe.each(UNITS)("$name", (unit) => {
  const { scenario, seen, Y, O, W, electric } = unit;

  test.each([
    ["G", ""],
    [Y, ""],
    [W, "G on"],
    [O, `${Y} on`],
  ])("G14 chatter on %s closes no relay over 60 times in an hour", (name, standing) => {
    const most = busiest(scenario(`0:00 ${standing || "end"}\n${wire(name, "6:00", 250, 9000)}`));
    expect(most).toBeLessThanOrEqual(60);
    expect(most).toBeGreaterThanOrEqual(59);
  });

  test("G14 a heater follows 20 calls at once, then one in 90 s, and always stops at once", () => {
    const run = holds(
      scenario(
        `0:00 G on\n${wire(W, "6:00", 25)}\n7:20 ${W} on\n7:40 ${W} off\n8:00 expect heat1 off`,
      ),
    );
    const calls = Array.from({ length: 20 }, (_, i) => ms(seen("6:00")) + 3000 * i);
    expect(run.timesOf("heat1", "on")).toEqual([...calls, ms(seen("7:30"))]);
    expect(run.timesOf("heat1", "off")).toEqual([
      ...calls.map((atMs) => atMs + 1500),
      ms(seen("7:40")),
    ]);
  });

  test("G14 a heater that waits says so, and holds back the second bank", () => {
    const script = scenario(
      `0:00 G on\n${wire(W, "6:00", 20)}\n7:10 ${electric}\n${seen("7:20")} expect heat1 off, heat2 off`,
    );
    expect(holds(script).rig.firmware.explain("heat1")).toBe(
      "a relay has switched too often, so it waits, 0:10 left",
    );
  });

  test("G14 a fan that has used its rate limit stays on, so that a first call is served at once", () => {
    const chattered = `${wire("G", "6:00", 20)}\n7:00..7:20 expect fan on`;
    expect(reasonsAfter(scenario(chattered)).fan).toMatch(
      /^it has switched too often, so it stays on, 0:1\d left$/,
    );
    holds(scenario(`${chattered}\n7:31 expect fan off`));
    holds(
      scenario(
        `${chattered}\n7:05 ${Y} on, ${electric}\n${seen("7:05")} expect heat1 on, compressor on`,
      ),
    );
  });

  test("G14 cooling waits for a valve that has used its rate limit", () => {
    const script = scenario(
      `0:00 ${Y} on\n${wire(O, "4:00", 20, 1200)}\n4:50 ${O} on\n4:50..5:30 expect valve off, compressor off`,
    );
    expect(reasonsAfter(script).compressor).toMatch(/^a relay has switched too often/);
    holds(`${script}\n5:31 expect valve on, compressor on`);
  });
});

describe.each(WATER_SOURCE)("$name", ({ scenario, Y, electric }) => {
  test("G14 T1 test mode gives 18 starts in a row, and 30 in an hour", () => {
    const script = chatter("1:00", 160, `${Y} on, command test`, `${Y} off`, 25_000, 2000);
    // A reset ends the wait that short calls bring.
    const resets = script.replaceAll("command test", "command reset, command test");
    const starts = holds(scenario(`${resets}\n2:00:00 expect fault none`)).timesOf(
      "compressor",
      "on",
    );
    expect(mostInAnHour(starts)).toBe(30);
    expect(starts[18] - starts[17]).toBeLessThan(30_000);
  });

  test("G14 a supply that comes and goes is rate-limited, and stops everything each time", () => {
    const flicker = `0:00 ${Y} on, ${electric}\n${chatter("6:00", 300, "VAC 15", "VAC 24", 7000)}`;
    expect(busiest(scenario(flicker))).toBeLessThanOrEqual(60);
    expect(
      play(scenario(`${flicker}\n80:00 VAC 15\n80:00.5 expect fan off, heat1 off`)).failures,
    ).toEqual([]);
  });

  test("G14 a rested compressor waits for a fan that has used its rate limit", () => {
    const script = `0:00 G on\n${chatter("6:00", 21, "VAC 15", "VAC 24", 1000)}\n6:45 ${Y} on, ${electric}`;
    holds(
      scenario(
        `${script}\n6:45..7:31 expect fan off, compressor off, heat1 off\n7:32 expect compressor on, heat1 on`,
      ),
    );
  });
});

test("G14 A1 an accessory that copies the fan copies it as it is rate-limited", () => {
  const script = `${wire("G", "6:00", 19)}\n7:00 set accessory2 fan\n7:01 G on\n7:02 G off`;
  holds(
    deluxeD.scenario(
      `${script}\n7:02..7:30 expect fan on, accessory2 on\n7:31 expect accessory2 off`,
    ),
  );
});

test("G14 A3 the compressor waits 60 s from when a rate-limited water valve opens", () => {
  const script = `set accessory2 water-valve\n${wire("Y1", "6:00", 20)}\n7:05 Y1 on`;
  const { timesOf } = holds(deluxeD.scenario(`${script}\n9:00 expect compressor on`));
  expect([timesOf("accessory2", "on").at(-1), ...timesOf("compressor", "on")]).toEqual([
    ms("7:30.25"),
    ms("8:30.25"),
  ]);
});

test("G14 heaters wait for a high fan that a shutdown has left without a rate limit", () => {
  const script = `set hInput high-fan\n0:00 G on\n${wire("H", "6:00", 20)}\n7:00 ESD on\n7:01 ESD off\n7:05 W1 on`;
  holds(
    deluxeD.scenario(
      `${script}\n7:06..7:30 expect heat1 off, fan on\n7:31 expect heat1 on, fanHigh on`,
    ),
  );
});

test("G14 the second stage is rate-limited, and the first runs on", () => {
  const script = `0:00 Y1 on\n${wire("Y2", "6:00", 250, 9000)}`;
  expect(busiest(packaged2.scenario(script))).toBeLessThanOrEqual(60);
  expect(play(packaged2.scenario(script)).timesOf("compressor", "off")).toEqual([]);
});

describe.each(PACKAGED)("$name", ({ scenario }) => {
  test("G14 P6 a heater that is waiting takes no turn when its call ends", () => {
    const script = `0:00 Y1 on\n${wire("W2", "6:00", 20)}\n7:20 W2 on, W3 on\n7:29.5 Y1 off, W2 off, W3 off`;
    holds(scenario(`${script}\n7:29.75..8:00 expect heat1 off, compressor off`));
  });

  test("G14 F6 no defrost is forced while the valve has no rate limit", () => {
    const { rig } = holds(
      scenario(`0:00 Y1 on\n${wire("O", "4:00", 20, 1200)}\n5:01 expect compressor on`),
    );
    expect(() => rig.firmware.command("defrost")).toThrow("the valve has switched too often");
  });

  test("G14 F5 quiet shift and TEST together stay within the rate limits", () => {
    const presses = chatter("6:00", 400, "TEST on", "TEST off", 6000, 14_000);
    const run = play(scenario(`set quietShift on\n0:00 Y1 on\n${presses}`));
    expect(run.failures).toEqual([]);
    expect(mostInAnHour(run.timesOf("state", "defrost"))).toBe(6);
    expect(mostInAnHour(run.timesOf("compressor", "on"))).toBeLessThanOrEqual(30);
  });
});

test("G14 C2 a Complete C's valve is rate-limited with no call at all", () => {
  expect(busiest(completeC.scenario(wire("O", "1:00", 2000, 1000)))).toBe(60);
});

describe("several rate limits", () => {
  function spend(rateLimits, relays) {
    for (let i = 0; i < 20; i++) rateLimits.count(relays);
  }

  test("G14 each comes back in its own time", () => {
    const time = new Timeline();
    const rateLimits = new RateLimits(time);
    const spentAt = (nowMs) => {
      time.moveTo(nowMs);
      rateLimits.renew();
      return rateLimits.spent;
    };
    spend(rateLimits, Out.heat1);
    time.moveTo(30_000);
    spend(rateLimits, Out.valve);
    expect([89_999, 90_000, 120_000].map(spentAt)).toEqual([Out.heat1 | Out.valve, Out.valve, 0]);
  });

  test("G14 only the last closing of a burst asks for a pass, at the time of the next", () => {
    const time = new Timeline();
    const rateLimits = new RateLimits(time);
    for (let i = 0; i < 19; i++) rateLimits.count(Out.heat1);
    expect(time.nextMs).toBe(Infinity);
    rateLimits.count(Out.heat1);
    expect(time.nextMs).toBe(90_000);
  });

  test("G14 one that is spent changes no relay that can do without it", () => {
    const rateLimits = new RateLimits(new Timeline());
    const heaters = Out.fan | Out.heat1 | Out.heat2;
    spend(rateLimits, Out.valve);
    expect([0, heaters].map((wanted) => rateLimits.allow(wanted, 0))).toEqual([0, heaters]);
  });

  test("G14 only the relay that waits gives it as the reason", () => {
    const script = `0:00 Y1 on\n${wire("W2", "6:00", 20)}\n7:01 W2 on\n7:05 end`;
    expect(reasonsAfter(packaged2.scenario(script))).toMatchObject({
      heat1: expect.stringContaining("switched too often"),
      compressor: "called for by heating-3",
      outdoorFan: "it runs with the compressor",
    });
  });
});
