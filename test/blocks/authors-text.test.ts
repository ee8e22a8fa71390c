import assert from "node:assert/strict";
import { test } from "node:test";
import { format } from "prettier";
import {
  DOC,
  depot,
  emptyFence,
  emptyRegion,
  marked,
  PARCEL_TEMPLATE,
  parcelSchema,
  SCHEMA,
} from "../support/parcel.js";

const STOP = "example parcel at=/stops/0";
const FILES = {
  "schemark.config.json": { generated: false, severity: { "example-unshown": "off" } },
  [SCHEMA]: { ...parcelSchema(), "x-remarks": "refuse", "x-routes": [{ when: "true", next: "deliver" }] },
  "templates/parcel.md.hbs": PARCEL_TEMPLATE,
  "templates/keys.hbs":
    "{{schema.title}} has these keys:\n\n{{#each schema.properties}}\n{{> key}}\n{{/each}}\n{{#if schema.deprecated}}\n\n> Do not use it.\n{{/if}}\n",
  "templates/partials/key.hbs": "- {{code @key}}{{#if description}}: {{description}}{{/if}}\n",
};

/** Runs `generate`, which must fail and change nothing, and gives the findings, which `verify` must share. */
async function refusals(project) {
  const before = project.snapshot();
  const { exit, findings } = await project.report(["generate"]);
  assert.deepEqual([exit, project.snapshot()], [1, before]);
  assert.deepEqual((await project.report(["verify"])).findings, findings);
  assert.deepEqual(new Set(findings.map(({ fixable }) => fixable)), new Set([false]));
  return findings;
}

async function generated(project) {
  const { exit, findings } = await project.report(["generate"]);
  assert.deepEqual([exit, findings, await project.errors()], [0, [], []]);
  return project.read(DOC);
}

for (const [info, body, lost] of [
  ["jsonc", '{\n  "town": "Ghent" /* no comma */\n  "day": 1\n}', "comment on line 4"],
  ["json", '{\n  "town": "Ghent",\n  ... # and so on\n}', "comment on line 5"],
  ["json", '{\n  "town": "Ghent",\n  ... and its day\n}', "text on line 5"],
  ["json", '{ "town": "Ghent // unclosed\n}', "text on line 3"],
  ["json", '{ "day": 2 }\nAsk the depot first.', "text on line 4"],
  ["json", '{ "day": 2 }\n{ "day": 3 }', "second document on line 4"],
  ["json", '{ "day" 2 }\n{ "day": 3 }', "second document on line 4"],
  ["yaml", "day: 2\n---\nday: 3", "second document on line 5"],
  ["yaml", "day: [2\n---\nday: 3", "second document on line 4"],
  ["yaml", 'town: "Ghent # unclosed\nday: 2', "comment on line 3"],
  ["yaml", "day: 2\nAsk the depot first.", "text on line 4"],
  ["yaml", "Ask the depot first.", "text on line 3"],
  ["yaml", "# as usual\nusual: &usual\n  town: Ghent\n<<: *usual\nday: 1", "anchor on line 4"],
  ["yaml", "town: !Ref City\nday: 1", "tag on line 3"],
]) {
  test(`${info} ${JSON.stringify(body)} is left alone, for its ${lost}`, async () => {
    const [{ hint }] = await refusals(depot(marked(STOP, body, info), FILES));
    assert.match(hint, new RegExp(`would lose the ${lost}\\.`));
  });
}

const STOP_JSON = '{\n  "town": "Ghent",\n  "day": 1\n}';

