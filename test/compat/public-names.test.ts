import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { publicNames } from "./public-names.js";

// The list is what `publicNames` gave for the last release. A release adds to it, and nothing takes from it.
const RELEASED = JSON.parse(fs.readFileSync("test/compat/released-names.json", "utf8"));

for (const [kind, names] of Object.entries(publicNames())) {
  test(`the released ${kind} remain`, () => {
    assert.notEqual(RELEASED[kind].length, 0);
    assert.deepEqual(
      RELEASED[kind].filter((name) => !names.includes(name)),
      [],
    );
  });
}
