import { appendTo, memoised } from "../../basics/collections.js";
import { oneLineJson } from "../../data/print.js";
import { governing } from "../../schema/shape/children.js";
import { anyCondition, foldConditions } from "../../schema/shape/condition-words.js";
import { refusalsOf, refusedTogetherBy, unlessInWords } from "../../schema/shape/conditions.js";
import { refusesAll } from "../../schema/shape/nodes.js";
import type { Narrowing, Shape } from "../../schema/shape.js";
import { mergedShapeOf } from "../../schema/shape-of.js";
import { chainOf, declaredBy, isChoiceOfProperties, type ListedCase } from "../cases.js";

/** With more, each row would repeat the names of all the others. */
const MOST_ALTERNATIVES_IN_A_ROW = 4;

/** A property of an object, or of some of its cases. */
export interface Row {
  readonly name: string;
  /** One shape. Or one for each case, as for a `kind` that is `card` in one and `cash` in another. */
  readonly shapes: readonly Shape[];
  readonly required: boolean;
  readonly requiredWhen: readonly string[];
  /** In which cases it applies, and in which it is refused. */
  readonly notes: readonly string[];
  /** Further constraints, each in a case. */
  readonly narrowings: readonly Narrowing[];
}

/** The cases whose demands go into an object's rows. */
export interface RowCases {
  readonly all: readonly ListedCase[];
  /** Whether a case's properties are shown somewhere else. It still says which of the other rows it requires. */
  isApart(one: ListedCase): boolean;
  /** The case that the rows themselves stand under, which their conditions need not repeat. */
  readonly within?: ListedCase | undefined;
}

/** An object's properties, then those that only its cases have: one row for each different schema that they give. */
export function rowsOf(shape: Shape, cases: RowCases): Row[] {
  // Most objects have no cases, and then a row is just its property.
  if (cases.all.length === 0 && shape.splits.length === 0 && shape.keyword("not") === undefined) {
    return shape.properties.map(({ name, shape: own, required }) => {
      return { name, shapes: [own], required, requiredWhen: [], notes: [], narrowings: [] };
    });
  }
  const mentions = new Map<string, ListedCase[]>(shape.properties.map(({ name }) => [name, []]));
  for (const one of cases.all) {
    for (const name of new Set([...declaredBy(one.own).keys(), ...one.required]))
      appendTo(mentions, name, one);
  }
  const builder = new RowBuilder(shape, cases);
  return [...mentions].flatMap(([name, list]) => builder.rowsFor(name, list));
}

class RowBuilder {
  readonly #required: ReadonlySet<string>;
  readonly #refusals: ReadonlyMap<string, string[]>;

