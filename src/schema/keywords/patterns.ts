/** An escape, a class in brackets, a count such as `{2,5}`, or a bracket that stands alone. */
const OUTSIDE_CLASS = /\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|[{}\]]/gsu;
/** A set such as `\w` with the dash that follows it, a dash before such a set, or any other escape. */
const INSIDE_CLASS = /(\\[dsw]|\\p\{[^}]*\})(-?)|-(?=\\[dsw]|\\p\{)|\\./gisu;
const ESCAPE = /\\[pPu]\{|\\./gsu;
const NEEDLESS_ESCAPE = /^\\[^\p{ASCII}]$|^\\[^\dA-Za-z^$\\.*+?()[\]{}|/]$/u;
const LETTER_WITHOUT_MEANING = /^\\[aeghijlmopqyzACE-RT-VX-Z]$/;

/**
 * The one reading of a `pattern` or a key of `patternProperties`. It has Unicode meaning (the `u` flag) wherever that
 * is possible, even if the flag would refuse its spelling: `[\p{L}\_]` is read as `[\p{L}\u{5f}]`.
 * Other code that parses the pattern must parse the result's `source`.
 * @throws SyntaxError
 */
export function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return compileLoosePattern(pattern);
  }
}

function compileLoosePattern(pattern: string): RegExp {
  try {
    return new RegExp(strictSpelling(pattern), "u");
  } catch (error) {
    // Without the flag, `\p{L}` would mean the four characters "p{L}".
    if (pattern.match(ESCAPE)?.some((written) => /^\\[pPu]\{/.test(written))) throw error;
    return new RegExp(pattern);
  }
}

/** Respells what real schemas hold and the `u` flag refuses: `\_`, `[\w-.]`, and a `{`, `}` or `]` as plain text. */
function strictSpelling(pattern: string): string {
  return pattern.replace(OUTSIDE_CLASS, (piece) => {
    if (piece.length === 1) return `\\${piece}`;
    if (!piece.startsWith("[")) return strictEscape(piece);
    return piece.replace(INSIDE_CLASS, (member, set?: string, dash?: string) => {
      if (set) return dash ? `${set}\\-` : set;
      return member === "-" ? "\\-" : strictEscape(member);
    });
  });
}

function strictEscape(piece: string): string {
  return NEEDLESS_ESCAPE.test(piece) ? `\\u{${piece.codePointAt(1)?.toString(16)}}` : piece;
}

/** An escape from another language, such as `\A` or `\z`, which JavaScript takes for the plain letter. */
export function foreignEscapeIn(pattern: string): string | undefined {
  return pattern.match(ESCAPE)?.find((written) => LETTER_WITHOUT_MEANING.test(written));
}

/** Undefined for a pattern that does not compile. The schema's own check reports that. */
export function usablePattern(pattern: string): RegExp | undefined {
  try {
    return compilePattern(pattern);
  } catch {
    return undefined;
  }
}

/** Why a pattern does not compile, if it does not. */
export function patternError(pattern: string): string | undefined {
  try {
    compilePattern(pattern);
    return undefined;
  } catch (error) {
    const { message } = error as SyntaxError;
    return message
      .slice(message.lastIndexOf(": ") + 1)
      .trim()
      .toLowerCase();
  }
}
