import assert from "node:assert/strict";
import { test } from "node:test";
import { jsonEquals } from "../../src/data/json.js";
import { printJson, printYaml } from "../../src/data/print.js";
import { dataLanguageOf, dataLanguageOfFile, readData, readDataStream } from "../../src/data/read.js";

const read = (text, language = "json") => readData(text, language).document.value;
const cut = (text, { start, end }) => text.slice(start, end);

/** `«` and `»` mark the span that the only fault must have. */
function assertFault(marked, language, wording, code = "data-syntax") {
  const text = marked.replace(/[«»]/g, "");
  const { faults } = readData(text, language);
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  assert.deepEqual(
    faults?.map((fault) => [fault.code, fault.span]),
    [[code, span]],
  );
  assert.match(`${faults[0].message} ${faults[0].hint}`, wording);
}

for (const [marked, wording] of [
  ['{"a": 1\n «"b"»: 2}', /comma is missing before "b"/],
  ["[1, 2«,»]", /comma before "]"/],
  ["[1,«,»2]", /extra comma/],
  ['{"a": 1, «"\\u0061"»: 2}', /"a" appears twice/],
  ["{«a»: 1, b: 2}", /double quotes/],
  ["[«'a'», 'b']", /single quotes/],
  ["[«“a”»]", /curly quotes/],
  ["[«True»]", /Did you mean true/],
  ["[«01»]", /Write a number/],
  ['["C:«\\d»"]', /Write \\\\d/],
  ['["a«\t»b"]', /tab/],
  ['["say "«hi»""]', /double quote as \\"/],
  ['[«"a»\n]', /not closed/],
  ['{«"a"» 1}', /Expected ":"/],
  ['{"a": «}»', /missing value/],
  ['{"a": [1«}»', /close the array/],
  ['{\n  "a": «{»\n    "b": 1\n}', /never closed/],
  ["{}«}»", /outside any object/],
  ["[«\u00a0»1]", /U\+00A0/],
  ["«// one»\n// two\n1", /comments/],
  ["[1, «...»]", /ellipsis/],
  ["{}\n«[]»", /second document/],
  ["«» ", /no data/],
]) {
  test(`JSON fault: ${JSON.stringify(marked)}`, () => assertFault(marked, "json", wording));
}

for (const [marked, wording] of [
  ["a: 1\n «b»: 2", /indented further/],
  ["a:\n«\t»b: 1", /tab/],
  ["a: «b»: c", /cannot hold ": "/],
  ["a: 1\n«b»\nc: 2", /key: value/],
  ['a: «"»x\nb: 1', /never closed/],
  ["a: «[»1,\nb: 2", /never closed/],
  ['1: a\n«"1"»: b', /appears twice/],
  ["a: «.inf»", /JSON can hold/],
  ["a: «!Ref» b", /tag !Ref/],
  ["a: «!!binary» aGk=", /tag !!binary/],
  ["a: «*.js»", /no anchor/],
  ["a: {«{ name }»}", /key must be text/],
  ["<<: «1»", /only mappings/],
  ["a: 1\n---\n«b: 1»", /second document/],
]) {
  test(`YAML fault: ${JSON.stringify(marked)}`, () => assertFault(marked, "yaml", wording));
}

test("each slip that leaves the structure clear is reported", () => {
  assert.equal(readData('{"a": 1 "b": 2 "a": 3,}', "json").faults.length, 4);
});

test("numbers are exact", () => {
  for (const language of ["json", "yaml"]) {
    assert.deepEqual(read("[9007199254740993, 9007199254740993.0, 1e400, 1e30, 1.0]", language), [
      9007199254740993n,
      9007199254740993n,
      10n ** 400n,
      1e30,
      1,
    ]);
    assertFault("[«1e999999999»]", language, /too large/, "limit-exceeded");
    assertFault("[«1e-400»]", language, /too small/, "limit-exceeded");
  }
  assert.ok(jsonEquals(1e30, 10n ** 30n));
  assert.ok(!jsonEquals(read("9007199254740993"), read("9007199254740992")));
});

test("key order and number spellings survive printing", () => {
  const value = read('{"default": 1.50, "404": [1e3], "200": 18446744073709551617}');
  assert.equal(
    printJson(value).replace(/\s/g, ""),
    '{"default":1.50,"404":[1e3],"200":18446744073709551617}',
  );
  assert.equal(printYaml(value), 'default: 1.50\n"404":\n  - 1e3\n"200": 18446744073709551617');
  value.default = 2;
  assert.match(printJson(value), /"default": 2,/);
});

test("__proto__ is an ordinary key", () => {
  for (const language of ["json", "yaml"]) {
    assert.deepEqual(Object.entries(read('{"__proto__": 1.0, "constructor": 2}', language)), [
      ["__proto__", 1],
      ["constructor", 2],
    ]);
  }
});

test("JSONC and JSON5 allow what their names promise", () => {
  assert.deepEqual(read("/* a */ [1, // b\n]", "jsonc"), [1]);
  assert.deepEqual(read("{a: 'it\\'s', b: +.5, c: 0xff,}", "json5"), { a: "it's", b: 0.5, c: 255 });
});

test("YAML is read by the 1.2 core schema, and keys are their text", () => {
  const value = read("1.10: no\ntrue: 2025-03-04\nc: [0x1F, 017, !!str 1, !!float 1, ~]", "yaml");
  assert.deepEqual(value, { "1.10": "no", true: "2025-03-04", c: [31, 17, "1", 1, null] });
});

test("aliases and merge keys give copies that are located at their anchor", () => {
  const text = "base: &base {x: 1, y: [2]}\ncopy: *base\nmore:\n  x: 3\n  <<: *base";
  const { value, locate } = readData(text, "yaml").document;
  assert.deepEqual(value.more, { x: 3, y: [2] });
  assert.notEqual(value.copy, value.base);
  assert.deepEqual(
    ["/copy", "/more/x", "/more/y"].map((pointer) => cut(text, locate(pointer))),
    ["*base", "3", "[2]"],
  );
});

test("places are exact under every line end", () => {
  for (const lineEnd of ["\n", "\r\n", "\r"]) {
    for (const [language, lines] of [
      ["json", ['{"a/b":', '\t[1, "é"]}']],
      ["yaml", ['"a/b":', "  - 1", '  - "é" # note', ""]],
    ]) {
      const text = lines.join(lineEnd);
      const { locate } = readData(text, language).document;
      assert.equal(cut(text, locate("/a~1b/1")), '"é"');
      assert.equal(cut(text, locate("/a~1b", "key")), '"a/b"');
      assert.deepEqual(locate("/a~1b/7/x"), locate("/a~1b"));
    }
  }
});

test("places are exact in a long text", () => {
  const text = JSON.stringify(
    Array.from({ length: 1100 }, (_, id) => ({ pad: "x".repeat(1000), in: { id } })),
  );
  assert.equal(cut(text, readData(text, "json").document.locate("/1099/in/id")), "1099");
});

test("nesting stops past 256 levels", () => {
  const nested = (depth) => `${"[".repeat(depth)}1${"]".repeat(depth)}`;
  for (const language of ["json", "yaml"]) {
    assert.ok(readData(nested(256), language).document);
    for (const depth of [257, 50_000])
      assert.equal(readData(nested(depth), language).faults[0].code, "limit-exceeded");
  }
  assert.equal(readData("- ".repeat(50_000), "yaml").faults[0].code, "limit-exceeded");
});

test("aliases that multiply, deepen or never end are refused", () => {
  const chain = (length, item) =>
    Array.from({ length }, (_, n) => `- &n${n + 1} ${item(`*n${n}`)}`).join("\n");
  for (const text of [
    chain(40, (alias) => `[${alias}, ${alias}]`),
    chain(300, (alias) => `[${alias}]`),
    "- &a [*a]",
  ]) {
    assert.deepEqual(
      readData(`- &n0 x\n${text}`, "yaml").faults.map((fault) => fault.code),
      ["limit-exceeded"],
    );
  }
});

test("a broken record in a stream hides none of the others", () => {
  for (const [language, text] of [
    ["json", '{"n": 1}\r\n{"n": [\r\n\r\n{"n": 3}\r\n'],
    ["json", '{"n": 0\n{"n": 1}\n{"n": 3}'],
    ["yaml", "n: 1\n---\nn: a: b\n---\nn: 3\n---\n"],
  ]) {
    const { documents, faults } = readDataStream(text, language);
    assert.deepEqual(
      documents.map((document) => cut(text, document.locate("/n"))),
      ["1", "3"],
    );
    assert.equal(faults.length, 1);
  }
});

test("one value over several lines is not JSON Lines", () => {
  for (const text of ["[[1]\n,[2]]", '{"a": [\n{"b": 1}\n]}', '{"a": [1,\n[2]\n]}']) {
    assert.deepEqual(
      readDataStream(text, "json").documents.map(({ value }) => value),
      [JSON.parse(text)],
    );
  }
});

test("languages come from fences and file names in any case", () => {
  assert.deepEqual(["YML", "ndjson", "constructor"].map(dataLanguageOf), ["yaml", "json", undefined]);
  assert.deepEqual(["a.b/c.YAML", "c.jsonc", "-"].map(dataLanguageOfFile), ["yaml", "jsonc", "json"]);
});
