import { editDistance } from "../../findings/nearest.js";
import { linesOf } from "./chunks.js";
import { type AuthorsText, fitsAnything, fitsPattern, squeezed } from "./matching.js";

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g;
/** How a line of type declarations can start, if it is not indented. */
const TOP_LEVEL =
  /^(?:(?:export\s+)?(?:declare\s+)?(?:interface|type|(?:const\s+)?enum)\s+[^\s=<{]+\s*(?:[=<{]|extends\b|$)|[)\]}>|&{])/;
/** A Markdown quote or table row starts like code, but code has no word after a leading `>`, and never ends in `|`. */
const QUOTE_OR_ROW = /^>[>\s]*[\p{L}\p{N}*_`]|^\|.*\|$/u;
/** Each line of a generated doc comment starts with a star. */
const LINE_WITHOUT_STAR = /\n[ \t]*[^\s*]/;
const KEYWORD = /\b(?:export|declare|interface|type|const|enum|extends|readonly|keyof|typeof|infer|in|as)\b/g;
const TWO_WORDS = /\p{L},?\s+\p{L}+(?:[\s.!]|$)/u;

/**
 * The first comment, prose or other code in a drifted `types` block that is in neither today's text nor the layout.
 * A doc comment does not count: it may be a description that the schema once had.
 */
export function authorsTextInTypes(
  found: string,
  expected: string,
  pattern: string,
): AuthorsText | undefined {
  const known = new Set(expected.split("\n").map(squeezed));
  const patterns = pattern
    .split("\n")
    .map(squeezed)
    .filter((line) => !fitsAnything(line));
  const isWritable = (start: number, end: number): boolean => {
    const lineEnd = found.indexOf("\n", end);
    const lines = found.slice(found.lastIndexOf("\n", start) + 1, lineEnd === -1 ? undefined : lineEnd);
    return lines
      .split("\n")
      .map(squeezed)
      .every((line) => known.has(line) || patterns.some((each) => fitsPattern(line, each)));
  };
  const suspects: AuthorsText[] = [];
  const code = found.replace(STRING_OR_COMMENT, (text: string, start: number) => {
    if (!text.startsWith("/")) return '"'.repeat(text.length);
    const isDocComment = text.startsWith("/**") && text.endsWith("*/") && !LINE_WITHOUT_STAR.test(text);
    if (!isDocComment) suspects.push({ kind: "comment", span: { start, end: start + text.length } });
    return text.replace(/./g, " ");
  });
  for (const { text, indent, span } of linesOf(code)) {
    const words = text.replace(KEYWORD, "=");
    const cannotStartALine = indent === 0 && text !== "" && !TOP_LEVEL.test(text);
    const isText = cannotStartALine || TWO_WORDS.test(words) || QUOTE_OR_ROW.test(words);
    if (isText && !isTypo(squeezed(text), known)) suspects.push({ kind: "text", span });
  }
  return suspects
    .sort((left, right) => left.span.start - right.span.start)
    .find(({ span }) => !isWritable(span.start, span.end));
}

/** Whether a line, such as `export interfce Kiln {`, is one slip away from a generated one. */
function isTypo(line: string, known: ReadonlySet<string>): boolean {
  return [...known].some(
    (each) => each.length > 2 && Math.abs(each.length - line.length) <= 1 && editDistance(line, each) <= 1,
  );
}
