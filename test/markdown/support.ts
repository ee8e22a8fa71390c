import { Source } from "../../src/findings/source.js";
import { findBlocks } from "../../src/markdown/find-blocks.js";
import { parseWithPositions } from "../../src/markdown/remark.js";

const SCOPES = new Map([
  ["example", "fence"],
  ["check", "fence"],
  ["ignore", "fence"],
  ["fields", "region"],
  ["example-list", "region"],
  ["value", "inline"],
] as const);

export function find(text, mdx = false) {
  return findBlocks(text, { mdx, kinds: [...SCOPES.keys()], scopeOf: (kind) => SCOPES.get(kind) });
}

export const lines = (...parts) => `${parts.join("\n")}\n`;

export const slice = (text, span) => text.slice(span.start, span.end);

/** `line:column` of a span's start. */
export function place(text, span) {
  const { line, column } = new Source(text).positionAt(span.start);
  return `${line}:${column}`;
}

/** The closed and unclosed fences of a doc with no markers, as the finder sees them. */
export function ourFences(text) {
  return find(text).unmarked.map((fence) => ({ start: fence.opening.start, text: fence.body.text }));
}

/** The same as remark sees them. Indented code starts at its indent, so it is left out. */
export function remarkFences(text) {
  const fences = [];
  const visit = (node) => {
    const start = node.position.start.offset;
    if (node.type === "code" && /^(```|~~~)/.test(text.slice(start, start + 3))) {
      fences.push({ start, text: node.value.replace(/\r\n?/g, "\n") });
    }
    for (const child of node.children ?? []) visit(child);
  };
  visit(parseWithPositions(text));
  return fences;
}
