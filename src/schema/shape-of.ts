import { MemoHolder, memoised } from "../basics/collections.js";
import type { Json, JsonType } from "../data/json.js";
import { otherItemsOf, otherPropertiesOf, patternsOf, prefixItemsOf } from "./shape/children.js";
import { choicesOf, isChoiceList } from "./shape/choices.js";
import { isLeaf, LeafShape } from "./shape/leaf.js";
import { alternativesIn, flatten, keywordIn, type Merge, onlyRequires, textOf } from "./shape/nodes.js";
import { type Members, membersOf } from "./shape/properties.js";
import { conditionSplitsIn, unionSplit, variantOf } from "./shape/splits.js";
import { typesOf } from "./shape/types.js";
import type { Branch, Choice, Property, Shape, Split } from "./shape.js";
import type { SchemaNode } from "./types.js";

/**
 * Shapes by their list of nodes, as a trie. The same nodes always give the same object, so a walk can see a
 * cycle.
 */
interface ShapeCache {
  shape?: Shape;
  longer?: WeakMap<SchemaNode, ShapeCache>;
}

const cacheStartingAt = memoised((_first: SchemaNode): ShapeCache => ({}));

/** The normalised view of a subschema. */
export function shapeOf(node: SchemaNode): Shape {
  return mergedShapeOf([node]);
}

/** The shape of a value that must fit every node. */
export function mergedShapeOf(starts: readonly SchemaNode[]): Shape {
  const [first] = starts;
  let memo: ShapeCache = first === undefined ? {} : cacheStartingAt(first);
  for (const node of starts.slice(1)) {
    memo.longer ??= new WeakMap();
    const next = memo.longer.get(node) ?? {};
    memo.longer.set(node, next);
    memo = next;
  }
  memo.shape ??=
    first !== undefined && starts.length === 1 && isLeaf(first)
      ? new LeafShape(first)
      : new MergedShape(starts);
  return memo.shape;
}

const MERGE: Merge = { all: mergedShapeOf, any: (nodes) => new MergedShape([], [], [nodes]) };

/** The members of one `oneOf` or `anyOf`. */
type UnionMembers = readonly SchemaNode[];

/**
 * Unions multiply: twenty of two branches each, side by side, make a million cases. A union that would take
 * the product past this is not opened (see `Shape.isWidened`). One long union alone is always opened.
 */
export const MOST_CASES = 256;

class MergedShape extends MemoHolder implements Shape {
  readonly nodes: readonly SchemaNode[];
  readonly definition: SchemaNode | undefined;
  readonly #starts: readonly SchemaNode[];
  readonly #decided: readonly UnionMembers[];
  /** The unions from which no branch has been chosen yet. */
  readonly #open: readonly UnionMembers[];
  /** For a branch, the product of the unions above it. Only their branches that split again count. */
  #multiplier = 1;
  #members: Members | undefined;
  #patterns: Shape["patternProperties"] | undefined;
  #others: Shape | boolean | undefined;
  #prefixItems: readonly Shape[] | undefined;
  #items: Shape | boolean | undefined;
  #splits: readonly Split[] | undefined;
  #branches: readonly Branch[] | undefined;
  #cases: readonly Shape[] | undefined;
  #types: { value?: readonly JsonType[] } | undefined;
  #choices: { value?: readonly Choice[] } | undefined;

  /** @param decided The unions whose chosen branch is among `starts`. */
  constructor(starts: readonly SchemaNode[], decided: readonly UnionMembers[] = [], open?: UnionMembers[]) {
    super();
    ({ nodes: this.nodes, definition: this.definition } = flatten(starts));
    this.#starts = starts;
    this.#decided = decided;
    this.#open = open ?? this.nodes.flatMap(alternativesIn).filter((list) => !decided.includes(list));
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
      this.#types.value = typesOf(this, this.#nextUnion().map(shapeOf));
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
    this.#members ??= membersOf(this.nodes, this.#open, MERGE, this.isWidened);
    return this.#members.properties;
  }

  get forbidden(): readonly string[] {
    this.#members ??= membersOf(this.nodes, this.#open, MERGE, this.isWidened);
    return this.#members.forbidden;
  }

  get patternProperties(): Shape["patternProperties"] {
    this.#patterns ??= patternsOf(this.nodes, MERGE);
    return this.#patterns;
  }

  get additionalProperties(): Shape | boolean {
    // A branch that is not opened may allow properties that `unevaluatedProperties` alone would refuse.
    if (this.isWidened && this.keyword("additionalProperties") === undefined) return true;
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

  get splits(): readonly Split[] {
    this.#splits ??= [
      ...(this.choices === undefined ? this.#open : []).map((union) => unionSplit(union, MERGE)),
      ...this.nodes.flatMap((node) => conditionSplitsIn(node, MERGE)),
    ];
    return this.#splits;
  }

  get branches(): readonly Branch[] {
    this.#branches ??= this.#findBranches();
    return this.#branches;
  }

  get cases(): readonly Shape[] {
    this.#cases ??= this.branches.length === 0 ? [this] : this.branches.flatMap(({ whole }) => whole.cases);
    return this.#cases;
  }

  get isWidened(): boolean {
    return this.#multiplier > 1 && this.#multiplier * this.#nextUnion().length > MOST_CASES;
  }

  keyword(name: string): Json | undefined {
    return keywordIn(this.nodes, name);
  }

  /** The union that `branches` opens: the one with named variants, or else the first. */
  #nextUnion(): UnionMembers {
    if (this.#open.length === 0 || this.choices !== undefined) return [];
    const unions = this.#open.filter(hasBranches);
    return unions.find((union) => union.some((node) => variantOf(node) !== undefined)) ?? unions[0] ?? [];
  }

  #findBranches(): Branch[] {
    const union = this.#nextUnion();
    if (union.length === 0 || this.isWidened) return [];
    const decided = [...this.#decided, union];
    const branches = unionSplit(union, MERGE).cases.map((one) => ({
      ...one,
      whole: new MergedShape([...this.#starts, one.node], decided),
    }));
    const splitAgain = branches.filter(({ whole }) => whole.#open.some(hasBranches));
    for (const { whole } of splitAgain) whole.#multiplier = this.#multiplier * splitAgain.length;
    return branches;
  }
}

/** `{anyOf: [{required: ["a"]}, {required: ["b"]}]}` has none: it becomes `requiredWhen`. */
function hasBranches(union: UnionMembers): boolean {
  return !union.every(onlyRequires);
}
