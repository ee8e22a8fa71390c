import path from "node:path";
import type { Report } from "../../findings/report.js";
import { type Config, configFrom, findConfig, type ProjectOptions } from "../../project/config.js";
import { pathFrom } from "../../project/paths.js";
import type { Project } from "../../project/project.js";
import { type Watch, watchProject } from "../../project/watch.js";
import type { EarlierResults } from "../inspect/run.js";
import { type VerifyOptions, verifyProject } from "../verify.js";
import { KeptProject } from "./kept-project.js";

/**
 * A project that stays loaded, for a process that checks it many times. Every run gives what a cold run would give
 * on the same files, but repeats only the work that a change has touched:
 *
 * | What changed                         | What is checked again                                                  |
 * | ------------------------------------ | ---------------------------------------------------------------------- |
 * | A doc                                | That doc                                                               |
 * | A schema                             | The schemas; docs that reach it or may name it; docs with findings     |
 * | A template                           | The schemas; docs that use templates or layouts; docs with findings    |
 * | The config, or which schemas exist   | Everything                                                             |
 *
 * Nobody has to tell it of a change on disk: each run confirms the files that it relies on, so an event that a
 * watcher misses cannot lead to a stale pass.
 */
export class Workspace {
  readonly #options: ProjectOptions & { readonly cwd: string };
  /** By absolute path. */
  readonly #unsaved = new Map<string, string>();
  #kept: KeptProject | undefined;
  #lastRun: Promise<unknown> = Promise.resolve();
  #watch: Watch | undefined;

  constructor({ cwd = ".", config }: ProjectOptions = {}) {
    this.#options = { cwd: path.resolve(cwd), config };
  }

  /** Later runs read this text in place of the file. The file need not exist. */
  setText(file: string, text: string): void {
    this.#unsaved.set(path.resolve(this.#options.cwd, file), text.replace(/^\uFEFF/, ""));
  }

  /** Goes back to the file on disk. */
  dropText(file: string): void {
    this.#unsaved.delete(path.resolve(this.#options.cwd, file));
  }

  /** Paths in `docs` start at `cwd`, as those of `setText` do. */
  verify(options: VerifyOptions = {}): Promise<Report> {
    return this.run((project, earlier) => {
      const docs = options.docs?.map((name) => project.fileAt(this.#options.cwd, name));
      return verifyProject(project, { ...options, docs }, earlier);
    });
  }

  /** Gives `work` the project as it is now. Runs take turns, and `project` is only good until `work` ends. */
  run<Result>(work: (project: Project, earlier: EarlierResults) => Promise<Result>): Promise<Result> {
    const unsaved = new Map(this.#unsaved);
    const result = this.#lastRun.then(async () => {
      const kept = this.#keptForConfig(unsaved);
      const texts = new Map([...unsaved].map(([file, text]) => [pathFrom(kept.config.root, file), text]));
      // A run that throws may leave anything half done, so nothing is kept until it has ended.
      this.#kept = undefined;
      const value = await work(kept.current(texts), kept.results);
      if (kept.isReusable) this.#kept = kept;
      this.#followInputsOf(kept);
      return value;
    });
    this.#lastRun = result.catch(() => undefined);
    return result;
  }

  /** Calls `onChange` after a change on disk to the project, or to any other file that its schemas have needed. */
  watch(onChange: () => Promise<void>, firstConfig?: Config): Watch {
    this.#watch = watchProject(this.#options, onChange, firstConfig);
    if (this.#kept) this.#followInputsOf(this.#kept);
    return this.#watch;
  }

  #followInputsOf({ config, schemaInputs }: KeptProject): void {
    this.#watch?.follow(schemaInputs.map((file) => path.resolve(config.root, file)));
  }

  #keptForConfig(unsaved: ReadonlyMap<string, string>): KeptProject {
    const { root, source } = findConfig(this.#options, unsaved);
    const kept = this.#kept;
    const isSame = kept?.config.root === root && kept.config.file?.source.text === source?.text;
    return isSame ? kept : new KeptProject(configFrom(root, source));
  }
}
