import assert from "node:assert/strict";
import { test } from "node:test";
import { TestProject } from "../support/project.js";

test("a property's type links to each variant once, even if a variant has cases of its own", async () => {
  const gas = {
    type: "object",
    properties: { burners: { type: "integer" }, valve: { type: "string" } },
    if: { required: ["burners"] },
    then: { required: ["valve"] },
  };
  const wood = { type: "object", properties: { logs: { type: "integer" } } };
  const fuel = {
    type: "object",
    properties: { supplier: { type: "string" } },
    anyOf: [{ $ref: "#/$defs/gas" }, { $ref: "#/$defs/wood" }],
  };
  const project = new TestProject({ "schemas/kiln.json": { properties: { fuel }, $defs: { gas, wood } } });
  await project.run(["generate"]);
  assert.match(
    project.read("generated/reference/kiln.md"),
    /\| `fuel` \| object \(\[gas\]\(#gas\) or \[wood\]\(#wood\)\) \|/,
  );
});
