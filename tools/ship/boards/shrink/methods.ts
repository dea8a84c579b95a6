import type { AnyNode, Class, Identifier, Program } from "acorn";
import { fullAncestor } from "acorn-walk";
import { type Edit, edited, loneClassesIn, parseModule, withoutShorthand } from "./syntax";

/** The engine calls these by name. */
const PROTOCOL = /^(constructor|toString|toJSON|valueOf|next|return|throw|then)$/;

/** A name that a class defines, or reads from `this`. Without a class, it is any other use. */
interface Use {
  readonly name: string;
  readonly node?: Identifier;
  readonly owner?: Class;
  readonly defines?: boolean;
}

/**
 * Numbers the methods that only their own class calls, afresh in each class. XS keeps a key in flash
 * for each distinct name, so hundreds of keys become a few dozen.
 */
export function withNumberedMethods(source: string): string {
  const code = withoutShorthand(source);
  const program = parseModule(code);
  const byName = new Map<string, Use[]>();
  for (const use of usesIn(program)) byName.set(use.name, [...(byName.get(use.name) ?? []), use]);

  const lone = loneClassesIn(program);
  const counts = new Map<unknown, number>();
  const edits: Edit[] = [];
  for (const [name, uses] of byName) {
    const { owner } = uses[0];
    const isOwn = owner && uses.every((it) => it.owner === owner) && !PROTOCOL.test(name);
    // One that its class never calls must be called from somewhere that can't be seen.
    if (!isOwn || !uses.some((it) => it.defines) || uses.every((it) => it.defines)) continue;
    // Classes that may share an object must not share a number, so they are counted as one.
    const family = lone.has(owner) ? owner : undefined;
    const count = counts.get(family) ?? 0;
    counts.set(family, count + 1);
    for (const { node } of uses) if (node) edits.push({ ...node, text: `$method${count}` });
  }
  return edited(code, edits);
}

function usesIn(program: Program): Use[] {
  const uses: Use[] = [];
  const add = (node: AnyNode, more?: Partial<Use>): void => {
    if (node.type === "Identifier") uses.push({ name: node.name, node, ...more });
    if (node.type === "Literal") uses.push({ name: String(node.value) });
  };
  fullAncestor(program, (node, _, ancestors) => {
    if (node.type === "Literal") add(node);
    if (node.type === "PropertyDefinition") add(node.key);
    if (node.type === "ObjectExpression" || node.type === "ObjectPattern") {
      for (const property of node.properties) if (property.type === "Property") add(property.key);
    }
    if (node.type === "MethodDefinition") {
      const isPlain = !node.static && !node.computed;
      add(node.key, isPlain ? { owner: classOfThis(ancestors), defines: true } : {});
    }
    if (node.type === "MemberExpression" && !node.computed) {
      const onThis = node.object.type === "ThisExpression";
      add(node.property, onThis ? { owner: classOfThis(ancestors) } : {});
    }
  });
  return uses;
}

/** Gives none inside a function that has a `this` of its own, unless that is the class's method. */
function classOfThis(ancestors: readonly AnyNode[]): Class | undefined {
  for (let at = ancestors.length - 1; at > 0; at--) {
    const node = ancestors[at];
    if (node.type === "ClassExpression" || node.type === "ClassDeclaration") return node;
    const isFunction = node.type === "FunctionExpression" || node.type === "FunctionDeclaration";
    if (isFunction && ancestors[at - 1].type !== "MethodDefinition") return undefined;
  }
  return undefined;
}
