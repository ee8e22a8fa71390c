/** Real schemas hold `\_` and `[\w-.]`, which only compile without the `u` flag. @throws SyntaxError */
export function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, "u");
  } catch {
    return new RegExp(pattern);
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
