import { VirtualFlash } from "../../../../hosts/virtual/flash";
import { recorderService } from "../../../../modules/services/recorder/service";
import { authorizationFor } from "../../../../tools/field/remote/authorization";
import { answer, requestText } from "./http";
import { PASSWORD, WebBoard } from "./web-board";

const CHANGE = { method: "PUT", path: "/api/settings", body: '{"fanOffDelay":"90s"}' };
const challengeOf = (board) => board.get("/api/challenge").json;

function textOf(board, asked = CHANGE, password = PASSWORD) {
  const Authorization = answer(challengeOf(board), asked, password);
  const headers = { Authorization, "Frostline-Time": asked.time };
  return requestText(asked.method, asked.path, { body: asked.body, headers });
}

test("an answer makes a change once, and is no good again, even after a restart", () => {
  const board = new WebBoard().setPassword();
  const text = textOf(board);
  expect(board.exchange(text).json.fanOffDelay).toBe("90s");
  board.console.run("set fanOffDelay 5");
  for (const between of [() => {}, () => challengeOf(board), () => board.rig.restart()]) {
    between();
    expect(board.exchange(text).status).toBe(412);
  }
  expect(board.values.fanOffDelay).toBe("5s");
  expect(board.exchange(textOf(board)).status).toBe(200);
});

test("an answer lapses in a minute, and other clients' questions don't spoil it", () => {
  const board = new WebBoard().setPassword();
  const text = textOf(board);
  challengeOf(board);
  board.run(55_000);
  expect(board.exchange(text).status).toBe(200);
  const held = textOf(board);
  board.run(60_000);
  expect(board.exchange(held).status).toBe(412);
});

test.each([
  ["body", '"90s"', '"10s"', 400],
  ["route", "PUT /api/settings", "POST /api/reset-filter", 401],
  ["time", "2027-01", "2028-01", 401],
  ["update's wishes", "Host:", "Frostline-Update: older\r\nHost:", 401],
])("a request whose %s is changed on its way does nothing", (_, from, to, status) => {
  const board = new WebBoard().setPassword();
  const before = board.values;
  const text = textOf(board, { ...CHANGE, time: "2027-01-15T02:14:00Z" });
  expect(board.exchange(text.replace(from, to)).status).toBe(status);
  expect(board.values).toBe(before);
});

test("wrong answers are slowed as wrong passwords are", () => {
  const board = new WebBoard().setPassword();
  const guess = () => board.exchange(textOf(board, CHANGE, "not the one")).status;
  expect(Array.from({ length: 5 }, guess)).toEqual([401, 401, 401, 401, 429]);
});

test("the project's client gives the same answer, and none to a weak challenge", () => {
  const challenge = challengeOf(new WebBoard().setPassword());
  const ours = (given) =>
    authorizationFor("pässwörd", given, { ...CHANGE, headers: {} }, Buffer.from(CHANGE.body));
  expect(ours(challenge)).toBe(answer(challenge, CHANGE, "pässwörd"));
  for (const flaw of [{ rounds: 1 }, { rounds: 1e9 }, { salt: "" }, { nonce: undefined }]) {
    expect(() => ours({ ...challenge, ...flaw })).toThrow("isn't a Frostline board's");
  }
});

test.each(["/api/log", "/api/log/lockouts"])("%s needs the password", (path) => {
  const board = new WebBoard({ services: [recorderService(new VirtualFlash())] });
  board.run(1000);
  expect([board.get(path).status, board.get("/api/challenge").status]).toEqual([403, 403]);
  board.setPassword();
  expect(board.get(path).status).toBe(401);
  expect(board.exchange(textOf(board, { method: "GET", path })).status).toBe(200);
});