  constructor(
    private readonly shape: Shape,
    private readonly cases: RowCases,
  ) {
    this.#required = new Set(shape.properties.filter(({ required }) => required).map(({ name }) => name));
    this.#refusals = refusalsOf([
      { refused: shape.nodes.flatMap(refusedTogetherBy) },
      ...cases.all.map((one) => ({
        condition: this.#conditionsOf(fewest([one]))[0] || undefined,
        refused: one.own.nodes.flatMap(refusedTogetherBy),
      })),
    ]);
  }

  /** @param mentions The cases that declare or require the property. */
  rowsFor(name: string, mentions: readonly ListedCase[]): Row[] {
    const shared = declaredBy(this.shape).get(name);
    if (shared === undefined && refuses(this.shape, name)) return [];
    const shown = mentions.filter((one) => !this.cases.isApart(one));
    const declaring = shown.filter(({ own }) => declaredBy(own).has(name));
    const shapeIn = ({ own }: ListedCase): Shape => declaredBy(own).get(name) as Shape;
    const notes = this.#refusalNotes(name, shared !== undefined);

    if (shared !== undefined) {
      const narrowings = declaring
        .filter(({ branch }) => branch?.tag !== name)
        .map((one) => ({ condition: this.#conditionOf(one), shape: shapeIn(one) }));
      const tags = mentions.filter(({ branch }) => branch?.tag === name);
      const shapes = shared.types === undefined && tags.length > 0 ? tags.map(shapeIn) : [shared];
      return [{ name, shapes, notes, narrowings, ...this.#requirement(name, mentions) }];
    }
    if (declaring.length === 0) {
      if (shown.length === 0 && !this.#required.has(name)) return [];
      return [
        { name, shapes: [mergedShapeOf([])], notes, narrowings: [], ...this.#requirement(name, mentions) },
      ];
    }

    const isTag = declaring.every(({ branch }) => branch?.tag === name);
    const groups = new Map<string, ListedCase[]>();
    for (const one of declaring)
      appendTo(groups, isTag || declaring.length === 1 ? "" : sourceTextOf(shapeIn(one)), one);
    const onlyRequiring = mentions.filter(({ own }) => !declaredBy(own).has(name));
    return Array.from(groups.values(), (group) => {
      const needs = this.#requirement(name, [...group, ...onlyRequiring]);
      const shapes = (isTag ? group : group.slice(0, 1)).map(shapeIn);
      return {
        name,
        shapes,
        notes: [...this.#scopeNotes(group, needs.requiredWhen), ...notes],
        narrowings: [],
        ...needs,
      };
    });
  }

  #conditionOf({ condition }: ListedCase): string {
    const outer = `${this.cases.within?.condition}`;
    if (condition.startsWith(`${outer}, `)) return condition.slice(outer.length + ", ".length);
    return condition.startsWith(`${outer} and `)
      ? `when ${condition.slice(`${outer} and `.length)}`
      : condition;
  }

  /** When a case holds, with "" for always. */
  #conditionsOf(cases: readonly (ListedCase | undefined)[]): string[] {
    return cases.map((one) => (one === undefined || one === this.cases.within ? "" : this.#conditionOf(one)));
  }

  /** "only when `kind` is `card`", unless the row's Required says as much. */
  #scopeNotes(group: readonly ListedCase[], requiredWhen: readonly string[]): string[] {
    const scopes = fewest(group.map((one) => (isAlternative(one) ? one.parent : one)));
    const conditions = this.#conditionsOf(scopes);
    if (conditions.includes("")) return [];
    const when = anyCondition(conditions);
    if (scopes.every((one) => one?.branch !== undefined)) return [`only ${when}`];
    return when === anyCondition(requiredWhen) ? [] : [`applies ${when}`];
  }

  #requirement(name: string, mentions: readonly ListedCase[]): Pick<Row, "required" | "requiredWhen"> {
    const requiring = fewest(mentions.filter(({ required }) => required.includes(name)));
    if (this.#required.has(name) || this.#conditionsOf(requiring).includes(""))
      return { required: true, requiredWhen: [] };
    const conditions: string[] = [];
    const holders = new Map<string, string[]>();
    for (const one of requiring as ListedCase[]) {
      if (isAlternative(one))
        appendTo(holders, alternativeInWords(one), this.#conditionsOf([one.parent]).join());
      else conditions.push(this.#conditionOf(one));
    }
    for (const [words, outer] of holders)
      conditions.push(outer.includes("") ? words : `${anyCondition(outer)}, ${words}`);
    return { required: false, requiredWhen: foldConditions(conditions) };
  }

  /** @param isShared Whether the object itself declares the property, so that a closed case takes it away. */
  #refusalNotes(name: string, isShared: boolean): string[] {
    const refusing = isShared ? this.cases.all.filter(({ own }) => refuses(own, name)) : [];
    const conditions = [...(this.#refusals.get(name) ?? []), ...this.#conditionsOf(refusing)];
    return conditions.length > 0 ? [`not allowed ${anyCondition(conditions)}`] : [];
  }
}

/** The same cases in fewer words: all the branches of a union become what stands around it. Undefined: always. */
function fewest(cases: readonly (ListedCase | undefined)[]): (ListedCase | undefined)[] {
  const all = new Set(cases);
  const byUnion = new Map<object, ListedCase[]>();
  for (const one of all) {
    if (one?.branch === undefined) continue;
    appendTo(byUnion, one.branch.split, one);
    const siblings = byUnion.get(one.branch.split) as ListedCase[];
    if (siblings.length < one.branch.count) continue;
    if (siblings.filter(({ parent }) => parent === one.parent).length === one.branch.count)
      all.add(one.parent);
  }
  if (all.has(undefined)) return [undefined];
  return [...all].filter((one) => !chainOf(one?.parent).some((outer) => all.has(outer)));
}

function isAlternative({ branch }: ListedCase): boolean {
  return branch !== undefined && isChoiceOfProperties(branch.split);
}

/** "unless `b` is present", or "as exactly one of 8 alternatives". */
function alternativeInWords({ branch, required }: ListedCase): string {
  const lists = branch?.split.cases.map((one) => one.required) ?? [];
  if (lists.length <= MOST_ALTERNATIVES_IN_A_ROW) return unlessInWords(required, lists);
  return `as ${branch?.split.keyword === "oneOf" ? "exactly" : "at least"} one of ${lists.length} alternatives`;
}

function refuses({ nodes }: Shape, name: string): boolean {
  return nodes.some((node) => governing(node, name).some(refusesAll));
}

/** Equal for shapes whose JSON is equal. */
const sourceTextOf = memoised(({ nodes }: Shape): string =>
  nodes.map((node) => oneLineJson(node.value)).join(),
);
