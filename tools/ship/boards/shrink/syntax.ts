import { type Class, type Node, parse, type Program } from "acorn";
import { full, fullAncestor } from "acorn-walk";

/** New text for a stretch of the code. */
export interface Edit extends Pick<Node, "start" | "end"> {
  readonly text: string;
}

export function parseModule(code: string): Program {
  return parse(code, { ecmaVersion: "latest", sourceType: "module" });
}

export function textOf(code: string, { start, end }: Node): string {
  return code.slice(start, end);
}

/** The edits mustn't overlap. */
export function edited(code: string, edits: readonly Edit[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const { start, end, text } of [...edits].sort((a, b) => a.start - b.start)) {
    parts.push(code.slice(done, start), text);
    done = end;
  }
  return parts.join("") + code.slice(done);
}

/** Writes `{ a }` as `{ a: a }`, so that the variable can be replaced and the property stay. */
export function withoutShorthand(code: string): string {
  const edits: Edit[] = [];
  full(parseModule(code), (node) => {
    if (node.type !== "ObjectExpression" && node.type !== "ObjectPattern") return;
    for (const property of node.properties) {
      if (property.type !== "Property" || !property.shorthand) continue;
      const { start, key } = property;
      edits.push({ start, end: start, text: `${textOf(code, key)}: ` });
    }
  });
  return edited(code, edits);
}

/** Each that extends none, and that none extends. */
export function loneClassesIn(program: Program): Set<Class> {
  const named = new Map<string, Class>();
  const extended = new Set<string>();
  fullAncestor(program, (node, _, ancestors) => {
    if (node.type !== "ClassExpression" && node.type !== "ClassDeclaration") return;
    const parent = ancestors[ancestors.length - 2];
    const id = parent.type === "VariableDeclarator" ? parent.id : node.id;
    if (!node.superClass && id?.type === "Identifier") named.set(id.name, node);
    if (node.superClass) full(node.superClass, (it) => "name" in it && extended.add(it.name));
  });
  return new Set([...named].filter(([name]) => !extended.has(name)).map(([, it]) => it));
}
