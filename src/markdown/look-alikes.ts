/** A text with plain ASCII in place of the characters that only look like it. */
export interface AsciiSpelling {
  readonly text: string;
  /** For each offset in `text`, and for its end, the offset in the original. */
  readonly origins: readonly number[];
}

/** Cyrillic and Greek letters, and signs like a colon. Unicode's normal forms do not map these. */
const LOOK_ALIKES: Readonly<Record<string, string>> = {
  a: "\u0430\u03b1\u0251",
  c: "\u0441\u03c2",
  d: "\u0501",
  e: "\u0435\u03b5",
  h: "\u04bb\u043d\u03b7",
  i: "\u0456\u03b9\u0131",
  k: "\u043a\u03ba",
  l: "\u04cf",
  m: "\u043c\u03bc",
  n: "\u043f",
  o: "\u043e\u03bf",
  p: "\u0440\u03c1",
  r: "\u0433",
  s: "\u0455",
  t: "\u0442\u03c4",
  u: "\u03c5",
  v: "\u03bd",
  x: "\u0445\u03c7",
  y: "\u0443",
  ":": "\u02d0\u02f8\u0589\u05c3\u2236\ua789",
};
/** Zero-width characters, direction marks, soft hyphens and accents. */
const TAKES_NO_ROOM = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}]/gu;
const NON_ASCII = /[^\t\n\r -~]/;

export function isAscii(text: string): boolean {
  return !NON_ASCII.test(text);
}

/** A full-width colon becomes `:`, a Cyrillic letter its Latin twin, and a zero-width space nothing. */
export function asciiSpelling(original: string): AsciiSpelling {
  let text = "";
  let offset = 0;
  const origins: number[] = [];
  for (const character of original) {
    text += asAscii(character);
    while (origins.length < text.length) origins.push(offset);
    offset += character.length;
  }
  return { text, origins: [...origins, offset] };
}

/** Names the first character that is not what it seems, since the reader cannot see which one it is. */
export function describeLookAlike(text: string): string | undefined {
  const character = Array.from(text).find((one) => asAscii(one) !== one);
  if (character === undefined) return undefined;
  const code = `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}`;
  const twin = asAscii(character);
  return twin === "" ? `the invisible character ${code}` : `"${character}" (${code}) in place of "${twin}"`;
}

function asAscii(character: string): string {
  if (isAscii(character)) return character;
  const bare = character.normalize("NFKD").replace(TAKES_NO_ROOM, "");
  if (isAscii(bare)) return bare;
  const lower = bare.toLowerCase();
  return Object.keys(LOOK_ALIKES).find((twin) => LOOK_ALIKES[twin]?.includes(lower)) ?? character;
}
