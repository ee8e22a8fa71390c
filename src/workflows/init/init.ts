import path from "node:path";
import { blocksOf } from "../../blocks/marked.js";
import type { Finding } from "../../findings/finding.js";
import {
  CONFIG_FILE,
  type Config,
  configFrom,
  loadConfig,
  type ProjectOptions,
} from "../../project/config.js";
import { DiskStore } from "../../project/disk.js";
import { defaultBranches } from "../../project/git.js";
import { isUnder, placeInRepository } from "../../project/paths.js";
import { reportProgress } from "../../project/progress.js";
import { openProject, type Project } from "../../project/project.js";
import { fillScaffold } from "../../project/scaffolds.js";
import { type Survey, surveyFiles } from "../../project/survey.js";
import { type FileChange, writeChanges } from "../../project/write.js";
import { planGeneration } from "../generate.js";
import { commandsFor, type ProjectCommands } from "./commands.js";
import { findDocs, findSchemas } from "./find-inputs.js";
import { newConfigText, noSchemaFound, type ProjectInputs, settingsFor } from "./survey-project.js";
import { npmScripts, prettierIgnore } from "./tooling.js";
import { describeVersions } from "./version-entries.js";

export interface InitOptions extends ProjectOptions {
  /** Also write a workflow that publishes the site to GitHub Pages. */
  readonly pages?: boolean | undefined;
}

export interface InitResult {
  readonly created: string[];
  readonly updated: string[];
  /** Files that `init` left alone because they exist already. */
  readonly kept: string[];
  readonly leftOut: ReadonlyMap<string, string>;
  /** The addresses that the new config maps to folders. */
  readonly refs: Config["refs"];
  /** What the new config says about versions, in words. */
  readonly versions: readonly string[];
  readonly schemas: number;
  readonly docs: number;
  readonly isSample: boolean;
  /** Whether the project had a config already, and markers or samples. */
  readonly isAdopted: boolean;
  readonly commands: ProjectCommands;
  /** Whether the project lies below the root of its git repository. */
  readonly isNested: boolean;
  /**
   * The generated folder, and how many files were written there. `isBlocked` means that errors prevented all writing.
   */
  readonly generated: {
    readonly folder: string | false;
    readonly files: number;
    readonly isBlocked: boolean;
  };
  /** Writes that were refused. */
  readonly findings: Finding[];
}

const SAMPLE_SCHEMA = "schemas/ticket.schema.json";
const SAMPLE_DOC = "docs/ticket.md";
/** Docs that a repository has from its first day. */
const BOILERPLATE =
  /^(?:\.[^/]+\/.+|(?:readme|licen[cs]e|contributing|code_of_conduct|security|agents|claude)\.md)$/i;
const GENERATED_FOLDERS = ["generated", "schemark-generated", "schemark"];

