import assert from "node:assert/strict";
import { test } from "node:test";
import { enumTable, exampleList, fieldsTable, rulesTables } from "../../src/generators/index.js";
import { outputNames } from "../../src/generators/names.js";
import { referenceFiles } from "../../src/generators/reference/files.js";
import { parseMarkdown } from "../../src/markdown/remark.js";
import { nextStep } from "../../src/schema/routes.js";
import { closed, count, layouts, object, ref, rootOf, rootsOf, text } from "./support.js";

const rowsOf = (schema) => fieldsTable(rootOf(schema), layouts).split("\n").slice(2);
const pagesOf = (schemas, declared = Object.keys(schemas)) =>
  referenceFiles(rootsOf(schemas, declared), outputNames(declared), layouts);

for (const [schema, type, constraints] of [
  [{ const: null }, "null", "Always `null`"],
  [{ enum: ["", "1", 1] }, "string or integer", 'One of `""`, `"1"`, `1`'],
  [{ type: "integer", minimum: 0, maximum: 9, default: 0 }, "integer", "From 0 to 9; default `0`"],
  [{ type: "number", exclusiveMinimum: 0, multipleOf: 0.5 }, "number", "More than 0; a multiple of 0.5"],
  [{ allOf: [{ maxLength: 9 }, { maxLength: 1 }] }, "string", "At most 1 character"],
  [
    { type: "string", anyOf: [{ format: "uri" }, { format: "uri", pattern: "^a" }] },
    "string",
    "Format `uri`; in some cases matches `^a`",
  ],
  [
    {
      type: "string",
      format: "uri",
      anyOf: [
        { format: "uri", pattern: "^a" },
        { format: "uri", pattern: "^b" },
      ],
    },
    "string",
    "Format `uri`; matches `^a`, or matches `^b`",
  ],
  [{ type: "string", pattern: "^(a|b)$" }, "string", "Matches `^(a\\|b)$`"],
  [
    { items: { type: ["string", "null"], format: "uri" }, uniqueItems: true },
    "array of (string or null)",
    "No duplicates; each item: format `uri`",
  ],
  [{ prefixItems: [text, count], items: false }, "array (string, integer)", ""],
  [
    { additionalProperties: count, propertyNames: { maxLength: 3 } },
    "map of integer",
    "Each name: at most 3 characters",
  ],
  [{ anyOf: [{ ...text, format: "date" }, count] }, "string or integer", "Format `date`, or any integer"],
  [true, "any", ""],
]) {
  test(`${JSON.stringify(schema)} is put in words`, () => {
    assert.deepEqual(rowsOf(object({ a: schema })), [`| \`a\` | ${type} | No | ${constraints} |  |`]);
  });
}

test("nested properties get rows, with the conditions set further up", () => {
  const schema = object(
    { rush: { type: "boolean" }, legs: { type: "array", items: object({ due: text }) } },
    {
      if: { required: ["rush"] },
      then: { required: ["legs"], properties: { legs: { minItems: 1, items: { required: ["due"] } } } },
    },
  );
  assert.deepEqual(rowsOf(schema).slice(1), [
    "| `legs` | array of object | When `rush` is present | At least 1 item when `rush` is present |  |",
    "| `legs[].due` | string | When `rush` is present |  |  |",
  ]);
});

test("a nested property that only a condition declares gets a row", () => {
  const unitIs = (unit) => object({ unit: { const: unit } });
  const schema = object(
    { unit: text, options: { type: "object" } },
    {
      if: { anyOf: [unitIs("g"), unitIs("kg")] },
      then: object({ options: object({ tare: count }) }),
    },
  );
  assert.equal(
    rowsOf(schema)[2],
    "| `options.tare` | integer | No | Applies when `unit` is `g` or `kg` |  |",
  );
});

