import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { isWholeSchema } from "../../schema/entries.js";
import type { Identity } from "../../schema/identity.js";
import type { SchemaNode } from "../../schema/types.js";
import { versionedNamesOf } from "../../schema/version.js";
import { type Both, both, otherThan, type SideName } from "../types.js";
import type { Reach } from "./reach.js";

/** An identity whose version differs between the two sides. */
interface Renumbering extends Both<string> {
  readonly property: string;
}

/** Makes `bill/1.0.0` and `bill/1.1.0` count as one value. Inside the comparison, values carry the old version. */
export class Versions {
  readonly #renumberings: Renumbering[];

  constructor(reaches: Both<Reach>) {
    const { before, after } = both((side) => identitiesIn(reaches[side]));
    this.#renumberings = [...before].flatMap(([name, { property, value }]) => {
      const later = after.get(name)?.value;
      return later === undefined || later === value ? [] : { property, before: value, after: later };
    });
  }

  /** A value with one side's version: for `after`, `{ "schema": "bill/1.0.0" }` gives `{ "schema": "bill/1.1.0" }`. */
  withVersionOf(side: SideName, value: Json, key?: string): Json {
    if (this.#renumberings.length === 0) return value;
    if (Array.isArray(value)) return value.map((item) => this.withVersionOf(side, item, ""));
    if (isJsonObject(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([name, member]) => [name, this.withVersionOf(side, member, name)]),
      );
    }
    const renumbering = this.#renumberings.find(
      ({ property, before, after }) =>
        (key ?? property) === property && (value === before || value === after),
    );
    return renumbering?.[side] ?? value;
  }

  /** A text with the other side's identities replaced by this side's. */
  textWithVersionOf(side: SideName, text: string): string {
    const other = otherThan(side);
    return this.#renumberings.reduce(
      (result, each) => result.replaceAll(each[other], () => each[side]),
      text,
    );
  }
}

/** The versioned identities of a schema and of the files that it refers to, by name. */
function identitiesIn({ root, nodes }: Reach): Map<string, Identity> {
  const roots = new Set([root, ...nodes.filter(isWholeSchema)]);
  const identities = [...roots].flatMap(versionedNamesOf);
  const own = identities.filter(({ value }) => !isOneOfMany(nodes, value));
  return new Map(own.toReversed().map((identity) => [`${identity.property} ${identity.name}`, identity]));
}

/** An `enum` of the versions that a schema reads is a constraint like any other. */
function isOneOfMany(nodes: readonly SchemaNode[], identity: string): boolean {
  const lists = nodes
    .map(({ value }) => [memberOf(value, "const") ?? memberOf(value, "enum")].flat())
    .filter((list) => list.includes(identity));
  return lists.length > 0 && lists.every((list) => list.length > 1);
}
