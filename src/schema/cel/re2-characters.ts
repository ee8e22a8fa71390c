/* The sets of characters in an RE2 pattern, each as the inside of a JavaScript class: `0-9` for `\d`. */

export const PERL_CLASSES: ReadonlyMap<string, string> = new Map([
  ["d", "0-9"],
  ["s", "\\t\\n\\f\\r "],
  ["w", "0-9A-Za-z_"],
]);

export const POSIX_CLASSES: ReadonlyMap<string, string> = new Map([
  ["alnum", "0-9A-Za-z"],
  ["alpha", "A-Za-z"],
  ["ascii", "\\x00-\\x7f"],
  ["blank", "\\t "],
  ["cntrl", "\\x00-\\x1f\\x7f"],
  ["digit", "0-9"],
  ["graph", "\\x21-\\x7e"],
  ["lower", "a-z"],
  ["print", "\\x20-\\x7e"],
  ["punct", "\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e"],
  ["space", "\\t-\\r "],
  ["upper", "A-Z"],
  ["word", "0-9A-Za-z_"],
  ["xdigit", "0-9A-Fa-f"],
]);

/** RE2 knows general categories (`Lu`) and scripts (`Greek`). Undefined for any other name. */
export function unicodeClass(name: string): string | undefined {
  // JavaScript's `C` also holds the code points that Unicode has not assigned.
  if (name === "C") return "\\p{Cc}\\p{Cf}\\p{Co}\\p{Cs}";
  const members = /^(?:Any|[CLMNPSZ][a-z]?)$/.test(name) ? `\\p{${name}}` : `\\p{Script=${name}}`;
  try {
    return new RegExp(members, "u").source;
  } catch {
    return undefined;
  }
}

export function escapedCodePoint(code: number): string {
  return `\\u{${code.toString(16)}}`;
}

/** No letter above this has an upper and a lower case. */
const LAST_CASED_LETTER = 0x1e943;
let casedLetters: string | undefined;

/** Adds the other case of each member: `a-c` gains A, B and C. JavaScript cannot ignore case in part of a pattern. */
export function inEitherCase(members: string): string {
  casedLetters ??= Array.from({ length: LAST_CASED_LETTER + 1 }, (_, code) => String.fromCodePoint(code))
    .join("")
    .replace(/\P{Changes_When_Casemapped}+/gu, "");
  return members + (casedLetters.match(new RegExp(`[${members}]`, "giu")) ?? []).join("");
}
