import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { parseWithPositions } from "../../src/markdown/remark.js";
import { codeSpanContent, codeSpansIn, wholeCodeSpan } from "../../src/markdown/syntax/code-spans.js";
import { findFences } from "../../src/markdown/syntax/fence-lines.js";
import { tableCells } from "../../src/markdown/syntax/table-rows.js";
import { seeded } from "../support/fuzz.js";
import { slice } from "./support.js";

const joined = (...parts) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 12, size: "max" }).map((list) => list.join(""));

test("code spans are those that remark finds", () => {
  const property = fc.property(joined("`", "`", "``", " ", "a", "\\"), (middle) => {
    const text = `a${middle}a`;
    const nodes = parseWithPositions(text).children[0].children.filter(({ type }) => type === "inlineCode");
    assert.deepEqual(
      codeSpansIn(text).map((span) => [span.start, codeSpanContent(slice(text, span))]),
      nodes.map(({ position, value }) => [position.start.offset, value]),
    );
  });
  fc.assert(property, seeded(23, 150));
});

test("a text is one code span only if its first backticks close at its end", () => {
  assert.deepEqual(["`` a`b ``", "`a` `b`", "`a", "a"].map(wholeCodeSpan), [
    "a`b",
    undefined,
    undefined,
    undefined,
  ]);
});

test("a row's cells are those that remark finds", () => {
  const property = fc.property(joined("|", "|", " ", "a", "\\", "`"), (middle) => {
    const row = `|a${middle}`.trimEnd();
    const text = `${row}\n${"|-".repeat(tableCells(row).length)}|`;
    const [table] = parseWithPositions(text).children;
    const written = ({ children }) =>
      children.length === 0
        ? ""
        : text.slice(children[0].position.start.offset, children.at(-1).position.end.offset);
    assert.equal(table.type, "table");
    assert.deepEqual(
      tableCells(row).map((cell) => slice(row, cell)),
      table.children[0].children.map(written),
    );
  });
  fc.assert(property, seeded(29, 150));
});

test("a fence that is never closed hides no later one", () => {
  const lines = ["~~~~", "```a", "~~~", "    ```", "````", "~~~"].map((line) => ({
    text: line.trim(),
    indent: line.search(/\S/),
  }));
  assert.deepEqual([...findFences(lines)], [[1, 4]]);
});
