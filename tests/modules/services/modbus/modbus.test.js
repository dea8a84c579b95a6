import { MINUTE_MS } from "../../../../modules/base/timeline";
import { VERSION } from "../../../../modules/base/version";
import { OPEN_F, SHORTED_F } from "../../../../modules/model/sensors/sensor";
import { GRACE_MS, MOST_CLIENTS } from "../../../../modules/services/modbus/tcp";
import { FRAME_MS, IDLE_MS } from "../../../../modules/services/modbus/tcp-client";
import { Building, hex, rtuFrame, tcpFrame, words } from "../../../support/building/building";

const NO_VALUE = -32768;
const READ_VERSION = [4, ...words(0, 1)];
const VERSION_ANSWER = [4, 2, 0, 1];
const WRITES = { networkWrites: "on" };

describe("registers", () => {
  test("the first is the map's version, and the rest follow the unit", () => {
    const board = new Building().set({ Y1: 1, FP1: -4.56 }).run(MINUTE_MS);
    // The version, heating-1, normal and no fault, each with its quality.
    expect(board.registers(1, 8)).toEqual([1, 0, 5, 0, 9, 0, 1, 0]);
    expect(board.registers(81, 2)).toEqual([-46, 0]);
    expect(board.registers(181, 1)).toEqual([240]);
    const [major, , minor, , patch] = board.registers(183, 5);
    expect([major, minor, patch].join(".")).toBe(VERSION);
    expect(board.modbus(3, ...words(0, 125)).slice(1, 170)).toEqual(
      board.modbus(4, ...words(0, 125)).slice(1, 170),
    );
  });

  test.each([
    [OPEN_F, 2],
    [SHORTED_F, 3],
  ])("a sensor that reads %d has no number, and quality %d", (FP2, quality) => {
    expect(new Building().set({ FP2 }).registers(83, 2)).toEqual([NO_VALUE, quality]);
  });

  test("a problem reads the same at every poll, while the alarm relay pulses", () => {
    const board = new Building().set({ Y1: 1, "O/W2": 1, FP1: 130 }).run(7 * MINUTE_MS);
    const poll = (first, count) =>
      new Set(Array.from({ length: 60 }, () => board.run(730).registers(first, count).join()));
    expect(poll(61, 1)).toEqual(new Set(["0", "1"]));
    // The problem is weak, with no alarm and a notice.
    expect(poll(21, 6)).toEqual(new Set(["19,0,0,0,1,0"]));
  });

  test("what the unit lacks is marked as absent", () => {
    const board = new Building();
    expect(board.registers(51, 2)).toEqual([NO_VALUE, 1]);
    expect(board.registers(135, 2)).toEqual([-1, -1]);
  });

  test("a total takes both of its pair, high word first", () => {
    const board = new Building({ modbusAddress: "off", bacnetPort: "off" });
    board.link.poll = () => false;
    board.run(700 * 60 * MINUTE_MS);
    expect(board.registers(121, 2)).toEqual([1, 70_000 - 65_536]);
    expect(board.registers(122, 1)).toEqual([70_000 - 65_536]);
  });

  test.each([1, 2])("function %d gives the binary points by their ids", (code) => {
    const board = new Building().set({ G: 1, Y2: 1 });
    // From 100: Y2 and G, then the closed HP and LP.
    expect(board.modbus(code, ...words(99, 19))).toEqual([code, 3, 0b100, 0b10000010, 0b1]);
  });

  test.each([
    ["an unknown function", "2b 0e 01 00", 1],
    ["a count of 0", "04 0000 0000", 3],
    ["126 registers", "04 0000 007e", 3],
    ["a read past the end", "04 01ff 0002", 2],
    ["a request that is cut short", "04 0000", 3],
    ["a write to a relay's register", "06 0028 0001", 2],
    ["a write to a relay's coil", "05 0013 ff00", 2],
    ["a write to a quality", "06 00ad 0001", 2],
    ["a coil that is neither on nor off", "05 0055 0001", 3],
    ["a 2 for a binary point", "06 00ac 0002", 3],
    ["lengths that disagree", "10 00ac 0001 04 0001", 3],
    ["a reset with no lockout", "05 004f ff00", 4],
  ])("%s gets its exception", (_, request, exception) => {
    const bytes = hex(request);
    expect(new Building(WRITES).modbus(...bytes)).toEqual([bytes[0] | 0x80, exception]);
  });

  test.each(["05 0055 ff00", "06 00ac 0001", "0f 0055 0001 01 01", "10 00ac 0002 04 0001 0000"])(
    "%s sheds the heat, but only with networkWrites on",
    (request) => {
      const bytes = [...hex(request)];
      const board = new Building();
      expect(board.modbus(...bytes)).toEqual([bytes[0] | 0x80, 1]);
      expect(board.rig.type("network")).toMatch(/shedHeat from Modbus at .*: networkWrites is off/);
      board.rig.type("set networkWrites on");
      expect(board.modbus(...bytes)).toEqual(bytes.slice(0, 5));
      expect(board.registers(173, 1)).toEqual([1]);
      expect(board.notes).toEqual([expect.stringContaining("set by Modbus at 192.168.1.9")]);
    },
  );

  test.each(["05 004f 0000", "06 00ac 0002"])("%s is refused while writes are off", (request) => {
    const bytes = hex(request);
    expect(new Building().modbus(...bytes)).toEqual([bytes[0] | 0x80, 1]);
  });

  test("the shared temperature is signed tenths, and no value ends it", () => {
    const board = new Building({ ...WRITES, unit: "air-source" });
    board.modbus(6, ...words(174, -125));
    expect(board.rig.firmware.overrides.outdoor).toBe(-12.5);
    expect(board.registers(175, 2)).toEqual([-125, 0]);
    expect(board.modbus(6, ...words(174, 1401))).toEqual([0x86, 3]);
    board.modbus(6, ...words(174, NO_VALUE));
    expect(board.registers(175, 2)).toEqual([NO_VALUE, 1]);
  });
});

