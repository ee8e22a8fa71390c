import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { exampleBody, fieldsTable, included } from "../../src/generators/index.js";
import { SAMPLE_CONTEXTS } from "../../src/generators/layouts/contexts.js";
import { LayoutError } from "../../src/generators/layouts.js";
import { count, layouts, layoutsWith, object, rootOf, text } from "./support.js";

const root = rootOf(
  object(
    { json: { ...count, minimum: 0, default: false }, log: { ...text, description: "<a> & b" }, spare: text },
    { title: "Meter", examples: [{ json: 1, log: "x\ny" }], "x-example-names": ["low"] },
  ),
);
const include = (template, files = {}) =>
  included(root, "mine.hbs", layoutsWith({ "mine.hbs": template, ...files }));

function faultsOf(run) {
  try {
    run();
  } catch (error) {
    assert.ok(error instanceof LayoutError, error);
    assert.ok(error.findings.every(({ code }) => code === "template-invalid"));
    return error.findings.map(
      ({ file, line, column, message, hint }) => `${file}:${line}:${column} ${message} ${hint}`,
    );
  }
  assert.fail("The template was accepted.");
}

test("each packaged layout has a context, passes its check and is in the manual", () => {
  const files = fs.readdirSync(new URL("../../templates/layouts", import.meta.url));
  const manual = fs.readFileSync(new URL("../../docs/generated.md", import.meta.url), "utf8");
  assert.deepEqual(
    files.sort(),
    Object.keys(SAMPLE_CONTEXTS)
      .map((name) => `${name}.hbs`)
      .sort(),
  );
  for (const file of files) {
    assert.deepEqual(layouts.check(`layouts/${file}`), []);
    assert.ok(manual.includes(`\`${file}\``), file);
  }
});

test("a project's layout replaces the packaged one, whatever its line ends", () => {
  const own = layoutsWith({
    "layouts/fields.hbs": "{{#each fields}}\r\n- {{path}}\r\n{{/each}}\r\n",
    "layouts/example.hbs": "# {{language}}\n{{text}}",
  });
  assert.equal(fieldsTable(root, own), "- `json`\n- `log`\n- `spare`");
  assert.equal(exampleBody({ a: "$&" }, "yaml", own), "# yaml\na: $&");
});

test("a space at the end of a value is kept", () => {
  assert.equal(exampleBody({ a: "x\u00a0" }, "yaml", layouts), "a: x\u00a0");
});

for (const [what, template, output] of [
  ["text is not escaped as HTML", "{{schema.properties.log.description}}", "<a> & b"],
  ["numbers side by side do not add up", "{{#each examples}}{{json}}{{json}}{{/each}}", "11"],
  ["a helper hides no field", "{{#each examples}}{{log}}{{/each}}", "x\ny"],
  [
    "0 and false are there",
    "{{#with schema.properties.json}}{{#if minimum}}{{minimum}}{{/if}} {{#if default}}{{default}}{{/if}}{{/with}}",
    "0 false",
  ],
  [
    "@last is a flag",
    "{{#each schema.properties}}{{@key}}{{#unless @last}}, {{/unless}}{{/each}}",
    "json, log, spare",
  ],
  [
    "an absent keyword or property may be asked for",
    "{{#if schema.x-version}}a{{else if examples.[0].spare}}b{{else}}c{{/if}}",
    "c",
  ],
  ["an object prints as JSON", "{{schema.properties.spare}}", '{"type": "string"}'],
  [
    "examples have names",
    "{{#each namedExamples as |one|}}{{one.name}} {{json one.value.json}} {{../schema.title}}{{/each}}",
    "low 1 Meter",
  ],
  [
    "an indented partial leaves values alone",
    '{{#*inline "note"}}{{log}}{{/inline}}{{#each examples}}\n  {{> note}}\n{{/each}}',
    "  x\ny",
  ],
  ["helpers nest", '{{#if (eq schema.type "object")}}{{code (lookup schema "title")}}{{/if}}', "`Meter`"],
]) {
  test(`in a template, ${what}`, () => assert.equal(include(template), output));
}

for (const [template, fault] of [
  ["a\n {{schema.titel}}", /:2:4 There is no "schema.titel" here. Did you mean "title"\?/],
  ["{{#if schema.titel}}a{{/if}}b", /:1:7 There is no "schema.titel"/],
  ["{{#each exampels}}{{log}}{{/each}}", /:1:9 .*"examples"/],
  ["{{#each examples}}\n{{lgo}}{{/each}}", /:2:3 .*"log"/],
  ["{{#each examples}}{{schema.title}}{{/each}}", /:1:21 There is no "schema.title"/],
  ["{{@index}}", /:1:3 There is no "@index"/],
  ["{{jsn schema}}", /:1:3 There is no helper "jsn". Did you mean "json"\?/],
  ["{{join examples}}", /:1:1 "join" takes 2 arguments/],
  ["a\n{{> gone}}", /:2:5 There is no partial "gone"/],
  ["a\n{{#if schema}}\nb\nc\n", /:2:1 \{\{#if\}\} is never closed/],
  ["a\n{{#if schema}}\n{{/each}}", /:2:4 \{\{#if\}\} is closed by \{\{\/each\}\}/],
  ["a\nb {{schema.title}\n", /:2:3 This line is not valid Handlebars/],
  ["{{schema.description}}\n", /:1:1 This template printed nothing/],
  ["{{> mine}}", /:1:1 .*includes itself/],
]) {
  test(`${JSON.stringify(template)} is refused at its place`, () => {
    const faults = faultsOf(() => include(template));
    assert.equal(faults.length, 1, faults.join("\n"));
    assert.match(faults[0], /^templates\/mine.hbs:/);
    assert.match(faults[0], fault);
  });
}

test("a fault in a partial is placed in the partial", () => {
  const [fault] = faultsOf(() => include("{{> head schema}}", { "partials/head.hbs": "\n{{titel}}" }));
  assert.match(fault, /^templates\/partials\/head.hbs:2:3 /);
});

test("every fault of a layout is found without running it, in a branch never taken too", () => {
  const own = layoutsWith({
    "layouts/enum.hbs": "{{#if hasLabels}}{{nope}}{{/if}}\n{{#each values}}{{valeu}}{{/each}}",
  });
  assert.deepEqual(
    own.check("layouts/enum.hbs").map(({ line, column }) => [line, column]),
    [
      [1, 20],
      [2, 19],
    ],
  );
});

test("a missing include file is an unknown target", () => {
  assert.equal(included(root, "gone.hbs", layouts).code, "target-unknown");
});
