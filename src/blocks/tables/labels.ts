import { claimOf, type Excerpt, type FieldClaims, insideCode, partOf } from "./claims.js";
import { isInCode } from "./edits.js";
import type { SchemaValue } from "./fields.js";
import { valuesOfCell } from "./remarks.js";
import { readBracketed, readType } from "./type-names.js";
import { readValue } from "./values.js";
import { bareWord, requirementIn } from "./vocabulary.js";

// The few words after a name, as in "(string, required)".

const SEPARATOR = /^[\s:：,–—-]*/;
const IN_BRACKETS = /^(?:\((?:[^()]|\([^()]*\))*\)|\[(?:required|optional)\]|\{[\w|[\] ]+\})/i;
const LABELS_END = /[:：.](?:\s|$)| [-–—] |\n|$/;
/** One label of `string, required`. Commas inside code and brackets do not end it. */
const LABEL = /(?:`[^`]*`|<[^<>]*>|\[[^[\]]*\]|[^,;()])+/g;
/** "list of pairs that the shelf is labelled with" is a description. */
const LONG_TYPE = /\bof(?: [^\s|]+){4}/;
const DEFAULT_LABEL = /^default(?:s to|:| =| is)?\s*/i;

/** Reads the labels in "(string, required) - text" or "string, REQUIRED: text", and returns the text. */
export function afterLabels(
  afterName: Excerpt,
  value: SchemaValue | undefined,
  claims: FieldClaims,
): Excerpt {
  const skipSeparator = (excerpt: Excerpt): Excerpt =>
    partOf(excerpt, SEPARATOR.exec(excerpt.text)?.[0].length ?? 0);
  let rest = skipSeparator(afterName);
  for (let group = IN_BRACKETS.exec(rest.text); group; group = IN_BRACKETS.exec(rest.text)) {
    readLabels(partOf(rest, 1, group[0].length - 1), value, claims);
    rest = skipSeparator(partOf(rest, group[0].length));
  }
  const end = rest.text.search(LABELS_END);
  const bare: FieldClaims = {};
  // Outside brackets the words may be a sentence, such as "List of shelves", so each must be a label.
  if (!readLabels(partOf(rest, 0, end), value, bare)) return rest;
  const isSentence =
    /^[A-Z]|^(?!array|list|map)\S+ [^|]/.test(bare.type?.text ?? "") && bare.required === undefined;
  const isAfterSeparator = /^[:：–—-]/.test(afterName.text) || claims.type !== undefined;
  if ((isSentence && isAfterSeparator) || LONG_TYPE.test(bare.type?.text ?? "")) return rest;
  // Right after a name, as in "width [number]", brackets often only set the type apart.
  if (bare.type && /^\[.+\]$/.test(bare.type.text) && !isInCode(bare.type)) {
    const type = readBracketed(bare.type.text);
    bare.type = type && claimOf(bare.type, type);
  }
  claims.type ??= bare.type;
  claims.required ??= bare.required;
  claims.default ??= bare.default;
  claims.values ??= bare.values;
  return skipSeparator(partOf(rest, Math.min(end + 1, rest.text.length)));
}

/** Adds the labels of "string, required, default: 3" to `claims`. False if one of them is not understood. */
export function readLabels(labels: Excerpt, value: SchemaValue | undefined, claims: FieldClaims): boolean {
  let isUnderstood = true;
  let types: Excerpt | undefined;
  for (const { 0: found, index } of labels.text.matchAll(LABEL)) {
    const label = partOf(labels, index, index + found.length);
    const isRequired = requirementIn(bareWord(label.text));
    const lead = DEFAULT_LABEL.exec(label.text)?.[0];
    if (isRequired !== undefined) claims.required ??= claimOf(insideCode(label), isRequired);
    else if (lead !== undefined) claims.default ??= readValue(partOf(label, lead.length));
    else if (readType(label.text))
      types = partOf(labels, (types ?? label).from - labels.from, index + found.length);
    else if (value && label.text.includes("|") && valuesOfCell(label, value))
      claims.values ??= valuesOfCell(label, value);
    else if (label.text !== "") isUnderstood = false;
  }
  const type = types && readType(types.text);
  if (types && type) claims.type = claimOf(insideCode(types), type);
  return isUnderstood;
}
