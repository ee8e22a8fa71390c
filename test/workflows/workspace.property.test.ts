import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { openProject } from "../../src/project/project.js";
import { generateProject } from "../../src/workflows/generate.js";
import { verifyProject } from "../../src/workflows/verify.js";
import { Workspace } from "../../src/workflows/workspace/workspace.js";
import { seeded } from "../support/fuzz.js";
import { TestProject } from "../support/project.js";
import { fileChange, someDocs, soundFiles } from "../support/random-project.js";

const step = fc.record({
  change: fileChange,
  isSaved: fc.boolean(),
  run: fc.constantFrom("verify", "verify", "generate", "docs/a.md", "docs/b.md", "guide/d.md"),
});

function save(project, { file, text }) {
  if (text === null) fs.rmSync(project.path(file), { force: true });
  else project.write(file, text);
}

/** The report as JSON, or why there is none. */
const settled = (run, project) =>
  run.then(
    (report) => JSON.parse(JSON.stringify(report)),
    (error) => {
      assert.equal(error.name, "CannotRunError", error.stack);
      return error.message.replace(project.dir, "");
    },
  );

test("after any edits, creations and deletions, a workspace gives what a cold run gives", async () => {
  const property = fc.asyncProperty(
    someDocs,
    fc.array(step, { minLength: 8, maxLength: 14 }),
    async (docs, steps) => {
      // The second project has the unsaved texts on its disk.
      const [warm, cold] = [1, 2].map(() => new TestProject({ ...soundFiles(), ...docs }));
      const workspace = new Workspace({ cwd: warm.dir });
      const unsaved = new Map();
      const saveInWarm = (change) => {
        save(warm, change);
        workspace.dropText(change.file);
        unsaved.delete(change.file);
      };
      const compare = async (run) => {
        if (run === "generate") {
          for (const change of unsaved.values()) saveInWarm(change);
          const report = await settled(workspace.run(generateProject), warm);
          assert.deepEqual(report, await settled(generateProject(openProject({ cwd: cold.dir })), cold));
          assert.deepEqual(warm.snapshot(), cold.snapshot());
        }
        const options = { verbose: true, docs: run.endsWith(".md") ? [run] : [] };
        assert.deepEqual(
          await settled(workspace.verify(options), warm),
          await settled(verifyProject(openProject({ cwd: cold.dir }), options), cold),
        );
      };

      await compare("generate");
      for (const { change, isSaved, run } of steps) {
        save(cold, change);
        // A config and a generated folder count from when they are first saved, and only a disk holds binary data.
        const isFirst = !warm.has(change.file) && /^(schemark|generated)/.test(change.file);
        const mustBeSaved = isFirst || change.text?.includes("\0");
        if (isSaved || mustBeSaved || change.text === null) saveInWarm(change);
        else {
          workspace.setText(change.file, change.text);
          unsaved.set(change.file, change);
        }
        await compare(run);
      }
    },
  );
  await fc.assert(property, { ...seeded(4101, 8), endOnFailure: true });
});
