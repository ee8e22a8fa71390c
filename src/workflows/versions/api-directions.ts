import { memoised, reachableFromAll } from "../../basics/collections.js";
import type { Direction } from "../../diff/types.js";
import { readAsPartOf } from "../../schema/dialects/roles.js";
import { entryOf, wholeSchemaAround } from "../../schema/entries.js";
import type { HttpBody, HttpRole, SchemaDocument, SchemaNode } from "../../schema/types.js";
import { appliedSubschemasOf } from "../../schema/walk.js";

/** One way in which two versions of a schema must be compared. */
export interface DirectedPair {
  readonly before: SchemaNode;
  readonly after: SchemaNode;
  readonly direction: Direction;
}

/** The schemas that the bodies of one kind are made of. */
interface BodyUse {
  readonly role: HttpRole;
  readonly direction: Direction;
  readonly nodes: ReadonlySet<SchemaNode>;
}

/**
 * An API must accept what it did, and send nothing that old clients refuse. So a request is compared backward, a
 * response forward, and a component in each way that the operations use it. Empty if no operation uses the schema.
 */
export function directedPairs(before: SchemaNode, after: SchemaNode): DirectedPair[] {
  const http = entryOf(wholeSchemaAround(after))?.http;
  if (http) return [{ before, after, direction: directionOf(http) }];
  return descriptionsAround(before)
    .flatMap(usesIn)
    .filter(({ nodes }) => nodes.has(before))
    .map(({ role, direction }) => ({
      before: readAsPartOf(role, before),
      after: readAsPartOf(role, after),
      direction,
    }));
}

/** A file of its own can be a component of any description, if it took its dialect from one. */
function descriptionsAround({ document, dialect }: SchemaNode): SchemaDocument[] {
  if (document.api) return [document];
  return dialect.hasRoles ? document.registry.declared().filter(({ api }) => api) : [];
}

function directionOf({ role, isCallback }: HttpBody): Direction {
  return (role === "request") === isCallback ? "forward" : "backward";
}

const usesIn = memoised(({ entries }: SchemaDocument): BodyUse[] =>
  (["request", "response"] as const).flatMap((role) =>
    (["backward", "forward"] as const).map((direction) => {
      const bodies = entries.filter(({ http }) => http?.role === role && directionOf(http) === direction);
      const nodes = reachableFromAll(
        bodies.map(({ node }) => node.original),
        (node) => appliedSubschemasOf(node),
      );
      return { role, direction, nodes: new Set(nodes) };
    }),
  ),
);
