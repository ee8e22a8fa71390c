import { CST, Lexer } from "yaml";
import type { Span } from "../findings/source.js";
import type { DataLanguage } from "./document.js";
import { type JsonToken, scanToken } from "./json/scanner.js";

/** Something that an author wrote in JSON or YAML and that printing the value afresh would not bring back. */
export interface NonData {
  readonly kind: "comment" | "anchor" | "tag" | "directive" | "second document" | "text";
  readonly span: Span;
}

const ANNOTATION_SIGN = { json: /#|\/[/*]/, yaml: /[#&!%]/ };
const YAML_ANNOTATIONS: Readonly<Record<string, NonData["kind"]>> = {
  comment: "comment",
  anchor: "anchor",
  tag: "tag",
  "directive-line": "directive",
};
const FILLED_LINE = /\S[^\r\n]*/g;
/** `key: …`, `- …`, a bracket, or `...`. */
const YAML_DATA_LINE = /^(?:(?:"[^"]*"|'[^']*'|[^\s:]+) ?:(?:\s|$)|-(?:\s|$)|[[\]{}]|(?:\.{3}|…)\s*$)/;
const YAML_DOCUMENT_START = /^---\s*$/;
const YAML_COMMENT = /(?:^|\s)#/;
const JSON_LITERAL = /^(?:true|false|null|[-+]?\.?\d[\w.+-]*)$/;
const LETTER = /\p{L}/u;

/** The comments of a text and, in YAML, its anchors, custom tags and directives. The text need not be valid. */
export function annotationsIn(text: string, language: DataLanguage): NonData[] {
  if (!mayHoldAnnotations(text, language)) return [];
  if (language === "yaml") return [...yamlAnnotations(text)];
  return [...jsonTokens(text)].flatMap(({ comments }) =>
    comments.map(({ start, end }): NonData => ({ kind: "comment", span: { start, end } })),
  );
}

/** A quick test that is false only for a text with no annotation. */
function mayHoldAnnotations(text: string, language: DataLanguage): boolean {
  return ANNOTATION_SIGN[language === "yaml" ? "yaml" : "json"].test(text);
}

/** The first annotation of `before` that `after` lacks. One that is written twice must be there twice. */
export function lostAnnotation(before: string, after: string, language: DataLanguage): NonData | undefined {
  const annotations = annotationsIn(before, language);
  if (annotations.length === 0) return undefined;
  const counts = new Map<string, number>();
  const count = (text: string, { span }: NonData, step: number): number => {
    const words = text.slice(span.start, span.end).trimEnd();
    counts.set(words, (counts.get(words) ?? 0) + step);
    return counts.get(words) as number;
  };
  for (const kept of annotationsIn(after, language)) count(after, kept, 1);
  return annotations.find((annotation) => count(before, annotation, -1) < 0);
}

/**
 * For a text that does not parse as one value: the first thing in it that is more than mistyped data.
 * `{"a": 1 "b": 2}` has none. `{"a": 1} is the default` has the text `is`.
 */
export function firstNonData(text: string, language: DataLanguage): NonData | undefined {
  const stray = language === "yaml" ? strayYaml(text) : strayJson(text);
  const [annotation] = annotationsIn(text, language);
  return stray === undefined || (annotation && annotation.span.start <= stray.span.start)
    ? annotation
    : stray;
}

function* jsonTokens(text: string): Generator<JsonToken> {
  let token = scanToken(text, 0);
  for (; token.kind !== "end"; token = scanToken(text, token.end)) yield token;
  yield token;
}

function* yamlAnnotations(text: string): Generator<NonData> {
  let start = 0;
  let isScalar = false;
  for (const lexeme of new Lexer().lex(text)) {
    // The lexer's three control characters take no room in the text. SCALAR says that a scalar comes next.
    if (!isScalar && [CST.SCALAR, CST.DOCUMENT, CST.FLOW_END].includes(lexeme)) {
      isScalar = lexeme === CST.SCALAR;
      continue;
    }
    const kind = isScalar ? undefined : YAML_ANNOTATIONS[CST.tokenType(lexeme) ?? ""];
    // A standard tag, such as `!!str`, is part of its value.
    if (kind && !lexeme.startsWith("!!")) yield { kind, span: { start, end: start + lexeme.length } };
    start += lexeme.length;
    isScalar = false;
  }
}

function strayYaml(text: string): NonData | undefined {
  let hasData = false;
  for (const { 0: line, index } of text.matchAll(FILLED_LINE)) {
    const span = { start: index, end: index + line.length };
    if (YAML_DOCUMENT_START.test(line)) {
      if (hasData) return { kind: "second document", span };
      continue;
    }
    // After a quote that is never closed, the lexer takes a comment for part of the string.
    if (YAML_COMMENT.test(line)) return { kind: "comment", span };
    if (!YAML_DATA_LINE.test(line)) return { kind: "text", span };
    hasData = true;
  }
  return undefined;
}

function strayJson(text: string): NonData | undefined {
  const tokens = [...jsonTokens(text)];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    const span = { start: token.start, end: token.end };
    const [previous, next] = [tokens[index - 1], tokens[index + 1]];
    if (isProse(text.slice(token.start, token.end), token, previous, next, depth))
      return { kind: "text", span };
    const startsValue = ["{", "[", "string", "word"].includes(token.kind);
    const isMember = previous?.kind === ":" || next?.kind === ":";
    if (depth <= 0 && index > 0 && startsValue && !isMember) return { kind: "second document", span };
    if (token.kind === "{" || token.kind === "[") depth++;
    if (token.kind === "}" || token.kind === "]") depth--;
  }
  return undefined;
}

/** A bare word is data where it stands alone as a key or value that lacks its quotes: `{ state: sent }`. */
function isProse(
  written: string,
  token: JsonToken,
  previous: JsonToken | undefined,
  next: JsonToken | undefined,
  depth: number,
): boolean {
  const isValue = previous?.kind === ":" && token.breaks === 0;
  if (token.kind === "ellipsis") return LETTER.test(written);
  if (token.kind === "string")
    return token.unclosed === true && (!isValue || ANNOTATION_SIGN.json.test(written));
  if (token.kind !== "word" || JSON_LITERAL.test(written)) return false;
  if (written.startsWith("<!--")) return true;
  const followsBracket = (previous?.kind === "{" || previous?.kind === "[") && token.breaks === 0;
  return !(depth > 0 && (isValue || followsBracket || next?.kind === ":"));
}
