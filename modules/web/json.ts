import { asciiJson } from "../settings/record";
import { InputError } from "../text/input-error";
import { fromUtf8 } from "./bytes";
import { MOST_JSON_MEMBERS } from "./limits";
import type { Work } from "./scheduler";

const EXAMPLE = 'one flat JSON object, such as {"quietShift":"on"}';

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

/** Parses a body that holds one flat object. Depth and size are checked before the parser runs. */
export function* parseFlatJson(body: string): Work<Record<string, unknown>> {
  const text = fromUtf8(body)?.trim();
  if (text === undefined) throw new InputError("the body isn't UTF-8");
  yield;
  // Deep nesting would overflow the XS stack, which can't be caught.
  const bare = text.replace(/\\[^]/g, "").replace(/"[^"]*"/g, "");
  if (bare.lastIndexOf("{") !== 0 || bare.includes("[") || !text.startsWith("{")) {
    throw new InputError(`the body must be ${EXAMPLE}`);
  }
  if (bare.split(",", MOST_JSON_MEMBERS + 1).length > MOST_JSON_MEMBERS) {
    throw new InputError(`the body has over ${MOST_JSON_MEMBERS} members`);
  }
  yield;
  try {
    return JSON.parse(text) as Record<string, unknown>;
  } catch {
    throw new InputError(`the body isn't valid JSON; it must be ${EXAMPLE}`);
  }
}
