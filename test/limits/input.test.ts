import assert from "node:assert/strict";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import { DOC, depot, emptyFence, marked } from "../support/parcel.js";
import { placed, TestProject } from "../support/project.js";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const SHOWN = emptyFence("example parcel");

test("a runaway example is reported at its place, hides no other, and stops generate", async () => {
  const slow = { type: "string", pattern: "^(a+)+$", examples: ["aa", `${"a".repeat(80)}!`, 5] };
  const project = depot(SHOWN, { "schemas/slow.json": slow });
  const report = await project.report(["generate"]);
  assert.deepEqual(placed(report), [
    "limit-exceeded schemas/slow.json:6:5",
    "schema-example-invalid schemas/slow.json:7:5",
  ]);
  assert.deepEqual(report.written, []);
});

test("256 references may follow one another, and no more", async () => {
  const chain = (length) => ({
    $defs: { ...times(length, (index) => ({ $ref: `#/$defs/${index + 1}` })), [length]: {} },
  });
  const errorsWith = (length) =>
    depot(marked("check chain", 1), { "schemas/chain.json": chain(length) }).errors();
  assert.deepEqual(await errorsWith(256), []);
  assert.deepEqual(await errorsWith(257), ["limit-exceeded schemas/chain.json:4:15"]);
});

test("a layout's partials cannot multiply", async () => {
  const partials = times(40, (index) => [
    `templates/partials/p${index}.hbs`,
    `{{> p${index + 1}}}`.repeat(2),
  ]);
  const project = depot(SHOWN, {
    ...Object.fromEntries(partials),
    "templates/partials/p40.hbs": "x",
    "templates/layouts/reference.hbs": "{{> p0}}",
  });
  const { findings } = await project.report(["generate"]);
  assert.deepEqual(
    findings.filter(({ severity }) => severity === "error").map(({ code }) => code),
    ["limit-exceeded"],
  );
});

test("of very many mistakes the first are listed, and a finding says that there are more", () => {
  const words = defineContract({ items: { type: "string" } });
  const codes = (count) => words.validate(times(count, () => 1)).findings.map(({ code }) => code);
  assert.deepEqual(codes(10_001), [...times(10_000, () => "data-invalid"), "limit-exceeded"]);
  assert.deepEqual(codes(250_001), ["data-invalid", "limit-exceeded"]);
});

test("decimals that differ past a double's precision are drift, and other spellings are not", async () => {
  const block = (rate) => marked("example rate", `{ "n": 15e-1, "rates": [${rate}] } // kept`, "jsonc");
  const project = new TestProject({
    "schemas/rate.json": '{"examples": [{"n": 1.50, "rates": [0.12345678901234567891]}]}',
    [DOC]: block("0.12345678901234567892"),
  });
  assert.deepEqual(await project.errors(), [`example-drift ${DOC}:3:25`]);
  await project.run(["generate"]);
  assert.equal(project.read(DOC), block("0.12345678901234567891"));
  assert.deepEqual(await project.errors(), []);
});

test("a marker inside front matter is pointed out", async () => {
  const report = await depot(`---\ntitle: A\n${SHOWN}---\n\n${marked("check parcel partial", {})}`).report([
    "verify",
  ]);
  assert.deepEqual(placed(report, "warning"), [`marker-invalid ${DOC}:3:1`]);
});

test("a doc of countless fences, and a return of countless lines, are refused unread", async () => {
  assert.ok((await depot("```\n".repeat(200_001)).errors()).includes(`limit-exceeded ${DOC}:1:1`));
  assert.equal(defineContract({}).parse("\n".repeat(500_000)).findings[0].code, "limit-exceeded");
});

test("a default layout stays small however its definitions multiply, and still holds the data", () => {
  const properties = Object.fromEntries(times(60, (index) => [`p${index}`, { $ref: "#" }]));
  const tree = defineContract({ type: "object", properties });
  const data = { p0: { p1: {} }, p59: { p58: { p57: {} } } };
  assert.ok(tree.template().match(/^#/gm).length < 1200);
  assert.deepEqual(tree.parse(tree.render(data)).data, data);
});

test("a glob that runs away is named", async () => {
  const glob = `docs/${"*a".repeat(20)}*b.md`;
  const project = depot("", { [`docs/${"a".repeat(80)}.md`]: "", "schemark.config.json": { docs: [glob] } });
  const { exit, err } = await project.run(["verify"]);
  assert.deepEqual([exit, err.split("\n")[0]], [3, `error: Matching ${glob} took too long.`]);
});
