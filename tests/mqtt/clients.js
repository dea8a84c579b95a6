import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { findSdk } from "../../tools/sdk/find";
import { field, header, packet, splitField, splitPacket } from "./packets";

/** A small client with ECMA-419's interface, for a machine without the SDK. */
export function fakeClient(network) {
  return class {
    constructor(options) {
      network.trouble("client");
      this.options = options;
      const onResolved = (_, address) => {
        this.socket = new options.socket.io({
          ...options.socket,
          address,
          port: options.port,
          onWritable: () => this.pinger ?? this.login(),
          onReadable: (count) => this.receive(Buffer.from(this.socket.read(count))),
        });
      };
      new options.dns.io().resolve({ host: options.host, onResolved });
    }

    login() {
      const { id, will, user, password, keepAlive } = this.options;
      const flags = 6 | (will.retain ? 0x20 : 0) | (user ? 0x80 : 0) | (password ? 0x40 : 0);
      const fields = [id, will.topic, will.message, user, password].filter(Boolean).map(field);
      this.socket.write(packet(0x10, field("MQTT"), [4, flags, 0, keepAlive / 1000], ...fields));
      this.pinger = network.setTimer(() => this.ping(), keepAlive / 2, keepAlive / 2);
    }

    ping() {
      if (this.unanswered) return this.options.onError();
      this.unanswered = !this.leftBytes && this.socket.roomBytes >= 2;
      if (this.unanswered) this.socket.write(packet(0xc0));
    }

    receive(bytes) {
      const { type, body } = splitPacket(bytes);
      this.unanswered = false;
      if (type >> 4 !== 3) return this.options.onControl();
      const [topic, payload] = splitField(body);
      this.payload = payload;
      this.options.onReadable(payload.length, { topic });
    }

    read() {
      network.trouble("client");
      return new Uint8Array(this.payload).buffer;
    }

    write(data, { operation, items, topic, retain, byteLength } = {}) {
      network.trouble("client");
      if (operation === 8) this.socket.write(packet(0x82, [0, 1], field(items[0].topic), [0]));
      else if (operation) this.socket.write(packet(operation << 4));
      else if (topic) {
        const start = header(retain ? 0x31 : 0x30, field(topic).length + byteLength);
        this.socket.write(Buffer.concat([start, field(topic)]));
        this.leftBytes = byteLength;
      }
      this.socket.write(data);
      this.leftBytes -= data.byteLength;
    }

    close() {
      network.timers.delete(this.pinger);
      this.socket.close();
      network.trouble("client");
    }
  };
}

let sdkCode;

/** The SDK's own client, read from where it is installed, on the fake network's clock. */
export function sdkClient(network) {
  const path = join(findSdk().root, "examples/io/tcp/mqttclient/mqttclient.js");
  sdkCode ??= transformSync(readFileSync(path, "utf8"), { format: "cjs" }).code;
  const modules = {
    timer: {
      set: (callback, delayMs) => network.setTimer(callback, delayMs),
      repeat: (callback, periodMs) => network.setTimer(callback, periodMs, periodMs),
      clear: (timer) => network.timers.delete(timer),
    },
    time: {
      get ticks() {
        return network.nowMs;
      },
      delta: (from, to) => to - from,
    },
  };
  const utf8 = new TextDecoder("utf-8", { fatal: true });
  const scope = {
    module: {},
    require: (name) => modules[name],
    trace: () => {},
    String: { fromArrayBuffer: (bytes) => utf8.decode(new Uint8Array(bytes)) },
    ArrayBuffer: class extends ArrayBuffer {
      static fromString = (text) => new Uint8Array(Buffer.from(text)).buffer;
    },
  };
  new Function(...Object.keys(scope), sdkCode)(...Object.values(scope));
  return scope.module.exports.default;
}
