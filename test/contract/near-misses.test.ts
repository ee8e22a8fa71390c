import assert from "node:assert/strict";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import {
  assertLaw,
  edited,
  lines,
  placesOf,
  record,
  stock,
  stockReturn,
  stocktake,
  text,
} from "./support.js";

const errorsOf = ({ findings }) =>
  placesOf({ findings: findings.filter(({ severity }) => severity === "error") });
const oneLine = (members, line: string) =>
  defineContract(record(members), { template: lines("## LOG", line) });

const gate = oneLine({ result: { enum: ["pass", "fail", "blocked"] } }, "**Result:** {{result}}");
const weight = oneLine({ kilos: { type: "number" } }, "**Kilos:** {{kilos}}");

test("a remark that tells of another value, or doubts good news, is refused", () => {
  for (const remark of [
    "(2 failed)",
    "— Blocked by a lock",
    "(no: fail)",
    "(?)",
    "(partially)",
    "— no, wait",
  ])
    assert.deepEqual(errorsOf(gate.parse(`## LOG\n**Result:** pass ${remark}`)), ["data-invalid@2"], remark);
});

test("a remark that only rules another value out is a remark", () => {
  for (const said of [
    "pass (0 failed)",
    "pass — no longer blocked",
    "fail (did not pass)",
    "fail (partially)",
  ])
    assert.deepEqual(gate.parse(`## LOG\n**Result:** ${said}`).data, { result: said.slice(0, 4) }, said);
});

test("removing the emphasis from a number never makes another number", () => {
  for (const said of ["2*3", "2`5", "➖2", "2 — or 3", "2 (or maybe 3)", "2 - 3 crates", "2 [3-4]"])
    assert.deepEqual(errorsOf(weight.parse(`## LOG\n**Kilos:** ${said}`)), ["data-invalid@2"], said);
  assert.deepEqual(weight.parse("## LOG\n**Kilos:** 9 — 2 of them wet").data, { kilos: 9 });
});

test("a line's closing words may be inflected or partly left out, but not changed", () => {
  const progress = oneLine({ sent: { type: "integer" } }, "**Sent:** {{sent}} parcels complete");
  for (const words of ["parcels completed", "parcel complete", "Parcels", "completed (of many)"]) {
    const parsed = progress.parse(`## LOG\n**Sent:** 4 ${words}`);
    assert.deepEqual([parsed.data, placesOf(parsed)], [{ sent: 4 }, ["return-repaired@2"]], words);
  }
  for (const words of ["parcels incomplete", "parcels not complete", "hundred parcels", "parcel — no"])
    assert.deepEqual(errorsOf(progress.parse(`## LOG\n**Sent:** 4 ${words}`)), ["data-invalid@2"], words);
});

test("a label may have a glyph before it, and either reading of (s)", () => {
  const driver = oneLine({ drivers: text }, "**Driver(s):** {{drivers}}");
  for (const label of ["**Drivers:**", "Driver:", "📋 **Driver(s):**"]) {
    const parsed = driver.parse(`## LOG\n${label} two`);
    assert.deepEqual([parsed.data, placesOf(parsed)], [{ drivers: "two" }, ["return-repaired@2"]], label);
  }
  assert.equal(gate.parse("## LOG\n❌ **Result:** pass").ok, false);
});

test("the words of an else in a line stand for the absent value", () => {
  const van = oneLine({ "van?": text }, "**Van:** {{#if van}}{{van}}{{else}}on foot{{/if}}");
  assert.match(assertLaw(van, {}), /on foot/);
  assertLaw(van, { van: "on foot" });
});

test("a placeholder is not taken for part of the value before it", () => {
  const stop = oneLine({ town: text, "why?": text }, "**Stop:** {{town}}{{#if why}} — {{why}}{{/if}}");
  assert.deepEqual(errorsOf(stop.parse("## LOG\n**Stop:** York — {why}")), ["data-invalid@2"]);
  assertLaw(stop, { town: "York — {why}" });
});

