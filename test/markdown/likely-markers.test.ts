import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { find, place, slice } from "./support.js";

const FENCE = "```json\n{}\n```\n";
const SPELLINGS = [
  [(words) => `<!-- ${words} -->`, "1:6"],
  [(words) => `{/* ${words} */}`, "1:5"],
  [(words) => `[//]: # (${words})`, "1:10"],
];

function summaryOf(text) {
  const { marked, unmarked, faults } = find(text);
  const found = faults.map(({ code, severity = "error", span }) => [code, severity, place(text, span)]);
  return { found, marked: marked.length, unmarked: unmarked.length };
}

describe("a marker with a character that is not what it seems is an error, which names the character", () => {
  for (const [name, start, reason] of [
    ["a full-width colon", "schemark\uff1aexample", '"\uff1a" (U+FF1A) in place of ":"'],
    ["a ratio sign", "schemark\u2236example", '(U+2236) in place of ":"'],
    ["a Cyrillic letter", "sch\u0435mark:example", '(U+0435) in place of "e"'],
    ["only Cyrillic letters", "\u0455\u0441\u04bb\u0435\u043c\u0430\u0433\u043a:check", "(U+0455)"],
    ["a Greek capital", "SCHEM\u0391RK:check", '(U+0391) in place of "a"'],
    ["full-width letters", "ｓｃｈｅｍａｒｋ：ｃｈｅｃｋ", '(U+FF53) in place of "s"'],
    ["an accent", "sch\u00e9mark:check", "(U+00E9)"],
    ["a zero-width space", "sche\u200bmark:example", "the invisible character U+200B"],
    ["a direction mark before it", "\u200eschemark:example", "the invisible character U+200E"],
    ["a soft hyphen", "sche\u00admark\u2060:example", "the invisible character U+00AD"],
    ["a typo as well", "shemark\uff1aexample", "(U+FF1A)"],
  ]) {
    test(name, () => {
      for (const [comment, where] of SPELLINGS) {
        const text = `${comment(`${start} ticket`)}\n${FENCE}`;
        assert.deepEqual(summaryOf(text), {
          found: [["marker-invalid", "error", where]],
          marked: 0,
          unmarked: 0,
        });
        const [{ span, message }] = find(text).faults;
        assert.equal(slice(text, span), start);
        assert.ok(message.includes(reason), message);
      }
    });
  }

  test("in the kind", () => {
    const [{ message, hint }] = find(`<!-- schemark:\u0441h\u0435\u0441k a -->\n${FENCE}`).faults;
    assert.match(message, /not a kind of marker: it has "\u0441" \(U\+0441\) in place of "c"/);
    assert.equal(hint, 'Did you mean "check"?');
  });

  test("in an end, which is then the only fault", () => {
    const { found } = summaryOf("<!-- schemark:fields a -->\n<!-- schemark\uff1aend -->\n");
    assert.deepEqual(found, [["marker-invalid", "error", "2:6"]]);
  });
});

describe("a comment that only may be a marker is a warning, and its fence stays unmarked", () => {
  for (const words of [
    "schema:example ticket",
    "schema:example",
    "Schemas:check ticket partial",
    "schema\uff1afields ticket",
    "schema: example ticket pick=1",
    "schema check ticket#/properties/seat",
    "schema-mark:example ticket",
    "schema mark:example ticket",
    "shemark:exampel ticket",
    "schemrak example ticket",
    "schemark\uff1aexampel ticket",
  ]) {
    test(words, () => {
      for (const [comment, where] of SPELLINGS) {
        const text = `${comment(words)}\n${FENCE}`;
        assert.deepEqual(summaryOf(text), {
          found: [["marker-invalid", "warning", where]],
          marked: 0,
          unmarked: 1,
        });
        assert.match(find(text).faults[0].hint, /"schemark:(example|check|fields)"/);
      }
    });
  }

  test("it does not come between a marker and its block", () => {
    const other = "<!-- schema:example a -->\n";
    const text = `<!-- schemark:check a -->\n${other}${FENCE}<!-- schemark:fields a -->\n${other}<!-- schemark:end -->\n`;
    const { found, marked } = summaryOf(text);
    assert.deepEqual([marked, found.map(([, severity]) => severity)], [2, ["warning", "warning"]]);
  });
});

test("ordinary comments and other tools' markers raise nothing", () => {
  for (const words of [
    "schema: see below",
    "schema: example below",
    "schema: check this against the API",
    "schema example",
    "Schema fields are sorted by name",
    "schema:start",
    "schema:end",
    "schema:fields",
    "schema:values",
    "schema: https://example.com/a.json#/b",
    "yaml-language-server: $schema=a.json",
    "benchmark:example sort",
    "remark:ignore",
    "markdownlint-disable MD013",
    "prettier-ignore",
    "Schemark checks this",
    "Schemark\uff1a此页由工具生成",
    "sch\u00e9ma : example simple",
    "схема: example",
  ]) {
    for (const [comment] of SPELLINGS) {
      assert.deepEqual(
        summaryOf(`${comment(words)}\n${FENCE}`),
        { found: [], marked: 0, unmarked: 1 },
        words,
      );
    }
  }
});
