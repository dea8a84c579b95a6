import { COOLING_1, HEATING_2, STANDBY } from "../../../modules/model/demand";
import { holds } from "../../support/play";
import { deluxeD, demandOf, expectChanges, LOCK_OUT, mixesOf, relaysAt, rigFor } from "./support";

const { scenario } = deluxeD;

describe("the demand tables", () => {
  test.each([
    ["Y1", "heating-1", "cooling-1"],
    ["Y1 Y2", "heating-2", "cooling-2"],
    ["Y1 Y2 W1", "heating-3", "invalid"],
    ["Y1 W1", "heating-3", "invalid"],
    ["W1", "emergency", "emergency"],
    ["Y2", "invalid", "invalid"],
    ["Y2 W1", "invalid", "invalid"],
  ])("a heat-pump thermostat's %s is %s or %s, with or without G", (wires, heating, cooling) => {
    const demands = mixesOf(["O/W2", "G"]).map((more) =>
      demandOf(deluxeD, [...wires.split(" "), ...more]),
    );
    expect(demands).toEqual([heating, cooling, heating, cooling]);
  });

  test.each(["o", "b"])(
    "a heat-cool thermostat's every mix, with valveSignal %s",
    (valveSignal) => {
      const valid = {
        "": "standby",
        Y1: "cooling-1",
        "Y1 Y2": "cooling-2",
        W1: "heating-1",
        "W1 O/W2": "heating-2",
      };
      const settings = { thermostat: "heat-cool", valveSignal };
      for (const live of mixesOf(["Y1", "Y2", "W1", "O/W2"])) {
        const demand = valid[live.join(" ")] ?? "invalid";
        expect([live, demandOf(deluxeD, live, settings)]).toEqual([live, demand]);
      }
      expect(demandOf(deluxeD, ["G"], settings)).toBe("fan");
    },
  );
});

describe.each([
  ["heating", "O/W2 off"],
  ["cooling", "O/W2 on"],
])("in %s", (_, direction) => {
  test("D1 stage 1 runs the fan and the compressor, and both stop with the demand", () => {
    expectChanges(scenario(`6:00 Y1 on, ${direction}\n7:00 Y1 off`), {
      compressor: "on 6:00.25, off 7:00.25",
      fan: "on 6:00.25, off 7:00.25",
      fanHigh: "",
    });
  });

  test("D2 stage 2 adds the high fan", () => {
    expectChanges(scenario(`1:00 Y1 on, ${direction}\n2:00 Y2 on\n7:00 Y2 off`), {
      fanHigh: "on 2:00.25, off 7:00.25",
      compressor: "on 5:00",
      compressorHigh: "",
      heat1: "",
    });
  });

  test("D6 a stage 2 board serves stage 2 only, with its compressor 3 s behind its fans", () => {
    const script = `set compressorStage 2\n6:00 Y1 on, ${direction}\n7:00 Y2 on\n8:00 Y2 off`;
    expectChanges(scenario(script), {
      valve: direction.endsWith("on") ? "on 6:00.25" : "",
      fan: "on 7:00.25, off 8:00.25",
      fanHigh: "on 7:00.25, off 8:00.25",
      compressor: "on 7:03.25, off 8:00.25",
    });
  });
});

describe.each(["1", "2"])("with compressorStage %s", (stage) => {
  const board = (script) => scenario(`set compressorStage ${stage}\n${script}`);

  test("D3 D6 stage 3 adds heat1 at once and heat2 after 10 min, and both drop with it", () => {
    expectChanges(board("0:00 Y1 on, Y2 on\n6:00 W1 on\n20:00 W1 off\n21:00 Y1 off, Y2 off"), {
      heat1: "on 6:00.25, off 20:00.25",
      heat2: "on 16:00.25, off 20:00.25",
      fanHigh: "on 0:00.25, off 21:00.25",
      compressor: "on 5:00, off 21:00.25",
    });
  });

  test("D4 D6 emergency heat adds heat2 after 5 min, and both fans run on for 60 s", () => {
    expectChanges(board("6:00 W1 on\n20:00 W1 off"), {
      heat1: "on 6:00.25, off 20:00.25",
      heat2: "on 11:00.25, off 20:00.25",
      fan: "on 6:00.25, off 21:00.25",
      fanHigh: "on 6:00.25, off 21:00.25",
      compressor: "",
    });
  });
});

test("D3 a break in stage 3 starts the 10 min again", () => {
  expectChanges(scenario("0:00 Y1 on, W1 on\n9:00 W1 off\n9:01 W1 on"), { heat2: "on 19:01.25" });
});

test("D3 D4 emergency heat times the second bank from its own start, and stage 3 from heat1", () => {
  expectChanges(scenario("0:00 Y1 on, W1 on\n7:00 Y1 off"), { heat2: "on 12:00.25" });
  expectChanges(scenario("0:00 W1 on\n2:00 Y1 on"), { heat2: "on 10:00.25" });
});

