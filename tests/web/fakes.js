import { createHash } from "node:crypto";

const WINDOW_BYTES = 1536;

/** A client's end of a connection. It notes any use that a real socket would punish. */
export class FakeConnection {
  received = "";
  closed = false;
  misuses = [];
  /** While this is false the client takes nothing, and the window fills. */
  reading = true;
  unread = Buffer.alloc(0);
  room = 0;

  constructor({ address = "127.0.0.1", windowBytes = WINDOW_BYTES, broken = [] } = {}) {
    Object.assign(this, { remote: address, windowBytes, broken });
  }

  address() {
    return this.use("address", () => this.remote);
  }

  open(events) {
    this.use("open", () => (this.events = events));
    return this;
  }

  read(count) {
    return this.use("read", () => {
      if (count < 1 || count > this.unread.length) this.misuses.push(`read ${count}`);
      const bytes = new Uint8Array(this.unread.subarray(0, count));
      this.unread = this.unread.subarray(count);
      return bytes;
    });
  }

  write(data) {
    this.use("write", () => {
      const bytes = Buffer.from(data);
      if (bytes.length > this.room || bytes.length !== data.length) this.misuses.push("overrun");
      this.room -= bytes.length;
      this.received += bytes.toString("latin1");
    });
  }

  close() {
    this.closed = true;
    if (this.broken.includes("close")) throw new Error("close failed");
  }

  use(call, action) {
    if (this.closed) this.misuses.push(`${call} after close`);
    if (this.broken.includes(call)) throw new Error(`${call} failed`);
    return action();
  }

  /** Text is sent a byte for each character. */
  send(text) {
    if (this.closed || !this.events) return this;
    this.unread = Buffer.concat([this.unread, Buffer.from(text, "latin1")]);
    if (this.unread.length > 0) this.events.onReadable(this.unread.length);
    return this;
  }

  hangUp() {
    if (!this.closed) this.events?.onError();
  }

  acknowledge() {
    if (this.closed || !this.reading || this.room === this.windowBytes) return;
    this.events?.onWritable((this.room = this.windowBytes));
  }
}

export class FakeRadio {
  inRange = true;
  throwing = false;
  lease = "192.168.1.40";
  joins = [];
  joined = false;
  sent = [];
  group = undefined;

  join(name, password, hostname) {
    this.check();
    this.joins.push({ name, password, hostname, ms: this.nowMs() });
    this.joined = this.inRange;
  }

  leave() {
    this.joined = false;
    this.check();
  }

  address() {
    this.check();
    // Like the real one, it doesn't come back by itself.
    this.joined &&= this.inRange;
    return this.joined ? this.lease : undefined;
  }

  openGroup(address, port, onReadable) {
    this.check();
    const queue = [];
    this.group = { address, port, onReadable, queue };
    return {
      read: () => (this.check(), queue.shift()),
      write: (datagram) => (this.check(), this.sent.push({ ...datagram, ms: this.nowMs() })),
      close: () => ((this.group = undefined), this.check()),
    };
  }

  hear(...datagrams) {
    this.group?.queue.push(...datagrams);
    this.group?.onReadable(this.group.queue.length);
  }

  check() {
    if (this.throwing) throw new Error("the radio broke");
  }
}

export class FakePlatform {
  ports = [];
  radiosOpened = 0;
  hashes = 0;
  refusesToListen = false;

  constructor({ radio, page }) {
    this.page = () => page;
    if (radio) this.openRadio = () => (this.radiosOpened++, radio.check(), radio);
  }

  listen(port, onClient) {
    if (this.refusesToListen) throw new Error("bind failed");
    this.ports.push(port);
    this.onClient = onClient;
  }

  sha256(first, second) {
    this.hashes++;
    return new Uint8Array(createHash("sha256").update(first).update(second).digest());
  }
}
