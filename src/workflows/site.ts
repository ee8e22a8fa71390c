import { type Finding, findingAbout } from "../findings/finding.js";
import { countsOf, createReport, type Report, withSeverities } from "../findings/report.js";
import { LayoutError } from "../generators/layouts.js";
import { pagesOf } from "../generators/reference/page.js";
import type { ProjectOptions } from "../project/config.js";
import { openProject, Project } from "../project/project.js";
import { browserScripts } from "../project/site-files.js";
import { SiteFolder } from "../project/site-folder.js";
import { searchFiles } from "../project/site-search.js";
import { PreviewServer, type ServedSite } from "../project/site-server.js";
import { buildPages } from "../site/build.js";
import type { SiteInput } from "../site/types.js";
import type { EarlierResults } from "./inspect/run.js";
import { siteInputOf } from "./site/input.js";
import { strayLayouts } from "./site/theme.js";
import { verifyProject } from "./verify.js";
import { Workspace } from "./workspace/workspace.js";

export interface SiteOptions extends ProjectOptions {
  /** The output folder, from the project's root. Like `base`, it overrides the config. */
  readonly out?: string | undefined;
  readonly base?: string | undefined;
  readonly onProgress: SiteInput["onProgress"];
}

export interface SiteOutcome {
  readonly report: Report;
  /** Absent when the report has errors. */
  readonly site?: ServedSite & { readonly pages: number };
}

export interface Preview {
  readonly url: string;
  close(): Promise<void>;
}

export interface PreviewOptions extends SiteOptions {
  readonly port?: number | undefined;
  onBuild(outcome: SiteOutcome): void;
  /** A rebuild could not run, as when the config is invalid for the moment. */
  onFailure(error: unknown): void;
}

/** Verifies the project and, if it has no error, replaces the output folder with its site. */
export async function publishSite(options: SiteOptions): Promise<SiteOutcome & { readonly folder: string }> {
  const project = withSiteFlags(openProject(options), options);
  const { root, site: settings } = project.config;
  const folder = new SiteFolder(project, project.fileAt(root, settings.out ?? "site"));
  const outcome = await buildSite(project, options);
  if (outcome.site !== undefined) folder.replaceWith(outcome.site.files);
  return { ...outcome, folder: folder.name };
}

/** Serves the site and rebuilds it on each change, keeping the last good build. Undefined if the first has errors. */
export async function previewSite(options: PreviewOptions): Promise<Preview | undefined> {
  const workspace = new Workspace(options);
  const build = async (): Promise<ServedSite | undefined> => {
    const outcome = await workspace.run((project, earlier) =>
      buildSite(withSiteFlags(project, options), options, earlier),
    );
    options.onBuild(outcome);
    return outcome.site;
  };
  const first = await build();
  if (first === undefined) return undefined;
  const server = new PreviewServer(first);
  const url = await server.listen(options.port);
  const watch = workspace.watch(() => build().then((site) => site && server.update(site), options.onFailure));
  await watch.ready;
  return {
    url,
    async close() {
      await Promise.all([watch.close(), server.close()]);
    },
  };
}

function withSiteFlags({ config, disk, store, loaded }: Project, options: SiteOptions): Project {
  const { out = config.site.out, base = config.site.base } = options;
  return new Project({ ...config, site: { ...config.site, out, base } }, disk, store, loaded);
}

/**
 * The time limit cannot stop asynchronous work, such as building pages. So the steps that might never end are first
 * tried here, under the limit.
 */
function runawaysAmong(schemas: SiteInput["schemas"], { schemas: set }: Project): Finding[] {
  const tried = set.limit.map(schemas, {
    run({ root, codec }): Finding[] {
      pagesOf([root]);
      codec?.blank();
      return [];
    },
    stopped: ({ root }, fault) => [findingAbout(root.document.file, fault)],
    sizeOf: () => set.weight,
  });
  return tried.flat();
}

/** Docs with no marker still make a site, so `nothing-checked` is a warning unless the config says otherwise. */
async function verifyForSite(project: Project, earlier?: EarlierResults): Promise<Report> {
  const report = await verifyProject(project, {}, earlier);
  const hasPages = project.docFiles.length + project.schemas.files.length > 0;
  if (!hasPages || project.config.severity["nothing-checked"] !== undefined) return report;
  return createReport(withSeverities(report.findings, { "nothing-checked": "warning" }), countsOf(report));
}

async function buildSite(
  project: Project,
  { onProgress }: SiteOptions,
  earlier?: EarlierResults,
): Promise<SiteOutcome> {
  const verified = await verifyForSite(project, earlier);
  if (!verified.ok) return { report: verified };
  const reportWith = (findings: readonly Finding[]): Report =>
    createReport([...verified.findings, ...findings], countsOf(verified));
  const scripts = browserScripts();
  const input = siteInputOf(project, onProgress);
  const runaways = runawaysAmong(input.schemas, project);
  if (runaways.length > 0) return { report: reportWith(runaways) };
  try {
    const { files, searchable, findings } = await buildPages(input);
    const report = reportWith(
      withSeverities(
        [...findings, ...project.templates.findings, ...strayLayouts(project)],
        project.config.severity,
      ),
    );
    if (!report.ok) return { report };
    const pages = searchable.length;
    const { base, language } = input.settings;
    const search = await searchFiles(searchable, language, (done) => onProgress("Indexing", done, pages));
    return { report, site: { base, pages, files: new Map([...files, ...scripts, ...search]) } };
  } catch (error) {
    if (!(error instanceof LayoutError)) throw error;
    return { report: reportWith(error.findings) };
  }
}
