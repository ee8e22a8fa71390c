import assert from "node:assert/strict";
import { test } from "node:test";
import { parseMarkdown } from "../../../src/markdown/remark.js";
import { TestProject } from "../../support/project.js";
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

test("a match in doubt is not proposed, unless the heading names the target", async () => {
  const table = typed("width number", "wood string", "varnish string");
  assert.deepEqual(await markersFor(table), []);
  assert.deepEqual(await markersFor(`## Frame\n\n### Properties\n\n${table}`), ["5 loom#/properties/frame"]);
});

test("a request's parameters are not taken for a body's properties", async () => {
  const table = typed("threadCount int", "motorised bool");
  assert.deepEqual(await markersFor(table.replace("Field", "Query-string field")), []);
  assert.deepEqual(await markersFor(`## Path parameters\n\n${table}`), []);
});

test("a property that has a table of its own is not missing from a split", async () => {
  const main = typed("threadCount int", "weave string", "motorised bool", "pedals array");
  const project = loom(`${main}\n## Frame\n\n${typed("width number", "wood string")}`);
  const { suggestions, findings } = await project.report(["adopt"]);
  assert.deepEqual(
    suggestions.map(({ marker }) => marker.slice(15)),
    ["loom split", "loom#/properties/frame"],
  );
  assert.deepEqual(findings, []);
});

test("a member of allOf gives way to the schema that requires its properties", async () => {
  const { threadCount, motorised } = LOOM.properties;
  const common = { properties: { label: {}, owner: {}, serial: {} } };
  const schema = { required: ["threadCount"], allOf: [common, { properties: { threadCount, motorised } }] };
  const doc = "- `threadCount` (integer, required)\n- `motorised` (boolean, optional)\n";
  assert.deepEqual(await markersFor(doc, schema), ["1 loom partial"]);
});

test("items that are announced as additional are a selection", async () => {
  const doc = (lead) =>
    `- \`threadCount\` (int)\n- \`weave\` (string)\n- \`motorised\` (bool)\n- \`pedals\` (array)
- \`frame\` (object): ${lead}\n  - \`wood\` (string)\n`;
  assert.deepEqual(await markersFor(doc("It has:")), ["1 loom"]);
  assert.deepEqual(await markersFor(doc("A box, with these additional properties:")), [
    "1 loom omits=frame.*",
  ]);
});

test("a doc beside an old version of its schema is held to that version", async () => {
  const { motorised, ...older } = LOOM.properties;
  const table = typed("threadCount int", "weave string", "frame object", "pedals array");
  const project = new TestProject({
    "schemark.config.json": { schemas: ["**/loom.json"], docs: ["**/*.md"] },
    "loom.json": LOOM,
    "versions/1.2.0/loom.json": { allOf: [{ properties: older }] },
    "versions/1.2.0/README.md": table,
    "versions/1.2.1/loom.json": LOOM,
  });
  const { suggestions, findings } = await project.report(["adopt"]);
  assert.match(suggestions[0].marker, /1\.2\.0/);
  assert.deepEqual(
    findings.filter(({ code }) => code === "fields-drift"),
    [],
  );
});

test("the key that chooses a branch is not called a wrong name", async () => {
  const schema = {
    allOf: [
      JSON.parse('{"if": {"properties": {"drive": {"const": "belt"}}}, "then": {"$ref": "#/$defs/belt"}}'),
    ],
    $defs: { belt: { properties: { beltLength: {}, beltWidth: {}, pulleyCount: {}, slackLimit: {} } } },
  };
  const table = typed("drive string", "beltLength int", "beltWidth int", "pulleyCount int", "slackLimit int");
  const { findings } = await loom(`## Belt\n\n${table}`, schema).report(["adopt"]);
  assert.deepEqual(
    findings.filter(({ code }) => code === "fields-drift"),
    [],
  );
});

