import type { Codec } from "../../contract/types.js";
import { languageOfText } from "../../data/file.js";
import { readData } from "../../data/read.js";
import { frontMatterEnd } from "../../markdown/syntax/line-kinds.js";
import type { InputFormat } from "./types.js";

/** A bracket that opens JSON, and not a Markdown link or a tag such as `[agent]`. */
const OPENS_AS_JSON = /^\s*(\{|\[\s*([[\]{"\d-]|$))/;
/** An unindented line that data cannot have: a bold label, a table's row, a fence, a quote or a checkbox. */
const MARKDOWN_LINE = /^(?:(?:[-*] )?\*\*\S|\|.*\||```|~~~|> \S|[-*] \[[ xX]\] )/m;
/** The first line that is no comment, heading, directive or `---`. */
const FIRST_CONTENT = /^[ \t]*(?!---)([^\s#%].*)/m;
const YAML_KEY = /^(?:- +)?(?:"[^"]*"|'[^']*'|[^\s:]+) *:(?:\s|$)/;

/** The format of a pasted text. Whatever is not Markdown is read as `validate` reads its standard input. */
export function formatOf(text: string, codec: Codec): InputFormat {
  if (OPENS_AS_JSON.test(text) || readData(text, "json").document !== undefined) return "JSON";
  if (isMarkdown(text, codec)) return "Markdown";
  return languageOfText(text) === "json" ? "JSON" : "YAML";
}

/**
 * `# Parcel` above `code: X` may be a title and a field, or a comment and a key. It is Markdown only if the schema's
 * own template is written in that way too.
 */
function isMarkdown(text: string, codec: Codec): boolean {
  if (MARKDOWN_LINE.test(text)) return true;
  const mayBeReturn = !looksLikeYaml(text) || frontMatterEnd(text) > 0 || looksLikeYaml(codec.blank());
  return mayBeReturn && !codec.parse(text).faults.some(({ code }) => code === "return-missing");
}

function looksLikeYaml(text: string): boolean {
  return !MARKDOWN_LINE.test(text) && YAML_KEY.test(FIRST_CONTENT.exec(text)?.[1] ?? "");
}
