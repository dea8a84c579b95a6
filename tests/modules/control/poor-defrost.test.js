import { holds, play } from "../../support/play";
import {
  airSource,
  expectChanges,
  ms,
  PACKAGED,
  packaged1,
  packaged2,
  pressureTrips,
  repeated,
  signsAt,
} from "./support";

const timed = (script) => packaged1.scenario(`0:00 Y1 on\n${script}`);
const demand = (script) => timed(`0:00 set defrostMethod demand, OAT 30F, OCT 20F\n${script}`);

describe("a defrost that HP ends", () => {
  const hot = (at, script = "") => timed(`0:00 DFT closed\n${pressureTrips(at)}\n${script}`);

  test("F19 the next has 60% of its time, and each after it 10 s more", () => {
    expectChanges(hot("70:00"), {
      valve: "on 65:00, off 70:00, on 2:15:00, off 2:18:00, on 3:18:00, off 3:21:10",
    });
    expect(play(hot("70:00", "71:00 end")).rig.firmware.problems).toMatchObject([
      { cause: "hot-defrost", evidence: "HP opened 5:00 into it" },
    ]);
  });

  test("F19 the next has a minute at least, and none counts as a long one", () => {
    expectChanges(hot("65:10"), { valve: "on 65:00, off 65:10, on 2:10:10, off 2:11:10" });
    expect(signsAt(hot("65:10"), "7:00:00")).toEqual(["hot-defrost"]);
  });

  test.each([
    ["a defrost that ends on its sensor", "2:16:00 DFT open", "2:16:00.25"],
    ["cooling", "1:30:00 O on", "1:30:00.25"],
  ])("F19 %s ends the notice", (_, script, time) => {
    expectChanges(hot("70:00", script), { problem: `poor-defrost 70:01, none ${time}` });
  });

  test("F19 the notice ends once the defrosts have grown back to 10 min", () => {
    // The limit falls to 5 min. Thirty defrosts then take 3:42:30, with 30 min before each.
    expectChanges(hot("43:20", "set defrostInterval 30min"), {
      problem: "poor-defrost 43:21, none 19:30:50",
    });
  });

  test("F19 it is ended for good, though the call ends half a second later", () => {
    const script = "70:00 HP open\n70:00.5 Y1 off\n70:01 HP closed\n72:00 Y1 on\n80:00 end";
    expectChanges(timed(`0:00 DFT closed\n${script}`), {
      valve: "on 65:00, off 70:00",
      problem: "poor-defrost 70:01",
    });
  });

  test("F4 F19 a shortened defrost that is broken off gets only its remainder", () => {
    expectChanges(hot("70:00", "3:21:02 Y1 off\n3:30:00 Y1 on"), {
      valve:
        "on 65:00, off 70:00, on 2:15:00, off 2:18:00, on 3:18:00, off 3:21:02.25, on 3:30:00.25, off 3:30:08",
    });
  });

  test.each([
    ["as it begins", pressureTrips("65:00"), "on 70:00, off 80:00"],
    [
      "before it can resume",
      "68:00 Y1 off\n69:00 Y1 on\n72:00 HP open\n74:00 HP closed",
      "on 65:00, off 68:00.25, on 78:00.25, off 85:00",
    ],
  ])("F4 F19 HP that opens %s says nothing of the coil", (_, script, valve) => {
    expectChanges(timed(`0:00 DFT closed\n${script}`), { valve, problem: "" });
  });
});

test.each([
  ["2.995", "68:03.25"],
  ["3", "68:00.25"],
])(
  "F2 F3 after DFT has opened for %s s, a defrost whose DFT opens at 68:00 ends at %s",
  (s, end) => {
    const script = `0:00 DFT closed\n10:00 DFT open\n10:0${s} DFT closed\n68:00 DFT open`;
    const { timesOf } = play(timed(`${script}\n70:00 end`));
    expect(timesOf("valve", "off")).toEqual([ms(end)]);
  },
);

