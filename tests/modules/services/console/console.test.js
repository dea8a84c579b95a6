import { SerialPort } from "../../../../hosts/moddable/serial-port";
import { VirtualFlash } from "../../../../hosts/virtual/flash";
import { MINUTE_MS } from "../../../../modules/base/timeline";
import { decodeUtf8, encodeUtf8 } from "../../../../modules/base/utf8";
import { snapshotOf } from "../../../../modules/model/history";
import { exportSettings, parseSettingsFile } from "../../../../modules/model/settings/export";
import { recorderService } from "../../../../modules/services/recorder/service";
import { boardRig } from "../../../support/board";

const text = (name, more) => ({
  name,
  help: "",
  kind: "text",
  maxLength: 60,
  valid: "text",
  initial: "",
  ...more,
});
const services = [{ settings: [text("label"), text("key", { secret: true })], start() {} }];
const deluxe = (options) =>
  boardRig({ unit: "deluxe-d", randomStart: "0s" }, { services, ...options });
const valuesOf = (rig) => rig.firmware.settings.values;

describe("set and get", () => {
  test.each([
    ["set heaterBanks 1", { heaterBanks: "1" }],
    ["  SET\tHeater_Banks = 0 ", { heaterBanks: "0" }],
    ["set defrostInterval 1.5 h", { defrostInterval: "90min" }],
    ["set fanOffDelay 1,5 min", { fanOffDelay: "90s" }],
    ["set fp1Limit 10 °F, fp2Limit -12C", { fp1Limit: "10F", fp2Limit: "10F" }],
    ["set filterReminder 500 hours", { filterReminder: "500h" }],
    ['set label " a, unit none "', { label: " a, unit none ", unit: "deluxe-d" }],
    ["set key a, unit none", { key: "a, unit none", unit: "deluxe-d" }],
    ["set S1-1 off", { performanceMonitor: "off" }],
    ["set S1-2 off", { compressorStage: "2" }],
    ["set s1-3 OFF", { thermostat: "heat-cool" }],
    ["set S1-4 off", { valveSignal: "b" }],
    ["set S1-5 off", { dehumidify: "on" }],
    ["set S1-7 off, S1-8 off", { boilerless: "on", boilerlessBelow: "50F" }],
    ["set S2-1 off", { accessory1: "night-setback" }],
    ["set S2-4 on, S2-5 off, S2-6 on", { accessory2: "water-valve" }],
    ["set S2-3 off", { accessory1: "damper" }],
    ["set S2-7 off", { hInput: "high-fan" }],
    ["set JW1 cut", { alarmContact: "dry" }],
    ["set jw4 clipped", { alarmContact: "dry" }],
    ["set JW3 cut", { fp1Limit: "10F", fp2Limit: "30F" }],
    ["set C 2 off, C5 off", { compressorStage: "2", freezeTries: "1" }],
  ])("%s", (line, values) => {
    const rig = deluxe();
    expect(rig.type(line)).not.toMatch(/^error/);
    rig.restart();
    expect(valuesOf(rig)).toMatchObject(values);
  });

  test.each([
    ["set heaterBanks 3", 'heaterBanks can\'t be "3"; it takes 2, 1 or 0'],
    ["set valveSignal b, heaterBanks many", "it takes 2, 1 or 0"],
    ["set heaterBank 1", "the nearest is heaterBanks"],
    ["set randomStart 81", "it takes auto or 0s to 80s"],
    ["set fp1Limit -10F", "it takes 30F or 10F"],
    ["set S2-1 off, S2-2 off", "can't be off-off-on"],
    ["set S1-6 off", "S1-6 can't be off; Frostline always works as if it were on"],
    ["set untit deluxe-d", "the nearest is unit"],
    ["set fp1limt 10F", "the nearest is fp1Limit"],
    ["set performance_monitoring off", "the nearest is performanceMonitor"],
    ["set __proto__ 1", "unknown setting"],
    ["set", "needs a name and a value"],
    ["sett unit none", "the nearest is set"],
    ["reset everything", "only filter, history, health or lockout"],
    ["defrost", "only a packaged unit defrosts"],
    [`set label ${"x".repeat(300)}`, "over 240 characters"],
  ])("%.40s is refused, and changes nothing", (line, why) => {
    const rig = deluxe();
    const before = valuesOf(rig);
    expect(rig.type(line)).toMatch(/^error: /);
    expect(rig.type(line)).toContain(why);
    expect(valuesOf(rig)).toBe(before);
    expect(rig.storage.writes).toBe(2);
  });

  test("get lists the unit's own settings, and explains one or a switch", () => {
    const rig = deluxe();
    expect(rig.type("get")).toContain("thermostat heat-pump");
    expect(rig.type("get")).not.toContain("defrostInterval");
    expect(rig.type("get s1-3")).toMatch(/^S1-3 on\nthermostat heat-pump\n.*takes heat-pump or/s);
    expect(rig.type("set quietShift on")).toBe("quietShift on (a deluxe-d doesn't use it)");
  });

  test("no command shows a secret", () => {
    const rig = deluxe();
    const lines = [
      "set key hunter2",
      `set key hunter2${"x".repeat(70)}`,
      "get",
      "get key",
      "export",
    ];
    for (const line of lines) expect(rig.type(line)).not.toContain("hunter2");
    expect(valuesOf(rig).key).toBe("hunter2");
  });
});

