import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { DOC, depot, marked, SCHEMA, sent } from "../support/parcel.js";
import { placed } from "../support/project.js";

const SOUND = marked("check parcel", sent);
const WRONG = marked("check parcel", { ...sent, grams: 0 });
const CONFIG = "schemark.config.json";

const warningsOf = async (project, ...names) => placed(await project.report(["verify", ...names]), "warning");

test("naming a generated file, or any folder above it, finds its drift", async () => {
  const project = depot(SOUND, { [CONFIG]: { generated: "docs/api" } });
  await project.run(["generate"]);
  project.write("docs/api/types/parcel.ts", "export {};\n");
  fs.rmSync(project.path("docs/api/reference/parcel.md"));
  const stale = [
    "generated-stale docs/api/reference/parcel.md:1:1",
    "generated-stale docs/api/types/parcel.ts:1:1",
  ];
  for (const name of [
    ".",
    "docs/",
    "docs/api/types",
    "docs/api/types/parcel.ts",
    "docs/api/reference/parcel.md",
  ])
    assert.deepEqual(await project.errors(name), stale, name);
  assert.deepEqual(await project.errors(DOC), []);
  assert.match(
    (await project.run(["verify", "docs/api/types/other.ts"])).err,
    /no file docs\/api\/types\/other\.ts/,
  );
});

test("a folder of docs is checked alone, though it holds JSON that is no schema", async () => {
  const project = depot(SOUND, { "docs/sidebar.json": {}, "schemas/dead.json": { $ref: "gone.json" } });
  assert.deepEqual(await project.errors("docs"), []);
  project.write("README.md", marked("check docs/sidebar.json", {}));
  project.write("docs/sidebar.json", { type: "objet" });
  assert.ok((await project.errors("docs")).includes("schema-invalid docs/sidebar.json:2:11"));
});

test("a named file that nothing checks gets a warning, and the run still passes", async () => {
  const unchecked = ["NOTES.md", "package.json", "src/app.ts", "templates/mail.hbs"];
  const project = depot(SOUND, {
    ...Object.fromEntries(unchecked.map((file) => [file, "{}\n"])),
    [CONFIG]: {},
  });
  for (const file of unchecked) {
    const report = await project.report(["verify", file]);
    assert.deepEqual([report.exit, placed(report, "warning")], [0, [`file-unchecked ${file}:1:1`]]);
  }
  assert.deepEqual(await warningsOf(project, DOC, SCHEMA, CONFIG), []);
});

test("a named doc outside the globs is checked, also beside a schema or through its folder", async () => {
  const project = depot(SOUND, { "guide/intro.md": WRONG });
  for (const names of [["guide/intro.md"], ["guide/intro.md", SCHEMA], ["guide"]])
    assert.deepEqual(await project.errors(...names), ["data-invalid guide/intro.md:7:12"], names.join());
});

for (const isInGit of [false, true]) {
  test(`a doc with markers that the globs miss gets a warning, ${isInGit ? "in" : "outside"} git`, async () => {
    const project = depot(SOUND, {
      [CONFIG]: { docs: ["docs/**/*.md", "!**/drafts"] },
      ".github/Notes.MD": `# Notes\n\n${SOUND}`,
      "docs/other.markdown": WRONG,
      "guide/été.md": Buffer.from(`\uFEFF${SOUND}`, "utf16le"),
      ".gitignore": "build\n",
      "build/copy.md": SOUND,
      "guide/drafts/idea.md": SOUND,
      "guide/ignored.md": marked("ignore", {}),
      "guide/linked.md": SOUND,
      "guide/quoted.md": `~~~markdown\n${SOUND}~~~\n`,
      "node_modules/other/README.md": SOUND,
      "packages/inner/README.md": SOUND,
      [`packages/inner/${CONFIG}`]: {},
    });
    fs.symlinkSync("../guide/linked.md", project.path("docs/linked.md"));
    if (isInGit) {
      for (const args of [
        ["init", "--quiet"],
        ["add", "--all"],
      ])
        execFileSync("git", args, { cwd: project.dir });
      project.write("untracked.md", SOUND);
    }
    const report = await project.report(["verify"]);
    const files = [".github/Notes.MD:3:1", "docs/other.markdown:1:1", "guide/été.md:1:1"];
    assert.deepEqual(
      [report.exit, placed(report, "warning")],
      [0, files.map((file) => `doc-unlisted ${file}`)],
    );
    assert.deepEqual(await warningsOf(project, "docs"), ["doc-unlisted docs/other.markdown:1:1"]);
  });
}

test("a shared file without $schema has the same draft, whichever doc is named", async () => {
  const referrer = ($schema) => ({ $schema, properties: { size: { $ref: "../common/size.json" } } });
  const project = depot(SOUND, {
    "common/size.json": { maximum: 5, exclusiveMaximum: true },
    "schemas/early.json": referrer("http://json-schema.org/draft-04/schema#"),
    "schemas/late.json": referrer("https://json-schema.org/draft/2020-12/schema"),
    "docs/a.md": marked("check early", { size: 1 }),
    "docs/b.md": marked("check late", { size: 5 }),
  });
  const expected = ["data-invalid docs/b.md:4:11"];
  assert.deepEqual([await project.errors(), await project.errors("docs/b.md")], [expected, expected]);
});