describe("six hours of cold heating", () => {
  test.each([
    ["air of 39.9 °F", "OAT 39.9F"],
    ["the backup called, with no OAT", "OAT absent, W2 on"],
    ["the backup called, in air of 44.9 °F", "OAT 44.9F, W2 on"],
  ])("F16 F20 with %s, bring a defrost though DFT is open", (_, clauses) => {
    expectChanges(timed(`0:00 OCT absent, ${clauses}`), {
      state: "defrost 6:05:00, normal 6:15:00",
      problem: "poor-defrost 6:05:00",
    });
  });

  test.each(["26.9F", "30F"])("F16 with air of 30 °F and an OCT of %s, doubt DFT", (coil) => {
    expect(signsAt(timed(`0:00 OAT 30F, OCT ${coil}`), "6:06:00")).toEqual(["stuck-dft"]);
  });

  test("F20 don't include a few minutes from before a mild spell", () => {
    const script = "0:00 OAT 30F\n15:00 OAT 50F\n13:00:00 OAT 30F";
    expectChanges(timed(script), { state: "defrost 19:00:00" });
  });

  test("F20 outlast a restart", () => {
    expectChanges(timed("0:00 OAT 30F\n3:05:01 restart"), { state: "defrost 6:10:01" });
  });

  test("F20 bring one at the next closing of a DFT that never stays closed", () => {
    const flicker = repeated(8, "30:00", "1:00:00", "+0 DFT closed\n+5:00 DFT open");
    expectChanges(timed(`0:00 OAT 30F\n${flicker}`), {
      state: "defrost 6:30:00.25, normal 6:35:00.25",
      problem: "",
    });
  });

  test("F20 bring one though OCT never reads cold", () => {
    const text = demand("0:00 OAT 39F, OCT 33F\n6:06:00 OCT 65F");
    expectChanges(text, { state: "defrost 6:05:00, normal 6:06:00", problem: "" });
    expect(play(`${text}\n6:07:00 end`).rig.firmware.explain("valve")).toContain("cold for 6 h");
  });

  test.each([
    ["11:59:00", ["stuck-dft"]],
    ["12:00:01", []],
  ])("F16 with a mild spell of %s in them bring %j", (spell, signs) => {
    const [hours, ...rest] = spell.split(":");
    const script = `0:00 OAT 30F\n4:00:00 OAT 50F\n${4 + Number(hours)}:${rest.join(":")} OAT 30F`;
    expect(signsAt(timed(script), "19:00:00")).toEqual(signs);
  });
});

test.each([
  ["22.9F", ["stuck-oct"]],
  ["23F", []],
])("F15 an OCT that goes from 20F to %s in a defrost brings %j", (coil, signs) => {
  expect(signsAt(demand(`36:00 OCT ${coil}`), "46:00")).toEqual(signs);
});

test.each([
  [39.9, "loose-oct"],
  [40, "stuck-oct"],
])("F15 a stuck OCT that reads the air at %d °F is named %s", (airF, sign) => {
  expect(signsAt(demand(`46:00 OAT ${airF}F, OCT ${airF}F`), "6:00:00")).toEqual([sign]);
});

test("F15 a drop of under 4 °F will do for as long as the coil is below freezing", () => {
  const text = demand("0:01 OAT 34F, OCT 31.5F\n37:00 OCT 65F\n38:00 OCT 31.5F");
  expect(signsAt(text, "5:00:00")).toEqual([]);
});

test("F16 stuck-dft outlasts a mild spell", () => {
  expect(signsAt(timed("0:00 OAT 30F\n7:00:00 Y1 off\n19:50:00 Y1 on"), "20:00:00")).toEqual([
    "stuck-dft",
  ]);
});

test("F15 a stuck OCT is believed again once a defrost moves it", () => {
  expectChanges(demand("1:46:00 OCT 50F"), { problem: "poor-defrost 45:00.005, none 1:50:00.005" });
});

test.each([
  [15, 1],
  [14.9, 0],
])("F13 a coil that falls %d °F along with OAT earns %d more defrosts", (fallF, more) => {
  const falls = [1, 2, 3, 4].map((step) => {
    const byF = (fallF * step) / 4;
    return `${60 + 2 * step}:30 OAT ${30 - byF}F, OCT ${20 - byF}F`;
  });
  const text = demand(`37:00 OCT 65F\n38:00 OCT 20F\n${falls.join("\n")}\n80:00 end`);
  expect(play(text).timesOf("state", "defrost")).toHaveLength(1 + more);
});

test.each([
  ["cooling", "on 65:00, off 68:30.25"],
  ["heating", "on 0:00.25, off 65:00, on 68:30.25"],
])("F5 a valve that is energised in %s waits 30 s after a defrost is broken off", (way, valve) => {
  const script = `set quietShift on, valveOutput ${way}\n0:00 Y1 on, DFT closed\n68:00 Y1 off`;
  expectChanges(airSource.scenario(script), { valve });
  const { rig } = holds(airSource.scenario(`${script}\n68:10.25 expect compressor off`));
  expect(rig.firmware.explain("valve")).toBe("held while the pressures settle, 0:20 left");
});

test("F5 S15 a valve that is waiting doesn't come back on after a lost bus", () => {
  const script = "68:00 Y1 off\n68:05 bus lost\n68:10 bus back\n69:00 end";
  expectChanges(timed(`set quietShift on\n0:00 DFT closed\n${script}`), {
    valve: "on 65:00, off 68:05",
  });
});

test("F3 a DFT that opens for a moment before there is any frost time isn't taken to blink", () => {
  expectChanges(timed("0:00 DFT closed\n2:00 DFT open\n2:01 DFT closed\n68:00 DFT open"), {
    valve: "on 65:00, off 68:00.25",
  });
});

test("F4 S2 a defrost that thaws at rest earns LP no bypass", () => {
  const script = "68:00 Y1 off\n69:00 Y1 on, LP open\n71:30 DFT open";
  expectChanges(timed(`0:00 DFT closed\n${script}`), {
    fault: "lp 73:00.25",
    compressor: "on 5:00, off 68:00.25",
  });
});

