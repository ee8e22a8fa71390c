import { runInNewContext } from "node:vm";
import type { Fault } from "../findings/finding.js";
import { errorCodeOf } from "./system-errors.js";

/** Starting a watchdog costs more than most tasks, so one watches all that start within this time. */
const BATCH_MS = 250;
const PATIENT_MS = 4000;
/** Once something has run away the run has failed, and whatever shares the cause should not cost as much again. */
const IMPATIENT_MS = 250;

export const RAN_AWAY: Fault = {
  code: "limit-exceeded",
  message: "Checking this took too long and was stopped: a pattern or a rule runs away on it.",
  hint: "Look in the schema for a pattern that repeats a repetition, such as `(a+)+`, or a rule with nested loops.",
};

/** Stops synchronous work that runs away. Only `node:vm` can interrupt a regular expression. */
export class TimeLimit {
  #allowanceMs = PATIENT_MS;

  /** Like `items.map(task)`, with `stopped` giving the result of each task that had to be stopped. */
  map<Item, Result>(
    items: readonly Item[],
    task: (item: Item) => Result,
    stopped: (item: Item) => Result,
  ): Result[] {
    const results: Result[] = [];
    const runBatch = (): void => {
      const deadline = Date.now() + BATCH_MS;
      do results.push(task(items[results.length] as Item));
      while (results.length < items.length && Date.now() < deadline);
    };
    while (results.length < items.length) {
      try {
        runInNewContext("runBatch()", { runBatch }, { timeout: BATCH_MS + this.#allowanceMs });
      } catch (error) {
        if (errorCodeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
        this.#allowanceMs = IMPATIENT_MS;
        if (results.length < items.length) results.push(stopped(items[results.length] as Item));
      }
    }
    return results;
  }

  run<Result>(task: () => Result, stopped: () => Result): Result {
    return this.map([undefined], task, stopped)[0] as Result;
  }
}
