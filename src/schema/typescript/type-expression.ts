const NAME = String.raw`[\p{ID_Start}$_][\p{ID_Continue}$]*`;
const QUOTED = String.raw`"(?:[^"\\]|\\["\\nt])*"|'(?:[^'\\]|\\['\\nt])*'`;
/** A template literal type whose holes are plain names: `order-${number}`. */
const TEMPLATE = String.raw`\x60(?:[^\x60\\$]|\$\{${NAME}\})*\x60`;
const LITERAL = String.raw`${QUOTED}|${TEMPLATE}|-?(?:0|[1-9]\d*)(?:\.\d+)?`;

const TOKEN = new RegExp(String.raw`${NAME}|${LITERAL}|=>|\.\.\.|\S`, "gu");
const IS_NAME = new RegExp(`^${NAME}$`, "u");
const IS_LITERAL = new RegExp(`^(?:${LITERAL})$`, "u");
const IS_QUOTED = new RegExp(`^(?:${QUOTED})$`, "u");
/** JavaScript's line ends. One of them outside brackets would end a declaration. */
const LINE_BREAK = /\s*[\n\r\u2028\u2029]\s*/g;

/** Keeps the recursion of the parser shallow. */
const LONGEST_TYPE = 2000;

export function isIdentifier(text: string): boolean {
  return IS_NAME.test(text);
}

/**
 * The text on one line, if it is exactly one TypeScript type. `Map<string, Date>` is, and `string; run()` is not.
 * So text from a schema can be put into a generated file, and never be code that runs.
 */
export function asTypeExpression(text: string): string | undefined {
  const line = text.length > LONGEST_TYPE ? "" : text.trim().replace(LINE_BREAK, " ");
  return new TypeRecogniser(line.match(TOKEN) ?? []).isWhole() ? line : undefined;
}

/** Each method takes the tokens of one construct, and says whether they were there. */
class TypeRecogniser {
  #next = 0;

  constructor(private readonly tokens: readonly string[]) {}

  isWhole(): boolean {
    return this.#type() && this.#next === this.tokens.length;
  }

  #type(): boolean {
    this.#accept("|");
    do {
      if (!this.#operand()) return false;
    } while (this.#accept("|", "&"));
    return true;
  }

  #operand(): boolean {
    while (this.#accept("keyof", "readonly", "typeof"));
    if (!this.#primary()) return false;
    while (this.#accept("[")) {
      if (!this.#accept("]") && !(this.#type() && this.#accept("]"))) return false;
    }
    return true;
  }

  #primary(): boolean {
    if (this.#isFunctionAhead()) return this.#signature("=>");
    if (this.#accept("(")) return this.#type() && this.#accept(")");
    if (this.#accept("[")) return this.#list(() => this.#tupleItem(), "]");
    if (this.#accept("{")) return this.#list(() => this.#member(), "}", [",", ";"]);
    return this.#match(IS_LITERAL) || this.#reference();
  }

  /** `Date`, `Map<string, Date>` or `import("./money.js").Money`. */
  #reference(): boolean {
    const hasStart = this.#accept("import")
      ? this.#accept("(") && this.#match(IS_QUOTED) && this.#accept(")")
      : this.#match(IS_NAME);
    if (!hasStart) return false;
    while (this.#accept(".")) if (!this.#match(IS_NAME)) return false;
    return !this.#accept("<") || this.#list(() => this.#type(), ">");
  }

  #isFunctionAhead(): boolean {
    const [first, second, third] = this.tokens.slice(this.#next, this.#next + 3);
    return first === "(" && (second === ")" || second === "..." || third === ":" || third === "?");
  }

  #signature(beforeResult: string): boolean {
    const parameter = (): boolean => {
      this.#accept("...");
      return this.#match(IS_NAME) && this.#annotation();
    };
    return this.#accept("(") && this.#list(parameter, ")") && this.#accept(beforeResult) && this.#type();
  }

  #tupleItem(): boolean {
    this.#accept("...");
    if (!this.#type()) return false;
    this.#accept("?");
    return !this.#accept(":") || this.#type();
  }

  #member(): boolean {
    this.#accept("readonly");
    const hasKey = this.#accept("[")
      ? this.#match(IS_NAME) && this.#accept(":", "in") && this.#type() && this.#accept("]")
      : this.#match(IS_NAME) || this.#match(IS_LITERAL);
    return hasKey && (this.#isFunctionAhead() ? this.#signature(":") : this.#annotation());
  }

  #annotation(): boolean {
    this.#accept("?");
    return this.#accept(":") && this.#type();
  }

  #list(item: () => boolean, closer: string, separators = [","]): boolean {
    while (!this.#accept(closer)) {
      if (!item()) return false;
      if (!this.#accept(...separators)) return this.#accept(closer);
    }
    return true;
  }

  #accept(...tokens: string[]): boolean {
    return this.#takeIf(tokens.includes(this.tokens[this.#next] ?? ""));
  }

  #match(pattern: RegExp): boolean {
    return this.#takeIf(pattern.test(this.tokens[this.#next] ?? ""));
  }

  #takeIf(isWanted: boolean): boolean {
    if (isWanted) this.#next++;
    return isWanted;
  }
}
