import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { seeded } from "../support/fuzz.js";
import { awkwardString } from "./awkward.js";
import { edited, placesOf, stockReturn, stocktake } from "./support.js";

const errorsOf = (text: string) =>
  stocktake.parse(text).findings.filter(({ severity }) => severity === "error");
const BAD_STATES = [
  ...[
    "not SHORT",
    "UNBALANCED",
    "SHORTISH",
    "SHORT / BALANCED",
    "SHORT or FAILED",
    "SHORT (BALANCED)",
    "SHORT — was balanced, now FAILED",
  ],
  ...[
    "❌ BALANCED",
    "BALANCED ✗",
    "~~BALANCED~~",
    "BALANCED?",
    "BALANCED (not really)",
    "BALANCED - no",
    "[ ] BALANCED",
  ],
  "{BALANCED | SHORT | FAILED}",
];

const REFUSALS: [string, string, string][] = [
  ["no text", "", "return-missing@1"],
  ["only prose", "\nThe depot is SHORT.", "return-missing@2"],
  ["its heading only in a sentence", "I ran the ## STOCK TAKE today.", "return-missing@1"],
  ["a second return", `${stockReturn}\n${stockReturn}`, "return-ambiguous@22"],
  [
    "a second return under a repaired heading",
    `${stockReturn}\n${edited("STOCK TAKE", "Stock take (again)")}`,
    "return-ambiguous@22",
  ],
  [
    "two fenced returns",
    `\`\`\`md\n${stockReturn}\`\`\`\n\n\`\`\`md\n${stockReturn}\`\`\`\n`,
    "return-ambiguous@25",
  ],
  ["a field with two values", edited("**Counted", "**State:** BALANCED\n**Counted"), "return-ambiguous@5"],
  ["a second value in a plain label", `${stockReturn}\nState: balanced\n`, "return-ambiguous@22"],
  ["a list that is both empty and not", edited("- B7", "none\n- B7"), "return-ambiguous@15"],
  [
    "its table twice",
    `${stockReturn}\n### Bins\n| Bin | Verdict | Remark |\n|-|-|-|\n| A1 | mismatch | |\n`,
    "return-ambiguous@25",
  ],
  [
    "another return in a fence",
    `\`\`\`\n${edited("SHORT", "FAILED")}\`\`\`\n${stockReturn}`,
    "return-ambiguous@23",
  ],
  ["a column twice", edited("| Remark |", "| Verdict |"), "return-ambiguous@8"],
  ["a denied heading", edited("TAKE", "TAKE: no"), "data-invalid@1"],
  ...BAD_STATES.map((state): [string, string, string] => [
    `the state ${state}`,
    edited("SHORT", state),
    "data-invalid@4",
  ]),
  ...["2 - 3/9", "2 (3)/9", "two/9", "2.5/9", "2 of 9", "{counted}/9", "/9"].map(
    (count): [string, string, string] => [`the count ${count}`, edited("2/9", count), "data-invalid@5"],
  ),
  ["a placeholder in a code span", edited("Leeds", "`{depot}`"), "data-invalid@3"],
  ["a placeholder for free text", edited("The lift was out of order.", "{notes}"), "data-invalid@18"],
  ["a placeholder in a cell", edited("| match |", "| {match / mismatch} |"), "data-invalid@10"],
  ["a row with too many cells", edited("A1", "A1 | A2"), "data-invalid@10"],
  ["a row without a required value", edited("| A1 | match |", "| A1 | |"), "data-invalid@10"],
  ["a required column under another name", edited("| Verdict |", "| Outcome |"), "data-invalid@8"],
  ["a label without its value", edited(" Leeds", ""), "data-invalid@3"],
  ["no line for two values", edited("**Counted:** 2/9 bins\n", ""), "data-invalid@1"],
  ["its table under another heading", edited("### Bins", "### Skipped"), "return-ambiguous@8"],
  [
    "a label twice before it",
    `State: SHORT\nState: FAILED\n${edited("**State:** SHORT\n", "")}`,
    "data-invalid@3",
  ],
];

for (const [name, text, place] of REFUSALS) {
  test(`a return with ${name} is refused with one finding`, () => {
    const { ok, data } = stocktake.parse(text);
    assert.deepEqual([ok, data, placesOf({ findings: errorsOf(text) })], [false, undefined, [place]]);
  });
}

test("a refusal points at the value and lists the accepted forms", () => {
  const [{ line, column, endColumn, pointer, found, expected, hint }] = errorsOf(
    edited("| mismatch |", "| mismach |"),
  );
  assert.deepEqual(
    { line, column, endColumn, pointer, found, expected, hint },
    {
      line: 11,
      column: 8,
      endColumn: 15,
      pointer: "/bins/1/verdict",
      found: "mismach",
      expected: "match or mismatch",
      hint: 'Did you mean "mismatch"?',
    },
  );
  assert.equal(errorsOf(edited("**Depot:** Leeds\n", ""))[0].expected, "**Depot:** {depot}");
  assert.equal(errorsOf("Hello")[0].expected, "## STOCK TAKE");
});

test("feedback quotes the wrong values and ends with the blank", () => {
  const { findings } = stocktake.parse(
    edited("SHORT", "UNSURE").replace("**Depot:** Leeds", "Depot: {depot}"),
  );
  const message = stocktake.feedback(findings);
  assert.match(
    message,
    /2 faults:\n\n- Line 3: .*\{depot\}.*\n- Line 4: .*"UNSURE".*BALANCED, SHORT or FAILED.*\n\n/,
  );
  assert.ok(message.endsWith(`\n\n${stocktake.template()}`));
});

test("no edit of a return makes parse throw, or place a finding outside the text", () => {
  const edit = fc.tuple(fc.nat(stockReturn.length), fc.nat(30), awkwardString);
  const property = fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
    const text = edits.reduce(
      (result, [at, cut, piece]) => result.slice(0, at) + piece + result.slice(at + cut),
      stockReturn,
    );
    const textLines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
    const parsed = stocktake.parse(text);
    for (const { line, column, endLine, endColumn } of parsed.findings) {
      assert.ok(column <= textLines[line - 1].length + 1 && endColumn <= textLines[endLine - 1].length + 1);
      assert.ok(line < endLine || (line === endLine && column <= endColumn));
    }
    if (parsed.ok) assert.equal(stocktake.validate(parsed.data).ok, true);
  });
  fc.assert(property, seeded(11, 1000));
});
