import { type Json, jsonEquals } from "../../data/json.js";
import type { Form } from "../form.js";
import type { ValueHole } from "../layout.js";
import { nameOf } from "../place.js";
import { maskBrackets } from "./brackets.js";
import { printedChoice } from "./choice.js";
import { insideCodeSpan, maskCodeSpans, maskReferences } from "./code-span.js";
import { folded, saysNone, withoutEmphasis } from "./dress.js";
import { encodeAt, encodeSeparator, escapeText, type Setting } from "./escape.js";
import { expectationOf, NONE, readScalar, type Style, spellings, type ValueReading } from "./scalar.js";

const WORDS = /^[a-z\d](?:[a-z\d ,./:-]*[a-z\d.])?$/i;
const LEADING_MARK = /^[`*]/;
const ONE_WORD = /^[\w/]+$/;
const BRACKET = /[()]/;
/** Words in braces, as against a glob, JSON or an object in code. */
const BRACED_WORDS = /^\{(?![^ ]*,\S)(?!.*(?:: |[=;]))[a-z][^{}"\n]*\}$/i;
/** Words in angle brackets, as against a tag or a type. */
const ANGLED_WORDS = /^<[a-z]+ [a-z][^<>=\n]*>$/i;

/** A joined list shows its items. */
function shownForm({ place: { form }, separator }: ValueHole): Form {
  return separator === undefined ? form : form.items;
}

/** What a blank shows in a hole. */
export function placeholderOf(hole: ValueHole, setting: Setting): string {
  const { form } = hole.place;
  const shown = shownForm(hole);
  const own = form.placeholder ?? shown.placeholder;
  if (own !== undefined) return own;
  const words = shown.choices?.map(printedChoice) ?? (shown.is("boolean") ? ["true", "false"] : undefined);
  if (words?.length === 1) return escapeText(words[0] as string, setting);
  const inside = words?.join(setting === "cell" ? " / " : " | ") ?? nameOf(hole.place);
  return `{${escapeText(inside, setting)}}`;
}

function isPlaceholder(hole: ValueHole, written: string): boolean {
  const { form } = hole.place;
  const text = insideCodeSpan(written) ?? written;
  if (text.startsWith("{") && text === `{${nameOf(hole.place)}}`) return form.constant === undefined;
  const shown = shownForm(hole);
  if (shown.constant !== undefined) return false;
  const own = form.placeholder ?? shown.placeholder;
  if (own !== undefined) return text === own || written === own || isOtherPrompt(hole, text);
  if (!text.startsWith("{")) return false;
  const settings = ["line", "cell"] as const;
  return settings.some((setting) => [text, written].includes(placeholderOf(hole, setting)));
}

/** A value with a placeholder of its own may have been asked for by a prompt that words it differently. */
export function isOtherPrompt(hole: ValueHole, text: string): boolean {
  const own = hole.place.form.placeholder ?? shownForm(hole).placeholder;
  if (own === undefined) return false;
  if (text.startsWith("{")) return text === `{${own}}` || BRACED_WORDS.test(text);
  if (text.startsWith("<")) return !hole.isCode && ANGLED_WORDS.test(text);
  // Square brackets hold real remarks too, so only the placeholder's words or the name will do.
  if (!text.startsWith("[") || !text.endsWith("]")) return false;
  const words = text.slice(1, -1);
  return own === `{${words}}` || words === nameOf(hole.place);
}

/** The most readable spelling that is read back as the same value. */
export function writeValue(hole: ValueHole, value: Json | undefined, style: Style): string {
  if (value === undefined) return hole.absentWord ?? "";
  const { form } = hole.place;
  if (isSelfEvident(hole, value)) return String(value);
  const ownStyle = hole.isCode ? { ...style, isCode: true } : style;
  const candidates =
    hole.separator !== undefined && Array.isArray(value)
      ? listSpellings(value, hole, ownStyle)
      : spellings(value, form, ownStyle);
  return firstSound(candidates, value, (text) => readValue(hole, text));
}

/** Most values are a count, or words where only words can stand, and need no reading back. */
function isSelfEvident({ place: { form }, isCode, absentWord, prefix }: ValueHole, value: Json): boolean {
  if (isCode || absentWord !== undefined || prefix !== undefined || form.types?.size !== 1) return false;
  if (typeof value === "string" ? !WORDS.test(value) : !Number.isSafeInteger(value)) return false;
  return (
    form.isScalar && form.placeholder === undefined && !form.choices?.some(({ label }) => label !== undefined)
  );
}

function firstSound(
  candidates: readonly string[],
  value: Json,
  read: (text: string) => ValueReading,
): string {
  const isSound = (text: string): boolean => {
    const reading = read(text);
    return !reading.isRepaired && jsonEquals(reading.value, value);
  };
  return candidates.find(isSound) ?? encodeAt(candidates.at(-1) as string, 0);
}

/** The later ones are needed only when the items, side by side, read as something else. */
function listSpellings(items: readonly Json[], { place, separator = "" }: ValueHole, style: Style): string[] {
  const readable = writeList(items, place.form.items, separator, style);
  if (!readable.includes("(") && !readable.startsWith("`")) return [readable];
  const plain = writeList(items, place.form.items, separator, { ...style, allowsCode: false });
  return [readable, plain, encodeSeparator(plain, "(")];
}

