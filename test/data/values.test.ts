import assert from "node:assert/strict";
import { test } from "node:test";
import { differences } from "../../src/data/compare.js";
import { toJson } from "../../src/data/foreign.js";
import { preview, printYaml } from "../../src/data/print.js";

const changes = (expected, found) =>
  differences(expected, found).map(({ kind, pointer }) => `${kind} ${pointer}`);

test("each differing value is one difference", () => {
  assert.deepEqual(differences({ a: 1, b: { "c/d": null }, e: 2 }, { e: 2, a: "1", b: {}, constructor: 0 }), [
    { pointer: "/a", kind: "changed", expected: 1, found: "1" },
    { pointer: "/b/c~1d", kind: "missing", expected: null },
    { pointer: "/constructor", kind: "extra", found: 0 },
  ]);
});

test("an item added or dropped does not shift the rest", () => {
  assert.deepEqual(changes([1, 2, 3], [0, 1, 2, 3]), ["extra /0"]);
  assert.deepEqual(changes([1, 2, 3], [1, 3]), ["missing /1"]);
  assert.deepEqual(changes([1, 2, 3], [1]), ["missing /1", "missing /2"]);
  assert.deepEqual(changes([1, 1, 2], [1, 2, 2]), ["changed /1"]);
  const long = Array.from({ length: 5000 }, (_, index) => index);
  assert.deepEqual(changes(long, [-1, ...long.with(4000, -2)]), ["extra /0", "changed /4001"]);
});

test("a changed item is paired with the one that it resembles", () => {
  const [cat, dog] = [
    { name: "cat", legs: 4 },
    { name: "dog", legs: 4 },
  ];
  assert.deepEqual(changes([cat, dog], [{ name: "hen", legs: 2 }, { ...cat, legs: 3 }, dog]), [
    "extra /0",
    "changed /1/legs",
  ]);
});

test("YAML is printed in blocks, with ambiguous strings quoted", () => {
  const value = { on: "2025-03-04", list: [{ a: "1.2.0", b: {} }, [null]], text: "one\ntwo\n" };
  assert.equal(
    printYaml(value),
    '"on": "2025-03-04"\nlist:\n  - a: 1.2.0\n    b: {}\n  - - null\ntext: |\n  one\n  two',
  );
});

test("a preview is one short line", () => {
  assert.equal(preview({ a: [1n, "x\ny"] }), '{"a": [1, "x\\ny"]}');
  assert.equal(preview("a".repeat(99), 8), '"aaaaa…"');
  assert.equal(preview([[1, 2, 3, 4, 5, 6]], 10), "[[1, 2, 3…");
});

test("a caller's value becomes JSON", () => {
  const plain = { a: [1] };
  assert.equal(toJson(plain).value, plain);
  assert.deepEqual(toJson({ a: undefined, b: new Date(0), c: 5n, d: [plain, plain] }), {
    value: { b: "1970-01-01T00:00:00.000Z", c: 5, d: [plain, plain] },
  });
});

test("what JSON cannot hold is a fault at its pointer", () => {
  const cycle = [];
  cycle.push(cycle);
  for (const member of [Number.NaN, () => 1, Symbol(), undefined, new Map(), new Date(Number.NaN)]) {
    assert.equal(toJson({ a: [member] }).fault.pointer, "/a/0");
  }
  assert.match(toJson(cycle).fault.message, /contains itself/);
  assert.equal(toJson(JSON.parse("[".repeat(300) + "]".repeat(300))).fault.code, "limit-exceeded");
});
