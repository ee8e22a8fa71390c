import assert from "node:assert/strict";
import { test } from "node:test";
import { Source } from "../../../src/findings/source.js";
import { Registry } from "../../../src/schema/registry.js";
import { versionOf, versionPlaceOf } from "../../../src/schema/version.js";
import {
  demandedLevel,
  isLower,
  raised,
  rises,
  updatedCopy,
} from "../../../src/workflows/versions/numbering.js";

test("the version is x-version, else the identity's, else version", () => {
  const identity = "properties: {schema: {const: box/v2.1}}";
  for (const [text, version, pointer] of [
    [`x-version: 3.0.0\nversion: 1.0.0\n${identity}`, "3.0.0", "/x-version"],
    [`version: 1.0.0\n${identity}`, "2.1", "/properties/schema/const"],
    ["examples: [{schema: box@4}]", "4", "/examples/0/schema"],
    ["version: 1.10", "1.10", "/version"],
    ["type: object", undefined, ""],
  ]) {
    const { root } = new Registry({ read: (file) => new Source(text, file) }).load("box.yaml");
    assert.deepEqual([versionOf(root), versionPlaceOf(root).pointer], [version, pointer]);
  }
});

test("a raised version keeps its prefix and its length", () => {
  for (const [version, level, next] of [
    ["1.9.3", "minor", "1.10.0"],
    ["v1", "major", "v2"],
    ["1", "minor", "1.1"],
    ["1.4", "major", "2.0"],
    ["1.4", "patch", "1.4.1"],
    ["2.0.0-rc.1", "major", "2.0.0"],
    ["1.0.0+build.7", "patch", "1.0.1"],
    ["2025-03-01", "minor", undefined],
    ["draft", "minor", undefined],
  ]) {
    assert.equal(raised(version, level), next);
    if (next !== undefined) assert.ok(rises(version, next, level));
  }
});

test("a rise is measured by the first number that differs", () => {
  assert.equal(rises("1.2.3", "1.2.9", "minor"), false);
  assert.equal(rises("1.2.3", "2.0.0", "minor"), true);
  assert.equal(rises("1.2.3", "1.9.0", "major"), false);
  assert.equal(rises("1.2.3", "2.0.0-rc.1", "major"), true);
  assert.equal(rises("2.0.0-rc.1", "2.0.0-rc.2", "major"), true);
  assert.equal(rises("2.0.0-rc.1", "2.0.0-rc.1", "patch"), false);
  assert.equal(rises("2025-03-01", "2025-04-01", "major"), true);
  assert.equal(rises("2025-03-01", "2024-04-01", "none"), false);
  assert.equal(isLower("1.10", "1.9"), false);
});

test("below 1.0.0 a break demands a minor release", () => {
  assert.deepEqual(
    [demandedLevel("breaking", "0.4.1"), demandedLevel("breaking", "1.0.0")],
    ["minor", "major"],
  );
});

test("a second place follows the version in its own style", () => {
  assert.equal(updatedCopy("v1.4.0", ["1.4.0"], "1.5.0"), "v1.5.0");
  assert.equal(updatedCopy("1", ["1.4.0"], "1.5.0"), "1");
  assert.equal(updatedCopy("1", ["1.4.0"], "2.0.0"), "2");
  assert.equal(updatedCopy("7", ["1.4.0"], "2.0.0"), "7");
});
