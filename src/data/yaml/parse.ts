import { Composer, type CST, type Document, isScalar, Lexer, Parser, type Tags } from "yaml";
import type { TextFault } from "../../findings/finding.js";
import { MAX_DEPTH } from "../../findings/limits.js";
import type { Span } from "../../findings/source.js";
import { limitFault, MAX_FAULTS, ReadingStopped, tooDeep } from "../faults.js";
import type { DataNode, ParsedData } from "../tree.js";
import { yamlFaults } from "./messages.js";
import { TreeBuilder } from "./tree-builder.js";
import { SCALAR_TAGS_11 } from "./version-1-1.js";

const LONE_RETURN = /\r(?!\n)/g;
/** The lexemes that stand for no text: the start of a document, a broken collection, the start of a scalar. */
const LEXER_SIGNALS = ["\x02", "\x18", "\x1f"];
/** The library keeps several objects for each token, so memory runs out long before the limit on a file's size. */
const MAX_TOKENS = 1_500_000;
/** Beside the open collections, the parser's stack holds the document and a scalar. */
const MAX_STACK = MAX_DEPTH + 2;
/** The core schema allows `!!float 1`, which the library does not. */
const WHOLE_FLOAT = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  test: /^[-+]?\d+$/,
  resolve: (text: string) => Number(text),
};

/** The library offers the tags of the document's version: 1.2, unless the document says `%YAML 1.1`. */
function tagsToUse(offered: Tags): Tags {
  const named = (...names: string[]): Tags =>
    offered.filter((tag) => typeof tag === "object" && names.includes(tag.tag.replace(/.*:/, "")));
  const isVersion11 = named("timestamp").length > 0;
  return isVersion11 ? [...named("map", "seq", "str", "null"), ...SCALAR_TAGS_11] : [...offered, WHOLE_FLOAT];
}

interface YamlLeniency {
  /** Ellipses and `<some words>` are unknown values. */
  readonly handWritten?: boolean;
  /** A value with a tag such as `!Ref` is unknown, and not a fault. */
  readonly ownTags?: boolean;
}

/** Every document of a YAML text, except the empty ones. */
export function parseYaml(
  written: string,
  { handWritten = false, ownTags = handWritten }: YamlLeniency = {},
): ParsedData {
  const text = written.replace(LONE_RETURN, "\n");
  const parsed = { roots: [] as DataNode[], faults: [] as TextFault[], flawed: new Set<DataNode>() };
  const builder = new TreeBuilder(text, handWritten);
  // The library's own check for repeated keys takes quadratic time, and lets `1` stand beside `"1"`.
  const composer = new Composer({
    customTags: tagsToUse,
    merge: false,
    resolveKnownTags: false,
    uniqueKeys: false,
    keepSourceTokens: true,
  });
  try {
    for (const document of composer.compose(boundedTokens(text), true, text.length)) {
      const syntaxFaults = yamlFaults(document, text, ownTags);
      const built = isEmpty(document) ? undefined : builder.build(document);
      if (built !== undefined) parsed.roots.push(built.root);
      const faults = syntaxFaults.length > 0 ? syntaxFaults : (built?.faults ?? []);
      if (built !== undefined && faults.length > 0) parsed.flawed.add(built.root);
      parsed.faults.push(...faults.slice(0, MAX_FAULTS - parsed.faults.length));
    }
  } catch (error) {
    if (!(error instanceof ReadingStopped)) throw error;
    return { roots: [], faults: [error.fault] };
  }
  return parsed;
}

/** Each comment of a valid YAML mapping, from its `#` to the end of its line. */
export function commentsIn(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  for (const lexeme of new Lexer().lex(text.replace(LONE_RETURN, "\n"))) {
    if (lexeme.startsWith("#")) spans.push({ start, end: start + lexeme.length });
    if (!LEXER_SIGNALS.includes(lexeme)) start += lexeme.length;
  }
  return spans;
}

/** Refuses a text that is too long or too deep while it is only tokens, before the library builds nodes by recursion. */
function* boundedTokens(text: string): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    const start = Math.min(parser.offset, text.length);
    yield* parser.next(lexeme);
    const span = { start, end: Math.min(start + 1, text.length) };
    if (parser.stack.length > MAX_STACK) throw new ReadingStopped(tooDeep(span));
    if (++count > MAX_TOKENS) {
      const hint = "Split it into several files, or write it as JSON.";
      throw new ReadingStopped(limitFault(span, "The YAML is too long to read past this point.", hint));
    }
  }
  yield* parser.end();
}

function isEmpty({ contents }: Document.Parsed): boolean {
  return contents === null || (isScalar(contents) && contents.value === null && contents.source === "");
}