test("a sentence announces a selection only if it leads into the table", async () => {
  const table = typed("threadCount int", "weave string", "frame object", "pedals array");
  assert.deepEqual(await markersFor(`Some of the fields:\n\n${table}`), ["3 loom partial"]);
  assert.deepEqual(await markersFor(`Some fields suit only wide looms.\n\n${table}`), ["3 loom"]);
});

test("the value of a map goes by the map's name", async () => {
  const { frame } = LOOM.properties;
  const schema = {
    properties: { sideFrames: { patternProperties: { "^x": frame } }, spareSideFrame: frame },
  };
  assert.deepEqual(await markersFor(`## Side frames\n\n${typed("width number", "wood string")}`, schema), [
    "3 loom#/properties/sideFrames/patternProperties/^x",
  ]);
});

test("a member of a union goes by its only property", async () => {
  const member = (key) => ({
    required: [key],
    properties: { [key]: { type: "object", properties: { grip: { type: "string" } } } },
  });
  const schema = { $defs: { drivePolicy: { oneOf: [member("crank"), member("treadle")] } } };
  const doc = "## Treadle drive\n\n| Field | Type | Required |\n|-|-|-|\n| treadle | string | yes |\n";
  const { findings } = await loom(doc, schema).report(["adopt"]);
  assert.deepEqual(
    findings.filter(({ file }) => file === DOC).map(({ line, column, message }) => [line, column, message]),
    [[5, 13, '"treadle" has the type object, but the doc says string.']],
  );
});

test("the summary counts tables apart from blocks", async () => {
  const { out } = await loom(typed("threadCount int", "motorised bool")).run(["adopt"]);
  assert.match(out, /Matched 1 table in 1 doc\./);
});

test("a page about one branch of a schema is not bound to another", async () => {
  const { threadCount, motorised } = LOOM.properties;
  const branch = (kind) =>
    JSON.parse(`{"if": {"properties": {"kind": {"const": "${kind}"}}},
      "then": {"properties": {"setup": ${JSON.stringify({ properties: { threadCount, motorised } })}}}}`);
  const table = typed("threadCount int", "motorised bool");
  assert.deepEqual(await markersFor(table, { allOf: [branch("wheel"), branch("loom")] }), [
    "1 loom#/allOf/1/then/properties/setup",
  ]);
});

test("a heading such as Details is read with the title of the page", async () => {
  const { frame } = LOOM.properties;
  const schema = { $defs: { details: frame, stand: frame } };
  const doc = `# Stand\n\n## Details\n\n${typed("width number", "wood string")}`;
  assert.deepEqual(await markersFor(doc, schema), ["5 loom#/$defs/stand"]);
});

test("a table that only gives each name a value is a selection", async () => {
  const table = typed("threadCount 40", "weave twill", "frame any", "pedals two");
  assert.deepEqual(await markersFor(table.replace("Type", "Value")), ["1 loom partial"]);
});

test("of two tables with the same rows, only the one under the target's name is bound, in any run", async () => {
  const { threadCount, motorised } = LOOM.properties;
  const table = typed("threadCount int", "motorised bool");
  const project = loom(`## Stand\n\n${table}\n## Wheel\n\n${table}`.replace(/^/, "# Parts\n\n"), {
    $defs: { stand: { properties: { threadCount, motorised } } },
  });
  await project.run(["adopt", "--write"]);
  await project.run(["adopt", "--write"]);
  assert.deepEqual(project.read(DOC).match(/\w+\n\n<!--.*/g), [
    "Stand\n\n<!-- schemark:check loom#/$defs/stand -->",
  ]);
});

