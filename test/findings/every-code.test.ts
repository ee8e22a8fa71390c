import assert from "node:assert/strict";
import { before, test } from "node:test";
import { buildSiteScripts } from "../../scripts/build/browser.js";
import { CODES } from "../../src/findings/codes.js";
import { emptyFence, emptyRegion, marked } from "../support/parcel.js";
import { fenced, TestProject } from "../support/project.js";
import { commit } from "../workflows/versions/support.js";

const SCHEMA = "schemas/jar.json";
const DOC = "docs/jar.md";
const CONFIG = "schemark.config.json";
const TEMPLATE = "templates/jar.md.hbs";

const FULL = { schema: "jar/1.0.0", grams: 5 };
const PROPERTIES = { schema: { const: "jar/1.0.0" }, grams: { type: "integer" } };
const JAR = { title: "Jar", type: "object", properties: PROPERTIES, examples: [FULL] };
const SHOWN = marked("example jar", FULL);
const NARROWED = { [SCHEMA]: { ...JAR, required: ["grams"] } };

const schema = (keywords) => ({ [SCHEMA]: { ...JAR, ...keywords } });
const doc = (text) => ({ [DOC]: `${text}\n${SHOWN}` });
const verifying = (files, at) => ({ files, args: ["verify"], at });
const parsing = (input, at, files = {}) => ({ files, args: ["parse", "jar"], input, at });
const sinceCommit = (edits, args, at, files = {}) => ({ files, edits, args, at });

