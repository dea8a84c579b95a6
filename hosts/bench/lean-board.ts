import { startBoard } from "../../modules/board";
import type { Firmware } from "../../modules/firmware";
import type { Host, Storage } from "../../modules/host";
import type { Service } from "../../modules/service";
import type { Change } from "../../modules/settings/changes";
import { SettingsStore } from "../../modules/settings/store";
import { CONTROL_SETTINGS } from "../../modules/settings/table";
import { DIGITAL_INPUTS } from "../../modules/signals/signals";
import { SAMPLE_PERIOD_MS } from "../../modules/time/timers";
import { createBoardHost } from "../esp32/board-host";
import { pinMapOf } from "../esp32/maps/all";
import { WIRING_SETTINGS } from "../esp32/wiring/settings";
import { Wiring } from "../esp32/wiring/wiring";
import { MemoryWord } from "../virtual/memory";
import { seededRandom } from "../virtual/seeded-random";
import { VirtualPins } from "../virtual/virtual-pins";
import { LeanChip } from "./lean-chip";

const POWER_ON = 1;

/** The whole firmware of one board, on a virtual clock and a chip that costs almost nothing. */
export class LeanBoard {
  nowMs = 0;
  /** The platform timer's callback. */
  sample: () => void = () => {};
  readonly inputs: Pick<VirtualPins, "set">;
  readonly firmware: Firmware;

  /** `board` is a pin map's name, or "virtual" for no pin code. It starts healthy, with no call. */
  constructor(
    board: string,
    settings: readonly Change[],
    services: readonly Service[] = [],
    storage: Storage = new Map(),
  ) {
    const store = new SettingsStore(storage, [...CONTROL_SETTINGS, ...WIRING_SETTINGS]);
    store.set(settings);
    const repeat = (callback: () => void): (() => void) => {
      this.sample = callback;
      return () => {};
    };
    const time = { ticks: () => this.nowMs | 0, repeat };
    const common = { time, storage, random: seededRandom(1) };
    let host: Host;
    if (board === "virtual") {
      const pins = (this.inputs = new VirtualPins());
      host = { ...common, pins, retained: new MemoryWord() };
      makeHealthy(pins);
    } else {
      const chip = (this.inputs = new LeanChip(new Wiring(pinMapOf(board), store.values)));
      makeHealthy(chip);
      host = createBoardHost(pinMapOf(board), {
        ...common,
        chip,
        memory: new MemoryWord(),
        resetCode: POWER_ON,
        openConsole: () => ({ write: () => true }),
        later() {},
        onAbort() {},
      });
    }
    this.firmware = startBoard({ ...host, web: undefined }, services).firmware;
    if (this.firmware.settings.problem) throw new Error(this.firmware.settings.problem);
  }

  /** Takes every sample. */
  run(durationMs: number): void {
    const { sample } = this;
    const endMs = this.nowMs + durationMs;
    while (this.nowMs < endMs) {
      this.nowMs += SAMPLE_PERIOD_MS;
      sample();
    }
  }
}

function makeHealthy(inputs: LeanBoard["inputs"]): void {
  for (const input of DIGITAL_INPUTS) inputs.set(input, Number(input === "HP" || input === "LP"));
  inputs.set("FP1", 50);
  inputs.set("FP2", 90);
  inputs.set("VAC", 24);
}
