import { formatTime } from "../../../modules/base/quantities";
import { play } from "../../support/play";
import { expectChanges, ms, PACKAGED, packaged2 } from "./support";

const firmwareAfter = (text, time) => play(`${text}\n${time} end`).rig.firmware;
const warningsAt = (text, time) => firmwareAfter(text, time).problems.map(({ cause }) => cause);
const valveAt = (text, time) => firmwareAfter(text, time).status().reasons.valve;

/** Each has the compressor running in heating from 5:00. */
const adaptive = (script) =>
  packaged2.scenario(`set defrostMethod adaptive; set defrostInterval 30min
    0:00 Y1 on, DFT closed\n${script}`);
const demand = (script, unit = packaged2) =>
  unit.scenario(`set defrostMethod demand\n0:00 Y1 on, OAT 30F, OCT 20F\n${script}`);
const stuck = (script) => packaged2.scenario(`0:00 Y1 on, OAT 29F, OCT absent\n${script}`);

/** It learns a clean drop of 10 °F by 50:00, so the limit is 14.5 °F. */
const taught = (script) => demand(`37:00 OCT 65F\n38:00 OCT 20F\n${script}`);
const LESSON = "defrost 35:00, normal 37:00";

describe("adaptive", () => {
  test.each([
    ["37:59.745", 120],
    ["37:59.75", 90],
    ["39:59.75", 90],
    ["39:59.755", 60],
    ["41:59.75", 60],
    ["41:59.755", 30],
  ])("F10 a defrost from 35:00 whose DFT opens at %s earns %d min", (time, minutes) => {
    const next = formatTime(ms("50:00.25") + minutes * 60_000);
    expectChanges(adaptive(`${time} DFT open\n50:00 DFT closed`), {
      state: `defrost 35:00, normal ${packaged2.seen(time)}, defrost ${next}`,
    });
  });

  test("F10 a defrost that runs to its limit earns 30 min", () => {
    expectChanges(adaptive("6:00 set defrostInterval 90min"), {
      state: "defrost 95:00, normal 105:00, defrost 135:00",
    });
  });

  test.each([
    ["cut short by cooling", "36:00 O on\n36:10 O off", "71:00.25"],
    ["before a restart", "36:00 DFT open\n37:00 DFT closed\n38:00 restart", "72:30"],
    [
      "before a change of method",
      "36:00 DFT open\n37:00 DFT closed\n38:00 set defrostMethod timed\n39:00 set defrostMethod adaptive",
      "67:00.25",
    ],
  ])("F10 a defrost %s earns nothing", (_, script, time) => {
    const run = play(adaptive(`${script}\n80:00 end`));
    expect(run.timesOf("state", "defrost")).toEqual([ms("35:00"), ms(time)]);
  });
});

