import type { Phrase } from "../../markdown/phrase.js";
import type { Choice } from "../../schema/shape.js";
import { claimOf, type Excerpt, type FieldClaims, partOf } from "./claims.js";
import { defaultIn } from "./defaults.js";
import type { SchemaValue } from "./fields.js";
import { isAllowed, readValueList } from "./values.js";

// Prose is read only where it uses one of a few set phrases, and ends them plainly.

const WORTH_READING =
  /required|optional|default|one of|any of|values|options|choices|enum|either|\||[`")](?:, | or | and |\/)[`"]/i;
/** "REQUIRED." or "(Optional)", but not "Required when…" or "Optional extras". */
const LEADING_FLAG = /^(?:[([](required|optional)[)\]]|(required|optional)(?:$|[.:](?!\w)| [-–—] ))/di;
const SHOUTED_FLAG = /^(REQUIRED|OPTIONAL) (?=[A-Z][a-z])|^This (REQUIRED|OPTIONAL) (?:property|field)\b/d;
const SENTENCE_FLAG = /(?:^|\. )This (?:field|property|option|parameter|key) is (required|optional)(?:$|\.)/d;
/** In the source, since the text has lost its emphasis. */
const BOLD_FLAG = /^(\*\*|__)(?:Required|Optional)\1 \p{Lu}/u;
const TRAILING_FLAG = /(?:\. (Required|Optional)\.?|\(([Rr]equired|[Oo]ptional)\)\.?)$/d;
/** A site generator's tag that draws the word: `{% include required %}`, `<Badge text="required" />`. */
const BADGE =
  /^(?:\{%|\{\{[<%]|<(?=[^<>]*\/>))[^<>{}]{0,40}?\b(required|optional)\b[^<>{}]{0,40}(?:[>%]?\}\}?|>)/i;
const DENIES = /\b(?:not?|false|if|conditional\w*)\b/i;
const CONDITION = /^\W*(?:if|when|unless|only|for|except)\b/i;
const VALUES_FOLLOW =
  /(?:^|[.:;,(\n]\s*|- )(?:(?:(?:it |this )?(?:must|can) be )?(?:one of|any of|either)(?: the following)?|(?:the )?(?:allowed|valid|possible|accepted|permitted|supported|available) (?:values|options|choices)(?: are)?|(?:values|options|choices|enum)(?=:))\s*:?\s*/gi;
const SETS_VALUES_APART =
  /(?:^|[:(]\s*|[.,] (?=`)|\b(?:can|must|may|should) be(?: set to)? |\b(?:supported|valid|allowed|possible|available) \w+ are |\baccepts |\bone of |\beither | [-–—] )(?=[`"]|enum\()/gi;
/** A sentence with such a word, or with other code in it, may speak of only some values. */
const NARROWS = /\b(?:if|when|unless|not?|common\w*|typical\w*|usually|recommended|also|deprecated)\b|[`"]/i;
const IS_AN_EXAMPLE = /(?:e\.g|example|such as|when|if)\b[^.]*\.?[,:]?\s*$/i;
const GIVES_EXAMPLES =
  /\b(?:e\.g|examples?|such as|like|includ\w+|etc|others?|otherwise|except|only)\b|\.{3}|…/i;
const BULLET = /<li>\s*|<br ?\/?>\s*[-*•] /i;
const LEAST_EXPLAINED = 4;

export function mayHoldClaims({ source }: Phrase): boolean {
  return WORTH_READING.test(source);
}

/** Adds what a description says to `claims`, where no column or label has said it. */
export function readRemarks(prose: Excerpt, value: SchemaValue, claims: FieldClaims): void {
  claims.required ??= flagIn(prose);
  claims.default ??= defaultIn(prose);
  claims.values ??= valuesIn(prose, value);
}

function flagIn(prose: Excerpt): FieldClaims["required"] {
  const { text } = prose;
  const [badge = "", shown] = BADGE.exec(text) ?? [];
  if (shown && !DENIES.test(badge) && !CONDITION.test(text.slice(badge.length)))
    return claimOf(partOf(prose, 0, badge.length), shown.toLowerCase() === "required");
  const inBold = prose.from === 0 && BOLD_FLAG.test(prose.phrase.source) ? /^(\w+)/d.exec(text) : null;
  const match =
    LEADING_FLAG.exec(text) ??
    inBold ??
    SHOUTED_FLAG.exec(text) ??
    TRAILING_FLAG.exec(text) ??
    SENTENCE_FLAG.exec(text);
  if (match === null || CONDITION.test(text.slice(match.index + match[0].length))) return undefined;
  const [start = 0, end] = match.indices?.[1] ?? match.indices?.[2] ?? [];
  const word = partOf(prose, start, end);
  return claimOf(word, word.text.toLowerCase() === "required");
}

function valuesIn(prose: Excerpt, value: SchemaValue): FieldClaims["values"] {
  if (value.listedChoices === undefined) return undefined;
  const [lead, second] = prose.text.matchAll(VALUES_FOLLOW);
  if (lead === undefined)
    return (
      (prose.text.includes("|") ? valuesOfCell(prose, value) : undefined) ?? valuesSetApart(prose, value)
    );
  if (second !== undefined || IS_AN_EXAMPLE.test(prose.text.slice(Math.max(0, lead.index - 60), lead.index)))
    return undefined;
  return valuesOfCell(partOf(prose, lead.index + lead[0].length), value);
}

/** "The fuel: `gas`, `wood`." With no set phrase, a list counts only if nothing else in the text bears on the values. */
function valuesSetApart(prose: Excerpt, value: SchemaValue): FieldClaims["values"] {
  const choices = value.listedChoices ?? [];
  if (GIVES_EXAMPLES.test(prose.text)) return undefined;
  const [only, second] = Array.from(prose.text.matchAll(SETS_VALUES_APART)).flatMap((lead) => {
    const start = lead.index + lead[0].length;
    const values = valuesOfCell(partOf(prose, start), value) ?? [];
    const allowed = values.filter((one) => isAllowed(one, choices)).length;
    const isList = allowed > 1 && allowed * 2 >= values.length;
    return isList && !NARROWS.test(prose.text.slice(0, start).split(". ").at(-1) ?? "") ? [values] : [];
  });
  if (only === undefined || second !== undefined) return undefined;
  const words = prose.text.split(/[^\p{L}\d_-]+/u);
  const isNamedApart = (choice: Choice): boolean =>
    words.includes(String(choice.value)) && !only.some((one) => isAllowed(one, [choice]));
  return choices.some(isNamedApart) ? undefined : only;
}

/**
 * The values that a description passes over, where it explains each of the others: "`gas` is fast. With `wood`…".
 * A few values in code may be examples, so they must be the bullets of a list, or many with only one left out.
 */
export function valuesPassedOver({ source }: Phrase, value: SchemaValue): string[] {
  if (value.listedChoices === undefined) return [];
  const words = value.listedChoices.map((choice) => choice.value).filter((one) => typeof one === "string");
  if (words.length < 3 || GIVES_EXAMPLES.test(source.split(BULLET, 1)[0] ?? "")) return [];
  const absent = words.filter((one) => !source.includes(`\`${one}\``) && !source.includes(`"${one}"`));
  const bullets = source.split(BULLET).slice(1);
  const isList =
    bullets.length > 1 && bullets.every((bullet) => words.some((one) => bullet.startsWith(`\`${one}\``)));
  const isAllButOne = absent.length === 1 && words.length > LEAST_EXPLAINED && !GIVES_EXAMPLES.test(source);
  const isKnown = (word: string): boolean =>
    source.toLowerCase().includes(word.toLowerCase()) || value.defaults.includes(word);
  return isList || isAllButOne ? absent.filter((word) => !isKnown(word) && !value.deprecates(word)) : [];
}

/** A list of values. Plain words could be a sentence, so they count only if one of them is allowed. */
export function valuesOfCell(cell: Excerpt, { listedChoices }: SchemaValue): FieldClaims["values"] {
  const values = listedChoices && readValueList(cell);
  const isCertain = values?.some((one) => one.isCode || one.quote || isAllowed(one, listedChoices ?? []));
  return isCertain ? values : undefined;
}

/** Whether a paragraph ends in words such as "One of:", so that the items under it are all the allowed values. */
export function announcesValues(paragraph: Phrase): boolean {
  const { text } = paragraph;
  return Array.from(text.matchAll(VALUES_FOLLOW)).some((lead) => lead.index + lead[0].length === text.length);
}
