/** Finds patterns from offsets that only grow. It remembers each one's last match, so each reads the text once. */
export class ForwardSearch {
  readonly #found = new Map<RegExp, number>();

  constructor(private readonly text: string) {}

  /** Where the first match of a global pattern at or after `offset` starts; Infinity when there is none. */
  next(pattern: RegExp, offset: number): number {
    const known = this.#found.get(pattern) ?? -1;
    if (known >= offset) return known;
    const found = matchAt(pattern, this.text, offset)?.index ?? Infinity;
    this.#found.set(pattern, found);
    return found;
  }
}

/** The match of a sticky pattern at `offset`, or of a global one from `offset` on. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text) ?? undefined;
}

/** Whether a sticky pattern matches at `offset`. */
export function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** The length of a sticky pattern's match at `offset`, or 0. Cheaper than the match itself. */
export function lengthAt(pattern: RegExp, text: string, offset: number): number {
  return matchesAt(pattern, text, offset) ? pattern.lastIndex - offset : 0;
}

export function lineStartAt(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && text[start - 1] !== "\n" && text[start - 1] !== "\r") start--;
  return start;
}
