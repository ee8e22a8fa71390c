import assert from "node:assert/strict";
import { test } from "node:test";
import { openApi, projectWith, ref } from "./support.js";

const tool = (mapping, oneOf = [ref("Saw")]) => ({ oneOf, discriminator: { propertyName: "kind", mapping } });
const SAW = { type: "object" };

async function findingsOf(description, files) {
  const { findings } = await projectWith(description, files).report(["verify"]);
  return findings;
}

test("a mapping that leads nowhere is a warning at its value, and the schema is still used", async () => {
  const description = `openapi: 3.2.0
info: { title: Tools, version: 1.0.0 }
components:
  schemas:
    Hammer: { type: object, required: [head] }
    Tool:
      oneOf: [{ $ref: "#/components/schemas/Hammer" }]
      discriminator:
        propertyName: kind
        mapping:
          a: "#/components/schemas/Hamer"
          b: Hamer
          c: ./mallet.yaml
          d: "#/components/schema/Hammer"
          e: "#/info/title"
        defaultMapping: Other
`;
  const project = projectWith(openApi(), {
    "schemas/tools.yaml": description,
    "docs/a.md": "<!-- schemark:check tools#Tool -->\n```json\n{}\n```\n",
  });
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(
    findings.map(({ severity, code, file, line, column }) => `${severity} ${code} ${file}:${line}:${column}`),
    [
      "error data-invalid docs/a.md:3:1",
      ...["11:14", "12:14", "13:14", "14:14", "15:14", "16:25"].map(
        (place) => `warning mapping-unresolved schemas/tools.yaml:${place}`,
      ),
    ],
  );
  assert.equal(findings[2].message, 'The mapping to "Hamer" leads nowhere: no component has that name.');
  assert.deepEqual([findings[1].hint, findings[2].hint], Array(2).fill('Did you mean "Hammer"?'));
});

test("a name, a pointer, a file and a URL that cannot be looked at raise nothing", async () => {
  const mapping = {
    a: "Saw",
    b: "#/components/schemas/Saw",
    c: "../saw.json",
    d: "https://example.com/s#/a",
  };
  assert.deepEqual(await findingsOf(openApi({ Tool: tool(mapping), Saw: SAW }, {}), { "saw.json": SAW }), []);
});

test("a file that is split off may map to the main file's components, and to its branches by name", async () => {
  const mapping = {
    a: "Saw",
    b: "#/components/schemas/Saw",
    c: "#/components/schemas/Drill",
    d: "Drill.json",
    e: "../parts/Awl.json",
  };
  const findings = await findingsOf(openApi({ Tool: { $ref: "../parts/tool.json" }, Saw: SAW }, {}), {
    "parts/tool.json": tool(mapping, [{ $ref: "Drill.json" }]),
    "parts/Drill.json": SAW,
  });
  assert.deepEqual(
    findings.map(({ code, file, pointer }) => [code, file, pointer]),
    [["mapping-unresolved", "parts/tool.json", "/discriminator/mapping/e"]],
  );
});

test("a discriminator is left alone in plain JSON Schema, as a property's name, and in another form", async () => {
  const odd = {
    A: { discriminator: "kind" },
    B: { discriminator: { mapping: ["Gone"] } },
    C: { discriminator: { mapping: { a: null } } },
    D: { properties: { discriminator: { mapping: { a: "Gone" } } } },
  };
  const files = { "schemas/plain.json": tool({ a: "Gone" }, [SAW]) };
  assert.deepEqual(await findingsOf(openApi(odd, {}), files), []);
});
