import type { Json } from "../../data/json.js";
import { isPlaceholder } from "../../data/placeholders.js";
import type { Shape } from "../../schema/shape.js";
import { allowsTypeOf, type CaseProperty, wantsScalarLike } from "./cases.js";
import { compareTags, isOutsideNamespace, type TagMatch } from "./tags.js";

/** How well a value fits the property that its key names. */
export interface ValueFit {
  /** From 0 to 1: how much the key counts as known to the schema. */
  readonly known: number;
  /** The share of the key's weight that counts towards the strength of the match. */
  readonly credit: number;
  readonly bonus: number;
}

export const FITS = {
  theConstant: { known: 1, credit: 1, bonus: 1 },
  /** `kiln.fired.0.2.0` where the schema has `kiln.fired.0.3.0`. */
  staleConstant: { known: 1, credit: 1, bonus: 0.5 },
  oneOfTheChoices: { known: 1, credit: 1, bonus: 0.4 },
  rightType: { known: 1, credit: 1, bonus: 0 },
  /** `logLevel: [info, debug]` where the schema wants one of these. */
  listOfChoices: { known: 1, credit: 1, bonus: 0 },
  wrongScalar: { known: 1, credit: 0.85, bonus: 0 },
  /** A letter or two away from the constant. */
  nearConstant: { known: 1, credit: 0.85, bonus: 0 },
  misspelt: { known: 0.6, credit: 0.6, bonus: 0 },
  wrongStructure: { known: 0.25, credit: 0.25, bonus: 0 },
  /** `kind: "cat"` where the schema has `const: "dog"`: the data says that it is something else. */
  anotherConstant: { known: 0, credit: 0, bonus: -1.5 },
} satisfies Record<string, ValueFit>;

const FIT_OF_TAG: Record<TagMatch, ValueFit> = {
  same: FITS.theConstant,
  otherVersion: FITS.staleConstant,
  slip: FITS.nearConstant,
  other: FITS.anotherConstant,
};

export function fitOf(key: string, { shapes }: CaseProperty, value: Json): ValueFit {
  const [shape] = shapes as [Shape];
  if (isLeftOut(value)) return FITS.rightType;
  if (!allowsTypeOf(shape, value)) {
    if (listsChoices(shape, value)) return FITS.listOfChoices;
    return wantsScalarLike(shape, value) ? FITS.wrongScalar : FITS.wrongStructure;
  }
  if (typeof value !== "string") return FITS.rightType;
  const { choices } = shape;
  if (choices === undefined)
    return isOutsideNamespace(key, value, shape) ? FITS.anotherConstant : FITS.rightType;
  if (choices.length === 1) return FIT_OF_TAG[compareTags(value, String(choices[0]?.value))];
  return choices.some((choice) => choice.value === value) ? FITS.oneOfTheChoices : FITS.wrongScalar;
}

export function isLeftOut(value: Json): boolean {
  return value === null || (typeof value === "string" && isPlaceholder(value));
}

function listsChoices({ choices, types }: Shape, value: Json): boolean {
  const allowed = choices?.map((choice) => choice.value) ?? (types?.includes("boolean") ? [true, false] : []);
  return Array.isArray(value) && new Set(value).size > 1 && value.every((item) => allowed.includes(item));
}
