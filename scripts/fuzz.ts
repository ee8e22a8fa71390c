import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";

/** The tests of the parsers written here: the block finder, markers, lenient data and returns. */
const PARSER_TESTS = [
  "test/markdown/properties.test.ts",
  "test/data/fuzz.test.ts",
  "test/contract/{law,refusals}.test.ts",
  "test/limits/fuzz.test.ts",
];

const { FUZZ_SEED = String(randomInt(2 ** 31)), FUZZ_TIMES = "20" } = process.env;
const patterns = process.argv.length > 2 ? process.argv.slice(2) : PARSER_TESTS;

console.log(`FUZZ_SEED=${FUZZ_SEED} FUZZ_TIMES=${FUZZ_TIMES}`);
const run = spawnSync(process.execPath, ["--import", "tsx", "scripts/test.ts", ...patterns], {
  stdio: "inherit",
  env: { ...process.env, FUZZ_SEED, FUZZ_TIMES },
});
process.exit(run.status ?? 1);