describe("demand", () => {
  test.each(PACKAGED)("F11 F12 $name learns after 30 min, until the coil is at 65 °F", (unit) => {
    expectChanges(demand("36:00 OCT 64.9F\n37:00 OCT 65F", unit), { state: LESSON });
  });

  test("F11 DFT neither brings a defrost nor ends one", () => {
    const script = "0:01 DFT closed, OCT 33F, OAT 44F\n70:00 OCT 31.9F\n101:00 DFT open";
    expectChanges(demand(script), { state: "defrost 100:00, normal 110:00" });
  });

  test("F11 a cold coil must reach 33 °F to be warm, and a warm spell keeps its frost time", () => {
    const script = "10:00 OCT 32.9F\n15:00 OCT 33F\n20:00 OCT 32F\n25:00 OCT 20F";
    expectChanges(demand(script), { state: "defrost 45:00" });
  });

  test("F4 F11 a defrost that was broken off resumes, though the coil is no longer cold", () => {
    expectChanges(demand("36:00 Y1 off, OCT 36F\n37:00 Y1 on\n43:00 OCT 65F"), {
      valve: "on 35:00, off 36:00.25, on 41:00.25, off 43:00",
    });
  });

  test("F5 F11 quiet shift pauses into a defrost and out of it", () => {
    expectChanges(demand("0:01 set quietShift on\n37:00 OCT 65F"), {
      compressor: "on 5:00, off 35:00, on 35:30, off 37:00, on 37:30",
      valve: "on 35:00, off 37:00",
    });
  });

  test("F7 F12 frost time outlasts a restart, and the defrost that it brings teaches", () => {
    expectChanges(taught("2:00:00 restart\n2:07:00 OCT 65F\n2:08:00 OCT 20F"), {
      valve: "on 35:00, off 37:00, on 2:05:00, off 2:07:00, on 8:07:00",
    });
  });

  test("F8 F11 three defrosts that never warm the coil bring a warning", () => {
    const icy = "1:12:00 OCT 30F\n1:18:01 OCT 5F\n1:52:00 OCT 30F\n1:58:01 OCT 5F\n2:32:00 OCT 30F";
    const text = taught(`1:00:00 OCT 5F\n${icy}`);
    expect(warningsAt(text, "2:37:00")).toEqual([]);
    expect(warningsAt(text, "2:38:00")).toEqual(["long-defrosts"]);
  });

  test("F6 F12 a forced defrost of a cold coil teaches, and that of a warm one is a trial", () => {
    const force = "9:50 TEST on\n10:00 TEST off";
    expectChanges(demand(`${force}\n12:00 OCT 65F\n13:00 OCT 20F`), {
      state: "defrost 10:00.25, normal 12:00, defrost 6:12:00",
    });
    expectChanges(demand(`0:01 OCT 40F\n${force}\n13:00 OCT 20F`), {
      state: "defrost 10:00.25, normal 10:30.25, defrost 43:00",
    });
  });

  test.each([
    ["39.9F", "76:00"],
    ["40F", "6:45:00"],
    ["23F", "75:00"],
    ["22.9F", "1:45:00"],
  ])("F12 after a first defrost that times out at %s, the next is at %s", (coil, time) => {
    expectChanges(demand(`36:00 OCT ${coil}\n46:00 OCT 20F`), {
      state: `defrost 35:00, normal 45:00, defrost ${time}`,
    });
  });

  test("F12 a later defrost that leaves ice keeps the clean drop, and another follows", () => {
    expectChanges(taught("2:00:30 OCT 5F\n2:10:00 OCT 30F\n2:14:00.005 OCT 5F"), {
      state: `${LESSON}, defrost 2:04:00, normal 2:14:00, defrost 2:44:00`,
    });
  });

  test.each([
    "1:00:00 restart",
    "1:00:00 set defrostMethod timed\n1:05:00 set defrostMethod demand",
  ])("F12 it learns again after %s", (script) => {
    expect(valveAt(taught(script), "1:06:00")).toContain("to learn the clean coil from");
  });

  test.each([
    ["15.6F", "6:37:00"],
    ["15.3F", "2:11:00"],
    ["10F", "2:05:00"],
  ])("F13 a coil that falls from 20F to %s at 2:00:30 is defrosted at %s", (coil, time) => {
    expectChanges(taught(`2:00:30 OCT ${coil}`), { state: `${LESSON}, defrost ${time}` });
  });

  test("F13 no defrost comes within 30 min of cold running of the last", () => {
    expectChanges(taught("52:00 OCT 5F"), { state: `${LESSON}, defrost 68:00` });
  });

  test.each([
    ["a gust", "2:00:30 OCT 5F\n2:01:30 OCT 20F", "6:37:00"],
    ["a start", "2:00:00 Y1 off\n2:10:00 Y1 on, OCT 0F\n2:12:29 OCT 20F", "6:47:00"],
    ["a second stage", "2:00:00 Y2 on, OCT 13F", "6:37:00"],
    ["a jump in the air", "2:00:30 OAT 40.1F\n2:02:30 OCT 19F", "6:38:00"],
    ["a smaller jump, which the coil follows late", "2:00:30 OAT 40F\n2:03:29 OCT 30F", "6:38:00"],
  ])("F13 F14 %s isn't frost", (_, script, time) => {
    expectChanges(taught(script), { state: `${LESSON}, defrost ${time}` });
  });

  test.each([
    ["5 °F", "35F", "2:04:00"],
    ["over 5 °F", "35.1F", "2:06:30"],
    ["10 °F", "40F", "2:06:30"],
  ])("F14 frost that comes with a jump of %s in the air is still seen", (_, air, time) => {
    expectChanges(taught(`2:00:30 OAT ${air}, OCT 10F`), { state: `${LESSON}, defrost ${time}` });
  });

  test.each([
    ["40:00", "50:00"],
    ["41:00", "52:00"],
    ["47:00", "67:00"],
    ["50:00", "67:00"],
  ])("F12 a coil that falls below the air at %s has been learnt by %s", (fallen, known) => {
    const text = demand(`37:00 OCT 65F\n37:30 OCT 30F\n${fallen} OCT 20F`);
    expect(valveAt(text, formatTime(ms(known) - 5))).toContain("learning the clean coil");
    expect(valveAt(text, known)).toContain("between 10 deg F clean");
  });

  test("F12 only running counts towards the time that the coil takes to fall", () => {
    const text = demand("37:00 OCT 65F\n38:00 Y1 off\n39:00 OCT 20F\n60:00 Y1 on");
    expect(valveAt(text, "66:00")).toContain("learning the clean coil");
    expect(valveAt(text, "68:00")).toContain("between 10 deg F clean");
  });

  test("F12 a slow coil that falls below the air at rest gets its further time in the next run", () => {
    const text = demand("37:00 OCT 65F\n41:00 Y1 off\n42:00 OCT 20F\n60:00 Y1 on");
    expect(valveAt(text, "70:59")).toContain("learning the clean coil");
    expect(valveAt(text, "71:01")).toContain("between 10 deg F clean");
  });

  test("F11 a coil that is at 32 °F from the start isn't cold", () => {
    expectChanges(demand("0:00 OAT 42F, OCT 32F\n40:00 end"), { state: "" });
  });

  test.each([
    ["a restart", "OCT 55F, restart"],
    ["a sensor that fails", "OCT open"],
  ])("F11 F17 frost time from a cold day brings no defrost on a warm one, after %s", (_, event) => {
    const script = `2:00:00 Y1 off\n3:00:00 OAT 60F, ${event}\n4:00:00 Y1 on\n5:00:00 end`;
    expectChanges(taught(script), { state: LESSON });
  });

  test.each([
    ["warms", "2:00:30 OAT 34F, OCT 24F", "10.5 deg F clean and 15.1 deg F"],
    ["cools", "2:00:30 OAT 25F, OCT 15F", "9.7 deg F clean and 14.1 deg F"],
    ["stays, and the drop narrows", "1:00:00 OCT 24F", "7.1 deg F clean and 10.8 deg F"],
    ["stays, and the drop narrows a little", "1:00:00 OCT 21.4F", "10 deg F clean and 14.5 deg F"],
    [
      "stays, and a frosted coil changes stage",
      "1:00:00 OCT 18F\n2:00:30 Y2 on, OCT 12F",
      "15 deg F clean",
    ],
  ])("F14 the clean drop when the air %s", (_, script, drops) => {
    expect(valveAt(taught(script), "2:20:00")).toContain(`between ${drops}`);
  });
});

