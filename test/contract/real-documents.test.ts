import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { defineContract } from "../../src/contract/index.js";
import { assertLaw, codecOf, findingsThrownBy, lines, listOf, placesOf, record, text } from "./support.js";

const state = { enum: ["ripe", "over ripe", "raw"], "x-enum-aliases": { ripe: ["mature", "✓"] } };
const flag = { type: "boolean" };
const define = (members, ...template: string[]) =>
  defineContract(record(members), { template: lines(...template) });
const PIECES = [
  "a",
  " ",
  "(",
  ")",
  "（",
  "）",
  "[",
  "]",
  "`",
  "|",
  "—",
  " - ",
  "raw",
  "none",
  "\n",
  "---",
  "<think>",
  "{note}",
  "：",
  "*",
];
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(""));
const anyState = fc.constantFrom(...state.enum);
const holdsLaw = (contract, values) =>
  fc.assert(
    fc.property(values, (value) => void assertLaw(contract, structuredClone(value))),
    { seed: 14, numRuns: 300 },
  );

describe("{{remark}}", () => {
  const members = { state, "note?": text };
  const inLine = define(members, "## A", "**State:** {{state}} {{remark note}}");

  test("keeps a remark with or without its brackets or dash", () => {
    for (const written of [
      "ripe (not yet washed)",
      "**Ripe** — not yet washed",
      "ripe not yet washed",
      "ripe（not yet washed）",
    ])
      assert.deepEqual(
        inLine.parse(`## A\n**State:** ${written}`, { lossless: true }).data,
        { state: "ripe", note: "not yet washed" },
        written,
      );
    assert.deepEqual(inLine.parse("## A\n**State:** over ripe (2 s)").data, {
      state: "over ripe",
      note: "2 s",
    });
  });

  test("does not hide a second value or a denial", () => {
    for (const written of ["ripe / raw", "not ripe", "✓ not ripe", "ripe\nraw"])
      assert.deepEqual(placesOf(inLine.parse(`## A\n**State:** ${written}`)), ["data-invalid@2"], written);
  });

  test("must follow a status", () => {
    assert.deepEqual(
      placesOf({
        findings: findingsThrownBy(() => define({ a: text, b: text }, "## A", "A: {{a}} {{remark b}}")),
      }),
      ["template-invalid@2"],
    );
  });

  test("obeys the round-trip law", () => {
    const one = fc.record({ state: anyState, note: awkward }, { requiredKeys: ["state"] });
    holdsLaw(inLine, one);
    const inCell = define(
      { rows: listOf(record(members)) },
      "## A",
      "| State |",
      "|-|",
      "{{#each rows}}",
      "| {{state}} {{remark note}} |",
      "{{/each}}",
    );
    holdsLaw(inCell, fc.record({ rows: fc.array(one, { maxLength: 2 }) }));
  });
});

describe("a header", () => {
  const crate = define(
    { rows: listOf(record({ fruit: text, state, "farm?": text })) },
    "## A",
    '| {{either "Fruit" "Obst"}} | State | {{optional "Farm"}} |',
    "|-|-|-|",
    "{{#each rows}}",
    "| {{fruit}} | {{state}} | {{farm}} |",
    "{{/each}}",
  );

  test("may use another name, and a value an alias", () => {
    const parsed = crate.parse(
      lines("## A", "| Obst | State |", "|-|-|", "| fig | Mature |", "| plum | ✓ |"),
    );
    assert.deepEqual(parsed.data, {
      rows: [
        { fruit: "fig", state: "ripe" },
        { fruit: "plum", state: "ripe" },
      ],
    });
    assert.deepEqual(placesOf(parsed), ["return-repaired@4", "return-repaired@5"]);
  });

  test("leaves out an optional column with no values", () => {
    assert.match(crate.render({ rows: [{ fruit: "fig", state: "raw" }] }), /^\| Fruit \| State \|$/m);
    const row = fc.record(
      { fruit: awkward, state: anyState, farm: awkward },
      { requiredKeys: ["fruit", "state"] },
    );
    holdsLaw(crate, fc.record({ rows: fc.array(row, { maxLength: 2 }) }));
  });
});