describe("export and import", () => {
  test.each(["plain", " padded ", 'a "b" c', '"quoted"', "a # b", "a, unit none", "=x", "é ☃", ""])(
    "carry every setting to another board, with the label %j",
    (label) => {
      const from = deluxe();
      from.firmware.settings.set([
        ["label", label],
        ["S1-4", "off"],
        ["fanOffDelay", "45"],
      ]);
      const to = boardRig({ unit: "packaged-1", heaterBanks: "0", label: "old" }, { services });
      expect(to.type("import", ...from.type("export").split("\n"))).toMatch(/^Imported \d\d /);
      expect(valuesOf(to)).toEqual(valuesOf(from));
    },
  );

  test("a bad line changes nothing, and the lines after it aren't obeyed", () => {
    const rig = deluxe();
    const lines = ["set valveSignal b", "set heaterBanks 9", "factory-reset confirm", "end"];
    expect(rig.type("import", ...lines)).toMatch(/^error: line 2: heaterBanks .*nothing changed$/);
    expect(rig.storage.writes).toBe(2);
  });

  test("cancel changes nothing", () => {
    const rig = deluxe();
    expect(rig.type("import", "set valveSignal b", "cancel")).toBe("Nothing changed.");
    expect(rig.type("get valveSignal")).toMatch(/^valveSignal o/);
  });

  test("a file may be written as people write them", () => {
    const { table, values } = deluxe().firmware.settings;
    const file =
      '\ufeff# mine\r\n\r\nUNIT = Complete C  # the "old" one\r\nset label "a # b" # c\r\n';
    expect(parseSettingsFile(file, table)).toEqual([
      ["unit", "Complete C"],
      ["label", "a # b"],
    ]);
    expect(parseSettingsFile(exportSettings(table, values), table)).toHaveLength(table.length - 1);
    expect(() => parseSettingsFile("# nothing", table)).toThrow("it holds no settings");
    expect(() => parseSettingsFile("unit none\n".repeat(9000), table)).toThrow("over 400 lines");
    expect(() => parseSettingsFile(`unit none\nend${"\n".repeat(500)}x`, table)).toThrow(
      "over 400",
    );
  });
});

