import { fromHex } from "../../base/bytes";
import { parseDate } from "../../base/dates";
import { freeze, freezeGenerators } from "../../base/freeze";
import { InputError, quote } from "../../base/input-error";
import { findName, needName } from "../../base/names";
import type { Work } from "../../base/scheduler";
import { bytesOf } from "../../base/utf8";
import { boardId } from "../../model/board-id";
import type { Controller } from "../../model/controller";
import { openLog } from "../../model/log";
import { hasPoint, POINTS } from "../../model/points";
import type { Request as Asked } from "../../model/requests";
import { type Change, namesOf } from "../../model/settings/changes";
import { overrideRequest } from "../../model/typed-overrides";
import { NETWORK_SETTINGS } from "../../net/settings";
import { CHALLENGE_PATH, textToSign } from "./challenge";
import { parseFlatJson } from "./flat-json";
import { LOCKOUTS_PATH, LOG_PATH, UPDATE_PATH } from "./limits";
import { KEEP_PATH, type NetworkTrial } from "./network-trial";
import { needSignature } from "./owner";
import type { Answered, Password } from "./password";
import type { Platform } from "./platform";
import { HttpError } from "./refusal";
import { type Body, isOpen, type Request } from "./request";
import { Download, type Response } from "./response";
import { checkHost, checkOrigin } from "./same-site";
import type { Site } from "./server";
import type { Updates } from "./update/updates";

/** What a POST to each button's route asks of the gate. */
const PRESSES = freeze(
  Object.fromEntries(
    POINTS.flatMap(({ key, press }) => (press ? [[`/api/${key}`, press.request]] : [])),
  ),
);

const RESET_HEALTH_PATH = "/api/reset-health";
const OVERRIDES_PATH = "/api/overrides";
const OVERRIDES = freeze(POINTS.filter(({ override }) => override));

export const ROUTES: Readonly<Record<string, readonly string[]>> = freeze({
  "/": ["GET", "HEAD"],
  "/api/status": ["GET", "HEAD"],
  "/api/history": ["GET", "HEAD"],
  "/api/health": ["GET", "HEAD"],
  [RESET_HEALTH_PATH]: ["POST"],
  [LOG_PATH]: ["GET", "HEAD"],
  [LOCKOUTS_PATH]: ["GET", "HEAD"],
  "/api/settings": ["GET", "HEAD", "PUT"],
  [OVERRIDES_PATH]: ["GET", "HEAD", "PUT"],
  [CHALLENGE_PATH]: ["GET", "HEAD"],
  [KEEP_PATH]: ["POST"],
  [UPDATE_PATH]: ["GET", "HEAD", "POST"],
  ...Object.fromEntries(Object.keys(PRESSES).map((path) => [path, ["POST"]])),
});

const NO_PAGE =
  "this firmware was built without the service page; build it with the frostline command, " +
  "or use /api/status";

/** The page and the API. Every write needs the password, and so does the log. */
export class Api implements Site {
  private id: string | undefined;

  constructor(
    private readonly controller: Controller,
    private readonly password: Password,
    private readonly platform: Platform,
    private readonly trial: NetworkTrial,
    private readonly updates: Updates | undefined,
  ) {}

  *respond(request: Request): Work<Response> {
    checkHost(request, this.controller.settings.of(NETWORK_SETTINGS));
    const path = routeOf(request);
    if (isOpen(request)) return { status: 200, body: this.read(path) };
    checkOrigin(request);
    const answered = yield* this.password.check(request);
    this.noteTime(request.headers["frostline-time"]);
    yield;
    return { status: 200, body: yield* this.guarded(path, request, answered) };
  }

  private noteTime(text: string | undefined): void {
    if (!text) return;
    try {
      this.controller.submit({ kind: "set-time", utcMs: parseDate(text), giver: "browser" });
    } catch (error) {
      // A client whose clock is wrong may still make its change.
      if (!(error instanceof InputError)) throw error;
    }
  }

  private read(path: string): object {
    const { history } = this.controller;
    if (path === "/api/status") {
      // A board whose flash can't keep an id must still give its status.
      if (!this.id) this.controller.shielded(() => (this.id = boardId(this.controller)));
      return {
        version: this.controller.version,
        id: this.id,
        ...this.controller.snapshot().status,
      };
    }
    if (path === "/api/history") return { ...history.summary(), faults: history.faults() };
    if (path === "/api/health") return this.controller.health();
    if (path === "/api/settings") return this.openSettings();
    if (path === OVERRIDES_PATH) return this.overrides();
    if (path === UPDATE_PATH) return this.needUpdates().report();
    if (path === CHALLENGE_PATH) return this.password.challenge();
    const page = this.platform.page();
    if (!page) throw new HttpError(404, NO_PAGE);
    return page;
  }

