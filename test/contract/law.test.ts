import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { defineContract } from "../../src/contract/index.js";
import { parseMarkdown } from "../../src/markdown/remark.js";
import { seeded } from "../support/fuzz.js";
import { awkwardString, schemaWithValue, structureOf, tamed } from "./awkward.js";
import { assertLaw, integer, lines, listOf, record, stock, stocktake, text } from "./support.js";

const runs = (numRuns: number) => seeded(7, numRuns);
const some = (item) => fc.array(item, { maxLength: 3 });
const recordOf = (members, requiredKeys) => fc.record(members, { requiredKeys, noNullPrototype: true });

function holdsFor(contract, values, keep: readonly string[] = []) {
  const property = fc.property(values, (value) => {
    const rendered = assertLaw(contract, value);
    assert.deepEqual(structureOf(rendered), structureOf(contract.render(tamed(value, keep))), rendered);
  });
  fc.assert(property, runs(150));
}

test("labels, a table, a list and free text hold any string as text", () => {
  const bin = recordOf({ bin: awkwardString, verdict: fc.constant("match"), remark: awkwardString }, [
    "bin",
    "verdict",
  ]);
  const members = {
    depot: awkwardString,
    bins: some(bin),
    recounts: some(awkwardString),
    notes: awkwardString,
    sheet: awkwardString,
  };
  const { state, counted, total } = stock;
  holdsFor(
    stocktake,
    recordOf(members, ["depot", "bins"]).map((value) => ({ state, counted, total, ...value })),
    [state, "match"],
  );
});

test("several values to a line, joined lists and conditions inside a line", () => {
  const contract = defineContract(
    record({
      a: text,
      "b?": text,
      "c?": text,
      "line?": integer,
      "tags?": listOf(text),
      "code?": text,
      "more?": listOf(text),
    }),
    {
      template: lines(
        "# Sample {{a}}",
        "",
        "**Pair:** {{a}} / {{b}} ({{optional c 'n/a'}})",
        "**Where:** {{a}}{{#if line}}:{{line}}{{/if}}",
        "",
        "| Field | Value |",
        "|---|---|",
        '| Lists | {{join tags ", "}} / {{join more "; " code=true}} |',
        "| Code | `{{code}}` |",
      ),
    },
  );
  const strings = { a: awkwardString, b: awkwardString, c: awkwardString, code: awkwardString };
  holdsFor(
    contract,
    recordOf({ ...strings, line: fc.integer(), tags: some(awkwardString), more: some(awkwardString) }, ["a"]),
  );
});

test("front matter, repeated sections and nested lists", () => {
  const step = record({
    title: text,
    "why?": text,
    parts: listOf(record({ name: text, notes: listOf(text) })),
    "body?": text,
  });
  const contract = defineContract(
    record({ id: text, "goal?": text, "tags?": listOf(text), steps: listOf(step) }),
    {
      template: lines(
        "---",
        "id: {{id}}",
        'goal: "{{goal}}"',
        "tags:",
        "{{#each tags}}",
        "  - {{this}}",
        "{{/each}}",
        "---",
        "",
        "# Plan",
        "{{#each steps}}",
        "",
        "## {{title}}",
        "**Why:** {{why}}",
        "",
        "{{body}}",
        "",
        "### Parts",
        "{{#each parts}}",
        "{{@number}}. {{name}}",
        "{{#each notes}}",
        "   - {{this}}",
        "{{/each}}",
        "{{/each}}",
        "{{/each}}",
      ),
    },
  );
  const parts = some(recordOf({ name: awkwardString, notes: some(awkwardString) }, ["name", "notes"]));
  const steps = some(
    recordOf({ title: awkwardString, why: awkwardString, body: awkwardString, parts }, ["title", "parts"]),
  );
  holdsFor(
    contract,
    recordOf({ id: awkwardString, goal: awkwardString, tags: some(awkwardString), steps }, ["id", "steps"]),
  );
});

test("the default template holds prose that may be null", () => {
  const notes = defineContract(record({ note: { type: ["string", "null"], maxLength: 2000 } }));
  for (const note of [null, "null", "One.\n\nTwo."]) assertLaw(notes, { note });
});

test("the default template of any schema", () => {
  const property = fc.property(schemaWithValue, ({ schema, value }) => {
    const rendered = assertLaw(defineContract(schema), value);
    const found = structureOf(rendered);
    const unfenced = rendered.replace(/^(`{3,}).*\n[\s\S]*?\n\1$/gm, "").split("\n");
    assert.ok(!found.includes("html"), rendered);
    assert.equal(
      found.filter((kind) => kind === "heading").length,
      unfenced.filter((line) => /^#+ /.test(line)).length,
      rendered,
    );
    // Each row that remark sees is a line that the layout wrote, with as many cells as its table's header.
    const rows = unfenced.filter((line) => line.startsWith("| ") && !/^\|( --- \|)+$/.test(line));
    const tables = parseMarkdown(rendered).children.filter(({ type }) => type === "table");
    assert.equal(found.filter((kind) => kind === "tableRow").length, rows.length, rendered);
    for (const { align, children } of tables)
      for (const row of children) assert.equal(row.children.length, align.length, rendered);
  });
  fc.assert(property, runs(400));
});
