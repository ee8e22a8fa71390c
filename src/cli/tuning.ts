/** How much a function runs before V8 optimises it: thirty times V8's default. */
const WORK_BEFORE_OPTIMISING = 2_000_000;

/**
 * A run spreads a second or so over hundreds of functions. Node 20 sends each to its optimising compiler so
 * early that compiling takes as much processor time as the work. Later versions of Node do not have this problem.
 */
export function tuneForShortRun(): void {
  if (!process.versions.node.startsWith("20.")) return;
  // Once a flag has changed, Node compiles its own modules from source. This is the largest that every command loads.
  process.getBuiltinModule("node:child_process");
  process.getBuiltinModule("node:v8").setFlagsFromString(`--interrupt-budget=${WORK_BEFORE_OPTIMISING}`);
}
