/* What a value without quotes means in a document that starts with `%YAML 1.1`. Dates stay strings, as JSON has none. */

import type { ScalarTag } from "yaml";

const TRUE = /^(?:[yY]|[yY]es|YES|[tT]rue|TRUE|[oO]n|ON)$/;
const FALSE = /^(?:[nN]|[nN]o|NO|[fF]alse|FALSE|[oO]ff|OFF)$/;
const OTHER_BASE = /^(?:0b_*[01][01_]*|0x_*[\da-fA-F][\da-fA-F_]*|0[0-7_]+)$/;
const BASE_60 = /^(?:[1-9][\d_]*(?::[0-5]?\d)+|\d[\d_]*(?::[0-5]?\d)+\.[\d_]*)$/;
const INTEGER = /^(?:0|[1-9][\d_]*)$/;
/** The standard asks for `1.0e+3`. Most readers take `1e3` too, and so any number of JSON keeps its meaning. */
const FLOAT = /^(?:\d[\d_]*(?:\.[\d_]*|(?=[eE]))|\.\d[\d_]*)(?:[eE][-+]?\d+)?$/;
const NOT_FINITE = /^\.(?:inf|Inf|INF|nan|NaN|NAN)$/;
const MAX_LENGTH = 1000;

/** `no` gives false, and `on` gives true. */
export function booleanIn11(text: string): boolean | undefined {
  if (TRUE.test(text)) return true;
  return FALSE.test(text) ? false : undefined;
}

/** A number as YAML 1.2 spells it: `1_000` gives "1000", `010` gives "8" and `1:30` gives "90". Undefined for other text. */
export function numberIn11(text: string): string | undefined {
  const unsigned = text.replace(/^[-+]/, "");
  const sign = text.startsWith("-") ? "-" : "";
  const digits = unsigned.replaceAll("_", "");
  if (INTEGER.test(unsigned) || FLOAT.test(unsigned) || NOT_FINITE.test(unsigned)) return sign + digits;
  if (OTHER_BASE.test(unsigned)) return sign + BigInt(digits.replace(/^0(?=\d)/, "0o"));
  if (!BASE_60.test(unsigned)) return undefined;
  // Converting a very long one takes quadratic time. Left as it is, it is refused for its length like any other.
  if (text.length > MAX_LENGTH) return text;
  const [places = "", fraction] = digits.split(".");
  const whole = places.split(":").reduce((sum, place) => sum * 60n + BigInt(place), 0n);
  return `${sign}${whole}${fraction ? `.${fraction}` : ""}`;
}

/** The library asks these what `!!bool`, `!!int` and `!!float` mean, and what a value without a tag is. */
export const SCALAR_TAGS_11 = [
  tag("bool", (text) => booleanIn11(text) !== undefined, booleanIn11),
  ...["int", "float"].map((name) =>
    tag(
      name,
      (text) => numberIn11(text) !== undefined,
      (text) => Number(numberIn11(text)),
    ),
  ),
];

function tag(name: string, test: (text: string) => boolean, resolve: (text: string) => unknown): ScalarTag {
  // The library wants a RegExp, but only calls its `test`.
  return { tag: `tag:yaml.org,2002:${name}`, default: true, test: { test } as RegExp, resolve };
}