  private *guarded(path: string, request: Request, answered: Answered | undefined): Work<object> {
    if (path === LOG_PATH) return new Download(openLog(this.controller.log, "whole"));
    if (path === LOCKOUTS_PATH) return new Download(openLog(this.controller.log, "lockouts"));
    if (path === UPDATE_PATH) return yield* this.needUpdates().receive(request);
    if (path === "/api/settings") {
      const signature = request.headers["frostline-signature"];
      if (signature !== undefined) yield* this.checkSignature(signature, answered);
      const changes = yield* this.changesIn(request.body);
      if (signature) this.trial.apply(changes);
      else this.controller.submit({ kind: "set", changes });
      return this.read(path);
    }
    if (path === OVERRIDES_PATH) {
      yield* this.override(request.body);
      return this.overrides();
    }
    if (path === KEEP_PATH) this.trial.keep();
    else if (path === RESET_HEALTH_PATH) this.controller.submit({ kind: "reset-health" });
    else this.controller.submit(PRESSES[path]);
    return { ok: true };
  }

  private *checkSignature(signature: string, answered: Answered | undefined): Work {
    if (!answered || !/^[\da-f]{128}$/i.test(signature)) {
      throw new InputError("a signature is 128 hex digits, and goes with an answer to a challenge");
    }
    const { controller, platform } = this;
    const signed = bytesOf(textToSign(boardId(controller), answered.nonce, answered.digest));
    yield* needSignature(controller, platform.cryptography, signed, fromHex(signature));
  }

  /** Those that this board has. A temperature that isn't given is false, as a switch that is off. */
  private overrides(): object {
    const snapshot = this.controller.snapshot();
    const fitted = OVERRIDES.filter((point) => hasPoint(snapshot, point));
    return Object.fromEntries(fitted.map((point) => [point.key, point.read(snapshot) ?? false]));
  }

  /** None is given unless all can be read. Those before one that the gate refuses stand. */
  private *override(body: Body): Work {
    const keys = OVERRIDES.map(({ key }) => key);
    const requests = new Map<string, Asked>();
    yield* parseFlatJson(body, (typed, value) => {
      const name = OVERRIDES[keys.indexOf(needName(typed, keys, "override"))].override;
      if (name) requests.set(name, overrideRequest(name, value, "the API"));
    });
    for (const asked of requests.values()) {
      yield;
      this.controller.submit(asked);
    }
  }

  private needUpdates(): Updates {
    if (!this.updates) throw new HttpError(404, "this host takes no updates");
    return this.updates;
  }

  /** One that has yet to be stated is empty, so that no client passes a guess back as a fact. */
  private openSettings(): Record<string, string> {
    const { table, values, unstated } = this.controller.settings;
    const open: Record<string, string> = {};
    this.controller.timers.yieldToControl();
    for (const { name, secret } of table) if (!secret) open[name] = values[name];
    for (const name of unstated) open[name] = "";
    return open;
  }

  /** Leaves out what is already so, as a client may send back all that it read. */
  private *changesIn(body: Body): Work<Change[]> {
    const settings = this.controller.settings;
    const names = namesOf(settings.table);
    const { unstated } = settings;
    const changes = new Map<string, string>();
    yield* parseFlatJson(body, (typed, value) => {
      const name = nameOf(typed, names);
      const secret = settings.table[names.indexOf(name)]?.secret;
      changes.delete(name);
      const shown = unstated.includes(name) ? "" : settings.values[name];
      if (secret || shown !== value) changes.set(name, value);
    });
    yield;
    return [...changes];
  }
}

function nameOf(typed: string, names: readonly string[]): string {
  const name = findName(typed, names);
  if (name !== undefined) return name;
  throw new InputError(`unknown setting ${quote(typed)}; GET /api/settings lists them`);
}

function routeOf({ method, path }: Request): string {
  // XS keeps for good any text that is tried as the name of a property.
  if (!Object.keys(ROUTES).includes(path)) {
    throw new HttpError(404, `there is nothing at ${quote(path)}; try /api/status`);
  }
  const methods = ROUTES[path];
  if (methods.includes(method)) return path;
  const allowed = methods.join(", ");
  throw new HttpError(405, `${path} takes only ${allowed}`, `Allow: ${allowed}\r\n`);
}

freezeGenerators(Api);
