import { type Context, createContext, runInContext } from "node:vm";
import type { Fault } from "../findings/finding.js";
import { reportProgress } from "./progress.js";
import { errorCodeOf } from "./system-errors.js";

/** How long tasks may take, in milliseconds of CPU time. Time spent waiting for a busy machine does not count. */
interface Allowances {
  /** For any task, however small. */
  readonly task: number;
  /** On top of that, for each character that the task has to read. */
  readonly character: number;
  /** Replaces `task` once a task has been stopped: the run has failed, and later tasks may have the same problem. */
  readonly afterRunaway: number;
  /** For all stopped tasks together. After that no task is started. */
  readonly waste: number;
}

const ALLOWANCES: Allowances = { task: 2000, character: 0.004, afterRunaway: 250, waste: 4500 };

/** A timer costs more than most tasks. So all tasks that start in the first tenth of an allowance share one. */
const BATCH_SHARE = 0.1;
/** A task that was stopped with less than this share of its CPU time used is started again. */
const FAIR_SHARE = 0.8;
/** The share that the next attempt aims to give it. */
const AIMED_SHARE = 1.1;
const MOST_ATTEMPTS = 4;
const MOST_SLOWDOWN = 40;

const RAN_AWAY: Fault = {
  code: "limit-exceeded",
  message: "Checking this took too long and was stopped.",
  hint: "Look in the schema for a pattern that repeats a repetition, such as `(a+)+`, a rule with nested loops, or thousands of branches with no `const` to tell them apart.",
};

/** The schema may be fine, so this fault says nothing about it. */
const MACHINE_BUSY: Fault = {
  code: "limit-exceeded",
  message: "Checking this was stopped, because the machine was too busy to give it enough CPU time.",
  hint: "Run the command again when the machine has less to do.",
};

const CUT_SHORT: Fault = {
  code: "limit-exceeded",
  message: "Checking this was cut short, because another check had already taken too long.",
  hint: "Fix the check that took too long, and run the command again.",
};

const TOO_DEEP: Fault = {
  code: "limit-exceeded",
  message: "Checking this was stopped, because it nests too deeply or builds a text that is too long.",
  hint: "Look in the schema for a long chain of references, and shorten it.",
};

const OVERFLOW = /call stack|Invalid (string|array) length/;

/** Thrown for a stopped task whose result has no room for a fault. */
export class RunawayError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export interface Job<Item, Result> {
  /** What a person who waits is told, such as "Checking block". The count is added. */
  readonly step?: string;
  /** It may be stopped at any point and started again. */
  run(item: Item): Result;
  stopped(item: Item, fault: Fault): Result;
  /** How many characters a task reads. It is asked again after a stop, when more may be known. */
  sizeOf?(item: Item): number;
}

/**
 * Stops a runaway: synchronous work that might never end, such as `^(a+)+$` on a long text. Only `node:vm` can
 * interrupt a regular expression, and it measures wall time. So a task that was stopped before it had used its CPU
 * time is started again with a longer timeout.
 */
export class TimeLimit {
  /** How many threads are at work. Node tells only the CPU time of the whole process, so a task counts its share. */
  busyThreads = (): number => 1;
  #wastedMs = 0;

  constructor(private readonly allowances = ALLOWANCES) {}

  /** Whether some task ran out of time. Caches that it was filling may be incomplete. */
  get hasStopped(): boolean {
    return this.#wastedMs > 0;
  }

  /** Like `items.map(job.run)`. */
  map<Item, Result>(items: readonly Item[], job: Job<Item, Result>): Result[] {
    const results: Result[] = [];
    while (results.length < items.length) {
      if (job.step !== undefined) reportProgress(job.step, results.length, items.length);
      const fault = this.#wastedMs < this.allowances.waste ? this.#advance(items, job, results) : CUT_SHORT;
      if (fault !== undefined) results.push(job.stopped(items[results.length] as Item, fault));
    }
    return results;
  }

  run<Result>(job: Job<void, Result>): Result {
    return this.map([undefined], job)[0] as Result;
  }

  /** Adds results, or says why the next item has none. */
  #advance<Item, Result>(
    items: readonly Item[],
    job: Job<Item, Result>,
    results: Result[],
  ): Fault | undefined {
    const isFirst = !this.hasStopped;
    const { task, afterRunaway, character } = this.allowances;
    const base = isFirst ? task : afterRunaway;
    const due = (): number => base + character * (job.sizeOf?.(items[results.length] as Item) ?? 0);
    const runBatch = (): void => {
      const deadline = Date.now() + base * BATCH_SHARE;
      do results.push(withinStack(job, items[results.length] as Item));
      while (results.length < items.length && Date.now() < deadline);
    };
    let slowdown = 1;
    for (let attempt = 1; ; attempt++) {
      const timeout = base * BATCH_SHARE + due() * slowdown;
      const threads = this.busyThreads();
      const usedByAllMs = processorTimeUntilStopped(runBatch, timeout);
      if (usedByAllMs === undefined || results.length === items.length) return undefined;
      const usedMs = usedByAllMs / threads;
      const hadItsTime = usedMs >= due() * FAIR_SHARE;
      if (hadItsTime || attempt === MOST_ATTEMPTS) {
        // The first stop counts as `base` even if the task was large, so that the tasks after it still run.
        this.#wastedMs += isFirst ? base : timeout;
        if (!isFirst) return CUT_SHORT;
        return hadItsTime || usedMs >= timeout * FAIR_SHARE ? RAN_AWAY : MACHINE_BUSY;
      }
      slowdown = Math.min(Math.max((AIMED_SHARE * timeout) / usedMs, 1), MOST_SLOWDOWN);
    }
  }
}

function withinStack<Item, Result>(job: Job<Item, Result>, item: Item): Result {
  try {
    return job.run(item);
  } catch (error) {
    if (error instanceof RangeError && OVERFLOW.test(error.message)) return job.stopped(item, TOO_DEEP);
    throw error;
  }
}

/** Making a context takes a millisecond, more than most batches, so one serves them all. */
let context: Context | undefined;

/** The CPU time that the work had used when it was stopped, or undefined if it finished. */
function processorTimeUntilStopped(work: () => void, timeoutMs: number): number | undefined {
  context ??= createContext();
  context.work = work;
  const before = process.cpuUsage();
  try {
    runInContext("work()", context, { timeout: Math.ceil(timeoutMs) });
    return undefined;
  } catch (error) {
    if (errorCodeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  }
}
