import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { format } from "prettier";
import { fencedDifference, markdownDifference } from "../../src/markdown/compare.js";
import { parsingHazard } from "../../src/markdown/hazard.js";
import { seeded } from "../support/fuzz.js";
import { slice } from "./support.js";

const fence = (language, content) => `\`\`\`\`${language}\n${content}\n\`\`\`\``;

describe("a change of meaning is found at its place", () => {
  for (const [name, expected, found, at] of [
    ["a word", "one two three", "one\r\ntoo three", "too"],
    ["a cell", "|a|b|\n|-|-|\n|c|d|\n|e|f|", "| a | b |\n| --- | --- |\n| c | d |\n| e | g |", "g"],
    ["a cell in a quote", "> a|b\n> -|-\n> c|`d`", "> a | b\n> --|--\n> c | `e`", "`e`"],
    ["a cell that lost a word", "|a|\n|-|\n|b c|", "|a|\n|-|\n| b |", "b"],
    ["a row too many", "|a|\n|-|\n|b|", "|a|\n|-|\n|b|\n|c|", "|c|"],
    ["a column's alignment", "|a|\n|-|", "|a|\n|-:|", "|a|\n|-:|"],
    ["a heading's level", "## a", "### a", "### a"],
    ["emphasis", "*a*", "**a**", "**a**"],
    ["an escape that mattered", "\\*a\\*", "*a*", "*a*"],
    ["a space", "`a` b", "`a`b", "b"],
    ["a line break that was a value's", "a&#10;b", "a\nb", "a"],
    ["a link's target", "[a](b)", "[a](c)", "[a](c)"],
    ["a tick", "- [ ] a", "- [x] a", "- [x] a"],
    ["a list's first number", "1. a", "2. a", "2. a"],
    ["an item's depth", "- a\n- b", "- a\n  - b", "- b"],
    ["spaces in a code span", "`a b`", "`a  b`", "`a  b`"],
    ["a JSON value", fence("json", '{"a":[1,2]}'), fence("json", '{ "a": [1, 3] }'), "3"],
    [
      "a YAML value in a list",
      "- ```yaml\n  a: 1\n  b: 2\n  ```",
      "* ```yaml\n  a: 1\n  b: '2'\n  ```",
      "'2'",
    ],
    ["a version in front matter", "---\nv: 7.10\n---", "---\nv: 7.1\n---", "7.1"],
    ["a type", fence("ts", "type A = 'x'"), fence("ts", 'type A = "y";'), '"y"'],
    ["a word in nested Markdown", fence("md", "* a b"), fence("md", "- a c"), "c"],
    ["an indent in other code", fence("py", "a\n  b"), fence("py", "a\nb"), "b"],
    ["padding in other code", fence("txt", "|a|\n|-|\n|b|"), fence("txt", "|a|\n|-|\n|b |"), "|b"],
  ]) {
    test(name, () => assert.equal(slice(found, markdownDifference(expected, found).span), at));
  }
});

test("a difference shows whole cells, and says when something is missing", () => {
  const { expected, found } = markdownDifference("|a|\n|-|\n|at most 5|", "|a|\n|-|\n|at most 6|");
  assert.deepEqual([expected, found], ["at most 5", "at most 6"]);
  assert.deepEqual(markdownDifference("a\n\nb", "a"), {
    span: { start: 1, end: 1 },
    expected: "b",
    found: "(nothing)",
  });
});

test("a reference to a mark is the same as its escape, but one to an ampersand is not", () => {
  assert.equal(markdownDifference("x&#95;&#42;", "x\\_\\*"), undefined);
  assert.equal(markdownDifference("&#38;#10;", "&#10;").found, "&#10;");
});

describe("in a fence, a label keeps its line", () => {
  for (const [name, expected, found, at] of [
    ["two joined", "**A:** 1\n**B:** 2", "**A:** 1 **B:** 2", "**B:**"],
    ["two without bold", "Size: 1\nOwn name: 2", "Size: 1 Own name: 2", "Own"],
    ["words drawn into a value", "> **A**: 1\n> and more", "> **A**: 1 and more", "and"],
    ["one split in two", "**A:** 1 **B:** 2", "**A:** 1\n**B:** 2", "**B:**"],
  ]) {
    test(name, () => {
      assert.equal(slice(found, fencedDifference(expected, found).span), at);
      assert.notEqual(markdownDifference(fence("md", expected), fence("md", found)), undefined);
      assert.equal(markdownDifference(expected, found), undefined);
    });
  }

  test("a sentence may still be wrapped anew", () => {
    assert.equal(
      fencedDifference("one two\nthree\n\n**A:** b c", "one\ntwo three\n\n**A:** b\nc"),
      undefined,
    );
  });
});

test("a missing row is reported after the row before it", () => {
  const table = "|a|\n|-|\n|b|\n|c|";
  assert.deepEqual(markdownDifference(`${table}\n|d|`, table).span, {
    start: table.length,
    end: table.length,
  });
});