describe("a sensor in doubt", () => {
  test.each(
    ["OAT", "OCT"].flatMap((name) => ["open", "shorted", "absent"].map((is) => `${name} ${is}`)),
  )("F15 F17 %s brings a warning after 5 s, and timed defrosts", (failure) => {
    const text = taught(`50:00 ${failure}`);
    expect(warningsAt(text, "50:04.99")).toEqual([]);
    expect(warningsAt(text, "50:05")).toEqual(["defrost-sensor"]);
    expectChanges(text, { state: `${LESSON}, defrost 98:00` });
  });

  test("F15 a sensor that is mended ends the warning, and what was learnt stands", () => {
    const text = taught("60:00 OCT open\n70:00 OCT 20F");
    expect(warningsAt(text, "70:05")).toEqual([]);
    expectChanges(text, { state: `${LESSON}, defrost 6:37:00` });
  });

  test("F15 a short of OCT doesn't pass for a thawed coil", () => {
    expectChanges(demand("36:00 OCT shorted\n36:03 OCT 30F"), {
      state: "defrost 35:00, normal 45:00",
    });
  });

  test("F15 an OCT that reads the air is given up on, until it shows a drop", () => {
    const text = demand("0:01 OAT 38F, OCT 34F");
    expect(warningsAt(text, "2:07:00")).toEqual([]);
    expect(warningsAt(text, "2:09:00")).toEqual(["loose-oct"]);
    expect(warningsAt(`${text}\n3:10:00 OCT 37F\n3:30:00 OCT 33.9F`, "3:31:00")).toEqual([]);
    expectChanges(text, { state: "defrost 3:08:00.005, normal 3:13:00.005" });
  });

  test.each(["OAT 14.9F, OCT 47F", "OAT 39.9F, OCT 39.9F"])("F15 %s is a loose OCT", (readings) => {
    expect(warningsAt(demand(`0:01 ${readings}`), "3:00:00")).toEqual(["loose-oct"]);
  });

  test.each([
    [14.9, 14.9, []],
    [15, 15, ["loose-oct"]],
    [20, 18.1, ["loose-oct"]],
    [20, 18, []],
    [34, 32, ["loose-oct"]],
    [34, 31.5, []],
    [40, 40, []],
  ])("F15 air of %d °F and a coil at %d °F bring %j", (airF, coilF, problems) => {
    const text = demand(`0:01 OAT ${airF}F, OCT ${coilF}F\n37:00 OCT 65F\n38:00 OCT ${coilF}F`);
    expect(warningsAt(text, "3:00:00")).toEqual(problems);
  });

  test.each([
    ["OCT", "0:01 OAT open\n67:00 OCT 65F", "67:00"],
    ["its limit, with OCT still cold", "0:01 OAT open", "75:00"],
    ["DFT", "0:01 OCT open, OAT 50F, DFT closed\n71:00 DFT open", "71:00.25"],
    ["5 min, with nothing to show it", "0:01 OCT open, OAT 44.9F", "70:00"],
    ["5 min, with neither sensor", "0:01 OCT open, OAT shorted", "70:00"],
  ])("F17 a timed defrost ends on %s", (_, script, time) => {
    expectChanges(demand(script), { state: `defrost 65:00, normal ${time}` });
  });

  test.each(["OCT open, OAT 45F", "OAT open, OCT 33F"])(
    "F17 with %s nothing is cold",
    (clauses) => {
      expectChanges(demand(`0:01 ${clauses}\n3:00:00 Y1 off`), { state: "" });
    },
  );

  test("F8 F17 defrosts of 5 min aren't long ones", () => {
    expect(warningsAt(demand("0:01 OCT open"), "5:00:00")).toEqual(["defrost-sensor"]);
  });

  test.each(["timed", "adaptive"])("F16 F17 %s gives up on a DFT that never closes", (method) => {
    const text = stuck(`0:01 set defrostMethod ${method}`);
    expect(warningsAt(text, "6:04:59")).toEqual([]);
    expect(warningsAt(text, "6:05:00")).toEqual(["stuck-dft"]);
    expect(warningsAt(`${text}\n8:20:00 DFT closed`, "8:20:01")).toEqual([]);
    expectChanges(text, { valve: "on 6:05:00, off 6:15:00, on 7:15:00, off 7:20:00" });
  });

  test.each([
    ["20F", "6:12:00"],
    ["70F", "6:15:00"],
  ])(
    "F17 with a stuck DFT, an OCT of %s that is warm at 6:12:00 ends the defrost at %s",
    (coil, time) => {
      expectChanges(stuck(`1:00 OCT ${coil}\n6:12:00 OCT 70F`), {
        valve: `on 6:05:00, off ${time}`,
      });
    },
  );

  test.each([
    "0:01 OAT 40F, Y2 on",
    "0:01 OAT 36F",
    "0:01 OCT 27F",
    "0:01 OAT 45F, W2 on",
    "0:01 OAT absent",
    "0:01 O on",
    "3:00:00 DFT closed\n3:00:01 DFT open",
    "0:01 set defrostMethod demand, OCT 20F",
  ])("F16 after %s, DFT isn't doubted", (script) => {
    expect(warningsAt(stuck(script), "7:00:00")).not.toContain("stuck-dft");
  });
});

