import { hexOf } from "../../base/bytes";
import { freeze, freezeGenerators } from "../../base/freeze";
import type { Work } from "../../base/scheduler";
import type { Hasher } from "../../base/slots";
import { SECOND_MS } from "../../base/timeline";
import {
  IDLE_MS,
  LINGER_MS,
  LOG_PATH,
  LONGEST_BODY,
  LONGEST_HEAD,
  LONGEST_KEPT,
  LONGEST_LINE,
  LONGEST_UPDATE,
  MOST_HEADERS,
  UPDATE_PATH,
} from "./limits";
import { HttpError } from "./refusal";
import { TimedOut, type Wire } from "./wire";

const KEPT_HEADERS = freeze([
  "authorization",
  "connection",
  "content-length",
  "expect",
  "frostline-signature",
  "frostline-time",
  "frostline-update",
  "host",
  "origin",
  "sec-fetch-site",
  "transfer-encoding",
]);

const SKIP_BYTES = 1024;
const LEAST_PROGRESS_BYTES = 32 * 1024;
const CONTINUE = "HTTP/1.1 100 Continue\r\n\r\n";

type HeaderName = (typeof KEPT_HEADERS)[number];
type Headers = Partial<Record<HeaderName, string>>;

interface Start {
  readonly method: string;
  /** Without its query. */
  readonly path: string;
  readonly version: "1.0" | "1.1";
  /** From an absolute URL, whose host counts in place of the header (RFC 9112, 3.2.2). */
  readonly host: string | undefined;
}

/** All of it is byte text. */
export interface Request extends Omit<Start, "host"> {
  readonly headers: Headers;
  readonly body: Body;
}

/** Whether it needs no password. Every part of the log does, as it shows when a building is occupied. */
export function isOpen({ method, path }: Request): boolean {
  return (method === "GET" || method === "HEAD") && !path.startsWith(LOG_PATH);
}

/** Reads the head of one request, a line to a step, and refuses it as soon as it passes a limit. */
export function* readRequest(wire: Wire): Work<Request> {
  wire.allow(IDLE_MS);
  yield wire.hasInput;
  wire.check();
  wire.allow(IDLE_MS);
  const parser = new HeadParser();
  while (!parser.start || !parser.ended) {
    yield wire.hasInput;
    wire.putBack(parser.take(inTime(() => wire.read())));
  }
  const { start, headers } = parser;
  if (start.version === "1.1" && !headers.host) {
    throw new HttpError(400, "the Host header is missing");
  }
  if (start.host) headers.host = start.host;
  const waits = start.version === "1.1" && headers.expect?.toLowerCase() === "100-continue";
  return { ...start, headers, body: new Body(wire, bodyLength(headers, start.path), waits) };
}

/** It stays in the socket until it is wanted, so a client without the password costs no memory. */
export class Body {
  private promised: { readonly digest: string; readonly hasher: Hasher } | undefined;

  constructor(
    private readonly wire: Wire,
    public leftBytes: number,
    private clientWaits: boolean,
  ) {}

  /** Whether the client is waiting to be asked for it. */
  get isWithheld(): boolean {
    return this.clientWaits && this.leftBytes > 0;
  }

  /** Has its last bytes refused unless all of it has this digest. */
  holdTo(digest: string, hasher: Hasher): void {
    this.promised = { digest, hasher };
  }

  /** Gives the next `count` bytes, which have the usual time to arrive. */
  *readBytes(count: number): Work<Uint8Array> {
    const { wire } = this;
    const bytes = new Uint8Array(count);
    wire.allow(IDLE_MS);
    if (this.isWithheld) yield* wire.write(CONTINUE);
    this.clientWaits = false;
    for (let at = 0; at < count;) {
      yield wire.hasInput;
      const part = inTime(() => wire.readBytes(count - at));
      bytes.set(part, at);
      at += part.length;
      this.leftBytes -= part.length;
    }
    const { promised } = this;
    promised?.hasher.add(bytes);
    if (promised && this.leftBytes === 0 && hexOf(promised.hasher.digest()) !== promised.digest) {
      throw new HttpError(400, "the body was changed on its way");
    }
    return bytes;
  }

