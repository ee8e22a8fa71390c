import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { parse } from "yaml";
import { ownSource } from "../../src/project/package-manager.js";
import { renameWithRetries } from "../../src/project/rename.js";
import { DOC, depot, emptyFence, marked, SCHEMA } from "../support/parcel.js";
import { TestProject } from "../support/project.js";
import { git } from "../workflows/versions/support.js";

const workflowIn = (project, file) => parse(project.read(file));
const stepsOf = (workflow) => Object.values(workflow.jobs)[0].steps;

for (const [name, files, install, run, add] of [
  ["npm", { "package-lock.json": "" }, "npm ci", "node_modules/.bin/schemark", "npm install --save-dev"],
  ["a pnpm workspace", { "pnpm-workspace.yaml": "" }, "pnpm install", "pnpm exec schemark", "pnpm add -D -w"],
  ["Yarn", { "yarn.lock": "", ".yarnrc.yml": "" }, "yarn install", "yarn schemark", "yarn add -D"],
  ["Bun", { "bun.lock": "" }, "bun install --frozen-lockfile", "bun run schemark", "bun add -D"],
]) {
  test(`with ${name}, the workflows run the installed copy, and init names this one's source`, async () => {
    const project = new TestProject({ "package.json": {}, ...files });
    const { out } = await project.run(["init", "--pages"]);
    assert.ok(out.includes(`\n  ${add} `) && out.includes(`schemark@${ownSource()}`), out);
    for (const file of ["schemark.yml", "schemark-pages.yml"]) {
      const steps = stepsOf(workflowIn(project, `.github/workflows/${file}`));
      const [first, ...others] = steps.flatMap((step) => step.run ?? []);
      assert.ok(first.includes(install), first);
      assert.deepEqual(
        [...new Set(others.map((command) => command.replace(/ (verify|site) .*/, "")))],
        [run],
      );
      assert.equal(steps[0].with.submodules, "recursive");
      assert.equal(
        steps.some(({ uses }) => uses?.includes("setup-bun")),
        name === "Bun",
      );
    }
  });
}

test("a package in a workspace installs from the lock file above it", async () => {
  const project = new TestProject({ ".git/HEAD": "", "package-lock.json": "", "apps/shop/package.json": {} });
  await project.run(["init"], { cwd: "apps/shop" });
  const steps = stepsOf(workflowIn(project, "apps/shop/.github/workflows/schemark.yml"));
  assert.equal(steps[2].run, "npm ci --prefix ../..");
  assert.equal(steps.at(-1).run, "../../node_modules/.bin/schemark verify --format github");
});

test("without a package.json, the new one names this copy's source", async () => {
  const project = new TestProject();
  assert.match((await project.run(["init"])).out, /\n {2}npm install\n[\s\S]*CI cannot reach /);
  assert.equal(JSON.parse(project.read("package.json")).devDependencies.schemark, ownSource());
});

test("a copy's source is what installed it, or else its own folder", () => {
  const url = "git+https://code.example.com/schemark.git#v2";
  const project = new TestProject({
    "cache/package.json": { dependencies: { schemark: url } },
    "shop/package.json": { devDependencies: { schemark: "file:../schemark.tgz" } },
  });
  assert.equal(ownSource(project.path("cache/node_modules/.pnpm/schemark@1/node_modules/schemark")), url);
  assert.equal(ownSource(project.path("shop/node_modules/schemark")), `file:${project.path("schemark.tgz")}`);
  assert.equal(ownSource(project.path("clone")), `file:${project.path("clone")}`);
});

test("the workflows follow the default branch", async () => {
  const branchesAfterInit = async (...command) => {
    const project = new TestProject();
    git(project, "init", "--initial-branch=trunk");
    if (command.length > 0) git(project, ...command);
    await project.run(["init", "--pages"]);
    return workflowIn(project, ".github/workflows/schemark-pages.yml").on.push.branches;
  };
  assert.deepEqual(await branchesAfterInit(), ["main", "master", "trunk"]);
  assert.deepEqual(
    await branchesAfterInit("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop"),
    ["develop"],
  );
});

test("the commit hook runs on every commit, and only what is installed", () => {
  const [hook] = parse(fs.readFileSync(".pre-commit-hooks.yaml", "utf8"));
  const runIn = (files) => {
    const project = new TestProject(files);
    for (const file of Object.keys(files)) fs.chmodSync(project.path(file), 0o755);
    const env = { PATH: `${project.path("bin")}:/bin` };
    const { status, stdout } = spawnSync(hook.entry, {
      cwd: project.dir,
      env,
      shell: true,
      encoding: "utf8",
    });
    return [status, stdout];
  };
  const echo = (name) => `#!/bin/sh\necho ${name} "$@"\n`;
  assert.equal(hook.always_run, true);
  assert.deepEqual(runIn({ "node_modules/.bin/schemark": echo("local") }), [0, "local verify\n"]);
  assert.deepEqual(runIn({ ".pnp.cjs": "", "bin/yarn": echo("yarn") }), [0, "yarn schemark verify\n"]);
  assert.deepEqual(runIn({ "bin/npx": echo("npx") }), [127, ""]);
});

test("for CI, each message says its place, and two findings at one place have two names", async () => {
  const project = depot(
    marked("check parcel partial", { stops: [] }) + marked("check parcel", { stops: [] }),
  );
  const github = (await project.run(["verify", "--format", "github"])).out;
  assert.match(github, /^::error file=docs\/parcels\.md,line=9,[^\n]*::docs\/parcels\.md:9:1: /);
  const junit = (await project.run(["verify", "--format", "junit"])).out;
  const names = Array.from(junit.matchAll(/<testcase [^>]* name="([^"]*)"/g), ([, name]) => name);
  assert.deepEqual(names.slice(0, 2), [`data-invalid ${DOC}:9:1`, `data-invalid ${DOC}:9:1 (2)`]);
});

test("in a checkout with CRLF, changed and new generated files have CRLF", async () => {
  const project = depot(emptyFence("example parcel"));
  await project.run(["generate"]);
  for (const file of Object.keys(project.snapshot()))
    project.write(file, project.read(file).replaceAll("\n", "\r\n"));
  project.replace(SCHEMA, '"lost"\r\n  ]\r\n}', '"gone"\r\n  ]\r\n}');
  assert.equal((await project.run(["bump", "parcel", "major"])).exit, 0);
  assert.ok(project.has("generated/examples/parcel.gone.json"));
  const withBareLineFeed = Object.entries(project.snapshot()).filter(([, text]) => /(?<!\r)\n/.test(text));
  assert.deepEqual(withBareLineFeed, []);
});

test("on Windows, a rename over a file that is in use is tried again", (context) => {
  const project = new TestProject({ a: "new", b: "old" });
  const busy = () => {
    throw Object.assign(new Error("In use."), { code: "EBUSY" });
  };
  const { mock } = context.mock.method(fs, "renameSync");
  for (const call of [0, 1, 2]) mock.mockImplementationOnce(busy, call);
  assert.throws(() => renameWithRetries(project.path("a"), project.path("b"), "linux"), /In use/);
  renameWithRetries(project.path("a"), project.path("b"), "win32");
  assert.equal(project.read("b"), "new");
});
