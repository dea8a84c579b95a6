import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { SIGNS } from "../../../../modules/model/problems";
import { freePort } from "../../../../tools/check/bench/web-traffic";
import { Fleet } from "../../../../tools/field/fleet/fleet";
import { Rollout } from "../../../../tools/field/fleet/rollout";
import { compare, parseWanted, planLines } from "../../../../tools/field/fleet/settings";
import { fleetStatus, statusCsv, statusTable } from "../../../../tools/field/fleet/status";
import { frostline, temporaryFolder } from "../../../support/cli";
import { describeWith } from "../../../support/levels";
import { until, useSimulators } from "../../../support/simulator";
import { signed, UPDATE_KEY } from "../../../modules/services/http/update/support";
import { WebBoard } from "../../../modules/services/http/web-board";
import { pbkdf2Sync } from "node:crypto";

const PASSWORD = "correct horse";
const folder = temporaryFolder();
const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

function fileOf(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function hashOf(password) {
  const salt = Buffer.alloc(16);
  return `pbkdf2:1000:${salt.toString("hex")}:${pbkdf2Sync(password, salt, 1000, 32, "sha256").toString("hex")}`;
}

/** Something on the network that isn't a sound board. */
async function impostor(onRequest) {
  const server = createServer(onRequest).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return `127.0.0.1:${server.address().port}`;
}

function fleetOf(hosts, limitMs = 20_000) {
  const fleet = new Fleet(
    hosts.map((it) => ({ name: "", host: it.host ?? it })),
    limitMs,
  );
  return Object.assign(fleet, { password: PASSWORD });
}

test("what a board sends stays text, in a terminal and in a spreadsheet", async () => {
  const answer = {
    state: "normal\u001b[2J",
    version: "=1+1",
    notes: ['a,"b"\n\u009b', 7],
    counters: {},
  };
  const hosts = await Promise.all(
    [JSON.stringify(answer), "null", "<html>"].map((body) =>
      impostor((_, response) => response.end(body)),
    ),
  );
  const rows = await fleetStatus(fleetOf(hosts));
  expect(statusTable(rows)).not.toMatch(/[^\n -~]/);
  expect(parse(statusCsv(rows), { columns: true })).toMatchObject([
    { state: "normal?[2J", version: "'=1+1", notes: 'a,"b"??; ' },
    { health: "unreachable", problem: "its answer isn't a Frostline board's" },
    { health: "unreachable", problem: "its answer isn't a Frostline board's" },
  ]);
});

test("boards are asked all at once, and one that is slow is named", async () => {
  const held = [];
  const hosts = [];
  for (let count = 0; count < 40; count++) {
    // None answers until all have been asked.
    const onRequest = (_, response) => {
      if (held.push(response) === 40) for (const each of held) each.end('{"unit":"none"}');
    };
    hosts.push(await impostor(onRequest));
  }
  expect(planLines(await compare(fleetOf(hosts), []))).toEqual([
    "40 the same, 0 different, 0 unreachable.",
  ]);
  const [slow] = await fleetStatus(fleetOf([await impostor(() => {})], 50));
  expect(slow.problem).toBe("no answer in 0.05 s");
});

test("a warning that leaves the state normal needs attention, and an override doesn't", async () => {
  const notes = [SIGNS["long-defrosts"].title, "setback was set by Modbus RTU"];
  const hosts = await Promise.all(
    notes.map((note) => {
      const answer = { state: "normal", warnings: [], notes: [note], counters: {} };
      return impostor((_, response) => response.end(JSON.stringify(answer)));
    }),
  );
  expect(await fleetStatus(fleetOf(hosts))).toMatchObject([
    { health: "attention", warnings: ["long-defrosts"] },
    { health: "ok", warnings: [] },
  ]);
});

test("a unit in emergency shutdown needs attention, and its problem is named", async () => {
  const board = new WebBoard();
  board.rig.pins.set("ESD", 1);
  board.run(1000);
  const host = await impostor(({ url }, response) => response.end(board.get(url).body));
  const rows = await fleetStatus(fleetOf([host]));
  expect(rows).toMatchObject([{ health: "attention", state: "shutdown", problem: "shutdown" }]);
  expect(statusTable(rows)).toContain("0 ok");
});

test("an update doesn't hide the last fault", async () => {
  const hosts = await Promise.all(
    [["update", "fp1", "hp"], ["update"], ["rollback", "hp"]].map((causes) => {
      const answer = { state: "normal", counters: {}, faults: causes.map((cause) => ({ cause })) };
      return impostor((_, response) => response.end(JSON.stringify(answer)));
    }),
  );
  const rows = await fleetStatus(fleetOf(hosts));
  expect(rows.map(({ lastFault }) => lastFault)).toEqual(["fp1", "", "rollback"]);
});

test("update sends no password to a device that isn't a board", async () => {
  const heard = [];
  const host = await impostor(({ headers }, response) => {
    heard.push(headers.authorization);
    response.end("{}");
  });
  const rollout = new Rollout(fleetOf([host]), signed(), { waitMs: 0, atOnce: 4, say() {} });
  expect(await rollout.run()).toEqual([
    { done: false, words: "its answer isn't a Frostline board's" },
  ]);
  expect(heard).toEqual([undefined]);
});

describe("apply, to a device that says it is a board on 0.2.0", () => {
  const heard = [];
  let run;
  beforeAll(async () => {
    const host = await impostor(({ method, url, headers }, response) => {
      if (method === "PUT") heard.push(headers.authorization);
      const fp1Limit = method === "PUT" ? "10F" : "30F";
      response.statusCode = url === "/api/settings" ? 200 : 404;
      response.end(JSON.stringify({ unit: "deluxe-d", fp1Limit }));
    });
    const files = [fileOf("loose.txt", "fp1Limit 10F"), "--hosts", fileOf("old.txt", host)];
    run = (...more) => frostline(["fleet", "apply", ...files, "-y", "--password", "hush", ...more]);
  });

  test("--yes doesn't cover a protection that is loosened", async () => {
    const { status, stdout } = await run("--plain-password", "--allow", "fp2Limit");
    expect(stdout).toMatch(/! fp1Limit: 30F -> 10F \(loosens a protection\)[^]*--allow fp1Limit/);
    expect([status, heard]).toEqual([1, []]);
  });

  test("the password itself is sent only when the user says so", async () => {
    expect((await run("--allow", "fp1Limit")).stdout).toContain("the password wasn't sent");
    expect(heard).toEqual([]);
    expect((await run("--allow", "fp1-limit, role", "--plain-password")).status).toBe(0);
    expect(heard).toEqual([`Basic ${btoa(":hush")}`]);
  });
});

test("a settings file that is cut short is refused, and a secret is named", () => {
  const cut =
    "# Frostline settings. On the console, type import and paste this.\nset unit deluxe-d";
  expect(() => parseWanted(cut)).toThrow('stops before its "end"');
  expect(parseWanted("mqttPassword hush\nmqttPort 1884")).toEqual({
    changes: [["mqttPort", "1884"]],
    secrets: ["mqttPassword"],
  });
});

test.each(["diff", "apply"])("%s doesn't end with 0 on a file that has a secret", async (verb) => {
  const host = await impostor((_, response) => response.end('{"unit":"deluxe-d"}'));
  const run = (text) =>
    frostline(["fleet", verb, fileOf("wanted.txt", text), "--hosts", fileOf("one.txt", host)]);
  expect((await run("unit deluxe-d")).status).toBe(0);
  expect(await run("unit deluxe-d\nmqttPassword hush")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("mqttPassword is a secret, so it can't be compared"),
  });
});

