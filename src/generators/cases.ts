import { memoised } from "../basics/collections.js";
import { listOf } from "../findings/wording.js";
import { codeSpan } from "../markdown/escape.js";
import { valueInWords } from "../schema/shape/condition-words.js";
import { allClauses } from "../schema/shape/conditions.js";
import { onlyRequires } from "../schema/shape/nodes.js";
import { statedTypes } from "../schema/shape/types.js";
import type { Choice, Narrowing, Shape, ShapeCase, Split } from "../schema/shape.js";
import { MOST_CASES } from "../schema/shape-of.js";
import type { SchemaNode } from "../schema/types.js";
import { aliasedBy, keyAsName, titleAsName } from "./definitions.js";

/*
 * A shape's cases at any depth, as one list that pages, `fields` tables and types read.
 * `{if: A, then: {oneOf: [B, C]}}` has three: "when A", then B and C inside it. Each holds only what it adds to the
 * case around it, so unions side by side do not multiply.
 */

const IN_VARIANT = "in variant ";
/** A variant inside such a one is "in variant `a` › `b`". */
const ENDS_IN_VARIANT = /(in variant|›) `[^`]+`$/;

export interface ListedCase {
  /** What it adds. */
  readonly own: Shape;
  readonly required: readonly string[];
  readonly parent: ListedCase | undefined;
  /** Its own cases. */
  readonly inner: ListedCase[];
  /** In full: "when `kind` is `card`", "in variant `ci`", "when `a` is present, in variant `2`". */
  readonly condition: string;
  /** The tests that make up `condition`, if it has nothing else. */
  readonly clauses: readonly string[] | undefined;
  readonly test?: SchemaNode | undefined;
  /** Undefined under a condition or a dependency. */
  readonly branch?: UnionBranch | undefined;
  /** True if its own cases are not listed, because they would pass `MOST_CASES`. */
  isCut?: boolean;
}

interface UnionBranch {
  readonly split: Split;
  /** How many branches of the union can be objects. */
  readonly count: number;
  /** Its `x-variant`, its definition's name, its title, or else its number. */
  readonly name: string;
  readonly isNamed: boolean;
  readonly definition: SchemaNode | undefined;
  /** The property whose value tells the branches apart. */
  readonly tag: string | undefined;
  /** Such as "`kind` is `card`". */
  readonly when: string | undefined;
}

/** Each case comes before those inside it. Of a union, only the branches that can be objects are listed. */
export function casesOf(shape: Shape): readonly ListedCase[] {
  return shape.splits.length === 0 ? [] : listCases(shape);
}

const listCases = memoised((shape: Shape) => new CaseLister(shape).below(shape, undefined));

/** What a condition on an outer object asks of a value, as a case of that value, with the cases inside it. */
export function casesUnder({ condition, shape }: Narrowing): ListedCase[] {
  const required = shape.properties.filter((one) => one.required).map(({ name }) => name);
  const top = { own: shape, required, parent: undefined, inner: [], condition, clauses: undefined };
  return [top, ...new CaseLister(shape).below(shape, top)];
}

/** The subschemas whose own cases are missing from a shape's list. */
export function unopenedIn(shape: Shape): SchemaNode[] {
  return casesOf(shape).flatMap((one) => (one.isCut && !isLinked(one) && one.own.nodes[0]) || []);
}

/** A case and those around it, the innermost first. */
export function chainOf(one: ListedCase | undefined): ListedCase[] {
  return one === undefined ? [] : [one, ...chainOf(one.parent)];
}

/** Whether a case is, or is inside, a variant of the object itself that is a definition. A page links to those. */
export function isLinked(one: ListedCase): boolean {
  return one.parent === undefined ? one.branch?.definition !== undefined : isLinked(one.parent);
}

/** The properties that a shape describes whatever its case. */
export const declaredBy = memoised(
  ({ properties }: Shape): ReadonlyMap<string, Shape> =>
    new Map(
      properties
        .filter(({ conditional, shape }) => !conditional && shape.nodes.length > 0)
        .map(({ name, shape }) => [name, shape]),
    ),
);

/** Whether a union only offers a choice of properties: each branch requires some, and speaks of no others. */
export const isChoiceOfProperties = memoised(({ keyword, cases }: Split): boolean => {
  if (keyword !== "oneOf" && keyword !== "anyOf") return false;
  if (cases.every(({ node }) => onlyRequires(node))) return true;
  const isBare = ({ own, variant, required }: ShapeCase): boolean =>
    (variant ?? own.title ?? own.description ?? own.definition ?? own.keyword("deprecated")) === undefined &&
    own.splits.length === 0 &&
    required.length === 1 &&
    own.properties.length === 1;
  return (
    cases.length > 1 &&
    cases.every(isBare) &&
    new Set(cases.map(({ required }) => required[0])).size === cases.length
  );
});

class CaseLister {
  readonly #opened = new Set<Shape>();
  #count = 0;

  constructor(private readonly top: Shape) {}

  below(shape: Shape, parent: ListedCase | undefined): ListedCase[] {
    this.#opened.add(shape);
    const direct: ListedCase[] = [];
    let numbered = 0;
    for (const split of shape.splits) {
      const isUnion = split.keyword === "oneOf" || split.keyword === "anyOf";
      const cases = isUnion
        ? this.#branches(split, parent, numbered)
        : split.cases.map((one) => listed(one, parent, one.clause, ""));
      if (isUnion) numbered += cases.length;
      for (const one of cases) direct.push(one);
    }
    for (const one of direct) parent?.inner.push(one);
    this.#count += parent === undefined ? 0 : direct.length;
    return direct.flatMap((one) => {
      const { own } = one;
      const isCycle =
        own.nodes.includes(this.top.nodes[0] as SchemaNode) ||
        chainOf(parent).some((outer) => outer.own === own);
      if (own.splits.length === 0 || isCycle) return one;
      // Definitions that use each other twice over would double the list at each level.
      one.isCut = this.#opened.has(own) && this.#count > MOST_CASES;
      return one.isCut ? one : [one, ...this.below(own, one)];
    });
  }

  /** @param before How many branches the unions beside this one have numbered. */
  #branches(split: Split, parent: ListedCase | undefined, before: number): ListedCase[] {
    const hasProperties = [this.top, ...chainOf(parent).map(({ own }) => own)].some(
      ({ properties }) => properties.length > 0,
    );
    if (statedTypes(this.top.nodes)?.includes("object") === false) return [];
    const branches = split.cases.filter((one) => isObjectBranch(one, hasProperties));
    const others = split.cases.filter((one) => !isObjectBranch(one, hasProperties));
    const count = branches.length + others.filter(({ own }) => own.types?.includes("object") ?? true).length;
    const tag = branches.length > 1 ? tagOf(branches) : undefined;
    const lists = new Set(branches.map(({ required }) => required.join()));
    const differInNeeds = branches.length > 1 && lists.size === branches.length && !lists.has("");
    return branches.map((one, index) => {
      const definition = aliasedBy(one.own);
      const given =
        one.variant ?? (definition ? (titleAsName(definition) ?? keyAsName(definition)) : one.own.title);
      const name = given ?? String(before + index + 1);
      const values = tag === undefined ? [] : choicesAt(one, tag).map(({ value }) => valueInWords(value));
      const when = tag === undefined ? undefined : `${codeSpan(tag)} is ${listOf(values, "or")}`;
      const needs = `with ${listOf(one.required.map(codeSpan), "and")}`;
      const variant =
        given === undefined && differInNeeds ? `in the variant ${needs}` : `${IN_VARIANT}${codeSpan(name)}`;
      const words = isChoiceOfProperties(split) ? needs : variant;
      const branch = {
        split,
        count,
        name,
        isNamed: given !== undefined,
        definition,
        tag,
        when,
      };
      const inner = { ...listed(one, parent, when, words), branch };
      // The only branch for objects, as beside `null`, applies whenever the case around it does.
      const { condition, clauses } = parent ?? { condition: "as an object", clauses: [] };
      return count === 1 ? { ...inner, condition, clauses } : inner;
    });
  }
}

/** @param words What to call the case if it has no `clause`. */
function listed(
  { own, required, test }: ShapeCase,
  parent: ListedCase | undefined,
  clause: string | undefined,
  words: string,
): ListedCase {
  const outer = parent === undefined ? [] : parent.clauses;
  const clauses = clause !== undefined && outer !== undefined ? [...outer, clause] : undefined;
  const last = clause === undefined ? words : `when ${clause}`;
  const isVariantOfVariant = last.startsWith(IN_VARIANT) && ENDS_IN_VARIANT.test(parent?.condition ?? "");
  const rest = isVariantOfVariant ? ` › ${last.slice(IN_VARIANT.length)}` : `, ${last}`;
  const joined = parent === undefined || outer?.length === 0 ? last : parent.condition + rest;
  const condition = clauses === undefined ? joined : `when ${allClauses(clauses)}`;
  return { own, required, test, parent, inner: [], clauses, condition };
}

/** @param hasProperties Whether the schemas around the union name properties. */
function isObjectBranch({ own, variant }: ShapeCase, hasProperties: boolean): boolean {
  if (own.choices !== undefined || statedTypes(own.nodes)?.includes("object") === false) return false;
  if (hasProperties || own.properties.length > 0) return true;
  return (variant !== undefined || own.splits.length > 0) && (own.types?.includes("object") ?? true);
}

/** A property whose allowed values differ in every branch. */
function tagOf(branches: readonly ShapeCase[]): string | undefined {
  return [...declaredBy((branches[0] as ShapeCase).own).keys()].find((name) => {
    if (!branches.every((branch) => choicesAt(branch, name).length > 0)) return false;
    const values = branches.flatMap((branch) => choicesAt(branch, name)).map(({ value }) => value);
    return new Set(values).size === values.length;
  });
}

function choicesAt({ own }: ShapeCase, name: string): readonly Choice[] {
  return declaredBy(own).get(name)?.choices ?? [];
}
