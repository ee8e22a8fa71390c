import type { Finding } from "../findings/finding.js";
import { ASSETS, LLMS_FILE, NOT_FOUND_PAGE, Output } from "./addresses.js";
import { type Doc, docBody, readDoc } from "./docs/doc.js";
import { homeAmong, routeOfDoc } from "./docs/routes.js";
import { Frame } from "./frame.js";
import { CodeBlocks } from "./html/highlight.js";
import { Links } from "./links.js";
import { navigationOf } from "./navigation.js";
import { SchemaPages } from "./schema/pages.js";
import { Sidebar } from "./sidebar.js";
import { Theme } from "./theme.js";
import type { PageTools } from "./tools.js";
import type { PageBody, PageEntry, SiteFiles, SiteInput } from "./types.js";

export interface BuiltPages {
  /** All of the site but its scripts and its search index. */
  readonly files: SiteFiles;
  readonly searchable: readonly Searchable[];
  readonly findings: Finding[];
}

export interface Searchable {
  readonly route: string;
  readonly html: string;
}

/** A page whose address and anchors are settled, and whose body can be made once all the others' are. */
interface Pending {
  readonly page: PageEntry;
  readonly markdownHref: string;
  body(tools: PageTools): Promise<PageBody>;
}

/** Under any other ending a host might serve a doc's text as something that runs. */
const MARKDOWN_FILE = /\.mdx?$/i;
const BRACKET = /[[\]\\]/g;

/** @throws LayoutError */
export async function buildPages(input: SiteInput): Promise<BuiltPages> {
  const { settings } = input;
  const findings: Finding[] = [];
  const output = new Output(settings.base);
  const docs = readDocs(input, output, findings);
  const pendingDocs = docs.map(
    (doc): Pending => ({
      page: doc,
      markdownHref: output.publish(
        MARKDOWN_FILE.test(doc.file) ? doc.file : `${doc.file}.md`,
        doc.source.text,
      ),
      body: (tools) => docBody(doc, tools),
    }),
  );
  const schemas = new SchemaPages(input, output);
  const pendingSchemas = schemas.pages.map(
    (page): Pending => ({
      page,
      markdownHref: page.markdownHref,
      body: (tools) => schemas.bodyOf(page, tools),
    }),
  );

  const home = docs.find(({ route }) => route === "");
  const others = docs.filter((doc) => doc !== home);
  const sidebar = new Sidebar(
    navigationOf({ home, docs: others, schemas: schemas.pages }, input.nav, findings),
    output,
  );
  const contentsRoute = home === undefined ? "" : sidebar.isAbridged && output.claimRoute("contents");
  const theme = new Theme(input.readTheme);
  const frame = new Frame(
    settings,
    sidebar,
    theme,
    output,
    contentsRoute === false ? undefined : contentsRoute,
  );
  const targets = [...schemas.byFile(), ...docs.map((doc) => [doc.file, doc] as const)];
  const links = new Links(targets, output, input.files, settings.repository);
  const tools = { output, links, theme, findings, codeBlocks: new CodeBlocks() };

  const searchable = await writePages([...pendingDocs, ...pendingSchemas], frame, tools, input);
  if (contentsRoute !== false) {
    const title = contentsRoute === "" ? settings.title : "All pages";
    const html = theme.render("listing", {
      title,
      description: settings.description,
      items: sidebar.contents(),
    });
    output.addPage(contentsRoute, frame.around({ title, body: { html, outline: [] } }));
  }
  const notFound = { html: theme.render("not-found", { home: settings.base }), outline: [] };
  const lists = { docs: listed(pendingDocs, sidebar), schemas: listed(pendingSchemas, sidebar) };
  output.files
    .set(NOT_FOUND_PAGE, frame.around({ title: "Page not found", body: notFound }))
    .set(
      LLMS_FILE,
      theme.render("llms", {
        title: settings.title,
        description: settings.description ?? home?.description,
        ...lists,
      }),
    )
    .set(`${ASSETS}/site.css`, theme.styles())
    .set(`${ASSETS}/icon.svg`, input.readTheme("icon.svg")?.text ?? "")
    .set(".nojekyll", "");
  return { files: output.files, searchable, findings };
}

function readDocs({ docs, onProgress }: SiteInput, output: Output, findings: Finding[]): Doc[] {
  const home = homeAmong(docs.map(({ file = "" }) => file));
  return docs.map((source, index) => {
    onProgress("Reading docs", index + 1, docs.length);
    return readDoc(source, source.file === home ? "" : routeOfDoc(source.file ?? "", output), findings);
  });
}

async function writePages(
  pending: readonly Pending[],
  frame: Frame,
  tools: PageTools,
  { onProgress }: SiteInput,
): Promise<Searchable[]> {
  const searchable: Searchable[] = [];
  try {
    for (const { page, markdownHref, body: bodyOf } of pending) {
      onProgress("Building pages", searchable.length + 1, pending.length);
      const body = await bodyOf(tools);
      tools.output.addPage(page.route, frame.around({ title: page.title, body, page, markdownHref }));
      searchable.push({ route: page.route, html: body.searchHtml });
    }
  } finally {
    await tools.codeBlocks.close();
  }
  return searchable;
}

/** The entries of `llms.txt`, in the sidebar's order. */
function listed(pending: readonly Pending[], sidebar: Sidebar): object[] {
  const order = new Map(sidebar.pages.map((page, index) => [page, index]));
  const rank = ({ page }: Pending): number => order.get(page) ?? order.size;
  return pending
    .toSorted((left, right) => rank(left) - rank(right))
    .map(({ page, markdownHref }) => ({
      title: page.title.replace(BRACKET, "\\$&"),
      href: markdownHref,
      description: page.description?.replaceAll("\n", " "),
    }));
}
