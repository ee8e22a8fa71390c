import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits } from "../../src/findings/edit.js";
import { findingAbout, findingIn } from "../../src/findings/finding.js";
import { didYouMean, editDistance, nearest } from "../../src/findings/nearest.js";
import { createReport, withSeverities } from "../../src/findings/report.js";
import { Source } from "../../src/findings/source.js";
import { counted, listOf, shortened } from "../../src/findings/wording.js";

test("positions count from 1 under every line end, and stay inside the text", () => {
  const source = new Source("a\r\nb\rc\n😀d");
  const positions = [-1, 3, 5, 9, 99].map((offset) => Object.values(source.positionAt(offset)).join(":"));
  assert.deepEqual(positions, ["1:1", "2:1", "3:1", "4:3", "4:4"]);
  assert.deepEqual(
    [0, 1, 2, 4, 5].map((line) => source.lineText(line)),
    [undefined, "a", "b", "😀d", undefined],
  );
});

test("a fault becomes a finding with its code's defaults", () => {
  const fault = { code: "block-drift", message: "It differs.", span: { start: 2, end: 5 } };
  assert.deepEqual(findingIn(new Source("a\nb\nc", "a.md"), fault), {
    code: "block-drift",
    severity: "error",
    file: "a.md",
    line: 2,
    column: 1,
    endLine: 3,
    endColumn: 2,
    message: "It differs.",
    hint: "Run `schemark generate`.",
    fixable: false,
  });
});

test("a report orders its findings, says each once and counts them", () => {
  const warning = findingAbout("a.md", { code: "link-broken", message: "Gone." });
  const error = findingAbout("b.md", { code: "data-syntax", message: "Broken." });
  const report = createReport([error, warning, { ...error }]);
  assert.deepEqual([report.ok, report.summary.errors, report.summary.warnings], [false, 1, 1]);
  assert.deepEqual(report.findings, [warning, error]);
  assert.deepEqual(withSeverities([warning, error], { "link-broken": "error", "data-syntax": "off" }), [
    { ...warning, severity: "error" },
  ]);
});

test("edits apply in any order, but never overlap", () => {
  const edit = (start, end, text) => ({ span: { start, end }, text });
  assert.equal(applyEdits("abcd", [edit(3, 4, "$&"), edit(0, 1, "")]), "bc$&");
  assert.throws(() => applyEdits("abcd", [edit(0, 2, ""), edit(1, 3, "")]), /overlap/);
});

test("only a near word is suggested", () => {
  assert.equal(editDistance("tpye", "type"), 1);
  assert.equal(didYouMean("TITEL", ["type", "title"]), 'Did you mean "title"?');
  assert.equal(nearest("colour", ["type", "title"]), undefined);
});

test("wording", () => {
  assert.equal(listOf(["a", "b", "c"], "or"), "a, b or c");
  assert.deepEqual([counted(1, "doc"), counted(0, "doc")], ["1 doc", "0 docs"]);
  assert.ok(shortened("a😀😀", 3).isWellFormed());
});
