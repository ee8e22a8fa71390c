import { CannotRunError } from "../../findings/errors.js";
import type { Config } from "../../project/config.js";
import { literalGlob } from "../../project/globs.js";
import { Project } from "../../project/project.js";
import { type FileChange, writeChanges } from "../../project/write.js";
import { planGeneration } from "../generate.js";
import { withFiles } from "../with-files.js";
import { type ContractFiles, freeFiles } from "./choose-files.js";
import { configChanges, configCovering, type ListedFiles } from "./extend-config.js";
import { patternFolder, scaffolded } from "./scaffold.js";

export type NewContract = ContractFiles & WrittenFiles;

export interface WrittenFiles {
  /** Every file that was created or changed. */
  readonly written: string[];
  /** The config's keys that had to list a new file, since none of their globs could match it. */
  readonly configKeys: readonly string[];
  /** "blocked" when an error elsewhere in the project prevents updating the generated folder. */
  readonly generated: "unused" | "updated" | "blocked";
}

/** Writes a contract's schema, template and filled-in docs page, all or none. It overwrites none of the user's files. */
export async function newContract(
  project: Project,
  name: string,
  pattern: string | undefined,
): Promise<NewContract> {
  const folder = patternFolder(pattern);
  const files = freeFiles(project, name);
  const texts = scaffolded(folder, name, files);
  texts.set(files.page, await filledPage(project, files, texts));
  return { ...files, ...(await writeNewFiles(project, files, texts)) };
}

/** Writes files that do not exist yet, with what the config and the generated folder need for them. */
export async function writeNewFiles(
  project: Project,
  files: ListedFiles,
  texts: ReadonlyMap<string, string>,
): Promise<WrittenFiles> {
  const { config, keys: configKeys } = configCovering(project.config, files);
  const inFolder = await generatedChanges(withNewFiles(project, config, texts));
  const changes: FileChange[] = [
    ...[...texts].map(([file, after]) => ({ file, before: undefined, after })),
    ...configChanges(project.config, config),
    ...(Array.isArray(inFolder) ? inFolder : []),
  ];
  const [refusal] = writeChanges(project.disk, changes);
  if (refusal !== undefined) throw new CannotRunError(refusal.message, refusal.hint);
  const written = new Set(changes.filter(({ after }) => after !== undefined).map(({ file }) => file));
  return {
    written: [...written],
    configKeys,
    generated: Array.isArray(inFolder) ? "updated" : inFolder,
  };
}

/** Generates the page in a project of only the new files, so that an error in another file cannot leave it empty. */
async function filledPage(
  project: Project,
  files: ContractFiles,
  texts: ReadonlyMap<string, string>,
): Promise<string> {
  const config: Config = {
    ...project.config,
    schemas: [literalGlob(files.schema)],
    docs: [literalGlob(files.page)],
    generated: false,
    bindings: [],
    samples: [],
    versions: [],
  };
  const { changes, findings } = await planGeneration(withNewFiles(project, config, texts));
  const page = changes?.find(({ file }) => file === files.page)?.after;
  if (page !== undefined) return page;
  const lines = findings.map(({ file, message }) => `  ${file}: ${message}`);
  throw new CannotRunError(
    [`Cannot fill in ${files.page}.`, ...lines].join("\n"),
    "Fix that and run the command again.",
  );
}

/** What `generate` would do to the generated folder, if `verify` is going to look at it. Other docs are left alone. */
async function generatedChanges(project: Project): Promise<FileChange[] | "unused" | "blocked"> {
  if (!project.keepsGenerated) return "unused";
  const { changes } = await planGeneration(project);
  const docs = new Set(project.docFiles);
  return changes?.filter(({ file }) => !docs.has(file)) ?? "blocked";
}

function withNewFiles({ disk, store }: Project, config: Config, texts: ReadonlyMap<string, string>): Project {
  return new Project(config, disk, withFiles(store, texts));
}
