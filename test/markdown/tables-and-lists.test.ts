import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { LineCursor } from "../../src/markdown/cursor.js";
import { parseWithPositions } from "../../src/markdown/remark.js";
import { plainTableAfter, tablesAndLists } from "../../src/markdown/tables-and-lists.js";
import { seeded } from "../support/fuzz.js";
import { find, lines, place, slice } from "./support.js";

const bodiesOf = (text, mdx = false) => tablesAndLists(text, mdx).map(({ kind, body }) => [kind, body.text]);

test("a table or a list is cut out of its quote or item, and its text leads back to the doc", () => {
  const text = lines(
    "1. Sizes:",
    "   > Note",
    "   > | a | b |",
    "   > |---|---|",
    "   > | c | d |",
    "   >",
    "   > - e",
    "   >   f",
    "   >",
    "After.",
  );
  const [outer, table, inner] = tablesAndLists(text, false);
  assert.deepEqual([outer.kind, place(text, outer.span)], ["list", "1:1"]);
  assert.equal(table.body.text, "| a | b |\n|---|---|\n| c | d |");
  assert.equal(place(text, table.body.spanInDoc({ start: 26, end: 27 })), "5:12");
  assert.deepEqual([inner.body.text, slice(text, inner.span)], ["- e\n  f", "- e\n   >   f"]);
});

test("they are found where remark does not look, but not in a fence", () => {
  assert.deepEqual(bodiesOf("<details>\n| a |\n| - |\n\n!!! note\n    - b\n\n```\n- c\n```\n"), [
    ["table", "| a |\n| - |"],
    ["list", "- b"],
  ]);
  assert.deepEqual(bodiesOf("<Tab>\n\n      - a\n        - b\n\n</Tab>\n", true), [
    ["list", "- a\n  - b"],
    ["list", "- b"],
  ]);
});

test("the lines above a table's header are a paragraph, where a pipe ends nothing", () => {
  const { marked, faults } = find("Is <!-- schemark:value a -->b|c<!-- schemark:end -->:\n| d |\n| - |\n");
  assert.deepEqual([faults, marked[0].region.body.text, marked[0].region.layout.inTable], [[], "b|c", false]);
});

function remarkNodes(node) {
  const inner = (node.children ?? []).flatMap(remarkNodes);
  return node.type === "table" || node.type === "list" ? [node, ...inner] : inner;
}

/** Such a line lacks a prefix that the slice takes from the others, so its indent no longer compares with theirs. */
function hasLazyLine(text, { containers }) {
  const cursor = new LineCursor(text);
  cursor.nextLine();
  while (cursor.nextLine()) if (cursor.skipPrefixes(containers) < containers.length) return true;
  return false;
}

const outlineOf = (node) => [node.type, ...(node.children ?? []).map(outlineOf)];

test("remark finds the same tables and lists, and reads each slice as it does in the doc", () => {
  // No list starts past 1 and no item is empty, since remark strays from CommonMark on where those may start.
  const prefix = fc
    .array(fc.constantFrom(" ", "  ", "   ", "> ", "> ", ">", "- ", "- ", "* ", "1. ", "1)  "), {
      maxLength: 3,
    })
    .map((parts) => parts.join(""));
  const content = fc.constantFrom(
    ...[["words"], ["# title"], ["___"], ["```", "- a", "```"], ["<!-- a -->"], ["| c | d |"]],
    // A line comes first, since remark, unlike GitHub, takes no header from the line that ends a quote or an item.
    ...[
      ["# title", "| a | b |", "|---|:-:|", "| c |"],
      ["words", "a | b", "--|--"],
      ["words", "| a \\| b |", "| - |"],
      ["# title", "| a \\\\| b |", "|-|-|"],
    ],
  );
  const block = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(prefix, content) },
    { weight: 1, arbitrary: fc.tuple(fc.constantFrom("", "", ">"), fc.constant([""])) },
  );
  const blockLines = ([first, texts]) =>
    texts.map((text, index) => (index === 0 ? first : first.replace(/[^>]/g, " ")) + text);
  const blocks = fc.array(block, { maxLength: 7, size: "max" });
  let compared = 0;
  const property = fc.property(blocks, fc.constantFrom("\n", "\r\n"), (list, end) => {
    const text = list.flatMap(blockLines).join(end) + end;
    const ours = tablesAndLists(text, false);
    const theirs = remarkNodes(parseWithPositions(text));
    // remark may count blank lines at the end of a list, and their quote marks.
    const extent = (start, stop) => [start, text.slice(start, stop).replace(/[\s>]+$/, "")];
    assert.deepEqual(
      ours.map(({ kind, span }) => [kind, ...extent(span.start, span.end)]),
      theirs.map(({ type, position }) => [type, ...extent(position.start.offset, position.end.offset)]),
    );
    for (const [index, { body, span, margin }] of ours.entries()) {
      if (hasLazyLine(slice(text, span), margin)) continue;
      assert.deepEqual(parseWithPositions(body.text).children.map(outlineOf), [outlineOf(theirs[index])]);
      compared++;
    }
  });
  fc.assert(property, seeded(19, 200));
  assert.ok(compared > 200);
});

test("a table that is found without a scan is the one that a scan finds", () => {
  const outline = (listing) => listing && [listing.span, listing.margin, listing.body.text];
  const table = "| a | b |\n|---|---|\n| 1 | 2 | \n";
  for (const before of ["<!-- m -->", "- item\n  <!-- m -->", "> <!-- m -->"])
    for (const lineEnd of ["\n", "\r\n"])
      for (const after of ["", "\nText.\n"]) {
        const [head, rest] = [before, `\n\n${table}${after}`].map((part) => part.replaceAll("\n", lineEnd));
        const scanned = tablesAndLists(head + rest, false).at(-1);
        assert.deepEqual(outline(plainTableAfter(head + rest, head.length)), outline(scanned));
      }
  for (const other of [`${table}3 | 4\n`, "| a | b |\n| 1 | 2 |\n", `| lead |\n${table}`])
    assert.equal(plainTableAfter(`<!-- m -->\n\n${other}`, 10), undefined);
});
