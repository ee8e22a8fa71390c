import type { Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { findingIn } from "../../findings/finding.js";
import { Source } from "../../findings/source.js";
import { codeSpansIn } from "../../markdown/code-spans.js";
import { proseText } from "../../markdown/prose.js";
import type { SchemaDocument } from "../../schema/types.js";
import { decodePath } from "../addresses.js";
import { safeTreeOf } from "../docs/parse.js";
import { dressBlocks } from "../html/blocks.js";
import { escapeHtml, htmlOf } from "../html/nodes.js";
import { relink } from "../html/relink.js";
import type { PageTools } from "../tools.js";

/** Most descriptions are one plain sentence, which needs no parser. */
const MAY_BE_MARKDOWN = /[\n\\`*_~[\]<>&@|]|:\/\/|www\.|^[-+#\d]/;
const PADDED = /^ (.+) $/s;

/** One of our own sentences: plain text with Markdown code spans. */
export function sentenceHtml(sentence: string): string {
  let html = "";
  let done = 0;
  for (const { start, end } of codeSpansIn(sentence)) {
    const ticks = sentence.slice(start, end).search(/[^`]/);
    const code = sentence.slice(start + ticks, end - ticks).replace(PADDED, "$1");
    html += `${escapeHtml(sentence.slice(done, start))}<code>${escapeHtml(code)}</code>`;
    done = end;
  }
  return html + escapeHtml(sentence.slice(done));
}

export function capitalised(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

/** A description without its Markdown, for a summary of its page. */
export function plainWords(description: string): string {
  return MAY_BE_MARKDOWN.test(description) ? textOf(treeOf(description)) : description;
}

/** An author's description. Its Markdown is honoured, and any HTML in it is shown as text. */
export async function descriptionHtml(
  description: string | undefined,
  document: SchemaDocument,
  tools: PageTools,
): Promise<string> {
  if (description === undefined || description.trim() === "") return "";
  if (!MAY_BE_MARKDOWN.test(description)) return `<p>${escapeHtml(description)}</p>`;
  const tree = treeOf(description);
  const source = document.text?.source ?? new Source("", document.file);
  relink(tree, {
    links: tools.links,
    from: document.file,
    report(_node, url, fault) {
      const written = decodePath(url);
      const start = source.text.indexOf(`](${written}`);
      const span =
        start === -1 ? { start: 0, end: 0 } : { start: start + 2, end: start + 2 + written.length };
      tools.findings.push(findingIn(source, { ...fault, span }));
    },
  });
  await dressBlocks(tree);
  return htmlOf(tree);
}

/** A description too tangled to parse is shown whole as plain text, which needs no warning. */
function treeOf(description: string): Root {
  return safeTreeOf(proseText(description), false, () => {});
}