test("what most tables pass over, and a constant that the heading gives, go in omits", async () => {
  const part = (name) => ({ properties: { [`${name}Width`]: {}, [`${name}Depth`]: {}, vendorData: {} } });
  const names = ["reed", "beam", "shed"];
  const schema = { $defs: Object.fromEntries(names.map((name) => [name, part(name)])) };
  const doc = names.map((name) => typed(`${name}Width int`, `${name}Depth int`)).join("\n");
  assert.deepEqual(
    await markersFor(doc, schema),
    names.map((name, index) => `${1 + 5 * index} loom#/$defs/${name} omits=vendorData`),
  );
  const tagged = {
    $defs: { reed: { properties: { kind: { const: "reed" }, reedWidth: {}, reedDepth: {} } } },
  };
  assert.deepEqual(await markersFor(`**Reed**\n\n${typed("reedWidth int", "reedDepth int")}`, tagged), [
    "3 loom#/$defs/reed omits=kind",
  ]);
});

test("neither a table with a column of flags nor an index of pages is taken for an enum", async () => {
  const schema = {
    properties: { style: { enum: ["basketWeave", "birdsEye", "brokenTwill", "crepeWeave"] } },
  };
  const names = schema.properties.style.enum;
  const flags = `| Name | Required |\n|-|-|\n${names.map((name) => `| ${name} | No |\n`).join("")}`;
  assert.deepEqual(await markersFor(flags, schema), []);
  const index = [...names, "dobbyWeave"].map((name) => `- [\`${name}\`](${name}.md)\n`).join("");
  assert.deepEqual(await markersFor(index, schema), []);
  assert.deepEqual(await markersFor(index.replace(/\[|\].*/g, ""), schema), ["1 loom#/properties/style"]);
});

test("an old version is no candidate, even if it alone has the names", async () => {
  const project = new TestProject({
    "schemark.config.json": { schemas: ["**/loom.json"], docs: ["*.md"] },
    "v1/loom.json": { properties: { heddleCount: {}, shuttleSpeed: {} } },
    "v2/loom.json": LOOM,
    "README.md": typed("heddleCount int", "shuttleSpeed int"),
  });
  assert.deepEqual((await project.report(["adopt"])).suggestions, []);
});

test("a long table that lacks one row is no selection, whatever leads into it", async () => {
  const schema = { properties: { ...LOOM.properties, shuttleSpeed: {} } };
  const table = typed("threadCount int", "weave string", "frame object", "pedals array", "motorised bool");
  assert.deepEqual(await markersFor(`The main fields:\n\n${table}`, schema), ["3 loom"]);
});

const objectOf = (...keys) => ({
  properties: Object.fromEntries(keys.map((key) => [key, { type: "string" }])),
});
const strings = (...keys) => typed(...keys.map((key) => `${key} string`));

test("a row in the table of another object does not stand in for a missing one", async () => {
  const [reed, beam] = [
    ["dentCount", "reedWidth", "reedMaker"],
    ["beamLength", "beamWood", "beamBrake"],
  ];
  const schema = { $defs: { reed: objectOf(...reed, "label"), beam: objectOf(...beam, "label") } };
  assert.deepEqual(await markersFor(`${strings(...reed)}\n${strings(...beam, "label")}`, schema), [
    "1 loom#/$defs/reed",
    "7 loom#/$defs/beam",
  ]);
});

test("a table that says what is required owes a row for a required object", async () => {
  const rows = ["threadCount|Yes", "weave|No", "motorised|No", "pedals|No"].map((row) => `|${row}|\n`);
  const doc = `|Field|Required|\n|-|-|\n${rows.join("")}\n## Frame\n\n${typed("width number", "wood string")}`;
  assert.deepEqual(await markersFor(doc), ["1 loom", "10 loom#/properties/frame"]);
});

test("a selection of one nested object, or a property with its own heading, leaves the rest owed", async () => {
  const stand = objectOf("legCount", "legWood", "legHeight", "footPad");
  const schema = {
    properties: { ...objectOf("dentCount", "reedWidth", "oilGrade", "beamWood").properties, stand },
  };
  const doc = `${strings("dentCount", "reedWidth", "stand.legCount")}\n## \`oilGrade\`\n\nThin.\n`;
  assert.deepEqual(await markersFor(doc, schema), ["1 loom omits=stand.*,oilGrade"]);
});