export async function initProject(options: InitOptions): Promise<InitResult> {
  const config = loadConfig(options);
  const disk = new DiskStore(config.root);
  reportProgress("Looking for schemas and docs");
  const survey = surveyFiles(disk);
  // A config says already which files are schemas and docs.
  const candidates = config.file ? [] : survey.files;
  const { schemas, leftOut } = findSchemas(disk, candidates);
  const found = findDocs(disk, candidates, schemas);
  const isSample = config.file === undefined && schemas.length === 0;
  // The sample is for a new repository. Among real docs it would be litter.
  if (isSample && found.docs.some((file) => !BOILERPLATE.test(file)))
    throw noSchemaFound(disk, survey.files, leftOut);
  const folder = config.file ? config.generated : freeFolder(survey);

  reportProgress("Working out the config");
  const wanted = new Map(ciWorkflows(disk, options));
  if (config.file === undefined)
    wanted.set(CONFIG_FILE, configText(disk, survey, { schemas, docs: found.docs }, folder));
  if (isSample)
    for (const file of [SAMPLE_SCHEMA, SAMPLE_DOC]) wanted.set(file, scaffold(path.posix.basename(file)));
  const isNew = (file: string): boolean => disk.read(file) === undefined;
  const changes: FileChange[] = [
    ...[...wanted]
      .filter(([file]) => isNew(file))
      .map(([file, after]) => ({ file, before: undefined, after })),
    ...npmScripts(disk),
    ...(folder ? prettierIgnore(disk, survey.files, folder) : []),
  ];
  const findings = writeChanges(disk, changes);
  const made = findings.length === 0 ? changes : [];
  const project = openProject(options);
  return {
    created: made.filter(({ before }) => before === undefined).map(({ file }) => file),
    updated: made.filter(({ before }) => before !== undefined).map(({ file }) => file),
    kept: [
      ...(config.file ? [config.file.source.file as string] : []),
      ...[...wanted.keys()].filter((file) => !isNew(file)),
    ],
    leftOut: new Map([...leftOut, ...found.leftOut]),
    refs: config.file ? {} : project.config.refs,
    versions: config.file ? [] : describeVersions(project.schemas),
    schemas: project.schemas.files.length,
    docs: project.docFiles.length,
    isSample,
    isAdopted: config.file !== undefined && hasMarkersOrSamples(project),
    commands: commandsFor(config.root),
    isNested: placeInRepository(config.root) !== "",
    generated: { folder, ...(await generateNewFiles(project, made)) },
    findings,
  };
}

function hasMarkersOrSamples({ config, docs }: Project): boolean {
  return config.samples.length > 0 || docs.some((doc) => blocksOf(doc).marked.length > 0);
}

/** Fills the generated folder and the sample doc, so that `verify` passes at once. The user's docs are not touched. */
async function generateNewFiles(
  project: Project,
  made: readonly FileChange[],
): Promise<{ files: number; isBlocked: boolean }> {
  if (!made.some(({ file }) => file === CONFIG_FILE)) return { files: 0, isBlocked: false };
  const { changes } = await planGeneration(project);
  const { generated } = project.config;
  const inFolder = (changes ?? []).filter(({ file }) => generated !== false && isUnder(file, generated));
  const inSample = (changes ?? []).filter((change) => made.some(({ file }) => file === change.file));
  const isBlocked =
    changes === undefined || writeChanges(project.disk, [...inFolder, ...inSample]).length > 0;
  return { files: isBlocked ? 0 : inFolder.length, isBlocked };
}

function configText(
  disk: DiskStore,
  survey: Survey,
  inputs: ProjectInputs,
  generated: Config["generated"],
): string {
  const defaults = configFrom(disk.root);
  const sampleGlobs =
    disk.list(defaults.schemas).length === 0 ? defaults.schemas : ["schemas/**/*.schema.json"];
  return newConfigText({
    ...settingsFor(disk, survey.files, inputs),
    ...(inputs.schemas.length === 0 && { schemas: [...sampleGlobs] }),
    generated,
  });
}

/** A folder that is still empty and that git does not ignore, since CI needs the generated files. */
function freeFolder({ files, isIgnored }: Survey): string | false {
  const isFree = (folder: string): boolean =>
    !isIgnored(`${folder}/`) && !files.some((file) => file === folder || isUnder(file, folder));
  return GENERATED_FOLDERS.find(isFree) ?? false;
}

function ciWorkflows(disk: DiskStore, { pages }: InitOptions): [file: string, text: string][] {
  const folder = placeInRepository(disk.root);
  const { manager, installInCi, runInCi } = commandsFor(disk.root);
  const branches = defaultBranches(disk.root)
    .map((name) => JSON.stringify(name))
    .join(", ");
  const context = { install: installInCi, schemark: runInCi, isBun: manager === "bun", branches, folder };
  const names = pages ? ["schemark.yml", "schemark-pages.yml"] : ["schemark.yml"];
  return names.map((name) => [`.github/workflows/${name}`, scaffold(name, context)]);
}

function scaffold(name: string, values?: object): string {
  return fillScaffold(`templates/init/${name}.init.hbs`, values);
}
