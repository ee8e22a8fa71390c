import assert from "node:assert/strict";
import { test } from "node:test";
import { patchData } from "../../src/data/patch.js";
import { readData } from "../../src/data/read.js";

/** Each case is a text and what it must become when it is patched to that result's value. */
const CASES = {
  jsonc: {
    "appends with tabs and CRLF": [
      '{\r\n\t"a": [\r\n\t\t1 // one\r\n\t]\r\n}\r\n',
      '{\r\n\t"a": [\r\n\t\t1, // one\r\n\t\t{\r\n\t\t\t"b": 2\r\n\t\t}\r\n\t]\r\n}\r\n',
    ],
    "appends on one line": ['{ "a": ["x"], "b": 1.0 }', '{ "a": ["x", "y"], "b": 1.0 }'],
    "inserts at the front": ["[2, 3]", "[1, 2, 3]"],
    "inserts a key after its neighbour": [
      '{\n  "a": 1,\n\n  "c": 3\n}',
      '{\n  "a": 1,\n  "b": 2,\n\n  "c": 3\n}',
    ],
    "keeps a trailing comma": ["[\n  1,\n]", "[\n  1,\n  2,\n]"],
    "drops the last member, but not its comment": [
      '{\n  "a": 1, // one\n  "b": 2 // two\n}',
      '{\n  "a": 1 // one\n  // two\n}',
    ],
    "keeps a comment above a dropped member": [
      '{\n  // Sizes\n  "a": 1,\n  "b": 2\n}',
      '{\n  // Sizes\n  "b": 2\n}',
    ],
    "renames a key": ['{\n  "old": [1,2] // why\n}', '{\n  "new": [1,2] // why\n}'],
    "fills an empty array": ['{\n    "a": []\n}', '{\n    "a": [\n        1.50\n    ]\n}'],
    "prints afresh what does not parse": ["{ oops\r\n", '{\r\n  "a": 1\r\n}\r\n'],
    "fills a text of comments": ["// soon\n", "// soon\n[]\n"],
  },
  yaml: {
    "keeps quotes": ["a: 'x' # one\nb: \"y\"\nc: z\n", "a: 'it''s' # one\nb: \"no\"\nc: \"no\"\n"],
    "appends to an unindented list": [
      "a:\r\n- b: 1 # one\r\n\r\nc: 2",
      "a:\r\n- b: 1 # one\r\n- b: 2\r\n  d: []\r\n\r\nc: 2",
    ],
    "appends between brackets": ["a: [x, y] # two", 'a: [x, y, "z,"] # two'],
    "drops an item's first key": ["- a: 1\n  b: 2 # two\n", "- b: 2 # two\n"],
    "follows the indentation": ["a:\n    b: 1\nc: 2 # why\n", "a:\n    b: 1\nc: # why\n    d: 3\n"],
    "fills an empty value": ["a: # why\nb:\n", "a: 1 # why\nb: 2\n"],
    "keeps a block scalar": [
      "a: | # why\n    one\nb: >-\n  x\n",
      "a: | # why\n    one\n    two\nb: >-\n  y\n",
    ],
    "keeps a comment out of a new string": ["a: x\n  # why\nb: 1\n", 'a: "x\\ny"\n  # why\nb: 1\n'],
    "keeps an alias that follows its anchor": ["a: &x 1 # one\nb: *x\n", "a: &x 2 # one\nb: *x\n"],
    "writes out an alias that must not follow": ["a: &x 1 # one\nb: *x\n", "a: &x 2 # one\nb: 1\n"],
    "overrides a merged key": [
      "a: &x { k: 1 }\nb:\n  <<: *x # base\n  m: 2\n",
      "a: &x { k: 1 }\nb:\n  <<: *x # base\n  k: 3\n  m: 2\n",
    ],
    "appends after a block that keeps its blank lines": ["- |+ # why\n  a\n\n", "- |+ # why\n  a\n\n- b\n"],
    "keeps document marks": ["%YAML 1.2\n---\na: 1\n...\n", "%YAML 1.2\n---\na: 1\nb: 2\n...\n"],
    "fills an empty text": ["", "a:\n  - 1"],
  },
};

for (const [language, cases] of Object.entries(CASES)) {
  for (const [name, [before, after]] of Object.entries(cases)) {
    test(`${language}: ${name}`, () => {
      assert.equal(patchData(before, language, readData(after, language).document.value), after);
    });
  }
}

test("keys stay in the text's order", () => {
  assert.equal(patchData('{"b": 1, "a": 2}', "json", { a: 3, b: 1 }), '{"b": 1, "a": 3}');
});
