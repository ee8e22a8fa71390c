/** Maps the offset of each `)` to the offset of its `(`. */
export function bracketPairs(text: string): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    if (bracket === "(") open.push(index);
    else if (open.length > 0) pairs.set(index, open.pop() as number);
  }
  return pairs;
}

/** Hides what is inside brackets from a search for separators, and keeps the length: `f(a, b)` → `f((((()`. */
export function maskBrackets(text: string): string {
  if (!text.includes("(")) return text;
  const pieces: string[] = [];
  let from = text.length;
  for (const [closer, opener] of [...bracketPairs(text)].reverse()) {
    if (closer >= from) continue;
    pieces.push(text.slice(closer, from), "(".repeat(closer - opener));
    from = opener;
  }
  return text.slice(0, from) + pieces.reverse().join("");
}
