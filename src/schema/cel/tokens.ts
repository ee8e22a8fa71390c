import { Uint } from "./values.js";

export interface CelToken {
  readonly kind: "literal" | "name" | "symbol" | "end";
  /** As written. */
  readonly text: string;
  readonly value?: unknown;
}

const GAP = /(?:[\t\n\f\r ]|\/\/[^\n]*)*/y;
const RAW_STRING = /[bB]?[rR](?:'''[\s\S]*?'''|"""[\s\S]*?"""|'[^'\r\n]*'|"[^"\r\n]*")/y;
const STRING = /[bB]?(?:('''|""")(?:[^\\]|\\.)*?\1|(['"])(?:[^\\\r\n]|\\.)*?\2)/y;
const DOUBLE = /\d*\.\d+(?:e[-+]?\d+)?|\d+e[-+]?\d+/iy;
const INTEGER = /(?:0x[\da-f]+|\d+)u?/iy;
const CONSTANT = /(?:true|false|null)\b/y;
const SYMBOL = /in\b|[=!<>]=|&&|\|\||[-+*/%!<>?:.,()[\]{}]/y;
const NAME = /[a-z_]\w*|`[\w./ -]+`/iy;

/** In the order in which they are tried: `r'x'` is a string before `r` is a name. */
const READERS: readonly [RegExp, CelToken["kind"], valueOf?: (text: string) => unknown][] = [
  [RAW_STRING, "literal", quotedValue],
  [STRING, "literal", quotedValue],
  [DOUBLE, "literal", doubleValue],
  [INTEGER, "literal", (text) => (/u$/i.test(text) ? new Uint(BigInt(text.slice(0, -1))) : BigInt(text))],
  [CONSTANT, "literal", JSON.parse],
  [SYMBOL, "symbol"],
  [NAME, "name"],
];

/** `a < 2` gives a name, a symbol, a literal and the end. */
export function tokensOf(source: string): CelToken[] {
  const tokens: CelToken[] = [];
  let offset = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = offset;
    const text = pattern.exec(source)?.[0];
    offset += text?.length ?? 0;
    return text;
  };
  const nextToken = (): CelToken => {
    for (const [pattern, kind, toValue] of READERS) {
      const text = take(pattern);
      if (text !== undefined) return { kind, text, value: toValue?.(text) };
    }
    const [character = ""] = source.slice(offset);
    throw new Error(
      `'"`.includes(character) ? "a string is not closed" : `unexpected character: ${character}`,
    );
  };
  for (take(GAP); offset < source.length; take(GAP)) tokens.push(nextToken());
  return [...tokens, { kind: "end", text: "" }];
}

function doubleValue(text: string): number {
  if (!Number.isFinite(Number(text))) throw new Error(`${text} is out of range for a double`);
  return Number(text);
}

const ESCAPE = /(\\(?:[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|.))/u;
const CONTROL_CODES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

function quotedValue(text: string): string | Uint8Array {
  const [opening = "", isBytes, isRaw, quote = ""] = /^(b)?(r)?('''|"""|'|")/i.exec(text) ?? [];
  const body = text.slice(opening.length, -quote.length);
  // Plain text stands at the even indexes, and escapes at the odd ones.
  const pieces = (isRaw ? [body] : body.split(ESCAPE)).map((piece, index) =>
    index % 2 === 0 ? piece : escapedCode(piece, isBytes !== undefined),
  );
  if (!isBytes)
    return pieces.map((piece) => (typeof piece === "string" ? piece : String.fromCodePoint(piece))).join("");
  const encoder = new TextEncoder();
  return Uint8Array.from(
    pieces.flatMap((piece) => (typeof piece === "string" ? [...encoder.encode(piece)] : piece)),
  );
}

/** `\n`, `\012` and `\x0a` all give 10. */
function escapedCode(written: string, isBytes: boolean): number {
  const [, letter = ""] = written;
  if ("\\?\"'`".includes(letter)) return letter.charCodeAt(0);
  const code = /^\\\d{3}/.test(written)
    ? Number.parseInt(written.slice(1), 8)
    : (CONTROL_CODES[letter] ?? Number.parseInt(written.slice(2), 16));
  const isCharacter = code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
  if (isCharacter && !(isBytes && "uU".includes(letter))) return code;
  throw new Error(`invalid escape ${written}; to keep a backslash, write the string as r'…'`);
}
