import { type Excerpt, type ListedValue, listedValue, partOf } from "./claims.js";
import { readValue, VALUE } from "./values.js";

// A default in a description or a cell. It counts only where nothing after it makes it one of several.

/** A value that cannot be a word of the sentence. */
const LITERAL = String.raw`\x60[^\x60]+\x60|"[^"]*"|-?\d+(?:\.\d+)?|true|false`;
const START = String.raw`(?:^|[.;,([\n]\s*|- |\b(?:and|which) )(?:(?:the|it) )?`;
const LEAD = String.raw`(?:${START}default(?:s? to|(?: value)?(?: is|:| =))| default:)\s*`;
const END = String.raw`$|\n|\.(?:\s|$)|[)\]]`;
const IF_UNSET = " (?:if|when) (?:omitted|unset|unspecified|not (?:set|specified|provided|given))";
const GOES_ON = String.raw`[,;] (?=(?:min|max|which|meaning|i\.e)\w*\b)`;
const END_OF_LITERAL = String.raw`(?: \([^()\x60]*\)|${IF_UNSET})?(?:${END})|${GOES_ON}`;
const DEFAULT = new RegExp(
  [
    `${LEAD}(${VALUE})(?=${END})`,
    `(?:${LEAD}|${START}default )(${LITERAL})(?=${END_OF_LITERAL})`,
    `${START}(${LITERAL}) by default(?=${END})`,
  ].join("|"),
  "dgiu",
);
const REMARK_AFTER = /\s\([^()`]*\)$/;
const NARROWS = /\b(?:if|when|unless|on|for|in|only|except|or)\b/i;

export function defaultIn(prose: Excerpt): ListedValue | undefined {
  if (!/default/i.test(prose.text)) return undefined;
  const [only, second] = prose.text.matchAll(DEFAULT);
  const [start, end] = (second ? undefined : only?.indices?.slice(1).find(Boolean)) ?? [];
  return start === undefined ? undefined : listedValue(partOf(prose, start, end));
}

/** The value in a column of defaults, perhaps with a remark: "`600` (ten minutes)". */
export function defaultOfCell(cell: Excerpt): ListedValue | undefined {
  const remark = REMARK_AFTER.exec(cell.text);
  if (remark === null) return readValue(cell);
  return NARROWS.test(remark[0]) ? undefined : readValue(partOf(cell, 0, remark.index));
}
