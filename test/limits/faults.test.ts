import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { DOC, depot, emptyFence, lost, SCHEMA, sent } from "../support/parcel.js";
import { fenced, placed, TestProject } from "../support/project.js";
import { narrow, released } from "../workflows/versions/support.js";

const OTHER_DOC = "docs/more.md";

const filesOf = (project) =>
  Object.fromEntries(Object.entries(project.snapshot()).filter(([file]) => !file.startsWith(".git")));

/** Calls `observe` just before each file is put in place. */
function beforeEachRename(context, observe) {
  const rename = fs.renameSync;
  let count = 0;
  return context.mock.method(fs, "renameSync", (from, to) => {
    observe(count++);
    rename(from, to);
  }).mock;
}

const JOBS = {
  async generate() {
    const project = depot(emptyFence("example parcel"), { [OTHER_DOC]: emptyFence("example parcel pick=1") });
    await project.run(["generate"]);
    project.replace(SCHEMA, '"sent",\n    "lost"\n  ]\n}', '"posted",\n    "lost"\n  ]\n}');
    project.replace(SCHEMA, "PX-7", "PX-1");
    project.replace(SCHEMA, "PX-9", "PX-2");
    return project;
  },
  async "bump parcel"() {
    const project = await released({
      "schemark.config.json": { severity: { "example-unshown": "off" } },
      [OTHER_DOC]: `<!-- schemark:check parcel -->\n${fenced(lost)}`,
    });
    narrow(project);
    return project;
  },
  "adopt --write --lift": async () =>
    depot(`# A\n\n${fenced({ ...sent, code: "PX-3" })}`, { [OTHER_DOC]: `# B\n\n${fenced(lost)}` }),
};

for (const [command, prepare] of Object.entries(JOBS)) {
  const args = command.split(" ");

  test(`${command}, killed before any write, leaves whole files and a job that the next run finishes`, async (context) => {
    const project = await prepare();
    const before = filesOf(project);
    const killed = [];
    const renames = beforeEachRename(context, () => {
      killed.push(new TestProject());
      fs.cpSync(project.dir, killed.at(-1).dir, { recursive: true });
    });
    assert.equal((await project.run(args)).exit, 0);
    renames.restore();
    const after = filesOf(project);
    assert.ok(killed.length >= 3);
    for (const [count, copy] of killed.entries()) {
      for (const [file, text] of Object.entries(filesOf(copy))) {
        if (!/\.tmp$|manifest/.test(file)) assert.ok([before[file], after[file]].includes(text), file);
      }
      const { exit, out, err } = await copy.run(args);
      assert.equal(exit, 0, `after ${count} writes: ${out}${err}`);
      assert.deepEqual(filesOf(copy), after, `after ${count} writes`);
    }
  });

  test(`${command} changes nothing if any one write fails`, async (context) => {
    const project = await prepare();
    const before = filesOf(project);
    for (let failing = 0; ; failing++) {
      const renames = beforeEachRename(context, (count) => {
        if (count === failing) throw Object.assign(new Error("full"), { code: "ENOSPC" });
      });
      const { exit, err } = await project.run(args);
      renames.restore();
      if (exit === 0) return assert.ok(failing >= 3);
      assert.match(err, /the disk is full/);
      assert.deepEqual([exit, filesOf(project)], [3, before]);
    }
  });

  test(`${command} keeps an edit made while it writes`, async (context) => {
    const project = await prepare();
    const edited = { ...filesOf(project), [DOC]: "Mine.\n" };
    beforeEachRename(context, (count) => count === 0 && project.write(DOC, "Mine.\n"));
    const { exit, out, err } = await project.run(args);
    assert.match(out + err, /docs\/parcels\.md changed during the run/);
    assert.deepEqual([exit === 0, filesOf(project)], [false, edited]);
  });
}

test("if the changes cannot be undone either, the run says that some were made", async (context) => {
  const project = await JOBS.generate();
  const renames = beforeEachRename(context, (count) => {
    if (count > 1) throw Object.assign(new Error("read-only"), { code: "EROFS" });
  });
  const { exit, err } = await project.run(["generate"]);
  renames.restore();
  assert.equal(exit, 3);
  assert.match(err, /the file system is read-only.*\n.*Some files were changed/);
  await project.run(["generate"]);
  assert.deepEqual(await project.errors(), []);
});

test("no link, reference or partial leads a read or a write out of the project", async () => {
  const outside = new TestProject({
    "private.json": { const: "hidden", examples: ["hidden"] },
    "private.hbs": "hidden",
    "private.md": emptyFence("example parcel"),
  });
  const before = outside.snapshot();
  const up = `../../${outside.dir.split(/[\\/]/).pop()}`;
  const ways = {
    "ref-unresolved": (project) => project.write("schemas/a.json", { $ref: `${up}/private.json` }),
    "template-invalid": (project) =>
      project.write("templates/layouts/reference.hbs", `{{> [../${up}/private]}}`),
    "file-unreadable": (project) => fs.symlinkSync(outside.path("private.md"), project.path("docs/link.md")),
    "write-refused"(project) {
      fs.mkdirSync(project.path("generated/types"), { recursive: true });
      fs.symlinkSync(outside.path("new.ts"), project.path("generated/types/parcel.ts"));
    },
  };
  for (const [code, arrange] of Object.entries(ways)) {
    const project = depot(emptyFence("example parcel"));
    arrange(project);
    const report = await project.report(["generate"]);
    assert.deepEqual(
      placed(report).map((place) => place.split(" ")[0]),
      [code],
    );
    assert.doesNotMatch(JSON.stringify([report, project.snapshot()]), /hidden/);
    assert.deepEqual(outside.snapshot(), before);
  }
});

test("a user's text stays text in every format", async () => {
  const text = "\u001b[2J\u202e\n::error::x ##[group] ]]><evil>";
  const project = depot(`<!-- schemark:check parcel -->\n${fenced({ ...sent, state: text, [text]: 1 })}`);
  for (const format of ["text", "github", "sarif", "junit", "json"]) {
    const { exit, out } = await project.run(["verify", "--format", format]);
    assert.equal(exit, 1);
    assert.doesNotMatch(out.replaceAll("\n", ""), /\p{Cc}|\u202e|##\[/u, format);
    assert.doesNotMatch(out, format === "junit" ? /<evil>|\]\]>/ : /^\s*::error::x/m, format);
  }
});
