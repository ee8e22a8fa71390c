import path from "node:path";
import { CannotRunError } from "../findings/errors.js";
import { type Finding, isError } from "../findings/finding.js";
import { createReport, type Report, withSeverities } from "../findings/report.js";
import { isUnder } from "../project/paths.js";
import type { Project } from "../project/project.js";
import { nothingChecked, uncheckedFinding } from "./inspect/coverage.js";
import { type Inspection, inspect } from "./inspect/inspect.js";

export interface VerifyOptions {
  /** Only these docs, or the docs in these folders, and the schemas that they use. Paths start at the root. */
  readonly docs?: readonly string[] | undefined;
  /** Adds a note for each fence that nothing checks. */
  readonly verbose?: boolean | undefined;
  /** A git ref. Each schema's version must have risen since then as far as its changes demand. */
  readonly base?: string | undefined;
}

/** A change to one of these can make any doc drift. */
const SOURCE_FILE = /\.(json[c5]?|ya?ml|hbs)$/i;

export async function verifyProject(project: Project, options: VerifyOptions = {}): Promise<Report> {
  const { config } = project;
  const docs = docsNamed(project, options.docs ?? []);

  const inspection = await inspect(project, {
    docs,
    withFolder: docs === undefined && project.keepsGenerated,
  });
  const findings = [...inspection.findings];
  if (docs === undefined && checkedNothing(inspection)) {
    findings.push(...withSeverities([nothingChecked(project, inspection.counts.unchecked)], config.severity));
  }
  const ofVersions = await versionFindings(project, options.base, docs && inspection.schemaFiles);
  const listsUnchecked = options.verbose && (config.severity["block-unchecked"] ?? "off") === "off";
  const notes = listsUnchecked
    ? inspection.unchecked.map((fence): Finding => ({ ...uncheckedFinding(fence), severity: "note" }))
    : [];
  return createReport([...findings, ...ofVersions, ...notes], inspection.counts);
}

async function versionFindings(
  project: Project,
  base?: string,
  files?: readonly string[],
): Promise<Finding[]> {
  if (base === undefined) return [];
  const { checkVersions } = await import("./versions/gate.js");
  return withSeverities(checkVersions(project, base, files), project.config.severity);
}

/** Where blocks were marked but an error kept them from being checked, that error is the whole story. */
function checkedNothing({ counts, blocks, findings }: Inspection): boolean {
  const errors = findings.filter(isError);
  const isExplained =
    errors.some(({ code }) => code === "marker-invalid" || code === "target-unknown") ||
    (blocks.length > 0 && errors.length > 0);
  return counts.checked === 0 && !isExplained;
}

/** Undefined stands for the whole project. */
function docsNamed(project: Project, names: readonly string[]): string[] | undefined {
  const docs = names
    .map((name) => path.posix.normalize(name))
    .flatMap((name) => {
      if (project.disk.isFolder(name))
        return docsInFolder(project, name === "." ? "" : name.replace(/\/$/, ""));
      if (project.store.read(name) === undefined)
        throw new CannotRunError(`There is no file ${name}.`, "Name a doc, or none to check them all.");
      return [name];
    });
  return docs.length === 0 || docs.some((file) => SOURCE_FILE.test(file)) ? undefined : [...new Set(docs)];
}

function docsInFolder(project: Project, folder: string): string[] {
  const docs = project.docFiles.filter((file) => isUnder(file, folder));
  if (docs.length === 0)
    throw new CannotRunError(
      `None of the project's docs is in ${folder || "."}/.`,
      'Name a doc, or add the folder to "docs" in the config.',
    );
  return docs;
}
