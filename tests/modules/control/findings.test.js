// What the equipment checks have found outlasts a software restart, and still ends with its cause.
import { play } from "../../support/play";
import { airSource, deluxeD, UNITS } from "./support";
import { checked } from "./watch-support";

const holds = (unit, script) => expect(play(checked(unit, script)).failures).toEqual([]);

test.each([
  ["heating", "off", "FP1", "FP1 40F, FP2 95F"],
  ["cooling", "on", "FP2", "FP1 95F, FP2 45F"],
])("G23 a compressor that is stuck on in %s keeps its air and water", (_, valve, coil, running) => {
  holds(
    deluxeD,
    `set accessory2 water-valve
    6:00 Y1 on, O/W2 ${valve}
    7:30 ${running}
    20:00 Y1 off, O/W2 off
    21:00 ${coil} 20F
    26:00 restart
    26:01..1:00:00 expect problem stuck-on, accessory2 on, fan on, valve ${valve}
    1:00:00 FP1 68F, FP2 70F
    1:40:00 expect problem none, accessory2 off`,
  );
});

describe.each(UNITS)("$name", (unit) => {
  const dead = `0:00 ${unit.Y} on, G on, AMPS 0`;

  test("G23 a dead compressor keeps its alarm and its backup, until it runs", () => {
    holds(
      unit,
      `${dead}
      8:00 restart
      8:02..13:00 expect problem not-running, alarm on, heat1 on
      13:02 AMPS 11
      14:30 expect problem none, compressor on, heat1 off`,
    );
  });

  test.each([
    ["a power cut", "8:00 power off\n8:01 power on"],
    ["a reset", "7:59 command reset\n8:00 restart"],
    [
      "turning the checks off",
      "7:00 set equipmentChecks off\n8:00 restart\n8:01 set equipmentChecks on",
    ],
  ])("G23 %s forgets it", (_, lines) => {
    holds(unit, `${dead}\n${lines}\n8:02..10:00 expect problem none`);
  });
});

test("G23 a unit that runs the wrong way keeps its alarm", () => {
  holds(
    airSource,
    `0:00 Y1 on, SAT 68F, RAT 68F
    6:00 SAT 50F
    18:00 restart
    18:02..22:00 expect problem wrong-way, heat1 on, compressor off`,
  );
});

test("E5 a current that was found just before a restart is kept", () => {
  holds(airSource, "1:00 AMPS 9\n1:15.005 restart\n1:16..1:29 expect problem stuck-on");
});

test("E6 a restart finds nothing against a backup that was never called", () => {
  holds(airSource, "0:00 SAT 68F, RAT 68F\n1:00 restart\n1:00..3:00 expect problem none");
});

test("B11 a dead furnace leaves the call with the compressor", () => {
  holds(
    airSource,
    `set backup furnace
    0:00 Y1 on, W2 on, SAT 60F, RAT 60F
    20:00 restart
    20:02..26:00 expect problem no-backup-heat, heat1 off
    26:00 expect compressor on`,
  );
});

test("B5 an OAT that was far from the idle coil goes on lifting the lockout", () => {
  holds(
    airSource,
    `set compressorLockoutBelow 5F
    0:00 OAT -20F, OCT 41F
    1:00:00 restart
    1:01:00 Y1 on
    1:06:00 expect compressor on, heat1 off, problem sensor`,
  );
});
