import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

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

/** Bundled for a browser, then run. */
const BROWSER_CONSUMER = `
import { defineContract } from "schemark/contract";

const flag = defineContract({ type: "object", properties: { on: { type: "boolean" } } });
if (flag.parse(flag.render({ on: true })).data.on !== true) throw new Error("The bundled contract is broken.");
`;

/** What the consumer imports, apart from Schemark. */
const CONSUMER_PACKAGES = ["@types/node@20", "remark-parse@11", "remark-stringify@11", "unified@11"];

const MOST_INSTALLED_MB = 50;
const BLOCK_BYTES = 512;
const WATCH_TIMEOUT_MS = 60_000;

const scratch = mkdtempSync(path.join(tmpdir(), "schemark-package-"));
const user = path.join(scratch, "user");

function run(folder: string, command: string, ...args: string[]): void {
  console.log(`\n$ ${command} ${args.join(" ")}`);
  execFileSync(command, args, { cwd: folder, stdio: "inherit" });
}

function install(folder: string, ...packages: string[]): void {
  if (!existsSync(folder)) {
    mkdirSync(folder);
    writeFileSync(path.join(folder, "package.json"), "{}\n");
  }
  run(
    folder,
    "npm",
    "install",
    "--loglevel=error",
    "--no-audit",
    "--prefer-offline",
    "--save-dev",
    ...packages,
  );
}

/** Counts whole blocks on the disk, as `du` does. */
function checkSize(): void {
  const folder = path.join(user, "node_modules");
  const bytes = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => lstatSync(path.join(folder, file)))
    .map(({ size, blocks }) => Math.max(size, blocks * BLOCK_BYTES))
    .reduce((sum, size) => sum + size);
  const megabytes = bytes / 1e6;
  console.log(`\nInstalled with its dependencies, the package takes ${megabytes.toFixed(1)} MB.`);
  assert.ok(megabytes <= MOST_INSTALLED_MB, `The limit is ${MOST_INSTALLED_MB} MB.`);
}

function checkLicences(): void {
  const notices = readFileSync(
    path.join(user, "node_modules/schemark/dist/THIRD-PARTY-LICENSES.txt"),
    "utf8",
  );
  for (const name of ["ajv-draft-04", "handlebars", "micromark", "shiki"])
    assert.match(notices, new RegExp(`^${name} \\d`, "m"));
}

/** Shiki is bundled and its grammars are installed, so only an installed package shows that they fit together. */
function checkSite(): void {
  run(user, "npx", "schemark", "site");
  const pages = readdirSync(path.join(user, "site"), { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".html"),
  );
  const hasColours = (page: string): boolean =>
    readFileSync(path.join(user, "site", page), "utf8").includes('class="t-string"');
  assert.ok(pages.some(hasColours), "No code in the site is highlighted.");
}

async function checkBrowserBundle(): Promise<void> {
  await build({
    stdin: { contents: BROWSER_CONSUMER, resolveDir: user },
    outfile: path.join(user, "browser.js"),
    bundle: true,
    platform: "browser",
  });
  run(user, process.execPath, "browser.js");
}

/** npm builds such a package itself, from the files that git has. A copy is committed, so uncommitted work counts too. */
function checkInstallFromGit(): void {
  const repository = path.join(scratch, "repository");
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  for (const file of listed.split("\0").filter((name) => existsSync(name)))
    cpSync(file, path.join(repository, file));
  const author = ["-c", "user.name=Package test", "-c", "user.email=test@example.com"];
  run(repository, "git", "init", "--quiet");
  run(repository, "git", "add", "--all");
  run(repository, "git", ...author, "commit", "--quiet", "--no-gpg-sign", "--message", "Copy");

  const folder = path.join(scratch, "user-of-git");
  install(folder, `git+${pathToFileURL(repository)}`);
  run(folder, "npx", "schemark", "init");
  run(folder, "npm", "run", "verify-docs");
  assert.ok(existsSync(path.join(folder, "node_modules/schemark/dist/types/index.d.ts")));
}

/** Tests of the source do not see whether the bundled watcher works. */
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

  install(user, tarball);
  checkSize();
  checkLicences();
  run(user, "npx", "schemark", "init");
  run(user, "npm", "run", "verify-docs");
  run(user, "npx", "schemark", "new", "my-audit", "--pattern", "audit");
  checkSite();
  await checkBrowserBundle();

  install(user, ...CONSUMER_PACKAGES);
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
  checkInstallFromGit();
  console.log("\nThe package works.");
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
