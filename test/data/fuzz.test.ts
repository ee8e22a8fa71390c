import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { parseTree } from "jsonc-parser";
import { parse as parseWithLibrary } from "yaml";
import { readHandWritten } from "../../src/data/hand-written.js";
import { parseJson } from "../../src/data/json/parse.js";
import { quickJson } from "../../src/data/json/quick.js";
import { jsonEquals } from "../../src/data/json.js";
import { entriesOf } from "../../src/data/order.js";
import { childPointer, valueAt } from "../../src/data/pointer.js";
import { printJson, printYaml } from "../../src/data/print.js";
import { readData, readDataStream } from "../../src/data/read.js";
import { SEEDED, strings, values } from "./arbitraries.js";

const PIECES = [
  ..."{}[]:,\"'\\#-?|>!\n\r\t …😀\0",
  ...[
    '"a"',
    '"a": ',
    "a: ",
    "\n  ",
    "\n- ",
    "1",
    "1e999",
    "0",
    ".",
    "true",
    "...",
    "\n...\n",
    "\n---\n",
    "// ...",
    "# ...",
  ],
  ...["/*", "*/", "//", "<x>", '"<x>"', "&a ", "*a", "<<: ", "!!str ", "GET /a\n", "Accept: a\n", "\\u00"],
];
const noise = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(""));

function damaged(print) {
  return fc
    .tuple(values, fc.nat(), fc.nat(3), fc.constantFrom("", ...PIECES))
    .map(([value, place, cut, piece]) => {
      const text = print(value);
      const start = place % (text.length + 1);
      return text.slice(0, start) + piece + text.slice(start + cut);
    });
}

function pointersOf(value, pointer = "") {
  const below = entriesOf(value).flatMap((entry, index) =>
    pointersOf(entry.value, childPointer(pointer, entry.key ?? index)),
  );
  return [pointer, ...below];
}

function assertPlacesInside(text, { documents, faults }) {
  assert.ok(documents.length + faults.length > 0);
  const spans = faults.map((fault) => fault.span);
  for (const { value, gaps, locate } of documents) {
    for (const pointer of pointersOf(value)) spans.push(locate(pointer), locate(pointer, "key"));
    for (const pointer of [...(gaps?.unknown ?? []), ...(gaps?.open.keys() ?? [])]) {
      assert.notEqual(valueAt(value, pointer), undefined);
    }
  }
  for (const { start, end } of spans)
    assert.ok(start >= 0 && start <= end && end <= text.length, `${start}-${end}`);
}

const MANY = { ...SEEDED, numRuns: SEEDED.numRuns * 4 };
const jsonTexts = fc.oneof(noise, damaged(printJson));

for (const [language, texts] of [
  ["json", jsonTexts],
  ["yaml", fc.oneof(noise, damaged(printYaml))],
]) {
  test(`${language}: any text gives documents or faults, all placed inside it`, () => {
    const property = fc.property(texts, (text) => {
      assertPlacesInside(text, readHandWritten(text, language));
      assertPlacesInside(text, readDataStream(text, language));
    });
    fc.assert(property, MANY);
  });
}

function acceptsAlike(language, isAccepted) {
  const property = fc.property(jsonTexts, (text) => {
    const { faults = [] } = readData(text, language);
    fc.pre(!faults.some(({ code, message }) => code === "limit-exceeded" || message.includes("twice")));
    assert.equal(faults.length === 0, isAccepted(text));
    if (faults.length === 0) assert.deepEqual(readHandWritten(text, language).faults, []);
  });
  fc.assert(property, MANY);
}

test("strict JSON is what JSON.parse accepts", () => {
  acceptsAlike("json", (text) => {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  });
});

test("JSONC is what jsonc-parser accepts", () => {
  acceptsAlike("jsonc", (text) => {
    const errors = [];
    parseTree(text, errors, { allowTrailingComma: true });
    return errors.length === 0;
  });
});

test("the quick path answers only as the parser would", () => {
  const property = fc.property(jsonTexts, (text) => {
    const quick = quickJson(text);
    if (quick === undefined) return;
    const { roots, faults } = parseJson(text, { language: "json" });
    assert.deepEqual([faults, roots.map((root) => printJson(root.value))], [[], [printJson(quick)]]);
  });
  fc.assert(property, MANY);
});

test("what is printed reads back equal", () => {
  const property = fc.property(values, (value) => {
    assert.ok(jsonEquals(readData(printJson(value), "json").document?.value, value));
    assert.ok(jsonEquals(readData(printYaml(value), "yaml").document?.value, value), printYaml(value));
  });
  fc.assert(property, SEEDED);
});

test("a printed string is the same string to a YAML 1.1 reader", () => {
  const property = fc.property(strings, (text) => {
    assert.deepEqual(parseWithLibrary(printYaml([text]), { version: "1.1" }), [text]);
  });
  fc.assert(property, MANY);
});
