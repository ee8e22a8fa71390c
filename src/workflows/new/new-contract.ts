import { readdirSync } from "node:fs";
import path from "node:path";
import Handlebars from "handlebars";
import type { JsonObject } from "../../data/json.js";
import { patchData } from "../../data/patch.js";
import { printYaml } from "../../data/print.js";
import { CannotRunError } from "../../findings/errors.js";
import { didYouMean } from "../../findings/nearest.js";
import { Source } from "../../findings/source.js";
import { listOf } from "../../findings/wording.js";
import { type Config, configFrom } from "../../project/config.js";
import { globMatcher, literalGlob } from "../../project/globs.js";
import { packageRoot, readPackaged } from "../../project/packaged.js";
import { Project } from "../../project/project.js";
import { type FileStore, withTexts } from "../../project/store.js";
import { type FileChange, writeChanges } from "../../project/write.js";
import { shortName } from "../../schema/target.js";
import { planGeneration } from "../generate.js";

const PATTERNS_FOLDER = "templates/scaffolds/patterns";
const PAGE_SCAFFOLD = "templates/scaffolds/contract-page.hbs";

/** No dots, since `NAME.VARIANT.md.hbs` is another contract's template. */
const CONTRACT_NAME = /^[\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)*$/u;
const WORD_BREAK = /[-_]/g;
const YAML_FILE = /\.ya?ml$/;
const SCHEMA_ENDINGS = [".schema.json", ".schema.yaml", ".schema.yml"];
const PAGE_ENDINGS = [".md"];

export interface NewContract {
  readonly schema: string;
  readonly template: string;
  readonly page: string;
  /** The config's keys that had to list a new file, since none of their globs could match it. */
  readonly configKeys: readonly string[];
  /** "blocked" when an error elsewhere in the project keeps the generated folder from being brought up to date. */
  readonly generated: "unused" | "updated" | "blocked";
}

type ContractFiles = Pick<NewContract, "schema" | "template" | "page">;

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

  const { config, keys: configKeys } = configCovering(project.config, files);
  const inFolder = await generatedChanges(withNewFiles(project, config, texts));
  const changes: FileChange[] = [
    ...[...texts].map(([file, after]) => ({ file, before: undefined, after })),
    ...configChanges(project.config, config),
    ...(Array.isArray(inFolder) ? inFolder : []),
  ];
  const [refusal] = writeChanges(project.disk, changes);
  if (refusal !== undefined) throw new CannotRunError(refusal.message, refusal.hint);
  return { ...files, configKeys, generated: Array.isArray(inFolder) ? "updated" : inFolder };
}

function patternFolder(pattern: string | undefined): string {
  const patterns = readdirSync(path.join(packageRoot(), PATTERNS_FOLDER)).sort();
  if (pattern !== undefined && patterns.includes(pattern)) return `${PATTERNS_FOLDER}/${pattern}`;
  const choices = `Give --pattern as ${listOf(patterns, "or")}.`;
  if (pattern === undefined) throw new CannotRunError("A new contract needs a pattern.", choices);
  throw new CannotRunError(`There is no pattern "${pattern}".`, didYouMean(pattern, patterns) ?? choices);
}

function freeFiles({ config, store, schemas, templates }: Project, name: string): ContractFiles {
  if (!CONTRACT_NAME.test(name)) {
    const hint = "Use letters and digits, with hyphens between words: licence-audit.";
    throw new CannotRunError(`"${name}" cannot be the name of a contract.`, hint);
  }
  const files = {
    schema: fileMatching(config.schemas, name, SCHEMA_ENDINGS) ?? `schemas/${name}${SCHEMA_ENDINGS[0]}`,
    template: path.posix.join(config.templates, `${name}.md.hbs`),
    page: fileMatching(config.docs, name, PAGE_ENDINGS) ?? `docs/${name}${PAGE_ENDINGS[0]}`,
  };
  const hint = "Choose another name. Nothing was written.";
  const taken =
    schemas.files.find((file) => shortName(file).toLowerCase() === name.toLowerCase()) ??
    Object.values(files).find((file) => store.read(file) !== undefined);
  if (taken !== undefined) throw new CannotRunError(`${taken} is in the way.`, hint);
  if (templates.covers(files.schema))
    throw new CannotRunError(`There is a template for "${name}" already.`, hint);
  return files;
}