test.each([
  ["stage 1", "Y1 on"],
  ["an invalid demand", "Y2 on"],
])("D4 the run-on is kept when %s follows", (_, wire) => {
  expectChanges(scenario(`6:00 W1 on\n7:00 W1 off, ${wire}`), {
    fanHigh: "on 6:00.25, off 8:00.25",
    heat1: "on 6:00.25, off 7:00.25",
  });
});

test.each([
  ["D7 dehumidify on", "set dehumidify on"],
  ["D8 H", "0:00 H on"],
])("%s keeps the fan low in cooling, and only there", (_, cause) => {
  expectChanges(scenario(`${cause}\n1:00 Y1 on, Y2 on, O/W2 on\n7:00 O/W2 off`), {
    fan: "on 1:00.25",
    fanHigh: "on 7:00.25",
  });
});

test("D7 dehumidify leaves the compressor and emergency heat alone", () => {
  const script = "set dehumidify on\n6:00 Y1 on, Y2 on, O/W2 on\n7:00 Y1 off, Y2 off, W1 on";
  expectChanges(scenario(script), { compressor: "on 6:00.25, off 7:00.25", fanHigh: "on 7:00.25" });
});

test("D8 the fan follows H in the middle of a cooling call", () => {
  expectChanges(scenario("0:00 Y1 on, Y2 on, O/W2 on\n6:00 H on\n7:00 H off"), {
    fanHigh: "on 0:00.25, off 6:00.25, on 7:00.25",
  });
});

test.each(["G off", "G on", "Y1 on", "Y1 on, O/W2 on"])(
  "D8 with hInput high-fan, H runs both fan relays under '%s'",
  (wires) => {
    const script = `set hInput high-fan\n0:00 ${wires}\n6:00 H on\n6:00.25..7:00 expect fan on\n7:00 H off`;
    expectChanges(scenario(script), { fanHigh: "on 6:00.25, off 7:00.25" });
  },
);

test("D8 H gives no high fan under an invalid demand, but does in lockout", () => {
  expectChanges(scenario("set hInput high-fan\n0:00 H on, Y2 on\n1:00 end"), { fan: "" });
  expectChanges(scenario(`set hInput high-fan\n0:00 Y1 on, O/W2 on\n${LOCK_OUT}\n19:00 H on`), {
    fanHigh: "on 19:00.25",
  });
});

