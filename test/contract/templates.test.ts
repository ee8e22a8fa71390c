import assert from "node:assert/strict";
import { test } from "node:test";
import {
  codecOf,
  integer,
  lines,
  listOf,
  record,
  stocktakeSchema,
  stocktakeTemplate,
  text,
} from "./support.js";

const schema = record({ name: text, "size?": integer, "tags?": listOf(text) });
const REST = '\n**Size:** {{size}}\n**Tags:** {{join tags ", "}}\n';
const summary = (findings) =>
  findings.map(({ code, file, line, column }) => `${code} ${file}:${line}:${column}`);

const MISTAKES: [string, string, string, RegExp][] = [
  ["a misspelt path", "**Name:** {{nmae}}", "2:11", /Did you mean "name"/],
  ["a misspelt path in a condition", "{{#if sise}}\n{{name}}\n{{/if}}", "2:7", /no property "sise"/],
  ["an outer path inside a loop", "{{#each tags}}\n- {{this}} {{name}}\n{{/each}}", "3:12", /"\.\.\/name"/],
  ["a path above the root", "{{../name}}", "2:1", /above/],
  ["a loop over a string", "{{#each name}}\n- {{this}}\n{{/each}}", "2:9", /not an array/],
  ["a block that is never closed", "{{#if name}}\n{{name}}", "2:1", /never closed/],
  ["the wrong closer", "{{#if name}}\n{{name}}\n{{/each}}", "2:4", /doesn't match/],
  ["an unknown helper", '{{jion tags ","}} {{name}}', "2:1", /Did you mean "join"/],
  ["a helper without its word", "{{optional name}}", "2:1", /Write \{\{optional/],
  ["two values side by side", "**Id:** {{name}}{{size}}", "2:17", /Nothing stands between size/],
  ["two texts in a row", "{{name}}\n\n{{name}}", "4:1", /This value directly follows the text of name/],
  ["a row number outside a loop", "{{@number}}. {{name}}", "2:1", /outside/],
  ["a missing partial", "{{> head}}", "2:1", /no partial "head"/],
  ["a value in a table's header", "| {{name}} |\n|---|", "2:1", /fixed text/],
];

for (const [name, body, place, words] of MISTAKES) {
  test(`${name} is one template-invalid, at its place`, () => {
    const findings = codecOf(schema, `# ITEM\n${body}${REST}`).check();
    assert.deepEqual(summary(findings), [`template-invalid main.md.hbs:${place}`]);
    assert.match(`${findings[0].message} ${findings[0].hint}`, words);
  });
}

test("a mistake in a partial is placed in the partial, and one that includes itself ends", () => {
  const check = (partial: string) =>
    summary(codecOf(schema, `# ITEM\n{{> head}}${REST}`, { head: partial }).check());
  assert.deepEqual(check("\n**Name:** {{title}}\n"), ["template-invalid head.hbs:2:11"]);
  assert.deepEqual(check("{{> head}}"), ["template-invalid head.hbs:1:1"]);
});

test("a property that is never shown is template-incomplete, unless it is constant, omitted or forbidden", () => {
  const bin = record({ bin: text, shelf: text });
  const wide = record({
    kind: { const: "a" },
    key: { ...text, "x-omit": true },
    "cause?": false,
    "owner?": text,
    bins: listOf(bin),
  });
  const findings = codecOf(
    wide,
    lines("# ITEM", "{{#if owner}}", "Owned.", "{{/if}}", "{{#each bins}}", "- {{bin}}", "{{/each}}"),
  ).check();
  assert.deepEqual(
    findings.map(({ code, line, message }) => [code, line, /shows (\S+),/.exec(message)[1]]),
    [
      ["template-incomplete", 1, "owner"],
      ["template-incomplete", 6, "bins[].shelf"],
    ],
  );
});

test("format-lint names each lapse, only where the schema asks for it", () => {
  const linted = { "x-lint": "structured-return" };
  const members = { rows: listOf(record({ a: text })), notes: listOf(record({ b: text })) };
  const template = lines(
    ...["## Report", "### Rows", "| A | B |", "|---|---|", "{{#each rows}}", "| {{a}} |", "{{/each}}"],
    ...["#### Notes", "{{#each notes}}", "- {{b}}", "{{/each}}"],
  );
  const findings = codecOf(record(members, linted), template).check();
  const expected = [
    /^1 .*upper case/,
    /^8 .*two deep/,
    /^10 .*prose/,
    /^6 .*1 cell where/,
    /^1 .*file path/,
    /^1 .*done\/total/,
  ];
  assert.equal(findings.length, expected.length);
  for (const [index, { code, severity, line, message }] of findings.entries()) {
    assert.match(`${line} ${message}`, expected[index]);
    assert.deepEqual([code, severity], ["format-lint", "warning"]);
  }
  assert.deepEqual(codecOf(record(members), template).check(), []);
  const withPath = {
    ...stocktakeSchema,
    ...linted,
    properties: { ...stocktakeSchema.properties, logFile: text },
  };
  assert.deepEqual(codecOf(withPath, `${stocktakeTemplate}Log: {{logFile}}\n`).check(), []);
});

test("a text opens a template when its first heading is the template's, filled in or blank", () => {
  const codec = codecOf(schema, `# Item {{size}}\n**Name:** {{name}}${REST}`);
  const texts = ["\n# Item 3\n", "# Item {size}", "# item 3", "Hello\n# Item 3", "# Item list", ""];
  assert.deepEqual(
    texts.map((sample) => codec.opens(sample)),
    [true, true, false, false, false, false],
  );
});
