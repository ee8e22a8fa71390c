import type { Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { decoded } from "../../basics/paths.js";
import { findingIn } from "../../findings/finding.js";
import type { Span } from "../../findings/source.js";
import { Source } from "../../findings/source.js";
import { proseText } from "../../markdown/prose.js";
import { codeSpanContent, mapAroundCode } from "../../markdown/syntax/code-spans.js";
import type { SchemaDocument } from "../../schema/types.js";
import { safeTreeOf } from "../docs/parse.js";
import { styleBlocks } from "../html/blocks.js";
import { escapeHtml, htmlOf } from "../html/nodes.js";
import { relink } from "../html/relink.js";
import type { PageTools } from "../tools.js";

/** Most descriptions are one plain sentence, which needs no parser. */
const MAY_BE_MARKDOWN = /[\n\\`*_~[\]<>&@|]|:\/\/|www\.|^[-+#\d]/;
const LINK_JOINT = "](";

/** One of our own sentences: plain text with Markdown code spans. */
export function sentenceHtml(sentence: string): string {
  return mapAroundCode(sentence, escapeHtml, codeSpanHtml);
}

function codeSpanHtml(span: string): string {
  return `<code>${escapeHtml(codeSpanContent(span))}</code>`;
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
      tools.findings.push(findingIn(source, { ...fault, span: spanOfLink(source, decoded(url)) }));
    },
  });
  await styleBlocks(tree);
  return htmlOf(tree);
}

/** Where a link to `address` first occurs in a schema's file. If it is escaped there, the start of the file. */
function spanOfLink({ text }: Source, address: string): Span {
  const joint = text.indexOf(LINK_JOINT + address);
  if (joint === -1) return { start: 0, end: 0 };
  const start = joint + LINK_JOINT.length;
  return { start, end: start + address.length };
}

/** A description that is too large or too deep to parse is shown whole as plain text, which needs no warning. */
function treeOf(description: string): Root {
  return safeTreeOf(proseText(description), false, () => {});
}
