import assert from "node:assert/strict";
import { test } from "node:test";
import { createCodec } from "../../src/contract/codec.js";
import { Source } from "../../src/findings/source.js";
import { planGenerated } from "../../src/generators/plan.js";
import { closed, layouts, object, rootsOf, text } from "./support.js";

function plan(schemas, template) {
  const templates = template && { main: new Source(template, "t.md.hbs"), variant() {}, partial() {} };
  const planned = rootsOf(schemas).map((root) => ({ root, codec: createCodec(root, templates) }));
  return planGenerated(planned, layouts);
}

test("each schema gets its types, reference page, blanks and examples", async () => {
  const oneOf = ["a", "b"].map((kind) => ({ "x-variant": kind, properties: { kind: { const: kind } } }));
  const examples = [{ kind: "a" }, { kind: "b" }];
  const { files, findings } = await plan({
    "s/pot.json": closed({ kind: text }, { required: ["kind"], oneOf, examples }),
  });
  assert.deepEqual(findings, []);
  assert.deepEqual([...files.keys()].sort(), [
    ...["examples/pot.0.json", "examples/pot.0.md", "examples/pot.1.json", "examples/pot.1.md"],
    ...["reference/pot.md", "templates/pot.a.md", "templates/pot.b.md", "templates/pot.md"],
    ...["types/index.ts", "types/pot.ts"],
  ]);
  assert.deepEqual(JSON.parse(files.get("examples/pot.1.json")), { kind: "b" });
  for (const content of files.values()) assert.match(content, /^[^\r]*\S\n$/);
});

test("example names become safe file names that differ in more than case", async () => {
  const names = ["Late / lost", "late lost", "../..", "été"];
  const { files } = await plan({ "pot.json": { ...text, examples: names, "x-example-names": names } });
  assert.deepEqual(
    [...files.keys()].filter((file) => file.endsWith(".json")),
    ["Late-lost", "late-lost-2", "2", "été"].map((pick) => `examples/pot.${pick}.json`),
  );
});

test("an example that cannot be shown is a note under the default layout and an error under the user's", async () => {
  const schemas = { "pot.json": object({ a: text }, { examples: [{ a: "x", more: 1 }] }) };
  for (const [template, severity] of [
    [undefined, "note"],
    ["## POT\n\n**A:** {{a}}\n", "error"],
  ]) {
    const { files, findings } = await plan(schemas, template);
    assert.deepEqual(
      findings.map((one) => [one.code, one.severity, one.file]),
      [["render-lossy", severity, "pot.json"]],
    );
    assert.deepEqual([files.has("examples/pot.0.json"), files.has("examples/pot.0.md")], [true, false]);
  }
});

test("an invalid example gets no Markdown and no second finding", async () => {
  const { files, findings } = await plan({ "pot.json": closed({ a: text }, { examples: [{ a: 1 }] }) });
  assert.deepEqual([findings, files.has("examples/pot.0.md")], [[], false]);
});

test("with no schema the index is still a module", async () => {
  assert.match((await plan({})).files.get("types/index.ts"), /^export \{\};$/m);
});