describe("with the equipment checks on", () => {
  const heating = (unit, script) =>
    unit.scenario(`set equipmentChecks on\n0:00 Y1 on, OCT absent\n${script}`);
  const shortRuns = repeated(16, "40:00", "40:00", "+0 Y1 off\n+10:00 Y1 on");

  test.each([
    ["packaged-1", 33.9, ["stuck-dft"]],
    ["packaged-1", 34, []],
    ["packaged-2", 30.9, ["stuck-dft"]],
    ["packaged-2", 31, []],
  ])("F16 short runs of a %s in air of %d °F, with DFT open, raise %j", (name, airF, signs) => {
    const unit = PACKAGED.find((each) => each.name === name);
    expect(signsAt(heating(unit, `0:00 OAT ${airF}F\n${shortRuns}`), "11:00:00")).toEqual(signs);
  });

  test.each(["35F", "absent"])("F16 F20 with OAT %s, a run counts from its 45th minute", (air) => {
    const text = heating(packaged1, `0:00 OAT ${air}`);
    expectChanges(text, { problem: "poor-defrost 6:50:00" });
  });

  test("F16 F20 with the backup called and OAT shorted, even the low stage counts, from its 45th minute", () => {
    const text = heating(packaged2, "0:00 OAT shorted, W2 on");
    expect(signsAt(text, "6:49:00")).not.toContain("stuck-dft");
    expect(signsAt(text, "6:50:00")).toContain("stuck-dft");
  });

  test.each([
    ["on the low stage", heating(packaged2, "set heaterBanks 0\n0:00 OAT absent")],
    ["with the checks off", timed("set heaterBanks 0\n0:00 OAT absent, OCT absent")],
  ])("F20 without OAT or a backup, a long run %s brings no defrost", (_, text) => {
    expectChanges(`${text}\n7:00:00 end`, { state: "" });
  });

  test("F16 without OAT, short runs with the auxiliary heat show nothing of DFT", () => {
    const text = heating(packaged1, `0:00 OAT absent, W2 on\n${shortRuns}`);
    expect(signsAt(text, "11:00:00")).toEqual([]);
  });

  test("F20 without OAT, a long run on the low stage shows nothing", () => {
    expect(signsAt(heating(packaged2, "0:00 OAT absent"), "12:00:00")).toEqual([]);
  });

  const threeDefrosts = (unit, script) =>
    signsAt(heating(unit, `0:00 set defrostInterval 30min, DFT closed\n${script}`), "2:06:00");

  test.each([
    ["packaged-1", 4.9, []],
    ["packaged-1", 5, ["long-defrosts"]],
    ["packaged-2", 24.9, []],
    ["packaged-2", 25, ["long-defrosts"]],
  ])("F8 three long defrosts of a %s in air of %d °F raise %j", (name, airF, signs) => {
    const unit = PACKAGED.find((each) => each.name === name);
    expect(threeDefrosts(unit, `0:00 OAT ${airF}F`)).toEqual(signs);
  });

  test.each([
    [39.9, ["long-defrosts"]],
    [40, []],
    [65, []],
    [65.1, ["long-defrosts"]],
  ])("F8 three long defrosts that leave OCT at %d °F raise %j", (coilF, signs) => {
    const coil = repeated(3, "36:00", "40:00", `+0 OCT ${coilF}F\n+9:30 OCT -10F`);
    expect(threeDefrosts(packaged1, `0:00 OAT 0F, OCT -10F\n${coil}`)).toEqual(signs);
  });
});

describe("a warm coil that runs only 2 °F under the air", () => {
  const after = (startF, script = "") =>
    signsAt(
      packaged1.scenario(`set defrostMethod demand
        0:00 Y1 on, OAT 38F, OCT ${startF}F
        6:00 OCT 36F\n${script}`),
      "2:30:00",
    );

  test("F15 has its sensor on it, if the start moved that 3 °F", () => {
    expect([after(39), after(38.9)]).toEqual([[], ["loose-oct"]]);
  });

  test("F15 keeps that proof through a defrost", () => {
    const defrost = "20:00 command defrost\n20:10 OCT 45F\n22:00 OCT 36F";
    expect(after(39, defrost)).toEqual([]);
  });

  test("F15 starts its 2 h again if it falls 3 °F at a start, while the sun warms OAT", () => {
    const restart = (coilF) =>
      `60:00 Y1 off, OAT 44F, OCT ${coilF}F\n70:00 Y1 on\n71:00 OAT 38F, OCT 36F`;
    expect([after(36, restart(39)), after(36, restart(38.9))]).toEqual([[], ["loose-oct"]]);
  });

  test("F15 has lost it, if 2 °F of that drop goes", () => {
    expect([after(39, "10:00 OCT 37.9F"), after(39, "10:00 OCT 38F")]).toEqual([[], ["loose-oct"]]);
  });
});
