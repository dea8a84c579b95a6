import { freeze } from "../freeze";
import { asciiJson } from "../settings/record";
import { jsonPieces } from "./json";
import { ANSWER_MS, IDLE_MS, PAGE_MS } from "./limits";
import type { Request } from "./request";
import type { Work } from "./scheduler";
import type { Wire } from "./wire";

const REASONS = freeze({
  200: "OK",
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  408: "Request Timeout",
  409: "Conflict",
  411: "Length Required",
  413: "Content Too Large",
  414: "URI Too Long",
  429: "Too Many Requests",
  431: "Request Header Fields Too Large",
  500: "Internal Server Error",
});

const ALWAYS =
  "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n" +
  "Content-Security-Policy: frame-ancestors 'none'\r\n";
const JSON_TYPE = "Content-Type: application/json\r\n";
const PAGE_TYPE = "Content-Type: text/html; charset=utf-8\r\nContent-Encoding: gzip\r\n";
/** Pieces of JSON are sent once they add up to this. */
const CHUNK_BYTES = 512;

export type StatusCode = keyof typeof REASONS;

/** Takes a copy of some of the board's state, at the moment when it can be sent. */
export type Snapshot = () => object;

export interface Response {
  readonly status: StatusCode;
  /** Whole lines. */
  readonly headers?: string;
  /** A gzipped page, a snapshot to stream as JSON, or a small object to send as JSON. */
  readonly body: Uint8Array | Snapshot | Readonly<Record<string, unknown>>;
}

/** Writes one response, in the form that its request calls for. */
export class Responder {
  private readonly headOnly: boolean;
  private readonly chunked: boolean;

  constructor(
    private readonly wire: Wire,
    request: Request | undefined,
    private readonly closing: boolean,
  ) {
    this.headOnly = request?.method === "HEAD";
    this.chunked = request?.version === "1.1";
  }

  *sendPage(response: Response, page: Uint8Array): Work {
    this.wire.allow(PAGE_MS);
    yield* this.wire.write(this.head(response, `${PAGE_TYPE}Content-Length: ${page.length}\r\n`));
    if (!this.headOnly) yield* this.wire.write(page);
  }

  *sendSmall(response: Response): Work {
    const text = `${asciiJson(response.body)}\n`;
    const head = this.head(response, `${JSON_TYPE}Content-Length: ${text.length}\r\n`);
    this.wire.allow(IDLE_MS);
    yield* this.wire.write(this.headOnly ? head : head + text);
  }

  /** The whole text is never in memory. */
  *stream(response: Response, value: object): Work {
    const framing = this.chunked ? "Transfer-Encoding: chunked\r\n" : "";
    this.wire.allow(ANSWER_MS);
    yield* this.wire.write(this.head(response, JSON_TYPE + framing));
    if (this.headOnly) return;
    let text = "";
    for (const piece of jsonPieces(value)) {
      if (text.length >= CHUNK_BYTES) {
        yield* this.wire.write(this.chunk(text));
        text = "";
      }
      text += piece;
    }
    yield* this.wire.write(this.chunk(`${text}\n`) + this.chunk(""));
  }

  private chunk(text: string): string {
    return this.chunked ? `${text.length.toString(16)}\r\n${text}\r\n` : text;
  }

  private head({ status, headers = "" }: Response, content: string): string {
    // A client that heeds the timeout never sends into a connection that is just being closed.
    const connection = this.closing ? "Connection: close" : "Keep-Alive: timeout=4";
    return `HTTP/1.1 ${status} ${REASONS[status]}\r\n${content}${headers}${ALWAYS}${connection}\r\n\r\n`;
  }
}
