import { escapeHtml } from "./nodes.js";

const LONG_WORD = /\S{20,}/g;
const JOINT = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=[_./])/u;

/** Text as HTML in which a long identifier may wrap between its words, and not in the middle of one. */
export function wrappable(label: string): string {
  let html = "";
  let done = 0;
  for (const { 0: word, index } of label.matchAll(LONG_WORD)) {
    html += escapeHtml(label.slice(done, index)) + word.split(JOINT).map(escapeHtml).join("<wbr>");
    done = index + word.length;
  }
  return html + escapeHtml(label.slice(done));
}
