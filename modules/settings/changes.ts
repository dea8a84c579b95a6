import { needName } from "../text/names";
import { parseValue, type Setting } from "./setting";
import { groupOf, SWITCH_NAMES, valueAfter } from "./switches";
import type { Settings } from "./table";

/** The name of a setting or of one of Carrier's switches, and a value, both as typed. */
export type Change = readonly [name: string, value: string];

/** Gives the settings that `changes` name, with their new values, or refuses them all. */
export function resolveChanges(
  changes: readonly Change[],
  table: readonly Setting[],
  current: Settings,
): Record<string, string> {
  const names = [...table.map(({ name }) => name), ...SWITCH_NAMES];
  const named = changes.map(([name, text]): Change => [needName(name, names, "setting"), text]);
  const values: Record<string, string> = {};
  for (const [name, text] of named) {
    const group = groupOf(name);
    if (group) {
      const moves = named.filter(([other]) => group.names.includes(other));
      values[group.setting] = valueAfter(group, moves, current);
    } else {
      values[name] = parseValue(table[names.indexOf(name)], text);
    }
  }
  return values;
}

/** Splits "name value" or "name=value". A value in double quotes keeps its outer spaces. */
export function splitChange(text: string): Change {
  // "C 1" is how Carrier writes a Complete C switch.
  const match = /^(c \d(?=[\s=:])|[^\s=:]*)\s*[=:]?\s*([^]*)$/i.exec(text.trim()) ?? ["", "", ""];
  return [match[1], match[2].replace(/^["“](.*)["”]$/, "$1")];
}
