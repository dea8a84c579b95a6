import fc from "fast-check";
import { FakeRadio } from "./fakes";
import { UNIT, WebBoard } from "./web-board";

const NETWORK = { ...UNIT, wifiName: "Home", wifiPassword: "wifi secret" };

function boardOn(radio = new FakeRadio(), settings = NETWORK) {
  const board = new WebBoard({ radio, settings });
  board.run(5000);
  return { board, radio };
}

describe("Wi-Fi", () => {
  test("is off, with no port open and nothing to do, until a network is named", () => {
    const { board } = boardOn(new FakeRadio(), UNIT);
    expect(board.platform).toMatchObject({ radiosOpened: 0, ports: [] });
    expect(board.firmware.timers.nextMs).toBeGreaterThan(60_000);
    expect(board.console.run("network")).toMatch(/^Wi-Fi: off.*\nPage: off\nPassword: none$/);
  });

  test("a host with no port serves nothing", () => {
    expect(new WebBoard({ web: undefined }).platform.ports).toEqual([]);
  });

  test("is set from the console, and the page follows", () => {
    const { board, radio } = boardOn(new FakeRadio(), UNIT);
    board.console.run("set wifiName Café, upstairs");
    board.console.run("set wifiPassword wifi, secret");
    board.run(5000);
    expect(radio.joins).toMatchObject([
      { name: "Café, upstairs", password: "wifi, secret", hostname: "frostline" },
    ]);
    expect(board.console.run("network")).toContain(
      "Page: http://frostline.local/ or http://192.168.1.40/",
    );
    expect(board.get("/api/status").status).toBe(200);
  });

  test("tries for ever with a growing pause, and comes back by itself", () => {
    const { board, radio } = boardOn();
    radio.inRange = false;
    board.run(600_000);
    expect(board.notes).toEqual([expect.stringMatching(/^Wi-Fi is down: no answer/)]);
    const gaps = radio.joins.slice(2).map(({ ms }, at) => (ms - radio.joins[at + 1].ms) / 1000);
    expect(gaps.slice(0, 7)).toEqual([22, 24, 28, 36, 52, 80, 80]);
    radio.inRange = true;
    board.run(82_000);
    expect(board.notes).toEqual([]);
    expect(board.platform).toMatchObject({ radiosOpened: 1, ports: [80] });
  });

  test("recovers from a radio that throws and from a port that won't open", () => {
    const { board, radio } = boardOn(Object.assign(new FakeRadio(), { throwing: true }));
    expect(board.notes).toEqual(["Wi-Fi is down: the radio broke"]);
    radio.throwing = false;
    board.platform.refusesToListen = true;
    board.run(10_000);
    expect(board.notes).toEqual(["the service page isn't available: bind failed"]);
    board.platform.refusesToListen = false;
    board.run(2000);
    expect(board.get("/api/status").json.notes).toEqual([]);
  });

  test("rejoins for a change of its own settings only, and leaves when the name is cleared", () => {
    const { board, radio } = boardOn();
    for (const change of ["dehumidify on", "hostname attic", 'wifiName ""']) {
      board.console.run(`set ${change}`);
      board.run(5000);
    }
    expect(radio.joins.map(({ hostname }) => hostname)).toEqual(["frostline", "attic"]);
    expect(radio).toMatchObject({ joined: false, group: undefined });
    expect(board.notes).toEqual([]);
  });

  test.each(["hostname a.local", "hostname -a", 'hostname ""', "wifiPassword short"])(
    "set %s is refused",
    (change) => expect(new WebBoard().console.run(`set ${change}`)).toMatch(/^error: .* it takes/),
  );
});

