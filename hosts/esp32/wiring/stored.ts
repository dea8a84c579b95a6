import type { Storage } from "../../../modules/host";
import { SettingsStore } from "../../../modules/settings/store";
import { CONTROL_SETTINGS, type Settings } from "../../../modules/settings/table";
import { WIRING_SETTINGS } from "./settings";

/** The stored wiring, read ahead of the firmware: only it says which level turns a relay off. */
export function storedWiring(storage: Storage): Settings {
  return new SettingsStore(storage, [...CONTROL_SETTINGS, ...WIRING_SETTINGS]).values;
}
