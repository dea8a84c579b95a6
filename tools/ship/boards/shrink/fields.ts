import type { AnyNode, BlockStatement, Class, PropertyDefinition, Statement } from "acorn";
import { type Edit, edited, loneClassesIn, parseModule, textOf } from "./syntax";

/**
 * Sets a class's fields in its constructor. XS would give them a function of their own, and set
 * twice each one that the constructor sets. An object ends up with the same fields, which a
 * checkpoint relies on. A class that is extended or extends keeps its fields, as one might be
 * named like an accessor of the other. No parameter may hide a top-level name.
 */
export function withFieldsInConstructors(code: string): string {
  const classes = [...loneClassesIn(parseModule(code))];
  return edited(
    code,
    classes.flatMap((it) => editsOf(code, it)),
  );
}

function editsOf(code: string, { body }: Class): Edit[] {
  const fields = body.body.filter((it) => it.type === "PropertyDefinition");
  if (fields.length === 0 || !fields.every(isPlain)) return [];
  const block = body.body
    .filter((it) => it.type === "MethodDefinition")
    .find(({ kind }) => kind === "constructor")?.value.body;
  const set = block ? fieldsSetBy(code, block) : [];
  const unset = fields.filter(({ key, value }) => value || !set.includes(textOf(code, key)));
  const names = unset.map(({ key }) => textOf(code, key));
  const statements = unset
    .map(({ value }, index) => `this.${names[index]} = ${value ? textOf(code, value) : "void 0"};`)
    .join(" ");
  const at = block ? afterParameters(block, names) : body.start + 1;
  return [
    { start: at, end: at, text: block ? statements : `constructor() { ${statements} }` },
    ...fields.map(({ start, end }) => ({ start, end, text: "" })),
  ];
}

function isPlain(field: PropertyDefinition): boolean {
  const { key, computed } = field;
  return !field.static && !computed && key.type === "Identifier" && !(key.name in {});
}

/** Those that it is sure to set, since nothing before them could return. */
function fieldsSetBy(code: string, { body }: BlockStatement): string[] {
  const exit = body.findIndex((statement) => /\breturn\b/.test(textOf(code, statement)));
  return body.slice(0, exit < 0 ? undefined : exit).flatMap((it) => fieldSetBy(it) ?? []);
}

/** The fields that only keep a parameter stay first, as XS finds an object's first ones soonest. */
function afterParameters({ start, body }: BlockStatement, unset: readonly string[]): number {
  let at = start + 1;
  for (const statement of body) {
    const name = fieldSetBy(statement);
    if (!name || unset.includes(name) || assignmentIn(statement)?.right.type !== "Identifier")
      break;
    at = statement.end;
  }
  return at;
}

function fieldSetBy(statement: Statement): string | undefined {
  const target = assignmentIn(statement)?.left;
  if (target?.type !== "MemberExpression" || target.object.type !== "ThisExpression") return;
  return !target.computed && target.property.type === "Identifier"
    ? target.property.name
    : undefined;
}

function assignmentIn(statement: Statement): { left: AnyNode; right: AnyNode } | undefined {
  if (statement.type !== "ExpressionStatement") return undefined;
  const { expression } = statement;
  return expression.type === "AssignmentExpression" && expression.operator === "="
    ? expression
    : undefined;
}
