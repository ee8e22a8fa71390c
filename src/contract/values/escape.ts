import { codeSpansOf, maskCodeSpans, maskReferences } from "./code-span.js";

/** Where a value is printed. This decides which of its characters must be encoded. */
export type ValueSetting = "line" | "cell" | "heading" | "text" | "yaml";

interface UnsafeCharacters {
  /** Matches the characters to encode. */
  readonly pattern: RegExp;
  readonly only?: readonly ValueSetting[];
  /** Harmless inside a code span. */
  readonly isSafeInCode?: boolean;
}

const INLINE: readonly ValueSetting[] = ["line", "cell", "heading"];

/** Everything that is encoded as a numeric reference wherever it occurs. Order matters: `&` goes first. */
const UNSAFE_CHARACTERS: readonly UnsafeCharacters[] = [
  // The `&` of a value that itself contains `&#35;`, which parsing would decode.
  { pattern: /&(?=#(?:\d{1,7}|[xX][\da-fA-F]{1,6});)/g },
  // Line breaks, other control characters and halves of a surrogate pair, which a file cannot keep.
  { pattern: /[^\t -~\u00a0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\u{10ffff}]/gu },
  // Spaces at the edges, which reading trims.
  { pattern: /^\s|\s$/g, only: INLINE },
  // A backslash that would undo the escape of a pipe.
  { pattern: /\\(?=\|)/g, only: ["cell"] },
  // A `#` at the end of a heading, which Markdown drops.
  { pattern: /(?<=^|[ \t])#(?=#*$)/g, only: ["heading"] },
  // The start of a tag, a comment or a declaration.
  { pattern: /<(?=[a-zA-Z/!?])/g, only: [...INLINE, "text"], isSafeInCode: true },
];

/** Text with nothing to encode. Most values match, and skip the rules above. */
const PLAIN = /^[!-"$-%'-;=-[\]-_a-~](?:[ -"$-%'-;=-[\]-_a-~]*[!-"$-%'-;=-[\]-_a-~])?$/;
/** Escapes and links, near which Markdown may not treat a pair of backticks as a code span. */
const UNSURE_SPAN = /\\`|\]\(|\]\[|:\/\/|www\.|^\[/;
/** A backtick that belongs to an escape or a link. Its partner could then pair with a backtick on another line. */
const CAPTURED_TICK = /\\`|(?:\]\(|:\/\/|www\.)\S{0,200}`/;
/** What would start a block of its own at the start of a line or of a list item. */
const BLOCK_START =
  /^(?:#{1,6}(?:\s|$)|[>|]|(?:[-*+•]|\d{1,9}[.)])(?:\s|$)|```|~~~|\[[^\]]*\]:|\[[ xX]\]\s|[-=_*:|\s]+$)/;
/** Emphasis or an escape that Markdown would find in a path or a glob. */
const RESTYLED = /(?:^|[^a-zA-Z\d])_.*_(?:$|[^a-zA-Z\d])|\*.*\*|~.*~|\\[^a-zA-Z\d]/;
const TICK_OR_TAG = /`|<(?=[a-zA-Z/!?])/g;
const LONGEST_PATH = 400;

export function reference(character: string): string {
  return `&#${character.codePointAt(0)};`;
}

/** Encodes only the characters that would be lost or become markup: `List<T>` → `List&#60;T>`. */
export function escapeText(text: string, setting: ValueSetting, keepsCodeSpans = true): string {
  if (PLAIN.test(text)) return text;
  const rules = UNSAFE_CHARACTERS.filter((unsafe) => unsafe.only?.includes(setting) ?? true);
  const encode = (piece: string, isSafeInCode: boolean): string =>
    rules
      .filter((unsafe) => (unsafe.isSafeInCode ?? false) === isSafeInCode)
      .reduce((result, { pattern }) => result.replace(pattern, reference), piece);
  const encoded = encode(text, false);
  const isSure =
    keepsCodeSpans && !CAPTURED_TICK.test(encoded) && !(encoded.includes("<") && UNSURE_SPAN.test(encoded));
  const spans = isSure && !maskCodeSpans(encoded).includes("`") ? codeSpansOf(encoded) : [];
  let escaped = "";
  let from = 0;
  for (const { start, end } of spans) {
    escaped += encode(encoded.slice(from, start), true) + encoded.slice(start, end);
    from = end;
  }
  return escaped + encode(encoded.slice(from), true).replaceAll("`", reference);
}

/** Encodes the character at an offset of escaped text, unless it is part of a reference already. */
export function encodeAt(text: string, offset: number): string {
  const codePoint = text.codePointAt(offset);
  if (codePoint === undefined || maskReferences(text.slice(offset, offset + 12))[0] !== text[offset])
    return text;
  const character = String.fromCodePoint(codePoint);
  const encoded = text.slice(0, offset) + reference(character) + text.slice(offset + character.length);
  // Encoding a backtick breaks its code span, so the other backticks and the tags must be encoded too.
  return character === "`" ? encoded.replace(TICK_OR_TAG, reference) : encoded;
}

/** Encodes the first character of every occurrence of a separator in escaped text. */
export function encodeSeparator(text: string, separator: string): string {
  const core = separator.trim();
  const sought = core === "" ? " " : core;
  const mask = maskReferences(text);
  const followed = mask + sought;
  let encoded = "";
  let from = 0;
  for (let at = followed.indexOf(sought); at < text.length; at = followed.indexOf(sought, from)) {
    const character = String.fromCodePoint(text.codePointAt(at) as number);
    encoded += text.slice(from, at) + reference(character);
    from = Math.min(at + character.length, text.length);
  }
  return encoded + text.slice(from);
}

export function startsBlock(text: string): boolean {
  return BLOCK_START.test(text);
}

/** Whether a path or a glob needs a code span, because Markdown would see emphasis in it: `src/__tests__`. */
export function wouldBeRestyled(text: string): boolean {
  return text.length <= LONGEST_PATH && RESTYLED.test(text) && !/\s/.test(text);
}

/** The text in a code span, if one can hold it as it is. */
export function inCodeSpan(text: string, setting: ValueSetting): string | undefined {
  const withoutTicks = text.replaceAll("`", "'");
  const isSafe = (unsafe: UnsafeCharacters): boolean =>
    unsafe.isSafeInCode ||
    !(unsafe.only?.includes(setting) ?? true) ||
    withoutTicks.search(unsafe.pattern) === -1;
  if (text === "" || text.includes("``") || !UNSAFE_CHARACTERS.every(isSafe)) return undefined;
  return text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``;
}
