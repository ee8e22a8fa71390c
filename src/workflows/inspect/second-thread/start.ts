/**
 * In a large project, a second thread makes the types and the reference pages while the main one checks the docs.
 * It only ever saves time: whatever it does not deliver, for any reason, the main thread makes itself. So every
 * fault is found and worded as on one thread.
 */

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Subfolder } from "../../../generators/plan.js";
import type { Project } from "../../../project/project.js";
import { sourceIn } from "../../../project/store.js";
import type { SchemaNode } from "../../../schema/types.js";
import { claim, IS_BUSY, namesOf, newFlags, type ThreadOrder, type ThreadResult } from "./messages.js";

/** The build writes this file. The source, and a user's bundle of it, run on one thread. */
const SCRIPT = "second-thread.cjs";

/** With fewer characters of schemas than this, the main thread is done before a second one has warmed up. */
const LEAST_SIZE = 150_000;

/** Less stack than the main thread has, so that a schema which nests too deeply for that one fails here too. */
const RESOURCE_LIMITS = { stackSizeMb: 0.75 };

const running = new WeakMap<Project["loaded"], SecondThread>();

/** Runs work that will ask for the generated files, if `isWanted`. A second thread makes them from now on. */
export async function withSecondThread<Result>(
  project: Project,
  isWanted: boolean,
  work: () => Promise<Result>,
): Promise<Result> {
  const thread = isWanted && !running.has(project.loaded) ? startSecondThread(project) : undefined;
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
function startSecondThread(project: Project): SecondThread | undefined {
  if (project.config.generated === false || project.store !== project.disk) return undefined;
  if (!isLarge(project) || availableParallelism() < 2) return undefined;
  // The main thread has to use a project's own layouts itself, to learn which templates nothing uses.
  if (project.templates.names().some((name) => name.toLowerCase().startsWith("layouts/"))) return undefined;
  try {
    const script = new URL(SCRIPT, import.meta.url);
    return existsSync(script) ? new SecondThread(script, project) : undefined;
  } catch {
    // Node's permissions may forbid threads.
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
  readonly #results: Record<Subfolder, Promise<ThreadResult | undefined>>;

  constructor(script: URL, { config, schemas }: Project) {
    const source = config.file?.source;
    const workerData: ThreadOrder = {
      root: config.root,
      config: source && { text: source.text, file: source.file },
      flags: this.#flags,
    };
    // It prints nothing. Without `stdout` and `stderr`, Node would set up this process's streams for it.
    const quiet = { execArgv: [], stdout: true, stderr: true };
    this.#worker = new Worker(script, { workerData, resourceLimits: RESOURCE_LIMITS, ...quiet });
    this.#worker.on("error", () => Atomics.store(this.#flags, IS_BUSY, 0));
    this.#results = { types: this.#resultOf("types"), reference: this.#resultOf("reference") };
    schemas.limit.busyThreads = () => 1 + Atomics.load(this.#flags, IS_BUSY);
  }

  /** Waits for a subfolder. Undefined if the thread has not begun it, has failed, or saw other schemas. */
  async filesOf(
    subfolder: Subfolder,
    roots: readonly SchemaNode[],
  ): Promise<Map<string, string> | undefined> {
    if (claim(this.#flags, subfolder)) return undefined;
    const result = await this.#results[subfolder];
    return result?.roots === namesOf(roots) ? result.files : undefined;
  }

  stop(): void {
    Atomics.store(this.#flags, IS_BUSY, 0);
    void this.#worker.terminate();
  }

  #resultOf(subfolder: Subfolder): Promise<ThreadResult | undefined> {
    return new Promise((resolve) => {
      this.#worker.on("message", (result: ThreadResult) => result.subfolder === subfolder && resolve(result));
      this.#worker.on("exit", () => resolve(undefined));
    });
  }
}
