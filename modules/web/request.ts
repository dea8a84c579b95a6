import { freeze } from "../freeze";
import { SECOND_MS } from "../time/timeline";
import { IDLE_MS, LONGEST_BODY, LONGEST_HEAD, LONGEST_LINE, MOST_HEADERS } from "./limits";
import { HttpError } from "./refusal";
import type { Work } from "./scheduler";
import { TimedOut, type Wire } from "./wire";

const KEPT_HEADERS = freeze([
  "authorization",
  "connection",
  "content-length",
  "host",
  "origin",
  "sec-fetch-site",
  "transfer-encoding",
]);

type HeaderName = (typeof KEPT_HEADERS)[number];
type Headers = Partial<Record<HeaderName, string>>;

/** All of it is byte text. */
export interface Request {
  readonly method: string;
  /** Without its query. */
  readonly path: string;
  readonly version: "1.0" | "1.1";
  readonly headers: Headers;
  readonly body: string;
}

/** Reads one request, and refuses it as soon as it passes a limit. */
export function* readRequest(wire: Wire): Work<Request> {
  wire.allow(IDLE_MS);
  yield* wire.awaitInput();
  wire.allow(IDLE_MS);
  try {
    const lines = new HeadLines(wire);
    // Some clients send a spare line end after a body.
    const { method, path, version } = parseStart((yield* lines.next()) || (yield* lines.next()));
    const headers = yield* readHeaders(lines);
    if (version === "1.1" && !headers.host) throw new HttpError(400, "the Host header is missing");
    const length = bodyLength(headers);
    let body = "";
    while (body.length < length) body += yield* wire.read(length - body.length);
    return { method, path, version, headers, body };
  } catch (error) {
    if (!(error instanceof TimedOut)) throw error;
    throw new HttpError(408, `the request took over ${IDLE_MS / SECOND_MS} s to arrive`);
  }
}

class HeadLines {
  private left = LONGEST_HEAD;

  constructor(private readonly wire: Wire) {}

  /** Gives a line without its end. Of one that is too long, it gives just enough to show that. */
  *next(skipsExcess = false): Work<string> {
    let line = "";
    for (;;) {
      if (this.left === 0) throw new HttpError(431, `the head is over ${LONGEST_HEAD} bytes`);
      const part = yield* this.wire.read(this.left, "\n");
      this.left -= part.length;
      line += part.slice(0, LONGEST_LINE + 2 - line.length);
      if (part.endsWith("\n")) break;
      if (!skipsExcess && line.length > LONGEST_LINE + 1) break;
    }
    if (!line.endsWith("\n")) return line;
    return line.slice(0, line.endsWith("\r\n") ? -2 : -1);
  }
}

function parseStart(line: string): Pick<Request, "method" | "path" | "version"> {
  if (line.length > LONGEST_LINE) {
    throw new HttpError(414, `the request line is over ${LONGEST_LINE} bytes`);
  }
  const match = /^([A-Z]+) (\/[^ ?]*)(?:\?[^ ]*)? HTTP\/(1\.[01])$/.exec(line);
  if (!match) throw new HttpError(400, "this isn't an HTTP/1.1 request");
  return { method: match[1], path: match[2], version: match[3] as Request["version"] };
}

function* readHeaders(lines: HeadLines): Work<Headers> {
  const headers: Headers = {};
  for (let count = 0; count <= MOST_HEADERS; count++) {
    const line = yield* lines.next(true);
    if (line === "") return headers;
    keepHeader(line, headers);
  }
  throw new HttpError(431, `there are over ${MOST_HEADERS} headers`);
}

function keepHeader(line: string, headers: Headers): void {
  const colon = line.indexOf(":");
  const name = line.slice(0, colon).toLowerCase() as HeaderName;
  if (colon < 1 || name !== name.trim()) throw new HttpError(400, "a header is malformed");
  if (!KEPT_HEADERS.includes(name)) return;
  if (line.length > LONGEST_LINE) {
    throw new HttpError(431, `the ${name} header is over ${LONGEST_LINE} bytes`);
  }
  if (name in headers) throw new HttpError(400, `the ${name} header is repeated`);
  // `trim` would also take byte 0xa0, which can end a character in UTF-8.
  headers[name] = line.slice(colon + 1).replace(/^[ \t]+|[ \t]+$/g, "");
}

function bodyLength(headers: Headers): number {
  if ("transfer-encoding" in headers) throw new HttpError(411, "a body needs a Content-Length");
  const text = headers["content-length"];
  if (text === undefined) return 0;
  if (!/^\d+$/.test(text)) throw new HttpError(400, "Content-Length isn't a whole number");
  if (Number(text) > LONGEST_BODY) {
    throw new HttpError(413, `the body is over ${LONGEST_BODY} bytes`);
  }
  return Number(text);
}
