import assert from "node:assert/strict";
import { test } from "node:test";
import { DOC, depot, marked, PARCEL_TEMPLATE, parcelSchema, SCHEMA, sent } from "../support/parcel.js";
import { fenced, pretty, TestProject } from "../support/project.js";
import { editorOn } from "./editor.js";

const CONFIG = "schemark.config.json";
const TRUE = marked("example parcel", sent);
const DRIFTED = TRUE.replace("500", "501");
const QUIET = { [CONFIG]: { severity: { "example-unshown": "off" } } };

test("drift in unsaved text is shown, goes when it is mended, and no file is written", async (context) => {
  const project = depot(TRUE, QUIET);
  const before = project.snapshot();
  const editor = await editorOn(project, context);
  editor.type(DOC, DRIFTED);
  assert.deepEqual(await editor.next(DOC), ["example-drift 7:12"]);
  editor.type(DOC, TRUE);
  assert.deepEqual(await editor.next(DOC), []);
  editor.type("docs/néw page.md", DRIFTED);
  assert.deepEqual(await editor.next("docs/néw page.md"), ["example-drift 7:12"]);
  editor.close("docs/néw page.md");
  assert.deepEqual(await editor.next("docs/néw page.md"), []);
  assert.deepEqual(project.snapshot(), before);
});

for (const [name, saved] of Object.entries({
  plain: (text) => text,
  "with CRLF and a BOM": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
})) {
  test(`the quick fix gives the true text, ${name}`, async (context) => {
    const editor = await editorOn(depot(TRUE, QUIET), context);
    const [fix, ...others] = await editor.ask("codeAction", DOC, saved(DRIFTED.replace("501", "‸501")));
    assert.deepEqual([fix.kind, fix.diagnostics[0].code, others], ["quickfix", "example-drift", []]);
    assert.equal(editor.edited(DOC, fix.edit.changes[editor.uriOf(DOC)]), saved(TRUE));
    assert.deepEqual(await editor.ask("codeAction", DOC, saved(`${DRIFTED}\nProse‸.`)), []);
  });
}

test("an unsaved schema is checked, and so are the open docs against it", async (context) => {
  const editor = await editorOn(depot(TRUE, QUIET), context);
  editor.type(DOC);
  assert.deepEqual(await editor.next(DOC), []);
  editor.type(SCHEMA, pretty(parcelSchema()).replace("500", "7").replace('"minimum"', '"minimun"'));
  assert.deepEqual(await editor.next(DOC), ["example-drift 7:12"]);
  assert.deepEqual(await editor.next(SCHEMA), ["unknown-keyword 34:7"]);
  editor.close(SCHEMA);
  assert.deepEqual(await editor.next(DOC), []);
});

test("a broken schema is shown while a doc that uses it is open", async (context) => {
  const editor = await editorOn(depot(TRUE, { [SCHEMA]: '{ "type": 7 }' }), context);
  editor.type(DOC);
  assert.deepEqual(await editor.next(SCHEMA), ["schema-invalid 1:11"]);
});

test("an unsaved sample is checked", async (context) => {
  const samples = [{ files: "samples/*", schema: "parcel", partial: true }];
  const editor = await editorOn(
    depot(TRUE, { [CONFIG]: { samples }, "samples/a.toml": "grams = 1\n" }),
    context,
  );
  editor.type("samples/a.toml", "grams = 0\n");
  assert.deepEqual(await editor.next("samples/a.toml"), ["data-invalid 1:9"]);
});

test("a table's cell has a quick fix", async (context) => {
  const table =
    "<!-- schemark:check parcel partial -->\n\n| Field | Required |\n|---|---|\n| `code` | ‸No |\n";
  const editor = await editorOn(depot(TRUE), context);
  const [{ edit }] = await editor.ask("codeAction", DOC, table);
  assert.equal(editor.edited(DOC, edit.changes[editor.uriOf(DOC)]), table.replace("‸No", "Yes"));
});

test("an unsaved template is checked", async (context) => {
  const template = "templates/parcel.md.hbs";
  const editor = await editorOn(depot(TRUE, { [template]: PARCEL_TEMPLATE }), context);
  editor.type(template, `${PARCEL_TEMPLATE}\n**Colour:** {{colour}}\n`);
  assert.deepEqual(await editor.next(template), ["template-invalid 15:13"]);
});

test("a broken config is shown in it and in the docs, and its mending on disk is seen", async (context) => {
  const project = depot(DRIFTED, { [CONFIG]: '{ "dcos": [] }' });
  const editor = await editorOn(project, context);
  editor.type(DOC);
  assert.deepEqual(await editor.next(DOC), ["file-unchecked 1:1"]);
  assert.deepEqual(await editor.next(CONFIG), ["data-invalid 1:3"]);
  assert.equal(await editor.ask("completion", "docs/b.md", "<!-- schemark:check ‸"), null);
  project.write(CONFIG, {});
  assert.deepEqual(await editor.next(CONFIG), []);
  assert.deepEqual(await editor.next(DOC), ["example-drift 7:12"]);
  project.replace(SCHEMA, "500", "501");
  assert.deepEqual(await editor.next(DOC), []);
});

