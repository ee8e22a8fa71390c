import { normalised, remarkCuts, undecorated } from "../../../contract/values/decoration.js";
import type { JsonObject } from "../../../data/json.js";

const PLACEHOLDER = /\{[^{}]+\}|^\[[^\]]{2,}\](?!\()|^<[^<>]+>$/;
const BRACKETED = /^[{[<]([^{}[\]<>]*)[}\]>]$/;
const COUNT_PLACEHOLDER = /^[{[<](count|total)[}\]>]$/;
/** Up to three words. */
const SHORT_PHRASE = /^[\p{L}\p{N}][\p{L}\p{N}_/-]*(?: [\p{L}\p{N}_-]+){0,2}$/u;
const STATUS_NAME = /status|state|result|verdict|outcome|severity|priority|confidence|decision|disposition/i;
const MOST_CHOICES = 8;
/** Handlebars and templates give these a meaning of their own. */
const RESERVED = new Set(["this", "else", "skip", "true", "false", "null", "undefined"]);

export function hasPlaceholder(text: string): boolean {
  return (
    PLACEHOLDER.test(text.replace(/`[^`]*`/g, "``").trim()) ||
    PLACEHOLDER.test(/^`(\{.*\})`$/.exec(text)?.[1] ?? "")
  );
}

/** A name that `taken` lacks: `Threats Closed` gives `threatsClosed`. */
export function propertyName(words: string, taken: ReadonlyMap<string, unknown>): string {
  const [first = words.includes("#") ? "number" : "value", ...others] =
    words
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const joined =
    first +
    others
      .slice(0, 3)
      .map((word) => word.replace(/^./u, (letter) => letter.toUpperCase()))
      .join("");
  const stem = /^\d/.test(joined) || RESERVED.has(joined) ? `_${joined}` : joined;
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}${number}`;
  return name;
}

/** The schema of a value, from the texts that the samples have in its place. */
export function valueSchema(name: string, texts: readonly string[]): JsonObject {
  const listed = distinct(texts.flatMap((text) => choicesListedIn(text, name) ?? []));
  // In a real reply, `read / write` is a value. The other samples then have values outside that list.
  const agrees = (text: string): boolean =>
    choicesListedIn(text, name) !== undefined || listed.includes(text);
  const isOffered = texts.every(agrees) || texts.some((text) => BRACKETED.test(text) && agrees(text));
  if (listed.length > 0 && isOffered)
    return plainType(listed) === "boolean" ? { type: "boolean" } : enumOf(listed);
  const given = texts.filter((text) => !hasPlaceholder(text));
  const blank = texts.find(hasPlaceholder);
  if (given.length === 0 && COUNT_PLACEHOLDER.test(blank ?? "")) return { type: "integer" };
  const type = plainType(given.map((text) => text.replace(/^\*\*(.*)\*\*$/, "$1")));
  if (type) return { type };
  const seen = STATUS_NAME.test(name) ? choicesSeenIn(given) : [];
  if (seen.length > 1 && seen.length <= MOST_CHOICES) return { enum: seen };
  return { type: "string", ...(blank && BRACKETED.test(blank) && { "x-placeholder": blank }) };
}

function enumOf(choices: readonly string[]): JsonObject {
  return { enum: plainType(choices) === "integer" ? choices.map(Number) : [...choices] };
}

/** `007` and `1.10` stay strings, since a number would lose their zeros. */
function plainType(texts: readonly string[]): string | undefined {
  const are = (pattern: RegExp): boolean => texts.length > 0 && texts.every((text) => pattern.test(text));
  if (are(/^(true|false)$/i)) return "boolean";
  if (are(/^(0|-?[1-9]\d{0,14})$/)) return "integer";
  return are(/^-?(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?$/) ? "number" : undefined;
}

/** The values that a blank offers: `{pass | fail}`. `{passed/total}` offers none, since its name is no status. */
function choicesListedIn(text: string, name: string): string[] | undefined {
  const inside = BRACKETED.exec(text)?.[1];
  if (/^\d/.test(text)) return undefined;
  const hasPipe = text.includes("|");
  const choices = (inside ?? text).split(hasPipe ? "|" : inside ? "/" : " / ").map(undecorated);
  const isLikely = STATUS_NAME.test(name) || (inside !== undefined && (hasPipe || choices.length > 2));
  const isList = choices.length > 1 && choices.every((choice) => SHORT_PHRASE.test(choice));
  return isList && (isLikely || plainType(choices) === "boolean") ? choices : undefined;
}

/** The words of a status, without symbols and remarks. None if any of the texts is a sentence. */
function choicesSeenIn(texts: readonly string[]): string[] {
  const words = texts
    .map((text) => undecorated(remarkCuts(text)[0]?.head ?? text))
    .filter((text) => SHORT_PHRASE.test(text) && !/^\d/.test(text));
  return words.length === texts.length ? distinct(words) : [];
}

export function hasRemark(text: string): boolean {
  return !hasPlaceholder(text) && !text.includes("|") && !text.includes(" / ") && remarkCuts(text).length > 0;
}

function distinct(words: readonly string[]): string[] {
  const keys = words.map(normalised);
  return [...new Set(keys)].map((key) => words[keys.indexOf(key)] as string);
}