describe("{{skip}}", () => {
  const log = define({ state }, "## A", "**State:** {{state}}", "### Log", "{{skip}}");

  test("leaves its section unread with no finding, and out of rendered data", () => {
    const given = lines(
      "## A",
      "**State:** raw",
      "### Log",
      "Words.",
      "#### More",
      "**Errors:** 2",
      "**State:** unclear",
    );
    assert.deepEqual(log.parse(given, { strict: true }).data, { state: "raw" });
    assert.equal(assertLaw(log, { state: "raw" }), lines("## A", "**State:** raw"));
    assert.match(log.template(), /### Log/);
  });

  test("ends at the next section, and hides no second verdict", () => {
    assert.deepEqual(placesOf(log.parse(lines("## A", "**State:** raw", "### Log", "### Other"))), [
      "return-repaired@4",
    ]);
    assert.deepEqual(placesOf(log.parse(lines("## A", "**State:** raw", "### Log", "**State:** ripe"))), [
      "return-ambiguous@4",
    ]);
  });

  test("is a property where the schema has one of that name", () => {
    assertLaw(define({ skip: text }, "## A", "{{skip}}"), { skip: "the queue" });
  });
});

test("a return may open with its front matter", () => {
  const page = define(
    { state, body: text },
    "---",
    "state: {{state}}",
    "log: {{skip}}",
    "---",
    "# Harvest",
    "## Body",
    "{{body}}",
  );
  const given = (title: string) =>
    lines("---", "state: raw", "# Harvest", "log: [1]", "---", title, "## Body", "Figs.");
  for (const [title, places] of [
    ["# Harvest", ["return-repaired@3"]],
    ["", ["return-repaired@3"]],
    ["# Ernte", ["return-repaired@3", "return-repaired@6"]],
  ] as const) {
    const parsed = page.parse(given(title));
    assert.deepEqual([parsed.data, placesOf(parsed)], [{ state: "raw", body: "Figs." }, places]);
  }
  holdsLaw(page, fc.record({ state: anyState, body: awkward }));
});

test("a --- ends free text where the template has one", () => {
  const page = define({ body: text }, "## A", "{{body}}", "", "---");
  assert.deepEqual(page.parse(lines("## A", "Figs.", "", "---", "Bye")).data, { body: "Figs." });
});

test("full-width brackets and colons count as their ASCII forms", () => {
  const box = define(
    { state, size: { type: "integer" } },
    "## A",
    "### Box",
    "**State:** {{state}} ({{size}})",
  );
  assert.deepEqual(
    box.parse(lines("## A", "### Box（1）", "**State：** raw（3）"), { lossless: true }).data,
    { state: "raw", size: 3 },
  );
});

describe("(eq …)", () => {
  test("chooses a branch, and the branch gives the value", () => {
    const vote = define(
      { agreed: flag, "why?": text },
      "## A",
      "{{#if (eq agreed true)}}",
      "Agreed.",
      "{{else}}",
      "Refused.",
      "**Why:** {{why}}",
      "{{/if}}",
    );
    assert.equal(assertLaw(vote, { agreed: false, why: "cost" }), lines("## A", "Refused.", "**Why:** cost"));
    assert.equal(assertLaw(vote, { agreed: true }), lines("## A", "Agreed."));
    assert.deepEqual(placesOf(vote.parse(lines("## A", "Agreed.", "Refused."))), ["return-ambiguous@3"]);
    assert.equal(vote.parse("## A\n").ok, false);
    const inline = define({ agreed: flag }, "## A", "Vote: {{#if (eq agreed true)}}aye{{else}}nay{{/if}}");
    for (const agreed of [true, false]) assertLaw(inline, { agreed });
  });

  test("tells two lines with one label apart by the value, and refuses the wrong branch", () => {
    const fruit = define(
      { state, "eat?": text, "wait?": text },
      "## A",
      "State: {{state}}",
      '{{#if (eq state "ripe")}}',
      "Next: {{eat}}",
      "{{else}}",
      "Next: {{wait}}",
      "Not today.",
      "{{/if}}",
    );
    assertLaw(fruit, { state: "ripe", eat: "now" });
    assertLaw(fruit, { state: "raw", wait: "a week" });
    assert.deepEqual(placesOf(fruit.parse(lines("## A", "State: ripe", "Not today."))), [
      "return-ambiguous@3",
    ]);
  });

  test("is suggested for a boolean, and needs a possible value", () => {
    const checked = (test: string) =>
      codecOf(record({ a: flag }), lines("## A", "A: {{a}}", `{{#if ${test}}}`, "Yes.", "{{/if}}"))
        .check()
        .map(({ severity, line }) => `${severity}@${line}`);
    assert.deepEqual(
      [checked("a"), checked('(eq a "yes")'), checked("(eq a true)")],
      [["warning@3"], ["error@3"], []],
    );
  });
});

test("a tagged line is read inside a sentence", () => {
  const tagged = define({ state }, "<state>{{state}}</state>");
  const parsed = tagged.parse("So I say <state>raw</state> for now.");
  assert.deepEqual(
    [parsed.data, parsed.findings.map(({ severity }) => severity)],
    [{ state: "raw" }, ["warning"]],
  );
  assert.deepEqual(tagged.parse("<state>raw</state> it is.").data, { state: "raw" });
  assert.equal(tagged.parse("Either <state>raw</state> or <state>ripe</state>.").ok, false);
});

test("an optional value before a space is read", () => {
  const person = define({ "title?": text, name: text }, "## A", "Name: {{title}} {{name}}");
  assert.deepEqual(person.parse("## A\nName: Dr Fig").data, { title: "Dr", name: "Fig" });
  for (const value of [{ name: "Fig" }, { name: "van Fig" }, { title: "Dr", name: "van Fig" }])
    assertLaw(person, value);
});

test("a placeholder's escaped pipe is printed as written, and is not a value", () => {
  const table = define(
    { a: { ...text, "x-placeholder": "up\\|down" } },
    "## A",
    "| K | V |",
    "|-|-|",
    "| a | {{a}} |",
  );
  assert.ok(table.template().includes("| up\\|down |"));
  assert.deepEqual(placesOf(table.parse(table.template())), ["data-invalid@4"]);
});

test("a heading alone does not open a return that has front matter and any title", () => {
  const codec = codecOf(
    record({ state, title: text }),
    lines("---", "state: {{state}}", "---", "# {{title}}"),
  );
  assert.deepEqual([codec.opens("# Figs\n"), codec.opens("---\nstate: raw\n---\n# Figs\n")], [false, true]);
});