test("each file belongs to the nearest config, and a folder without Schemark gets no finding", async (context) => {
  const project = new TestProject({ [`shop/${CONFIG}`]: {}, [`shop/${SCHEMA}`]: parcelSchema() });
  const editor = await editorOn(project, context);
  editor.type("README.md", "# Two packages\n");
  editor.type("shop/README.md", DRIFTED);
  assert.deepEqual(await editor.next("shop/README.md"), ["example-drift 7:12"]);
  assert.deepEqual(await editor.next("README.md"), []);
});

for (const [typed, label, completed] of [
  ["<!-- schemark:ex‸ -->", "example-list", "<!-- schemark:example-list -->"],
  ["{/* schemark:‸", "end", "{/* schemark:end"],
  ["[//]: # (schemark:check ‸)", "parcel", "[//]: # (schemark:check parcel)"],
  ["<!-- schemark:enum parcel#‸", "parcel#/properties/state", "<!-- schemark:enum parcel#/properties/state"],
  ["<!-- schemark:check builtin:‸", "builtin:review-result", "<!-- schemark:check builtin:review-result"],
  ["<!-- schemark:check parcel ‸ -->", "within=", "<!-- schemark:check parcel within= -->"],
  ["<!-- schemark:check parcel om‸ -->", "omits=", "<!-- schemark:check parcel omits= -->"],
  ["<!-- schemark:example parcel pick=s‸ -->", "lost", "<!-- schemark:example parcel pick=lost -->"],
]) {
  test(`${typed} completes to ${label}`, async (context) => {
    const editor = await editorOn(depot(TRUE), context);
    const items = await editor.ask("completion", DOC, `# Parcels\n\n${typed}`);
    const { textEdit } = items.find((item) => item.label === label);
    assert.equal(editor.edited(DOC, [textEdit]), `# Parcels\n\n${completed}`);
  });
}

test("an option is offered once, and nothing is offered in prose", async (context) => {
  const editor = await editorOn(depot(TRUE), context);
  const items = await editor.ask("completion", DOC, "<!-- schemark:example parcel pick=0 ‸-->");
  assert.deepEqual(
    items.map(({ label }) => label),
    ["at="],
  );
  assert.equal(await editor.ask("completion", DOC, "<!-- schemark:ignore --> Note:‸"), null);
});

test("a marker leads to its schema", async (context) => {
  const editor = await editorOn(depot(TRUE), context);
  const { uri, range } = await editor.ask("definition", DOC, "<!-- schemark:fields par‸cel#/$defs/stop -->");
  assert.deepEqual([uri, range.start], [editor.uriOf(SCHEMA), { line: 43, character: 4 }]);
  const builtIn = await editor.ask("definition", DOC, "<!-- schemark:fields ‸builtin:review-result -->");
  assert.ok(builtIn.uri.endsWith("/schemas/contracts/review-result.schema.json"));
  assert.equal(await editor.ask("definition", DOC, "<!-- schemark:fields ‸letter -->"), null);
});

const CODE = "`code`: string, required\n\nPrinted on the label.";

for (const [name, text, expected] of [
  ["under a marker", marked("check parcel", '{ "co‸de": "a" }'), CODE],
  ["in a quote, in YAML", "> <!-- schemark:check parcel -->\n> ```yaml\n> co‸de: a\n> ```\n", CODE],
  ["within a part", marked("check parcel within=/all/*", '{ "all": [{ "co‸de": "a" }] }'), CODE],
  ["at a part", marked("example parcel at=/stops/0", '{ "d‸ay": 1 }'), "`day`: integer, required"],
  ["in a list", marked("check parcel", '{ "stops": [{ "d‸ay": 1 }] }'), "`day`: integer, required"],
  ["in a block that names its schema", fenced('{ "schema": "parcel/2.1.0", "co‸de": "a" }'), CODE],
  ["in code", marked("check parcel", 'send({ co‸de: "a" });', "ts"), CODE],
  [
    "under the marker of its own document",
    `<!-- schemark:check parcel document=1 -->\n${marked("check parcel#/$defs/stop document=2", "code: a\n---\nd‸ay: 1", "yaml")}`,
    "`day`: integer, required",
  ],
  ["in a bound block", fenced('{ "co‸de": "a" }', "json bound"), CODE],
  [
    "with its values",
    marked("check parcel", '{ "st‸ate": "lost" }'),
    '`state`: string, required\n\nAllowed: `"sent"`, `"lost"`',
  ],
  ["unless it is undeclared", marked("check parcel", '{ "col‸our": 1 }'), undefined],
  ["unless nothing checks the block", fenced('{ "co‸de": "a" }'), undefined],
]) {
  test(`a property is described ${name}`, async (context) => {
    const bindings = [{ docs: DOC, schema: "parcel", info: "bound" }];
    const editor = await editorOn(depot(TRUE, { [CONFIG]: { bindings } }), context);
    assert.equal((await editor.ask("hover", DOC, text))?.contents.value, expected);
  });
}

test("in a union, a property is described by the block's own case", async (context) => {
  const way = (kind, description) => ({ properties: { kind: { const: kind }, id: { description } } });
  const schema = { oneOf: [way("road", "The number plate."), way("air", "The flight.")] };
  const editor = await editorOn(depot(TRUE, { "schemas/way.json": schema }), context);
  const { contents } = await editor.ask("hover", DOC, marked("check way", '{ "kind": "air", "i‸d": 1 }'));
  assert.equal(contents.value, "`id`: any\n\nThe flight.");
});