test("rows are not paired across tables of different styles", () => {
  const piped = "|a|b|\n|-|-|\n|c|d|\n|e|f|";
  const bare = "a|b\n-|-\nc|d\ne|f";
  assert.equal(markdownDifference(`${bare}\n\n${piped}`, `${piped}\n\n${bare}`), undefined);
});

test("a table too long for remark is still compared cell by cell", () => {
  const table = (pad, last) => `|a|b|\n|-|-|\n${`|${pad}x|y${pad}|\n`.repeat(20_000)}|x|${last}|`;
  assert.equal(markdownDifference(`* a\n\n${table("", "z")}`, `- a\n\n${table("  ", "z")}`), undefined);
  assert.equal(slice(table(" ", "w"), markdownDifference(table("", "z"), table(" ", "w")).span), "w");
});

test("text that would overflow or stall remark is refused, and still compared", () => {
  for (const text of [
    `${">".repeat(10_000)} a`,
    "*a ".repeat(20_000),
    "[".repeat(50_000),
    "- a\n\n".repeat(20_000),
  ]) {
    assert.equal(parsingHazard(text).code, "limit-exceeded");
    assert.equal(markdownDifference(`${text} one`, `${text} two`).found, "two");
    assert.equal(markdownDifference(`${text} \`a  b\``, `${text} \`a b\``).found, "`a b`");
  }
  assert.equal(parsingHazard(fence("json", "[".repeat(50_000))), undefined);
});

describe("against Prettier", () => {
  const word = fc.constantFrom(
    ...[
      "alpha",
      "considerably",
      "snake_case",
      "2*3",
      "*em*",
      "__strong__",
      "`a  b`",
      "{on / off}",
      "a&#10;b",
      "&amp;",
    ],
    ...[
      "\\{x\\}",
      "\\<T>",
      "[link](<a b> 'c')",
      "https://a.example/b_c",
      "~~gone~~",
      "$5",
      "漢字と、かな",
      "é",
      "x<br />y",
      "C:\\dir",
    ],
  );
  const words = fc.array(word, { maxLength: 12 }).map((list) => ["Some", ...list, "WORD"].join(" "));
  const flat = fc.oneof(
    words,
    words.map((text) => `## ${text} ##`),
    words.map((text) => `${text}\n===`),
    words.map((text) => `**Status:** {on | off}\n**Note:** ${text}\n**Empty:** ""`),
    words.map((text) => `* ${text}\n    + [x] ${text}\n\n* last`),
    words.map((text) => `3) ${text}\n3) next\n9) last\n\n***`),
    words.map((text) => `> ${text}  \n> more`),
    words.map((text) => `|a|b|\n|:-|-|\n|${text}|\`x\\|y\`|\n||z|`),
    words.map((text) => `a|b\n--|--\n${text}|z`),
    fc.constant('~~~json\n{"a":[1,\n2.0],"b":"WORD"}\n~~~'),
    fc.constant("```yaml\na:   'WORD' # why\nb:\n- {c: 1}\n```"),
    fc.constant(
      "```ts\ntype A={'a':'WORD';b:'one long alternative'|'another long alternative'|'and a third long one'|'four'}\nconst f=x=>[x,]\n```",
    ),
  );
  const block = fc.oneof(
    { weight: 6, arbitrary: flat },
    { weight: 1, arbitrary: flat.map((text) => fence("markdown", text)) },
  );
  const doc = fc
    .tuple(
      fc.constantFrom("", "---\nid:  {id}\nstate: {a | b}\nv: '7.10'\n---\n"),
      fc.array(block, { minLength: 1, maxLength: 4 }),
    )
    .map(([matter, blocks]) => matter + blocks.join("\n\nThen:\n\n"));
  const options = fc.record({
    proseWrap: fc.constantFrom("preserve", "always", "never"),
    printWidth: fc.constantFrom(20, 80),
    tabWidth: fc.constantFrom(2, 4),
    singleQuote: fc.boolean(),
  });

  test("its output never differs, and a changed word always does", async () => {
    const property = fc.asyncProperty(doc, options, fc.nat(), async (text, settings, choice) => {
      // Wrapping anew joins label lines, which in a fence is drift.
      const proseWrap = text.includes("markdown\n**Status:**") ? "preserve" : settings.proseWrap;
      const formatted = await format(text, { parser: "markdown", ...settings, proseWrap });
      assert.equal(markdownDifference(text, formatted), undefined);
      const places = Array.from(formatted.matchAll(/WORD/g), (match) => match.index);
      const start = places[choice % places.length];
      const changed = `${formatted.slice(0, start)}WARD${formatted.slice(start + 4)}`;
      const { span } = markdownDifference(text, changed);
      assert.match(slice(changed, span), /^["']?WARD["']?$/);
    });
    await fc.assert(property, seeded(11, 60));
  });
});
