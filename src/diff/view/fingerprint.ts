import { cached } from "../../basics/collections.js";
import { canonical } from "../../data/canonical.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { KEYWORDS } from "../../schema/vocabulary.js";
import type { Universe } from "./universe.js";

/** Deep enough to reach a tag behind a few references and `allOf`s. A limit is needed, since schemas can recurse. */
const DEPTH = 8;

/** Gives equal numbers to schemas with the same constraints. Different schemas seldom get equal numbers. */
export class Fingerprints {
  readonly #numbers = new Map<string, number>();
  readonly #byDepth = Array.from({ length: DEPTH + 1 }, () => new Map<SchemaNode, number>());

  constructor(private readonly universe: Universe) {}

  of(node: SchemaNode, depth = DEPTH): number {
    return cached(this.#byDepth[depth] as Map<SchemaNode, number>, node, () => {
      if (depth === 0) return this.#numberOf(this.#ownText(node));
      const below = this.universe.below(node).map((each) => this.of(each, depth - 1));
      return below.length === 0 ? this.of(node, 0) : this.#numberOf(`${this.of(node, 0)}:${below.sort()}`);
    });
  }

  #numberOf(text: string): number {
    return cached(this.#numbers, text, () => this.#numbers.size);
  }

  /** A schema's constraints without its subschemas, whatever the order of its keys. */
  #ownText(node: SchemaNode): string {
    if (!isJsonObject(node.value)) return canonical(node.value);
    const entries = Object.entries(constraintsOf(node)).map(([keyword, value]): [string, Json] => {
      const { role, holds } = KEYWORDS.get(keyword) ?? {};
      if (holds === "map") return [keyword, Object.keys(value ?? {}).sort()];
      if (holds || role === "reference") return [keyword, null];
      return [keyword, this.universe.versions.withVersionOf("before", value)];
    });
    return canonical(Object.fromEntries(entries));
  }
}
