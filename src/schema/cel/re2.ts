import { shortened } from "../../findings/wording.js";
import {
  escapedCodePoint,
  inEitherCase,
  PERL_CLASSES,
  POSIX_CLASSES,
  unicodeClass,
} from "./re2-characters.js";

const MAX_REPEAT = 1000;
const REPEAT = /([*+?]|\{(0|[1-9]\d*)(?:,(0|[1-9]\d*)?)?\})(\?)?/y;
const CONTROL_CODES: Readonly<Record<string, number>> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };
/** Without its lookahead, `\B` would also match between the two UTF-16 units of an emoji. */
const ANCHORS: Readonly<Record<string, string>> = { A: "^", z: "$", b: "\\b", B: "\\B(?=[\\s\\S]|$)" };
const USE_THE_KEYWORD = 'Use the "pattern" keyword, which has them';

/**
 * A global RegExp that means what the pattern means in RE2, the syntax of CEL's patterns. The two differ even where
 * they look alike: in RE2 `\s` is ASCII only, and `.` matches a carriage return.
 * @throws Error for what RE2 refuses, such as a lookahead.
 */
export function re2Expression(pattern: string): RegExp {
  return new RegExp(new Re2Translator(pattern).whole(), "gu");
}

/** Reads RE2 from left to right. Each method gives the JavaScript source for what it has read. */
class Re2Translator {
  #offset = 0;
  /** The flags in force: any of `i`, `m`, `s` and `U`. */
  #flags = new Set<string>();

  constructor(private readonly pattern: string) {}