describe("boilerless", () => {
  const boilerless = (script) => scenario(`set boilerless on\n${script}`);

  test.each([
    ["40F", "39.9F", "40F"],
    ["50F", "49.9F", "50F"],
  ])("D9 below %s, a call that starts at %s gets emergency heat", (limit, cold, warm) => {
    const script = (water) =>
      `set boilerlessBelow ${limit}\n6:00 Y1 on, FP1 ${water}\n20:00 Y1 off`;
    expectChanges(boilerless(script(cold)), {
      demand: "heating-1 6:00.25, standby 20:00.25",
      compressor: "",
      heat1: "on 6:00.25, off 20:00.25",
      heat2: "on 11:00.25, off 20:00.25",
      fanHigh: "on 6:00.25, off 21:00.25",
    });
    expectChanges(boilerless(script(warm)), { compressor: "on 6:00.25, off 20:00.25", heat1: "" });
  });

  test("D9 cold water takes over a run after 30 s, until the demand ends", () => {
    const script = `
      0:00 Y1 on
      6:00 FP1 35F
      6:29.995 FP1 60F
      7:00 FP1 35F
      8:00 FP1 60F
      9:00 Y2 on
      20:00 Y1 off, Y2 off
      21:00 Y1 on`;
    expectChanges(boilerless(script), {
      compressor: "on 5:00, off 7:30, on 21:00.25",
      heat1: "on 7:30, off 20:00.25",
    });
  });

  test("D9 heaters that give no heat hand the demand back once the water is warm", () => {
    const script = `set equipmentChecks on
      0:00 Y1 on, FP1 35F, SAT 65F, RAT 65F
      20:00 FP1 60F`;
    expectChanges(boilerless(script), {
      problem: "no-backup-heat 10:30",
      compressor: "on 20:30",
    });
  });

  test("D9 with warm water the compressor serves stage 3 with no heaters", () => {
    expectChanges(boilerless("0:00 Y1 on, W1 on\n20:00 end"), {
      compressor: "on 5:00",
      fanHigh: "on 0:00.25",
      heat1: "",
    });
  });

  test("D9 with warm water stage 1 keeps its low fan", () => {
    expectChanges(boilerless("0:00 Y1 on"), { compressor: "on 5:00", fanHigh: "" });
  });

  test("D9 cooling, emergency heat and a unit with a boiler take no notice of cold water", () => {
    const cooled = { compressor: "on 5:00", heat1: "" };
    expectChanges(boilerless("0:00 Y1 on, O/W2 on, FP1 35F\n10:00 end"), cooled);
    expectChanges(scenario("0:00 Y1 on, FP1 35F\n10:00 end"), cooled);
    expectChanges(boilerless("0:00 W1 on, FP1 35F\n6:00 FP1 60F\n7:00 W1 off, Y1 on"), {
      heat1: "on 0:00.25, off 7:00.25",
      compressor: "on 7:00.25",
    });
  });

  test("D9 applies on a stage 2 board", () => {
    expectChanges(boilerless("set compressorStage 2\n6:00 Y1 on, FP1 35F"), {
      heat1: "on 6:00.25",
    });
  });

  test("D9 S9 stage 3 gets its heaters in lockout", () => {
    expectChanges(boilerless(`0:00 Y1 on, W1 on\n${LOCK_OUT}`), {
      heat1: "on 18:00",
      heat2: "on 23:00",
    });
  });

  test("D9 G16 cold water ends a minimum run, and the rest counts from then", () => {
    const script = "set minimumRun 10min, heaterBanks 0\n0:00 Y1 on\n6:00 FP1 35F\n7:00 FP1 60F";
    expectChanges(boilerless(script), { compressor: "on 5:00, off 6:30, on 11:30" });
  });

  test("D9 water that turns cold as the compressor returns has its full 30 s", () => {
    const script = "set heaterBanks 0\n0:00 Y1 on, FP1 35F\n7:00 FP1 60F\n7:30.005 FP1 35F";
    expectChanges(boilerless(script), { compressor: "on 7:30, off 8:00.005" });
  });

  test("D9 an open FP1 is named when heat is called for, even in a slave's first sample", () => {
    expectChanges(boilerless("0:00 FP1 open\n2:00 Y1 on"), { problem: "sensor 2:00.25" });
    expectChanges(boilerless("set role slave\n0:00 FP1 open, master heating-1"), {
      problem: "sensor 0:00",
    });
  });

  test("G22 hours of electric heat on a cold loop are no notice", () => {
    holds(boilerless("0:00 Y1 on, FP1 35F\n0:01..4:10:00 expect heat1 on, problem none"));
  });

  test.each([
    ["cooling", "O/W2 on", ""],
    ["cooling with a cool air coil", "O/W2 on, FP2 39F", "performance 5:30"],
    ["heating with a hot air coil", "FP2 126F", "performance 5:30"],
    ["heating with a shorted FP2", "FP2 shorted", ""],
  ])("S12 a thermal switch in FP1's place is no hot coil, in %s", (_, clauses, fault) => {
    expectChanges(boilerless(`0:00 Y1 on, FP1 shorted, ${clauses}\n7:00 end`), { fault });
  });

  test("S14 a shorted FP1 may be a thermal switch, and doesn't trip", () => {
    expectChanges(boilerless("0:00 Y1 on, FP1 shorted\n10:00 end"), {
      compressor: "on 5:00",
      fault: "",
    });
  });
});

describe("emergency shutdown", () => {
  test("D10 every relay drops at once", () => {
    const script = "0:00 Y1 on, Y2 on, O/W2 on, G on\n6:00 ESD on\n20:00 end";
    const fromCall = "on 0:00.25, off 6:00.25";
    expectChanges(scenario(script), {
      state: "shutdown 6:00.25",
      compressor: "on 5:00, off 6:00.25",
      accessory2: "on 5:00, off 6:00.25",
      fan: fromCall,
      fanHigh: fromCall,
      valve: fromCall,
      accessory1: fromCall,
      fault: "",
      alarm: "",
    });
  });

  test.each([
    ["in emergency heat", "6:00 W1 off, ESD on", "6:00.25"],
    ["in the run-on", "6:00 W1 off\n6:05 ESD on", "6:05.25"],
  ])("D10 ESD %s leaves no run-on", (_, script, time) => {
    expectChanges(scenario(`0:00 W1 on\n${script}\n6:10 ESD off\n8:00 end`), {
      fan: `on 0:00.25, off ${time}`,
    });
  });

  test("D10 a demand that ends in a shutdown leaves no run-on", () => {
    expectChanges(scenario("0:00 W1 on\n6:00 ESD on\n7:00 W1 off, ESD off\n9:00 end"), {
      fan: "on 0:00.25, off 6:00.25",
    });
  });

  test("D10 the heaters stage from the beginning afterwards", () => {
    expectChanges(scenario("0:00 W1 on\n6:00 ESD on\n7:00 ESD off"), {
      heat1: "on 0:00.25, off 6:00.25, on 7:00.25",
      heat2: "on 5:00.25, off 6:00.25, on 12:00.25",
    });
  });

  test.each([
    ["7:00", "11:20.25"],
    ["20:00", "20:20.25"],
  ])("D10 its end at %s starts a random start after what rest is left", (end, start) => {
    expectChanges(scenario(`set randomStart 20s\n0:00 Y1 on\n6:00 ESD on\n${end} ESD off`), {
      compressor: `on 5:20, off 6:00.25, on ${start}`,
      fan: `on 0:00.25, off 6:00.25, on ${end}.25`,
    });
  });

  test("D10 it keeps the alarm, and doesn't end the call or the lockout", () => {
    expectChanges(scenario(`0:00 Y1 on\n${LOCK_OUT}\n19:00 ESD on\n20:00 ESD off`), {
      state: "retry 6:00, lockout 18:00, shutdown 19:00.25, lockout 20:00.25",
      alarm: "on 18:00",
    });
  });

  test("D10 it comes before bad voltage in the state", () => {
    expectChanges(scenario("1:00 VAC 10\n2:00 ESD on\n3:00 ESD off"), {
      state: "voltage 1:00.5, shutdown 2:00.25, voltage 3:00.25",
    });
  });
});

