import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { DOC, emptyFence, parcelSchema, SCHEMA } from "../../support/parcel.js";
import { TestProject } from "../../support/project.js";

const SETTINGS = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];

export function git(project, ...args) {
  const { status, stdout, stderr } = spawnSync(
    "git",
    [...SETTINGS.flatMap((each) => ["-c", each]), ...args],
    {
      cwd: project.dir,
      encoding: "utf8",
    },
  );
  assert.equal(status, 0, stderr);
  return stdout.trim();
}

export function commit(project) {
  if (!project.has(".git")) git(project, "init", "--initial-branch=main");
  git(project, "add", "--all");
  git(project, "commit", "--allow-empty", "--message=Change");
  return git(project, "rev-parse", "HEAD").slice(0, 7);
}

export function committed(files) {
  const project = new TestProject(files);
  commit(project);
  return project;
}

/** The parcel project at 2.1.0, generated and committed. */
export async function released(files = {}) {
  const project = new TestProject({
    "schemark.config.json": { generated: false, severity: { "example-unshown": "off" } },
    [SCHEMA]: parcelSchema(),
    [DOC]: emptyFence("example parcel"),
    ...files,
  });
  assert.deepEqual((await project.report(["generate"])).summary.errors, 0);
  commit(project);
  return project;
}

export const reword = (project, file = SCHEMA) => project.replace(file, "on the label", "on the box");
export const widen = (project, file = SCHEMA) => project.replace(file, '"minimum": 1', '"minimum": 0');
export const narrow = (project, file = SCHEMA) =>
  project.replace(file, '"type": "integer"', '"type": "integer", "maximum": 9000');

/** Asserts that a command cannot run, says why, and writes nothing. */
export async function assertRefused(project, args, reason) {
  const files = () => Object.entries(project.snapshot()).filter(([file]) => !file.startsWith(".git"));
  const before = files();
  const { exit, err } = await project.run(args);
  assert.match(err, reason);
  assert.equal(exit, 3);
  assert.deepEqual(files(), before);
}
