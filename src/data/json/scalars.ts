import { nearest } from "../../findings/nearest.js";
import { numberOutOfRange, syntaxFault } from "../faults.js";
import { JSON_NUMBER, numberOf } from "../numbers.js";
import { isPlaceholder } from "../placeholders.js";
import type { DataNode } from "../tree.js";
import type { Cursor } from "./cursor.js";
import type { JsonToken } from "./scanner.js";

const LITERALS = new Map([
  ["true", true],
  ["false", false],
  ["null", null],
]);
const ESCAPES = new Map(
  Object.entries({ '"': '"', "\\": "\\", "/": "/", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" }),
);
const JSON5_ESCAPES = new Map(Object.entries({ v: "\v", 0: "\0" }));
/** An escape, or a character below the space. */
const NOT_LITERAL = /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)|[^ -\uffff]/gs;
const JSON5_NUMBER = /^(?:[-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|0[xX][\da-fA-F]+)$/;
const NUMBER_LIKE = /^[-+.]?\d/;
const IDENTIFIER = /^[\p{L}_$][\p{L}\d_$]*$/u;
const VISIBLE = /[^\p{C}\p{Z}]/u;

/** Reads the current token, a string or a word, as a value. */
export function readScalar(cursor: Cursor): DataNode {
  const { start, end, kind } = cursor.token;
  const span = { start, end };
  const node = kind === "string" ? { value: stringOf(cursor, cursor.token), span } : wordNode(cursor, span);
  cursor.take();
  const isUnknown = cursor.dialect.handWritten && typeof node.value === "string" && isPlaceholder(node.value);
  return isUnknown ? { ...node, unknown: true } : node;
}

/** Reads the current token, a string or a word, as a key. */
export function readKey(cursor: Cursor): string {
  const { token } = cursor;
  const key = token.kind === "string" ? stringOf(cursor, token) : cursor.textOf(token);
  const mayBeBare =
    (cursor.dialect.language === "json5" && IDENTIFIER.test(key)) ||
    (cursor.dialect.handWritten && (token.kind === "ellipsis" || isPlaceholder(key)));
  if (token.kind !== "string" && !mayBeBare) {
    cursor.reportHabit(
      token,
      `The key ${cursor.describe()} has no quotes.`,
      "Put every key in double quotes.",
    );
  }
  cursor.take();
  return key;
}

function stringOf(cursor: Cursor, token: JsonToken): string {
  const quote = cursor.text[token.start];
  if (token.unclosed) {
    const hint = "Add the closing quote. Inside a string, write a line break as \\n.";
    cursor.reportLast(token, "This string is not closed on its line.", hint);
  } else if (quote !== '"' && !(quote === "'" && cursor.dialect.language === "json5")) {
    const message = `This string is in ${quote === "'" ? "single" : "curly"} quotes, which JSON does not allow.`;
    cursor.reportHabit(token, message, 'Use straight double quotes (") for every string.');
  }
  const content = cursor.text.slice(token.start + 1, token.unclosed ? token.end : token.end - 1);
  return content.replace(NOT_LITERAL, (written: string, index: number) => {
    const meant = unescaped(written, cursor.dialect.language === "json5");
    if (meant === undefined && written !== `\\${quote}`)
      reportEscape(cursor, written, token.start + 1 + index);
    return meant ?? written;
  });
}

function unescaped(written: string, isJson5: boolean): string | undefined {
  const letter = written[1];
  if (letter === undefined) return isJson5 ? written : undefined;
  if (written.length > 2) {
    return letter === "u" || isJson5 ? String.fromCharCode(Number.parseInt(written.slice(2), 16)) : undefined;
  }
  if (!isJson5 || letter === "u" || letter === "x") return ESCAPES.get(letter);
  return ESCAPES.get(letter) ?? JSON5_ESCAPES.get(letter) ?? letter;
}

function reportEscape(cursor: Cursor, written: string, start: number): void {
  const span = { start, end: start + written.length };
  if (written.length === 1) {
    const name = written === "\t" ? "a tab" : "a control character";
    const hint = `Write it as ${JSON.stringify(written).slice(1, -1)}.`;
    cursor.report(syntaxFault(span, `A JSON string cannot hold ${name} as it is.`, hint));
  } else if (written === "\\u") {
    const hint = "Complete the escape, or write \\\\u for a backslash and a u.";
    cursor.report(syntaxFault(span, "\\u must be followed by four hexadecimal digits.", hint));
  } else {
    const hint = `Write \\${written} to keep the backslash, or remove it.`;
    cursor.report(syntaxFault(span, `${written} is not an escape that JSON knows.`, hint));
  }
}

function wordNode(cursor: Cursor, span: DataNode["span"]): DataNode {
  const word = cursor.textOf(span);
  const literal = LITERALS.get(word);
  if (literal !== undefined) return { value: literal, span };
  if ((cursor.dialect.language === "json5" ? JSON5_NUMBER : JSON_NUMBER).test(word)) {
    const value = numberOf(word);
    if (value !== undefined) return { value, span, spelling: word };
    cursor.report(numberOutOfRange(span, word));
  } else if (!(cursor.dialect.handWritten && isPlaceholder(word))) {
    cursor.reportLast(span, `Expected a value, but found ${cursor.describe()}.`, hintForWord(word));
  }
  return { value: word, span, unknown: true };
}

function hintForWord(word: string): string {
  if (!VISIBLE.test(word)) return "Delete it, or replace it with an ordinary space.";
  if (NUMBER_LIKE.test(word)) return "Write a number like 12, -0.5 or 1e3, or put the text in double quotes.";
  const literal = word === "None" ? "null" : nearest(word, LITERALS.keys());
  return literal === undefined ? "If it is text, put it in double quotes." : `Did you mean ${literal}?`;
}
