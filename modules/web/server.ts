import type { Firmware } from "../firmware";
import { InputError } from "../text/input-error";
import type { Clock } from "../time/clock";
import { GRACE_MS, IDLE_MS, LINGER_MS, MOST_CONNECTIONS } from "./limits";
import type { Client } from "./platform";
import { refusalOf } from "./refusal";
import { readRequest, type Request } from "./request";
import { Responder, type Response, type Snapshot } from "./response";
import { Queue, type Scheduler, type Work } from "./scheduler";
import { Closed, TimedOut, Wire } from "./wire";

const FAILED = "the board couldn't answer; the notes in its status say why";

export interface Site {
  /** Throws an `InputError` to refuse. */
  respond(request: Request): Work<Response>;
}

/** An HTTP/1.1 server whose use of memory and time has a bound, whatever its clients do. */
export class Server {
  private wires: readonly Wire[] = [];
  private readonly clock: Clock;
  /** A snapshot is large, so only one exists at a time. */
  private readonly snapshots = new Queue();

  constructor(
    private readonly firmware: Firmware,
    private readonly scheduler: Scheduler,
    private readonly site: Site,
  ) {
    this.clock = firmware.timers.clock;
  }

  /** Says whether there was a place for it. */
  accept(client: Client): boolean {
    if (this.full() && !this.evict()) return false;
    const wire = new Wire(client, this.clock);
    this.wires = [...this.wires, wire];
    this.scheduler.add(this.serve(wire));
    return true;
  }

  private full(): boolean {
    return this.wires.length >= MOST_CONNECTIONS;
  }

  /** Makes room by closing the connection that is latest with its request, if any is late. */
  private evict(): boolean {
    const latest = this.wires.reduce((a, b) => (b.awaitedSinceMs < a.awaitedSinceMs ? b : a));
    if (this.clock.now() - latest.awaitedSinceMs < GRACE_MS) return false;
    this.drop(latest);
    return true;
  }

  private drop(wire: Wire): void {
    wire.close();
    this.wires = this.wires.filter((other) => other !== wire);
  }

  private *serve(wire: Wire): Work {
    try {
      while (yield* this.exchange(wire));
    } catch (error) {
      if (!(error instanceof Closed || error instanceof TimedOut)) throw error;
    } finally {
      this.drop(wire);
    }
  }

  /** Answers one request, and says whether the connection may take another. */
  private *exchange(wire: Wire): Work<boolean> {
    let request: Request;
    wire.awaitedSinceMs = this.clock.now();
    try {
      request = yield* readRequest(wire);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      yield* new Responder(wire, undefined, true).sendSmall(refusalOf(error));
      wire.allow(LINGER_MS);
      yield* wire.discard();
      return false;
    }
    wire.awaitedSinceMs = Infinity;
    const response = yield* this.respond(request);
    // A full server closes after each answer, so that busy clients can't keep others out.
    const closing = this.full() || wantsClose(request);
    yield* this.send(wire, new Responder(wire, request, closing), response);
    return !closing;
  }

  private *respond(request: Request): Work<Response> {
    try {
      return yield* this.site.respond(request);
    } catch (error) {
      return error instanceof InputError ? refusalOf(error) : this.failure(error);
    }
  }

  private *send(wire: Wire, responder: Responder, response: Response): Work {
    const body = response.body;
    if (body instanceof Uint8Array) return yield* responder.sendPage(response, body);
    if (typeof body !== "function") return yield* responder.sendSmall(response);
    // A client that has stopped reading waits here, where it holds nobody up.
    wire.allow(IDLE_MS);
    yield* wire.awaitRoom();
    yield* this.snapshots.run(this.sendSnapshot(responder, response, body));
  }

  private *sendSnapshot(responder: Responder, response: Response, snapshot: Snapshot): Work {
    let value: object;
    try {
      value = snapshot();
    } catch (error) {
      return yield* responder.sendSmall(this.failure(error));
    }
    yield* responder.stream(response, value);
  }

  private failure(error: unknown): Response {
    this.firmware.shielded(() => {
      throw error;
    });
    return { status: 500, body: { error: FAILED } };
  }
}

function wantsClose({ version, headers }: Request): boolean {
  return version === "1.0" || (headers.connection ?? "").toLowerCase().includes("close");
}
