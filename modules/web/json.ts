import { asciiJson } from "../settings/record";
import { InputError, quote } from "../text/input-error";
import { fromUtf8 } from "./bytes";
import { MOST_JSON_MEMBERS } from "./limits";
import type { Work } from "./scheduler";

const STRING = '"(?:[^"\\\\]|\\\\.)*"';
const NOT_FLAT = 'the body must be one flat JSON object, such as {"quietShift":"on"}';

/** An object as ASCII JSON: a piece for each member, and for each item of an array or iterator in it. */
export function* jsonPieces(object: object): Generator<string, void, void> {
  let comma = "";
  yield "{";
  for (const name of Object.keys(object)) {
    const value = (object as Record<string, unknown>)[name];
    if (value === undefined) continue;
    yield `${comma}${JSON.stringify(name)}:`;
    if (isList(value)) yield* listPieces(value);
    else yield asciiJson(value);
    comma = ",";
  }
  yield "}";
}

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

function* listPieces(items: Iterable<unknown>): Generator<string, void, void> {
  let comma = "";
  yield "[";
  for (const item of items) {
    yield comma + asciiJson(item);
    comma = ",";
  }
  yield "]";
}

/**
 * Gives the members of a body that holds one flat object, with each value as text. `JSON.parse`
 * gets only single values. On XS, deep nesting would overflow its stack, which can't be caught, and
 * each new name of a member would stay in the heap for good.
 */
export function* parseFlatJson(body: string): Work<[name: string, value: string][]> {
  const text = fromUtf8(body)?.trim();
  if (text === undefined) throw new InputError("the body isn't UTF-8");
  if (/^\{\s*\}$/.test(text)) return [];
  const members: [string, string][] = [];
  const member = new RegExp(`\\s*(${STRING})\\s*:\\s*(${STRING}|[\\w.+-]+)\\s*(,|\\}$)`, "y");
  member.lastIndex = 1;
  while (members.length < MOST_JSON_MEMBERS) {
    yield;
    const match = text.startsWith("{") && member.exec(text);
    if (!match) throw new InputError(NOT_FLAT);
    members.push([parseSingle(match[1]), parseSingle(match[2])]);
    if (match[3] === "}") return members;
  }
  throw new InputError(`the body has over ${MOST_JSON_MEMBERS} members`);
}

function parseSingle(token: string): string {
  if (token === "null") throw new InputError("a value can't be null");
  try {
    return String(JSON.parse(token));
  } catch {
    throw new InputError(`${quote(token)} isn't valid JSON; text goes in double quotes`);
  }
}