describe("TCP", () => {
  test("requests may come in pieces, or several at once", () => {
    const board = new Building();
    const connection = board.connect();
    for (const byte of tcpFrame(READ_VERSION)) {
      connection.send([byte]);
      board.run(30);
    }
    connection.send(tcpFrame(READ_VERSION)).send(tcpFrame(READ_VERSION));
    const answers = Buffer.concat(Array(3).fill(tcpFrame(VERSION_ANSWER)));
    expect(board.run(100).received(connection)).toEqual(answers);
  });

  test.each([
    ["another protocol", "0001 0001 0006 01 0400000001", 50],
    ["a length that is too long", "0001 0000 0100 01", 50],
    ["half a request", "0001 0000 0006 01 04", FRAME_MS + 50],
    ["nothing", "", IDLE_MS + 50],
  ])("a client that sends %s is dropped", (_, bytes, afterMs) => {
    const board = new Building({ modbusAddress: "off" });
    const connection = board.connect().send(hex(bytes));
    board.run(afterMs);
    expect(connection).toMatchObject({ closed: true, received: "", misuses: [] });
  });

  test("a client that stops reading is dropped, and holds no other up", () => {
    const board = new Building();
    const deaf = board.connect();
    for (let count = 0; count < 20; count++) deaf.send(tcpFrame([4, ...words(0, 125)]));
    expect(board.run(500).registers(1, 1)).toEqual([1]);
    expect(deaf.closed).toBe(false);
    board.run(FRAME_MS);
    expect(deaf.closed).toBe(true);
  });

  test("clients that never pause are answered in turn, and one may come after the last has gone", () => {
    const board = new Building();
    const clients = Array.from({ length: MOST_CLIENTS }, () => board.connect());
    for (let count = 0; count < 50; count++) {
      for (const client of clients) client.send(tcpFrame(READ_VERSION));
    }
    const answersIn = (durationMs) => {
      board.run(durationMs);
      return clients.map((client) => board.received(client).length / 11);
    };
    // Until each has been looked at.
    answersIn(25);
    const counts = answersIn(10);
    expect(Math.min(...counts)).toBeGreaterThan(0);
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
    for (const client of clients) client.hangUp();
    expect(board.run(FRAME_MS + 1000).registers(1, 1)).toEqual([1]);
  });

  test("short of memory, it keeps one client", () => {
    const board = new Building();
    board.sockets.shortOfMemory = true;
    expect([board.connect().closed, board.connect().closed]).toEqual([false, true]);
    board.run(GRACE_MS);
    expect(board.registers(1, 1)).toEqual([1]);
  });

  test("when every place is taken, only a quiet client gives way", () => {
    const board = new Building();
    const [first, ...others] = Array.from({ length: MOST_CLIENTS }, () => board.connect());
    expect(board.connect().closed).toBe(true);
    board.run(GRACE_MS);
    expect(board.registers(1, 1)).toEqual([1]);
    expect([first, ...others].map(({ closed }) => closed)).toEqual([true, false, false]);
  });
});