for (const [info, body, after] of [
  ["json", '{ "town": "http://a/#b" "day": 2 }', STOP_JSON],
  ["json", "{ town: Ghent, ... }", STOP_JSON],
  ["yaml", "town: [Ghent\nday: 2", "town: Ghent\nday: 1"],
  ["jsonc", "// the first stop", `// the first stop\n${STOP_JSON}`],
  ["jsonc", "{\n  // the first stop\n}", `// the first stop\n${STOP_JSON}`],
  ["yaml", "# the first stop", "# the first stop\ntown: Ghent\nday: 1"],
  ["yaml", "town: Ghent\nzip: 9000 # old\nday: &d 2", "town: Ghent\n# old\nday: &d 1"],
  ["yaml", "town: Ghent\nday:\n  - 1 # or\n  - 2", "town: Ghent\n# or\nday: 1"],
  ["yaml", "town: Ghent\nday: 2\n---\n# more soon", "town: Ghent\nday: 1\n---\n# more soon"],
]) {
  test(`${info} ${JSON.stringify(body)} is mended, with all its comments`, async () => {
    assert.equal(await generated(depot(marked(STOP, body, info), FILES)), marked(STOP, after, info));
  });
}

test("a block that is left alone does not hold up the others", async () => {
  const kept = marked(STOP, "day: 2\n---\nday: 3", "yaml");
  const project = depot(`${marked(STOP, "")}\n${kept}`, FILES);
  const { exit, findings } = await project.report(["generate"]);
  assert.deepEqual([exit, findings.map(({ code, line }) => `${code} ${line}`)], [1, ["data-syntax 13"]]);
  assert.equal(project.read(DOC), `${marked(STOP, STOP_JSON)}\n${kept}`);
});

test("bump keeps the comments of the blocks that it rewrites, or stops", async () => {
  const block = (body) => marked("example parcel at=/schema", body, "yaml");
  const project = depot(block("parcel/2.1.0 # the format"), FILES);
  assert.equal((await project.run(["bump", "parcel", "minor"])).exit, 0);
  assert.equal(project.read(DOC), block("parcel/2.2.0 # the format"));
  project.write(DOC, block("parcel/2.2.0\n---\nparcel/1.0.0"));
  const before = project.snapshot();
  assert.deepEqual([(await project.run(["bump", "parcel", "minor"])).exit, project.snapshot()], [1, before]);
});

