import { listOf } from "../../findings/wording.js";
import { codeSpan } from "../../markdown/escape.js";
import { valueInWords } from "../../schema/shape/condition-words.js";
import type { Branch, Choice, Shape } from "../../schema/shape.js";
import { aliasedBy } from "../definitions.js";
import type { TypePart, Variant } from "./model.js";
import { linkTo } from "./type-words.js";

/** A branch that is an object, with its name and its condition for the page. */
export interface NamedBranch extends Variant {
  readonly branch: Branch;
  /** The property whose value tells the branches apart. */
  readonly key: string | undefined;
  /** Such as "when `kind` is `card`" or "in variant `ci`". */
  readonly condition: string;
}

/** The branches of a shape that have properties of their own. */
export function objectBranches(shape: Shape): NamedBranch[] {
  const branches = shape.branches.filter(
    ({ own, whole, variant }) =>
      (whole.types?.includes("object") ?? false) &&
      (variant !== undefined ||
        shape.properties.length > 0 ||
        whole.properties.length > 0 ||
        own.branches.length > 0),
  );
  const key = branches.length > 1 ? discriminatorOf(branches) : undefined;
  return branches.map((branch, index) => {
    const values =
      key === undefined ? [] : choicesAt(branch, key).map((choice) => valueInWords(choice.value));
    const when = key === undefined ? undefined : `${codeSpan(key)} is ${listOf(values, "or")}`;
    const name = nameOf(branch, index);
    const condition = when === undefined ? `in variant ${codeSpan(name.text)}` : `when ${when}`;
    return { branch, key, name, when, condition, description: branch.own.description };
  });
}

function nameOf({ variant, own }: Branch, index: number): TypePart {
  const definition = aliasedBy(own);
  if (definition === undefined) return { text: variant ?? own.title ?? String(index + 1) };
  return variant === undefined ? linkTo(definition) : { text: variant, definition };
}

/** A property whose allowed values differ in every branch. */
function discriminatorOf(branches: readonly Branch[]): string | undefined {
  return branches[0]?.whole.properties.find(({ name, shape }) => {
    if (shape.choices === undefined) return false;
    const lists = branches.map((branch) => choicesAt(branch, name));
    const values = lists.flat().map((choice) => choice.value);
    return lists.every((list) => list.length > 0) && new Set(values).size === values.length;
  })?.name;
}

function choicesAt(branch: Branch, name: string): readonly Choice[] {
  return branch.whole.properties.find((property) => property.name === name)?.shape.choices ?? [];
}
