import { holds, play } from "../../support/play";
import {
  expectChanges,
  LOCK_OUT,
  ms,
  patternOf,
  pressureTrips,
  relaysAt,
  repeated,
  rigFor,
  WATER_SOURCE,
} from "./support";

describe.each(WATER_SOURCE)("$name", (unit) => {
  const { scenario, seen, Y, O, W, electric } = unit;
  /** The compressor starts at 5:00. */
  const heating = (script) => scenario(`0:00 ${Y} on\n${script}`);
  const cooling = (script) => heating(`0:00 ${O} on\n${script}`);
  const untroubled = { compressor: "on 5:00", fault: "", alarm: "" };

  describe("the second bank", () => {
    const stage3 = (script) => heating(`0:00 ${electric}\n${script}`);

    test("D5 C4 drops after both coils are warm for 30 s, and returns 30 s after", () => {
      expectChanges(stage3("12:00 FP1 45.1F, FP2 110.1F\n14:00 FP2 110F"), {
        heat2: `on ${seen("10:00")}, off 12:30, on 14:30`,
        heat1: `on ${seen("0:00")}`,
      });
    });

    test.each(["FP1 45F, FP2 120F", "FP1 70F, FP2 110F"])("D5 isn't held off by %s", (coils) => {
      expectChanges(stage3(`1:00 ${coils}`), { heat2: `on ${seen("10:00")}` });
    });

    test("D5 ignores warmth of under 30 s", () => {
      expectChanges(stage3("12:00 FP2 120F\n12:29.995 FP2 100F\n14:00 end"), {
        heat2: `on ${seen("10:00")}`,
      });
    });

    test("D5 ignores a dip straight after it has been held off", () => {
      expectChanges(stage3("12:00 FP2 120F\n12:30.005 FP2 100F\n12:50 FP2 120F\n14:00 end"), {
        heat2: `on ${seen("10:00")}, off 12:30`,
      });
    });

    test("D5 is held off by a shorted FP2", () => {
      expectChanges(stage3("1:00 FP2 shorted\n30:00 end"), { heat2: "" });
    });

    test("D5 isn't held off in emergency heat", () => {
      expectChanges(scenario(`0:00 ${electric}, FP2 120F`), { heat2: `on ${seen("5:00")}` });
    });

    test("C5 a restart keeps its wait, for that call alone", () => {
      const script = `1:00 ${Y} on, ${electric}\n7:30 restart\n15:00 ${W} off\n16:00 ${W} on`;
      expectChanges(scenario(script), {
        heat2: `on ${seen("11:30")}, off ${seen("15:00")}, on ${seen("26:00")}`,
      });
    });

    test("C5 a restart keeps the wait of a later call too", () => {
      const script = `1:00 ${electric}\n2:00 ${W} off\n3:00 ${W} on\n6:30 restart`;
      expectChanges(scenario(script), { heat2: `on ${seen("8:30")}` });
    });

    test("C5 a restart keeps no wait for a call that doesn't return", () => {
      const script = `1:00 ${electric}\n4:30 ${W} off, restart\n6:00 ${W} on`;
      expectChanges(scenario(script), { heat2: `on ${seen("11:00")}` });
    });

    test.each([
      ["heating-3", `${Y} on, ${electric}`, "6:01"],
      ["emergency", electric, "1:01"],
    ])("C5 in %s, the status counts the wait from before a restart", (_, wires, left) => {
      const { firmware } = play(scenario(`1:00 ${wires}\n4:30 restart\n5:30 end`)).rig;
      expect(firmware.explain("heat2")).toBe(`waiting behind heat1, ${left} left`);
    });

    test("S26 stays off once it has sagged the supply three times, while the first heats", () => {
      const call = `+0 ${electric}\n+5:02 ${W} off, G off, HP open, LP open\n+5:10 HP closed, LP closed`;
      const { rig } = holds(
        scenario(`${repeated(3, "1:00", "6:00", call)}\n20:00 ${electric}
          20:02..40:00 expect heat1 on, heat2 off, problem load-sags-supply`),
      );
      expect(rig.firmware.status().summary).toContain("has sagged as a heater closed");
    });

    test("S9 follows emergency heat's 5 min in lockout, however warm the coils", () => {
      expectChanges(
        heating(
          `set backupHeat thermostat\n0:00 FP2 120F\n${LOCK_OUT}\n20:00 ${electric}\n30:00 ${W} off`,
        ),
        {
          heat1: `on ${seen("20:00")}, off ${seen("30:00")}`,
          heat2: `on ${seen("25:00")}, off ${seen("30:00")}`,
        },
      );
    });
  });

  describe.each([
    ["FP1", "fp1", "fp2"],
    ["FP2", "fp2", "fp1"],
  ])("%s", (sensor, fault, other) => {
    test.each([
      ["30F", "29.9F"],
      ["10F", "9.9F"],
    ])("S3 trips after 30 s below a limit of %s, and not at it", (limit, below) => {
      const script = `set ${fault}Limit ${limit}\n6:00 ${sensor} ${limit}\n8:00 ${sensor} ${below}`;
      expectChanges(heating(script), { compressor: "on 5:00, off 8:30", fault: `${fault} 8:30` });
    });

    test("S3 trips in cooling too, and by its own limit", () => {
      const script = `set ${other}Limit 10F, performanceMonitor off\n7:00 ${sensor} 20F`;
      expectChanges(cooling(script), { fault: `${fault} 7:30` });
    });

    test("S3 ignores a dip of under 30 s, and one in the first 60 s", () => {
      const script = `
        5:00 ${sensor} 20F
        5:59.995 ${sensor} 50F
        7:00 ${sensor} 20F
        7:29.995 ${sensor} 50F
        9:00 end`;
      expectChanges(heating(script), untroubled);
    });

    test("S5 S7 a cold coil doesn't prevent a start, and trips as each bypass ends", () => {
      expectChanges(heating(`0:00 ${sensor} 20F`), {
        compressor: "on 5:00, off 6:00, on 11:00, off 12:00, on 17:00, off 18:00",
        state: "retry 6:00, lockout 18:00",
      });
    });

    test("S8 freezeTries 1 locks out on the first trip of the water coil only", () => {
      expectChanges(heating(`set freezeTries 1\n0:00 ${sensor} 20F`), {
        state: `${fault === "fp1" ? "lockout" : "retry"} 6:00`,
      });
    });

    test("S14 an open thermistor is very cold, and is reported by name", () => {
      const { rig } = expectChanges(heating(`set ${fault}Limit 10F\n7:00 ${sensor} open`), {
        fault: `${fault} 7:30`,
      });
      expect(rig.firmware.status().notes).toEqual([`the ${sensor} thermistor is open`]);
    });

    test.each([NaN, Infinity])("S14 a reading of %d is very cold too", (reading) => {
      const rig = rigFor(unit);
      rig.pins.set(Y, 1);
      expect(relaysAt(rig, "6:59.995")).toContain("compressor");
      rig.pins.set(sensor, reading);
      expect(relaysAt(rig, "7:30")).not.toContain("compressor");
      expect(rig.firmware.status()).toMatchObject({ fault, sensors: { [sensor]: "open" } });
    });
  });

  test("S14 a shorted FP1 trips, since it would hide a freeze", () => {
    const { rig } = expectChanges(heating("7:00 FP1 shorted"), { fault: "fp1 7:30" });
    expect(rig.firmware.status().notes).toEqual(["the FP1 thermistor is shorted"]);
  });

  test("S14 a shorted FP2 is very hot, and doesn't trip", () => {
    const { rig } = expectChanges(cooling("7:00 FP2 shorted\n9:00 end"), untroubled);
    expect(rig.firmware.status().notes).toEqual(["the FP2 thermistor is shorted"]);
  });

  test("S4 CO trips once it has been wet for 30 s, even in the first 60 s of a run", () => {
    expectChanges(cooling("5:05 CO wet"), {
      compressor: "on 5:00, off 5:35.25",
      fault: "co 5:35.25",
    });
  });

  test("S4 a shorter splash doesn't", () => {
    expectChanges(cooling("7:00 CO wet\n7:29.995 CO dry\n9:00 end"), untroubled);
  });

  test("S6 a wet CO prevents a start that is due, and trips nothing before", () => {
    expectChanges(cooling("0:00 CO wet"), { compressor: "", state: "retry 5:00, lockout 15:00" });
  });

  describe("the control voltage", () => {
    test.each(["18.9", "30.1", "10"])("S11 at %s V stops everything until it is back", (volts) => {
      const script = `0:00 G on\n6:00 VAC ${volts}\n6:00.5..7:00 expect fan off, valve off\n7:00 VAC 24`;
      expectChanges(cooling(`${script}\n7:00.5 expect fan on, valve on`), {
        state: "voltage 6:00.5, normal 7:00.5",
        compressor: "on 5:00, off 6:00.5, on 11:00.5",
        fault: "voltage 6:00.5",
        alarm: "",
      });
    });

    test("S11 is in range at 19 and 30 V, and may sag for under 0.5 s", () => {
      const script = "6:00 VAC 19\n7:00 VAC 30\n8:00 VAC 10\n8:00.495 VAC 24";
      expectChanges(heating(script), untroubled);
    });

    test("S11 stops the heaters too, and sounds the alarm after 15 min", () => {
      const script = `0:00 ${electric}\n6:00 VAC 17\n10:00 VAC 24\n10:00.495 VAC 17\n30:00 VAC 24`;
      expectChanges(scenario(script), {
        heat1: `on ${seen("0:00")}, off 6:00.5, on 30:00.5`,
        alarm: "on 21:00.5, off 30:00.5",
      });
    });

    test("S11 is no trip, and doesn't clear the count", () => {
      const sag = (minute) => `${minute}:00 VAC 10\n${minute}:01 VAC 24`;
      const sags = [13, 14, 15].map(sag).join("\n");
      const script = `${pressureTrips("6:00", "12:00")}\n${sags}\n17:00 expect compressor on`;
      holds(heating(`${script}\n18:00 HP open\n18:00 expect state lockout`));
    });

    test("S11 counts as absent when it can't be read", () => {
      const rig = rigFor(unit);
      rig.pins.set("VAC", NaN);
      rig.runThrough(ms("0:01"));
      expect(rig.firmware.statusValue("state")).toBe("voltage");
    });

    test("T3 flashes ledStatus slowly when it is bad", () => {
      const run = holds(scenario("0:00 VAC 10\n1:00 expect state voltage"));
      expect(patternOf(run, "ledStatus")).toBe("slow");
    });
  });

  describe("the performance monitor", () => {
    test.each([
      ["heating", "FP2 125.1F", "FP2 125F", heating],
      ["cooling", "FP1 125.1F", "FP1 125F", cooling],
      ["cooling", "FP2 39.9F", "FP2 40F", cooling],
    ])("S12 warns in %s after 30 s of %s, until %s", (_, poor, good, running) => {
      expectChanges(running(`7:00 ${poor}\n8:32 ${good}\n10:00 end`), {
        alarm: "on 7:30, off 7:35, on 8:00, off 8:05, on 8:30, off 8:32",
        fault: "performance 7:30",
        compressor: "on 5:00",
        state: "",
      });
    });

    test("S12 doesn't take an open FP2 for a cool coil", () => {
      expectChanges(cooling("0:00 FP2 open"), { fault: "fp2 6:00" });
    });

    test("S12 doesn't pulse an alarm that another problem has closed", () => {
      expectChanges(heating("1:00 RAT 40F\n7:00 FP2 130F\n9:00 end"), {
        alarm: "on 1:30",
        fault: "performance 7:30",
      });
    });

    test("S12 counts compressor run only, and ends with the run", () => {
      expectChanges(heating(`0:00 FP2 130F\n5:32 ${Y} off\n7:00 end`), {
        alarm: `on 5:30, off ${seen("5:32")}`,
      });
    });

    test.each([
      ["when it is off", heating, "set performanceMonitor off\n6:00 FP2 130F"],
      ["of cooling's limits in heating", heating, "6:00 FP1 130F, FP2 35F"],
      ["of heating's limit in cooling", cooling, "6:00 FP2 130F"],
      ["of a shorted FP2", heating, "6:00 FP2 shorted"],
      ["in under 30 s", heating, "6:00 FP2 130F\n6:29.995 FP2 100F"],
    ])("S12 doesn't warn %s", (_, running, script) => {
      expectChanges(running(`${script}\n8:00 end`), untroubled);
    });
  });
});