test("adopt --lift keeps a comment in the schema's empty list of examples", async () => {
  const schema = "required: [town, day]\nproperties: { town: { type: string }, day: { type: integer } }\n";
  const project = depot(marked("check halt", STOP_JSON), {
    "schemas/halt.yaml": `${schema}examples: [\n  # none yet\n  ]\n`,
  });
  await project.run(["adopt", "--lift", "--write"]);
  assert.match(project.read("schemas/halt.yaml"), /# none yet\nexamples:\n {2}- town: Ghent/);
});

const REGIONS = [
  "fields parcel",
  "enum parcel#/properties/state",
  "rules parcel",
  "example-list parcel",
  "include parcel template=keys.hbs",
];
const BLOCKS = [
  ...REGIONS.map(emptyRegion),
  emptyFence("template parcel", "markdown"),
  emptyFence("example parcel", "markdown"),
  emptyFence("types parcel", "ts"),
];

for (const block of BLOCKS) {
  test(`${block.split("\n")[0]} is not overwritten once it holds the author's text`, async () => {
    const project = depot(block, FILES);
    const lines = (await generated(project)).split("\n");
    const isTypes = block.includes("```ts");
    const isRegion = !block.includes("```");
    const additions = [
      ["text", "Ask the depot first."],
      ["comment", isTypes ? "// ask the depot" : "<!-- ask the depot -->"],
      ...(isTypes
        ? ["const mine: Parcel = load();", "> Beware", "| old | new |"].map((line) => ["text", line])
        : []),
      ...(isRegion
        ? [
            ["heading", "## Returns"],
            ["table", "| Who | Phone |\n|-|-|"],
            ["fence", "```sh\nls\n```"],
          ]
        : []),
    ];
    for (const [kind, addition] of additions) {
      project.write(DOC, lines.toSpliced(-2, 0, "", addition).join("\n"));
      const [{ line, column, message }, ...others] = await refusals(project);
      assert.deepEqual([line, column, others], [lines.length, 1, []]);
      assert.match(message, new RegExp(`^This ${kind} is not part of `));
    }
  });
}

test("prose that touches generated text, and a comment inside it, are found too", async () => {
  for (const [marker, from, to, place] of [
    ["enum parcel#/properties/state", "week. |\n", "week. |\nAsk first.\n", "7:1"],
    ["enum parcel#/properties/state", "week. |", "week. <!-- or two --> |", "6:33"],
    ["rules parcel", "step.\n", "step.\nThe depot knows.\n", "4:1"],
    ["example-list parcel", '"PX-7",', '"PX-8", // mine', "8:19"],
    ["example-list parcel", "}\n```\n\n**lost**", "}\n\n**lost**\nAsk first.", "19:1"],
    ["template parcel", "{code}\n", "{code}\nAsk first.\n", "6:1"],
    ["types parcel", "  /**\n", "  /**\nAsk first.\n", "7:3"],
  ]) {
    const block = BLOCKS.find((each) => each.includes(marker));
    const project = depot(block, FILES);
    await generated(project);
    project.replace(DOC, from, to);
    assert.deepEqual(
      (await refusals(project)).map(({ line, column }) => `${line}:${column}`),
      [place],
    );
  }
});

test("a column that the author added to a generated table is not overwritten", async () => {
  const project = depot(emptyRegion("fields parcel"), FILES);
  await generated(project);
  project.replace(DOC, "| Description |\n| --- |", "| Description | Notes |\n| --- | --- |");
  const [{ line, column, message }, ...others] = await refusals(project);
  assert.deepEqual([line, column, others], [3, 60, []]);
  assert.match(message, /^This column is not part of the fields of parcel/);
});

const withTable = (marker, header) =>
  `<!-- schemark:${marker} -->\n\n${header}\n${header.replace(/[^|]+/g, " --- ")}\n\n<!-- schemark:end -->\n`;
const STATES = "enum parcel#/properties/state";

test("an added column is kept where the layout has optional ones, whichever of them the table has", async () => {
  const fuller = { ...parcelSchema(), "x-remarks": "refuse", "x-rules": olderSchema()["x-rules"] };
  fuller.properties.state["x-enum-labels"] = { sent: "SENT", lost: "LOST" };
  for (const schema of [FILES[SCHEMA], fuller]) {
    for (const [marker, header] of [
      [STATES, "| Value | Notes | Meaning |"],
      [STATES, "| Value | Shown as | Notes | Meaning |"],
      ["rules parcel", "| Notes | Must hold | Message |"],
      ["rules parcel", "| Rule | Notes | Applies to | Must hold | Message |"],
      ["rules parcel", "| When | Notes | Next step |"],
    ]) {
      const findings = await refusals(depot(withTable(marker, header), { ...FILES, [SCHEMA]: schema }));
      assert.deepEqual(
        findings.map(({ line, column, message }) => [line, column, message.slice(0, 11)]),
        [[3, header.indexOf("Notes") + 1, "This column"]],
      );
    }
  }
});

test("an added column is kept under a layout that prints free text", async () => {
  const layout = "{{schema.title}}\n\n| Key | Use |\n| --- | --- |\n";
  const doc = withTable("include parcel template=own.hbs", "| Key | Notes | Use |");
  const [{ line, column }] = await refusals(depot(doc, { ...FILES, "templates/own.hbs": layout }));
  assert.deepEqual([line, column], [3, 9]);
});

test("a column that a layout prints only for some schemas goes when the schema changes", async () => {
  const layout = "| Key |{{#if schema.deprecated}} Until |{{/if}} Use |\n| --- | --- |\n";
  for (const [marker, header] of [
    [STATES, "| Value | Shown as | Meaning |"],
    ["rules parcel", "| Rule | Applies to | Must hold | Message |"],
    ["include parcel template=own.hbs", "| Key | Until | Use |"],
  ]) {
    const files = { ...FILES, "templates/own.hbs": layout };
    assert.doesNotMatch(
      await generated(depot(withTable(marker, header), files)),
      /Shown as|Applies to|Until/,
    );
  }
});

test("a value is replaced only if it could be a value", async () => {
  const inline = (pointer, text) =>
    `It is <!-- schemark:value parcel#${pointer} -->${text}<!-- schemark:end -->.\n`;
  const least = "/properties/grams/minimum";
  for (const doc of [
    inline(least, "2 grams. The most is 9"),
    inline("/title", "Box, see [more](a.md)"),
    inline("/title", "Box<!--why-->"),
  ])
    assert.equal((await refusals(depot(doc, FILES)))[0].column, doc.indexOf("-->") + 4);
  const older = [inline(least, "2"), inline("/title", "A box, or\nan envelope"), inline("/title", "`a * b`")];
  assert.equal(
    await generated(depot(older.join("\n"), FILES)),
    [inline(least, "1"), inline("/title", "Parcel"), inline("/title", "`Parcel`")].join("\n"),
  );
});

function olderSchema() {
  const schema = { ...parcelSchema(), title: "Old box", deprecated: true };
  schema["x-rules"] = [{ id: "light", rule: "self.grams < 900", message: "too heavy" }];
  schema.properties.note = { type: "string", description: "Free text | here, as in `<!-- this -->`." };
  schema.properties.state["x-enum-labels"] = { sent: "SENT", lost: "LOST" };
  schema.$defs.stop.description = "Where it rests.\n\nIt may stay <!-- a while -->.";
  schema.$defs.stop.properties.town.description = "A <!-- big --> town.\n\n- Or a village.";
  schema.examples = [...schema.examples, { ...schema.examples[1], code: "PX-0" }];
  schema.examples[0].note = "Fragile.\n\nKeep it dry,\nand upright.";
  schema["x-example-names"] = ["sent", "lost", "gone for good"];
  return schema;
}

for (const [name, reformat] of [
  ["as it was written", (text) => text],
  [
    "after Prettier",
    (text) =>
      format(text, {
        parser: "markdown",
        printWidth: 20,
        proseWrap: "always",
        embeddedLanguageFormatting: "off",
      }),
  ],
]) {
  test(`what an older schema gave is regenerated, ${name}`, async () => {
    const template = `${PARCEL_TEMPLATE}{{#if note}}\n\n### Note\n\n{{note}}\n{{/if}}\n`;
    const files = { ...FILES, "templates/parcel.md.hbs": template, [SCHEMA]: olderSchema() };
    const newer = {
      ...FILES[SCHEMA],
      properties: { ...parcelSchema().properties, note: { type: "string" } },
    };
    const project = depot(BLOCKS.join("\n"), files);
    project.write(DOC, await reformat(await generated(project)));
    project.write(SCHEMA, newer);
    const fresh = await generated(depot(BLOCKS.join("\n"), { ...files, [SCHEMA]: newer }));
    assert.equal(await reformat(await generated(project)), await reformat(fresh));
  });
}

test("a block follows its layout, when the project takes it over and when it is reworded", async () => {
  const project = depot(emptyRegion("fields parcel"), FILES);
  await generated(project);
  for (const heading of ["### The fields", "#### All fields"]) {
    project.write("templates/layouts/fields.hbs", `${heading}\n\n{{#each fields}}\n- {{path}}\n{{/each}}\n`);
    assert.match(await generated(project), new RegExp(`-->\n\n${heading}\n\n- \`schema\`\n`));
  }
});

test("the front matter of a return is data: an old key goes, and a comment stops the rewrite", async () => {
  const template = PARCEL_TEMPLATE.replace("**Code:** {{code}}\n", "");
  const files = { ...FILES, "templates/parcel.md.hbs": `---\ncode: {{code}}\n---\n\n${template}` };
  for (const marker of ["template parcel", "example parcel"]) {
    const project = depot(emptyFence(marker, "markdown"), files);
    const filled = await generated(project);
    project.replace(DOC, "---\n", "---\nlabels:\n  - red\n");
    assert.equal(await generated(project), filled);
    project.replace(DOC, "---\n", "---\nzip: 9000 # of the depot\n");
    assert.deepEqual(
      (await refusals(project)).map(({ line, column }) => `${line}:${column}`),
      ["4:11"],
    );
  }
});
