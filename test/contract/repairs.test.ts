import assert from "node:assert/strict";
import { test } from "node:test";
import { edited, placesOf, stock, stockReturn, stocktake } from "./support.js";

const TABLE = stockReturn.slice(stockReturn.indexOf("| Bin"), stockReturn.indexOf("\n### Recounts"));
const [first, second] = stock.bins;

/** What strays, the text, the lines of its notes, and how the data differs from `stock`. */
const REPAIRS: [string, string, number[], object?][] = [
  ["text before it", `Here you are.\nIt took a while.\n\n${stockReturn}`, [1]],
  ["text after it", `${stockReturn}\nAnything else?\n\nJust ask.\n`, [22]],
  ["a fence round it", `Done:\n\`\`\`markdown\n${stockReturn}\`\`\`\nBye.\n`, [1, 2, 24]],
  ["a fence that is never closed", `\`\`\`md\n${stockReturn}`, [1, 2]],
  ["its fenced blank before it", `\`\`\`\n${stocktake.template()}\`\`\`\n${stockReturn}`, [1]],
  [
    "a fence round it and one inside it",
    `\`\`\`\n${edited("order.", "order.\n```sh\n# lift\n```")}\`\`\`\n`,
    [1],
    { notes: "The lift was out of order.\n```sh\n# lift\n```" },
  ],
  ["a title of its own above it", `# Stock take report\n\n${stockReturn}`, [1]],
  ["a title above its fence", `# Stock take for Leeds\n\n\`\`\`\n${stockReturn}\`\`\`\n`, [1, 3]],
  ["a label that stands before it", `State: SHORT\n\n${edited("**State:** SHORT\n", "")}`, [1, 1, 1]],
  [
    "a label before its fence",
    `State: SHORT\n\`\`\`\n${edited("**State:** SHORT\n", "")}\`\`\`\n`,
    [1, 1, 1, 2],
  ],
  ["a first heading in another case and level", edited("## STOCK TAKE", "# Stock take"), [1]],
  ["a glyph on the first heading", edited("## STOCK", "## 📦 STOCK"), [1]],
  ["a prefix on the first heading", edited("## STOCK", "## Result: STOCK"), [1]],
  ["a suffix on the first heading", edited("TAKE", "TAKE — north wing"), [1]],
  ["a bold first heading", edited("STOCK TAKE", "**STOCK TAKE**"), [1]],
  ["a deeper heading like the first", `${stockReturn}\n### Stock take history\n`, [22]],
  ["a dressed section heading", edited("### Bins", "## 2. 📦 bins (2)"), [7]],
  ["a bold line for a heading", edited("### Recounts", "**Recounts:**"), [13]],
  ["a label in another case", edited("**Depot:**", "**DEPOT:**"), [3]],
  ["a label without bold", edited("**Depot:** ", "Depot: "), [3]],
  ["a label with its colon outside", edited("**Depot:**", "**Depot**:"), [3]],
  ["a label as a list item", edited("**Depot:**", "- **Depot:**"), [3]],
  ["a line all in bold", edited("**State:** SHORT", "**State: SHORT**"), [4]],
  ["a bold label that is plain in the template", edited("Sheet:", "**Sheet:**"), [20]],
  ["a glob after a plain label", edited("**Depot:** Leeds", "Depot: **/*.csv"), [3], { depot: "**/*.csv" }],
  ["a value on the line below its label", edited("**Depot:** ", "**Depot:**\n"), [3]],
  ["a wrapped value", edited("Leeds", "Leeds\n  north"), [3], { depot: "Leeds north" }],
  ["a label under another heading", `${edited("**Depot:** Leeds\n", "")}**Depot:** Leeds\n`, [20]],
  ["an extra field", edited("**State:**", "**Weather:** wet\n**State:**"), [4]],
  ["an extra section", edited("### Recounts", "### Staff\n- Kim\n\n### Recounts"), [13, 14]],
  ["an enum value in another case", edited("SHORT", "Short"), [4]],
  ["an enum value in bold with a glyph", edited("SHORT", "**SHORT** ⚠️"), [4]],
  ["a cross that agrees with its value", edited("SHORT", "❌ FAILED"), [4], { state: "FAILED" }],
  ["a remark in brackets", edited("SHORT", "short (by two crates)"), [4]],
  ["a remark after a dash", edited("| match |", "| match -- at last |"), [10]],
  ["a remark after fixed words", edited("9 bins", "9 bins (the rest tomorrow)"), [5]],
  ["a remark after a number", edited("2/9", "2 (both twice)/9"), [5]],
  ["a count in bold", edited("2/9", "**2/9**"), [5, 5]],
  ["a count without its fixed words", edited("2/9 bins", "2/9"), [5]],
  [
    "columns in another order and case, with an extra one",
    edited(
      TABLE,
      "| VERDICT | Aisle | bin | Remark |\n|-|-|-|-|\n| match | 1 | A1 | |\n| mismatch | 2 | B7 | two crates short |\n",
    ),
    [8, 8],
  ],
  ["a short row", edited("| A1 | match | |", "| A1 | match |"), [10]],
  ["a blank line between rows", edited("| B7 |", "\n| B7 |"), [12]],
  ["no delimiter row", edited("|-----|---------|--------|\n", ""), [8]],
  [
    "a pipe in a code span",
    edited("two crates short", "ran `ls | wc`"),
    [11],
    { bins: [first, { ...second, remark: "ran `ls | wc`" }] },
  ],
  ["no optional column", edited(TABLE, "| Bin | Verdict |\n|-|-|\n| A1 | match |\n"), [8], { bins: [first] }],
  ["a sentence for an empty table", edited(TABLE, "None. The depot was shut.\n"), [8], { bins: [] }],
  [
    "a filler row in an empty table",
    edited(TABLE, "| Bin | Verdict | Remark |\n|-|-|-|\n| (none) | — | |\n"),
    [10],
    { bins: [] },
  ],
  ["items without bullets", edited("- B7\n- C2", "B7\nC2"), [14, 15]],
  ["a sentence before the items", edited("- B7", "Please look at these again.\n\n- B7"), [14]],
  ["a remark on an empty list", edited("- B7\n- C2", "None (all agreed)."), [14], { recounts: [] }],
  ["a sentence for an empty list", edited("- B7\n- C2", "No recounts needed."), [14], { recounts: [] }],
  ["a bullet on an empty list", edited("- B7\n- C2", "- None"), [14], { recounts: [] }],
  ["other bullets after the list", edited("- C2", "- C2\n\nIdeas for later\n- a scanner"), [17]],
  ["items in a fence", edited("- B7\n- C2", "```\nB7\nC2\n```"), [14, 15, 16]],
  ["a label in a quote", edited("**Depot:**", "> **Depot:**"), [3]],
  ["a list under a label", edited(" Leeds", "\n\n- Leeds\n- York"), [3], { depot: "Leeds; York" }],
  ["closing prose that starts like a label", `${stockReturn}\nState: that is all from me\n`, [22]],
  ["a rule after the free text", edited("order.", "order.\n\n---"), [20]],
  [
    "a sibling heading after the free text",
    edited("order.", "order.\n\n### Cause\nA fuse.")
      .replace(/\nSheet.*\n/, "\n")
      .replace("### Bins", "Sheet: counts/leeds.csv\n### Bins"),
    [7, 21, 22],
  ],
  [
    "a second table that goes on from the first",
    `${stockReturn}\n### Bins\n| Bin | Verdict | Remark |\n|-|-|-|\n| Z | mismatch | |\n`,
    [23],
    { bins: [first, second, { bin: "Z", verdict: "mismatch" }] },
  ],
];

