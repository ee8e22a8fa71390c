import type { TextFault } from "../../findings/finding.js";
import type { Span } from "../../findings/source.js";
import { shortened } from "../../findings/wording.js";
import type { DataLanguage } from "../document.js";
import { MAX_FAULTS, syntaxFault } from "../faults.js";
import { JSON_NUMBER } from "../numbers.js";
import { type JsonComment, type JsonToken, type JsonTokenKind, scanToken } from "./scanner.js";

export interface Dialect {
  readonly language: Exclude<DataLanguage, "yaml">;
  /** Admits comments, trailing commas and omissions, whatever the language. */
  readonly handWritten?: boolean;
  /** Does not store the positions inside small containers, but parses them again on demand. For very long texts. */
  readonly folds?: boolean;
}

const INVISIBLE = /^[\p{C}\p{Z}]$/u;

/** A position in a text's tokens, and the faults met on the way there. */
export class Cursor {
  readonly faults: TextFault[] = [];
  token: JsonToken;
  /** The token before the current one. */
  previous: JsonToken = { kind: "end", start: 0, end: 0, breaks: 0, comments: [] };
  /** The first bracket whose closer is indented less than it is. If a closer is missing, it is probably this one's. */
  suspect: JsonToken | undefined;
  /** How many members' places are held in memory. */
  placesHeld = 0;
  #following: JsonToken | undefined;
  /** Set once a fault has left the structure in doubt. */
  isLost = false;
  readonly #habits = new Set<string>();

  constructor(
    readonly text: string,
    readonly dialect: Dialect,
    offset = 0,
  ) {
    this.token = scanToken(text, offset);
    this.#checkComments();
  }

  get allowsComments(): boolean {
    return this.dialect.handWritten === true || this.dialect.language !== "json";
  }

  /** Whether a comment before the current token says that something was left out. */
  get followsGap(): boolean {
    return this.dialect.handWritten === true && this.token.comments.some((comment) => comment.isGap);
  }

  at(...kinds: JsonTokenKind[]): boolean {
    return kinds.includes(this.token.kind);
  }

  /** Whether the current token is followed by a colon, as a key is. */
  atKey(): boolean {
    if (!this.at("string", "word", "ellipsis")) return false;
    this.#following ??= scanToken(this.text, this.token.end);
    return this.#following.kind === ":";
  }

  /** Whether the current or the previous token is an ellipsis, which needs no comma on either side. */
  besideEllipsis(): boolean {
    return this.at("ellipsis") || this.previous.kind === "ellipsis";
  }

  /** Moves on, and returns the token that was current. */
  take(): JsonToken {
    const taken = this.token;
    if (taken.kind === "end") return taken;
    this.previous = taken;
    this.token = this.#following ?? scanToken(this.text, taken.end);
    this.#following = undefined;
    this.#checkComments();
    return taken;
  }

  skipTo(offset: number): void {
    this.token = { ...this.token, end: offset };
    this.#following = undefined;
    this.take();
  }

  textOf(span: Span): string {
    return this.text.slice(span.start, span.end);
  }

  /** A token as a message names it. */
  describe(token = this.token): string {
    if (token.kind === "end") return "the end of the text";
    const written = shortened(this.textOf(token), 40);
    if (token.kind === "string" || JSON_NUMBER.test(written)) return written;
    if (!INVISIBLE.test(written)) return `"${written}"`;
    return `the invisible character U+${written.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  }

  /** Reports an error after which the rest can still be understood. */
  report(fault: TextFault): void {
    if (!this.isLost && this.faults.length < MAX_FAULTS) this.faults.push(fault);
  }

  /** Reports an error that tends to repeat, such as single quotes, only the first time. */
  reportHabit(span: Span, message: string, hint: string): void {
    if (!this.#habits.has(hint)) this.report(syntaxFault(span, message, hint));
    this.#habits.add(hint);
  }

  /** Reports a fault that leaves the structure in doubt. Later ones may be caused by it, so they are dropped. */
  reportLast(span: Span, message: string, hint: string): void {
    this.report(syntaxFault(span, message, hint));
    this.isLost = true;
  }

  #checkComments(): void {
    for (const comment of this.token.comments) this.#checkComment(comment);
  }

  #checkComment(comment: JsonComment): void {
    if (comment.unclosed) {
      const opener = { start: comment.start, end: comment.start + 2 };
      this.reportLast(opener, "This comment is never closed.", 'End it with "*/".');
    } else if (!this.allowsComments) {
      this.reportHabit(comment, "JSON does not allow comments.", "Remove the comments.");
    } else if (this.text[comment.start] === "#" && !this.dialect.handWritten) {
      this.reportHabit(comment, 'A comment cannot start with "#" here.', 'Start comments with "//".');
    }
  }
}