describe("RTU", () => {
  const REQUEST = rtuFrame(7, READ_VERSION);
  const ANSWER = rtuFrame(7, VERSION_ANSWER);

  test("the CRC is the standard's", () => {
    expect(rtuFrame(1, hex("03 0000 000a"))).toEqual(hex("01 03 0000 000a c5cd"));
  });

  test.each([
    ["alone", [REQUEST]],
    ["with a long pause inside it", [REQUEST.subarray(0, 3), ...Array(5), REQUEST.subarray(3)]],
    ["straight after another unit's answer", [Buffer.concat([rtuFrame(8, [4, 2, 7, 4]), REQUEST])]],
    ["after noise", [Buffer.alloc(256, 7), Buffer.alloc(256), REQUEST]],
  ])("a request is answered %s", (_, pieces) => {
    expect(new Building().rtu(...pieces)).toEqual([ANSWER]);
  });

  test("another unit's request, and each with one wrong bit, get no answer", () => {
    const board = new Building();
    expect(board.rtu(rtuFrame(8, READ_VERSION))).toEqual([]);
    for (let bit = 0; bit < 8 * REQUEST.length; bit++) {
      const damaged = Buffer.from(REQUEST);
      damaged[bit >> 3] ^= 1 << (bit & 7);
      expect(board.rtu(damaged)).toEqual([]);
    }
  });

  test("an unknown function gets its exception", () => {
    expect(new Building().rtu(rtuFrame(7, [0x11]))).toEqual([rtuFrame(7, [0x91, 1])]);
  });

  test("a broadcast write acts, and gets no answer", () => {
    const board = new Building(WRITES);
    expect(board.rtu(Buffer.from([9]), rtuFrame(0, hex("10 00ac 0001 02 0001")))).toEqual([]);
    expect(board.notes).toEqual([expect.stringContaining("set by Modbus RTU")]);
  });

  test("a transceiver that hears itself doesn't renew a write for ever", () => {
    const board = new Building(WRITES);
    const write = rtuFrame(7, hex("06 00ac 0001"));
    board.line.echoes = true;
    expect([board.rtu(write), board.rtu(write)]).toEqual([[write], [write]]);
  });

  test("the answer waits for three and a half characters of silence", () => {
    const board = new Building({ modbusBaud: "1200" });
    board.line.coming.push(REQUEST);
    expect([board.run(32).line.sent.length, board.run(20).line.sent.length]).toEqual([0, 1]);
  });

  test("the line follows the settings, and its trouble is in the status", () => {
    const board = new Building();
    expect(board.line.format).toEqual([19_200, "even"]);
    board.rig.type("set modbusBaud 9600, modbusParity none, modbusAddress 8");
    expect(board.line.format).toEqual([9600, "none"]);
    expect(board.rtu(rtuFrame(8, READ_VERSION))).toEqual([rtuFrame(8, VERSION_ANSWER)]);
    board.line.problem = "it broke";
    expect(board.notes).toEqual(["Modbus RTU isn't available: it broke"]);
    board.rig.type("set modbusAddress off");
    expect([board.line.format, board.notes]).toEqual([undefined, []]);
  });
});

test("until they are set, and once they are off again, the protocols open and run nothing", () => {
  const board = new Building({ modbusPort: "off", modbusAddress: "off", bacnetPort: "off" });
  const ports = () => board.sockets.ports.map(({ port }) => port);
  const isQuiet = () => board.run(10_500).rig.firmware.timers.nextMs > board.rig.nowMs + 100;
  expect([ports(), board.line.format, isQuiet()]).toEqual([[5353], undefined, true]);
  board.rig.type("set modbusPort 502, modbusAddress 1, bacnetPort 47808");
  const connection = board.connect();
  expect([ports(), isQuiet()]).toEqual([[5353, 502, 47808], false]);
  board.rig.type("set modbusPort off, modbusAddress off, bacnetPort off");
  expect([ports(), connection.closed, isQuiet()]).toEqual([[5353], true, true]);
});
