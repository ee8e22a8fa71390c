import assert from "node:assert/strict";
import { test } from "node:test";
import { DOC, depot, marked, PARCEL_TEMPLATE, parcelSchema, SCHEMA, sent } from "../support/parcel.js";
import { fenced, placed } from "../support/project.js";

const CONFIG = "schemark.config.json";
const FINE = marked("check parcel", sent);
const warningsOf = async (project) => placed(await project.report(["verify"]), "warning");

function withDeadDefinition() {
  return { ...parcelSchema(), definitions: { old: { $ref: "#/gone" } } };
}

test("an error in a definition that nothing uses hides no finding in the docs", async () => {
  const wrong = { ...sent, grams: 0 };
  const project = depot(marked("example parcel", wrong) + marked("check parcel", wrong) + fenced(wrong), {
    [SCHEMA]: withDeadDefinition(),
  });
  const [first, second, third, ...inSchema] = await project.errors();
  assert.deepEqual(
    [first, second, third],
    [`example-drift ${DOC}:7:12`, `data-invalid ${DOC}:22:12`, `data-invalid ${DOC}:36:12`],
  );
  assert.match(inSchema.join(), /^ref-unresolved [^,]*$/);
  const before = project.snapshot();
  assert.equal((await project.run(["generate"])).exit, 1);
  assert.deepEqual(project.snapshot(), before);
});

function withRemoteCarrier() {
  const schema = parcelSchema();
  schema.properties.carrier = { $ref: "https://carriers.example/carrier.json" };
  return { [SCHEMA]: schema };
}

test("a reference that leads nowhere hides no finding in blocks that do not need it", async () => {
  const wrong = { ...sent, grams: 0 };
  const doc = marked("example parcel", wrong) + marked("check parcel", wrong) + fenced(wrong);
  const project = depot(doc, withRemoteCarrier());
  const [first, second, third, ...inSchema] = await project.errors();
  assert.deepEqual(
    [first, second, third],
    [`example-drift ${DOC}:7:12`, `data-invalid ${DOC}:22:12`, `data-invalid ${DOC}:36:12`],
  );
  assert.match(inSchema.join(), /^ref-unresolved [^,]*$/);
  assert.equal((await project.run(["generate"])).exit, 1);
  assert.equal(project.read(DOC), doc);
});

test("a block that needs such a reference is neither faulted nor counted as checked", async () => {
  const carried = { ...sent, carrier: "post" };
  const markers = ["check parcel", "check parcel invalid", "check parcel invalid=/carrier"];
  const doc = FINE + fenced(carried) + markers.map((marker) => marked(marker, carried)).join("");
  const project = depot(doc, withRemoteCarrier());
  assert.match((await project.errors()).join(), /^ref-unresolved schemas[^,]*$/);
  assert.equal((await project.report(["verify"])).summary.checked, 1);
});

test("two label lines joined into one are drift, which generate mends", async () => {
  const project = depot(marked("template parcel", "", "md"), { "templates/parcel.md.hbs": PARCEL_TEMPLATE });
  await project.run(["generate"]);
  const fresh = project.read(DOC);
  project.write(DOC, fresh.replace("\n**Grams:**", " **Grams:**"));
  assert.match((await project.errors()).join(), /^template-drift [^,]*$/);
  await project.run(["generate"]);
  assert.equal(project.read(DOC), fresh);
});

test("a block that a silenced fault keeps from being checked says so", async () => {
  const project = depot(marked("template parcel", "stale", "md") + marked("ignore", "{}") + FINE, {
    "templates/parcel.md.hbs": PARCEL_TEMPLATE.replace("**Grams:** {{grams}}\n", ""),
  });
  assert.deepEqual(await warningsOf(project), []);
  project.write(CONFIG, { severity: { "template-incomplete": "off" } });
  assert.deepEqual(await warningsOf(project), [`block-unchecked ${DOC}:1:1`]);
  assert.ok(placed(await project.report(["generate"]), "warning").includes(`generated-stale ${SCHEMA}:1:1`));
});

test("a broken layout is reported before anything uses it", async () => {
  const project = depot(FINE, { "templates/layouts/enum.hbs": "Values:\n{{#each valeus}}x{{/each}}\n" });
  assert.deepEqual(await project.errors(), ["template-invalid templates/layouts/enum.hbs:2:9"]);
});

test("a template whose name misses its schema, variant or layout is a warning", async () => {
  const stray = ["layouts/feilds.hbs", "parcel.hbs", "parcel.short.md.hbs", "parcle.md.hbs"];
  const others = ["invoice-mail.md.hbs", "layouts/banner.hbs"];
  const files = [...stray, ...others].map((name) => [`templates/${name}`, "Text\n"]);
  assert.deepEqual(
    await warningsOf(depot(FINE, Object.fromEntries(files))),
    stray.map((name) => `template-invalid templates/${name}:1:1`),
  );
});

test("a partial is in use, whatever its name", async () => {
  const project = depot(FINE, {
    "templates/parcel.md.hbs": PARCEL_TEMPLATE.replace("**Code:** {{code}}", "{{> parcel.head}}"),
    "templates/parts/parcel.head.md.hbs": "**Code:** {{code}}\n",
  });
  assert.deepEqual((await project.report(["verify"])).findings, []);
});

test("a marker in indented code is a warning, and one in a definition list is read", async () => {
  const indented = marked("check parcel", { ...sent, grams: 0 }).replace(/^(?=.)/gm, "    ");
  const project = depot(`Text.\n\n${indented}`, { "docs/terms.md": `Term\n:   Meaning.\n\n${indented}` });
  assert.deepEqual(await warningsOf(project), [`marker-invalid ${DOC}:3:5`]);
  assert.deepEqual(await project.errors(), ["data-invalid docs/terms.md:10:16"]);
});

test("a slip for a standard format is a warning, once; a format of one's own is none", async () => {
  const formats = ["datetime", "datetime", "UUID", "ulid", "url", "semver", "date-time"];
  const lines = formats.map((format) => `  - format: ${format}\n`);
  assert.deepEqual(await warningsOf(depot(FINE, { "schemas/id.yaml": `anyOf:\n${lines.join("")}` })), [
    "unknown-keyword schemas/id.yaml:2:13",
    "unknown-keyword schemas/id.yaml:4:13",
  ]);
});

test("a glob whose folder or file is gone is a warning", async () => {
  const docs = ["README.md", "docs/**/*.md", "guide/*.md", "SPEC.md", "!drafts/**"];
  assert.deepEqual(await warningsOf(depot(FINE, { [CONFIG]: { docs } })), [
    `nothing-checked ${CONFIG}:5:5`,
    `nothing-checked ${CONFIG}:6:5`,
  ]);
});
