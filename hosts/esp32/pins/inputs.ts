import { type DigitalInput, In } from "../../../modules/signals/signals";
import { expanderOf, isGpio, maskOf } from "../maps/pin-map";
import { useOf } from "../wiring/signals";
import type { Wire } from "../wiring/validator";
import type { Wiring } from "../wiring/wiring";
import { AcSense } from "./ac-sense";
import type { Expanders } from "./expanders";
import type { Gpio } from "./gpio";

/** Inputs that one call reads: a bank of GPIOs, or an expander. */
export class InputPort {
  /** The pins that were live at the last change. */
  live = 0;
  /** The same as bits of `In`. */
  signals = 0;
  /** Turns levels into bits that are set when lit. */
  readonly flip: number;
  readonly ac: AcSense | undefined;

  /** The ports form a list, which the sample walks for less than it would pay to index an array. */
  constructor(
    readonly source: { read(): number },
    private readonly wires: readonly Wire[],
    wiring: Wiring,
    readonly next: InputPort | undefined,
  ) {
    const acMask = maskOfAll(wires.filter((wire) => bitOf(wire) & wiring.acInputs));
    this.flip = wiring.inputsActiveLow ? maskOfAll(wires) : 0;
    this.ac = acMask ? new AcSense(acMask) : undefined;
  }

  get expander(): number {
    return expanderOf(this.wires[0].pin);
  }

  /** Takes a new set of live pins, and gives the bits of `In` that it changes. */
  change(live: number): number {
    const { wires, signals: before } = this;
    let signals = 0;
    for (let i = 0; i < wires.length; i++) {
      if (live & maskOf(wires[i].pin)) signals |= bitOf(wires[i]);
    }
    this.live = live;
    this.signals = signals;
    return signals ^ before;
  }
}

/** Opens the digital inputs, and gives the first port. */
export function openInputs(
  wiring: Wiring,
  gpio: Gpio,
  expanders: Expanders,
): InputPort | undefined {
  const portOf = ({ pin }: Wire): number => (isGpio(pin) ? pin & ~31 : pin & ~7);
  let left = wiring.wires.filter(({ signal }) => useOf(signal) === "input");
  let first: InputPort | undefined;
  while (left.length) {
    const wires = left.filter((wire) => portOf(wire) === portOf(left[0]));
    const pins = wires.map(({ pin }) => pin);
    const source = isGpio(pins[0])
      ? gpio.inputBank(pins, wiring.inputsActiveLow)
      : expanders.chips[expanderOf(pins[0])];
    first = new InputPort(source, wires, wiring, first);
    left = left.filter((wire) => !wires.includes(wire));
  }
  return first;
}

/** The inputs while every circuit is dead. A high-pressure switch that is left out is closed. */
export function restingInputs(wiring: Wiring): number {
  const wired = wiring.wires.reduce((bits, wire) => bits | bitOf(wire), 0);
  return (wired & wiring.invertedInputs) | (~wired & In.HP);
}

function bitOf({ signal }: Wire): number {
  return In[signal as DigitalInput] ?? 0;
}

function maskOfAll(wires: readonly Wire[]): number {
  return wires.reduce((mask, { pin }) => mask | maskOf(pin), 0);
}
