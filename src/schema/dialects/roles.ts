import { cached, memoised } from "../../basics/collections.js";
import { memberOf, stringsIn } from "../../data/json.js";
import type { Registry } from "../registry.js";
import { flatten, keywordIn, requiredBy } from "../shape/nodes.js";
import type { HttpRole, SchemaNode } from "../types.js";
import { appliedSubschemasOf } from "../walk.js";
import type { SchemaDialect } from "./dialect.js";

/** A required property with this flag may be left out. */
const EXCUSES = { request: "readOnly", response: "writeOnly" } as const;

/** A schema as a request or a response reads it. In a request, `required` loses the names that are `readOnly`. */
export function readAsPartOf(role: HttpRole, node: SchemaNode): SchemaNode {
  return node.readAs(
    cached(dialectsByRole(node.original.dialect), role, () => inRole(node.original.dialect, role)),
  );
}

const dialectsByRole = memoised((_base: SchemaDialect) => new Map<HttpRole, SchemaDialect>());

function inRole(base: SchemaDialect, role: HttpRole): SchemaDialect {
  return {
    ...base,
    role,
    keywords: {
      ...base.keywords,
      required: {
        means(constraints, { original }) {
          const excused = excusedNames(original, role);
          if (excused.length === 0) return constraints;
          return {
            ...constraints,
            required: stringsIn(constraints.required).filter((name) => !excused.includes(name)),
          };
        },
      },
    },
    // Most schemas mean the same in both roles. They stay one node, and so keep one type and one page.
    readTarget: ({ original }) => (differsIn(role, original) ? readAsPartOf(role, original) : original),
  };
}

function excusedNames(node: SchemaNode, role: HttpRole): string[] {
  const required = requiredBy(node);
  if (required.length === 0) return [];
  const { nodes } = flatten(withEnclosing(node));
  return required.filter((name) => {
    const declarations = nodes.flatMap((each) => each.child("properties", name) ?? []);
    return keywordIn(flatten(declarations).nodes, EXCUSES[role]) === true;
  });
}

/** A member of an `allOf` or of a union may require a property that the schema around it declares. */
function withEnclosing(node: SchemaNode): SchemaNode[] {
  const outer = node.parent?.parent;
  const isMember = ["allOf", "anyOf", "oneOf"].some(
    (name) => memberOf(outer?.value, name) === node.parent?.value,
  );
  return outer && isMember ? [node, ...withEnclosing(outer)] : [node];
}

const answersIn = memoised((_registry: Registry) => ({
  request: new Map<SchemaNode, boolean>(),
  response: new Map<SchemaNode, boolean>(),
}));

/** Whether a role excuses a property anywhere in a schema, or in what it refers to. */
function differsIn(role: HttpRole, start: SchemaNode): boolean {
  const answers = answersIn(start.document.registry)[role];
  const reachedFrom = new Map<SchemaNode, SchemaNode | undefined>([[start, undefined]]);
  for (const node of reachedFrom.keys()) {
    if (answers.get(node) === false) continue;
    if (answers.get(node) ?? excusedNames(node, role).length > 0) {
      for (let link: SchemaNode | undefined = node; link; link = reachedFrom.get(link))
        answers.set(link, true);
      return true;
    }
    for (const next of appliedSubschemasOf(node)) if (!reachedFrom.has(next)) reachedFrom.set(next, node);
  }
  for (const node of reachedFrom.keys()) answers.set(node, false);
  return false;
}