describeWith("sdk")("a fleet of simulators", () => {
  const start = useSimulators();

  async function startBoard(more = {}, options = {}) {
    const port = await freePort();
    const usual = {
      unit: "deluxe-d",
      randomStart: "0s",
      password: hashOf(PASSWORD),
      updateKey: UPDATE_KEY,
    };
    const simulator = await start({
      port,
      settings: Object.entries({ ...usual, ...more }),
      ...options,
    });
    return Object.assign(simulator, { port, host: `127.0.0.1:${port}` });
  }

  const versionsOf = async (boards) => (await fleetStatus(fleetOf(boards))).map((it) => it.version);
  const roll = async (boards, pace) => {
    const rollout = new Rollout(fleetOf(boards), signed(), {
      waitMs: 0,
      atOnce: 4,
      say() {},
      ...pace,
    });
    return { words: (await rollout.run()).map(({ words }) => words), stopped: rollout.stopped };
  };

  test("status names the board that is off and the one that needs a look", async () => {
    const [well, blank, off] = [
      await startBoard(),
      await startBoard({ unit: "none" }),
      await startBoard(),
    ];
    await off.stop();
    const hosts = fileOf(
      "hosts.txt",
      `localhost:${well.port} Hall\n${blank.host}\n${off.host} Attic`,
    );
    const all = await frostline(["fleet", "status", "--hosts", hosts, "--timeout", "20"]);
    expect(all.status).toBe(1);
    expect(all.stdout).toMatch(
      /\n {3}Hall \(localhost:\d+\) +normal +standby +- +- +- +0\.0 +0\.0 +\d/,
    );
    expect(all.stdout).toMatch(/\n! +127\S+ +unconfigured/);
    expect(all.stdout).toContain(
      `Attic (${off.host}): nothing answers at its address\n1 ok, 1 needing`,
    );
    const one = await frostline(["fleet", "--hosts", "-", "status", "--json"], {
      input: well.host,
    });
    expect([one.status, JSON.parse(one.stdout)]).toMatchObject([
      0,
      [{ health: "ok", unit: "deluxe-d" }],
    ]);
  });

  test("apply changes what the network may, and names everything else", async () => {
    const model = await startBoard({ fanOffDelay: "90s", hostname: "model" });
    const plain = await startBoard({ hostname: "plain" });
    const own = await startBoard({ password: hashOf("its own one"), mqttPort: "1884" });
    const stranger = await startBoard({ password: hashOf("nobody knows") });
    const rows = [model, plain, own, stranger].map(
      ({ host }, at) => `${"ABCD"[at]},${host},${at === 2 ? "its own one" : ""}`,
    );
    const hosts = fileOf("hosts.csv", ["Name,Host,Password", ...rows].join("\r\n"));
    const shared = await model.command("export --shared");
    const args = [
      "fleet",
      "apply",
      fileOf("shared.txt", shared),
      "--hosts",
      hosts,
      "--password",
      PASSWORD,
      "--timeout",
      "20",
    ];

    const shown = await frostline(args);
    expect(shown.stdout).toMatch(/^B \(.*\n {2}fanOffDelay: \S+ -> 90s\nC /);
    expect(shown.stdout).toContain("  mqttPort: 1884 -> 1883 (needs the owner's key)\n");
    expect(shown.stdout).toContain("1 the same, 3 different, 0 unreachable.\nNothing changed.");
    expect(await plain.command("get fanOffDelay")).not.toContain("fanOffDelay 90s");

    const made = await frostline([...args, "--yes"]);
    expect([made.status, ...made.stdout.trimEnd().split("\n").slice(-3)]).toEqual([
      1,
      `B (${plain.host}): 1 changed`,
      `C (${own.host}): 1 changed; still different: mqttPort`,
      expect.stringMatching(/^D .*: failed: .*password/),
    ]);
    const wanted = parseWanted(`${shared.replace(/end$/, "")}hostname model\npinY1 in3\nend`);
    expect(planLines(await compare(fleetOf([plain]), wanted.changes)).slice(1, 3)).toEqual([
      "  pinY1: -> in3 (this board has no such setting)",
      "  hostname: plain -> model (needs the owner's key)",
    ]);
  });

  test("update goes one board first, past those that are off, busy or have another password", async () => {
    const off = await startBoard();
    const stranger = await startBoard({ password: hashOf("nobody knows") });
    const busy = await startBoard({}, { inputs: { W1: 1 } });
    const boards = [
      await startBoard(),
      await startBoard(),
      await startBoard({}, { version: "9.0.0" }),
    ];
    await off.stop();
    await until(async () => (await busy.status()).demand !== "standby");
    const said = [];
    expect(await roll([off, stranger, busy, ...boards], { say: (it) => said.push(it) })).toEqual({
      stopped: "",
      words: [
        "nothing answers at its address",
        expect.stringMatching(/^not updated: .*password/),
        "not updated, as its unit stayed busy",
        "updated to 9.0.0",
        "updated to 9.0.0",
        "has 9.0.0 already",
      ],
    });
    const steps = said.filter((it) => !it.startsWith(stranger.host)).map((it) => it.split(" ")[1]);
    expect(steps).toEqual(["sending", "sent;", "running", "sending", "sent;", "running"]);
    expect(await versionsOf(boards)).toEqual(["9.0.0", "9.0.0", "9.0.0"]);
  });

  test("update stops at a rollback", async () => {
    const failing = { updatesFail: true };
    const boards = [
      await startBoard({}, failing),
      await startBoard({}, failing),
      await startBoard({}, failing),
    ];
    const { words, stopped } = await roll(boards);
    expect(stopped).toMatch(/rolled back$/);
    expect(words.map((it) => it.split(/[:,]/)[0]).sort()).toEqual([
      "not updated",
      "not updated",
      "rolled back",
    ]);
  });
});