describe("the .local name", () => {
  const NAME = "09 66726f73746c696e65 05 6c6f63616c 00";
  const ANSWER = `0000 8400 0000 0001 0000 0001 ${NAME} 0001 8001 00000078 0004 c0a80128
    c00c 002f 8001 00000078 0005 c00c 00 01 40`;
  const PROBE = `0000 0000 0001 0000 0001 0000 ${NAME} 00ff 0001
    ${NAME} 0001 0001 00000078 0004 c0a80128`;
  const plain = (hex) => hex.replace(/\s/g, "");
  const from = (hex, port = 5353) => {
    return { bytes: new Uint8Array(Buffer.from(plain(hex), "hex")), address: "192.168.1.9", port };
  };
  const query = (name, fields = "0001 0001") => `abcd 0000 0001 0000 0000 0000 ${name} ${fields}`;
  const hexOf = ({ bytes }) => Buffer.from(bytes).toString("hex");

  function answersTo(...datagrams) {
    const { radio } = boardOn();
    radio.sent = [];
    radio.hear(...datagrams);
    return radio.sent.map((sent) => [hexOf(sent), `${sent.address}:${sent.port}`]);
  }

  test("is probed three times and then announced twice", () => {
    const { radio } = boardOn();
    expect(radio.group).toMatchObject({ address: "224.0.0.251", port: 5353 });
    expect(radio.sent.map(hexOf)).toEqual([PROBE, PROBE, PROBE, ANSWER, ANSWER].map(plain));
    expect(radio.sent.map(({ ms }) => ms - radio.sent[0].ms)).toEqual([0, 250, 500, 750, 1750]);
  });

  test("is given to the group, at most once a second, in any letter case", () => {
    const question = from(query(NAME.replace("66", "46")));
    expect(answersTo(question, question)).toEqual([[plain(ANSWER), "224.0.0.251:5353"]]);
  });

  test("is found behind another question, through a pointer", () => {
    const packet = `0000 0000 0002 0000 0000 0000 02 7476 05 6c6f63616c 00 0001 0001
      09 66726f73746c696e65 c00f 001c 8001`;
    expect(answersTo(from(packet))).toEqual([[plain(ANSWER), "192.168.1.9:5353"]]);
  });

  test("is given to an ordinary DNS client with its own number and question", () => {
    const answer = `abcd 8400 0001 0001 0000 0000 ${NAME} 0001 0001
      ${NAME} 0001 0001 0000000a 0004 c0a80128`;
    expect(answersTo(from(query(NAME), 40_000))).toEqual([[plain(answer), "192.168.1.9:40000"]]);
  });

  test("other names, other types, its own echo and a pointer loop get no answer", () => {
    expect(answersTo(from(query(NAME.replace("66", "67"))), from(query("c00c")))).toEqual([]);
    expect(answersTo(from(query(NAME, "0010 0001")), from(ANSWER))).toEqual([]);
  });

  test("is given up while another device has it, and the status says so", () => {
    const { board, radio } = boardOn();
    radio.sent = [];
    radio.hear(from(ANSWER.replace("c0a80128", "c0a80129")), from(query(NAME)));
    board.run(60_000);
    expect(radio.sent).toEqual([]);
    expect(board.notes).toEqual(["another device has this board's name; set hostname"]);
    board.run(20_000);
    expect([radio.sent.length, board.notes]).toEqual([5, []]);
  });

  test("is announced again for a new address", () => {
    const { board, radio } = boardOn();
    radio.lease = "10.0.0.7";
    board.run(5000);
    expect(hexOf(radio.sent.at(-1))).toBe(plain(ANSWER).replace("c0a80128", "0a000007"));
  });

  test("no packet makes it fail, and a flood is drained", () => {
    const { board, radio } = boardOn();
    const damaged = fc
      .tuple(fc.constantFrom(ANSWER, PROBE, query(NAME)), fc.nat(60), fc.nat(255), fc.nat(90))
      .map(([hex, at, byte, length]) =>
        from(hex)
          .bytes.fill(byte, at, at + 1)
          .slice(0, length),
      );
    const packets = fc.array(fc.oneof(damaged, fc.uint8Array({ maxLength: 1500 })));
    const property = fc.property(packets, (all) => {
      radio.hear(...all.map((bytes) => ({ ...from(""), bytes })));
      expect(radio.group.queue).toEqual([]);
      expect(board.notes.join()).not.toContain("failed");
    });
    fc.assert(property, { numRuns: 300 });
  });
});