test("S9 stage 3 in lockout has emergency heat's fans and run-on", () => {
  holds(
    scenario(`
      set backupHeat thermostat
      0:00 Y1 on, W1 on
      ${LOCK_OUT}
      18:01..21:00 expect fan on, fanHigh on
      20:00 W1 off
      21:00.25 expect fan off, fanHigh off`),
  );
});

describe("a slave's sequence", () => {
  const slave = () => rigFor(deluxeD, { role: "slave", accessory1: "damper", accessory2: "fan" });
  const quiet = { demand: STANDBY, fan: false, shutdown: false };

  test("obeys its master and not its own thermostat or NSB", () => {
    const rig = slave();
    for (const wire of ["W1", "G", "NSB"]) rig.pins.set(wire, 1);
    expect(relaysAt(rig, "6:00")).toEqual([]);
    rig.firmware.follow(quiet);
    expect(relaysAt(rig, "6:01")).toEqual([]);
    rig.firmware.follow({ ...quiet, fan: true });
    expect(relaysAt(rig, "6:02")).toEqual(["accessory2", "fan"]);
    rig.firmware.follow({ ...quiet, demand: HEATING_2 });
    expect(relaysAt(rig, "6:03")).toEqual(["accessory2", "compressor", "fan", "fanHigh"]);
    expect(rig.firmware.statusValue("state")).toBe("normal");
  });

  test.each([
    ["its master's", (rig) => rig.firmware.follow({ ...quiet, demand: COOLING_1, shutdown: true })],
    ["its own", (rig) => rig.pins.set("ESD", 1)],
  ])("shuts down on %s ESD", (_, shutDown) => {
    const rig = slave();
    rig.firmware.follow({ ...quiet, demand: COOLING_1 });
    expect(relaysAt(rig, "6:00")).toContain("compressor");
    shutDown(rig);
    expect(relaysAt(rig, "6:01")).toEqual([]);
  });

  test("takes a random start when its own NSB goes off", () => {
    const rig = rigFor(deluxeD, { role: "slave", randomStart: "20s" });
    rig.pins.set("NSB", 1);
    relaysAt(rig, "9:59.995");
    rig.pins.set("NSB", 0);
    relaysAt(rig, "10:01");
    rig.firmware.follow({ ...quiet, demand: COOLING_1 });
    expect(relaysAt(rig, "10:20.245")).not.toContain("compressor");
    expect(relaysAt(rig, "10:20.25")).toContain("compressor");
  });
});

test("D9 a slave that hears a demand in its first sample judges the water at once", () => {
  const script = "set role slave, boilerless on\n0:00 FP1 35F, master heating-1";
  expectChanges(deluxeD.scenario(script), { heat1: "on 0:00" });
});

test("C5 a slave that hears emergency heat in its first sample still waits for its second bank", () => {
  expectChanges(scenario("set role slave\n0:00 master emergency"), {
    heat1: "on 0:00",
    heat2: "on 5:00",
  });
});

test("L3 a master on a thermostat's wires tells its slaves that a call has truly ended", () => {
  const { rig } = holds(scenario("set role master\n0:00 Y1 on\n1:00 Y1 off\n1:01 expect fan off"));
  expect(rig.firmware.control.sequence.shared()).toMatchObject({ demand: STANDBY, unsure: false });
});

test("E7 a cold room doesn't wait for the building's stagger", () => {
  const rig = rigFor(deluxeD, { powerUpStagger: "10min" });
  rig.draws.push(0.9);
  rig.pins.set("RAT", 40);
  expect(relaysAt(rig, "0:31")).toContain("fan");
  expect(relaysAt(rig, "5:00")).toContain("compressor");
});