test("a property of one variant says which", () => {
  const variant = (kind, more) =>
    object({ kind: { const: kind }, ...more }, { required: ["kind", ...Object.keys(more)] });
  assert.deepEqual(
    rowsOf({ oneOf: [ref("disc"), variant("bar", {})], $defs: { disc: variant("disc", { radius: count }) } }),
    [
      "| `kind` | string | Yes | One of `disc`, `bar` |  |",
      "| `radius` | integer | When `kind` is `disc` | Only when `kind` is `disc` |  |",
    ],
  );
});

test("recursion ends", () => {
  const schema = object({ id: text, parent: { $ref: "#" }, twin: { $ref: "#", required: ["id"] } });
  assert.deepEqual(
    rowsOf(schema).map((row) => row.split("`")[1]),
    ["id", "parent", "twin", "twin.id", "twin.parent", "twin.twin"],
  );
});

test("no text from a schema splits a row, makes HTML or opens an MDX expression", () => {
  const awkward = "a | b\n\n# <Tag> {x} https://example.com/a_b?c=1&d=2";
  const member = {
    description: awkward,
    enum: [awkward],
    "x-enum-descriptions": [awkward],
    "x-enum-labels": [awkward],
  };
  const schema = object(
    { "a|`b": member, c: ref("<b>|{") },
    {
      title: "<Kiln> {1}",
      description: awkward,
      $defs: { "<b>|{": member },
      "x-rules": [{ rule: "true\n|| false", message: awkward }],
      "x-example-names": ["<b> {"],
      examples: [{ note: "```" }],
    },
  );
  const page = pagesOf({ "kiln.json": schema }).get("reference/kiln.md");
  const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
  const nodes = flatten(parseMarkdown(page));
  const ofType = (type) => nodes.filter((node) => node.type === type);
  assert.deepEqual(
    ofType("table").map((table) => table.children.map((row) => row.children.length)),
    [
      [5, 5, 5],
      [2, 2],
      [3, 3],
    ],
  );
  assert.deepEqual(new Set(ofType("html").map((node) => node.value)), new Set(["<br />"]));
  assert.equal(ofType("heading").length, 5);
  assert.ok(ofType("link").some((link) => link.url === "https://example.com/a_b?c=1&d=2"));
  for (const { position } of ofType("text")) {
    assert.doesNotMatch(page.slice(position.start.offset, position.end.offset), /(?<!\\)[{<]/);
  }
});

test("a table of variants has no empty column", () => {
  const tableOf = (...oneOf) =>
    pagesOf({ "a.json": { oneOf } })
      .get("reference/a.md")
      .match(/^\| Variant.*(\n.+)+/m)[0];
  const named = (name, rest = {}) => object({ [name]: text }, { "x-variant": name, ...rest });
  const tagged = (name) => object({ kind: { const: name } }, { "x-variant": name });
  assert.equal(tableOf(named("on"), named("off")), "| Variant |\n| --- |\n| on |\n| off |");
  assert.equal(
    tableOf(named("on", { description: "Lit." }), named("off")),
    "| Variant | Description |\n| --- | --- |\n| on | Lit. |\n| off |  |",
  );
  assert.equal(
    tableOf(tagged("on"), tagged("off")),
    "| Variant | When |\n| --- | --- |\n| on | `kind` is `on` |\n| off | `kind` is `off` |",
  );
});

test("variants that have nothing but a number get no table", () => {
  const page = pagesOf({ "a.json": { oneOf: [object({ on: text }), object({ off: text })] } }).get(
    "reference/a.md",
  );
  assert.match(page, /^## In variant `2`\n\n.*\n.*\n\| `off` /m);
  assert.doesNotMatch(page, /\| Variant/);
});

test("a definition is shown once and linked, across pages too", () => {
  const schemas = {
    "tree.json": closed(
      { top: ref("node"), size: { $ref: "units.json#/$defs/rules" }, by: { $ref: "lib/who.json" } },
      {
        $defs: { node: object({ below: { type: "array", items: ref("node") } }) },
      },
    ),
    "units.json": { $defs: { rules: count } },
    "lib/who.json": object({ name: text }),
  };
  const pages = pagesOf(schemas, ["tree.json", "units.json"]);
  const tree = pages.get("reference/tree.md");
  assert.deepEqual(tree.match(/^#+ .*/gm), ["# tree", "## Definitions", "### node", "### who"]);
  assert.deepEqual(tree.match(/(?<=\]\().*?(?=\))/g), [
    "#node",
    "./units.md#rules-definition",
    "#who",
    "#node",
  ]);
  assert.match(pages.get("reference/units.md"), /^### rules \(definition\)$/m);
});

test("an enum table reaches the values of a list or a nullable definition", () => {
  const $defs = { glaze: { enum: ["ash", "tin"], "x-enum-descriptions": ["Runs."] } };
  for (const schema of [{ items: ref("glaze") }, { anyOf: [ref("glaze"), { type: "null" }] }]) {
    const table = enumTable(rootOf({ ...schema, $defs }), layouts);
    assert.equal(table, "| Value | Meaning |\n| --- | --- |\n| `ash` | Runs. |\n| `tin` |  |");
  }
});

test("rules are listed with their places, then the routes", () => {
  const schema = object(
    { legs: { items: ref("leg") } },
    {
      $defs: { leg: { "x-rules": [{ rule: "self.km > 0", message: "No empty legs." }] } },
      "x-routes": [
        { when: "has(self.legs)", next: "go" },
        { when: "true", next: "wait" },
      ],
    },
  );
  const lines = rulesTables(rootOf(schema), layouts).split("\n");
  assert.equal(lines[2], "| `legs[]` | `self.km > 0` | No empty legs. |");
  assert.deepEqual(lines.slice(-2), ["| `has(self.legs)` | `go` |", "| Otherwise | `wait` |"]);
});

test("the routes of branches are listed with their places, in the order in which they are tried", () => {
  const routed = (next, when = `"${next}" in self`) => ({ "x-routes": [{ when, next }] });
  const schema = {
    oneOf: [{ "x-variant": "raw", ...routed("f", "true") }, false],
    anyOf: [routed("e")],
    if: {},
    then: routed("d"),
    allOf: [routed("c")],
    not: { ...text, ...routed("never") },
    ...ref("base"),
    ...routed("a"),
    $defs: { base: routed("b") },
  };
  const rowsIn = (root) => rulesTables(rootOf(root), layouts).split("\n").slice(4);
  const rows = [
    '| `"a" in self` | `a` |',
    '| `"b" in self` | `b` |',
    '| `"c" in self` | `c` |',
    '| Where `#/then` applies, if `"d" in self` | `d` |',
    '| Where `#/anyOf/0` applies, if `"e" in self` | `e` |',
    "| In variant `raw` | `f` |",
  ];
  assert.deepEqual(rowsIn(schema), rows);
  assert.ok(pagesOf({ "pot.json": schema }).get("reference/pot.md").includes(rows.join("\n")));
  for (const names of ["abcdef", "bcdef", "cdef", "def", "ef", "f"])
    assert.equal(nextStep(rootOf(schema), [...names]).next, names[0]);
  assert.deepEqual(rowsIn({ ...schema, ...routed("a", "true") }), ["| Always | `a` |"]);
});

test("examples stand under their names, in fences that hold them", () => {
  const list = exampleList(rootOf({ examples: [1, "```"] }), layouts);
  assert.equal(list, '**Example 1**\n\n```json\n1\n```\n\n**Example 2**\n\n````json\n"```"\n````');
});

test("a target with nothing to show is a fault, not an empty block", () => {
  for (const generate of [fieldsTable, enumTable, rulesTables, exampleList]) {
    assert.equal(generate(rootOf(text), layouts).code, "target-unknown");
  }
});
