import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { format } from "prettier";
import { emptyFence } from "../support/parcel.js";
import { placed, TestProject } from "../support/project.js";

const DOC = "docs/kiln.md";
const text = { type: "string" };
const kiln = (note = "keep shut") => ({
  title: "Kiln",
  type: "object",
  required: ["format", "site"],
  properties: {
    format: { const: "kiln.v" },
    site: { ...text, pattern: "^[a-z.]+$" },
    fuel: { enum: ["gas.low", "wood"] },
    note: { ...text, "x-placeholder": "{what *really* happened}" },
    shelves: {
      type: "array",
      items: { type: "object", properties: { load: text, height: { type: "integer" } } },
    },
  },
  examples: [
    { format: "kiln.v", site: "north.yard", fuel: "wood", note, shelves: [{ load: "a b", height: 3 }] },
  ],
});
const variant = (state, fuel) => ({
  "x-variant": state,
  type: "object",
  required: ["state"],
  properties: { state: { const: state }, fuel: { enum: [fuel, "none.left"] } },
});
const firing = { title: "Firing", oneOf: [variant("lit", "gas.low"), variant("cold", "oil.low")] };

async function generated(marker, schema, files = {}) {
  const project = new TestProject({
    "schemark.config.json": { generated: false },
    "schemas/kiln.json": schema,
    [DOC]: emptyFence(marker, "markdown"),
    ...files,
  });
  assert.equal((await project.run(["generate"])).exit, 0);
  return project;
}

/** Each error's code and the text of the doc that it points to. */
async function drift(project) {
  const lines = project.read(DOC).split("\n");
  const { findings } = await project.report(["verify"]);
  return findings
    .filter(({ severity }) => severity === "error")
    .map(({ code, line, column, endColumn }) => [code, lines[line - 1].slice(column - 1, endColumn - 1)]);
}

describe("the same Markdown is drift when parse reads it differently, and generate mends it", () => {
  for (const [name, marker, schema, from, to, at = to] of [
    ["an escape that parse refuses", "example kiln", kiln(), "north.yard", "north\\.yard"],
    ["another emphasis mark", "example kiln", kiln("*now* shut"), "*now* shut", "_now_ shut"],
    ["more spaces", "example kiln", kiln(), "keep shut", "keep  shut"],
    ["more spaces in a cell", "example kiln", kiln(), "a b", "a  b"],
    ["an escape in a blank's constant", "template kiln", kiln(), "kiln.v", "kiln\\.v"],
    ["an escape in a blank's choices", "template kiln", kiln(), "gas.low", "gas\\.low", "{gas\\.low | wood}"],
    ["a placeholder that becomes a value", "template kiln", kiln(), "{site}", "\\{site}"],
    [
      "the second variant's blank",
      "template kiln",
      firing,
      "oil.low",
      "oil\\.low",
      "{oil\\.low | none.left}",
    ],
  ]) {
    test(name, async () => {
      const project = await generated(marker, schema);
      const original = project.read(DOC);
      project.replace(DOC, from, to);
      assert.deepEqual(await drift(project), [[`${marker.split(" ")[0]}-drift`, at]]);
      await project.run(["generate"]);
      assert.equal(project.read(DOC), original);
    });
  }
});

test("Prettier's defaults pass wherever they change no value", async () => {
  const template = "## KILN\n* **Site:** {{site}}\n* **Fuel:** {{fuel}}\n* **Note:** {{note}}\n\n***\n";
  const { format: _, shelves: __, ...properties } = kiln().properties;
  const small = { type: "object", properties, examples: [{ site: "a.b", fuel: "wood", note: "top_shelf" }] };
  for (const [marker, schema, files] of [
    ["example kiln", kiln()],
    ["template kiln", kiln()],
    ["example kiln", small, { "templates/kiln.md.hbs": template }],
    ["template kiln", small, { "templates/kiln.md.hbs": template }],
    [
      "template kiln",
      firing,
      { "templates/kiln.md.hbs": "## FIRING\n* **State:** {{state}}\n* **Fuel:** {{fuel}}\n" },
    ],
  ]) {
    const project = await generated(marker, schema, files);
    const formatted = await format(project.read(DOC), { parser: "markdown" });
    assert.notEqual(formatted.split("```")[1], project.read(DOC).split("```")[1]);
    project.write(DOC, formatted);
    assert.deepEqual(await drift(project), [], formatted);
  }
});

test("where Prettier changes a value, the hint's remedy works", async () => {
  const project = await generated("example kiln", kiln("*now* shut"));
  const original = project.read(DOC);
  project.write(DOC, await format(original, { parser: "markdown" }));
  const [{ expected, found, hint }] = (await project.report(["verify"])).findings;
  assert.deepEqual([expected, found], ['"*now* shut"', '"_now_ shut"']);
  const ignore = `<!-- ${/`(\S+)` comment/.exec(hint)[1]} -->`;
  project.write(DOC, await format(original.replace("```", `${ignore}\n\`\`\``), { parser: "markdown" }));
  assert.deepEqual(await drift(project), []);
});

test("an unmarked copy with a changed value is not taken for the example", async () => {
  const schema = { type: "object", properties: { note: text }, examples: [{ note: "*now*, shut" }] };
  const project = await generated("example kiln", schema, {
    "templates/kiln.md.hbs": "## KILN\n\n**Note:** {{note}}\n",
  });
  project.write(DOC, project.read(DOC).replace(/^.*\n/, "").replace("*now*", "_now_"));
  const report = await project.report(["verify"]);
  assert.ok([...placed(report), ...placed(report, "warning")].includes(`example-unlisted ${DOC}:4:11`));
});

test("a value keeps its spaces, though its sentence may be wrapped", async () => {
  const cases = [
    ["a  b", "`a  b`", true],
    ["a  b", "`a b`", false],
    ["a  b", "a b", false],
    ["a b", "`a  b`", false],
    ["a b", "`a\nb`", true],
    ["a b", "a\nb", true],
    ["a b", "a  b", true],
    ["a b", "`` a b ``", true],
    ["a b", "a\u00a0b", false],
    ["a\tb", "`a b`", false],
    ["a\nb", "a b", false],
    [" a", "a", false],
    [" a ", "` a `", false],
    [" a ", "`  a  `", true],
  ];
  const paragraphs = cases.map(
    ([, written], index) =>
      `Is <!-- schemark:value v#/x-values/${index} -->${written}<!-- schemark:end -->.\n`,
  );
  const project = new TestProject({
    "schemas/v.json": { "x-values": cases.map(([value]) => value) },
    ...Object.fromEntries(paragraphs.map((doc, index) => [`docs/${index}.md`, doc])),
  });
  const drifted = async () =>
    (await project.report(["verify"])).findings.flatMap(({ code, file }) =>
      code === "block-drift" ? file : [],
    );
  const expected = cases.flatMap(([, , isSame], index) => (isSame ? [] : `docs/${index}.md`));
  assert.deepEqual((await drifted()).sort(), expected.sort());
  await project.run(["generate"]);
  assert.deepEqual(await drifted(), []);
});
