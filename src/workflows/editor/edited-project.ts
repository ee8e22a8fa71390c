import path from "node:path";
import { CannotRunError } from "../../findings/errors.js";
import { type Finding, toFinding } from "../../findings/finding.js";
import {
  configFrom,
  findConfig,
  InvalidConfigError,
  type ProjectOptions,
  validConfig,
} from "../../project/config.js";
import type { Watch } from "../../project/watch.js";
import { matchesDocGlobs } from "../verify/outside-globs.js";
import { verifyProject } from "../verify.js";
import { Workspace } from "../workspace/workspace.js";

/** For each file that was asked about, the findings to show while it is open. All paths are absolute. */
export type FindingsByOpenFile = Map<string, Finding[]>;

/** A project of which an editor has files open. All paths are absolute. It never writes. */
export class EditedProject {
  readonly workspace: Workspace;
  readonly #watch: Watch;
  /** As the last run found them. Until then, a file is taken for one that can affect any other. */
  readonly #docs = new Set<string>();

  constructor(
    private readonly options: ProjectOptions & { readonly cwd: string },
    onDiskChange: () => void,
  ) {
    this.workspace = new Workspace(options);
    const config = validConfig(options) ?? configFrom(options.cwd);
    this.#watch = this.workspace.watch(async () => onDiskChange(), config);
    // A file may change between the first check and the moment when the watcher has started.
    this.#watch.ready.then(onDiskChange);
  }

  /** An edit to a doc can change the findings of no other doc. */
  isDoc(file: string): boolean {
    return this.#docs.has(file);
  }

  /** Checks those of the files that are docs, one by one. A doc's findings include those of the schemas that it uses. */
  checkDocs(files: readonly string[]): Promise<FindingsByOpenFile> {
    return this.#orExplained(files, (results) =>
      this.workspace.run(async (project, earlier) => {
        for (const file of files) {
          const doc = project.fileAt(this.options.cwd, file);
          this.#docs.delete(file);
          if (!matchesDocGlobs(project, doc) || project.mayGenerate(doc)) continue;
          this.#docs.add(file);
          const { findings } = await verifyProject(project, { docs: [doc] }, earlier);
          results.set(file, withAbsolutePaths(findings, project.config.root));
        }
      }),
    );
  }

  /** Checks schemas, samples, templates and any other files. Their findings can depend on the whole project. */
  checkOthers(files: readonly string[]): Promise<FindingsByOpenFile> {
    return this.#orExplained(files, (results) =>
      this.workspace.run(async (project, earlier) => {
        const report = await verifyProject(project, {}, earlier);
        const findings = withAbsolutePaths(report.findings, project.config.root);
        for (const file of files) {
          const own = findings.filter((finding) => finding.file === file);
          results.set(file, own);
        }
      }),
    );
  }

  close(): Promise<void> {
    return this.#watch.close();
  }

  /** Where the project cannot be checked, its files say so: a doc with no mark on it would look true. */
  async #orExplained(
    files: readonly string[],
    check: (results: FindingsByOpenFile) => Promise<void>,
  ): Promise<FindingsByOpenFile> {
    const results: FindingsByOpenFile = new Map();
    try {
      await check(results);
      return results;
    } catch (error) {
      if (!(error instanceof CannotRunError)) throw error;
      return new Map(files.map((file) => [file, this.#explanation(error, file)]));
    }
  }

  #explanation(error: CannotRunError, file: string): Finding[] {
    const isInvalid = error instanceof InvalidConfigError;
    // An editor also starts the server in folders that do not use Schemark.
    if (!isInvalid && this.#hasNoConfig()) return [];
    const inConfig = isInvalid ? withAbsolutePaths(error.findings, this.options.cwd) : [];
    if (inConfig[0]?.file === file) return inConfig;
    const message = `Schemark cannot check this file. ${isInvalid ? "The config is invalid." : error.message}`;
    const hint = error.hint ?? "Correct the config.";
    return [toFinding({ code: "file-unchecked", message, hint }, { file }), ...inConfig];
  }

  #hasNoConfig(): boolean {
    try {
      return findConfig(this.options).source === undefined;
    } catch {
      return false;
    }
  }
}

function withAbsolutePaths(findings: readonly Finding[], root: string): Finding[] {
  return findings.map((finding) => ({ ...finding, file: path.resolve(root, finding.file ?? "") }));
}
