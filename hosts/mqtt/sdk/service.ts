import Tcp from "embedded:io/socket/tcp";
import Client from "embedded:network/mqtt/client";
import Net from "net";
import { freeze } from "../../../modules/freeze";
import type { Platform } from "../../../modules/mqtt/platform";
import { startMqtt } from "../../../modules/mqtt/service";
import { MQTT_SETTINGS } from "../../../modules/mqtt/settings";
import type { Service } from "../../../modules/service";

const PLATFORM: Platform = freeze({
  // The SDK's typings leave out parts of both that its code has.
  Client: Client as unknown as Platform["Client"],
  Tcp: Tcp as unknown as Platform["Tcp"],
  isOnline: () => Boolean(Net.get("IP")),
  resolve: (name, onDone) => Net.resolve(name, (_, address) => onDone(address)),
  encode: (text) => ArrayBuffer.fromString(text),
  decode: (bytes) => String.fromArrayBuffer(bytes),
});

const service: Service = freeze({
  settings: MQTT_SETTINGS,
  start: (board) => startMqtt(board, PLATFORM),
});

export default service;
