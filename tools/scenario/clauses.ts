import type { Action, Expectation, Watched } from "../../hosts/virtual/scenario";
import { DEMANDS } from "../../modules/demand/demand";
import type { Command } from "../../modules/sequence/context";
import { splitChange } from "../../modules/settings/changes";
import { FAULT_NAMES } from "../../modules/signals/faults";
import {
  ANALOG_INPUTS,
  DIGITAL_INPUTS,
  type Input,
  isDigital,
  OPEN_F,
  OUTPUTS,
  SHORTED_F,
  STATES,
  STATUS_SIGNALS,
} from "../../modules/signals/signals";
import { InputError, quote } from "../../modules/text/input-error";
import { findName, listOf, nearest, needName } from "../../modules/text/names";
import { parseOnOff, parseTemperature, splitQuantity } from "../../modules/text/quantities";

export const ALL_INPUTS: readonly Input[] = [...DIGITAL_INPUTS, ...ANALOG_INPUTS];
export const KEYWORDS = ["expect", "set", "power", "restart", "command", "end"] as const;

const WATCHED: readonly Watched[] = [...OUTPUTS, ...STATUS_SIGNALS];
const COMMANDS: readonly Command[] = ["reset", "test", "end-test", "defrost"];
const STATUS_VALUES: Partial<Record<Watched, readonly string[]>> = {
  demand: DEMANDS.map(({ name }) => name),
  state: STATES,
  fault: FAULT_NAMES,
};
const COLDEST_F = -100;
const HOTTEST_F = 400;
const HIGHEST_VAC = 600;

/** Reads "Y1 on", "FP1 28F", "power off", "restart" or "command reset". */
export function parseAction(clause: string, inputs: readonly Input[]): Action {
  const [word, value] = splitChange(clause);
  const name = findName(word, [...inputs, "power", "restart", "command"] as const);
  if (name === undefined) throw unknownWord(word, inputs);
  if (name === "power") return { kind: level(name, value) ? "power-on" : "power-off" };
  if (name === "command") return { kind: name, command: oneOf(name, value, COMMANDS) };
  if (name !== "restart") return { kind: "input", input: name, value: inputValue(name, value) };
  if (value) throw new InputError(`restart takes no value, but has ${quote(value)}`);
  return { kind: name };
}

/** Reads "compressor on" or "state retry". */
export function parseExpectation(clause: string, endMs: number): Expectation {
  const [word, text] = splitChange(clause);
  if (!word) throw new InputError('expect needs a signal and a value, such as "compressor on"');
  if (findName(word, ALL_INPUTS)) {
    throw new InputError(`${word} is an input, so it can't be expected; give it a line of its own`);
  }
  const signal = needName(word, WATCHED, "output or status");
  const values = STATUS_VALUES[signal];
  const value = values ? oneOf(signal, text, values) : level(signal, text) ? "on" : "off";
  return { kind: "expect", endMs, signal, value };
}

function unknownWord(word: string, inputs: readonly Input[]): InputError {
  const watched = findName(word, WATCHED);
  if (watched) return new InputError(`${watched} isn't an input; write "expect ${watched} ..."`);
  if (findName(word, ALL_INPUTS)) {
    const hint = `the nearest is ${nearest(word, inputs)}, of ${listOf(inputs, "and")}`;
    return new InputError(`this unit has no input ${word}; ${hint}`);
  }
  const hint = `the nearest is ${nearest(word, [...inputs, ...KEYWORDS])}`;
  return new InputError(`unknown input or keyword ${quote(word)}; ${hint}`);
}

function inputValue(input: Input, text: string): number {
  if (isDigital(input)) return level(input, text) ? 1 : 0;
  if (input === "VAC") {
    const volts = splitQuantity(text);
    const inRange = volts && volts.amount >= 0 && volts.amount <= HIGHEST_VAC;
    if (inRange && /^(v|vac|volts?)?$/.test(volts.unit)) return volts.amount;
    throw badValue(input, text, `volts from 0 to ${HIGHEST_VAC}, such as 24`);
  }
  if (/^open$/i.test(text)) return OPEN_F;
  if (/^short(ed)?$/i.test(text)) return SHORTED_F;
  const valueF = parseTemperature(text);
  if (valueF !== undefined && valueF >= COLDEST_F && valueF <= HOTTEST_F) return valueF;
  const range = `from ${COLDEST_F}F to ${HOTTEST_F}F`;
  throw badValue(input, text, `a temperature with its unit (28F, -2.2C) ${range}, open or shorted`);
}

function level(name: string, text: string): boolean {
  const on = parseOnOff(text.replace(/^(closed|wet)$/i, "on").replace(/^(open|dry)$/i, "off"));
  if (on === undefined) throw badValue(name, text, "on or off (closed or open, wet or dry)");
  return on;
}

function oneOf<T extends string>(name: string, text: string, values: readonly T[]): T {
  const value = findName(text, values);
  if (value !== undefined) return value;
  const hint = text ? `; the nearest is ${nearest(text, values)}` : "";
  throw badValue(name, text, listOf(values) + hint);
}

function badValue(name: string, text: string, valid: string): InputError {
  const cause = text ? `can't be ${quote(text)}` : "needs a value";
  return new InputError(`${name} ${cause}; it takes ${valid}`);
}
