import { runInNewContext } from "node:vm";
import type { Fault } from "../findings/finding.js";
import { errorCodeOf } from "./system-errors.js";

/** In milliseconds of the processor's time, so that a busy machine fails nothing. */
interface Allowances {
  /** For any task, however small. */
  readonly task: number;
  /** On top of that, for each character that the task has to read. */
  readonly character: number;
  /** In place of `task` once something has run away: the run has failed, and the rest may share the cause. */
  readonly afterRunaway: number;
  /** For all the runaways together. After that no task is started. */
  readonly waste: number;
}

const ALLOWANCES: Allowances = { task: 2000, character: 0.004, afterRunaway: 250, waste: 4500 };

/** Starting a watchdog costs more than most tasks, so one watches all that start in this part of an allowance. */
const BATCH_SHARE = 0.1;
/** A task that got less than this part of its allowance was kept waiting, and is no proven runaway. */
const FAIR_SHARE = 0.4;
/** The part that the next attempt aims to give it. */
const AIMED_SHARE = 0.55;
const MOST_ATTEMPTS = 3;
const MOST_SLOWDOWN = 20;

const RAN_AWAY: Fault = {
  code: "limit-exceeded",
  message: "Checking this took too long and was stopped: a pattern or a rule runs away on it.",
  hint: "Look in the schema for a pattern that repeats a repetition, such as `(a+)+`, or a rule with nested loops.",
};

const CUT_SHORT: Fault = {
  code: "limit-exceeded",
  message: "Checking this was cut short, because another check had already run away.",
  hint: "Mend the check that took too long, and run the command again.",
};

const TOO_DEEP: Fault = {
  code: "limit-exceeded",
  message: "Checking this leads too deep, or makes too long a text.",
  hint: "Look in the schema for a long chain of references, and shorten it.",
};

const OVERFLOW = /call stack|Invalid (string|array) length/;

/** For work that has no result to carry a fault in. */
export class RunawayError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export interface Job<Item, Result> {
  /** It may be stopped at any point and started again. */
  run(item: Item): Result;
  stopped(item: Item, fault: Fault): Result;
  /** How many characters a task reads. It is asked again after a stop, when more may be known. */
  sizeOf?(item: Item): number;
}

/**
 * Stops synchronous work that runs away. Only `node:vm` can interrupt a regular expression, and it goes by the
 * clock. So a task that was stopped before it had its share of the processor is started again with more time.
 */
export class TimeLimit {
  #wastedMs = 0;

  constructor(private readonly allowances = ALLOWANCES) {}

  /** Whether some task ran out of time. What it left half done must not be built on. */
  get hasStopped(): boolean {
    return this.#wastedMs > 0;
  }

  /** Like `items.map(job.run)`. */
  map<Item, Result>(items: readonly Item[], job: Job<Item, Result>): Result[] {
    const results: Result[] = [];
    while (results.length < items.length) {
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
      const usedMs = processorTimeUntilStopped(runBatch, timeout);
      if (usedMs === undefined || results.length === items.length) return undefined;
      if (usedMs >= due() * FAIR_SHARE || attempt === MOST_ATTEMPTS) {
        // However large the first runaway was, the tasks after it get their turn.
        this.#wastedMs += isFirst ? base : timeout;
        return isFirst ? RAN_AWAY : CUT_SHORT;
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

/** Undefined if the work came to its end. */
function processorTimeUntilStopped(work: () => void, timeoutMs: number): number | undefined {
  const before = process.cpuUsage();
  try {
    runInNewContext("work()", { work }, { timeout: Math.ceil(timeoutMs) });
    return undefined;
  } catch (error) {
    if (errorCodeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  }
}
