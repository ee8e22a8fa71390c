const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const COMMENT = String.raw`//.*\n?`;
const SPACE_BETWEEN_WORDS = String.raw`(?<=\w) (?=\w)`;
/** Its group holds what must be kept. Any other white space matches with the group empty. */
const KEPT_OR_SPACE = new RegExp(String.raw`(${STRING}|${COMMENT}|${SPACE_BETWEEN_WORDS})|\s`, "g");

/** A rule's or route's expression without the spacing that means nothing, so that reformatting is no change. */
export function expressionKey(expression: string): string {
  return expression.replace(KEPT_OR_SPACE, "$1");
}
