import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import path from "node:path";
import { globSync } from "tinyglobby";

// Node 20 expands no globs, and with no files its runner passes without running a test.
const patterns = process.argv.length > 2 ? process.argv.slice(2) : ["test/**/*.test.ts", "!test/browser/**"];
const files = globSync(patterns).filter((file) => file.endsWith(".test.ts"));

if (files.length === 0) {
  console.error(`No test file matches ${patterns.join(" ")}.`);
  process.exit(1);
}

/**
 * Node's runner starts a process for each file that it is given, and loading the source takes longer than most
 * test files do. So it is given one file for each core, and those workers share the test files between them.
 */
function writeWorkers(folder: string): string[] {
  const worker = JSON.stringify(new URL("test/worker.ts", import.meta.url).href);
  const code = `import { runShare } from ${worker};\nawait runShare(...${JSON.stringify([files.sort(), folder])});\n`;
  return Array.from({ length: Math.min(availableParallelism(), files.length) }, (_, index) => {
    const file = path.join(folder, `worker-${index + 1}.mjs`);
    writeFileSync(file, code);
    return file;
  });
}

const folder = mkdtempSync(path.join(tmpdir(), "schemark-tests-"));
const workers = writeWorkers(folder);
const flags = ["--import", "tsx", "--test", "--test-reporter=spec", `--test-concurrency=${workers.length}`];
const run = spawnSync(process.execPath, [...flags, ...workers], { stdio: "inherit" });
rmSync(folder, { recursive: true });
process.exit(run.status ?? 1);
