import { appendTo } from "../../basics/collections.js";
import { jsonEquals } from "../../data/json.js";
import type { Property, Shape } from "../shape.js";
import type { SchemaNode } from "../types.js";
import { governing } from "./children.js";
import { foldConditions } from "./condition-words.js";
import {
  type Consequence,
  consequencesOf,
  inSomeVariants,
  refusalsOf,
  refusedTogetherBy,
  requiredUnless,
} from "./conditions.js";
import { constraint, type Merge, named, refusesAll, requiredBy } from "./nodes.js";

const GOVERNING_KEYWORDS = ["properties", "patternProperties", "additionalProperties"];

export interface Members {
  readonly properties: readonly Property[];
  readonly forbidden: readonly string[];
}

/**
 * @param open The unions in the nodes from which no branch has been chosen.
 * @param isWidened Whether to list the properties of their branches too.
 */
export function membersOf(
  nodes: readonly SchemaNode[],
  open: readonly (readonly SchemaNode[])[],
  merge: Merge,
  isWidened: boolean,
): Members {
  const declared = new Set(nodes.flatMap((node) => named(node, "properties").map(([name]) => name)));
  const governors = nodes.filter((node) =>
    GOVERNING_KEYWORDS.some((keyword) => constraint(node, keyword) !== undefined),
  );
  const required = new Set(nodes.flatMap(requiredBy));
  const neverTogether = nodes.flatMap(refusedTogetherBy);
  const refused = new Set(neverTogether.filter(({ length }) => length === 1).flat());
  const consequences = [
    ...nodes.flatMap((node) => consequencesOf(node, merge)),
    ...open.flatMap(requiredUnless),
    ...(isWidened ? [inSomeVariants(open, merge)] : []),
  ];
  const { conditions, sometimes } = conditionalsOf(consequences);
  const refusals = refusalsOf([{ refused: neverTogether }, ...consequences]);
  const sometimesAllowed = [...sometimes]
    .filter(([, cases]) => !cases.every(({ schema }) => refusesAll(schema)))
    .map(([name]) => name);

  const names = new Set([...declared, ...sometimesAllowed, ...required, ...conditions.keys(), ...refused]);

  const properties: Property[] = [];
  const forbidden: string[] = [];
  for (const name of names) {
    const schemas = governors.flatMap((node) => governing(node, name));
    if (refused.has(name) || schemas.some(refusesAll)) {
      forbidden.push(name);
      continue;
    }
    const cases = sometimes.get(name) ?? [];
    const possible =
      schemas.length > 0 ? [] : cases.map(({ schema }) => schema).filter((one) => !refusesAll(one));
    properties.push({
      name,
      shape: possible.length === 0 ? merge.all(schemas) : eitherOf(possible, merge),
      required: required.has(name),
      requiredWhen: required.has(name) ? [] : foldConditions(conditions.get(name) ?? []),
      refusedWhen: foldConditions(refusals.get(name) ?? []),
      conditional: possible.length > 0,
      narrowings: cases.map(({ condition, schema }) => ({ condition, shape: merge.all([schema]) })),
    });
  }
  return { properties, forbidden };
}

interface ConditionalSchema {
  readonly condition: string;
  readonly schema: SchemaNode;
}

/** For each name, when it is required, and the subschemas that sometimes govern it. */
function conditionalsOf(consequences: readonly Consequence[]): {
  conditions: Map<string, string[]>;
  sometimes: Map<string, ConditionalSchema[]>;
} {
  const conditions = new Map<string, string[]>();
  const sometimes = new Map<string, ConditionalSchema[]>();
  for (const { condition, required, properties } of consequences) {
    for (const name of required) appendTo(conditions, name, condition);
    for (const [name, schema] of properties) appendTo(sometimes, name, { condition, schema });
  }
  return { conditions, sometimes };
}

function eitherOf(schemas: readonly SchemaNode[], merge: Merge): Shape {
  const [first] = schemas as [SchemaNode];
  const isAlike = schemas.every((schema) => jsonEquals(schema.value, first.value));
  return isAlike ? merge.all([first]) : merge.any(schemas);
}