  /** A browser hears no refusal of an update until it has sent all of it, which takes its time. */
  *skip(): Work {
    const { wire } = this;
    for (let renewAt = this.leftBytes; this.leftBytes > 0;) {
      if (this.leftBytes <= renewAt) {
        wire.allow(this.isWithheld ? LINGER_MS : IDLE_MS);
        renewAt = this.leftBytes - LEAST_PROGRESS_BYTES;
      }
      yield wire.hasInput;
      this.leftBytes -= wire.readBytes(Math.min(this.leftBytes, SKIP_BYTES)).length;
    }
  }
}

function inTime<Read>(read: () => Read): Read {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof TimedOut)) throw error;
    throw new HttpError(408, `the request took over ${IDLE_MS / SECOND_MS} s to arrive`);
  }
}

class HeadParser {
  start: Start | undefined;
  readonly headers: Headers = {};
  ended = false;
  private headBytes = 0;
  private keptBytes = 0;
  private headerCount = 0;
  /** Of a line that is too long, just enough is kept to show that. */
  private line = "";

  /** Uses `text` up to the end of a line, and gives the rest. */
  take(text: string): string {
    const end = text.indexOf("\n");
    const used = end < 0 ? text.length : end + 1;
    this.headBytes += used;
    if (this.headBytes > LONGEST_HEAD) {
      throw new HttpError(431, `the head is over ${LONGEST_HEAD} bytes`);
    }
    const room = LONGEST_LINE + 2 - this.line.length;
    this.line += text.slice(0, Math.min(room, end < 0 ? used : end));
    const line = this.line.endsWith("\r") ? this.line.slice(0, -1) : this.line;
    if (!this.start && line.length > LONGEST_LINE) {
      throw new HttpError(414, `the request line is over ${LONGEST_LINE} bytes`);
    }
    if (end >= 0) this.endLine(line);
    return text.slice(used);
  }

  private endLine(line: string): void {
    this.line = "";
    if (!this.start) {
      // Some clients send a spare line end after a body.
      if (line !== "" || this.headBytes > 2) this.start = parseStart(line);
    } else if (line === "") {
      this.ended = true;
    } else if (++this.headerCount > MOST_HEADERS) {
      throw new HttpError(431, `there are over ${MOST_HEADERS} headers`);
    } else {
      this.keepHeader(line);
    }
  }

  private keepHeader(line: string): void {
    const colon = line.indexOf(":");
    const name = line.slice(0, colon).toLowerCase() as HeaderName;
    if (colon < 1 || name !== name.trim()) throw new HttpError(400, "a header is malformed");
    if (!KEPT_HEADERS.includes(name)) return;
    if (line.length > LONGEST_LINE) {
      throw new HttpError(431, `the ${name} header is over ${LONGEST_LINE} bytes`);
    }
    this.keptBytes += line.length;
    if (this.keptBytes > LONGEST_KEPT) {
      throw new HttpError(431, `the headers that are read come to over ${LONGEST_KEPT} bytes`);
    }
    if (name in this.headers) throw new HttpError(400, `the ${name} header is repeated`);
    // `trim` would also take byte 0xa0, which can end a character in UTF-8.
    this.headers[name] = line.slice(colon + 1).replace(/^[ \t]+|[ \t]+$/g, "");
  }
}

function parseStart(line: string): Start {
  const match = /^([A-Z]+) ([!->@-~]+)(?:\?[^ ]*)? HTTP\/(1\.[01])$/.exec(line);
  const target = match && /^(?:http:\/\/([^/@]+))?(\/.*)?$/i.exec(match[2]);
  if (!match || !target) throw new HttpError(400, "this isn't an HTTP/1.1 request");
  const version = match[3] as Start["version"];
  return { method: match[1], path: target[2] ?? "/", version, host: target[1] };
}

function bodyLength(headers: Headers, path: string): number {
  if ("transfer-encoding" in headers) throw new HttpError(411, "a body needs a Content-Length");
  const text = headers["content-length"];
  if (text === undefined) return 0;
  if (!/^\d+$/.test(text)) throw new HttpError(400, "Content-Length isn't a whole number");
  const most = path === UPDATE_PATH ? LONGEST_UPDATE : LONGEST_BODY;
  if (Number(text) > most) throw new HttpError(413, `the body is over ${most} bytes`);
  return Number(text);
}

freezeGenerators(readRequest, Body);