/** For each code, what makes a true project raise it, and where. `edits` are made after `files` are committed. */
const SPECIMENS = {
  "schema-invalid": verifying(schema({ type: 7 }), `${SCHEMA}:3:11`),
  "ref-unresolved": verifying(schema({ not: { $ref: "lid.json" } }), `${SCHEMA}:19:13`),
  "mapping-unresolved": verifying(
    {
      "schemas/api.yaml":
        "openapi: 3.1.0\ncomponents:\n  schemas:\n    Lid:\n      discriminator: { mapping: { a: Cork } }\n",
    },
    "schemas/api.yaml:5:38",
  ),
  "schema-empty": verifying({ "schemas/lid.json": { name: "lid" } }, "schemas/lid.json:1:1"),
  "vendor-drift": verifying({ "schemark.lock.json": { files: [] } }, "schemark.lock.json:1:1"),
  "unknown-keyword": verifying(schema({ requried: [] }), `${SCHEMA}:18:3`),
  "schema-example-invalid": verifying(schema({ required: ["lid"] }), `${SCHEMA}:13:5`),
  "marker-invalid": verifying(doc("<!-- schemark:exmaple jar -->"), `${DOC}:1:15`),
  "target-unknown": verifying(doc(emptyFence("example pot")), `${DOC}:1:23`),
  "example-drift": verifying({ [DOC]: SHOWN.replace("5", "6") }, `${DOC}:5:12`),
  "template-drift": verifying(doc(marked("template jar", "## Pot", "markdown")), `${DOC}:3:4`),
  "consumer-drift": verifying(
    doc("<!-- schemark:handles jar partial -->\nOn `## Pot`, stop.\n<!-- schemark:end -->\n"),
    `${DOC}:2:4`,
  ),
  "block-drift": verifying(doc(emptyRegion("fields jar")), `${DOC}:1:1`),
  "fields-drift": verifying(doc("<!-- schemark:check jar partial -->\n- `gram`\n"), `${DOC}:2:4`),
  "cell-unread": {
    files: doc("<!-- schemark:check jar partial -->\n- `grams`\n- and so on\n"),
    args: ["verify", "--verbose"],
    at: `${DOC}:3:3`,
  },
  "example-unlisted": verifying(doc(fenced({ ...FULL, grams: 6 })), `${DOC}:4:12`),
  "stale-version": verifying(doc(fenced({ schema: "jar/0.9.0" })), `${DOC}:3:13`),
  "block-unchecked": { files: doc(fenced({ a: 1 })), args: ["verify", "--verbose"], at: `${DOC}:1:1` },
  "doc-unlisted": verifying({ "notes/lid.md": SHOWN }, "notes/lid.md:1:1"),
  "file-unchecked": { files: { "lid.txt": "" }, args: ["verify", "lid.txt"], at: "lid.txt:1:1" },
  "binding-unused": verifying({ [CONFIG]: { bindings: [{ docs: DOC, schema: "jar" }] } }, `${CONFIG}:3:5`),
  "example-unshown": verifying(schema({ examples: [FULL, {}] }), `${SCHEMA}:17:5`),
  "data-syntax": verifying(doc(marked("check jar", '{ "grams" 5 }')), `${DOC}:3:3`),
  "data-invalid": verifying(doc(marked("check jar", '{ "grams": true }')), `${DOC}:3:12`),
  "rule-failed": parsing(
    "## Jar\n**Grams:** 9",
    "<stdin>:1:1",
    schema({ "x-rules": [{ rule: "self.grams < 6" }] }),
  ),
  "data-not-invalid": verifying(doc(marked("check jar invalid", FULL)), `${DOC}:2:1`),
  "undeclared-property": verifying(doc(marked("check jar", '{ "gram": 5 }')), `${DOC}:3:3`),
  "deprecated-used": verifying(
    {
      ...schema({ properties: { ...PROPERTIES, lid: { deprecated: true } } }),
      ...doc(marked("check jar", '{ "lid": 1 }')),
    },
    `${DOC}:3:3`,
  ),
  "block-unreadable": verifying(doc(fenced('{ "a": 1 "b": 2 }')), `${DOC}:2:10`),
  "baseline-stale": verifying(
    {
      "schemark.baseline.json": {
        schema: "schemark-baseline/1.0.0",
        release: "0.1.0",
        files: { [DOC]: [{ code: "data-syntax", message: "A comma is missing." }] },
      },
    },
    "schemark.baseline.json:8:20",
  ),
  "template-invalid": verifying({ [TEMPLATE]: "## Jar\n\n**Lid:** {{lid}}\n" }, `${TEMPLATE}:3:10`),
  "template-incomplete": verifying({ [TEMPLATE]: "## Jar\n" }, `${TEMPLATE}:1:1`),
  "format-lint": verifying(
    { ...schema({ "x-lint": "structured-return" }), [TEMPLATE]: "## Jar\n\n**Grams:** {{grams}}\n" },
    `${TEMPLATE}:1:1`,
  ),
  "render-lossy": { args: ["render", "jar"], input: '{ "lid": 1 }', at: "<stdin>:1:3" },
  "return-missing": parsing("Done.", "<stdin>:1:1"),
  "return-ambiguous": parsing("## Jar\n**Grams:** 1\n**Grams:** 2", "<stdin>:3:12"),
  "return-repaired": parsing("## Jar\nGrams: 1", "<stdin>:2:1"),
  "rule-skipped": parsing("## Jar", "<stdin>:1:1", schema({ "x-rules": [{ rule: "context.isOpen" }] })),
  "route-missing": verifying(
    schema({ "x-routes": [{ when: "false", next: "eat" }], "x-remarks": "allow" }),
    `${SCHEMA}:13:5`,
  ),
  "generated-stale": verifying({ [CONFIG]: { generated: "made" } }, "made/manifest.json:1:1"),
  "version-not-bumped": sinceCommit(NARROWED, ["verify", "--base", "HEAD"], `${SCHEMA}:6:16`),
  "version-unchecked": sinceCommit(
    { "schemas/lid.json": { type: "string" } },
    ["verify", "--base", "HEAD"],
    "schemas/lid.json:1:1",
  ),
  "breaking-change": sinceCommit(
    { "schemas/lid.json": { type: "string" } },
    ["verify", "--base", "HEAD"],
    "schemas/lid.json:1:1",
    { "schemas/lid.json": { type: "number" } },
  ),
  "version-missing": verifying({ [CONFIG]: { versions: [{ schemas: SCHEMA, in: "$id" }] } }, `${SCHEMA}:1:1`),
  "version-mentioned": sinceCommit({}, ["bump", "jar", "major"], `${DOC}:1:5`, doc("Use jar/1.0.0 now.\n")),
  "schema-changed": sinceCommit(NARROWED, ["diff", "--base", "HEAD"], `${SCHEMA}:19:5`),
  "link-broken": { files: doc("[Lids](lids.md)\n"), args: ["site"], at: `${DOC}:1:1` },
  "content-omitted": { files: { "docs/lid.mdx": "{price}\n" }, args: ["site"], at: "docs/lid.mdx:1:1" },
  "nothing-checked": verifying({ [DOC]: "# Jars\n" }, `${DOC}:1:1`),
  "limit-exceeded": verifying(doc(marked("check jar", "[".repeat(300))), `${DOC}:3:257`),
  "file-unreadable": verifying({ "docs/lid.md": Buffer.from([0xff, 0, 0xc3]) }, "docs/lid.md:1:1"),
  "write-refused": {
    files: { "generated/types/jar.ts": "Mine.\n" },
    args: ["generate"],
    at: "generated/types/jar.ts:1:1",
  },
};

before(buildSiteScripts);

test("every finding code has a specimen", () => {
  assert.deepEqual(Object.keys(SPECIMENS).sort(), Object.keys(CODES).sort());
});

test("the project that the specimens change has no finding", async () => {
  const { findings } = await new TestProject({ [SCHEMA]: JAR, [DOC]: SHOWN }).report(["verify"]);
  assert.deepEqual(findings, []);
});

for (const [code, { files, edits, args, input, at }] of Object.entries(SPECIMENS)) {
  test(`${code} is raised, at its place`, async () => {
    const project = new TestProject({ [SCHEMA]: JAR, [DOC]: SHOWN, ...files });
    if (edits) commit(project);
    for (const [file, content] of Object.entries(edits ?? {})) project.write(file, content);
    const { findings } = await project.report(args, { input });
    const first = findings.find((finding) => finding.code === code);
    assert.equal(first && `${first.file}:${first.line}:${first.column}`, at);
  });
}
