/**
 * In a large project, a second thread works while the main one checks the docs. It finds which schemas are sound.
 * Then it makes the generated files or, if the run needs none, checks the schemas in full.
 * It only ever saves time: whatever it does not deliver, for any reason, the main thread does itself. So the results are
 * those of one thread.
 */

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { GeneratedPlan, Subfolder } from "../../../generators/plan.js";
import type { Project } from "../../../project/project.js";
import { sourceIn } from "../../../project/store.js";
import { pauseTuning, resumeTuning } from "../../../project/tuning.js";
import type { SchemaNode } from "../../../schema/types.js";
import type { SchemasResult } from "../check-schemas.js";
import type { InspectionRun } from "../run.js";
import {
  claim,
  IS_BUSY,
  isMarkedSound,
  namesOf,
  newFlags,
  newSoundFiles,
  type ThreadJob,
  type ThreadMessage,
  type ThreadOrder,
  type ThreadResults,
} from "./messages.js";

/** The build writes this file. The source, and a user's bundle of it, run on one thread. */
const SCRIPT = "second-thread.cjs";

/** With fewer characters of schemas than this, the main thread is done before a second one has warmed up. */
const LEAST_SIZE = 150_000;

/** A little less stack than the main thread has, so that a schema which nests too deeply for that one fails here too. */
const RESOURCE_LIMITS = { stackSizeMb: 1.1 };

const running = new WeakMap<Project["loaded"], SecondThread>();

/** Runs a pass over the whole project, or work that ends in one, with a second thread beside it if that helps. */
export async function withSecondThread<Result>(
  project: Project,
  withFolder: boolean,
  work: () => Promise<Result>,
): Promise<Result> {
  const thread = running.has(project.loaded) ? undefined : startSecondThread(project, withFolder);
  if (thread === undefined) return work();
  running.set(project.loaded, thread);
  try {
    return await work();
  } finally {
    running.delete(project.loaded);
    thread.stop();
  }
}

export function secondThreadOf({ loaded }: Project): SecondThread | undefined {
  return running.get(loaded);
}

/** Undefined where a second thread would not help, or might not see what the main one sees. */
function startSecondThread(project: Project, withFolder: boolean): SecondThread | undefined {
  if (project.store !== project.disk || !isLarge(project) || availableParallelism() < 2) return undefined;
  const makesFolder = withFolder && project.config.generated !== false;
  // The main thread has to use a project's own templates itself, to learn which of them nothing uses.
  const wouldUse = (name: string): boolean => !makesFolder || name.toLowerCase().startsWith("layouts/");
  if (project.templates.names().some(wouldUse)) return undefined;
  const ofFolder: ThreadJob[] = ["types", "reference"];
  if (project.templates.names().length === 0) ofFolder.push("examples");
  const jobs: ThreadJob[] = makesFolder ? ofFolder : ["checks"];
  let resumesTuning = false;
  try {
    const script = new URL(SCRIPT, import.meta.url);
    if (!existsSync(script)) return undefined;
    resumesTuning = pauseTuning();
    return new SecondThread(script, project, { jobs, resumesTuning });
  } catch {
    // Node's permissions may forbid threads.
    if (resumesTuning) resumeTuning();
    return undefined;
  }
}

function isLarge({ schemas, store }: Project): boolean {
  let size = 0;
  for (const file of schemas.files) {
    size += sourceIn(store, file)?.text.length ?? 0;
    if (size >= LEAST_SIZE) return true;
  }
  return false;
}

class SecondThread {
  readonly #flags = newFlags();
  readonly #worker: Worker;
  readonly #results: ReadonlyMap<ThreadJob, Promise<unknown>>;

  constructor(
    script: URL,
    { config, schemas }: Project,
    { jobs, resumesTuning }: Pick<ThreadOrder, "jobs" | "resumesTuning">,
  ) {
    const source = config.file?.source;
    const sound = newSoundFiles(schemas.files);
    const workerData: ThreadOrder = {
      root: config.root,
      config: source && { text: source.text, file: source.file },
      schemaFiles: schemas.listed,
      jobs,
      flags: this.#flags,
      sound,
      resumesTuning,
    };
    // It prints nothing. Without `stdout` and `stderr`, Node would set up this process's streams for it.
    const quiet = { execArgv: [], stdout: true, stderr: true };
    this.#worker = new Worker(script, { workerData, resourceLimits: RESOURCE_LIMITS, ...quiet });
    this.#worker.on("error", () => Atomics.store(this.#flags, IS_BUSY, 0));
    this.#results = new Map(jobs.map((job) => [job, this.#awaited(job)]));
    schemas.limit.busyThreads = () => 1 + Atomics.load(this.#flags, IS_BUSY);
    schemas.registry.isKnownSound = (file) => isMarkedSound(sound, file);
  }

  /** Undefined also if the thread saw other schemas. */
  async planOf(subfolder: Subfolder, roots: readonly SchemaNode[]): Promise<GeneratedPlan | undefined> {
    const result = await this.#resultOf(subfolder);
    return result?.roots === namesOf(roots) ? result : undefined;
  }

  /** What `checkSchemas` would give. Undefined also if a doc uses a schema that the thread did not know to check. */
  async checksOf({
    project: { schemas },
    catalog,
    limit,
  }: InspectionRun): Promise<SchemasResult | undefined> {
    const known = new Set(schemas.generatedFiles);
    if (limit.hasStopped || [...catalog.used].some((file) => !known.has(file))) return undefined;
    const result = await this.#resultOf("checks");
    // What an error blocks depends on the kinds of schema that are loaded.
    if (result?.findings.length) for (const file of result.files) schemas.registry.load(file);
    return result;
  }

  stop(): void {
    Atomics.store(this.#flags, IS_BUSY, 0);
    void this.#worker.terminate();
  }

  /** Waits for a job. Undefined if the thread has not begun it, or gives it up. */
  async #resultOf<Name extends ThreadJob>(job: Name): Promise<ThreadResults[Name] | undefined> {
    return claim(this.#flags, job) ? undefined : ((await this.#results.get(job)) as ThreadResults[Name]);
  }

  #awaited(job: ThreadJob): Promise<unknown> {
    return new Promise((resolve) => {
      this.#worker.on("message", (message: ThreadMessage) => message.job === job && resolve(message.result));
      this.#worker.on("exit", () => resolve(undefined));
    });
  }
}
