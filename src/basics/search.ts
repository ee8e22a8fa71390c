const SPECIAL_IN_PATTERN = /[\\^$.*+?()[\]{}|]/g;

/** For searches whose offsets never go back. It remembers each pattern's last match, so each scans the text once. */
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

/** Where a match of a sticky pattern at `offset` ends. */
export function matchEnd(pattern: RegExp, text: string, offset: number): number | undefined {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** How often a global pattern matches. The pattern must not match the empty string. */
export function countOf(pattern: RegExp, text: string): number {
  const search = new RegExp(pattern);
  let count = 0;
  while (search.test(text)) count++;
  return count;
}

/** A pattern that matches what any of `patterns` does. Their own flags are ignored. */
export function anyOf(patterns: readonly RegExp[], flags: string): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

/** The source of a pattern that matches exactly `text`. */
export function literalPattern(text: string): string {
  return text.replace(SPECIAL_IN_PATTERN, "\\$&");
}