/** The first path for a new file that the globs match. A wildcard folder takes the name too. */
function fileMatching(
  globs: readonly string[],
  name: string,
  endings: readonly string[],
): string | undefined {
  const folders = globs
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => path.posix.dirname(glob.replaceAll("**/", "")).replaceAll("*", name))
    .filter((folder) => literalGlob(folder) === folder);
  return folders
    .flatMap((folder) => endings.map((ending) => path.posix.join(folder, name + ending)))
    .find(globMatcher(globs));
}

function scaffolded(folder: string, name: string, files: ContractFiles): Map<string, string> {
  const fill = (scaffold: string, values: object): string =>
    Handlebars.compile(readPackaged(scaffold), { noEscape: true })(values);
  const title = name.charAt(0).toUpperCase() + name.slice(1).replace(WORD_BREAK, " ");
  const json = fill(`${folder}/schema.hbs`, { title });
  const schema = JSON.parse(json) as JsonObject;
  const page = fill(PAGE_SCAFFOLD, {
    name,
    title,
    files,
    description: schema.description,
    examples: schema["x-example-names"],
  });
  return new Map([
    [files.schema, YAML_FILE.test(files.schema) ? `${printYaml(schema)}\n` : json],
    [files.template, readPackaged(`${folder}/template.hbs`)],
    [files.page, page],
  ]);
}

/** The page is generated in a project of its own, so that no error in another schema or doc can leave it empty. */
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
  };
  const { changes, findings } = await planGeneration(withNewFiles(project, config, texts));
  const page = changes?.find(({ file }) => file === files.page)?.after;
  if (page !== undefined) return page;
  const lines = findings.map(({ file, message }) => `  ${file}: ${message}`);
  throw new CannotRunError(
    [`Cannot fill in ${files.page}.`, ...lines].join("\n"),
    "Mend that and run the command again.",
  );
}

/** The config, with each new file added to the list whose globs miss it. */
function configCovering(config: Config, files: ContractFiles): { config: Config; keys: string[] } {
  const missed = (
    [
      ["schemas", files.schema],
      ["docs", files.page],
    ] as const
  ).filter(([key, file]) => !globMatcher(config[key])(file));
  if (config.file === undefined || missed.length === 0) return { config, keys: [] };
  const { source, data } = config.file;
  const wanted = { ...(data.value as JsonObject) };
  for (const [key, file] of missed) {
    const globs = [...config[key], file];
    if (!globMatcher(globs)(file)) {
      throw new CannotRunError(
        `"${key}" in ${source.file} excludes ${file}.`,
        "Choose another name, or change the config.",
      );
    }
    wanted[key] = globs;
  }
  const patched = new Source(patchData(source.text, "jsonc", wanted), source.file);
  return { config: configFrom(config.root, patched), keys: missed.map(([key]) => key) };
}

function configChanges({ file: before }: Config, { file: after }: Config): FileChange[] {
  if (before === undefined || before === after) return [];
  return [{ file: before.source.file as string, before: before.source.text, after: after?.source.text }];
}

/** What `generate` would do to the generated folder, if `verify` is going to look at it. Other docs are left alone. */
async function generatedChanges(project: Project): Promise<FileChange[] | "unused" | "blocked"> {
  const { generated, expectsGenerated } = project.config;
  if (generated === false || !(expectsGenerated || project.disk.isFolder(generated))) return "unused";
  const { changes } = await planGeneration(project);
  const docs = new Set(project.docFiles);
  return changes?.filter(({ file }) => !docs.has(file)) ?? "blocked";
}

function withNewFiles({ disk, store }: Project, config: Config, texts: ReadonlyMap<string, string>): Project {
  const overlay: FileStore = {
    read: withTexts(store, texts).read,
    list: (globs) => [...store.list(globs), ...[...texts.keys()].filter(globMatcher(globs))].sort(),
  };
  return new Project(config, disk, overlay);
}