describe("commands", () => {
  test("status gives the reason for each output, and changes no pin", () => {
    const rig = deluxe();
    rig.pins.set("Y1", 1);
    rig.run(166_000);
    rig.pins.onWrite = jest.fn();
    expect(rig.type("status")).toMatch(/^compressor +off: resting, 2:14 left$/m);
    expect(JSON.parse(rig.type("status json"))).toMatchObject({ demand: "heating-1" });
    expect(rig.pins.onWrite).not.toHaveBeenCalled();
  });

  test("reset clears a lockout, which history still shows", () => {
    const rig = deluxe();
    expect(rig.type("reset")).toContain("no lockout");
    Object.entries({ Y1: 1, HP: 0 }).forEach((input) => rig.pins.set(...input));
    rig.run(30 * MINUTE_MS);
    rig.pins.set("HP", 1);
    rig.run(1000);
    expect(rig.type("status")).toMatch(/state +lockout/);
    rig.type("reset");
    rig.run(100);
    expect(rig.firmware.status()).toMatchObject({ state: "normal", outputs: { compressor: true } });
    expect(rig.type("history")).toMatch(/hp \(code 2, high pressure\), locked out\n.*inputs Y1 LP/);
  });

  test("test starts and ends test mode", () => {
    const rig = deluxe();
    for (const [line, testMode] of [
      ["test", true],
      ["test off", false],
    ]) {
      rig.type(line);
      rig.run(100);
      expect(rig.firmware.status().testMode).toBe(testMode);
    }
  });

  test("defrost forces one, but only on a running compressor", () => {
    const rig = boardRig({ unit: "packaged-1" });
    expect(rig.type("defrost")).toContain("needs the compressor running in heating");
    rig.pins.set("Y1", 1);
    rig.run(6 * MINUTE_MS);
    rig.type("defrost");
    rig.run(100);
    expect(rig.firmware.status().state).toBe("defrost");
  });

  test("factory-reset needs confirming, stops the unit, and leaves no secret in flash", () => {
    const rig = deluxe();
    Object.entries({ Y1: 1, HP: 0 }).forEach((input) => rig.pins.set(...input));
    rig.run(30 * MINUTE_MS);
    rig.type("set key hunter2", "set label x", "factory-reset");
    expect(valuesOf(rig).unit).toBe("deluxe-d");
    rig.type("factory reset confirm");
    expect(rig.pins.outputs).toBe(0);
    expect([...rig.storage.keys.values()].join()).not.toMatch(/hunter2|hp/);
    rig.restart();
    expect(rig.firmware.status().state).toBe("unconfigured");
    expect(snapshotOf(rig.board.controller.history)).toMatchObject({
      faults: [],
      counters: { fanHours: 0 },
    });
  });

  test("help names every command", () => {
    const names = deluxe().type("help").match(/^\S+/gm);
    const wanted =
      "status get set history health reset test defrost export import factory-reset help version time prove id";
    expect(names.sort()).toEqual(wanted.split(" ").sort());
  });
});

