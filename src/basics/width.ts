/** Each of these fills one column, so such text can skip `Intl.Segmenter`, which is slow. */
const NARROW = /^[ -~\u00c0-\u024f…]*$/;
const ZERO_WIDTH = /^[\p{Mn}\p{Me}\p{Cf}]+$/u;
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;
/** Hangul, the CJK blocks with their punctuation and kana, and the full-width forms. */
const EAST_ASIAN =
  /^[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;

/** How many columns a text without control characters fills, in a terminal or an editor. */
export function widthOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  let width = 0;
  for (const { segment } of new Intl.Segmenter("en").segment(text)) {
    if (EMOJI.test(segment) || EAST_ASIAN.test(segment)) width += 2;
    else if (!ZERO_WIDTH.test(segment)) width += 1;
  }
  return width;
}

/** The text, and then spaces until it fills `width` columns. */
export function paddedTo(width: number, text: string): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}
