/** How much a function runs before V8 optimises it, in Node 20. */
const DEFAULT_BUDGET = 67_584;
const TUNED_BUDGET = 30 * DEFAULT_BUDGET;

let isTuned = false;

/**
 * A run spreads a second or so over hundreds of functions. Node 20 sends each to its optimising compiler so
 * early that compiling takes as much processor time as the work. Later versions of Node do not have this problem.
 */
export function tuneForShortRun(): void {
  if (!process.versions.node.startsWith("20.")) return;
  // Once a flag has changed, Node compiles its own modules from source. This is the largest that every command loads.
  process.getBuiltinModule("node:child_process");
  resumeTuning();
}

/**
 * A new thread starts in half the time while V8's flags have their defaults. So we put them back, and that thread calls
 * `resumeTuning`: the flags are the whole process's. False if there was no tuning, as in a program that uses the library.
 */
export function pauseTuning(): boolean {
  if (isTuned) setBudget(DEFAULT_BUDGET);
  return isTuned;
}

export function resumeTuning(): void {
  setBudget(TUNED_BUDGET);
  isTuned = true;
}

function setBudget(budget: number): void {
  process.getBuiltinModule("node:v8").setFlagsFromString(`--interrupt-budget=${budget}`);
}
