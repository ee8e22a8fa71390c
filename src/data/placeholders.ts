const ELLIPSIS = /^\s*(?:\.{3,}|…+)\s*$/;
const ANGLED = /^<([^<>\n]+)>(?:\[\])*$/;
const LETTER = /\p{L}/u;
/** A closing or self-closing tag, a declaration, an attribute, or an address in angle brackets. */
const MARKUP = /^[/!?%=]|\/$|\w=["']|^[a-z]+:\/\/\S+$|^[^\s@]+@[^\s@]+$/;
const VOID_ELEMENT = /^(?:br|hr)$/;
const OPENS_WITH_ELLIPSIS = /^[\s*([]*(?:\.{3}|…)/;

export function isEllipsis(text: string): boolean {
  return ELLIPSIS.test(text);
}

/** Whether a string stands for any value: an ellipsis, or `<some words>` that are not markup, as in `<Tag>[]` too. */
export function isPlaceholder(text: string): boolean {
  const words = ANGLED.exec(text)?.[1];
  if (words === undefined) return isEllipsis(text);
  return LETTER.test(words) && !MARKUP.test(words) && !VOID_ELEMENT.test(words);
}

/** Whether a part of a string is left out, as in `sha256:4f...`, `https://<your host>/kilns` and `v{{ release }}`. */
export function isShortened(text: string): boolean {
  return (
    /\.{3}|…|\{\{ *[\w.]+ *\}\}|\$\{[\w.]+\}|\/\{\w+\}/.test(text) ||
    (!text.includes("</") && (text.match(/<[^<>\n]+>/g) ?? []).some(isPlaceholder))
  );
}

/** Whether a comment says that members were left out, as `...` and `... other options` do. */
export function isGapComment(words: string): boolean {
  return OPENS_WITH_ELLIPSIS.test(words);
}

/** A quick test that is false only for text with no placeholder in it. */
export function mayHoldPlaceholder(text: string): boolean {
  return ["...", ". . .", "…", "<", "\\u"].some((sign) => text.includes(sign));
}