describe("on a serial line", () => {
  /** A UART with the ESP32's 128 bytes of room, which drain at 115200 baud. */
  const LOST = -1;

  function connect(more = []) {
    let [room, heard, typed, onReadable] = [128, Buffer.alloc(0)];
    const retries = [];
    const uart = {
      read: () => (typed === LOST ? LOST : Uint8Array.from(typed).buffer),
      write(buffer) {
        if (buffer.byteLength > room) throw new Error("output full");
        room -= buffer.byteLength;
        heard = Buffer.concat([heard, new Uint8Array(buffer)]);
      },
    };
    const open = (callback) => ((onReadable = callback), uart);
    const rig = deluxe({
      services: [...services, ...more],
      host: { openSerial: () => new SerialPort(open, (it) => retries.push(it)) },
    });
    const type = (bytes) => {
      [typed, heard] = [bytes === LOST ? LOST : Buffer.from(bytes), Buffer.alloc(0)];
      onReadable();
      for (let i = 0; i < 600; i++) {
        room = Math.min(128, room + 57);
        retries.splice(0).forEach((retry) => retry());
        rig.run(5);
      }
      return heard.toString();
    };
    expect(type("")).toMatch(/Type help.*\r\nfrostline> $/);
    return { rig, type };
  }

  test.each(["\r", "\n", "\r\n"])(
    "a line may end with %j, and a long answer comes whole",
    (end) => {
      const { rig, type } = connect();
      const answer = rig.type("export").replaceAll("\n", "\r\n");
      expect(type(`export${end}`)).toBe(`export\r\n${answer}\r\nfrostline> `);
    },
  );

  test("backspace, Ctrl-U, Ctrl-C and arrow keys work as in a terminal", () => {
    const { rig, type } = connect();
    type("set unit none\x03junk\x15set label a°\x7f\x1b[A\x1b[1;5Dé\r");
    expect(valuesOf(rig)).toMatchObject({ unit: "deluxe-d", label: "aé" });
  });

  test.each(["set unit deluxe-d\r", "import\rset unit deluxe-d\rend\r"])(
    "%j waits for the log's checkpoint of the last restart, and other commands don't",
    (second) => {
      const seen = [];
      const start = (controller) => {
        const look = () => void seen.push(controller.log.checkpointing);
        controller.settings.onChange(look);
        controller.addCommand({ name: "look", run: () => (look(), "") });
      };
      const { rig, type } = connect([recorderService(new VirtualFlash()), { start }]);
      type(`set unit complete-c\rlook\r${second}`);
      expect(seen).toEqual([false, true, false]);
      expect(valuesOf(rig).unit).toBe("deluxe-d");
    },
  );

  test("a degree sign from a Latin-1 terminal is understood", () => {
    const { rig, type } = connect();
    type(Buffer.from("set fp1Limit 10°F\r", "latin1"));
    expect(valuesOf(rig).fp1Limit).toBe("10F");
  });

  test("a secret is echoed as stars", () => {
    const { rig, type } = connect();
    expect(type("set key hunter2\r")).toMatch(/^set key \*{7}\r\nkey \(set\)/);
    expect(valuesOf(rig).key).toBe("hunter2");
  });

  test("the start of a line that is too long isn't obeyed", () => {
    const { rig, type } = connect();
    expect(type(`set unit none${" ".repeat(400)}x\r`)).toContain("error: over 240 characters");
    expect(valuesOf(rig).unit).toBe("deluxe-d");
  });

  test.each([
    ["a comment", "# In the hall"],
    ["a value", "set heaterBanks "],
    ["the gap between lines", ""],
  ])("an import is refused if the UART lost bytes in %s", (_, before) => {
    const { rig, type } = connect();
    type(`import\rset valveSignal b\r${before}`);
    expect(type(LOST)).toContain("some was lost");
    expect(type("\x15\rend\r")).toContain("error: some of the paste was lost; nothing changed");
    expect(valuesOf(rig).valveSignal).toBe("o");
    expect(type("import\rset valveSignal b\rend\r")).toContain("Imported 1 setting.");
  });

  test("an import is refused if a flood cut it off in a comment", () => {
    const { rig, type } = connect();
    type("import\rset valveSignal b\r# In the");
    expect(type(" hall".repeat(1300))).toContain("came too fast");
    expect(type("\rend\r")).toContain("nothing changed");
    expect(valuesOf(rig).valveSignal).toBe("o");
  });

  test("an import that lost bytes in a flood isn't made", () => {
    const { rig, type } = connect();
    type("import\rset valveSignal b\r");
    expect(type("set heaterBanks 1\r".repeat(400))).toContain("came too fast");
    expect(type("\rend\r")).toContain("nothing changed");
    expect(valuesOf(rig).valveSignal).toBe("o");
  });
});

test.each(["plain", "é°☃", "𝄞 clef", "%41 100%"])("%s goes to UTF-8 and back", (words) => {
  expect(Buffer.from(encodeUtf8(words))).toEqual(Buffer.from(words));
  expect(decodeUtf8(Buffer.from(words))).toBe(words);
});
