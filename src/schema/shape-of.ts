import { type Json, type JsonType, memberOf } from "../data/json.js";
import { otherItemsOf, otherPropertiesOf, patternsOf, prefixItemsOf } from "./shape/children.js";
import { choicesOf, isChoiceList } from "./shape/choices.js";
import { isLeaf, LeafShape } from "./shape/leaf.js";
import { alternativesIn, flatten, keywordIn, type Merge, onlyRequires, textOf } from "./shape/nodes.js";
import { type Members, membersOf } from "./shape/properties.js";
import { typesOf } from "./shape/types.js";
import type { Branch, Choice, Property, Shape } from "./shape.js";
import type { SchemaNode } from "./types.js";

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
  const [only] = starts;
  memo.shape ??=
    only !== undefined && starts.length === 1 && isLeaf(only) ? new LeafShape(only) : new MergedShape(starts);
  return memo.shape;
}

const MERGE: Merge = { all: merged, any: (nodes) => new MergedShape([], [], [nodes]) };

/** The members of one `oneOf` or `anyOf`. */
type Alternatives = readonly SchemaNode[];

class MergedShape implements Shape {
  readonly nodes: readonly SchemaNode[];
  readonly definition: SchemaNode | undefined;
  readonly #starts: readonly SchemaNode[];
  readonly #settled: readonly Alternatives[];
  /** The lists of alternatives from which none has been taken yet. */
  readonly #open: readonly Alternatives[];
  #members: Members | undefined;
  #patterns: Shape["patternProperties"] | undefined;
  #others: Shape | boolean | undefined;
  #prefixItems: readonly Shape[] | undefined;
  #items: Shape | boolean | undefined;
  #branches: readonly Branch[] | undefined;
  #types: { value?: readonly JsonType[] } | undefined;
  #choices: { value?: readonly Choice[] } | undefined;

  /** @param settled The lists of alternatives of which one is among `starts` already. */
  constructor(starts: readonly SchemaNode[], settled: readonly Alternatives[] = [], open?: Alternatives[]) {
    ({ nodes: this.nodes, definition: this.definition } = flatten(starts));
    this.#starts = starts;
    this.#settled = settled;
    this.#open = open ?? this.nodes.flatMap(alternativesIn).filter((list) => !settled.includes(list));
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
    this.#patterns ??= patternsOf(this.nodes, MERGE);
    return this.#patterns;
  }

  get additionalProperties(): Shape | boolean {
    this.#others ??= otherPropertiesOf(this.nodes, MERGE);
    return this.#others;
  }

  get prefixItems(): readonly Shape[] {
    this.#prefixItems ??= prefixItemsOf(this.nodes, MERGE);
    return this.#prefixItems;
  }

  get items(): Shape | boolean {
    this.#items ??= otherItemsOf(this.nodes, MERGE);
    return this.#items;
  }

  get branches(): readonly Branch[] {
    this.#branches ??= this.#findBranches();
    return this.#branches;
  }

  keyword(name: string): Json | undefined {
    return keywordIn(this.nodes, name);
  }

  #findBranches(): Branch[] {
    if (this.#open.length === 0 || this.choices !== undefined) return [];
    const lists = this.#open.filter((list) => !list.every(onlyRequires));
    const chosen = lists.find((list) => list.some((node) => variantOf(node) !== undefined)) ?? lists[0];
    if (chosen === undefined) return [];
    const settled = [...this.#settled, chosen];
    return chosen.map((node) => ({
      variant: variantOf(node),
      node,
      own: shapeOf(node),
      whole: new MergedShape([...this.#starts, node], settled),
    }));
  }
}

function variantOf(node: SchemaNode): string | undefined {
  return textOf(memberOf(node.value, "x-variant") ?? memberOf(node.referenced()?.value, "x-variant"));
}
