import assert from "node:assert/strict";
import { test } from "node:test";
import { TestProject } from "../support/project.js";

const note = {
  type: "object",
  required: ["text"],
  additionalProperties: false,
  properties: { text: { type: "string" } },
};
const template = (heading) => `## ${heading}\n\n**Text:** {{text}}\n`;
const headingOf = async (project, target) => (await project.run(["template", target])).out.split("\n")[0];

test("a template and its partials are found anywhere in the folder", async () => {
  const project = new TestProject({
    "schemas/note.json": note,
    "templates/deep/Note.md.hbs": "## DEEP\n\n{{> line}}\n",
    "templates/parts/line.hbs": "**Text:** {{text}}\n",
  });
  assert.equal((await project.run(["template", "note"])).out, "## DEEP\n\n**Text:** {text}\n");
});

test("schemas of one name each take the template in the folder named like theirs", async () => {
  const project = new TestProject({
    "schemas/v1/note.json": note,
    "schemas/v2/note.json": note,
    "templates/v2/note.md.hbs": template("SECOND"),
  });
  assert.equal(await headingOf(project, "schemas/v2/note.json"), "## SECOND");
  assert.notEqual(await headingOf(project, "schemas/v1/note.json"), "## SECOND");
});

test("two templates for one schema are an error", async () => {
  const project = new TestProject({
    "schemas/note.json": note,
    "templates/a/note.md.hbs": template("A"),
    "templates/b/note.md.hbs": template("B"),
  });
  assert.ok((await project.errors()).includes("template-invalid templates/a/note.md.hbs:1:1"));
  assert.equal((await project.run(["template", "note"])).exit, 1);
});

test("a schema named by a path outside the project brings the files beside it", async () => {
  const outside = new TestProject({
    "note.json": { ...note, properties: { text: { $ref: "https://example.com/text" } } },
    "text.yaml": "$id: https://example.com/text\ntype: string\n",
    "note.md.hbs": template("BESIDE"),
  });
  assert.equal(await headingOf(new TestProject(), outside.path("note.json")), "## BESIDE");
});
