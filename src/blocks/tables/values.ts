import { matchAt } from "../../basics/search.js";
import { isContainer, isNumeric, type Json, jsonEquals } from "../../data/json.js";
import { UNREADABLE } from "../../markdown/phrase-pieces.js";
import type { Choice } from "../../schema/shape.js";
import { type Excerpt, type ListedValue, listedValue, partOf } from "./claims.js";
import type { SchemaValue } from "./fields.js";

/** Code, a quoted string or one word, as a source for larger patterns. */
export const VALUE = String.raw`\x60[^\x60]+\x60|"[^"]*"|'[^']*'|-?[\p{L}\d_]+(?:[-+./:][\p{L}\d_]+)*`;

const ONE_VALUE = new RegExp(`(?:${VALUE})`, "uy");
const ONLY_A_VALUE = new RegExp(`^(?:${VALUE}|\\[\\]|\\{\\}|\\[".*"\\])$`, "u");
/** A remark after a value, as in "`gas` (the default)". */
const REMARK = / ?\([^()]*\)/y;
const SEPARATOR =
  /\s*(?:(?:[,|/、，]\s*)?(?:or|and|oder|ou|или|或|または)\s+|[,|/、，]\s*)|\s*\n\s*|;(?=\S)|; (?=["`])/y;
const LIST_END =
  /\s*(?:$|\.(?!\.)|[)\]。]|;(?:$| (?!["`]))|,? (?:the )?defaults?(?::| is| to| value)|[,;]\s*$)/iy;
const LIST_START = /^(?:enum ?)?[[(] ?/;
const LITERAL = /^(?:-?\d|(?:true|false|null)$)/;
const AND_SO_ON = /^(?:etc|others?|more|similar|usw)$/i;
const NO_VALUE = /^(?:none|empty|unset|auto|automatic|varies|required|optional|undefined|nil|null)$/i;
const PLACEHOLDER = /<.*>|\$[{(A-Z]|…|\.\.\.|\(\)/;
const NUMBER = /^[-+]?(?:\d+|\d{1,3}(?:[,_]\d{3})+)(?:\.\d+)?(?:e[-+]?\d+)?$/i;

/** The value that an excerpt holds, if it holds one and nothing else. */
export function readValue(excerpt: Excerpt): ListedValue | undefined {
  const { text } = excerpt;
  return (ONLY_A_VALUE.test(text) || NUMBER.test(text)) && !text.includes(UNREADABLE)
    ? listedValue(excerpt)
    : undefined;
}

/**
 * The values that an excerpt starts with: "`a`, `b` or `c`. More text". Undefined unless the list plainly ends there,
 * which "`a`, `b`, etc." and "`a` or any URL" do not.
 */
export function readValueList(excerpt: Excerpt): ListedValue[] | undefined {
  const { text } = excerpt;
  const values: ListedValue[] = [];
  for (let offset = LIST_START.exec(text)?.[0].length ?? 0; ; ) {
    const found = matchAt(ONE_VALUE, text, offset)?.[0];
    if (found === undefined || AND_SO_ON.test(found) || found.includes(UNREADABLE)) return undefined;
    values.push(listedValue(partOf(excerpt, offset, offset + found.length)));
    offset += found.length;
    offset += matchAt(REMARK, text, offset)?.[0].length ?? 0;
    if (matchAt(LIST_END, text, offset)) break;
    const separator = matchAt(SEPARATOR, text, offset)?.[0];
    if (separator === undefined) return undefined;
    offset += separator.length;
  }
  const [first] = values as [ListedValue];
  // All the values may be in one piece of code: "`a | b`".
  if (values.length === 1 && first.isCode && /[|,]/.test(first.text)) return readValueList(first);
  // In `"gas" or the default`, the word is no value.
  const isAlike = ({ isCode, quote, value }: ListedValue): boolean =>
    isCode === first.isCode && (isCode || !first.quote || quote !== "" || LITERAL.test(value));
  return values.every(isAlike) ? values : undefined;
}

/** Whether the author's value can mean `value`. Quotes are a matter of style, so `"1"` and `1` are the same. */
export function isSameValue(written: ListedValue, value: Json): boolean {
  if (typeof value === "string") {
    const readings = [written.value, written.text, parsed(written), unescaped(written)];
    // A space at the edge of code is not shown.
    const isBareCode = written.isCode && !written.quote;
    return readings.includes(value) || (isBareCode && readings.includes(value.replace(/^ | $/g, "")));
  }
  if (isNumeric(value))
    return NUMBER.test(written.value) && Number(written.value.replace(/[,_]/g, "")) === Number(value);
  if (isContainer(value)) return jsonEquals(parsed(written), value);
  return written.value.toLowerCase() === String(value);
}

export function isAllowed(written: ListedValue, choices: readonly Choice[]): boolean {
  return choices.some(({ value }) => isSameValue(written, value));
}

/** Whether a default is the schema's. Undefined if it may be the same in other words, as `1 MB` or `$HOME` may. */
export function defaultFits(written: ListedValue, value: SchemaValue): boolean | undefined {
  const { defaults, choices } = value;
  if (defaults.length === 0 || defaults.some((one) => isSameValue(written, one))) return true;
  const [expected] = defaults;
  if (choices && isAllowed(written, choices)) return false;
  // The default `{}` comes to mean the defaults of its properties.
  if (jsonEquals(expected, {})) return undefined;
  if (isContainer(expected)) return isContainer(parsed(written)) ? false : undefined;
  if (isNumeric(expected)) return NUMBER.test(written.value) ? false : undefined;
  if (typeof expected === "boolean") {
    const meant = /^(?:(true|yes|on)|false|no|off)$/i.exec(written.value);
    return meant ? defaults.includes(meant[1] !== undefined) : undefined;
  }
  return isAnotherString(written, expected ?? "") ? false : undefined;
}

/** Whether a default is a value that the schema refuses, whatever its own default is. */
export function isRefused(written: ListedValue, { choices, types, shapes }: SchemaValue): boolean {
  const { value, isCode, quote } = written;
  if (value === "" || PLACEHOLDER.test(value)) return false;
  if (choices) {
    const isNear = choices.some((one) => String(one.value).toLowerCase() === value.toLowerCase());
    return (isCode || quote !== "") && /^[\w.-]+$/.test(value) && !isNear && !isAllowed(written, choices);
  }
  // `0` and `false` often stand for "not set".
  if (!NUMBER.test(value) || Number(value) <= 0 || shapes.length !== 1 || !types) return false;
  const [least, most] = [shapes[0]?.keyword("minimum"), shapes[0]?.keyword("maximum")];
  return (
    (isNumeric(least) && Number(value) < Number(least)) || (isNumeric(most) && Number(value) > Number(most))
  );
}

/** Whether a default may only say that there is none. */
export function mayMeanNone({ value }: ListedValue): boolean {
  return NO_VALUE.test(value) || /^(?:-+|false|0)$/.test(value);
}

function isAnotherString(written: ListedValue, expected: string): boolean {
  if (PLACEHOLDER.test(written.value)) return false;
  if (expected === "") return written.quote !== "" && written.value !== "";
  if (written.isCode || written.quote) return true;
  // A link leads to the default, and its words are not the default.
  if (written.phrase.source.includes(`[${written.text}]`)) return false;
  const isOtherWord = !NO_VALUE.test(written.value) && written.value.toLowerCase() !== expected.toLowerCase();
  return isOtherWord && /^[\w.:/-]+$/.test(written.value) && !expected.includes(" ");
}

/** What cannot be seen or typed is written as in a program: `\u00a0`, `\t`. */
function unescaped({ value }: ListedValue): Json | undefined {
  return value.includes("\\") ? parsed({ text: `"${value}"` }) : undefined;
}

function parsed({ text }: { text: string }): Json | undefined {
  if (!/^["[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text.includes('"') ? text : text.replaceAll("'", '"')) as Json;
  } catch {
    return undefined;
  }
}
