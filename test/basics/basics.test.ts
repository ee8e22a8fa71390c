import assert from "node:assert/strict";
import { test } from "node:test";
import { cached, partitionPoint, reachableFrom } from "../../src/basics/collections.js";
import { LINE_END, lineBreakIn, splitLines, withLineFeeds } from "../../src/basics/lines.js";
import { normalPath } from "../../src/basics/paths.js";
import { literalPattern } from "../../src/basics/search.js";

test("a cached value is worked out once, even if it is undefined", () => {
  const values = new Map();
  assert.equal(
    cached(values, "a", () => undefined),
    undefined,
  );
  assert.equal(
    cached(values, "a", () => 1),
    undefined,
  );
});

test("the partition point counts the items that pass", () => {
  const countBelow = (limit) => partitionPoint([1, 3, 3, 7], (item) => item < limit);
  assert.deepEqual([0, 3, 4, 9].map(countBelow), [0, 1, 3, 4]);
});

test("a walk is depth first, and ends on a cycle", () => {
  const next = { a: ["b", "d"], b: ["c"], c: ["a"], d: ["c"] };
  assert.deepEqual(
    reachableFrom("a", (name) => next[name]),
    ["a", "b", "c", "d"],
  );
});

test("every line end counts once, and a search leaves the shared pattern at its start", () => {
  const text = "a\r\nb\rc\nd";
  assert.deepEqual(splitLines(text), ["a", "b", "c", "d"]);
  assert.equal(withLineFeeds(text), "a\nb\nc\nd");
  assert.deepEqual(
    [lineBreakIn(text, 7), lineBreakIn(text), lineBreakIn(text, 3)],
    [undefined, "\r\n", "\r"],
  );
  assert.equal([...text.matchAll(LINE_END)].length, 3);
});

test("a path keeps only the steps that climb above its start", () => {
  assert.equal(normalPath("./a//../../../b/./c"), "../../b/c");
});

test("a literal pattern matches its text and nothing like it", () => {
  const pattern = new RegExp(`^${literalPattern("a.b|[c]\\")}$`, "u");
  assert.deepEqual([pattern.test("a.b|[c]\\"), pattern.test("axb")], [true, false]);
});