function writeList(items: readonly Json[], form: Form, separator: string, style: Style): string {
  if (items.length === 0) return NONE;
  const writeItem = (item: Json): string => {
    const text = firstSound(spellings(item, form, style), item, (spelling) => readScalar(spelling, form));
    if (splitList(`${text}${separator}x`, separator)[0] === text) return text;
    const [plain] = spellings(item, form, { ...style, allowsCode: false });
    const encoded = encodeSeparator(plain as string, separator);
    return firstSound([encoded], item, (spelling) => readScalar(spelling, form));
  };
  return items.map(writeItem).join(separator);
}

export function readValue(hole: ValueHole, written: string): ValueReading {
  if (written === "" || written === hole.absentWord) return {};
  const { form } = hole.place;
  if (isPlaceholder(hole, written)) {
    const expected = expectationOf(shownForm(hole));
    return { refusal: { reason: "which is the template's placeholder", expected, isPlaceholder: true } };
  }
  const text = withoutPrefix(written, hole.prefix);
  const reading =
    hole.separator === undefined ? readScalar(text, form) : readList(text, form, hole.separator);
  const meansAbsent = hole.absentWord !== undefined && folded(written) === folded(hole.absentWord);
  return meansAbsent ? { isRepaired: true } : reading;
}

function withoutPrefix(text: string, prefix: string | undefined): string {
  if (prefix === undefined) return text;
  const bare = LEADING_MARK.test(text) ? withoutEmphasis(text) : text;
  return bare.toLowerCase().startsWith(prefix.toLowerCase()) ? bare.slice(prefix.length).trim() : text;
}

function readList(text: string, form: Form, separator: string): ValueReading {
  if (text === NONE) return { value: [] };
  if (text === "null" && form.isNullable) return { value: null };
  const pieces = splitList(text, separator);
  const readings = pieces.filter((piece) => piece !== "").map((piece) => readScalar(piece, form.items));
  const isChoice = form.items.choices !== undefined && readings.every(({ refusal }) => !refusal);
  // In `none, a` the word is an item; in `None (a, b)` the rest is a remark.
  const isItem = pieces.length > 1 && ONE_WORD.test(pieces[0] as string);
  if (!isChoice && !isItem && saysNone(text)) return { value: [], isRepaired: true };
  const refused = readings.find(({ refusal }) => refusal);
  if (refused) return refused;
  return {
    value: readings.map(({ value }) => value as Json),
    isRepaired: readings.length < pieces.length || readings.some(({ isRepaired }) => isRepaired),
  };
}

function splitList(text: string, separator: string): string[] {
  const unbracketed = maskReferences(maskCodeSpans(text));
  const mask = BRACKET.test(separator) ? unbracketed : maskBrackets(unbracketed);
  const pieces: string[] = [];
  let from = 0;
  for (let at = mask.indexOf(separator); at !== -1; at = mask.indexOf(separator, from)) {
    pieces.push(text.slice(from, at).trim());
    from = at + separator.length;
  }
  pieces.push(text.slice(from).trim());
  return pieces;
}
