import { Phrase } from "../../markdown/phrase.js";
import { claimOf, type Excerpt, type FieldClaims, insideCode, partOf, wholeOf } from "./claims.js";
import type { SchemaValue } from "./fields.js";
import { readLabels } from "./labels.js";
import { readRemarks, valuesOfCell } from "./remarks.js";
import { readType } from "./type-names.js";
import { readValue } from "./values.js";
import { answerIn, bareWord, type HeaderRole, requirementIn, roleOfHeader } from "./vocabulary.js";

// Lines such as "Type: string" and "**Default:** 3", under an item or a heading.

/** One thing that such a line says. */
export interface Detail {
  readonly role: HeaderRole;
  /** What follows the label. */
  readonly content: Excerpt;
}

/** At the start of a line, or after another detail: "Type: string | Default: 3". */
const LABEL = /(?:^|\n| [|·•] |[,;.] |(?<=`) )\s*(\p{L}[\p{L} ]{0,29})[:：](?!\S*\/)[ \t]*/gu;
const MAY_HOLD_DETAILS = /[:：]|required|optional/i;
/** A line of the source, without the `\` or `<br>` that breaks it. */
const LINE = /\S.*/g;
const LINE_BREAK = /(?:\\|<br ?\/?>)$/i;

export function detailsIn(paragraph: Phrase): Detail[] {
  if (!MAY_HOLD_DETAILS.test(paragraph.source)) return [];
  const lines = Array.from(paragraph.source.matchAll(LINE), ({ 0: line, index }) => ({
    source: line.trimEnd().replace(LINE_BREAK, ""),
    start: paragraph.start + index,
  }));
  return lines.flatMap(({ source, start }, index) => {
    if (!MAY_HOLD_DETAILS.test(source)) return [];
    const details = detailsOfLine(lines.length === 1 ? paragraph : new Phrase(source, start, false));
    // A sentence or a list of values may go on in the next line, unless that has a label or starts a sentence.
    const next = lines[index + 1]?.source;
    const isEnded = next === undefined || (/^[*_]*\p{Lu}/u.test(next) && !/[,|]$| (?:or|and)$/.test(source));
    return isEnded || /^[*_]*[\p{L} ]+[*_]*[:：]/u.test(next) ? details : details.slice(0, -1);
  });
}

function detailsOfLine(line: Phrase): Detail[] {
  const whole = wholeOf(line);
  if (requirementIn(bareWord(line.text)) !== undefined && !line.text.endsWith(":"))
    return [{ role: "required", content: partOf(whole, 0, line.text.replace(/\.$/, "").length) }];
  const labels = Array.from(line.text.matchAll(LABEL)).flatMap((match) => {
    const word = match[1] as string;
    const role = /^options$/i.test(word) ? "values" : roleOfHeader(word);
    return role === undefined ? [] : { role, start: match.index, end: match.index + match[0].length };
  });
  if (labels[0]?.start !== 0) return [];
  // Whatever follows "Description:" is prose.
  const prose = labels.findIndex(({ role }) => role === "description" || role === "other");
  return (prose === -1 ? labels : labels.slice(0, prose + 1)).map(({ role, end }, index, all) => ({
    role,
    content: partOf(whole, end, all[index + 1]?.start),
  }));
}

/** Adds what the details say to `claims`. A label that stands twice, as for two variants, says nothing. */
export function readDetails(details: readonly Detail[], value: SchemaValue, claims: FieldClaims): void {
  for (const { role, content } of details) {
    if (details.some((other) => other.role === role && other.content !== content)) continue;
    const bare = partOf(content, 0, content.text.replace(/\.$/, "").length);
    if (role === "type") readTypeDetail(bare, value, claims);
    else if (role === "default") claims.default ??= readValue(bare);
    else if (role === "values") claims.values ??= valuesOfCell(content, value);
    else if (role === "required" || role === "optional")
      claims.required ??= flagOf(bare, role === "optional");
  }
  const description = details.find(({ role }) => role === "description");
  if (description) readRemarks(description.content, value, claims);
}

function readTypeDetail(content: Excerpt, value: SchemaValue, claims: FieldClaims): void {
  const labels: FieldClaims = {};
  // In "string, Shelf" the part that is understood is not the whole type.
  const type = readLabels(content, value, labels) ? labels.type : undefined;
  const whole = readType(content.text);
  claims.type ??= type ?? (whole && claimOf(insideCode(content), whole));
  claims.required ??= labels.required;
  claims.default ??= labels.default;
  claims.values ??= labels.values;
}

function flagOf(content: Excerpt, isInverted: boolean): FieldClaims["required"] {
  const word = bareWord(content.text);
  const answer = answerIn(word);
  const isRequired = requirementIn(word) ?? (answer === undefined ? undefined : answer !== isInverted);
  return isRequired === undefined ? undefined : claimOf(insideCode(content), isRequired);
}
