const LONGEST_WORD = 200;

/** The candidate that `word` is most likely a typo of: `titel` gives `title`. Undefined if none is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  let best: string | undefined;
  let bestDistance = Math.max(1, Math.round(word.length / 3)) + 1;
  const lowered = word.toLowerCase();
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bestDistance) continue;
    const distance = editDistance(lowered, candidate.toLowerCase(), bestDistance);
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** A hint that names the nearest candidate, or undefined when none is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const match = nearest(word, candidates);
  return match === undefined ? undefined : `Did you mean "${match}"?`;
}

/**
 * Insertions, deletions, substitutions and swaps of neighbours, each counted once.
 * @param tooFar The count may stop at this.
 */
export function editDistance(from: string, to: string, tooFar = Number.POSITIVE_INFINITY): number {
  let twoBack: number[] = [];
  let previous: number[] = [];
  let spare: number[] = [];
  for (let column = 0; column <= to.length; column++) previous.push(column);
  for (let row = 1; row <= from.length; row++) {
    const current = spare;
    current[0] = row;
    let least = row;
    for (let column = 1; column <= to.length; column++) {
      const substituted = (previous[column - 1] as number) + Number(from[row - 1] !== to[column - 1]);
      const isSwap =
        row > 1 && column > 1 && from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      const swapped = isSwap ? (twoBack[column - 2] as number) + 1 : substituted;
      const inserted = Math.min(previous[column] as number, current[column - 1] as number) + 1;
      current[column] = Math.min(substituted, swapped, inserted);
      least = Math.min(least, current[column] as number);
    }
    // No later row holds a smaller count.
    if (least >= tooFar) return tooFar;
    spare = twoBack;
    twoBack = previous;
    previous = current;
  }
  return previous[to.length] as number;
}
