import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { quoteWord } from "../../src/markdown/marker-words.js";
import { find, lines, place, slice } from "./support.js";

const FENCE = "```json\n{}\n```\n";

function wordsOf(comment) {
  const { marked, faults } = find(`${comment}\n${FENCE}`);
  assert.deepEqual(faults, []);
  const { kind, target, options } = marked[0].marker;
  return [kind.text, target?.text, ...options.map(({ name, value }) => [name.text, value?.text])];
}

describe("every spelling gives the same words", () => {
  for (const comment of [
    '<!-- schemark:check a_b#/c within="/x y" partial -->',
    "<!--schemark:check a_b#/c within='/x y' partial-->",
    '<!--- Schemark: check "a_b#/c" within="/x y" partial --->',
    '<!--\n  schemark:check a_b#/c\n\n  within="/x y"\n  partial\n-->',
    '{/* schemark:check a_b#/c within="/x y" partial */}',
    '{ /*\n schemark:check a_b#/c within="/x y" partial\n*/ }',
    '{/_ schemark:check a\\_b#/c within="/x y" partial _/}',
    '{/\\* schemark:check a_b#/c within="/x y" partial \\*/}',
    '[//]: # (schemark:check a_b#/c within="/x y" partial)',
    '[//]: # "schemark:check a\\_b#/c within=\\"/x y\\" partial"',
    "[comment]: <> 'schemark:check a_b#/c within=\"/x y\" partial'",
    "[//]:\n  #\n  \"schemark:check a_b#/c within='/x y' partial\"",
  ]) {
    test(JSON.stringify(comment), () => {
      assert.deepEqual(wordsOf(comment), ["check", "a_b#/c", ["within", "/x y"], ["partial", undefined]]);
    });
  }
});

test("a target may hold an equals sign, and a marker may have none", () => {
  assert.deepEqual(wordsOf("<!-- schemark:check a#/b=c -->"), ["check", "a#/b=c"]);
  assert.deepEqual(wordsOf("<!-- schemark:example pick=1 -->"), ["example", undefined, ["pick", "1"]]);
});

test("quoteWord spells what is read back", () => {
  for (const word of ["plain", "two words", "", 'say "hi"', "'tis", "back\\ slash\\"]) {
    assert.deepEqual(wordsOf(`<!-- schemark:example a pick=${quoteWord(word)} -->`)[2], ["pick", word]);
  }
});

test("words keep their places past escapes and prefixes", () => {
  const text = lines('> [//]: # "schemark:check a\\_b within=\\"/x\\" partial"', "> ```", "> ```");
  const { target, options } = find(text).marked[0].marker;
  const spans = [target.span, options[0].name.span, options[0].value.span, options[1].name.span];
  assert.deepEqual(
    spans.map((span) => slice(text, span)),
    ["a\\_b", "within", '\\"/x\\"', "partial"],
  );
});

