import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { generate, verify } from "../../src/index.js";
import { seeded } from "../support/fuzz.js";
import { TestProject } from "../support/project.js";
import { fileChange, someDocs, soundFiles } from "../support/random-project.js";

function commitAll(cwd) {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd });
  git("init", "--quiet");
  git("add", "--all");
  git("commit", "--quiet", "--no-gpg-sign", "--message", "Start");
}

/** `a/b/c.md` gives itself, `a/b`, `a` and `.`. */
const withFolders = (file) => (file === "." ? [file] : [file, ...withFolders(path.posix.dirname(file))]);

test("whatever plain verify finds in a file, verify of that file or of a folder above it finds too", async () => {
  const changes = fc.array(fileChange, { minLength: 2, maxLength: 6 });
  const property = fc.asyncProperty(someDocs, changes, fc.boolean(), async (docs, changes, hasBase) => {
    const project = new TestProject({ ...soundFiles(), ...docs });
    await generate({ cwd: project.dir });
    if (hasBase) commitAll(project.dir);
    for (const { file, text } of changes) {
      if (text === null) fs.rmSync(project.path(file), { force: true });
      else project.write(file, text);
    }
    const options = { cwd: project.dir, verbose: true, base: hasBase ? "HEAD" : undefined };
    const { findings } = await verify(options);
    for (const name of new Set(findings.flatMap(({ file }) => withFolders(file)))) {
      const named = new Set(
        (await verify({ ...options, docs: [name] })).findings.map((each) => JSON.stringify(each)),
      );
      const missed = findings.filter(
        (each) => withFolders(each.file).includes(name) && !named.has(JSON.stringify(each)),
      );
      assert.deepEqual(missed, [], `verify ${name}`);
    }
  });
  await fc.assert(property, seeded(4102, 8));
});
