import path from "node:path";
import { CannotRunError } from "../../findings/errors.js";
import { type Finding, findingAbout } from "../../findings/finding.js";
import { withSeverities } from "../../findings/report.js";
import { BASELINE_FILE } from "../../project/config.js";
import { literalGlob } from "../../project/globs.js";
import { MANIFEST_FILE, readManifest } from "../../project/manifest.js";
import { isUnder } from "../../project/paths.js";
import type { Project } from "../../project/project.js";
import { uncheckedSample } from "../inspect/check-samples.js";
import { checkFrozen } from "../inspect/check-schemas.js";
import type { Inspection } from "../inspect/inspect.js";
import { matchesDocGlobs, startOutsideSearch } from "./outside-globs.js";
import { type VerifyRequest, verifyDocs, verifyWhole } from "./pass.js";

/** A change to one of these can make any doc drift. */
const SOURCE_FILE = /\.(json[c5]?|ya?ml|hbs)$/i;
const SOURCE_FILES = "**/*.{json,jsonc,json5,yaml,yml,hbs}";

type Verified = Pick<Inspection, "findings" | "counts">;

/**
 * Verifies some files and folders, and finds in them all that a plain `verify` would. A doc can be checked alone.
 * The findings of any other file may depend on the whole project: an example is unshown only if no doc shows it.
 */
export async function verifyPaths(request: VerifyRequest, paths: readonly string[]): Promise<Verified> {
  const { project } = request;
  const whole = paths.some((name) => mayNeedWholeProject(request, name))
    ? await verifyWhole(request)
    : undefined;
  const nonDocs = whole ? nonDocsCheckedBy(whole, project) : [];
  const isCovered = (name: string): boolean => name === "" || nonDocs.some((file) => isAtOrUnder(file, name));
  const others = paths.filter((name) => !isCovered(name));
  const missing = others.find((name) => project.store.read(name) === undefined);
  if (missing !== undefined)
    throw new CannotRunError(`There is no file ${missing}.`, "Name a doc, or none to check them all.");

  const files = others.filter((name) => !project.disk.isFolder(name));
  const inFolders = await docsInFolders(
    project,
    others.filter((name) => project.disk.isFolder(name)),
  );
  const isSource = (file: string): boolean => SOURCE_FILE.test(file) && !project.sampleFiles.includes(file);
  const docs = [...new Set([...files.filter((file) => !isSource(file)), ...inFolders.docs])];

  const reportsWhole = others.length < paths.length || files.some(isSource);
  const projectDocs = new Set(reportsWhole ? [...project.docFiles, ...project.sampleFiles] : []);
  const docsLeft = docs.filter((doc) => !projectDocs.has(doc));
  const passes = [
    ...(whole && reportsWhole ? [whole] : []),
    ...(docsLeft.length > 0 ? [await verifyDocs(request, docsLeft)] : []),
  ];
  const frozen = project.schemas.registry.frozenFiles.filter((file) =>
    paths.some((name) => name !== "" && isAtOrUnder(file, name)),
  );
  const isNamed = (file = ""): boolean => paths.some((name) => name === "" || isAtOrUnder(file, name));
  const warnings = [
    ...inFolders.warnings,
    ...uncheckedAmong(files, passes, project),
    ...passes.flatMap(({ samples }) =>
      samples.unchecked.filter((file) => paths.includes(file)).map(uncheckedSample),
    ),
  ];
  const isAboutOthers = ({ code, subject }: Finding): boolean =>
    code === "baseline-stale" && !isNamed(subject) && !isNamed(BASELINE_FILE);
  return {
    findings: [
      ...passes.flatMap(({ findings }) => findings.filter((finding) => !isAboutOthers(finding))),
      ...withSeverities([...warnings, ...checkFrozen(project, frozen)], project.config.severity),
    ],
    counts: totalOf(passes),
  };
}

/** A quick test, which spares a doc the cost of the whole project. It may say yes where no is right. */
function mayNeedWholeProject({ project, base }: VerifyRequest, name: string): boolean {
  const { config, disk, store } = project;
  const { generated, templates } = config;
  // A sample can be checked alone, as a doc can.
  if (project.sampleFiles.includes(name) && !project.schemas.files.includes(name)) return false;
  if (name === "" || SOURCE_FILE.test(name) || name === config.file?.source.file) return true;
  const { files, frozenFiles } = project.schemas.registry;
  if ([...files, ...frozenFiles].some((file) => isAtOrUnder(file, name))) return true;
  if (project.mayGenerate(name)) return true;
  if (!disk.isFolder(name) && store.read(name) !== undefined)
    return !matchesDocGlobs(project, name) && isUnder(name, templates);
  // Of a folder that is gone, only the generated folder and deleted schemas leave findings.
  const overlaps = (folder: string): boolean => isAtOrUnder(folder, name) || isUnder(name, folder);
  return (
    base !== undefined ||
    (generated !== false && overlaps(generated)) ||
    overlaps(templates) ||
    store.list([path.posix.join(literalGlob(name), SOURCE_FILES)]).length > 0
  );
}