describe("one mistake is one fault, at its place, and its block is left alone", () => {
  const EXAMPLE = "<!-- schemark:example a -->\n";
  const FIELDS = "<!-- schemark:fields a -->\n";
  const END = "<!-- schemark:end -->\n";
  for (const [name, text, where, words] of [
    ["a misspelt kind", `<!-- schemark:exampel a -->\n${FENCE}`, "1:15", /Did you mean "example"/],
    ["a misspelt region", `<!-- schemark:feilds a -->\n${FENCE}${END}`, "1:15", /Did you mean "fields"/],
    ["a misspelt end", `${FIELDS}<!-- schemark:edn -->\n`, "2:15", /Did you mean "end"/],
    ["an unheard-of kind", `<!-- schemark:constructor a -->\n${FENCE}`, "1:15", /Use one of example, /],
    ["no kind", "<!-- schemark: -->\n", "1:1", /no kind/],
    ["no colon", `<!-- schemark example a -->\n${FENCE}`, "1:6", /looks like a marker/],
    ["a misspelt name", `{/* shemark:example a */}\n${FENCE}`, "1:5", /looks like a marker/],
    ["a marker down in a comment", `<!-- note\nschemark:example a -->\n${FENCE}`, "2:1", /looks like/],
    ["a mistyped opener", `<-- schemark:example a -->\n${FENCE}`, "1:1", /not opened and closed/],
    ["no closer", `<!-- schemark:example a ->\n${FENCE}\nWords -->\n`, "1:1", /not opened and closed/],
    ["an unclosed title", `[//]: # (schemark:example a\n${FENCE}`, "1:1", /not opened and closed/],
    ["an unclosed quote", `<!-- schemark:example a pick="b c -->\n${FENCE}`, "1:30", /quote/],
    ["no fence", `${EXAMPLE}Words.\n`, "1:1", /No fence/],
    ["an end in place of a fence", `${EXAMPLE}${END}`, "1:1", /No fence/],
    ["a fence hidden in pre", `<pre>\n${EXAMPLE}${FENCE}</pre>\n`, "2:1", /No fence/],
    ["an unclosed fence", `${EXAMPLE}\`\`\`json\n{}\n`, "2:1", /never closed/],
    ["a fence that its list item ends", `- ${EXAMPLE}  \`\`\`json\n{}\n`, "2:3", /never closed/],
    ["a lost closer", `${EXAMPLE}\`\`\`json\n{}\n\nWords.\n\n${FENCE}`, "2:1", /on line 7/],
    ["an unclosed fence over a marker", `\`\`\`sh\nls\n\n${FIELDS}${END}`, "1:1", /hides a marker/],
    ["a lost closer over a marker", `\`\`\`sh\nls\n\n${EXAMPLE}${FENCE}`, "1:1", /hides a marker/],
    ["an unclosed fence over an end", `${FIELDS}\`\`\`\n${END}`, "2:1", /hides a marker/],
    ["no end", `${FIELDS}Words.\n`, "1:1", /no "schemark:end"/],
    ["a stray end", `Words.\n${END}`, "2:1", /closes no region/],
    ["an end with words", `${FIELDS}<!-- schemark:end fields -->\n`, "2:19", /no other words/],
    ["an end outside the quote", `> ${FIELDS}\nWords.\n\n${END}`, "1:3", /ends before/],
    ["a region in a sentence", `See ${FIELDS}${END}`, "1:5", /text before it/],
    ["a value that starts a line", `Up to\n<!-- schemark:value a -->1${END}`, "2:1", /starts a line/],
    [
      "a value that ends in another paragraph",
      `A <!-- schemark:value a -->1\n\nB ${END}`,
      "1:3",
      /same paragraph/,
    ],
    [
      "a value that ends in another cell",
      `a|b\n-|-\n| <!-- schemark:value a -->1 | ${END}`,
      "3:3",
      /same cell/,
    ],
  ]) {
    test(name, () => {
      const { marked, unmarked, faults } = find(text);
      assert.deepEqual(
        faults.map((fault) => [fault.code, place(text, fault.span)]),
        [["marker-invalid", where]],
      );
      assert.match(`${faults[0].message} ${faults[0].hint}`, words);
      assert.deepEqual([marked, unmarked], [[], []]);
    });
  }

  test("a region does not borrow the next one's end", () => {
    const text = `${FIELDS}Words.\n\n${FIELDS}${END}`;
    const { marked, faults } = find(text);
    assert.deepEqual(
      [faults[0].span, marked[0].marker.span].map((span) => place(text, span)),
      ["1:1", "4:1"],
    );
  });

  test("a fence does not take a bare opener for its closer", () => {
    const text = `${EXAMPLE}\`\`\`json\n{}\n\nWords.\n\n\`\`\`\none\n\`\`\`\n\nMore.\n\n\`\`\`\ntwo\n\`\`\`\n`;
    const { marked, faults } = find(text);
    assert.deepEqual([marked, faults.map((fault) => place(text, fault.span))], [[], ["2:1"]]);
    assert.match(faults[0].message, /on line 7/);
  });

  test("a later fence that is unclosed does not cast doubt on a sound one", () => {
    assert.equal(find(`${EXAMPLE}\`\`\`json\n{\n\n}\n\`\`\`\n\n\`\`\`\nls\n`).marked.length, 1);
  });
});
