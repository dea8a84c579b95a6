import type { Clock } from "../time/clock";
import { byteText } from "./bytes";
import type { Client, Socket, SocketEvents } from "./platform";
import type { Work } from "./scheduler";

/** The most that one step reads or writes. */
const READ_BYTES = 256;
const WRITE_BYTES = 1024;

/** The connection has ended. This is everyday, and no failure of the service. */
export class Closed extends Error {}

export class TimedOut extends Error {}

export function closeQuietly(socket: Client | Socket): void {
  try {
    socket.close();
  } catch {
    // There is nothing more to be done with it.
  }
}

/** One connection as steps of work. The socket's own callbacks only take note of its counts. */
export class Wire implements SocketEvents {
  closed = false;
  /** Since when the server has been waiting for a whole request, while it is. */
  awaitedSinceMs = Infinity;
  /** Read from the socket, and not yet taken. */
  private text = "";
  private readable = 0;
  private writable = 0;
  private deadlineMs = Infinity;
  private readonly socket: Socket;

  constructor(
    client: Client,
    private readonly clock: Clock,
  ) {
    this.socket = client.open(this);
  }

  onReadable(bytes: number): void {
    this.readable = bytes;
  }

  onWritable(bytes: number): void {
    this.writable = bytes;
  }

  onError(): void {
    this.close();
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.text = "";
    closeQuietly(this.socket);
  }

  /** What follows throws `TimedOut` once this time has passed. */
  allow(durationMs: number): void {
    this.deadlineMs = this.clock.now() + durationMs;
  }

  /** Gives between 1 and `most` bytes as byte text, ending at `stop` if that comes first. */
  *read(most: number, stop?: string): Work<string> {
    yield* this.awaitInput();
    const stopAt = stop === undefined ? -1 : this.text.indexOf(stop);
    const taken = this.text.slice(0, stopAt < 0 ? most : Math.min(most, stopAt + 1));
    this.text = this.text.slice(taken.length);
    return taken;
  }

  *awaitInput(): Work {
    yield* this.until(() => this.text !== "" || this.readable > 0);
    if (this.text === "") this.text = byteText(this.receive());
  }

  *awaitRoom(): Work {
    yield* this.until(() => this.writable >= WRITE_BYTES);
  }

  /** Throws away all input, until the client closes or the time is up. */
  *discard(): Work {
    for (;;) {
      yield* this.until(() => this.readable > 0);
      this.receive();
    }
  }

  *write(data: string | Uint8Array): Work {
    for (let at = 0; at < data.length;) {
      yield* this.until(() => this.writable > 0);
      const end = Math.min(data.length, at + this.writable, at + WRITE_BYTES);
      this.writable -= end - at;
      try {
        this.socket.write(typeof data === "string" ? data.slice(at, end) : data.subarray(at, end));
      } catch {
        throw new Closed();
      }
      at = end;
    }
  }

  private receive(): Uint8Array {
    const count = Math.min(this.readable, READ_BYTES);
    this.readable -= count;
    try {
      return this.socket.read(count);
    } catch {
      throw new Closed();
    }
  }

  private *until(ready: () => boolean): Work {
    yield (nowMs) => this.closed || nowMs >= this.deadlineMs || ready();
    if (this.closed) throw new Closed();
    if (this.clock.now() >= this.deadlineMs) throw new TimedOut();
  }
}
