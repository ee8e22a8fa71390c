import assert from "node:assert/strict";
import { test } from "node:test";
import { partsAt, readHandWritten } from "../../src/data/hand-written.js";

/** Each gap as `pointer?` for an unknown value, or `pointer+N` for members left out after the first N. */
function summary({ value, gaps }) {
  const open = [...(gaps?.open ?? [])].map(([pointer, count]) => `${pointer}+${count}`);
  return [value, ...[...(gaps?.unknown ?? [])].map((pointer) => `${pointer}?`), ...open];
}

const CASES = {
  json: [
    ['{"a": 1, /* why */ "b": [2,], // end\n}', [{ a: 1, b: [2] }]],
    ['{"a": 1 ... "b": 2}', [{ a: 1, b: 2 }, "+1"]],
    ["[1..., 3]", [[1, 3], "+1"]],
    ['{"a": … "b": {…}}', [{ a: "...", b: {} }, "/a?", "/b+0"]],
    ['{\n... other settings\n"a": 1}', [{ a: 1 }, "+0"]],
    ['{"...": "...", "a": 1, "...": "..."}', [{ a: 1 }, "+0"]],
    ['{"a": 1\n// ...\n}', [{ a: 1 }, "+1"]],
    ['{"a": 1 // wait for it...\n}', [{ a: 1 }]],
    ['{"a": 1, <more keys>}', [{ a: 1 }, "+1"]],
    ['{"a": <Tag>[], "b": "<Tag>[][]"}', [{ a: "<Tag>[]", b: "<Tag>[][]" }, "/a?", "/b?"]],
    ['[1, "..."]', [[1, "..."], "/1?", "+1"]],
    ['["<your token>", <port>]', [["<your token>", "<port>"], "/0?", "/1?"]],
    [
      '["<b>x</b>", "<br/>", "<a href=\'x\'>", "<a@b.c>", "and..."]',
      [["<b>x</b>", "<br/>", "<a href='x'>", "<a@b.c>", "and..."]],
    ],
    ['...\n"a": {"b": 1},\n"c": 2,', [{ a: { b: 1 }, c: 2 }, "+0"]],
    ['"a": 1\n// or\n"a": 2', [{ a: 1 }, "+0"], [{ a: 2 }, "+0"]],
    ['{"a": 1},\n...\n{"a": 2}', [{ a: 1 }], [{ a: 2 }]],
    ["PUT /pets/1 HTTP/1.1\r\nHost: pets.test\r\n\r\n[1]\r\n\r\nHTTP/2 200\r\n[2]", [[1]], [[2]]],
    ["Content-Type: application/json\n\n[1]", [[1]]],
    ["...", ["...", "?"]],
  ],
  yaml: [
    ["a: 1\n...\nb: 2", [{ a: 1, b: 2 }, "+1"]],
    ["---\na: 1\n...\n---\na: 2\n# ...", [{ a: 1 }], [{ a: 2 }, "+1"]],
    ["a:\r\n  …\r\nb: ...", [{ a: null, b: "..." }, "/a?", "/b?"]],
    ["a:\n  - b: 1\n    ...\n  - ...\n  - b: 2", [{ a: [{ b: 1 }, { b: 2 }] }, "/a+1", "/a/0+1"]],
    ["- ...\n  a: 1", [[{ a: 1 }], "/0+0"]],
    ["a:\n  b: 1\n# ...\nc: 2", [{ a: { b: 1 }, c: 2 }, "+1"]],
    ["a: <a name>\n<other fields> # by type", [{ a: "<a name>" }, "/a?", "+1"]],
    ["a: [1, ...]\nb: {c: 1, ...}", [{ a: [1], b: { c: 1 } }, "/a+1", "/b+1"]],
    ["a: |\n  ...\n  # ...\n  <x>\n  <y>\nb: 'c # ...'", [{ a: "...\n# ...\n<x>\n<y>\n", b: "c # ..." }]],
    ["a: call\n  <name>\n  first", [{ a: "call <name> first" }]],
    ["POST /pets\nAccept: text/yaml\n\na: 1", [{ a: 1 }]],
  ],
};

for (const [language, cases] of Object.entries(CASES)) {
  for (const [text, ...expected] of cases) {
    test(`${language}: ${JSON.stringify(text)}`, () => {
      const { documents, faults } = readHandWritten(text, language);
      assert.deepEqual(faults, []);
      assert.deepEqual(documents.map(summary), expected);
    });
  }
}

test("any other missing comma, or a repeated key, is a fault beside a best effort", () => {
  for (const [text, start] of [
    ['{"a": 1 "b": 2}', 8],
    ['"a": 1\n"b": 2', 7],
    ['{"a": 1, "b": 2, ... "a": 3}', 21],
  ]) {
    const { documents, faults } = readHandWritten(text, "json");
    assert.deepEqual(
      faults.map((fault) => [fault.code, fault.span.start]),
      [["data-syntax", start]],
    );
    assert.deepEqual(documents[0].value, { a: 1, b: 2 });
  }
});

test("a block with no data does not pass", () => {
  for (const text of ["", "// soon", "GET /pets"])
    assert.equal(readHandWritten(text, "json").faults.length, 1);
});

test("parts have their own gaps and places", () => {
  const text = 'GET /\n\n{"pets": {"tom": {"age": ...}, "7": {"age": 4, ...}}, "vets": ...}';
  const [document] = readHandWritten(text, "json").documents;
  const parts = partsAt(document, "/pets/*");
  assert.deepEqual(
    parts.map((part) => [part.pointer, ...summary(part.document)]),
    [
      ["/pets/tom", { age: "..." }, "/age?"],
      ["/pets/7", { age: 4 }, "+1"],
    ],
  );
  assert.equal(parts[1].document.locate("/age").start, text.indexOf("4"));
  assert.deepEqual(partsAt(document, "/pets/constructor"), []);
  assert.deepEqual(
    partsAt(document, "/vets/0").map((part) => summary(part.document)),
    [["...", "?"]],
  );
});

test("a body on the line of a request or a status is data", () => {
  for (const [language, text, ...values] of [
    ["json", 'POST /a {"e": 11}\n\nHTTP/1.1 200 OK\n\n{"e": 2}', { e: 11 }, { e: 2 }],
    ["json", 'PUT /a/{id} HTTP/1.1 {\n"e": 11\n}\n[2]', { e: 11 }, [2]],
    ["json", 'HTTP/1.1 200 OK {"e": 11}\n201 Created [2]', { e: 11 }, [2]],
    ["json", 'POST /a?q={"b": {"c": 1}} {"e": 11}', { e: 11 }],
    ["json", 'GET {{host}}/a {id} [optional] # or {"b": 1}\n\n{"e": 11}', { e: 11 }],
    ["yaml", "POST /a {e: 11}\n---\ne: 2", { e: 11 }, { e: 2 }],
  ]) {
    const { documents, faults } = readHandWritten(text, language);
    assert.deepEqual([faults, documents.map(({ value }) => value)], [[], values], text);
    assert.equal(documents[0].locate("/e").start, text.indexOf("11"));
  }
});
