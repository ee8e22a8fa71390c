import { capitalised } from "../../findings/wording.js";
import type { Claim, ListingClaims } from "./claims.js";
import type { SchemaValue } from "./fields.js";
import { typeFits, typeInWords } from "./type-names.js";
import { bareWord, oppositeOf } from "./vocabulary.js";

// A fix says what is right as the other rows would say it: `Ja` in a German table, `bool` among `int` and `str`.

/** A type that says no more than JSON does. `uint8` or `URI` would be a guess for another property. */
const GENERAL_TYPE =
  /^(?:\[\]|\[|(?:array|list)(?: of |<|\[))?(?:str|string|int|integer|number|bool|boolean|object|dict|array|list|[^ -~]+)s?(?:\[\]|[\]>])?$/i;

/** @param wrong The claim to replace, if there is one. */
export function flagInOwnWords(
  isRequired: boolean,
  { rows }: ListingClaims,
  wrong?: Claim<boolean>,
): string | undefined {
  // A `?` or `*` beside a name is part of how the name is written.
  const flags = rows.flatMap(({ required, name }) =>
    required &&
    (required.phrase !== name.phrase || /\p{L}/u.test(required.text)) &&
    required.text !== name.text &&
    // Nor is it known what other tags the site has beside `{% include required %}`.
    !/^[<{]/.test(required.text)
      ? required
      : [],
  );
  if (wrong !== undefined && !flags.includes(wrong)) return undefined;
  const same = flags.find(({ value }) => value === isRequired);
  if (same !== undefined) return same.text;
  const { text } = wrong ?? flags[0] ?? { text: "" };
  const opposite = oppositeOf(bareWord(text));
  if (opposite === undefined || text === text.toLowerCase()) return opposite;
  return text.length > 1 && text === text.toUpperCase() ? opposite.toUpperCase() : capitalised(opposite);
}

export function typeInOwnWords(value: SchemaValue, { rows }: ListingClaims): string | undefined {
  if (value.types === undefined || value.types.length === 0) return undefined;
  const words = typeInWords(value);
  const types = rows.flatMap(({ type }) => (type && GENERAL_TYPE.test(type.text) ? type : []));
  const model = rows.find(({ type, lookup: { field } }) => {
    if (!type || !field || !types.includes(type)) return false;
    return typeInWords(field.value) === words && typeFits(type.value, value);
  });
  if (model?.type && value.types.length === 1) return model.type.text;
  return types.length > 0 && types.every(({ text }) => /^[A-Z]/.test(text)) ? capitalised(words) : words;
}
