import assert from "node:assert/strict";
import { test } from "node:test";
import { TestProject } from "../support/project.js";

const FILES = {
  "schemas/kiln.json": {
    type: "object",
    required: ["state", "batch", "glaze"],
    properties: {
      state: { enum: ["READY", "NOT READY"] },
      batch: { type: "string" },
      glaze: { enum: ["matt", "gloss"] },
    },
  },
  "templates/kiln.md.hbs": "## KILN {{state}}\n\n### Batch {{batch}}\n**Glaze:** {{glaze}}\n",
};
const BOTH = "On `## KILN READY` or `## KILN NOT READY`";

function projectWith(marker, text) {
  const doc = `<!-- schemark:handles ${marker} -->\n${text}\n<!-- schemark:end -->\n`;
  return new TestProject({ ...FILES, "docs/a.md": doc });
}

async function drift(marker, text) {
  const { findings } = await projectWith(marker, text).report(["verify"]);
  return findings.filter(({ file }) => file === "docs/a.md").map((f) => `${f.line}:${f.column} ${f.message}`);
}

for (const [marker, text] of [
  ["kiln", `${BOTH}, read \`### Batch\`, \`### Batch 7\`, \`**Glaze**: matt\` and \`**Glaze:** {glaze}\`.`],
  ["kiln", "On **KILN READY** go on. On ## KILN NOT READY, list `**/*.md` and `#7`.\n```sh\n# `## No`\n```"],
  ["kiln partial", "On `## KILN READY`, go on."],
  ["kiln#/properties/state", "READY: go on. `NOT READY`: wait."],
  ["builtin:gsd-security-audit", "`## SECURED`, `## OPEN_THREATS`, `## ESCALATE`: show `**Phase:**`."],
]) {
  test(`handles ${marker} accepts: ${text}`, async () => assert.deepEqual(await drift(marker, text), []));
}

for (const [marker, text, finding] of [
  [
    "kiln",
    "On `## KILN READY`.",
    "1:1 kiln can start with `## KILN NOT READY`, but this text never names it.",
  ],
  ["kiln partial", "On `## KILN COLD`.", "2:4 kiln has no heading `## KILN COLD`."],
  ["kiln partial", "On `## Batch`.", "2:4 kiln has no heading `## Batch`."],
  ["kiln", `${BOTH},\nread \`**Finish:**\`.`, "3:6 kiln has no label `**Finish:**`."],
  ["kiln partial", "If `**Glaze:** satin`.", "2:4 kiln has no `**Glaze:**` value `satin`."],
  [
    "kiln#/properties/state",
    "NOT READY: wait. ALREADY: stop.",
    "1:1 kiln#/properties/state can be `READY`, but this text never names it.",
  ],
]) {
  test(`handles ${marker} reports: ${text}`, async () =>
    assert.deepEqual(await drift(marker, text), [finding]));
}

test("generate leaves a consumer's text as it is", async () => {
  const project = projectWith("kiln", "On `## OVEN`, go on.");
  const before = project.read("docs/a.md");
  await project.run(["generate"]);
  assert.equal(project.read("docs/a.md"), before);
});
