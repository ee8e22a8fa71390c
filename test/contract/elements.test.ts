import assert from "node:assert/strict";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import { assertLaw, integer, lines, listOf, placesOf, record, text } from "./support.js";

const contractOf = (members, ...template: string[]) =>
  defineContract(record(members), { template: lines(...template) });

test("a line splits at its first separator, at any dash, and at the bracket that its last one closes", () => {
  const contract = contractOf(
    { a: text, b: text, c: listOf(text) },
    "# A",
    '**Job:** {{a}} — {{b}} ({{join c ", "}})',
  );
  const read = (line: string) => contract.parse(`# A\n**Job:** ${line}\n`).data;
  assert.deepEqual(read("x-1 — y — z (f(1, 2), g)"), { a: "x-1", b: "y — z", c: ["f(1, 2)", "g"] });
  assert.deepEqual(read("x-1 -- y (so) z (none)"), { a: "x-1", b: "y (so) z", c: [] });
});

test("a value shown twice must agree, and two labels of one line may stand on two", () => {
  const contract = contractOf(
    { up: integer, down: integer, all: integer },
    "# A",
    "**Up:** {{up}}/{{all}} | **Down:** {{down}}/{{all}}",
  );
  assert.deepEqual(placesOf(contract.parse("# A\n**Up:** 1/3 | **Down:** 2/4\n")), ["return-ambiguous@2"]);
  assert.deepEqual(contract.parse("# A\n**Up:** 1/3\n**Down:** 2/3\n").data, { up: 1, down: 2, all: 3 });
});

