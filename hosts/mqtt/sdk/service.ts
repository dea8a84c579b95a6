import Tcp from "embedded:io/socket/tcp";
import Client from "embedded:network/mqtt/client";
import Net from "net";
import type { Platform } from "../../../modules/mqtt/platform";
import { mqttService } from "../../../modules/mqtt/service";

export default mqttService({
  // The SDK's typings leave out parts of both that its code has.
  Client: Client as unknown as Platform["Client"],
  Tcp: Tcp as unknown as Platform["Tcp"],
  isOnline: () => Boolean(Net.get("IP")),
  resolve: (name, onDone) => Net.resolve(name, (_, address) => onDone(address)),
  encode: (text) => ArrayBuffer.fromString(text),
  decode: (bytes) => String.fromArrayBuffer(bytes),
});
