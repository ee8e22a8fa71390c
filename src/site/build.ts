import type { Finding } from "../findings/finding.js";
import { ASSETS, LLMS_FILE, NOT_FOUND_PAGE } from "./addresses.js";
import { type DocPage, docBody, readDoc } from "./docs/doc.js";
import { homeAmong, routeOfDoc } from "./docs/routes.js";
import { Frame } from "./frame.js";
import { Links } from "./links.js";
import { llmsText, type PageWithMarkdown } from "./llms.js";
import { navigationOf } from "./navigation.js";
import { Output } from "./output.js";
import { type SchemaPage, SchemaPages } from "./schema/pages.js";
import { Sidebar } from "./sidebar.js";
import { Theme } from "./theme.js";
import type { PageTools } from "./tools.js";
import type { PageBody, SiteFiles, SiteInput } from "./types.js";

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

/** A page that has its address and anchors. Its body is made later, since its links need those of every other page. */
interface PendingPage extends PageWithMarkdown {
  body(tools: PageTools): Promise<PageBody>;
}

/** A doc's source is published only under these endings. Under `.html`, say, a browser would run its scripts. */
const MARKDOWN_FILE = /\.mdx?$/i;

/** @throws LayoutError */
export async function buildPages(input: SiteInput): Promise<BuiltPages> {
  const { settings } = input;
  const findings: Finding[] = [];
  const output = new Output(settings.base);
  const docs = readDocs(input, output, findings);
  const pendingDocs = docs.map((doc) => pendingDoc(doc, output));
  const schemas = new SchemaPages(input, output);
  const pendingSchemas = schemas.pages.map((page) => pendingSchema(page, schemas));

  const home = docs.find(({ route }) => route === "");
  const others = docs.filter((doc) => doc !== home);
  const navigation = navigationOf({ home, docs: others, schemas: schemas.pages }, input.nav, findings);
  const sidebar = new Sidebar(navigation, output);
  const contentsRoute = contentsRouteOf(home, sidebar, output);
  const theme = new Theme(input.readTheme);
  const frame = new Frame(settings, sidebar, theme, output, contentsRoute);
  const targets = [...schemas.byFile(), ...docs.map((doc) => [doc.file, doc] as const)];
  const links = new Links(targets, output, input.files, settings.repository, input.layouts.renderer);
  const tools = { output, links, theme, findings };

  const searchable = await writePages([...pendingDocs, ...pendingSchemas], frame, tools, input);
  if (contentsRoute !== undefined) {
    const title = contentsRoute === "" ? settings.title : "All pages";
    const html = theme.render("listing", {
      title,
      description: settings.description,
      items: sidebar.contents(),
    });
    output.addPage(contentsRoute, frame.around({ title, body: { html, outline: [] } }));
  }
  const notFound = { html: theme.render("not-found", { home: settings.base }), outline: [] };
  const description = settings.description ?? home?.description;
  const contents = { title: settings.title, description, docs: pendingDocs, schemas: pendingSchemas };
  output.files
    .set(NOT_FOUND_PAGE, frame.around({ title: "Page not found", body: notFound }))
    .set(LLMS_FILE, llmsText(contents, sidebar.pages, theme))
    .set(`${ASSETS}/site.css`, theme.styles())
    .set(`${ASSETS}/icon.svg`, input.readTheme("icon.svg")?.text ?? "")
    .set(".nojekyll", "");
  addThemeAssets(input, output);
  return { files: output.files, searchable, findings };
}

/** Fonts and images go beside the style sheet, so that a `url(…)` in `custom.css` finds them. */
function addThemeAssets({ themeAssets, files }: SiteInput, output: Output): void {
  for (const [name, file] of themeAssets) {
    const bytes = files.bytesOf(file);
    if (bytes !== undefined) output.files.set(`${ASSETS}/${name}`, bytes);
  }
}

function readDocs({ docs, settings, onProgress }: SiteInput, output: Output, findings: Finding[]): DocPage[] {
  const home = homeAmong(docs.map(({ file = "" }) => file));
  return docs.map((source, index) => {
    onProgress("Reading docs", index + 1, docs.length);
    if (source.file !== home) return readDoc(source, routeOfDoc(source.file ?? "", output), findings);
    const doc = readDoc(source, "", findings);
    // The site's name is right above the sidebar, so do not repeat it as the first link.
    return doc.label.toLowerCase() === settings.title.toLowerCase() ? { ...doc, label: "Overview" } : doc;
  });
}

function pendingDoc(doc: DocPage, output: Output): PendingPage {
  const file = MARKDOWN_FILE.test(doc.file) ? doc.file : `${doc.file}.md`;
  return {
    page: doc,
    markdownHref: output.publish(file, doc.source.text),
    body: (tools) => docBody(doc, tools),
  };
}

function pendingSchema(page: SchemaPage, schemas: SchemaPages): PendingPage {
  return { page, markdownHref: page.markdownHref, body: (tools) => schemas.bodyOf(page, tools) };
}

/** The route of a list of all pages. It is needed if there is no home page, or if the sidebar shows only some pages. */
function contentsRouteOf(home: DocPage | undefined, sidebar: Sidebar, output: Output): string | undefined {
  if (home === undefined) return "";
  return sidebar.isAbridged ? output.claimRoute("contents") : undefined;
}

async function writePages(
  pending: readonly PendingPage[],
  frame: Frame,
  tools: PageTools,
  { onProgress }: SiteInput,
): Promise<Searchable[]> {
  const searchable: Searchable[] = [];
  for (const { page, markdownHref, body: bodyOf } of pending) {
    onProgress("Building pages", searchable.length + 1, pending.length);
    const body = await bodyOf(tools);
    tools.output.addPage(page.route, frame.around({ title: page.title, body, page, markdownHref }));
    searchable.push({ route: page.route, html: body.searchHtml });
  }
  return searchable;
}
