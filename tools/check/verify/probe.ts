import type { VirtualPins } from "../../../hosts/virtual/virtual-pins";
import { CONTROL_SETTINGS } from "../../../modules/control/units/table";
import type { Change } from "../../../modules/model/settings/changes";
import { initialValues } from "../../../modules/model/settings/setting";
import { In, isLed, Out } from "../../../modules/model/signals";
import { Checker } from "./rules/checker";
import { type Inputs, Relay, type Settings, Wire } from "./rules/pins";

type Bits = Readonly<Record<string, number>>;

/** The firmware and the rules number their signals apart, and meet only by name. */
export function translator(from: Bits, to: Bits): (bits: number) => number {
  const byIndex: number[] = [];
  for (const name in from) {
    if (!(name in to) && !isLed(name)) {
      throw new Error(
        `the checker knows nothing of ${name}: add it to rules/pins.ts, with its rules`,
      );
    }
    byIndex[Math.clz32(from[name])] = isLed(name) ? 0 : to[name];
  }
  return (bits) => {
    let translated = 0;
    for (let left = bits; left; left &= left - 1) translated |= byIndex[Math.clz32(left & -left)];
    return translated;
  };
}

const RESTARTING = CONTROL_SETTINGS.filter(({ restarts }) => restarts);

export const wiresOf = translator(In, Wire);
export const relaysOf = translator(Out, Relay);

/** Tells a checker what is at the pins, as of the moments when the firmware reads or writes them. */
export class Probe {
  readonly checker: Checker;
  master: Inputs["master"];
  private settings: Settings;
  private commands: readonly string[] = Object.freeze([]);
  private wires: number;
  private relays = 0;
  private readMs = -1;
  private stale = true;
  /** Until it has read the pins, the firmware knows nothing of the bus. */
  private booting = true;

  /** It keeps its own account of the settings, so that one the firmware loses shows. */
  constructor(
    private readonly pins: VirtualPins,
    stored: readonly Change[],
  ) {
    this.settings = Object.freeze({
      ...initialValues(CONTROL_SETTINGS),
      ...Object.fromEntries(stored),
    });
    this.wires = wiresOf(pins.inputs);
    this.checker = new Checker(this.inputs(this.settings));
  }

  inputChanged(): void {
    this.stale = true;
  }

  /** Call it before the change. One that restarts control acts at once, and any other at the next sample. */
  changingSettings(nowMs: number, changes: readonly Change[]): void {
    const before = this.settings;
    this.settings = Object.freeze({ ...this.settings, ...Object.fromEntries(changes) });
    if (RESTARTING.some(({ name }) => this.settings[name] !== before[name])) this.restarting(nowMs);
    this.stale = true;
  }

  commanded(command: string): void {
    this.commands = [...this.commands, command];
    this.stale = true;
  }

  /** Call it before the boot writes the relays. */
  restarting(nowMs: number): void {
    this.booting = true;
    // A command that is still waiting for its pass goes with the control that took it.
    this.commands = [];
    this.catchUp(nowMs);
    this.checker.restart();
    this.stale = true;
  }

  losingPower(nowMs: number): void {
    this.restarting(nowMs);
    this.checker.seeInputs(this.inputs({ ...this.settings, unit: "none" }));
    this.checker.seeCommand("reset");
    this.stale = false;
  }

  /** Call it before the firmware reads the pins. */
  reading(nowMs: number): void {
    if (!this.stale) return;
    this.wires = wiresOf(this.pins.inputs);
    this.booting = false;
    this.catchUp(nowMs);
    this.readMs = nowMs;
    if (this.commands.length > 0) this.commands = [];
    this.stale = false;
  }

  written(nowMs: number, outputs: number): void {
    const relays = relaysOf(outputs);
    if (relays === this.relays) return;
    if (this.stale) this.catchUp(nowMs);
    this.checker.moveTo(nowMs);
    this.checker.seeRelays((this.relays = relays));
  }

  private catchUp(nowMs: number): void {
    const busLost = this.pins.hardwareFault !== "" && !this.booting;
    if (this.readMs === nowMs) this.checker.endSample();
    this.readMs = -1;
    this.checker.moveTo(nowMs);
    this.checker.seeInputs(this.inputs(this.settings, busLost));
    for (const command of this.commands) this.checker.seeCommand(command);
  }

  private inputs(settings: Settings, busLost = false): Inputs {
    const [fp1F, fp2F, vac] = [this.pins.get("FP1"), this.pins.get("FP2"), this.pins.get("VAC")];
    const [oatF, octF, ratF] = [this.pins.get("OAT"), this.pins.get("OCT"), this.pins.get("RAT")];
    const { wires, master } = this;
    return Object.freeze({ wires, fp1F, fp2F, oatF, octF, ratF, vac, busLost, master, settings });
  }
}
