import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { depot, emptyFence } from "../support/parcel.js";
import { TestProject } from "../support/project.js";

const PATTERNS = readdirSync(new URL("../../templates/scaffolds/patterns", import.meta.url));
const CONFIG = "schemark.config.json";

async function start(project: TestProject, name = "stock-check", pattern = "audit"): Promise<string> {
  const { exit, out, err } = await project.run(["new", name, "--pattern", pattern]);
  assert.equal(exit, 0, err);
  return out;
}

async function assertClean(project: TestProject): Promise<void> {
  assert.deepEqual((await project.report(["verify"])).findings, []);
}

async function assertRefused(project: TestProject, args: string[], message: RegExp): Promise<void> {
  const before = project.snapshot();
  const { exit, err } = await project.run(["new", ...args]);
  assert.equal(exit, 3);
  assert.match(err, message);
  assert.deepEqual(project.snapshot(), before);
}

test("every pattern passes verify with no finding, and the help names it", async () => {
  const project = new TestProject();
  const { out: help } = await project.run(["new", "--help"]);
  assert.equal(PATTERNS.length, 6);
  for (const pattern of PATTERNS) {
    await start(project, `my-${pattern}`, pattern);
    assert.match(help, new RegExp(`agent does:[\\s\\S]*\\b${pattern}\\b`));
  }
  await assertClean(project);
  assert.equal(project.has("generated"), false);
});

test("every example of every pattern is read back from its Markdown, and routed", async () => {
  const project = new TestProject();
  for (const pattern of PATTERNS) {
    await start(project, pattern, pattern);
    for (const example of JSON.parse(project.read(`schemas/${pattern}.schema.json`)).examples) {
      const { out: input } = await project.run(["render", pattern], { input: JSON.stringify(example) });
      const { data, next } = await project.report(["parse", pattern, "--strict"], { input });
      assert.deepEqual(data, example);
      assert.match(next, /^[a-z-]+$/);
    }
  }
});

test("the page is filled in, and the output names each file", async () => {
  const project = new TestProject();
  const out = await start(project);
  const files = ["docs/stock-check.md", "schemas/stock-check.schema.json", "templates/stock-check.md.hbs"];
  assert.deepEqual(Object.keys(project.snapshot()), files);
  for (const file of files) assert.ok(out.includes(`Wrote ${file}\n`));
  assert.match(project.read("docs/stock-check.md"), /^# Stock check\n[\s\S]*```markdown\n## SECURED\n/);
});

test("the JSON report lists each file that was written, once", async () => {
  const project = new TestProject({ [CONFIG]: { generated: "generated" } });
  const { exit, ok, written } = await project.report(["new", "stock", "--pattern", "audit"]);
  const created = Object.keys(project.snapshot()).filter((file) => file !== CONFIG);
  assert.deepEqual([exit, ok, written.toSorted()], [0, true, created]);
});

test("a generated folder that exists, or that the config names, is kept up to date", async () => {
  for (const project of [new TestProject(), new TestProject({ [CONFIG]: { generated: "generated" } })]) {
    await start(project, "first");
    if (!project.has("generated")) await project.run(["generate"]);
    await start(project, "second", "gaps");
    assert.ok(project.has("generated/types/second.ts"));
    await assertClean(project);
  }
});

test("the files go where the config looks, from any folder of the project", async () => {
  const config = { schemas: ["api/*/*.yaml"], docs: ["README.md", "./manual/**/*.md"], templates: "prompts" };
  const project = new TestProject({ [CONFIG]: config, "src/a.ts": "" });
  await project.run(["new", "prüfung", "--pattern", "verify"], { cwd: "src" });
  for (const file of ["api/prüfung/prüfung.schema.yaml", "manual/prüfung.md", "prompts/prüfung.md.hbs"]) {
    assert.ok(project.has(file), file);
  }
  await assertClean(project);
});

test("a config whose globs can match no new file gets it added, and keeps its comments", async () => {
  const project = new TestProject({ [CONFIG]: '{\n  // One page.\n  "docs": ["README.md"]\n}\n' });
  assert.match(await start(project), /Added to "docs" in schemark.config.json/);
  assert.equal(
    project.read(CONFIG),
    '{\n  // One page.\n  "docs": ["README.md", "docs/stock-check.md"]\n}\n',
  );
  await assertClean(project);
});

test("other docs are left alone, and a broken schema elsewhere does not stop it", async () => {
  const drifted = emptyFence("example parcel");
  const project = depot(drifted, { [CONFIG]: { generated: "generated" } });
  await start(project, "first");
  assert.equal(project.read("docs/parcels.md"), drifted);
  project.write("schemas/broken.json", "{");
  assert.match(await start(project, "second"), /Left generated\/ as it was/);
  assert.match(project.read("docs/second.md"), /## SECURED/);
});

test("samples and versions of other schemas do not stop it", async () => {
  const project = new TestProject({
    [CONFIG]: {
      samples: [{ files: "samples/*.json", schema: "kiln" }],
      versions: [{ schemas: "schemas/kiln.json", in: "$id" }],
    },
    "schemas/kiln.json": { $id: "https://example.com/1.0.0/kiln.json", type: "object" },
    "samples/a.json": {},
  });
  await start(project);
  assert.match(project.read("docs/stock-check.md"), /## SECURED/);
  await assertClean(project);
});

test("nothing is overwritten or given a namesake", async () => {
  for (const file of [
    "schemas/stock.schema.json",
    "schemas/old/Stock.yaml",
    "templates/stock.md.hbs",
    "docs/stock.md",
  ]) {
    await assertRefused(
      new TestProject({ [file]: "{}" }),
      ["stock", "--pattern", "audit"],
      new RegExp(`${file} is in the way`),
    );
  }
  const project = new TestProject({ "templates/agents/stock.md.hbs": "## STOCK" });
  await assertRefused(project, ["stock", "--pattern", "audit"], /template for "stock" already/);
});

test("a bad name or pattern is refused with the remedy", async () => {
  const project = new TestProject({ [CONFIG]: { docs: ["docs/*.md", "!docs/draft-*"] } });
  for (const name of ["../up", "a/b", "a.b", "two words", '"', ""]) {
    await assertRefused(project, [name, "--pattern", "audit"], /cannot be the name/);
  }
  await assertRefused(project, ["stock"], /audit, checkpoint, document, gaps, research or verify/);
  await assertRefused(project, ["stock", "--pattern", "reserch"], /research/);
  await assertRefused(project, ["draft-one", "--pattern", "audit"], /excludes docs\/draft-one.md/);
});
