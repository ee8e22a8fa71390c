import type { Root } from "hast";
import type { Root as MarkdownRoot } from "mdast";
import rehypeRaw from "rehype-raw";
import remarkGfm from "remark-gfm";
import remarkMdx from "remark-mdx";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import type { Fault } from "../../findings/finding.js";
import { MAX_DEPTH } from "../../findings/limits.js";
import { type Position, Source } from "../../findings/source.js";
import { parsingHazard } from "../../markdown/hazard.js";
import { element, isDeeperThan, text } from "../html/nodes.js";
import { sanitised } from "../html/sanitise.js";
import { foreignTagsIn, withoutTags } from "./foreign-tags.js";
import { dropMdx, withoutImports } from "./mdx.js";

interface LineRange {
  readonly start: Position;
  readonly end?: Position;
}

export type OnFault = (place: LineRange | undefined, fault: Fault) => void;

/** Markdown as a sanitised tree. What cannot be parsed is shown as plain text. */
export function safeTreeOf(markdown: string, isMdx: boolean, onFault: OnFault): Root {
  const hazard = parsingHazard(markdown);
  if (hazard !== undefined) {
    onFault({ start: new Source(markdown).positionAt(hazard.span.start) }, tooMuch(hazard.message));
    return asPlainText(markdown);
  }
  try {
    const html = isMdx ? htmlTreeOf(parseMdx(markdown, onFault), markdown) : readMarkdown(markdown, onFault);
    if (!isDeeperThan(html, MAX_DEPTH)) return sanitised(html);
  } catch (error) {
    // The parsers recurse, and overflow the stack on tags that are nested far too deep.
    if (!(error instanceof RangeError)) throw error;
  }
  onFault(undefined, tooMuch(`Elements are nested more than ${MAX_DEPTH} deep.`));
  return asPlainText(markdown);
}

function parseGfm(markdown: string, hasIndentedCode = true): MarkdownRoot {
  const extensions = hasIndentedCode ? [] : [{ disable: { null: ["codeIndented"] } }];
  return unified().data("micromarkExtensions", extensions).use(remarkParse).use(remarkGfm).parse(markdown);
}

/** Reads a `.md` file, without the tags that other site generators allow in one. */
function readMarkdown(markdown: string, onFault: OnFault): Root {
  const tree = parseGfm(markdown);
  const found = foreignTagsIn(markdown, tree);
  if (found.length === 0) return htmlTreeOf(tree, markdown);
  // Inside a component, authors indent freely and mean no code by it.
  const hasIndentedCode = !found.some(({ isComponent }) => isComponent);
  const tags = hasIndentedCode ? found : foreignTagsIn(markdown, parseGfm(markdown, false));
  const source = new Source(markdown);
  for (const { start, end, what } of tags) {
    if (what !== undefined)
      onFault({ start: source.positionAt(start), end: source.positionAt(end) }, omitted(what));
  }
  const rest = withoutTags(markdown, tags);
  return htmlTreeOf(parseGfm(rest, hasIndentedCode), rest);
}

function omitted(what: string): Fault {
  return { code: "content-omitted", message: `${what} is left out of the site.` };
}

function parseMdx(markdown: string, onFault: OnFault): MarkdownRoot {
  try {
    const tree = unified().use(remarkParse).use(remarkGfm).use(remarkMdx).parse(markdown);
    dropMdx(tree, (node, what) => onFault(node.position, omitted(what)));
    return tree;
  } catch (error) {
    const { reason, line = 1, column = 1 } = error as Partial<Position> & { reason?: string };
    if (reason === undefined) throw error;
    const message = `This is not valid MDX, so the site reads the doc as Markdown: ${reason}.`;
    onFault({ start: { line, column } }, { code: "content-omitted", message, hint: "Correct the MDX." });
    return withoutImports(parseGfm(markdown));
  }
}

function htmlTreeOf(tree: MarkdownRoot, markdown: string): Root {
  let hasHtml = false;
  visit(tree, (node) => {
    if (node.type === "html" && !isOneComment(node.value.trim())) hasHtml = true;
    if (node.type === "code" && node.lang)
      node.data = { hProperties: { dataInfo: `${node.lang} ${node.meta ?? ""}` } };
  });
  const processor = unified().use(remarkRehype, { allowDangerousHtml: hasHtml, clobberPrefix: "" });
  // Reading the whole page again as HTML is slow, and most docs have no HTML but their markers.
  return processor.use(hasHtml ? [rehypeRaw] : []).runSync(tree, markdown) as Root;
}

function isOneComment(html: string): boolean {
  return html.startsWith("<!--") && html.indexOf("-->") === html.length - "-->".length;
}

function tooMuch(reason: string): Fault {
  return {
    code: "limit-exceeded",
    severity: "warning",
    message: `${reason} The site shows it as plain text.`,
  };
}

function asPlainText(markdown: string): Root {
  return { type: "root", children: [element("pre", {}, [text(markdown)])] };
}
