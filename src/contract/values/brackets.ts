/** The offset of the opening bracket for each closing one that has one. */
export function bracketPairs(text: string): Map<number, number> {
  const pairs = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    if (bracket === "(") open.push(index);
    else if (open.length > 0) pairs.set(index, open.pop() as number);
  }
  return pairs;
}

/** A text of the same length in which nothing between a pair of brackets can be taken for a separator. */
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
