import type { Root } from "hast";
import { type Finding, toFinding } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import { extensionOf } from "../addresses.js";
import { styleBlocks } from "../html/blocks.js";
import { element, elementsIn, htmlOf, text } from "../html/nodes.js";
import { relink } from "../html/relink.js";
import { summarised } from "../summary.js";
import type { PageTools } from "../tools.js";
import type { PageBody, SitePage } from "../types.js";
import { markAlerts } from "./alerts.js";
import { inGitHubMarkdown } from "./dialects.js";
import { frontMatterOf } from "./front-matter.js";
import { addPermalinks, assignIds, headingsIn, outlineOf, wordsOf } from "./headings.js";
import { type OnFault, safeTreeOf } from "./parse.js";
import { titleFromName } from "./routes.js";

/** A doc that has been read. Its links are resolved later, when every page's anchors are known. */
export interface DocPage extends SitePage {
  readonly source: Source;
  readonly tree: Root;
  readonly onFault: OnFault;
}

const GITHUB_PREFIX = /^user-content-/;

/** @param findings Receives the doc's findings, both from this call and later from `docBody`. */
export function readDoc(source: Source, route: string, findings: Finding[]): DocPage {
  const file = source.file ?? "";
  const isMdx = extensionOf(file) === ".mdx";
  const matter = frontMatterOf(source.text);
  const { text: markdown, originOf } = inGitHubMarkdown(source.text, isMdx);
  const onFault: OnFault = (place, fault) => {
    const start = originOf(place?.start ?? { line: 1, column: 1 });
    const end = place?.end && originOf(place.end);
    findings.push(
      toFinding(fault, { file, ...start, ...(end && { endLine: end.line, endColumn: end.column }) }),
    );
  };
  const tree = safeTreeOf(markdown, isMdx, onFault);
  markAlerts(tree);
  const anchors = assignIds(tree);
  const title = ensureTitle(tree, matter.title, titleFromName(file));
  return {
    file,
    route,
    title,
    label: matter.label ?? title,
    position: matter.position,
    description: matter.description ?? summaryOf(tree),
    anchors,
    anchorFor: (fragment) =>
      [fragment, fragment.replace(GITHUB_PREFIX, "").normalize().toLowerCase()].find((id) => anchors.has(id)),
    source,
    tree,
    onFault,
  };
}

export async function docBody({ tree, file, onFault }: DocPage, tools: PageTools): Promise<PageBody> {
  const outline = outlineOf(tree);
  relink(tree, {
    links: tools.links,
    from: file,
    report: (node, _url, fault) => onFault(node.position, fault),
  });
  const searchHtml = htmlOf(tree);
  addPermalinks(tree);
  await styleBlocks(tree);
  return { html: htmlOf(tree), outline, searchHtml };
}

/** Returns the page's title. If the page does not start with a level 1 heading, it is given one. */
function ensureTitle(tree: Root, written: string | undefined, fallback: string): string {
  const headings = headingsIn(tree).filter((heading) => wordsOf(heading) !== "");
  const [first] = headings;
  const opensPage = first !== undefined && first === tree.children.find((child) => child.type === "element");
  if (first !== undefined && (first.tagName === "h1" || (opensPage && written === undefined))) {
    first.tagName = "h1";
    return wordsOf(first);
  }
  const title = written ?? fallback;
  tree.children.unshift(element("h1", {}, [text(title)]));
  return title;
}

function summaryOf(tree: Root): string | undefined {
  const paragraphs = tree.children.flatMap((child) =>
    child.type === "element" && child.tagName === "p" && elementsIn(child, "img").length === 0 ? child : [],
  );
  const words = paragraphs.map(wordsOf).find((paragraph) => paragraph !== "");
  return words && summarised(words);
}
