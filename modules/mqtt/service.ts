import { freeze } from "../freeze";
import type { Board, Service } from "../service";
import { InputError } from "../text/input-error";
import { Bridge } from "./bridge";
import type { Platform } from "./platform";
import { MQTT_SETTINGS } from "./settings";

/** MQTT with Home Assistant's discovery, on a platform's client and sockets. */
export function mqttService(platform: Platform): Service {
  return freeze({ settings: MQTT_SETTINGS, start: (board: Board) => start(board, platform) });
}

function start(board: Board, platform: Platform): void {
  const { firmware } = board;
  const bridge = new Bridge(board, platform);
  firmware.settings.onChange((before) => firmware.shielded(() => bridge.settingsChanged(before)));
  firmware.addNotes(() => [bridge.note()]);
  board.console.add({
    name: "mqtt",
    usage: "mqtt",
    help: "Says whether the broker is connected, and if not, why.",
    run(argument) {
      if (argument) throw new InputError("mqtt takes nothing after it; try set mqttBroker NAME");
      return `${bridge.describe()}.`;
    },
  });
}