test("a long reference owes its plain settings, even if it lacks many", async () => {
  const keys = [..."ABCDEFGHIJKLMNO"].map((letter) => `lever${letter}`);
  const schema = { properties: { ...objectOf(...keys).properties, frame: LOOM.properties.frame } };
  assert.deepEqual(await markersFor(strings(...keys.slice(0, 10)), schema), ["1 loom omits=frame"]);
  assert.deepEqual(await markersFor(strings(...keys.slice(0, 7)), schema), ["1 loom partial"]);
});

test("a link to a schema's file tells it from its twin", async () => {
  const twin = objectOf("dentCount", "reedWidth");
  const project = new TestProject({
    "schemas/bought.json": twin,
    "schemas/sold.json": twin,
    [DOC]: `See [the schema](../schemas/sold.json).\n\n${strings("dentCount", "reedWidth")}`,
  });
  assert.equal((await project.report(["adopt"])).suggestions[0].target, "sold");
});

test("a resource's table is held to the version that its page names, or else to the stored one", async () => {
  const keys = ["dentCount", "reedWidth", "beamWood"];
  const version = (name, storage, spec) => ({
    name,
    storage,
    served: true,
    schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
  });
  const versions = [
    version("v1beta1", false, objectOf(...keys)),
    version("v1", true, objectOf(...keys, "oilGrade")),
  ];
  const project = new TestProject({
    "schemas/loom.json": {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      spec: { group: "mill.example", names: { kind: "Loom" }, versions },
    },
    ...Object.fromEntries(
      ["loom", "v1alpha1/loom", "v1beta1/loom"].map((name) => [`docs/${name}.md`, strings(...keys)]),
    ),
  });
  assert.deepEqual(
    (await project.report(["adopt"])).suggestions.map(({ file, target }) => `${file} ${target}`),
    ["docs/loom.md Loom#/properties/spec", "docs/v1beta1/loom.md Loom@v1beta1#/properties/spec"],
  );
});

test("among objects with the same keys, the one that the section names in code wins", async () => {
  const withYarn = (yarn) => ({
    properties: { yarnKind: { default: yarn }, edgeStitch: { default: "flat" }, rowCount: { default: 8 } },
  });
  const schema = { $defs: { Inkle: withYarn("silk"), Rhl: withYarn("wool") } };
  const doc = `## Rigid heddle\n\nThe \`rhl\` is small.\n\n### Options\n\n| Option | Default |\n|---|---|
| yarnKind | \`flax\` |\n| edgeStitch | [below](#edges) |\n| rowCount | 8 |\n`;
  const { suggestions, findings } = await loom(doc, schema).report(["adopt"]);
  assert.deepEqual(
    [suggestions.map(({ target }) => target), findings.map(({ line, column }) => `${line}:${column}`)],
    [["loom#/$defs/Rhl"], ["9:15"]],
  );
});

test("a name that the named object spells otherwise is drift, though a twin has it", async () => {
  const shared = ["dentCount", "reedWidth", "beamWood", "oilGrade"];
  const schema = {
    $defs: { inkle: objectOf(...shared, "shutleSize"), jack: objectOf(...shared, "shuttleSize") },
  };
  assert.deepEqual(await markersFor(`## Inkle\n\n${strings(...shared, "shuttleSize")}`, schema), [
    "3 loom#/$defs/inkle",
  ]);
});

