import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { DiskStore } from "../../src/project/disk.js";
import { writeChanges } from "../../src/project/write.js";
import { TestProject } from "../support/project.js";

const change = (file, before, after) => ({ file, before, after });
const write = (project, ...changes) => writeChanges(new DiskStore(project.dir), changes);
const FILES = { "a.md": "old a", "b.md": "old b", "c.md": "old c" };
const CHANGES = [
  change("a.md", "old a", "new a"),
  change("c.md", "old c", undefined),
  change("x/y/new.md", undefined, "new"),
  change("b.md", "old b", "new b"),
];

test("files are replaced, made and deleted, and no draft is left", () => {
  const project = new TestProject(FILES);
  assert.deepEqual(write(project, ...CHANGES), []);
  assert.deepEqual(project.snapshot(), { "a.md": "new a", "b.md": "new b", "x/y/new.md": "new" });
});

test("a file keeps its mode, and a link stays a link", () => {
  const project = new TestProject(FILES);
  fs.chmodSync(project.path("a.md"), 0o750);
  fs.symlinkSync("a.md", project.path("link.md"));
  write(project, change("link.md", "old a", "new a"));
  assert.deepEqual(
    [
      project.read("a.md"),
      fs.statSync(project.path("a.md")).mode & 0o777,
      fs.readlinkSync(project.path("link.md")),
    ],
    ["new a", 0o750, "a.md"],
  );
});

test("an edit made since the file was read is kept, and the other changes are undone", () => {
  const project = new TestProject({ ...FILES, "b.md": "the user's edit" });
  const before = project.snapshot();
  assert.deepEqual(
    write(project, ...CHANGES).map(({ code, file }) => [code, file]),
    [["write-refused", "b.md"]],
  );
  assert.deepEqual([project.snapshot(), project.has("x")], [before, false]);
});

test("a change that another run has made already is no conflict", () => {
  const project = new TestProject({ ...FILES, "a.md": "new a" });
  assert.deepEqual([write(project, ...CHANGES), project.read("b.md")], [[], "new b"]);
});

for (const [call, code, reason] of [
  ["writeFileSync", "ENOSPC", /Cannot write b\.md: the disk is full/],
  ["renameSync", "EACCES", /Cannot write b\.md: permission is denied/],
]) {
  test(`${code} in the last ${call} changes nothing`, (context) => {
    const project = new TestProject(FILES);
    const fail = () => {
      throw Object.assign(new Error(code), { code });
    };
    context.mock.method(fs, call).mock.mockImplementationOnce(fail, 2);
    assert.throws(() => write(project, ...CHANGES), { name: "CannotRunError", message: reason });
    assert.deepEqual(project.snapshot(), FILES);
  });
}

test("the draft of a killed run is cleared away, and that of a live one is not", () => {
  const [dead, live] = [".schemark-99999999-ab.tmp", `.schemark-${process.ppid}-ab.tmp`];
  const project = new TestProject({ ...FILES, [dead]: "", [live]: "" });
  write(project, CHANGES[0]);
  assert.deepEqual([project.has(dead), project.has(live)], [false, true]);
});
