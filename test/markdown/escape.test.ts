import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { codeSpan, fenceFor, tableCell } from "../../src/markdown/escape.js";
import { proseText } from "../../src/markdown/prose.js";
import { parseMarkdown } from "../../src/markdown/remark.js";
import { seeded } from "../support/fuzz.js";

const awkward = fc
  .array(
    fc.constantFrom(
      "a",
      " ",
      "`",
      "``",
      "```",
      "|",
      "\\",
      "<b>",
      "{",
      "}",
      "\n",
      "\n\n",
      "- ",
      "# ",
      "https://a.example/",
    ),
    { maxLength: 10 },
  )
  .map((parts) => parts.join(""));

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];

test("a code span shows exactly its text", () => {
  const property = fc.property(awkward, (text) => {
    fc.pre(text !== "");
    const [, code] = parseMarkdown(`Is ${codeSpan(text)}`).children[0].children;
    assert.equal(code.value, text.replaceAll("\n", "\\n"));
  });
  fc.assert(property, seeded(1, 200));
});

test("a fence is longer than any run inside it", () => {
  assert.deepEqual(["a", "``", "a ```` b"].map(fenceFor), ["```", "```", "`````"]);
});

test("no description splits a row or makes HTML", () => {
  const property = fc.property(awkward, (text) => {
    const { children } = parseMarkdown(`| a | b |\n|-|-|\n| ${tableCell(proseText(text))} | end |`);
    const [, row, ...rest] = children[0].children;
    assert.deepEqual([children.length, rest, row.children.length], [1, [], 2]);
    assert.ok(nodesOf(row).every((node) => node.type !== "html" || /^<(br \/|\/?code)>$/.test(node.value)));
  });
  fc.assert(property, seeded(2, 300));
});

test("no description makes a heading or HTML, or swallows what follows", () => {
  const property = fc.property(awkward, (text) => {
    const nodes = nodesOf(parseMarkdown(`${proseText(text)}\n\n## Next`));
    const kinds = nodes.filter(({ type }) => type === "heading" || type === "html");
    assert.deepEqual(
      kinds.map((node) => node.children?.[0]?.value),
      ["Next"],
    );
  });
  fc.assert(property, seeded(3, 300));
});

test("prose keeps its own Markdown and its URLs", () => {
  for (const [description, expected] of [
    ["A *list* of `Map<K, {v}>`.", "A *list* of `Map<K, {v}>`."],
    ["Like Map<K> or {v}.", "Like Map\\<K> or \\{v\\}."],
    ["See https://a.example/b_c*d?e=1&f", "See https://a.example/b_c*d?e=1&f"],
    ["See <https://a.example/b_c>.", "See [https://a.example/b_c](https://a.example/b_c)."],
    ["Call https://a.example/{id}.", "Call `https://a.example/{id}`."],
    ["See https://a.example/<b>", "See [https://a.example/](https://a.example/)\\<b>"],
    ["Use [//]: # (schemark:end)", "Use \\[//]: # (schemark:end)"],
    ["Rows * columns * 2", "Rows \\* columns \\* 2"],
    ["import this first", "&#105;mport this first"],
    ["Say:\r\n```\r\n<a>\r\n```", "Say:\n```\n<a>\n```"],
  ]) {
    assert.equal(proseText(description), expected);
  }
});

test("a cell joins wrapped lines, and breaks at paragraphs and items", () => {
  assert.equal(
    tableCell("one\ntwo\n\nthree:\n- a | b\n- `c|d`"),
    "one two<br />three:<br />- a \\| b<br />- `c\\|d`",
  );
  assert.equal(tableCell("`a\\|b`"), "<code>a&#92;&#124;b</code>");
});

test("a URL that touches a code span lets no HTML through", () => {
  for (const description of [
    "`<b>`https://a.example/{id}",
    "`a`<https://a.example/{id}>`<b>`",
    "https://a.example/><b>",
    "[a](www.a.example`<b>`",
    "[a](`)<b><`",
  ]) {
    const html = nodesOf(parseMarkdown(proseText(description))).filter(({ type }) => type === "html");
    assert.deepEqual(html, [], description);
  }
  assert.equal(proseText("[`a`](https://a.example/{id})."), "[`a`](https://a.example/%7Bid%7D).");
});