describe("what demand makes of the frost", () => {
  const gaugeAt = (script, time) =>
    firmwareAfter(taught(script), time).control.sequence.defrost.schedule.gauge;

  test.each(["OAT 39F", "OAT 45F"])("F13 a coil that is warm in %s sheds its frost", (air) => {
    const script = `1:00:00 OCT 17F\n1:30:30 ${air}, OCT 36F`;
    expect(gaugeAt(script, "1:30:30").widening).toBeCloseTo(1.3);
    expect(gaugeAt(script, "2:00:00").widening).toBeCloseTo(1);
  });

  test("F14 only cold running goes unmeasured", () => {
    const unmeasuredMs = (coil) =>
      gaugeAt(
        `1:00:00 Y1 off\n1:10:00 Y1 on, OCT ${coil}\n1:12:00 Y1 off`,
        "1:20:00",
      ).unmeasured.totalMs(1000);
    expect(unmeasuredMs("20F") - unmeasuredMs("40F")).toBeGreaterThan(119_000);
    expect(unmeasuredMs("40F")).toBeLessThan(1000);
  });

  test("F13 each change of stage waits 2½ min for its first sample", () => {
    const script = "1:00:10 Y2 on, OCT 15F\n1:20:10 Y2 off, OCT 17F";
    expect(gaugeAt(script, "1:22:40").widening).toBe(1);
    expect(gaugeAt(script, "1:22:41").widening).toBeCloseTo(1.1);
  });

  test("F12 a stage is studied only while it runs", () => {
    const script = "1:00:10 Y2 on, OCT 15F";
    expect(gaugeAt(script, "1:05:00").cleanF).toBe(10);
    expect(gaugeAt(script, "1:06:00").cleanF).toBe(15);
    const highFirst = "38:00 Y2 on\n1:00:10 Y2 off, OCT 23F";
    expect(gaugeAt(highFirst, "1:05:00").cleanF).toBe(10);
    expect(gaugeAt(highFirst, "1:06:00").cleanF).toBe(7);
  });

  test("F14 a narrow drop is followed only after 10 min of steady running", () => {
    const script = "1:00:00 Y1 off\n1:10:00 Y1 on, OCT 25F";
    expect(gaugeAt(script, "1:21:00").cleanF).toBe(10);
    expect(gaugeAt(script, "1:22:00").cleanF).toBeLessThan(10);
  });

  test("F12 a defrost forgets the frost, and both stages' drops", () => {
    const script = `
      1:00:00 Y2 on, OCT 15F
      1:20:00 OCT 12F
      1:40:00 command defrost
      1:42:00 OCT 70F
      1:43:00 OCT 18F`;
    expect(gaugeAt(script, "1:44:00")).toMatchObject({ widening: 1, cleanF: 0 });
    expect(gaugeAt(script, "2:00:00").cleanF).toBe(12);
    expect(gaugeAt(`${script}\n2:00:00 Y2 off, OCT 22F`, "2:10:00").cleanF).toBe(8);
  });

  test("F12 a defrost that ends with OAT failed teaches nothing", () => {
    const text = demand("36:00 OAT open\n37:00 OCT 65F\n38:00 OCT 20F, OAT 30F");
    expectChanges(text, { state: `${LESSON}, defrost 68:00` });
  });

  test("F12 a coil is given 10 min to fall below the air, and then 15 more", () => {
    const text = demand("37:00 OCT 65F\n38:00 OCT 31F");
    expect(valveAt(text, "66:59")).toContain("learning the clean coil");
    expect(valveAt(text, "67:00")).toContain("between 2 deg F clean");
  });
});

