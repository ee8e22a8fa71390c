import type { HereDoc, Word, WordPart } from "unbash";
import type { Span } from "../../findings/source.js";

/** What stands in the text for a `$variable`. The lenient JSON parser takes it for any value. */
export const EXPANSION = "<variable>";

/** In each kind of quoting, the backslash sequences that the shell replaces. */
const ESCAPES = {
  bare: /\\[\s\S]/y,
  double: /\\[$`"\\\n]/y,
  hereDocument: /\\[$`\\\n]/y,
  ansiC: /\\(?:[nrt'"\\]|x[\da-fA-F]{2}|u[\da-fA-F]{4})/y,
  single: undefined,
};
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };
/** A conversion, an escape, or any other character. */
const FORMAT_PIECE = /[%\\]?[\s\S]/g;
const FORMAT_ESCAPE = /^(?:%%|\\[nrt"\\])$/;

type Quoting = keyof typeof ESCAPES;

/** What the shell makes of a word or a here-document, with the place in the script that each character came from. */
export class ShellText {
  text = "";
  /** The spans in `text` that stand for a variable or a command's output. */
  readonly expansions: Span[] = [];
  readonly #origins: Span[] = [];

  /** @param script The text that was parsed. */
  constructor(private readonly script: string) {}

  static ofWord(script: string, word: Word): ShellText {
    const result = new ShellText(script);
    if (word.parts === undefined) result.#addLiteral(word.pos, word.end, "bare");
    for (const part of word.parts ?? []) result.#addPart(part, "bare");
    return result;
  }

  static ofHereDocument(script: string, { body, delimiter }: HereDoc): ShellText {
    const result = new ShellText(script);
    const quoting = delimiter?.quoted ? "single" : "hereDocument";
    if (body.parts === undefined) result.#addLiteral(body.pos, body.end, quoting);
    for (const part of body.parts ?? []) result.#addPart(part, quoting);
    return result;
  }

  /** What `printf` prints. Undefined unless the format has one `%s` or `%d` for each value, and only common escapes. */
  static ofPrintf(script: string, words: readonly Word[]): ShellText | undefined {
    const [format, ...values] = words.map((word) => ShellText.ofWord(script, word));
    if (format === undefined) return undefined;
    const result = new ShellText(script);
    for (const { 0: piece, index } of format.text.matchAll(FORMAT_PIECE)) {
      if (piece.length === 1) result.#copy(format, index);
      else if (FORMAT_ESCAPE.test(piece))
        result.#add(meaningOf(piece, "ansiC"), format.originOf({ start: index, end: index + 2 }));
      else {
        const value = values.shift();
        if (value === undefined || !printsAsItIs(piece, value.text)) return undefined;
        for (let at = 0; at < value.text.length; at++) result.#copy(value, at);
      }
    }
    return values.length === 0 ? result : undefined;
  }

  /** Where a span of `text` lies in the script. */
  originOf({ start, end }: Span): Span {
    const first = this.#origins[start] ?? this.#origins.at(-1) ?? { start: 0, end: 0 };
    return { start: first.start, end: end > start ? (this.#origins[end - 1] ?? first).end : first.start };
  }

  #addPart(part: WordPart, quoting: Quoting): void {
    const { pos, end } = part;
    if (part.type === "SingleQuoted") this.#addLiteral(pos + 1, this.#beforeQuote(pos, end, "'"), "single");
    else if (part.type === "AnsiCQuoted")
      this.#addLiteral(pos + 2, this.#beforeQuote(pos, end, "'"), "ansiC");
    else if (part.type === "DoubleQuoted" || part.type === "LocaleString")
      for (const child of part.parts) this.#addPart(child, "double");
    else if (/^[$`]/.test(part.text) && part.type !== "Literal") {
      this.expansions.push({ start: this.text.length, end: this.text.length + EXPANSION.length });
      this.#add(EXPANSION, { start: pos, end });
    } else this.#addLiteral(pos, end, quoting);
  }

  /** A quote that is never closed has no last character to drop. */
  #beforeQuote(start: number, end: number, quote: string): number {
    return end > start + 1 && this.script[end - 1] === quote ? end - 1 : end;
  }

  #addLiteral(from: number, to: number, quoting: Quoting): void {
    const escapes = ESCAPES[quoting];
    for (let start = from; start < to; ) {
      if (escapes) escapes.lastIndex = start;
      const sequence = escapes?.exec(this.script)?.[0];
      const end = start + (sequence?.length ?? 1);
      this.#add(sequence ? meaningOf(sequence, quoting) : (this.script[start] as string), { start, end });
      start = end;
    }
  }

  /** Adds one character of another text. */
  #copy(from: ShellText, index: number): void {
    if (from.expansions.some(({ start }) => start === index))
      this.expansions.push({ start: this.text.length, end: this.text.length + EXPANSION.length });
    this.#add(from.text.charAt(index), from.originOf({ start: index, end: index + 1 }));
  }

  #add(characters: string, origin: Span): void {
    this.text += characters;
    while (this.#origins.length < this.text.length) this.#origins.push(origin);
  }
}

function printsAsItIs(conversion: string, value: string): boolean {
  return (
    conversion === "%s" || (conversion === "%d" && (value === EXPANSION || /^(?:0|-?[1-9]\d*)$/.test(value)))
  );
}

function meaningOf(sequence: string, quoting: Quoting): string {
  const letter = sequence.slice(1);
  if (letter.length > 1) return String.fromCharCode(Number.parseInt(letter.slice(1), 16));
  if (quoting === "ansiC") return CONTROLS[letter] ?? letter;
  return letter === "\n" ? "" : letter;
}
