import assert from "node:assert/strict";
import { test } from "node:test";
import { TestProject } from "../support/project.js";

const reply = (verdict, more = "") =>
  `Done.\n\n## KILN CHECK\n\n**Verdict:** ${verdict}\n**Load:** 12\n**Batch:** 007\n\n### Shelves\n` +
  `| Shelf | Result |\n|---|---|\n| top | ✅ even |\n| low | cold (by the door) |\n\n### To do\n- Sweep\n${more}`;
const REPLIES = { "a.md": reply("fired"), "b.md": reply("**Cracked**", "\n### Notes\nOne.\n\nTwo.\n") };

const CONSUMER = "<!-- schemark:handles kiln -->\nWait for `## KILN CHECK`.\n<!-- schemark:end -->\n";

const PROMPT = `# Inspector

Write this file:

\`\`\`markdown
# Notes on {kiln}
**By:** {name}
\`\`\`

Then answer with one of these:

\`\`\`markdown
## ALL CLEAR
**Risk:** {low | high}
**Pots:** {count}
\`\`\`

\`\`\`markdown
## STOPPED
{why you stopped}
\`\`\`
`;

test("infer drafts a contract that reads its replies", async () => {
  const project = new TestProject({ ...REPLIES, "README.md": CONSUMER });
  const { exit, out } = await project.run(["infer", "kiln", "a.md", "b.md"]);
  assert.equal(exit, 0);
  assert.match(out, /^Parsed 2 of 2 samples\.$/m);
  assert.deepEqual((await project.report(["parse", "kiln", "b.md", "--lossless"])).data, {
    verdict: "Cracked",
    load: 12,
    batch: "007",
    shelves: [
      { shelf: "top", result: "even" },
      { shelf: "low", result: "cold", resultRemark: "by the door" },
    ],
    toDo: ["Sweep"],
    notes: "One.\n\nTwo.",
  });
  assert.equal((await project.run(["parse", "kiln"], { input: reply("fired (I think)") })).exit, 2);
  assert.deepEqual((await project.report(["verify"])).findings, []);
});

test("infer makes a variant of each return in a prompt", async () => {
  const project = new TestProject({ "p.md": `\uFEFF${PROMPT.replaceAll("\n", "\r\n")}` });
  const { out } = await project.run(["infer", "kiln", "p.md"]);
  assert.match(out, /blank at p\.md:12\n.*blank at p\.md:18\nParsed 0 samples/);
  const parsed = (input) => project.report(["parse", "kiln"], { input });
  const clear = await parsed("## ALL CLEAR\n**Risk:** low\n**Pots:** 3\n");
  assert.deepEqual(clear.data, { outcome: "ALL CLEAR", risk: "low", pots: 3 });
  assert.equal((await parsed("## ALL CLEAR\n**Risk:** some\n**Pots:** 3\n")).exit, 2);
  assert.equal((await parsed("## STOPPED\nNo gas.\n")).variant, "stopped");

  await project.run(["infer", "notes", "p.md:6"]);
  assert.equal(project.read("templates/notes.md.hbs"), "# Notes on {{title}}\n\n**By:** {{by}}\n");
});

test("infer joins a section under a remark, and a continued table", async () => {
  const table = (row) => `| Shelf | Result |\n|---|---|\n| ${row} |\n`;
  const project = new TestProject({
    "a.md": `## KILN\n### Shelves (front)\n${table("top | 3 / 3")}\n${table("low | many")}`,
    "b.md": `## KILN\n### Shelves\n${table("top | 4")}`,
  });
  await project.run(["infer", "kiln", "a.md", "b.md"]);
  const { shelves } = (await project.report(["parse", "kiln", "a.md"])).data;
  assert.deepEqual(shelves, [
    { shelf: "top", result: "3 / 3" },
    { shelf: "low", result: "many" },
  ]);
});

test("infer says which samples its draft refuses", async () => {
  const project = new TestProject({ ...REPLIES, "c.md": reply("fired", reply("cracked")) });
  const { out } = await project.run(["infer", "kiln", "a.md", "b.md", "c.md"]);
  assert.match(
    out,
    /Parsed 2 of 3 samples\.\n.*\n {2}1 sample, such as c\.md:19: "## KILN CHECK" starts a second return/,
  );
});

test("infer writes nothing over a file, or from a text with no return", async () => {
  const project = new TestProject({ ...REPLIES, "plain.md": "Hello.\n", "templates/kiln.md.hbs": "Mine\n" });
  const before = project.snapshot();
  for (const [args, reason] of [
    [["kiln", "a.md"], /templates\/kiln\.md\.hbs is in the way/],
    [["oven", "a.md", "plain.md"], /plain\.md holds no return/],
    [["oven", "a.md:3"], /a\.md:3 holds no fence/],
  ]) {
    const { exit, err } = await project.run(["infer", ...args]);
    assert.equal(exit, 3);
    assert.match(err, reason);
  }
  assert.deepEqual(project.snapshot(), before);
});

const MANY = {
  "schemas/pot.json": { type: "object", required: ["size"], properties: { size: { enum: ["big"] } } },
  "templates/pot.md.hbs": "## POT\n**Size:** {{size}}\n",
  "a.md": "## POT\n**Size:** big\n",
  "b.md": "## POT\n**Size:** huge\n",
  "c.md": "## POT\n\n**Size:** tiny\n",
  "d.md": "Sorry.\n",
};
const linesOf = (out) =>
  out
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ file, ok, data }) => [file, ok, data]);

test("parse prints a line for each of many files, and the commonest reasons", async () => {
  const { exit, out, err } = await new TestProject(MANY).run([
    "parse",
    "pot",
    "d.md",
    "a.md",
    "b.md",
    "c.md",
  ]);
  assert.equal(exit, 2);
  assert.deepEqual(linesOf(out).slice(0, 2), [
    ["d.md", false, undefined],
    ["a.md", true, { size: "big" }],
  ]);
  assert.match(
    err,
    /^Parsed 1 of 4 files\.\n.*\n {2}2 files, such as b\.md:2: .*\n {2}1 file, such as d\.md:1: /,
  );
});

test("parse goes on past a missing file, and has a report for many", async () => {
  const project = new TestProject(MANY);
  const { exit, out } = await project.run(["parse", "pot", "gone.md", "a.md", "--get", "/size"]);
  assert.equal(exit, 3);
  assert.deepEqual(linesOf(out), [
    ["gone.md", false, undefined],
    ["a.md", true, "big"],
  ]);
  const { results, findings } = await project.report(["parse", "pot", "a.md", "b.md"]);
  assert.deepEqual(results, [
    { file: "a.md", ok: true, data: { size: "big" } },
    { file: "b.md", ok: false },
  ]);
  assert.deepEqual(
    findings.map(({ file, line }) => [file, line]),
    [["b.md", 2]],
  );
});
