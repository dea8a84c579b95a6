import { packet, publish, RETAINED, splitField, splitPacket } from "./packets";

/** A socket that is as strict as the SDK's: it throws when it is closed, full or empty. */
class FakeSocket {
  toBoard = Buffer.alloc(0);
  toBroker = Buffer.alloc(0);
  topics = [];
  room = 0;
  closed = false;
  broken = false;

  constructor(network, options) {
    this.network = network;
    this.options = options;
  }

  read(count) {
    this.network.trouble("read");
    if (this.closed || count < 1 || count > this.toBoard.length) throw new Error("invalid");
    const bytes = new Uint8Array(this.toBoard.subarray(0, count));
    this.toBoard = this.toBoard.subarray(count);
    this.network.longestRead = Math.max(this.network.longestRead, count);
    return bytes.buffer;
  }

  write(data) {
    this.network.trouble("write");
    if (this.closed || data.byteLength > this.room) throw new Error("would block");
    if (this.broken) return undefined;
    this.toBroker = Buffer.concat([this.toBroker, new Uint8Array(data)]);
    this.network.longestWrite = Math.max(this.network.longestWrite, data.byteLength);
    return (this.room -= data.byteLength);
  }

  close() {
    // The SDK makes no call after onError, so that is the one callback that may close.
    if (this.network.inCallback && !this.broken) {
      this.network.aborts.push("a socket was closed in its callback");
    }
    this.closed = true;
    this.network.trouble("close");
  }
}

/** A network with one broker on it, in memory. It moves when `step` is called. */
export class FakeNetwork {
  /** "up", "down" (refuses connections), or "silent" (takes them and never answers). */
  broker = "up";
  online = true;
  returnCode = 0;
  windowBytes = 1436;
  names = {};
  asked = [];
  tries = [];
  logins = [];
  messages = [];
  retained = new Map();
  sockets = [];
  /** What would have aborted the machine. */
  aborts = [];
  longestRead = 0;
  longestWrite = 0;
  inCallback = false;
  /** It is told of each call into the platform, and may throw. */
  trouble = () => {};
  nowMs = 0;
  timers = new Set();

  platform(Client) {
    const network = this;
    return {
      Client,
      Tcp: function (options) {
        network.tries.push({ atMs: network.nowMs, to: `${options.address}:${options.port}` });
        network.trouble("open");
        network.sockets.push(new FakeSocket(network, options));
        return network.sockets.at(-1);
      },
      isOnline: () => this.online,
      resolve: (name, onDone) => {
        this.trouble("resolve");
        this.asked.push(name);
        this.setTimer(() => onDone(this.names[name]), 100);
      },
      encode: (text) => (this.trouble("encode"), new Uint8Array(Buffer.from(text)).buffer),
      decode: (bytes) => (this.trouble("decode"), Buffer.from(bytes).toString()),
    };
  }

  setTimer(callback, delayMs = 0, periodMs = Infinity) {
    const timer = { callback, dueMs: this.nowMs + delayMs, periodMs };
    this.timers.add(timer);
    return timer;
  }

  /** Sends bytes to the board, as the broker. */
  send(bytes) {
    for (const socket of this.sockets) socket.toBoard = Buffer.concat([socket.toBoard, bytes]);
  }

  /** Publishes as another client. */
  publish(topic, text, retain = false) {
    if (retain) this.retained.set(topic, text);
    if (retain && !text) this.retained.delete(topic);
    if (this.sockets.some(({ topics }) => topics.includes(topic))) this.send(publish(topic, text));
  }

  cut() {
    for (const socket of this.sockets) socket.broken = true;
  }

  step(nowMs) {
    this.nowMs = nowMs;
    for (const timer of this.timers) {
      if (timer.dueMs > nowMs) continue;
      timer.dueMs += timer.periodMs;
      if (timer.dueMs === Infinity) this.timers.delete(timer);
      this.callBack(timer.callback);
    }
    for (const socket of this.sockets) this.serve(socket);
    this.sockets = this.sockets.filter(({ closed }) => !closed);
  }

  serve(socket) {
    if (this.broker === "down") socket.broken = true;
    const answering = this.broker === "up" && !socket.broken;
    for (let next; answering && (next = splitPacket(socket.toBroker));) {
      socket.toBroker = next.rest;
      this.answer(socket, next);
    }
    if (socket.will && (socket.closed || socket.broken)) this.take(socket.will);
    if (socket.closed || socket.broken) socket.will = undefined;
    if (socket.closed) return;
    const { onError, onWritable, onReadable } = socket.options;
    if (socket.broken) return this.callBack(onError);
    if (socket.room < this.windowBytes) {
      this.callBack(() => onWritable((socket.room = this.windowBytes)));
    }
    if (socket.toBoard.length) this.callBack(() => onReadable(socket.toBoard.length));
  }

  answer(socket, { type, body }) {
    if (type === 0x10) return this.login(socket, body);
    if (type === 0xc0) return this.send(packet(0xd0));
    if (type === 0xe0) return Object.assign(socket, { will: undefined, broken: true });
    if (type === 0x82) {
      const [topic] = splitField(body.subarray(2));
      socket.topics.push(topic);
      this.send(packet(0x90, body.subarray(0, 2), [0]));
      if (this.retained.has(topic)) this.send(publish(topic, this.retained.get(topic), RETAINED));
    } else {
      if (type >> 1 !== 0x18) throw new Error(`the board sent a packet of type ${type}`);
      const [topic, text] = splitField(body);
      this.take({ topic, text: text.toString(), retain: (type & RETAINED) !== 0 });
    }
  }

  login(socket, body) {
    const fields = [];
    for (let rest = body.subarray(10), text; rest.length; fields.push(text)) {
      [text, rest] = splitField(rest);
    }
    const [id, topic, text, user, password] = fields;
    this.logins.push({
      id,
      user,
      password,
      keepAlive: body.readUInt16BE(8),
      clean: !!(body[7] & 2),
    });
    if (this.returnCode === 0) socket.will = { topic, text, retain: (body[7] & 0x20) !== 0 };
    this.send(packet(0x20, [0, this.returnCode]));
  }

  take(message) {
    this.messages.push({ ...message, atMs: this.nowMs });
    this.publish(message.topic, message.text, message.retain);
  }

  callBack(callback) {
    this.inCallback = true;
    try {
      callback();
    } catch (error) {
      this.aborts.push(error.stack);
    }
    this.inCallback = false;
  }
}
