import { play } from "../../support/play";
import { airSource, expectChanges, packaged1, packaged2, pressureTrips, relaysAt } from "./support";

const BUSY_DAY = `
  set defrostInterval 30min
  0:00 Y1 on, DFT closed
  20:00 Y2 on
  ${pressureTrips("36:00")}
  43:00 DFT open
  44:00 W2 on, W3 on
  45:00 Y1 off, Y2 off, W2 off
  46:00 Y1 on, Y2 on, O on
  60:00 O off
  70:00 end`;

test.each([
  ["off", packaged1],
  ["on", packaged2],
])("V1 with twoStage %s it runs as the packaged unit does", (twoStage, packaged) => {
  const day = `set fanOffDelay 60s\n${BUSY_DAY}`;
  const { changes } = play(airSource.scenario(`set twoStage ${twoStage}\n${day}`));
  expect(changes).toEqual(play(packaged.scenario(day)).changes);
});

describe("the fan after electric heat", () => {
  test.each([
    ["emergency heat", "0:00 W2 on, W3 on\n20:00 W2 off, W3 off", "21:01.25"],
    ["a shorter fanOffDelay", "set fanOffDelay 20s\n0:00 W2 on\n20:00 W2 off", "21:00.25"],
    ["a longer fanOffDelay", "set fanOffDelay 90s\n0:00 W2 on\n20:00 W2 off", "21:30.25"],
    ["a compressor that ran on", "0:00 Y1 on, W2 on\n20:00 W2 off\n20:30 Y1 off", "21:00.25"],
    [
      "a defrost that the call's end cut short",
      "0:00 Y1 on, DFT closed\n20:00 command defrost\n21:00 Y1 off",
      "22:00.25",
    ],
    ["no heater", "0:00 Y1 on\n20:00 Y1 off", "20:00.25"],
    ["a furnace, which has its own", "set backup furnace\n0:00 W2 on\n20:00 W2 off", "20:00.25"],
  ])("V4 runs for 60 s at least, with %s", (_, script, time) => {
    expectChanges(airSource.scenario(script), {
      fan: `on 0:00.25, off ${time}`,
    });
  });

  test("V4 says why", () => {
    const { rig } = play(airSource.scenario("0:00 W2 on\n20:00 W2 off\n20:20.25 end"));
    expect(rig.firmware.explain("fan")).toBe("cooling the heaters, 0:40 left");
  });
});

describe("a valve that is energised in heating", () => {
  const rheem = (script) => airSource.scenario(`set valveOutput heating\n${script}`);

  test.each(["off", "on"])("V2 is the opposite, and all else the same (quietShift %s)", (quiet) => {
    const script = `set quietShift ${quiet}\n${BUSY_DAY}`;
    const [usual, run] = [play(airSource.scenario(script)), play(rheem(script))];
    const others = ({ changes }) => changes.filter(({ signal }) => signal !== "valve");
    expect(run.failures).toEqual([]);
    expect(others(run)).toEqual(others(usual));
    expect(run.timesOf("valve", "on")).toEqual([250, ...usual.timesOf("valve", "off")]);
    expect(run.timesOf("valve", "off")).toEqual(usual.timesOf("valve", "on"));
  });

  test("V2 is off until heat is first called, and then stays on between calls", () => {
    expectChanges(rheem("0:00 G on\n6:00 Y1 on\n7:00 Y1 off\n20:00 restart\n30:00 W2 on"), {
      valve: "on 6:00.25, off 20:00, on 30:00.25",
    });
  });

  test("V2 a defrost that a restart broke off resumes from heating", () => {
    const script = `
      set defrostInterval 30min
      0:00 Y1 on, DFT closed
      36:00 Y1 off
      37:00 restart
      50:00 Y1 on
      52:00 DFT open`;
    expectChanges(rheem(script), {
      compressor: "on 5:00, off 36:00.25, on 50:00.25",
      valve: "on 0:00.25, off 35:00, on 36:00.25, off 37:00, on 37:00, off 50:00.25, on 52:00.25",
    });
  });
});

test.each(["twoStage on", "valveOutput heating", "backup furnace"])(
  "V3 set %s is a restart",
  (change) => {
    expectChanges(airSource.scenario(`0:00 Y1 on\n10:00 set ${change}`), {
      compressor: "on 5:00, off 10:00, on 15:00",
    });
  },
);

test("V2 F7 a valve that is energised in heating comes back on with the frost time", () => {
  const script = "set valveOutput heating\n0:00 Y1 on, DFT closed\n10:00 Y1 off\n11:00 restart";
  expect(relaysAt(play(airSource.scenario(`${script}\n11:01 end`)).rig, "12:00")).toEqual([
    "valve",
  ]);
});

test("B3 G3 cold that holds the compressor after a quiet shift gives it the full delay", () => {
  const script = `set quietShift on, compressorLockoutBelow 20F
    0:00 Y1 on, DFT closed, OAT 30F
    66:00 OAT 10F
    68:00 DFT open
    69:00 OAT 30F`;
  expectChanges(airSource.scenario(script), {
    compressor: "on 5:00, off 65:00, on 65:30, off 68:00.25, on 73:00.25",
  });
});
