import { spawnSync } from "node:child_process";
import { globSync } from "tinyglobby";

// Node 20 expands no globs, and with no files its runner passes without running a test.
const patterns = process.argv.length > 2 ? process.argv.slice(2) : ["test/**/*.test.ts", "!test/browser/**"];
const files = globSync(patterns).filter((file) => file.endsWith(".test.ts"));

if (files.length === 0) {
  console.error(`No test file matches ${patterns.join(" ")}.`);
  process.exit(1);
}

const run = spawnSync(process.execPath, ["--import", "tsx", "--test", ...files.sort()], { stdio: "inherit" });
process.exit(run.status ?? 1);
