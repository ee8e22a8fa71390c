import { appendTo } from "../../basics/collections.js";
import { printJson } from "../../data/print.js";
import { foldConditions } from "../../schema/shape/condition-words.js";
import type { Narrowing, Property, Shape } from "../../schema/shape.js";
import { aliasedBy } from "../definitions.js";
import { choicesInWords, constraintsInWords } from "./constraints.js";
import { type NamedBranch, objectBranches } from "./variants.js";

/** A property of an object or of some of its variants. */
export interface Row {
  readonly name: string;
  /** One shape. Or one for each variant, as for a `kind` that is `card` in one and `cash` in another. */
  readonly shapes: readonly Shape[];
  readonly required: boolean;
  readonly requiredWhen: readonly string[];
  /** What differs by variant. */
  readonly notes: readonly string[];
  /** Further constraints, each under a condition or in a variant. */
  readonly narrowings: readonly Narrowing[];
}

interface Occurrence {
  readonly variant: NamedBranch;
  readonly property: Property;
}

/**
 * An object's properties, then those that only its variants have.
 * @param opensNamed Whether to list the properties of variants that are definitions.
 */
export function rowsOf(shape: Shape, opensNamed: boolean): Row[] {
  const variants = objectBranches(shape);
  const occurrences = new Map<string, Occurrence[]>();
  for (const variant of variants) {
    for (const property of variant.branch.whole.properties) {
      appendTo(occurrences, property.name, { variant, property });
    }
  }
  const rows = shape.properties.map((property) =>
    sharedRow(property, occurrences.get(property.name) ?? [], variants),
  );
  for (const { name } of shape.properties) occurrences.delete(name);
  const isShown = ({ variant }: Occurrence): boolean =>
    opensNamed || aliasedBy(variant.branch.own) === undefined;
  const further = [...occurrences.values()].filter((list) => list.some(isShown));
  const all = [...rows, ...further.flatMap((list) => variantRows(list, variants))];
  const names = new Set([...rows.map((row) => row.name), ...occurrences.keys()]);
  for (const { branch, condition } of variants) {
    if (branch.whole.branches.length === 0 || (!opensNamed && aliasedBy(branch.own) !== undefined)) continue;
    const inner = rowsOf(branch.whole, opensNamed).filter((row) => !names.has(row.name));
    for (const row of inner) {
      names.add(row.name);
      const isOwn = branch.own.branches.length > 0;
      all.push(isOwn ? within(row, condition) : row);
    }
  }
  return all;
}

/** Adds the outer variant's condition to a row from a union nested in it: "only when `kind` is `card`". */
function within(row: Row, condition: string): Row {
  const requiredWhen = row.required ? [condition] : row.requiredWhen.map((inner) => `${condition}, ${inner}`);
  return { ...row, required: false, requiredWhen, notes: [`only ${condition}`, ...row.notes] };
}

function sharedRow(
  property: Property,
  occurrences: readonly Occurrence[],
  variants: readonly NamedBranch[],
): Row {
  const { name, shape } = property;
  const needs = requirement(occurrences, variants, property.requiredWhen);
  const required = property.required || needs.required;
  const requiredWhen = required ? [] : needs.requiredWhen;
  const allowing = new Set(occurrences.map(({ variant }) => variant));
  const refusals = variants.filter((variant) => !allowing.has(variant)).map((variant) => variant.condition);
  const notes = notAllowed([...property.refusedWhen, ...refusals]);
  if (property.conditional) {
    const when = anyCondition(property.narrowings.map(({ condition }) => condition));
    if (when !== anyCondition(requiredWhen)) notes.push(`applies ${when}`);
    return { name, shapes: [shape], notes, required, requiredWhen, narrowings: [] };
  }
  const narrowed = occurrences
    .filter(({ variant, property: own }) => own.shape !== shape && variant.key !== name)
    .map(({ variant, property: own }) => ({ condition: variant.condition, shape: own.shape }));
  const saysNothing = shape.types === undefined && shape.branches.length === 0 && occurrences.length > 0;
  const shapes = saysNothing ? occurrences.map((occurrence) => occurrence.property.shape) : [shape];
  return { name, shapes, notes, required, requiredWhen, narrowings: [...property.narrowings, ...narrowed] };
}

function notAllowed(conditions: readonly string[]): string[] {
  return conditions.length > 0 ? [`not allowed ${anyCondition(conditions)}`] : [];
}

/** Conditions of which one must hold, as one phrase. */
export function anyCondition(conditions: readonly string[]): string {
  return foldConditions(conditions).join(", or ");
}

/** The rows for a property that only variants have: one for each different schema that they give it. */
function variantRows(occurrences: readonly Occurrence[], variants: readonly NamedBranch[]): Row[] {
  const onlyListValues = occurrences.every(({ property }) => property.shape.choices !== undefined);
  const groups = new Map<string, Occurrence[]>();
  for (const occurrence of occurrences) {
    const isOneRow = onlyListValues || occurrences.length === 1;
    appendTo(groups, isOneRow ? "" : sourceTextOf(occurrence.property.shape), occurrence);
  }
  return Array.from(groups.values(), (group) => {
    const { name, shape, narrowings, refusedWhen } = (group[0] as Occurrence).property;
    const isEverywhere = group.length === variants.length;
    const only = isEverywhere ? [] : [`only ${anyCondition(group.map(({ variant }) => variant.condition))}`];
    const notes = [...only, ...notAllowed(refusedWhen)];
    const shapes = onlyListValues ? group.map(({ property }) => property.shape) : [shape];
    return { name, shapes, notes, narrowings, ...requirement(group, variants, []) };
  });
}

function requirement(
  occurrences: readonly Occurrence[],
  variants: readonly NamedBranch[],
  inherited: readonly string[],
): Pick<Row, "required" | "requiredWhen"> {
  const requiring = occurrences.filter(({ property }) => property.required);
  if (requiring.length > 0 && requiring.length === variants.length)
    return { required: true, requiredWhen: [] };
  const conditions = occurrences.flatMap(({ variant, property }) => {
    if (property.required) return variant.condition;
    const added = property.requiredWhen.filter((condition) => !inherited.includes(condition));
    return added.map((condition) =>
      variants.length === 1 ? condition : `${variant.condition}, ${condition}`,
    );
  });
  return { required: false, requiredWhen: foldConditions([...inherited, ...conditions]) };
}

/** Equal for shapes whose JSON is equal. */
function sourceTextOf({ nodes }: Shape): string {
  return nodes.map((node) => printJson(node.value)).join();
}

/** The constraints of a row with several shapes: the values of them all. */
export function sharedConstraints(shapes: readonly Shape[]): string[] {
  const [first] = shapes as [Shape];
  if (shapes.length === 1) return constraintsInWords(first);
  if (shapes.some((shape) => shape.choices === undefined)) return [];
  const choices = new Map(
    shapes.flatMap((shape) => shape.choices ?? []).map((choice) => [choice.value, choice]),
  );
  return [choicesInWords([...choices.values()])];
}
