import assert from "node:assert/strict";
import { test } from "node:test";
import { checked, DOC, findingsOf, loom } from "./support.js";

const partly = (text) => findingsOf(loom(checked("loom partial", text)));

const REFERENCE = `### \`threadCount\`

- **Type**: [string][types]
- **Required**: No

### \`weave\` {#weave}

Type: \`string\` | Default: \`satin\`
Allowed values: \`plain\`, \`twill\`

\`\`\`sh
### not a heading
\`\`\`

### \`frame\` (object, optional)

#### As an object

##### \`wood\`

Default: \`"oak"\`

##### \`depth\`

Type: number

### Examples

### \`motorized\`

Type: boolean

## \`other\`

Type: string
`;

test("each fault under a run of headings is reported at its own text", async () => {
  const expected = [
    '3:5 [`threadCount`] The doc has no heading for "frame.width".',
    '3:5 [`threadCount`] The doc has no heading for "pedals".',
    '5:14 [string] "threadCount" has the type integer, but the doc says string.',
    '6:17 [No] "threadCount" is required, but the doc says that it is optional.',
    '10:28 [satin] The default of "weave" is "plain", but the doc says satin.',
    '11:18 [plain`, `twill] "weave" also allows "satin", which the doc leaves out.',
    '17:22 [optional] "frame" is required, but the doc says that it is optional.',
    '23:11 ["oak"] The default of "wood" is "ash", but the doc says "oak".',
    '25:8 [depth] The schema has no property "depth" in "frame".',
    '31:6 [motorized] The schema has no property "motorized".',
  ];
  const doc = checked("loom", REFERENCE);
  assert.deepEqual(await findingsOf(loom(doc)), expected);
  assert.deepEqual(await findingsOf(loom(`\uFEFF${doc.replaceAll("\n", "\r\n")}`)), expected);
});

test("--fix changes the details under a heading, and adds no heading", async () => {
  const doc = (type, wood) =>
    checked("loom#/properties/frame", `## wood\n\n__Type:__ ${type}  \n__Default:__ ${wood}\n`);
  const project = loom(doc("Boolean", "oak"));
  await project.run(["generate", "--fix"]);
  assert.equal(project.read(DOC), doc("String", "ash"));
});

test("a label says nothing if it stands twice, or its sentence goes on", async () => {
  assert.deepEqual(await partly("## weave\n\nDefault: `satin`\n\nOn wide looms:\n\nDefault: `twill`\n"), []);
  assert.deepEqual(await partly("## weave\n\nValues: `plain`,\n`twill`, `satin`\n"), []);
  assert.deepEqual(await partly("## weave\n\nDefault: `satin`\nunless it is wide\n"), []);
  assert.deepEqual(await partly("## frame\n\n- `type`: string\n"), []);
});

test("a flag may stand alone, under a label of the author's", async () => {
  assert.deepEqual(await partly("## weave\n\n- Constraints:\n  - REQUIRED\n"), [
    '6:5 [REQUIRED] "weave" is optional, but the doc says that it is required.',
  ]);
});

test("a run ends at the next marked heading", async () => {
  const frame = checked("loom#/properties/frame", "## `width`\n\n## `wood`\n");
  assert.deepEqual(await partly(`## \`weave\`\n\n${frame}`), []);
});

test("a marker above a heading that names nothing is invalid", async () => {
  assert.deepEqual(await partly("## Setting up\n\nText.\n"), [
    '1:1 [<!-- schemark:check loom partial -->] No property of "loom" can be read in this run of headings.',
  ]);
});

test("adopt marks the first heading that is a name, and the table under one, once", async () => {
  const doc = `# Loom\n\n## Install\n\n## \`threadCount\`\n\n## \`weave\`\n\n## \`motorised\`\n\n## \`frame\`

| Field | Type |\n|-|-|\n| width | number |\n| wood | string |\n\n## \`pedals\`\n`;
  const project = loom(doc);
  await project.run(["adopt", "--write"]);
  await project.run(["adopt", "--write"]);
  assert.equal(
    project.read(DOC),
    doc
      .replace("## `threadCount`", checked("loom", "$&"))
      .replace("| Field", checked("loom#/properties/frame", "$&")),
  );
  assert.deepEqual(await findingsOf(project), []);
});

test("a long run of headings that are all properties is a reference, and owes the rest", async () => {
  const names = (count, start) => Array.from({ length: count }, (_, index) => `${start}Pick${index}`);
  const all = [...names(10, "warp"), ...names(5, "weft"), "_comment"];
  const schema = { properties: Object.fromEntries(all.map((name) => [name, { type: "string" }])) };
  const doc = names(10, "warp")
    .map((name) => `### ${name}\n\nSome words.\n`)
    .join("\n");
  const { findings } = await loom(doc, schema).report(["adopt"]);
  assert.deepEqual(
    findings.map(({ line, message }) => `${line} ${message}`),
    names(5, "weft").map((name) => `1 The doc has no heading for "${name}".`),
  );
});