  whole(): string {
    const source = this.#alternatives();
    if (this.#offset < this.pattern.length) this.#refuse('a ")" has no "("');
    return source;
  }

  /** Reads up to the end of the group or of the pattern. */
  #alternatives(): string {
    const pieces: string[] = [];
    while (!this.#take(/$|(?=\))/y)) {
      const repeat = this.#take(REPEAT);
      if (repeat) pieces.push(this.#repeated(pieces.pop(), repeat));
      else pieces.push(...this.#atoms());
    }
    return pieces.join("");
  }

  #repeated(
    atom: string | undefined,
    [written, count, least = "0", most = least, lazy]: RegExpExecArray,
  ): string {
    if (atom === undefined || atom === "|") this.#refuse(`${written} has nothing to repeat`);
    if (this.#take(REPEAT)) this.#refuse(`${written} is followed by another repeat`);
    if (Number(most) > MAX_REPEAT || Number(most) < Number(least))
      this.#refuse(`${count} must count upwards, to ${MAX_REPEAT} at most`);
    const isLazy = (lazy !== undefined) !== this.#flags.has("U");
    return `(?:${atom})${count}${isLazy ? "?" : ""}`;
  }

  /** Mostly one. A change of flags, `(?i)`, gives none, and quoted text, `\Q…\E`, one for each character. */
  #atoms(): string[] {
    if (this.#take(/\|/y)) return ["|"];
    if (this.#take(/\(/y)) return this.#group();
    if (this.#take(/\[/y)) return [this.#brackets()];
    if (this.#take(/\./y)) return [this.#flags.has("s") ? "[\\s\\S]" : "[^\\n]"];
    if (this.#take(/\^/y)) return [this.#flags.has("m") ? "(?<=^|\\n)" : "^"];
    if (this.#take(/\$/y)) return [this.#flags.has("m") ? "(?=\\n|$)" : "$"];
    const anchor = this.#take(/\\([AzbB])/y)?.[1];
    if (anchor) return [ANCHORS[anchor] as string];
    const quoted = this.#take(/\\Q(.*?)(?:\\E|$)/sy)?.[1];
    if (quoted !== undefined)
      return [...quoted].map((text) => this.#set(escapedCodePoint(text.codePointAt(0) as number)));
    return [this.#namedClass() ?? this.#set(escapedCodePoint(this.#character()))];
  }

  #group(): string[] {
    if (this.#take(/\?<?[=!]/y)) this.#refuse(`RE2 has no lookahead or lookbehind. ${USE_THE_KEYWORD}`);
    const outerFlags = new Set(this.#flags);
    const [, on = "", off = "", closer] = this.#take(/\?(?!\))([imsU]*)(?:-([imsU]+))?([:)])/y) ?? [];
    for (const flag of on) this.#flags.add(flag);
    for (const flag of off) this.#flags.delete(flag);
    if (closer === ")") return [];
    if (closer === undefined && !this.#take(/\?P?<\w+>|(?!\?)/y)) this.#refuse('RE2 has no such "(?" group');
    const inside = this.#alternatives();
    if (!this.#take(/\)/y)) this.#refuse('a "(" is not closed');
    this.#flags = outerFlags;
    return [`(?:${inside})`];
  }

  #brackets(): string {
    const isNegated = this.#take(/\^/y) !== undefined;
    const classes: string[] = [];
    let ranges = "";
    // A "]" that comes first is a member.
    do {
      const named = this.#posixClass() ?? this.#namedClass();
      if (named === undefined) ranges += this.#range();
      else classes.push(named);
    } while (!this.#take(/\]/y));
    if (classes.length === 0) return this.#set(ranges, isNegated);
    // Classes cannot be nested under the `u` flag, so a lookahead tests the character against each of them.
    return `(?${isNegated ? "!" : "="}${[...classes, this.#set(ranges)].join("|")})[\\s\\S]`;
  }

  #range(): string {
    const first = this.#character();
    const last = this.#take(/-(?!\])/y) ? this.#character() : first;
    if (last < first) this.#refuse("a range runs backwards");
    return `${escapedCodePoint(first)}-${escapedCodePoint(last)}`;
  }

  #posixClass(): string | undefined {
    const [written, negation, name = ""] = this.#take(/\[:(\^?)(\w*):\]/y) ?? [];
    return (
      written && this.#set(POSIX_CLASSES.get(name) ?? this.#refuse(`RE2 has no ${written}`), negation === "^")
    );
  }

  /** `\d`, `\S`, `\pL`, `\p{Greek}` and the like. */
  #namedClass(): string | undefined {
    const perl = this.#take(/\\([dsw])/iy)?.[1];
    if (perl) return this.#set(PERL_CLASSES.get(perl.toLowerCase()) as string, perl !== perl.toLowerCase());
    const [written, letter, negation, name, shortName = ""] =
      this.#take(/\\(p)(?:\{(\^?)(\w+)\}|(\w))/iy) ?? [];
    if (written === undefined) return undefined;
    const members = unicodeClass(name ?? shortName) ?? this.#refuse(`RE2 has no ${written}`);
    return this.#set(members, (letter === "P") !== (negation === "^"));
  }

  /** The code point of one character, written plainly or as an escape. */
  #character(): number {
    const [, plain, punctuation] = this.#take(/([^\\])|\\(?![\da-zA-Z])(\p{ASCII})/uy) ?? [];
    const code = (plain ?? punctuation)?.codePointAt(0);
    if (code !== undefined) return code;
    const [, octal, braced, pair, control] =
      this.#take(/\\(?:(0[0-7]{0,2}|[1-7][0-7]{1,2})|x\{([\da-fA-F]+)\}|x([\da-fA-F]{2})|([afnrtv]))/y) ?? [];
    if (control) return CONTROL_CODES[control] as number;
    const numbered = octal ? Number.parseInt(octal, 8) : Number.parseInt(braced ?? pair ?? "", 16);
    if (numbered <= 0x10ffff) return numbered;
    if (this.#take(/\\[1-9k]/y)) this.#refuse(`RE2 has no back-references. ${USE_THE_KEYWORD}`);
    const unit = this.#take(/\\u([\da-fA-F]{4})/y)?.[1];
    if (unit) this.#refuse(`RE2 has no escape \\u. Write \\x{${unit}}`);
    const written = this.#take(/\\.?/suy)?.[0];
    return this.#refuse(written ? `RE2 has no escape ${written}` : 'a "[" is not closed');
  }

  #set(members: string, isNegated = false): string {
    return `[${isNegated ? "^" : ""}${this.#flags.has("i") ? inEitherCase(members) : members}]`;
  }

  /** Moves past what a sticky expression matches at the current offset. */
  #take(expression: RegExp): RegExpExecArray | undefined {
    expression.lastIndex = this.#offset;
    const match = expression.exec(this.pattern) ?? undefined;
    this.#offset += match?.[0].length ?? 0;
    return match;
  }

  #refuse(reason: string): never {
    throw new Error(`in the pattern ${shortened(this.pattern, 60)}, ${reason}`);
  }
}
