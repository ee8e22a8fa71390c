import { appendTo, memoised } from "../../basics/collections.js";
import { ListIndex, LONGEST_UNINDEXED } from "../../basics/list-index.js";
import { isJsonObject, type Json, jsonEquals } from "../../data/json.js";
import { constraintsOf, customMetaSchemaOf } from "../../schema/load/dialect.js";
import { rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { KEYWORDS } from "../../schema/vocabulary.js";
import { deadTargetsOf } from "./dead-references.js";
import type { Universe } from "./universe.js";

/** What must be equal: `constraints` (rules included), or `everything`, which adds annotations. */
type SamenessExtent = "constraints" | "everything";

const REFERENCES = ["$ref", "$dynamicRef", "$recursiveRef", "$schema"];

/** A couple is remembered, so it costs more than most steps. */
const STEPS_PER_COUPLE = 4;

/** Two schemas that are being compared. */
interface Couple {
  readonly left: SchemaNode;
  readonly right: SchemaNode;
  isSame: boolean;
}

/**
 * Tests whether two schemas are *twins*: written the same, once references are followed. Each couple is tested once.
 */
export class Sameness {
  readonly #couples = new Map<SchemaNode, Map<SchemaNode, Couple>>();

  constructor(
    readonly universe: Universe,
    readonly extent: SamenessExtent,
  ) {}

  holds(left: SchemaNode, right: SchemaNode): boolean {
    if (left === right) return true;
    // Each couple is explored once, whichever way round it is asked for.
    if (this.universe.sideOf(left) === "after" && this.universe.sideOf(right) === "before")
      return this.holds(right, left);
    const known = this.#couples.get(left)?.get(right);
    if (known) return known.isSame;
    this.universe.work.count(STEPS_PER_COUPLE);
    const fresh: Couple[] = [];
    const start = this.#couple(left, right, fresh);
    // Assume that every new couple is the same, so that recursion ends. Then pass each difference up to the parents.
    const holders = new Map<Couple, Couple[]>();
    for (const couple of fresh) {
      const below = this.#couplesBelow(couple, fresh);
      if (!below) couple.isSame = false;
      for (const next of below ?? []) appendTo(holders, next, couple);
    }
    const differing = [...holders.keys()].filter((couple) => !couple.isSame);
    for (const couple of differing) {
      for (const holder of holders.get(couple) ?? []) {
        if (holder.isSame) differing.push(holder);
        holder.isSame = false;
      }
    }
    return start.isSame;
  }

  holdsForEach(left: readonly SchemaNode[], right: readonly SchemaNode[]): boolean {
    return (
      left.length === right.length &&
      left.every((node, index) => this.holds(node, right[index] as SchemaNode))
    );
  }

  /** The candidate that is a twin of a node. The one at the same pointer is tried first. */
  twinAmong(candidates: readonly SchemaNode[], node: SchemaNode): SchemaNode | undefined {
    const isTwin = (candidate: SchemaNode): boolean => this.holds(candidate, node);
    const { fingerprints } = this.universe;
    const similar =
      candidates.length > LONGEST_UNINDEXED
        ? this.#indexOf(candidates).find([fingerprints.of(node)])
        : candidates;
    this.universe.work.count(similar.length);
    const likeliest = similar.find(({ pointer }) => pointer === node.pointer);
    return likeliest && isTwin(likeliest) ? likeliest : similar.find(isTwin);
  }

  readonly #indexOf = memoised(
    (nodes: readonly SchemaNode[]) => new ListIndex(nodes, (node) => [this.universe.fingerprints.of(node)]),
  );

  #couple(left: SchemaNode, right: SchemaNode, fresh: Couple[]): Couple {
    const byRight = this.#couples.get(left) ?? new Map<SchemaNode, Couple>();
    let couple = byRight.get(right);
    if (!couple) {
      couple = { left, right, isSame: true };
      this.#couples.set(left, byRight.set(right, couple));
      fresh.push(couple);
    }
    return couple;
  }

  /** The couples of subschemas that must be twins too. Undefined if the two schemas' own keywords differ. */
  #couplesBelow({ left, right }: Couple, fresh: Couple[]): Couple[] | undefined {
    if (isPlain(left) && left.dialect === right.dialect && jsonEquals(left.value, right.value)) return [];
    if (!this.#agree(left, right)) return undefined;
    const [ours, theirs] = [this.universe.below(left), this.universe.below(right)];
    if (ours.length !== theirs.length) return undefined;
    return ours.map((node, index) => this.#couple(node, theirs[index] as SchemaNode, fresh));
  }

  #agree(left: SchemaNode, right: SchemaNode): boolean {
    if (!isJsonObject(left.value) || !isJsonObject(right.value)) return left.value === right.value;
    const [ours, theirs] = [constraintsOf(left), constraintsOf(right)];
    const [keywords, others] = [Object.keys(ours), Object.keys(theirs)];
    if (keywords.length !== others.length || deadTargetsOf(left) !== deadTargetsOf(right)) return false;
    // What `contains` means to `unevaluatedItems` depends on the draft.
    if ("contains" in ours && left.draft !== right.draft) return false;
    const agrees = (keyword: string, index: number): boolean =>
      keyword === others[index] && this.#agreeOn(keyword, ours[keyword] as Json, theirs[keyword] as Json);
    if (!keywords.every(agrees) || JSON.stringify(rulesOf(left)) !== JSON.stringify(rulesOf(right)))
      return false;
    return this.extent === "constraints" || describedAlike(left.value, right.value, ours);
  }

  #agreeOn(keyword: string, left: Json, right: Json): boolean {
    const { role, holds } = KEYWORDS.get(keyword) ?? {};
    if (role === "reference") return true;
    if (holds) return jsonEquals(outlineOf(left, holds), outlineOf(right, holds));
    const { versions } = this.universe;
    return (
      jsonEquals(left, right) ||
      (keyword === "const" && jsonEquals(left, versions.withVersionOf("before", right)))
    );
  }
}

/** Whether a subschema has no references, custom meta-schema or dialect, so that equal JSON means equal schemas. */
function isPlain({ value, document, dialect }: SchemaNode): boolean {
  return !dialect.keywords && !customMetaSchemaOf(document.root) && isSelfContained(value);
}

function isSelfContained(value: Json): boolean {
  return typeof value !== "object" || value === null || holdsNoReference(value);
}

const holdsNoReference = memoised(
  (value: object): boolean =>
    !REFERENCES.some((key) => key in value) && Object.values(value).every(isSelfContained),
);

/** A keyword without its subschemas: an `allOf` of three gives 3, and `properties` gives the names. */
function outlineOf(value: Json, holds: "schemas" | "map"): Json {
  if (Array.isArray(value)) return value.length;
  if (holds === "schemas" || !isJsonObject(value)) return null;
  return Object.entries(value).map(([name, member]) => (Array.isArray(member) ? [name, member] : name));
}

function describedAlike(
  left: Record<string, Json>,
  right: Record<string, Json>,
  constraints: object,
): boolean {
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => Object.hasOwn(constraints, key) || jsonEquals(left[key], right[key]))
  );
}