test("bare names are left alone in the one table of many like it that fits", async () => {
  const tokens = (...names) =>
    `## Printing\n\n| Token | Shows |\n|---|---|\n${names.map((name) => `| \`${name}\` | Text. |\n`).join("")}\n`;
  const fitting = tokens("threadCount", "weave", "motorised", "frame");
  assert.equal((await markersFor(fitting)).length, 1);
  assert.deepEqual(await markersFor(fitting + tokens("weave", "today", "author").repeat(9)), []);
});

test("a table that fits two files is a selection only if they differ", async () => {
  const keys = ["dentCount", "reedWidth", "beamWood"];
  const markerWith = async (last) => {
    const project = new TestProject({
      "schemas/reed.json": objectOf(...keys, "oilGrade"),
      "schemas/comb.json": objectOf(...keys, last),
      [DOC]: strings(...keys),
    });
    return (await project.report(["adopt"])).suggestions[0].marker;
  };
  assert.doesNotMatch(await markerWith("oilGrade"), /partial/);
  assert.match(await markerWith("waxGrade"), /partial/);
});

test("a table that lacks all that its schema adds is not bound to the base", async () => {
  const keys = ["dentCount", "reedWidth", "beamWood"];
  const schema = {
    $defs: { part: objectOf(...keys), reed: { allOf: [{ $ref: "#/$defs/part" }, objectOf("oilGrade")] } },
  };
  assert.deepEqual(await markersFor(`## Reed\n\n${strings(...keys)}`, schema), ["3 loom#/$defs/reed"]);
});

test("a selection of names that start alike owes the others that do", async () => {
  const keys = ["reed_width", "reed_maker", "reed_dents"];
  const schema = objectOf(...keys, "reed_steel", "reed_oil", ..."abcdef");
  assert.deepEqual(await markersFor(`${strings(...keys)}\nSet reed_oil as you like.\n`, schema), [
    "1 loom covers=reed_* omits=reed_oil",
  ]);
});

test("a table of one row takes the target of the doc's other tables", async () => {
  const one = typed("threadCount int");
  assert.deepEqual(await markersFor(`# Mill\n\n${one}`), []);
  assert.deepEqual(
    await markersFor(`# Mill\n\n${typed("weave string", "motorised bool", "pedals array")}\n${one}`),
    ["3 loom split", "9 loom partial"],
  );
});

test("a guide that repeats some rows of a reference is a selection", async () => {
  const keys = [..."ABCDEFGHIJKLM"].map((letter) => `${letter.toLowerCase()}Lever`);
  const project = loom(strings(...keys), objectOf(...keys));
  project.write("docs/tour.md", strings(...keys.slice(3)));
  const { suggestions } = await project.report(["adopt"]);
  assert.deepEqual(
    suggestions.map(({ marker }) => marker.slice(15)),
    ["loom", "loom partial"],
  );
});

test("an index of keys is bound, but not the labels of one property or a column that repeats values", async () => {
  const index = ["threadCount", "weave", "frame", "pedals"]
    .map((key) => `- [\`${key}\`](#${key})\n`)
    .join("");
  assert.deepEqual(await markersFor(index), ["1 loom"]);
  const labels = "- Type: string\n- Required: no\n- Default: ash\n";
  assert.deepEqual(await markersFor(`## Loom\n\n${labels}`, objectOf("Type", "Required", "Default")), []);
  assert.deepEqual(await markersFor(`## Weave\n\n${typed("plain a", "twill b", "plain c", "twill d")}`), []);
});

test("a selection of bare names with one stale name is bound under a heading that names its object", async () => {
  const shown = ["dentCount", "reedWidth", "beamWood", "oilGrade", "heddleKind", "shedDepth"];
  const schema = {
    $defs: { inkle: objectOf(...shown, ...shown.flatMap((key) => [`${key}Min`, `${key}Max`])) },
  };
  const list = [...shown, "pegs"].map((name) => `- \`${name}\`: Some words.\n`).join("");
  assert.deepEqual(await markersFor(`## Inkle\n\n${list}`, schema), ["3 loom#/$defs/inkle partial"]);
});

test("a table of the optional settings owes no required one", async () => {
  const doc = `## Optional settings\n\n${typed("weave string", "motorised bool", "pedals array")}`;
  assert.deepEqual(await markersFor(doc), ["3 loom omits=threadCount,frame"]);
});
