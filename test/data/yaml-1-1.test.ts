import assert from "node:assert/strict";
import { test } from "node:test";
import { readHandWritten } from "../../src/data/hand-written.js";
import { patchData } from "../../src/data/patch.js";
import { readData, readDataStream } from "../../src/data/read.js";
import { isValid } from "../../src/schema/validate.js";
import { registryOf } from "../schema/support.js";

const HEAD = "%YAML 1.1\n---\n";
const read = (text) => readData(text, "yaml").document?.value;

const SCALARS = [
  // As written, under 1.1, and under 1.2.
  ["no", false, "no"],
  ["Off", false, "Off"],
  ["y", true, "y"],
  ["oN", "oN", "oN"],
  ["'no'", "no", "no"],
  ["!!str yes", "yes", "yes"],
  ["!!bool yes", true, undefined],
  ["~", null, null],
  ["0755", 493, 755],
  ["089", "089", 89],
  ["0o17", "0o17", 15],
  ["-0x_1F", -31, "-0x_1F"],
  ["0b101", 5, "0b101"],
  ["1_000.5", 1000.5, "1_000.5"],
  ["9_007_199_254_740_993", 9007199254740993n, "9_007_199_254_740_993"],
  ["1:30", 90, "1:30"],
  ["-1:00:01.5", -3601.5, "-1:00:01.5"],
  ["1e3", 1000, 1000],
  ["!!float 2", 2, 2],
  [".", ".", "."],
  ["e3", "e3", "e3"],
  ["1.2.3", "1.2.3", "1.2.3"],
  ["2030-01-31", "2030-01-31", "2030-01-31"],
  ["-.inf", undefined, undefined],
  ["!!binary aGk=", undefined, undefined],
  ["!!set {a}", undefined, undefined],
];

test("a document is read in the version of YAML that it declares", () => {
  for (const [written, old, modern] of SCALARS) {
    const values = [HEAD, "%YAML 1.2\n---\n", ""].map((head) => read(`${head}a: ${written}\n`)?.a);
    assert.deepEqual(values, [old, modern, modern], written);
  }
});

test("under 1.1 a key is still its text, and merge keys work", () => {
  assert.deepEqual(read(`${HEAD}on: &a {n: 1}\n010: {<<: *a}`), { on: { n: 1 }, "010": { n: 1 } });
});

test("each document of a stream has the version in force at its start", () => {
  const { documents } = readDataStream(`no\n...\n${HEAD}no\n---\nno\n...\n%YAML 1.2\n---\nno\n`, "yaml");
  assert.deepEqual(
    documents.map(({ value }) => value),
    ["no", false, false, "no"],
  );
});

test("schemas and hand-written blocks are read in 1.1 too", () => {
  const { root } = registryOf({ "a.yaml": `${HEAD}additionalProperties: no\n` }).load("a.yaml");
  assert.deepEqual([isValid(root, {}), isValid(root, { a: 1 })], [true, false]);
  const { documents } = readHandWritten(`${HEAD}flag: no\nrest:\n  ...\n`, "yaml");
  assert.equal(documents[0].value.flag, false);
});

test("a patch keeps what 1.1 reads rightly, and writes nothing that it would misread", () => {
  const wanted = { flag: false, mode: 493, word: "no", time: "1:30", tiny: 1e-7, lit: true };
  assert.equal(
    patchData(`${HEAD}flag: no # off\nmode: 0755\nword: no\ntime: 1:30\ntiny: 1\nlit: off\n`, "yaml", wanted),
    `${HEAD}flag: no # off\nmode: 0755\nword: "no"\ntime: "1:30"\ntiny: 1e-7\nlit: true\n`,
  );
});