test("an x-placeholder is refused in braces too", () => {
  const stop = oneLine({ town: { ...text, "x-placeholder": "where to" } }, "**Stop:** {{town}}");
  assert.deepEqual(errorsOf(stop.parse("## LOG\n**Stop:** {where to}")), ["data-invalid@2"]);
});

test("only free text keeps brackets of its own before the template's", () => {
  const read = (first, said) =>
    oneLine({ first, last: text }, "{{first}} ({{last}})").parse(`## LOG\n${said}`).data;
  assert.deepEqual(read({ enum: ["on", "off"] }, "on (a) or (b)"), { first: "on", last: "a) or (b" });
  assert.deepEqual(read(text, "on (a) or (b)"), { first: "on (a) or", last: "b" });
  assert.deepEqual(read(text, "on (a (b))"), { first: "on", last: "a (b)" });
});

test("a remark between rows costs no row", () => {
  for (const remark of ["Then the cellar:", "\nThen the cellar:\n", "<!-- | A2 | match | | -->"]) {
    const parsed = stocktake.parse(edited("| B7 |", `${remark}\n| B7 |`));
    assert.deepEqual([parsed.data, parsed.findings.length], [stock, 1], remark);
  }
});

test("a sentence under the bullets is no item, and none with an exception is not empty", () => {
  assert.deepEqual(stocktake.parse(edited("- C2", "- C2\nThat is all.")).data, stock);
  assert.deepEqual(stocktake.parse(edited("- B7\n- C2", "None found in the cellar")).data.recounts, []);
  assert.deepEqual(stocktake.parse(edited("- B7\n- C2", "None, except B7")).data.recounts, [
    "None, except B7",
  ]);
});

test("a label that is commented out is not read", () => {
  assert.equal(stocktake.parse(edited("**State:** SHORT", "<!--\n**State:** SHORT\n-->")).ok, false);
});

test("a second value is found out in free text, under a repeated heading and in the first heading", () => {
  for (const [changed, place] of [
    [edited("of order.", "of order.\n**State:** BALANCED"), "return-ambiguous@19"],
    [`${stockReturn}\n### Notes\nAll was well.`, "return-ambiguous@23"],
    [edited("TAKE", "TAKE — BALANCED"), "return-ambiguous@1"],
  ])
    assert.deepEqual(errorsOf(stocktake.parse(changed)), [place]);
  assert.deepEqual(stocktake.parse(edited("TAKE", "TAKE — SHORT")).data, stock);
});

test("a tag or a stray fence after the return is no part of its last value", () => {
  const { sheet, ...unfiled } = stock;
  const { notes, ...unnoted } = unfiled;
  for (const data of [unfiled, unnoted])
    assert.deepEqual(stocktake.parse(`<report>\n${stocktake.render(data)}</report>\n`).data, data);
  assert.deepEqual(stocktake.parse(`${stocktake.render(unnoted)}\`\`\`\n`).data, unnoted);
  assert.equal(stocktake.parse(edited(notes, "<p>\nwet\n</p>")).data.notes, "<p>\nwet\n</p>");
});

test("paths without bullets go on after a blank line, and end at a sentence", () => {
  const { recounts } = stocktake.parse(edited("- B7\n- C2", "b/7.csv\n\nc/2.csv\nThat is all.")).data;
  assert.deepEqual(recounts, ["b/7.csv", "c/2.csv"]);
});

test("feedback suggests no digit, and lets a rule's message speak for itself", () => {
  const schema = record(
    { floor: { enum: [1, 2] } },
    { "x-rules": [{ rule: "self.floor < 2", message: "go down" }] },
  );
  const lift = defineContract(schema, { template: lines("## LOG", "**Floor:** {{floor}}") });
  const feedbackFor = (floor: number) => lift.feedback(lift.parse(`## LOG\n**Floor:** ${floor}`).findings);
  assert.match(feedbackFor(9), /allowed value\. Write 1 or 2\.\n/);
  assert.match(feedbackFor(2), /go down\. Found: [^.]+\.\n/);
});