describe("a doubt about a sensor", () => {
  test.each([
    ["loose-oct", demand("0:01 OAT 36F, OCT 36F"), "timed", "demand"],
    ["stuck-dft", stuck(""), "demand", "timed"],
  ])("F15 F16 %s is forgotten with a change of method", (warning, text, other, first) => {
    const changed = `${text}\n7:00:00 set defrostMethod ${other}\n7:00:01 set defrostMethod ${first}`;
    expect(warningsAt(text, "6:59:00")).toEqual([warning]);
    expect(warningsAt(changed, "7:00:02")).toEqual([]);
  });

  test.each([
    ["DFT", "0:01 OCT open, DFT closed, OAT 30F\n10:00 DFT open"],
    ["OCT", "0:01 OAT open\n10:00 OCT open"],
  ])("F17 %s that was cold only before a defrost doesn't end it", (_, script) => {
    expectChanges(demand(script), { state: "defrost 65:00, normal 70:00" });
  });

  test("F17 a DFT that a lost bus hides doesn't end a defrost", () => {
    const script = "0:01 OCT open, DFT closed\n66:00 bus lost, DFT open\n67:00 DFT closed";
    expectChanges(demand(`${script}\n67:01 bus back`), {
      valve: "on 65:00, off 66:00, on 72:01, off 81:01",
    });
  });

  test("F10 F17 a defrost with a stuck DFT earns no interval", () => {
    expectChanges(stuck("0:01 set defrostMethod adaptive\n6:20:00 DFT closed"), {
      valve: "on 6:05:00, off 6:15:00, on 7:15:00",
    });
  });
});

