import assert from "node:assert/strict";
import { test } from "node:test";
import { Judge } from "../../src/site/playground/judge.js";
import { TestProject } from "../support/project.js";
import { siteOf } from "./support.js";

const CRATE = {
  title: "Crate",
  type: "object",
  additionalProperties: false,
  required: ["label"],
  properties: { label: { type: "string" }, kilos: { type: "integer" } },
};

async function crate(more = {}, others = {}) {
  const project = { "schemas/crate.json": { ...CRATE, ...more }, ...others };
  const { files } = await siteOf(project);
  const kit = JSON.parse(files.get("_assets/playground/crate.json"));
  const judge = new Judge(
    kit,
    new Map(kit.schemas.map(({ file, href }) => [file, files.get(href.slice(1))])),
  );
  return { project, judge: (text, given = {}) => judge.judge({ text, context: "", ...given }) };
}

const places = ({ findings }) => findings.map(({ code, line, column }) => `${code} ${line}:${column}`).sort();

test("data gets the verdict of `validate`, whatever it looks like", async () => {
  const { project, judge } = await crate();
  const commandLine = new TestProject(project);
  const texts = [
    "label: tea",
    "kilos: 3",
    "label: tea\n  kilos: 3",
    "label tea\nkilos: 3",
    "# Crate\nlabel: tea\nkilos: 3",
    "## CRATE\n\nlabel: 5",
    '# Crate\nlabel: "tea\nkilos: 3',
    "---\nlabel: tea\n---\nlabel: 5",
    "label: |\n  **Strong** tea",
    "- label: tea",
    '"label": "tea"',
    '{"label": "tea"}\n{"label": 5}',
  ];
  for (const text of texts) {
    const expected = await commandLine.report(["validate", "crate", "-"], { input: text });
    const found = judge(text);
    assert.notEqual(found.form, "Markdown", text);
    assert.deepEqual([found.ok, places(found)], [expected.ok, places(expected)], text);
  }
});

test("a return is Markdown, also with a wrong title or a template that looks like YAML", async () => {
  const { judge } = await crate();
  const markdown = judge("label: tea").otherForm;
  assert.deepEqual([judge(markdown).form, judge(`Note: done\n\n${markdown}`).form], ["Markdown", "Markdown"]);
  assert.equal(judge("## Barrel\n\n**Size:** 3").findings[0].code, "return-missing");

  const template = "## PACKED\n\nLabel: {{label}}\n{{#if kilos}}\nKilos: {{kilos}}\n{{/if}}\n";
  const plain = await crate({}, { "templates/crate.md.hbs": template });
  const { form, ok } = plain.judge("## PACKED\n\nLabel: tea");
  assert.deepEqual([form, ok, plain.judge("label: tea").form], ["Markdown", true, "YAML"]);
});

test("the reader's choice of format holds", async () => {
  const { judge } = await crate();
  assert.deepEqual(
    [undefined, "JSON", "YAML", "Markdown"].map((form) => judge("{label: tea}", { form }).ok),
    [false, false, true, false],
  );
});

test("errors come before notes, and a route that needs a context says so", async () => {
  const { judge } = await crate({ "x-routes": [{ when: "context.open", next: "ship" }] });
  const markdown = judge("label: tea\nkilos: 3").otherForm;
  const sloppy = judge(markdown.replace("**Label:**", "label:").replace("3", "heavy"));
  assert.ok(sloppy.findings.length > 1);
  assert.equal(sloppy.findings[0].severity, "error");
  assert.match(judge(markdown).findings[0].message, /needs a context/);
  assert.equal(judge(markdown, { context: "open: true" }).next, "ship");
});
