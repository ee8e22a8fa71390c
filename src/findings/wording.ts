const LONGEST_LIST = 12;

/** `a`, `a or b`, `a, b or c`. */
export function listOf(items: readonly string[], conjunction: "and" | "or"): string {
  if (items.length <= 1) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** `a, b or c`, cut short when there are many. */
export function someOf(items: readonly string[], conjunction: "and" | "or"): string {
  if (items.length <= LONGEST_LIST) return listOf(items, conjunction);
  const shown = items.slice(0, LONGEST_LIST - 2);
  return listOf([...shown, `${items.length - shown.length} others`], conjunction);
}

/** `1 error`, `2 errors`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** `{ error: 2, note: 0 }` gives `["2 errors"]`. */
export function countedEach(counts: Readonly<Record<string, number>>): string[] {
  return Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
}

export function shortened(text: string, maxLength = 80): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).toWellFormed()}…`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** With its first letter in lower case, for use inside another sentence. */
export function uncapitalised(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

/** `\u001b`, as JSON, YAML and JavaScript all spell a code unit. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Orders by code unit, so that output is the same under every locale. */
export function byCodeUnit(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}
