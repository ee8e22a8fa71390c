import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits, editsOf } from "../../src/findings/edit.js";
import { findingAbout } from "../../src/findings/finding.js";
import { fingerprintOf, newFindings } from "../../src/findings/fingerprint.js";
import { generate, verify } from "../../src/index.js";
import { openProject } from "../../src/project/project.js";
import { verifyProject } from "../../src/workflows/verify.js";
import { DOC, depot, marked, sent } from "../support/parcel.js";

const NO_FOLDER = { "schemark.config.json": { generated: false } };
const light = marked("check parcel", { ...sent, grams: 0 });

async function fingerprints(doc, files = {}) {
  const { out } = await depot(doc, { ...NO_FOLDER, ...files }).run(["verify", "--format", "sarif"]);
  return JSON.parse(out).runs[0].results.map(
    (result) => result.partialFingerprints["schemarkFingerprint/v1"],
  );
}

const hashes = async (...project) => (await fingerprints(...project)).map((each) => each.split(":")[0]);

test("a fingerprint survives moved lines, nearby prose, a quote, CRLF and other values of the block", async () => {
  const before = await fingerprints(light);
  assert.match(before.join(), /^[0-9a-f]{16}:1$/);
  for (const doc of [
    `# Parcels\n\nSome words.\n\n${light}\nMore words.\n`,
    light.replace(/^(?=.)/gm, "> "),
    light.replaceAll("\n", "\r\n"),
    light.replace("PX-7", "PX-8"),
  ])
    assert.deepEqual(await fingerprints(doc), before);
});

test("a line number in a message is no part of the fingerprint, unless it is quoted data", async () => {
  const unclosed = (gap) => `<!-- schemark:check parcel -->\n\`\`\`json\n{}\n${gap}\`\`\`json\n{}\n\`\`\`\n`;
  const [near, far] = [await fingerprints(unclosed("")), await fingerprints(unclosed("\n\n"))];
  assert.deepEqual([near.length, near], [1, far]);
  const of = (message) => fingerprintOf(findingAbout("a.md", { code: "data-invalid", message }));
  assert.notEqual(of('It is "line 3".'), of('It is "line 4".'));
});

test("different faults have different fingerprints, even with one message", async () => {
  const counter = { properties: { grams: { type: "integer", minimum: 1 } } };
  const doc = [
    light,
    marked("check parcel", { ...sent, grams: -1 }),
    marked("check scale", { grams: 0 }),
    marked("check scale", '{ "a": 1 "b": 2 }'),
    marked("check scale", '{ "a": 1 "c": 2 }'),
  ].join("\n");
  const found = await hashes(doc, { "schemas/scale.json": counter, "docs/other.md": light });
  assert.deepEqual([found.length, new Set(found).size], [6, 6]);
});

test("the same fault made twice counts as two", async () => {
  const [hash] = await hashes(light);
  assert.deepEqual(await fingerprints(`${light}\n${light}`), [`${hash}:1`, `${hash}:2`]);
  const at = (line) => ({ ...findingAbout("a.md", { code: "data-invalid", message: "Wrong." }), line });
  assert.deepEqual(newFindings([at(5)], [at(1)]), []);
  assert.deepEqual(newFindings([at(5), at(9)], [at(1)]), [at(5), at(9)]);
});

test("the hash stays as it is, since code scanning stores it", () => {
  assert.equal(
    fingerprintOf(findingAbout("é.md", { code: "data-invalid", message: "Wrong." })),
    "b04426d8f5e10d7d",
  );
});

test("the findings of a block share one fix, which mends that block alone", async () => {
  const heavy = marked("example parcel", { ...sent, code: "PX-1", grams: 9 });
  const project = depot(`${heavy}\n${heavy}`, NO_FOLDER);
  const { findings } = await verifyProject(openProject({ cwd: project.dir }));
  const [code, grams] = findings.filter(({ fixable }) => fixable);
  assert.equal(code.fix.title, 'Update the block to example "sent" of parcel');
  assert.equal(
    applyEdits(project.read(DOC), editsOf([code, grams])),
    `${marked("example parcel", sent)}\n${heavy}`,
  );
});

test("generate mends drift that the config turns off", async () => {
  const config = { generated: false, severity: { "example-drift": "off" } };
  const project = depot(marked("example parcel", { ...sent, grams: 9 }), { "schemark.config.json": config });
  await project.run(["generate"]);
  assert.equal(project.read(DOC), marked("example parcel", sent));
});

test("the JSON report and the library show neither fixes nor subjects", async () => {
  const project = depot(`${marked("example parcel", { ...sent, grams: 9 })}\n${light}`, NO_FOLDER);
  const keysOf = ({ findings }) => [...new Set(findings.flatMap(Reflect.ownKeys))].sort().join(" ");
  const keys = "code column endColumn endLine expected file fixable found hint line message pointer severity";
  assert.equal(keysOf(await project.report(["verify"])), keys);
  assert.equal(keysOf(await verify({ cwd: project.dir })), keys);
  assert.doesNotMatch(keysOf(await generate({ cwd: project.dir })), /subject|\bfix\b/);
});
