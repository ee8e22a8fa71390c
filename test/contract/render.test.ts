import assert from "node:assert/strict";
import { test } from "node:test";
import { format } from "prettier";
import { defineContract } from "../../src/contract/index.js";
import {
  assertLaw,
  findingsThrownBy,
  integer,
  lines,
  listOf,
  record,
  stock,
  stockReturn,
  stocktake,
  text,
} from "./support.js";

test("a rendering looks like its template", () => {
  assert.equal(stocktake.render(stock), stockReturn);
});

test("a blank takes its placeholders from the schema", () => {
  const schema = record({
    kind: { const: "memo" },
    to: { ...text, "x-placeholder": "<a team>" },
    urgent: { type: "boolean" },
    rows: listOf(record({ state: { enum: ["ok", "late"], "x-enum-labels": { ok: "✓ OK" } }, run: text })),
  });
  const rows = ["| # | State | Run |", "|---|---|---|"];
  const template = lines(
    "# {{kind}}",
    "To {{to}}: {{urgent}}",
    "",
    ...rows,
    "{{#each rows}}",
    "| {{@number}} | {{state}} | `{{run}}` |",
    "{{/each}}",
  );
  assert.equal(
    defineContract(schema, { template }).template(),
    lines("# memo", "To <a team>: {true | false}", "", ...rows, "| 1 | {✓ OK / late} | `{run}` |"),
  );
});

for (const [value, printed] of [
  ["a & b, 3 < 4, C:\\temp, *wow* `<b>` ok", "a & b, 3 < 4, C:\\temp, *wow* `<b>` ok"],
  ["a | b", "a | b"],
  ["", '""'],
  ['""', '&#34;"'],
  [" a\nb ", "&#32;a&#10;b&#32;"],
  ["List<T>", "List&#60;T>"],
  ["it`s", "it&#96;s"],
  ["a \\`b`", "a \\&#96;b&#96;"],
  ["&#10;", "&#38;#10;"],
  ["{depot}", "&#123;depot}"],
  ["src/__tests__/a.ts", "`src/__tests__/a.ts`"],
  ["snake_case_name", "snake_case_name"],
]) {
  test(`${JSON.stringify(value)} is printed as ${printed}`, () => {
    assert.equal(assertLaw(stocktake, { ...stock, depot: value }).split("\n")[2], `**Depot:** ${printed}`);
  });
}

test("free text keeps its lists and fences, and loses the power to end itself", () => {
  const notes = "- one\n- two\n\n```sh\n# <b>\n```\n### Bins\n---\nSheet: x";
  const printed = "- one\n- two\n\n```sh\n# <b>\n```\n&#35;## Bins\n&#45;--\n&#83;heet: x";
  assert.ok(assertLaw(stocktake, { ...stock, notes }).includes(`### Notes\n${printed}\n`));
});

test("what a template cannot show is render-lossy, at its pointer", () => {
  const open = {
    type: "object",
    properties: { name: text, lines: listOf({ type: "object", properties: { sku: text } }) },
  };
  const lossesOf = (contract, value) =>
    findingsThrownBy(() => contract.render(value)).map(({ code, pointer }) => [code, pointer]);
  assert.deepEqual(lossesOf(defineContract(open), { lines: [{ sku: "a", colour: "red" }] }), [
    ["render-lossy", "/lines/0/colour"],
  ]);
  const partial = defineContract(open, { template: "# A\n**Name:** {{name}}\n" });
  assert.deepEqual(lossesOf(partial, { name: "a", lines: [] }), [["render-lossy", "/lines"]]);
});

test("an omitted property is left out, is not required back, and does not stop the rules", () => {
  const rules = { "x-rules": [{ id: "some", rule: "self.count > 0", message: "count must be positive" }] };
  const contract = defineContract(record({ count: integer, token: { ...text, "x-omit": true } }, rules));
  const rendered = contract.render({ count: 2, token: "secret" });
  assert.equal(rendered, "## Result\n\n**Count:** 2\n");
  assert.deepEqual(contract.parse(rendered, { strict: true }).data, { count: 2 });
  assert.equal(contract.parse(rendered.replace("2", "0")).findings[0].code, "rule-failed");
});

const trip = record(
  {
    tripId: text,
    "driver?": record({ full_name: text }),
    stops: listOf(record({ town: text, parcels: listOf(text) })),
    tags: listOf(text),
    "extras?": { type: "object" },
  },
  { title: "Trip" },
);
const tripValue = {
  tripId: "T-1",
  driver: { full_name: "A | B" },
  stops: [{ town: "Hull", parcels: ["p1", "p2"] }],
  tags: [],
  extras: { a: 1 },
};

test("the default template has labels, sections, tables and a fence for the rest", () => {
  assert.equal(
    assertLaw(defineContract(trip), tripValue),
    lines(
      ...[
        "## Trip",
        "",
        "**Trip id:** T-1",
        "",
        "### Driver",
        "",
        "**Full name:** A | B",
        "",
        "### Stops",
        "",
      ],
      ...["| Town | Parcels |", "| --- | --- |", "| Hull | p1, p2 |", "", "### Tags", "", "none", ""],
      ...["### Extras", "", "```json", "{", '  "a": 1', "}", "```"],
    ),
  );
});

test("the default template of a recursive schema holds a value of any depth", () => {
  const tree = defineContract(record({ name: text, "children?": listOf({ $ref: "#" }) }));
  const leaf = { name: "leaf", children: [] };
  assertLaw(
    tree,
    [1, 2, 3, 4].reduce(
      (child, depth) => ({ name: `n${depth}`, children: [child, leaf, { name: "" }] }),
      leaf,
    ),
  );
});

test("numbers past 2^53 keep their exact value and their type", () => {
  const contract = defineContract(record({ id: integer, more: { type: "object" } }));
  for (const id of [2n ** 60n + 1n, 2 ** 60, 1e21]) assertLaw(contract, { id, more: { id } });
});

test("a rendering needs no repair after Prettier", async () => {
  for (const [contract, value] of [
    [stocktake, stock],
    [stocktake, { ...stock, bins: [], recounts: [], depot: "src/__tests__" }],
    [defineContract(trip), tripValue],
  ]) {
    const formatted = await format(contract.render(value), { parser: "markdown" });
    assert.deepEqual(contract.parse(formatted, { strict: true }).data, value, formatted);
  }
});
