import assert from "node:assert/strict";
import { test } from "node:test";
import { checked, DOC, findingsOf, LOOM, loom } from "./support.js";

const FRAME = "loom#/properties/frame";

async function fixed(doc, schema?) {
  const project = loom(doc, schema);
  await project.run(["generate", "--fix"]);
  assert.deepEqual(await findingsOf(project), []);
  return project.read(DOC);
}

test("--fix writes in the table's own words and keeps its columns aligned", async () => {
  const before = `| Feld    | Typ     | Pflicht | Standard |
| ------- | ------- | ------- | -------- |
| \`wood\`  | Boolean | Ja      | \`"pine"\` |
`;
  const after = `| Feld    | Typ     | Pflicht | Standard |
| ------- | ------- | ------- | -------- |
| \`wood\`  | String  | Nein    | \`"ash"\`  |
| \`width\` | Number  | Ja      |          |
`;
  assert.equal(await fixed(checked(FRAME, before)), checked(FRAME, after));
});

test("--fix keeps a cell to the right or in the middle, and counts wide letters twice", async () => {
  const head = `| Field   |   Type    | Required | Notes    |
| :------ | :-------: | -------: | -------- |
`;
  const before = `${head}| \`wood\`  | \`boolean\` |      Yes | 木の種類 |
| \`width\` | \`number\`  |       No | 幅       |
`;
  const after = `${head}| \`wood\`  | \`string\`  |       No | 木の種類 |
| \`width\` | \`number\`  |      Yes | 幅       |
`;
  assert.equal(await fixed(checked(FRAME, before)), checked(FRAME, after));
  const centred = (type) =>
    checked(`${FRAME} partial`, `| Field  |    Type     |\n| - | :-: |\n| \`wood\` |${type}|\n`);
  assert.equal(await fixed(centred("   boolean   ")), centred("   string    "));
});

test("a missing value joins its list", async () => {
  for (const [before, after] of [
    ["One of `plain`, `twill`.", "One of `plain`, `twill`, `satin`."],
    ["One of `plain` or `twill`.", "One of `satin`, `plain` or `twill`."],
    ["One of:\n  - `plain`\n  - `twill`", "One of:\n  - `plain`\n  - `twill`\n  - `satin`"],
  ]) {
    const doc = (text) => checked("loom partial", `- \`weave\`: ${text}\n`);
    assert.equal(await fixed(doc(before)), doc(after));
  }
});

test("a new item imitates its neighbour, inside a quote and with CRLF", async () => {
  const doc = (items) =>
    checked(FRAME, items)
      .replace(/^(?=.*\n)/gm, "> ")
      .replaceAll("\n", "\r\n");
  const width = "* **`width`** *(number, REQUIRED)* - in cm.\n";
  assert.equal(await fixed(doc(width)), doc(`${width}* **\`wood\`** *(string, OPTIONAL)*\n`));
});

test("a nested row goes below its siblings", async () => {
  const doc = (nested) =>
    checked(
      "loom",
      `- \`frame\`\n  - \`width\`\n${nested}- \`threadCount\`\n- \`weave\`\n- \`motorised\`\n- \`pedals\`\n`,
    );
  assert.equal(await fixed(doc("")), doc("  - `wood`\n"));
});

test("a schema's text is written as text", async () => {
  const description = "A | B\n<script>{x}</script> <!-- schemark:end -->";
  const schema = { properties: { size: {}, "a|b": { description } } };
  const doc = await fixed(checked("loom", "| Name | Notes |\n|---|---|\n| `size` | |\n"), schema);
  assert.equal(
    doc.split("\n").at(-2),
    "| `a\\|b` | A \\| B \\<script>\\{x\\}\\</script> \\<!-- schemark:end --> |",
  );
});

test("a wrong name takes judgement, so --fix neither renames it nor adds the row that was meant", async () => {
  const doc = checked(FRAME, "- `width`\n- `wod`\n");
  const project = loom(doc);
  await project.run(["generate", "--fix"]);
  assert.deepEqual([project.read(DOC), await project.errors()], [doc, [`fields-drift ${DOC}:4:4`]]);
});

test("plain generate leaves a drifted table, and mends the blocks beside it", async () => {
  const doc = (value) =>
    `${checked(FRAME, "- `width`\n")}\nIt is <!-- schemark:value loom#/properties/weave/default -->${value}<!-- schemark:end -->.\n`;
  const project = loom(doc("`old`"), LOOM);
  await project.run(["generate"]);
  assert.deepEqual(
    [project.read(DOC), await project.errors()],
    [doc("`plain`"), [`fields-drift ${DOC}:3:1`]],
  );
});

test("--fix leaves a value that it cannot change without the text around it", async () => {
  const doc = checked(
    "loom partial",
    "| Name | Notes |\n|---|---|\n| `weave` | Warp &amp; weft. Default: twill. |\n",
  );
  const project = loom(doc);
  await project.run(["generate", "--fix"]);
  assert.deepEqual([project.read(DOC), await project.errors()], [doc, [`fields-drift ${DOC}:5:13`]]);
});

test("a table without outer pipes keeps its style, and gains a pipe only for an empty cell at its edge", async () => {
  const head = "Field   | Type    | Notes\n------- | ------- | -----\n";
  assert.equal(
    await fixed(checked(FRAME, `${head}\`wood\`  | boolean | Any kind.\n`), {
      properties: { frame: { properties: { wood: { type: "string" }, peg: LOOM.properties.threadCount } } },
    }),
    checked(FRAME, `${head}\`wood\`  | string  | Any kind.\n\`peg\`   | integer | Threads per inch.\n`),
  );
  const ticks = (weave) =>
    checked("loom partial", `Required | Field\n-|-\n✓ | \`frame\`\n| | \`pedals\`\n${weave} | \`weave\`\n`);
  assert.equal(await fixed(ticks("✓")), ticks("| "));
});
