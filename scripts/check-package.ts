import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

/** Uses every export as a user would. It is type-checked, then run. */
const CONSUMER = `
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { ContractError, diff, generate, loadContract, verify } from "schemark";
import { defineContract } from "schemark/contract";
import remarkSchemark from "schemark/remark";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";

assert.equal((await verify()).ok, true);
assert.deepEqual((await generate()).written, []);
assert.equal((await diff({ old: "schemas/ticket.schema.json", new: "schemas/ticket.schema.json" })).verdict, "none");

const builtIns = new URL(".", import.meta.resolve("schemark/schemas/contracts/gsd-checkpoint.schema.json"));
const names = readdirSync(builtIns).map((file) => file.replace(".schema.json", ""));
assert.ok(names.length > 0);
for (const name of names) {
  const contract = await loadContract(name);
  const [example] = JSON.parse(readFileSync(new URL(name + ".schema.json", builtIns), "utf8")).examples;
  assert.deepEqual(contract.parse(contract.render(example)).data, example, name);
}

const checkpoint = await loadContract("gsd-checkpoint");
const parsed = checkpoint.parse(checkpoint.template());
// @ts-expect-error A built-in's data is typed, and its total is no string.
const total: string | undefined = parsed.data?.total;
assert.equal(total, undefined);

const flag = defineContract<{ on: boolean }>({ type: "object", properties: { on: { type: "boolean" } } });
assert.deepEqual(flag.parse(flag.render({ on: true })).data, { on: true });
assert.throws(() => defineContract({ type: "text" }), ContractError);

const file = await unified().use(remarkParse).use(remarkSchemark).use(remarkStringify).process("<!-- schemark:end -->");
assert.equal(file.messages[0]?.ruleId, "marker-invalid");
`;

const WATCH_TIMEOUT_MS = 60_000;

const scratch = mkdtempSync(path.join(tmpdir(), "schemark-package-"));
const user = path.join(scratch, "user");

function run(folder: string, command: string, ...args: string[]): void {
  console.log(`\n$ ${command} ${args.join(" ")}`);
  execFileSync(command, args, { cwd: folder, stdio: "inherit" });
}

/** The watcher's library is loaded in a way of its own in the binary, which tests of the source do not see. */
async function checkWatching(): Promise<void> {
  console.log("\n$ schemark generate --watch");
  const watcher = spawn(process.execPath, ["node_modules/schemark/dist/cli.cjs", "generate", "--watch"], {
    cwd: user,
    stdio: ["ignore", "pipe", "inherit"],
    timeout: WATCH_TIMEOUT_MS,
  });
  const schema = path.join(user, "schemas/ticket.schema.json");
  for await (const line of createInterface(watcher.stdout)) {
    console.log(line);
    if (line.includes("docs/ticket.md")) {
      watcher.kill();
      return;
    }
    writeFileSync(schema, readFileSync(schema, "utf8").replace('"priority": 2', '"priority": 1'));
  }
  throw new Error("The watcher did not bring the doc up to date.");
}

try {
  run(".", "npm", "pack", "--silent", "--pack-destination", scratch);
  const tarball = path.join(scratch, readdirSync(scratch)[0] as string);
  run(".", "npx", "publint", "run", tarball, "--strict");
  run(".", "npx", "attw", tarball, "--profile", "esm-only", "--no-definitely-typed", "--format", "ascii");

  mkdirSync(user);
  writeFileSync(path.join(user, "package.json"), "{}\n");
  run(user, "npm", "install", "--silent", "--prefer-offline", "--save-dev", tarball, "@types/node@20");
  run(user, "npx", "schemark", "init");
  run(user, "npm", "run", "verify-docs");
  run(user, "npx", "schemark", "new", "my-audit", "--pattern", "audit");
  run(user, "npx", "schemark", "site");

  writeFileSync(path.join(user, "consumer.mts"), CONSUMER);
  run(
    user,
    process.execPath,
    path.resolve("node_modules/typescript/bin/tsc"),
    "consumer.mts",
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
  );
  run(user, process.execPath, "consumer.mjs");
  await checkWatching();
  console.log("\nThe package works.");
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
