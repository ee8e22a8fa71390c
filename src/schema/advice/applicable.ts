import { memoised, reachableFromAll } from "../../basics/collections.js";
import type { Gaps } from "../../data/document.js";
import { type Json, memberOf } from "../../data/json.js";
import { arrayPartsOf, governing } from "../shape/children.js";
import { alternativesIn, flatten, named, subschema } from "../shape/nodes.js";
import type { SchemaNode } from "../types.js";
import { judge } from "../validate.js";
import { inPlaceSubschemasOf } from "../walk.js";

/** A value, with what its text leaves out. */
export interface WrittenValue {
  readonly value: Json;
  readonly gaps?: Gaps | undefined;
  readonly partial?: boolean | undefined;
}

const possibleFromOne = memoised((node: SchemaNode) => new PossibleSchemas([node]));

/** Every subschema that could apply to a value, whichever branches it takes. Many blocks share these. */
export class PossibleSchemas {
  readonly nodes: readonly SchemaNode[];
  readonly mayBeDeprecated: boolean;
  readonly #tupleLength: number;
  readonly #members = new Map<string | number, PossibleSchemas | undefined>();

  constructor(starts: readonly SchemaNode[]) {
    this.nodes = reachableFromAll(starts, inPlaceSubschemasOf);
    this.mayBeDeprecated = this.nodes.some(isDeprecated);
    this.#tupleLength = this.nodes.reduce(
      (most, node) => Math.max(most, arrayPartsOf(node).prefix.length),
      0,
    );
  }

  static of(starts: readonly SchemaNode[]): PossibleSchemas {
    return starts.length === 1 ? possibleFromOne(starts[0] as SchemaNode) : new PossibleSchemas(starts);
  }

  /** Undefined if no subschema applies to the property or item. */
  ofMember(member: string | number): PossibleSchemas | undefined {
    const key = typeof member === "number" ? Math.min(member, this.#tupleLength) : member;
    if (!this.#members.has(key)) {
      const starts = schemasOfMember(this.nodes, key);
      this.#members.set(key, starts.length > 0 ? PossibleSchemas.of(starts) : undefined);
    }
    return this.#members.get(key);
  }
}

/** `deprecationMessage` is how editors' schemas say it. */
export function isDeprecated({ value }: SchemaNode): boolean {
  return memberOf(value, "deprecated") === true || typeof memberOf(value, "deprecationMessage") === "string";
}

/** The subschemas that surely apply to a value. A branch is among them only if the value fits no other. */
export function certainSchemas(nodes: readonly SchemaNode[], written: WrittenValue): SchemaNode[] {
  return reachableFromAll(nodes, (node) => [
    ...flatten([node]).nodes,
    ...alternativesIn(node).flatMap((branches) => {
      const fitting = fittingAmong(branches, written);
      return fitting.length === 1 ? fitting : [];
    }),
    ...consequencesOf(node, written),
  ]);
}

export function fittingAmong(
  branches: readonly SchemaNode[],
  { value, gaps, partial }: WrittenValue,
): SchemaNode[] {
  return branches.filter((branch) => judge(branch, value, { gaps, partial }) !== "invalid");
}

function consequencesOf(node: SchemaNode, { value, gaps, partial }: WrittenValue): SchemaNode[] {
  const condition = subschema(node, "if");
  const verdict = condition ? judge(condition, value, { gaps, partial }) : "unknown";
  const taken = verdict === "unknown" ? undefined : subschema(node, verdict === "valid" ? "then" : "else");
  const dependent = named(node, "dependentSchemas").filter(([name]) => memberOf(value, name) !== undefined);
  return [...(taken ? [taken] : []), ...dependent.map(([, schema]) => schema)];
}

/** The subschemas that `nodes` give to a property or an item. */
export function schemasOfMember(nodes: readonly SchemaNode[], key: string | number): SchemaNode[] {
  if (typeof key === "string") return nodes.flatMap((node) => governing(node, key));
  return nodes.map(arrayPartsOf).flatMap(({ prefix, rest }) => prefix[key] ?? rest ?? []);
}
