import { unicodeEscape } from "../../findings/wording.js";
import type { Json } from "../json.js";
import { isContainer } from "../json.js";
import { entriesOf, type Spelled, type SpelledMember } from "../order.js";

/** A string that may go without quotes: it does not start with a YAML sign, or like a number or a date. */
const SAFE_START = /^(?:[\p{L}_$/(^\\]|\.{1,2}\/|--?[a-zA-Z])/u;
const VERSION_OR_MEASURE = /^(?:\d+\.\d+\.\d[\w.+-]*|[1-9]\d* ?[a-df-zA-DF-Z][a-zA-Z ]*)$/;
const BREAKS_PLAIN = /: | #|[: ]$/;
const FLOW_SIGN = /[,[\]{}:?]/;
/** What YAML 1.1 readers, too, would take for something other than a string. */
const RESERVED = /^(?:true|false|null|yes|no|on|off|y|n|e[-+]?\d+|_[\d_.]*)$/i;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;
const EVERY_UNPRINTABLE = new RegExp(UNPRINTABLE, "gu");
/** A block scalar would need indicators for these, or lose them to an editor that trims lines. */
const BREAKS_BLOCK = /^\s|\n\n$| \n| $/;
const MAX_IMPLICIT_KEY = 1000;

export interface BlockStyle {
  /** What each level adds to the indentation. */
  readonly step: string;
  /** Whether a string of several lines is a literal block, rather than quoted. */
  readonly literals: boolean;
}

export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(EVERY_UNPRINTABLE, unicodeEscape);
}

export function singleQuoted(text: string): string {
  return UNPRINTABLE.test(text) ? doubleQuoted(text) : `'${text.replaceAll("'", "''")}'`;
}

export function stringToken(text: string, inFlow: boolean): string {
  const startsSafely = SAFE_START.test(text) || VERSION_OR_MEASURE.test(text);
  const isMisread = BREAKS_PLAIN.test(text) || RESERVED.test(text) || (inFlow && FLOW_SIGN.test(text));
  return startsSafely && !isMisread && !UNPRINTABLE.test(text) ? text : doubleQuoted(text);
}

/** A value on one line, with brackets around any collection. */
export function flowYaml({ value, spelling }: Spelled, inFlow: boolean): string {
  if (typeof value === "string") return stringToken(value, inFlow);
  if (!isContainer(value)) return spelling ?? String(value);
  const members = entriesOf(value).map(
    (entry) => (entry.key === undefined ? "" : `${stringToken(entry.key, true)}: `) + flowYaml(entry, true),
  );
  if (Array.isArray(value)) return `[${members.join(", ")}]`;
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

/** The header and the unindented lines of a literal block, if the string can be one. */
export function literalBlock(text: string): [header: string, ...lines: string[]] | undefined {
  if (text === "" || BREAKS_BLOCK.test(text) || UNPRINTABLE.test(text.replaceAll("\n", ""))) return undefined;
  const endsLine = text.endsWith("\n");
  return [endsLine ? "|" : "|-", ...(endsLine ? text.slice(0, -1) : text).split("\n")];
}

export function indented(lines: readonly string[], indent: string): string[] {
  return lines.map((line) => (line === "" ? line : indent + line));
}

/** The lines of a value. The first continues the line of its key or dash; the rest are relative to that. */
export function valueLines(entry: SpelledMember, style: BlockStyle): string[] {
  const { value, key } = entry;
  const isLiteral = style.literals && typeof value === "string" && value.includes("\n");
  const block = isLiteral ? literalBlock(value) : undefined;
  if (block !== undefined) return [` ${block[0]}`].concat(indented(block.slice(1), style.step));
  const lines = entriesOf(value).flatMap((member) => entryLines(member, style));
  if (lines.length === 0) return [` ${flowYaml(entry, false)}`];
  if (key !== undefined) return [""].concat(indented(lines, style.step));
  return [` ${lines[0]}`].concat(indented(lines.slice(1), "  "));
}

/** The lines of one `key: value` or `- value`. */
export function entryLines(entry: SpelledMember, style: BlockStyle): string[] {
  const lines = valueLines(entry, style);
  const key = entry.key === undefined ? undefined : stringToken(entry.key, false);
  if (key !== undefined && key.length > MAX_IMPLICIT_KEY)
    return [`? ${key}`].concat(lines.with(0, `:${lines[0]}`));
  return lines.with(0, (key === undefined ? "-" : `${key}:`) + lines[0]);
}

export function documentLines(value: Json, style: BlockStyle): string[] {
  const lines = entriesOf(value).flatMap((entry) => entryLines(entry, style));
  return lines.length === 0 ? [flowYaml({ value }, false)] : lines;
}