test.each([
  ["a forced defrost", "10:00 command defrost", "11:00", true],
  ["one that has ended", "10:00 command defrost\n11:00 DFT open", "12:00", false],
  ["one that resumes", "10:00 command defrost\n11:00 Y1 off\n12:00 Y1 on", "17:00", false],
  ["one that is due", "", "36:00", false],
])("F9 the guard is told whether %s was forced", (_, script, time, forced) => {
  expect(firmwareAfter(adaptive(script), time).control.sequence.forced).toBe(forced);
});

const LEARNT = "the last defrost began because the clean coil had to be learnt";

test.each(
  [
    [demand(""), "20:00", "counting to a defrost to learn the clean coil from, 15:00 left"],
    [demand(""), "36:00", "at most 9:00 left; it began because the clean coil had to be learnt"],
    [taught(""), "40:00", `learning the clean coil, with at most 5:58:00 left; ${LEARNT}`],
    [
      taught("1:00:00 OCT 18F"),
      "2:00:00",
      "frost is 44% of the way to a defrost (a drop of 12 deg F, between 10 deg F clean and 14.5 deg F), with at most 4:38:00 left",
    ],
    [
      taught("1:00:00 OCT 21F\n1:30:00 Y1 off"),
      "2:00:00",
      `frost is 0% of the way to a defrost (a drop of 9 deg F, between 10 deg F clean and 14.5 deg F); ${LEARNT}`,
    ],
    [taught("52:00 OCT 5F"), "60:00", "the coil is frosted, and counting to a defrost, 8:00 left"],
    [taught("52:00 OCT 5F"), "69:00", "it began because frost had widened the coil's drop"],
    [taught(""), "6:39:00", "it began because the coil had run cold for 6 h"],
    [demand("9:50 TEST on\n10:00 TEST off"), "11:00", "it began because it was forced"],
    [demand("0:01 OAT open"), "10:00", "counting to a timed defrost, 55:00 left"],
    [
      stuck(""),
      "7:16:00",
      "at most 4:00 left; it began because defrostInterval had passed, with a sensor in doubt",
    ],
    [
      adaptive("36:00 DFT open\n40:00 DFT closed"),
      "60:00.25",
      "1:40:00 left of the 120 min that the last one earned; the last defrost began because defrostInterval had passed",
    ],
  ].map(([text, time, words]) => [words, text, time]),
)("F18 the status says: %s", (words, text, time) => {
  expect(valveAt(text, time)).toContain(words);
});