/** The config, schemas, templates and generated files that a pass has read, or has found to be missing. */
function nonDocsCheckedBy({ schemaFiles, folder, findings }: Inspection, project: Project): string[] {
  const { config, store, templates } = project;
  const docs = new Set([...project.docFiles, ...project.sampleFiles]);
  const unread = new Set(templates.unread().map(({ name }) => name));
  const generated = config.generated || "";
  const listed = folder === undefined ? "foreign" : readManifest(store, generated);
  return [
    ...(config.file?.source.file === undefined ? [] : [config.file.source.file]),
    ...(store.read(BASELINE_FILE) === undefined ? [] : [BASELINE_FILE]),
    ...schemaFiles,
    ...project.schemas.registry.frozenFiles,
    ...templates.names().flatMap((name) => (unread.has(name) ? [] : path.posix.join(config.templates, name))),
    ...(listed === "foreign"
      ? []
      : [MANIFEST_FILE, ...listed].map((name) => path.posix.join(generated, name))),
    ...findings.flatMap(({ code, file }) => {
      const isAboutDoc = code === "doc-unlisted" || (docs.has(file ?? "") && code !== "write-refused");
      return file === undefined || isAboutDoc ? [] : file;
    }),
  ];
}

/** The project's docs and samples in each folder or, where it has none, the docs there that have markers. */
async function docsInFolders(
  project: Project,
  folders: readonly string[],
): Promise<{ docs: string[]; warnings: Finding[] }> {
  if (folders.length === 0) return { docs: [], warnings: [] };
  const finishSearch = await startOutsideSearch(project);
  const warnings = (await finishSearch()).filter(({ file = "" }) =>
    folders.some((name) => isUnder(file, name)),
  );
  const docs = folders.flatMap((folder) => {
    const listed = [...project.docFiles, ...project.sampleFiles].filter((file) => isAtOrUnder(file, folder));
    const marked = warnings.flatMap(({ file = "" }) => (isUnder(file, folder) ? file : []));
    if (listed.length + marked.length > 0) return listed.length > 0 ? listed : marked;
    throw new CannotRunError(
      `None of the project's docs is in ${folder}/.`,
      'Name a doc, or add the folder to "docs" in the config.',
    );
  });
  return { docs, warnings };
}

/** Only a warning, since a commit hook names every staged file, `package.json` among them. */
function uncheckedAmong(
  files: readonly string[],
  passes: readonly Inspection[],
  project: Project,
): Finding[] {
  const outside = files.filter(
    (file) => !matchesDocGlobs(project, file) && !project.sampleFiles.includes(file),
  );
  if (outside.length === 0) return [];
  const seen = new Set([
    ...passes.flatMap(({ blocks }) => blocks.map(({ doc }) => doc.file)),
    ...passes.flatMap(({ findings }) =>
      findings.flatMap(({ file, severity }) => (severity === "error" ? file : [])),
    ),
  ]);
  return outside
    .filter((file) => !seen.has(file))
    .map((file) =>
      findingAbout(file, {
        code: "file-unchecked",
        message:
          "Nothing checks this file: it is not one of the project's docs, samples, schemas, templates or generated files.",
      }),
    );
}

function totalOf(passes: readonly Inspection[]): Verified["counts"] {
  const sum = (countOf: (counts: Verified["counts"]) => number): number =>
    passes.reduce((total, { counts }) => total + countOf(counts), 0);
  const hasBaseline = passes.some(({ counts }) => counts.heldBack !== undefined);
  return {
    schemas: new Set(passes.flatMap(({ schemaFiles }) => schemaFiles)).size,
    docs: sum(({ docs }) => docs),
    checked: sum(({ checked }) => checked),
    unchecked: sum(({ unchecked }) => unchecked),
    coverage: {
      blocks: sum(({ coverage }) => coverage.blocks),
      tables: sum(({ coverage }) => coverage.tables),
      samples: sum(({ coverage }) => coverage.samples),
      uncheckedSamples: sum(({ coverage }) => coverage.uncheckedSamples),
    },
    heldBack: hasBaseline ? sum(({ heldBack = 0 }) => heldBack) : undefined,
  };
}

function isAtOrUnder(file: string, name: string): boolean {
  return file === name || isUnder(file, name);
}