test("the helpers read what they print", () => {
  const contract = contractOf(
    { id: text, mode: { enum: ["dry", "live"] }, "owner?": text, tags: listOf(text), join: text },
    '# {{either "Run" "Job"}} {{short id "run-"}}',
    "**Id:** {{id}}",
    '**Mode:** {{prefixed mode "mode:"}}',
    '**Owner:** {{optional owner "nobody"}}',
    "**Tags:** {{#each tags}}`{{this}}`{{#unless @last}}, {{/unless}}{{/each}}",
    "**Join:** {{join}}",
  );
  const value = { id: "run-7", mode: "dry", tags: ["n/a"], join: "left" };
  const rendered = assertLaw(contract, value);
  assert.match(rendered, /^# Run 7\n.*\n\*\*Mode:\*\* dry\n\*\*Owner:\*\* nobody\n/);
  assert.deepEqual(
    contract.parse(rendered.replace("Run", "Job").replace("dry", "mode:dry"), { strict: true }).data,
    value,
  );
  assert.deepEqual(placesOf(contract.parse(rendered.replace("Run 7", "Run 8"))), ["return-ambiguous@1"]);
  assertLaw(contract, { ...value, owner: "nobody", tags: ["a, b", "c"] });
});

test("a table with a row for each field leaves rows out, and reads a value from either column", () => {
  const schema = record({ "oil?": text, "score?": integer, "cause?": false });
  const head = ["# A", "| Part | Found | More |", "|---|---|---|"];
  const contract = defineContract(schema, {
    template: lines(...head, "| Oil | {{oil}} | |", "| Score | {{score}} | |"),
  });
  assert.equal(assertLaw(contract, { score: 0 }), lines(...head, "| Score | 0 | |"));
  const moved = contract.parse(lines(...head, "| score | | 4 |", "| Tyres | fine | |"));
  assert.deepEqual([moved.data, moved.findings.at(-1).message.includes('row "Tyres"')], [{ score: 4 }, true]);
  assert.deepEqual(placesOf(contract.parse(lines(...head, "| Cause | rust | |"))), ["data-invalid@4"]);
});

test("an array shown twice is joined by row number", () => {
  const contract = contractOf(
    { vans: listOf(record({ plate: text, faults: listOf(text) })) },
    ...[
      "# A",
      "| # | Plate |",
      "|---|---|",
      "{{#each vans}}",
      "| {{@number}} | {{plate}} |",
      "{{/each}}",
      "",
      "## Faults",
    ],
    ...[
      "| Van | Fault |",
      "|---|---|",
      "{{#each vans}}",
      "{{#each faults}}",
      "| {{@../number}} | {{this}} |",
      "{{/each}}",
      "{{/each}}",
    ],
  );
  const rendered = assertLaw(contract, {
    vans: [
      { plate: "a", faults: [] },
      { plate: "b", faults: ["horn", "lamp"] },
    ],
  });
  assert.deepEqual(placesOf(contract.parse(rendered.replace("| 2 | lamp", "| 3 | lamp"))), [
    "data-invalid@11",
  ]);
  assertLaw(contract, { vans: [] });
});

test("front matter takes its types from the schema, and is refused if it is not YAML", () => {
  const contract = contractOf(
    { version: text, count: integer, tags: listOf(text) },
    ...[
      "---",
      "version: {{version}}",
      "count: {{count}}",
      'tags: [{{join tags ", "}}]',
      "---",
      "# Notes {{version}}",
    ],
  );
  const written = lines("---", "version: 7.10", 'count: "2"', "tags: [1.0, no]", "---", "# Notes 7.10");
  assert.deepEqual(contract.parse(written).data, { version: "7.10", count: 2, tags: ["1.0", "no"] });
  assert.deepEqual(placesOf(contract.parse(written.replace('"2"', "a: b"))), ["data-syntax@3"]);
  assert.deepEqual(placesOf(contract.parse(written.replace('"2"', "{count}"))), ["data-invalid@3"]);
  assert.deepEqual(placesOf(contract.parse(written.replace("]\n---", "]"))), ["data-syntax@1"]);
  assert.deepEqual(placesOf(contract.parse("# Notes 7.10\n")), ["data-invalid@1"]);
});

test("a comment in front matter is a warning, unless the template has it or skips its key", () => {
  const contract = contractOf(
    { title: text, tags: listOf(text) },
    ...["---", "# Keep it short.", "title: {{title}}", "tags: {{tags}}", "more: {{skip}}", "---", "# Notes"],
  );
  const parse = (...matter: string[]) => contract.parse(lines("---", ...matter, "---", "# Notes"));
  const { data, findings } = parse("title: Mend #12 now", "tags:", "  - a #b", "# Not tested.");
  assert.deepEqual(data, { title: "Mend", tags: ["a"] });
  assert.deepEqual(
    findings.map(({ severity, line, column, endColumn }) => [severity, line, column, endColumn]),
    [
      ["warning", 2, 13, 20],
      ["warning", 4, 7, 9],
      ["warning", 5, 1, 14],
    ],
  );
  assert.equal(findings[0].message, '"#12 now" is a comment in YAML, and was not read.');
  assert.deepEqual(placesOf(parse("title: #12", "tags: []")).slice(-1), ["return-repaired@2"]);
  for (const matter of [
    ["# Keep it short.", 'title: "Mend #12"', "tags: [a#b] #"],
    ["title: |", "  #12", "tags: []", "more: # any", "  - a # thing"],
  ])
    assert.deepEqual(parse(...matter).findings, []);
});

test("a fence holds text verbatim or JSON, whose faults are placed inside it", () => {
  const contract = contractOf(
    { log: text, limits: record({ max: integer }) },
    "# A",
    "```text",
    "{{log}}",
    "```",
    "## Limits",
    "{{json limits}}",
  );
  const rendered = assertLaw(contract, { log: "```\n# <b>", limits: { max: 1 } });
  assert.deepEqual(placesOf(contract.parse(rendered.replace("1", '"1"'))), ["data-invalid@9"]);
  assert.deepEqual(placesOf(contract.parse(rendered.replace("1", "one"))), ["data-syntax@9"]);
});

test("else, with, null and partials", () => {
  const schema = record({
    "pets?": { ...listOf(text), type: ["array", "null"] },
    home: { ...record({ town: text }), type: ["object", "null"] },
  });
  const template = lines(
    "# A",
    "{{#with home}}",
    "{{> town}}",
    "{{/with}}",
    "## Pets",
    "{{#each pets}}",
    "- {{this}}",
    "{{else}}",
    "No pets.",
    "{{/each}}",
  );
  const contract = defineContract(schema, { template, partials: { town: "**Town:** {{town}}\n" } });
  assert.equal(
    assertLaw(contract, { home: { town: "Ely" }, pets: [] }),
    lines("# A", "**Town:** Ely", "## Pets", "No pets."),
  );
  for (const value of [{ home: null }, { home: null, pets: null }, { home: null, pets: ["No pets."] }])
    assertLaw(contract, value);
});

test("a template without a heading reads the whole text", () => {
  const contract = contractOf({ score: integer }, "Score: {{score}}");
  assertLaw(contract, { score: 3 });
  assert.deepEqual(contract.parse("Sure.\n```\nscore: 3\n```\n").data, { score: 3 });
  assert.deepEqual(placesOf(contract.parse("No idea.")), ["return-missing@1"]);
});

test("a bare list is joined, and an item may lose the bold round its first value", () => {
  const members = { tags: listOf(text), terms: listOf(record({ word: text, sense: text })) };
  const contract = contractOf(
    members,
    "# A",
    "Tags: {{tags}}",
    "{{#each terms}}",
    "- **{{word}}:** {{sense}}",
    "{{/each}}",
  );
  assert.equal(assertLaw(contract, { tags: ["a", "b"], terms: [] }), lines("# A", "Tags: a, b", "none"));
  assert.deepEqual(contract.parse("# A\nTags: none\n- bin: a shelf\n").data, {
    tags: [],
    terms: [{ word: "bin", sense: "a shelf" }],
  });
});