/** The repairs that leave words unread. All others are a matter of form. */
const LOSSY = new Set([
  "text after it",
  "a fence round it",
  "a fence that is never closed",
  "a suffix on the first heading",
  "a deeper heading like the first",
  "an extra field",
  "an extra section",
  "an enum value in bold with a glyph",
  "a remark in brackets",
  "a remark after a dash",
  "a remark after fixed words",
  "a remark after a number",
  "columns in another order and case, with an extra one",
  "a sentence for an empty table",
  "a sentence before the items",
  "a remark on an empty list",
  "other bullets after the list",
  "closing prose that starts like a label",
  "a sibling heading after the free text",
]);

for (const [name, text, noteLines, change] of REPAIRS) {
  test(`a return with ${name} is read, with a finding at each repair`, () => {
    const parsed = stocktake.parse(text);
    const places = noteLines.map((line) => `return-repaired@${line}`);
    assert.deepEqual([parsed.data, placesOf(parsed)], [{ ...stock, ...change }, places]);
    assert.equal(
      parsed.findings.some(({ severity }) => severity === "warning"),
      LOSSY.has(name),
    );
    assert.equal(stocktake.parse(text, { lossless: true }).ok, !LOSSY.has(name));
    assert.equal(stocktake.parse(text, { strict: true }).ok, false);
  });
}