test("F1 a short defrost doesn't change a timed interval", () => {
  expectChanges(packaged2.scenario("0:00 Y1 on, DFT closed\n66:00 DFT open\n70:00 DFT closed"), {
    state: "defrost 65:00, normal 66:00.25, defrost 130:00.25",
  });
});

test("F4 F10 a defrost that was broken off, and thawed at rest, earns nothing", () => {
  const script = "36:00 Y1 off\n37:00 DFT open\n45:00 Y1 on, DFT closed";
  expectChanges(adaptive(script), { valve: "on 35:00, off 36:00.25, on 75:00.25" });
});

test("F4 F6 a trial that was broken off doesn't resume", () => {
  const script = "0:01 OCT 40F\n10:00 command defrost\n10:10 Y1 off\n11:00 Y1 on\n20:00 end";
  expectChanges(demand(script), { valve: "on 10:00, off 10:10.25" });
});

test("F12 the second stage is studied for 5 min too", () => {
  expect(valveAt(taught("38:00 Y2 on"), "49:59")).toContain("learning the clean coil");
  expect(valveAt(taught("38:00 Y2 on"), "50:00")).toContain("between 10 deg F clean");
});

test("F14 F18 runs that are too short to measure bring a defrost, and the status says so", () => {
  const runs = Array.from(
    { length: 16 },
    (_, i) => `${60 + 8 * i}:00 Y1 off\n${66 + 8 * i}:00 Y1 on`,
  );
  const text = taught(`50:00 set defrostInterval 30min\n${runs.join("\n")}`);
  expect(valveAt(text, "3:07:00")).toContain("it began because runs were too short to measure");
});

test("F16 the 6 h run from the moment that the air turns cold", () => {
  const text = stuck("0:01 OAT 36F\n10:10 OAT 35.9F");
  expect(warningsAt(text, "6:10:09")).toEqual([]);
  expect(warningsAt(text, "6:10:10")).toEqual(["stuck-dft"]);
});

test.each([
  ["in trouble ends it", "0:01 OCT open, DFT closed\n67:00 DFT open", "65:00", "67:00.25"],
  ["before it doesn't", "0:01 DFT closed\n36:00 DFT open\n37:00 OCT open", "35:00", "40:00"],
])("F17 a DFT that opens early in a defrost %s", (_, script, from, to) => {
  expectChanges(demand(script), { state: `defrost ${from}, normal ${to}` });
});

test.each([
  ["timed defrosts", "set defrostInterval 30min\n0:00 DFT closed", false],
  ["adaptive ones", "set defrostMethod adaptive, defrostInterval 30min\n0:00 DFT closed", false],
  ["demand in mild air", "set defrostMethod demand\n0:00 OAT 50F, OCT 40F", false],
  ["demand in cold air", "set defrostMethod demand\n0:00 OAT 30F, OCT 20F", true],
])("whether steady readings go into the log, with %s", (_, script, logged) => {
  const { rig } = play(packaged2.scenario(`${script}\n0:00 Y1 on\n1:00 end`));
  const { context } = rig.firmware.control;
  let differed = false;
  context.compareWith(context.readings, () => (differed = true));
  rig.runThrough(ms("2:00:00"));
  expect(differed).toBe(logged);
});

test("F15 a sample that raises no doubt of OCT asks for no further pass", () => {
  const { rig } = play(taught("1:00:00 end"));
  const update = jest.spyOn(rig.firmware.control, "update");
  rig.runThrough(ms("1:10:00"));
  const times = update.mock.calls.map(([nowMs]) => nowMs);
  expect(times).toContain(ms("1:05:00"));
  expect(times).not.toContain(ms("1:05:00.005"));
});
