import type { DataDocument } from "../../data/document.js";
import { isJsonObject } from "../../data/json.js";

const MODELINE = /^[ \t]*#[ \t]*yaml-language-server[ \t]*:.*?\$schema=(\S+)/dgm;
const DOCUMENT_START = /^---(?!\S)/gm;
const CONTENT = /^[ \t]*[^\s#%]/m;

/**
 * A YAML document with the address in its `# yaml-language-server: $schema=ADDRESS` line as its `$schema`. The line
 * stands in the document or above it, and counts for that document alone. The result is not for validation.
 */
export function withModeline(document: DataDocument, text: string): DataDocument {
  const { value } = document;
  if (!text.includes("yaml-language-server") || !isJsonObject(value) || "$schema" in value) return document;
  const span = document.locate("");
  const starts = Array.from(text.slice(0, span.start).matchAll(DOCUMENT_START), ({ index }) => index);
  const isFirst = !CONTENT.test(text.slice(0, span.start).replace(DOCUMENT_START, ""));
  const from = isFirst ? 0 : (starts.at(-1) ?? span.start);
  const line = [...text.matchAll(MODELINE)].find(({ index }) => from <= index && index < span.end);
  if (line === undefined) return document;
  const [start, end] = line.indices?.[1] ?? [0, 0];
  return {
    value: { ...value, $schema: text.slice(start, end) },
    locate: (pointer, part) => (pointer === "/$schema" ? { start, end } : document.locate(pointer, part)),
  };
}
