import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { MAX_DEPTH } from "../../src/findings/limits.js";
import { find, lines, place, slice } from "./support.js";

const BLOCK = lines("<!-- schemark:example ticket -->", "```json", "{", '  "seat": 14', "}", "```");
const indented = (prefix, text = BLOCK) => text.replace(/^(?=.)/gm, prefix);

describe("a marked fence is found, with its text and its positions", () => {
  const docs = {
    "at the top level": BLOCK,
    "in a nested list": `- a\n  1. b\n\n${indented("     ")}`,
    "on an item's first line": `- ${indented("  ").trimStart()}`,
    "in a list indented by tabs": `- a\n\n${indented("\t")}`,
    "in a quote in a list": `1. a\n${indented("   > ")}`,
    "in an item that a lazy line kept open": `10. a\nlazy\n\n${indented("    ")}`,
    "in a footnote": `[^why]: Because.\n\n${indented("    ")}`,
    "right under a summary": `<details>\n<summary>More</summary>\n${BLOCK}</details>\n`,
    "indented in prompt tags": `<task>\n  <output_format>\n\n  Words.\n\n${indented("    ")}\n  </output_format>\n</task>\n`,
    "in a tab in an admonition": `???+ tip "Hi"\n\n    === "JSON"\n\n${indented("        ")}`,
    "in an admonition that interrupts a paragraph": `Words.\n!!! note\n${indented("    ")}`,
    "in a colon container": `::: details\n${BLOCK}:::\n`,
    "after front matter that holds a fence's line": `---\nnote: |\n  \`\`\`\n---\n${BLOCK}`,
    "after a paragraph with a stray backtick": `One \` here.\n${BLOCK}`,
    "past other tools' comments": BLOCK.replace("\n", "\n\n<!-- prettier-ignore -->\n<!-- lint\n off -->\n"),
    "with CRLF": BLOCK.replaceAll("\n", "\r\n"),
    "with CR": indented("> ").replaceAll("\n", "\r"),
    "with no final newline": BLOCK.trimEnd(),
    "after prose that needs no reading": `- a\n\n  b\n\nWords.\n\n1. c\n\n   d\n\n${indented("      ")}`,
  };
  const mdx = `<Tabs>\n    <Tab\n      id="a">\n\n${indented("        ")}`;
  for (const [name, text] of [...Object.entries(docs), ["deep in JSX", mdx]]) {
    test(name, () => {
      const { marked, unmarked, faults } = find(text, text === mdx);
      assert.deepEqual([marked.length, unmarked, faults], [1, [], []]);
      const { body } = marked[0].fence;
      assert.equal(body.text, '{\n  "seat": 14\n}');
      const start = text.lastIndexOf("14");
      assert.deepEqual(body.spanInDoc({ start: 12, end: 14 }), { start, end: start + 2 });
    });
  }
});

describe("there is neither marker nor fence", () => {
  const link = BLOCK.replace(/<!-- (.*) -->/, "[//]: # ($1)");
  for (const [name, text] of Object.entries({
    "in a code span": "Write `<!-- schemark:example a -->` or ``{/* schemark:end */} ` ``.\n",
    "in a code span that wraps": "Write `a\nb <!-- schemark:example a -->` there.\n",
    "after a backslash": "\\<!-- schemark:example a -->\n",
    "in a comment": `<!--\n\n${link}\n-->\n`,
    "in an MDX comment": `{/*\n\n${link}\n*/}\n`,
    "in pre": "<pre>\n\n```json\n{}\n```\n</pre>\n",
    "in script": "<SCRIPT>\n\n```json\n{}\n```\n</SCRIPT>\n",
    "in a comment about the tool": "<!-- Schemark checks this page -->\n<!-- schema: see example a -->\n",
  })) {
    test(name, () => assert.deepEqual(find(text), { marked: [], unmarked: [], faults: [] }));
  }
});

describe("a marker governs nothing, and is a warning,", () => {
  for (const [name, text] of Object.entries({
    "in indented code": `Words.\n\n${indented("    ")}`,
    "in indented code after an element has closed": `<div>\n</div>\n\n${indented("    ")}`,
    "in indented code after a tag that never closes": `<p align="center">\n\n${indented("    ")}`,
  })) {
    test(name, () => {
      const { marked, unmarked, faults } = find(text);
      const found = faults.map(({ severity, span }) => [severity, span.start]);
      assert.deepEqual([marked, unmarked, found], [[], [], [["warning", text.indexOf("<!--")]]]);
    });
  }
});

test("a marker in a longer fence is text", () => {
  const { marked, unmarked, faults } = find(`\`\`\`\`md\n${BLOCK}\`\`\`\`\n`);
  assert.deepEqual([marked, faults, unmarked.map((fence) => fence.body.text)], [[], [], [BLOCK.trimEnd()]]);
});

test("the language is the info string's first word", () => {
  const languageOf = (info) => find(`~~~${info}\n~~~`).unmarked[0].language;
  const infos = ["JSON", " json title=a", "json,ignore", "json{1,3}", "{.json}", ""];
  assert.deepEqual(infos.map(languageOf), ["json", "json", "json", "json", "json", ""]);
});

test("a region holds its fences, and a marker inside one of them is text", () => {
  const content = `### One\n\n\`\`\`\`md\n<!-- schemark:end -->\n\`\`\`\``;
  const text = indented(
    "> ",
    `<!-- schemark:example-list a -->\n \n${content}\n<!-- schemark:end -->\n`,
  ).replaceAll("\n\n", "\n>\n");
  const { marked, unmarked, faults } = find(text);
  assert.deepEqual([unmarked, faults, marked.map(({ region }) => region.body.text)], [[], [], [content]]);
});

test("inline regions are found in sentences, headings and cells", () => {
  const value = (content) => `<!-- schemark:value a#/b -->${content}<!-- schemark:end -->`;
  const text = lines(
    `# Up to ${value("1")}`,
    `> From ${value("`2`")} to ${value("three\n> four")}.`,
    "",
    "| a | b | c |",
    "|---|---|---|",
    `| \` | ${value("5 \\| 6")} | \` |`,
    "",
    "{/* schemark:value a */}{/* schemark:end */} is empty.",
  );
  const { marked, faults } = find(text);
  assert.deepEqual(faults, []);
  assert.deepEqual(
    marked.map(({ region }) => [region.body.text, region.layout.inTable]),
    [
      ["1", false],
      ["`2`", false],
      ["three\nfour", false],
      ["5 \\| 6", true],
      ["", false],
    ],
  );
});

test("in MDX a value may start a line and wrap", () => {
  const { marked, faults } = find("From\n{/* schemark:value a */}one\ntwo{/* schemark:end */} on.", true);
  assert.deepEqual([faults, marked.map(({ region }) => region.body.text)], [[], ["one\ntwo"]]);
});

test("nesting is refused at the mark that passes the limit", () => {
  assert.deepEqual(find(`${">".repeat(MAX_DEPTH)} a\n`).faults, []);
  for (const mark of [">", "- "]) {
    const text = `Words.\n\nMore.\n\n${mark.repeat(20_000)}a\n`;
    const found = find(text).faults.map((fault) => [
      fault.code,
      place(text, fault.span),
      slice(text, fault.span),
    ]);
    assert.deepEqual(found, [["limit-exceeded", `5:${MAX_DEPTH * mark.length + 1}`, mark.trim()]]);
  }
});
