import { lineEndAt, lineStartAt } from "../../basics/lines.js";
import type { DataLanguage } from "../../data/document.js";
import { isDuplicateKey } from "../../data/faults.js";
import { readHandWritten } from "../../data/hand-written.js";
import { isPlainYaml } from "../../data/yaml/plain.js";
import type { TextFault } from "../../findings/finding.js";
import type { Fence } from "../../markdown/types.js";

/** `{{ name }}`, `{% if %}`, `<%= name %>`, `${name}` or `$(command)`. */
const TEMPLATE = /\{\{|\{%|<%|\$[{(]/;
/** A changed line, which YAML's `- item` is not, or the head of a hunk or a merge conflict. */
const DIFF = /^(?:\+|-[ \t]*["{}\]]|-[^\s-]|-\s{2,}\S|@@ |<{7} )/m;
const LEFT_OUT = /\.{2,}(?![./\w])|\.{3}|[…⋮]|<[\p{L}][^<>\n]*>/u;

const JSON_COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\/|#.*/;
const JSON_STRINGS_AND_COMMENTS = new RegExp(
  `"(?:[^"\\\\\\n]|\\\\.)*"?|'[^'\\n]*'|${JSON_COMMENTS.source}`,
  "g",
);
/** What is left of mistyped JSON without its strings and comments. A sketch has more: `string`, `a | b`, `key?:`. */
const JSON_PUNCTUATION = /^\s*[{[](?:[\s{}[\]:,]|true|false|null|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?![\d.]))*$/;

/** `{ "name", "size" }` lists the keys of an object. */
const KEYS_ONLY = /\{\s*"[^"\n]*"\s*[,}]/;

const OPENS_AS_YAML = /^(?:\s*(?:#.*|---)\n)*\s*(?:- +)?["']?[\w$./-]+["']?:(?:\s|$)/;
/** `[name] (optional)`, `{phase}-{plan}`, `"a" | "b"` and `"a" or "b"` describe a value, and are not one. */
const YAML_SKETCH =
  /[\]}][^\s,\]}]|[\]}"'] +(?:[|(/[{—→-]|or\b)|[\]}] +\p{L}|[:-] +\[[^\]\n]*[?:] [^\]\n]*\]/u;
/** A line that can be no part of YAML's structure, such as a sentence, a heading or a command. */
const YAML_PROSE = /^(?![\s#\]}]|-(?:\s|$)|---|\S+:(?:\s|$)|$)/m;

/** The first syntax error of a fence that nothing checks, if the fence is plainly meant to be JSON or YAML. */
export function unreadableFault(
  { body, language: name }: Fence,
  language: DataLanguage,
): TextFault | undefined {
  const { text } = body;
  if (TEMPLATE.test(text) || DIFF.test(text) || !mayBeBrokenData(text, language)) return undefined;
  // A doc repeats a key to show the choices that it has.
  const fault = readHandWritten(text, language).faults.find((each) => !isDuplicateKey(each));
  if (fault?.code !== "data-syntax" || isSketch(text, language, fault)) return undefined;
  return {
    ...fault,
    code: "block-unreadable",
    span: body.spanInDoc(fault.span),
    message: `This ${name} block does not parse. ${fault.message}`,
  };
}

function mayBeBrokenData(text: string, language: DataLanguage): boolean {
  return language === "yaml"
    ? OPENS_AS_YAML.test(text) && !YAML_PROSE.test(text) && !isPlainYaml(text)
    : /^\s*[{[/]/.test(text);
}

function isSketch(text: string, language: DataLanguage, { span }: TextFault): boolean {
  if (language === "yaml") {
    const line = text.slice(lineStartAt(text, span.start), lineEndAt(text, span.start));
    // An excerpt may use an anchor that another block defines.
    return LEFT_OUT.test(text) || YAML_SKETCH.test(line) || text[span.start] === "*";
  }
  return KEYS_ONLY.test(text) || !JSON_PUNCTUATION.test(text.replace(JSON_STRINGS_AND_COMMENTS, ""));
}
