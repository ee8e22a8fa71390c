import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { outputNames, safeNamePart } from "../../src/generators/names.js";

const namesOf = (...files) => files.map((file) => outputNames(files).get(file));

test("versions in a file name stay apart", () => {
  assert.deepEqual(namesOf("s/a.v1.json", "s/a.v2.schema.json"), ["a.v1", "a.v2"]);
});

test("namesakes keep the folders that tell them apart, whatever their case", () => {
  assert.deepEqual(namesOf("s/in/a.json", "s/out/A.json", "s/a.json", "s/in/b.json"), [
    "in/a",
    "out/A",
    "a",
    "b",
  ]);
});

test("namesakes in one folder are numbered, in the same way for any order of input", () => {
  assert.deepEqual(namesOf("a.json", "a.yaml"), ["a", "a-2"]);
  assert.deepEqual(namesOf("a.yaml", "a.json"), ["a-2", "a"]);
});

test("a name cannot leave the folder or be a device", () => {
  assert.deepEqual(namesOf("../x/a.json", "y/a.json", "nul.json"), ["x/a", "y/a", "nul_"]);
  assert.equal(safeNamePart("../paid / late?"), "paid-late");
});

test("both spellings of an accent give one name", () => {
  assert.equal(safeNamePart("cafe\u0301"), "caf\u00e9");
});

test("any set of files gets short, safe names that differ on a disk that ignores case", () => {
  const segment = fc.oneof(
    fc.constantFrom("a", "A", "a-2", ".."),
    fc.string({ unit: "grapheme", maxLength: 200 }),
  );
  const file = fc.array(segment, { minLength: 1, maxLength: 3 }).map((path) => `${path.join("/")}.json`);
  const holds = fc.property(fc.uniqueArray(file), (files) => {
    const names = [...outputNames(files).values()];
    assert.equal(new Set(names.map((name) => name.toLowerCase())).size, files.length);
    for (const part of names.flatMap((name) => name.split("/"))) {
      assert.match(part, /^[^.\s\\:*?"<>|][^\s\\:*?"<>|]*$/);
      assert.ok(Buffer.byteLength(part) < 128);
    }
  });
  fc.assert(holds, { seed: 3 });
});
