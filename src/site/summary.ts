const LONGEST = 160;
const WHITE_SPACE = /\s+/g;

export function singleSpaced(text: string): string {
  return text.replace(WHITE_SPACE, " ").trim();
}

/** A page's description: as many whole sentences of a text as fit in a search result, or else whole words. */
export function summarised(text: string): string {
  const words = singleSpaced(text);
  if (words.length <= LONGEST) return words;
  const start = words.slice(0, LONGEST).toWellFormed();
  const sentenceEnd = start.lastIndexOf(". ");
  if (sentenceEnd !== -1) return start.slice(0, sentenceEnd + 1);
  return `${start.includes(" ") ? start.slice(0, start.lastIndexOf(" ")) : start}…`;
}
