import { isContainer, type Json, type JsonType, jsonEquals, jsonTypeOf } from "../../data/json.js";
import { didYouMean } from "../../findings/nearest.js";
import { listOf, shortened } from "../../findings/wording.js";
import { wholeCodeSpan } from "../../markdown/syntax/code-spans.js";
import type { Choice } from "../../schema/shape.js";
import type { FieldSchema } from "../template/field-schema.js";
import { decoratedChoice, exactChoice, printedChoice } from "./choice.js";
import { decodeReferences } from "./code-span.js";
import { doubtsIn, isNegated, remarkCuts, undecorated } from "./decoration.js";
import { escapeText, inCodeSpan, type ValueSetting, wouldBeRestyled } from "./escape.js";
import { inlineJson, jsonLiteral } from "./inline-json.js";
import { isHarmless } from "./remark.js";

/** Why a text is refused. `reason` ends a sentence: `count is "x", which is not a number`. */
interface ValueRefusal {
  readonly reason: string;
  readonly expected: string;
  readonly hint?: string;
  readonly isPlaceholder?: boolean;
}

/** With neither a value nor a refusal, the value is absent. */
export interface ValueReading {
  readonly value?: Json;
  readonly isRepaired?: boolean;
  /** A remark on the value that was not read, and that may change its meaning. */
  readonly remark?: string | undefined;
  readonly refusal?: ValueRefusal;
}

export interface ValueStyle {
  readonly setting: ValueSetting;
  readonly isCode?: boolean;
  /** False where a code span round the value could join with backticks next to it. */
  readonly allowsCode: boolean;
}

/** The word for an empty list. */
export const NONE = "none";

const TYPE_WORDS: Record<JsonType, string> = {
  null: "null",
  boolean: "true or false",
  integer: "a whole number",
  number: "a number",
  string: "text",
  array: "a JSON array",
  object: "a JSON object",
};
const CHOICE_REASONS = {
  unknown: "which is not an allowed value",
  several: "which names more than one allowed value",
  negated: "which gives a value, but denies it or sets a condition",
};
const TRUTHS: readonly Choice[] = [
  { value: true, label: "yes", description: undefined },
  { value: false, label: "no", description: undefined },
];
/** A second number after the first: `3 - 5` or `3 (or 4)`. */
const RIVAL_NUMBER =
  /^(?:(?:--?|[—–]) ?(?:or |maybe |to |[$€£~]){0,3}(?<rival>\d+)(?<words>\S* [a-z])?|[([](?:or |maybe |to ){0,3}-?\d[\d.–-]*[)\]])/i;
/** A symbol that changes a number's meaning, as in `≥ 3`. */
const SIGN = /➖|[⩽⩾≤≥≈−]/;
const LETTER = /[a-z]/i;
/** What JSON does not allow before a number. */
const PLUS_AND_ZEROS = /^\+?0*(?=\d)/;

/** Whether a line is exactly what rendering prints for an empty list or for `null`. */
export function isEmptyWord(text: string): boolean {
  return text === NONE || text === "null";
}

/** The spellings of a value, the most readable first. */
export function spellings(
  value: Json,
  schema: FieldSchema,
  { setting, isCode, allowsCode }: ValueStyle,
): string[] {
  const choice = schema.choices?.find((candidate) => jsonEquals(candidate.value, value));
  if (value === "" && choice?.label === undefined) return ['""'];
  const text = choice?.label ?? (typeof value === "string" ? value : inlineJson(value));

  const wantsCode =
    allowsCode && setting !== "yaml" && (isCode || isContainer(value) || wouldBeRestyled(text));
  const code = wantsCode ? inCodeSpan(text, setting) : undefined;
  const plain = escapeText(text, setting, allowsCode && wholeCodeSpan(text) === undefined);
  return code === undefined ? [plain] : [code, plain];
}

export function readScalar(written: string, schema: FieldSchema): ValueReading {
  const code = wholeCodeSpan(written);
  const text = code ?? written;
  if (schema.choices) return readChoice(text, schema.choices);
  if (text === NONE && schema.types?.has("array")) return { value: [] };
  const decoded = code ?? decodeReferences(text);
  // The string "12" is printed as `&#49;2`, so an encoded first character means a string.
  const isString = schema.allows("string") && decoded[0] !== text[0];
  const value = isString ? undefined : typedLiteral(decoded, schema);
  if (value !== undefined) return { value };
  return schema.allows("string") ? { value: text === '""' ? "" : decoded } : readDecorated(decoded, schema);
}

function typedLiteral(text: string, schema: FieldSchema): Json | undefined {
  if (schema.types?.size === 1 && schema.types.has("string")) return undefined;
  const value = jsonLiteral(text);
  return value !== undefined && schema.allows(jsonTypeOf(value)) ? value : undefined;
}

function readChoice(text: string, choices: readonly Choice[]): ValueReading {
  const exact = exactChoice(choices, text);
  if (exact) return { value: exact.value };
  const { value, remark, refusal } = decoratedChoice(choices, decodeReferences(text));
  if (refusal === undefined) return { value, remark, isRepaired: true };
  const words = choices.map(printedChoice);
  // No "Did you mean VERIFIED?" for "UNVERIFIED": the spelling is close, but the meaning is not.
  const holdsChoice = words.some((word) => text.toLowerCase().includes(word.toLowerCase()));
  // No suggestion for numbers either, since any digit is one edit from any other.
  const hint =
    holdsChoice || !LETTER.test(text) ? undefined : didYouMean(undecorated(shortened(text)), words);
  return {
    refusal: { reason: CHOICE_REASONS[refusal], expected: listOf(words, "or"), ...(hint && { hint }) },
  };
}

/** A number, a truth value or `null` in bold, in another case or with a remark. */
function readDecorated(text: string, schema: FieldSchema): ValueReading {
  const truth = schema.allows("boolean") ? decoratedChoice(TRUTHS, text) : undefined;
  if (truth?.value !== undefined) return { value: truth.value, remark: truth.remark, isRepaired: true };
  const expected = expectationOf(schema);
  for (const { head, remark } of [{ head: text, remark: "" }, ...remarkCuts(text)]) {
    const word = undecorated(head).toLowerCase().replace(PLUS_AND_ZEROS, "");
    const value = typedLiteral(word, schema);
    if (value === undefined || typeof value === "boolean") continue;
    if (givesRival(value, remark)) return { refusal: { reason: "which gives two numbers", expected } };
    if (SIGN.test(head) || isNegated(word, "", remark)) break;
    return { value, remark: isHarmless(remark) ? doubtsIn(head) : remark, isRepaired: true };
  }
  return { refusal: { reason: `which is not ${expected}`, expected } };
}

/**
 * Whether a remark gives a second number. `3 - 5 days` is a range. `5 — 2 skipped` is not, because a range goes
 * up.
 */
function givesRival(value: Json, remark: string): boolean {
  const found = RIVAL_NUMBER.exec(remark)?.groups;
  return found !== undefined && !(found.words !== undefined && Number(found.rival) <= Number(value));
}

export function expectationOf(schema: FieldSchema): string {
  if (schema.choices) return listOf(schema.choices.map(printedChoice), "or");
  const types = [...(schema.types ?? [])].filter(
    (type) => type !== "integer" || !schema.types?.has("number"),
  );
  const words = types.map((type) => TYPE_WORDS[type]);
  return listOf(words, "or") || "a value";
}
