import assert from "node:assert/strict";
import { test } from "node:test";
import { parseMarkdown } from "../../../src/markdown/remark.js";
import { DOC, LOOM, loom } from "./support.js";

const typed = (...rows) =>
  `| Field | Type |\n|---|---|\n${rows.map((row) => `| ${row.replace(" ", " | ")} |\n`).join("")}`;
const markersFor = async (doc, schema?) =>
  (await loom(doc, schema).report(["adopt"])).suggestions.map(
    ({ line, marker }) => `${line} ${marker.slice(15)}`,
  );

test("adopt binds tables and lists to a schema, a nested object and an enum", async () => {
  const whole = typed("threadCount int", "weave string", "motorised bool", "frame object");
  const doc = `${whole}\n## Frame\n\n- \`width\` (number)\n- \`wood\` (string)\n\n## Weave\n\n- \`plain\`\n- \`twill\`\n`;
  assert.deepEqual(await markersFor(doc), [
    "1 loom",
    "10 loom#/properties/frame",
    "15 loom#/properties/weave",
  ]);
});

test("a selection gets partial, and the largest of several tables split", async () => {
  const two = typed("threadCount int", "motorised bool");
  assert.deepEqual(await markersFor(two), ["1 loom partial"]);
  const three = typed("weave string", "frame object", "pedals array");
  assert.deepEqual(await markersFor(`${two}\n${three}`), ["1 loom partial", "6 loom split"]);
});

test("a table that lists an envelope and its content as one gets inline", async () => {
  const schema = {
    required: ["body"],
    properties: { sentBy: { type: "string" }, body: LOOM.properties.frame },
  };
  assert.deepEqual(await markersFor(typed("sentBy string", "width number", "wood string"), schema), [
    "1 loom inline=body",
  ]);
});

test("adopt leaves unrelated, ignored and generated tables", async () => {
  const own = typed("threadCount int", "motorised bool");
  const doc = `${typed("width number", "colour string", "price number")}\n<!-- schemark:ignore -->\n${own}
<!-- schemark:fields loom -->\n${own}<!-- schemark:end -->\n`;
  assert.deepEqual(await markersFor(doc), []);
});

test("a marker changes nothing that a reader sees, and a second run adds none", async () => {
  const list = "- `threadCount` (int)\n- `motorised` (bool)\n";
  const indented = (text, prefix) => text.replace(/^(?=.)/gm, prefix);
  const shown = (text) =>
    JSON.stringify(parseMarkdown(text), (key, value) => {
      if (key === "position") return undefined;
      return key === "children" ? value.filter(({ type }) => type !== "html") : value;
    });
  for (const block of [list, typed("threadCount int", "motorised bool")])
    for (const doc of [
      `Fields:\n${block}`,
      `1. Fields:\n${indented(block, "   ")}2. Next\n`,
      indented(block, "> "),
    ]) {
      const project = loom(doc);
      await project.run(["adopt", "--write"]);
      await project.run(["adopt", "--write"]);
      assert.equal(project.read(DOC).match(/schemark:/g)?.length, 1, doc);
      assert.equal(shown(project.read(DOC)), shown(doc));
    }
});