const EXACT: [string, string, object?][] = [
  ["a BOM and CRLF", `\uFEFF${stockReturn.replaceAll("\n", "\r\n")}`],
  ["spaces at the ends of lines", stockReturn.replaceAll("\n", "  \n")],
  [
    "labels in another order",
    edited("**Depot:** Leeds\n**State:** SHORT", "**State:** SHORT\n**Depot:** Leeds"),
  ],
  ["another bullet", edited("- B7\n- C2", "* B7\n* C2")],
  [
    "a table without its outer pipes",
    edited(TABLE, "Bin | Verdict | Remark\n-|-|-\nA1 | match | |\n"),
    { bins: [first] },
  ],
  ["values in code spans", edited("Leeds", "`Leeds`").replace("SHORT", "`SHORT`")],
  ["a field given twice alike", edited("**Depot:** Leeds", "**Depot:** Leeds\n**Depot:** Leeds")],
  [
    "a sentence that wraps",
    edited("Leeds", `${"far ".repeat(15)}up\nnorth`),
    { depot: `${"far ".repeat(15)}up north` },
  ],
  ["markup in a string", edited("Leeds", "**a** &amp; \\_b_ <T>"), { depot: "**a** &amp; \\_b_ <T>" }],
  [
    "an item that starts like an empty list",
    edited("- B7\n- C2", "- None of aisle B"),
    { recounts: ["None of aisle B"] },
  ],
  ...[
    "#### Cause\nA fuse.",
    "---\nThanks!",
    "State: unclear",
    "#### bins",
    "```\n## STOCK TAKE\n---\n```",
    "| a |\n|-|\n| b |",
  ].map((more): [string, string, object] => [
    `${JSON.stringify(more)} in its free text`,
    edited("order.", `order.\n\n${more}`),
    { notes: `${stock.notes}\n\n${more}` },
  ]),
];

for (const [name, text, change] of EXACT) {
  test(`a return with ${name} needs no repair`, () => {
    const { data, findings } = stocktake.parse(text, { strict: true });
    assert.deepEqual([data, findings], [{ ...stock, ...change }, []]);
  });
}

test("a warning names what was not read", () => {
  const text = edited("**State:**", "**Weather:** wet\n**State:**").replace(
    "| Remark |",
    "| Remark | Aisle |",
  );
  const messages = stocktake.parse(`${text}\n## Staff\n`).findings.map(({ message }) => message);
  for (const name of ['field "Weather"', 'column "Aisle"', 'section "Staff"']) {
    assert.ok(
      messages.some((message) => message.includes(name)),
      name,
    );
  }
});
