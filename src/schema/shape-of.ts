import { type Json, type JsonType, memberOf } from "../data/json.js";
import { itemsOf, otherPropertiesOf, patternsOf, prefixItemsOf } from "./shape/children.js";
import { choicesOf, isChoiceList } from "./shape/choices.js";
import { alternativesIn, constraint, flatten, type Merge, onlyRequires } from "./shape/nodes.js";
import { type Members, membersOf } from "./shape/properties.js";
import { typesOf } from "./shape/types.js";
import type { Branch, Choice, Property, Shape } from "./shape.js";
import type { SchemaNode } from "./types.js";
import { isConstraint, KEYWORDS } from "./vocabulary.js";

/** A trie over lists of nodes, so that the same merge is always the same shape and recursion closes. */
interface Memo {
  shape?: Shape;
  longer?: WeakMap<SchemaNode, Memo>;
}

const memos = new WeakMap<SchemaNode, Memo>();

/** The normalised view of a subschema. */
export function shapeOf(node: SchemaNode): Shape {
  return merged([node]);
}

function merged(starts: readonly SchemaNode[]): Shape {
  let memo: Memo = { longer: memos };
  for (const node of starts) {
    memo.longer ??= new WeakMap();
    const next = memo.longer.get(node) ?? {};
    memo.longer.set(node, next);
    memo = next;
  }
  memo.shape ??= new MergedShape(starts);
  return memo.shape;
}

const MERGE: Merge = { all: merged, any: (nodes) => new MergedShape([], [], [nodes]) };

/** The members of one `oneOf` or `anyOf`. */
type Alternatives = readonly SchemaNode[];

class MergedShape implements Shape {
  readonly nodes: readonly SchemaNode[];
  readonly definition: SchemaNode | undefined;
  readonly #starts: readonly SchemaNode[];
  readonly #taken: readonly SchemaNode[];
  /** The lists of alternatives from which none has been taken yet. */
  readonly #open: readonly Alternatives[];
  #members: Members | undefined;
  #branches: readonly Branch[] | undefined;
  #types: { value?: readonly JsonType[] } | undefined;
  #choices: { value?: readonly Choice[] } | undefined;

  /** @param taken The branches that are already among `starts`. */
  constructor(starts: readonly SchemaNode[], taken: readonly SchemaNode[] = [], open?: Alternatives[]) {
    ({ nodes: this.nodes, definition: this.definition } = flatten(starts));
    this.#starts = starts;
    this.#taken = taken;
    this.#open =
      open ?? this.nodes.flatMap(alternativesIn).filter((list) => !taken.some((node) => list.includes(node)));
  }

  get title(): string | undefined {
    return textOf(this.keyword("title"));
  }

  get description(): string | undefined {
    return textOf(this.keyword("description"));
  }

  get types(): readonly JsonType[] | undefined {
    if (this.#types === undefined) {
      // Set first, so that a branch which leads back here finds "any" instead of looping.
      this.#types = {};
      this.#types.value = typesOf(this);
    }
    return this.#types.value;
  }

  get choices(): readonly Choice[] | undefined {
    if (this.#choices === undefined) {
      this.#choices = {};
      const lists = this.#open.map((list) => list.map(shapeOf)).filter(isChoiceList);
      this.#choices.value = choicesOf(this, lists);
    }
    return this.#choices.value;
  }

  get properties(): readonly Property[] {
    this.#members ??= membersOf(this.nodes, this.#open, MERGE);
    return this.#members.properties;
  }

  get forbidden(): readonly string[] {
    this.#members ??= membersOf(this.nodes, this.#open, MERGE);
    return this.#members.forbidden;
  }

  get patternProperties(): Shape["patternProperties"] {
    return patternsOf(this.nodes, MERGE);
  }

  get additionalProperties(): Shape | boolean {
    return otherPropertiesOf(this.nodes, MERGE);
  }

  get prefixItems(): readonly Shape[] {
    return prefixItemsOf(this.nodes, MERGE);
  }

  get items(): Shape | boolean {
    return itemsOf(this.nodes, MERGE);
  }

  get branches(): readonly Branch[] {
    this.#branches ??= this.#findBranches();
    return this.#branches;
  }

  keyword(name: string): Json | undefined {
    const known = KEYWORDS.get(name);
    // Annotations beside a `$ref` count in every draft, as their authors expect.
    const isAnnotation = known === undefined || !isConstraint(known);
    for (const node of this.nodes) {
      const value = isAnnotation ? memberOf(node.value, name) : constraint(node, name);
      if (value !== undefined) return value;
    }
    return undefined;
  }

  #findBranches(): Branch[] {
    if (this.#open.length === 0 || this.choices !== undefined) return [];
    const lists = this.#open.filter((list) => !list.every(onlyRequires));
    const chosen = lists.find((list) => list.some((node) => variantOf(node) !== undefined)) ?? lists[0];
    return (chosen ?? []).map((node) => ({
      variant: variantOf(node),
      node,
      own: shapeOf(node),
      whole: new MergedShape([...this.#starts, node], [...this.#taken, node]),
    }));
  }
}

function variantOf(node: SchemaNode): string | undefined {
  return textOf(memberOf(node.value, "x-variant") ?? memberOf(node.referenced()?.value, "x-variant"));
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}
