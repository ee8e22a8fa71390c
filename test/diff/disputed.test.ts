import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DRAFT_04, DRAFT_07, diff, object, string } from "./support.js";

const nullable = { ...string, nullable: true };
const beside = (more) =>
  object(
    { name: { $ref: "#/definitions/name", ...more } },
    { $schema: DRAFT_07, definitions: { name: string } },
  );

function outcome(before, after, options = {}) {
  const { verdict, changes } = diff(before, after, options);
  return [verdict, changes.filter(({ warning }) => warning?.severity === "warning").length];
}

describe("a keyword that the standard ignores and Ajv applies gets a warning", () => {
  const cases = {
    "nullable is removed": [nullable, string, "unknown"],
    "nullable is turned off": [nullable, { ...string, nullable: false }, "unknown"],
    "nullable is added": [string, nullable, "compatible"],
    "nullable becomes a type": [nullable, { type: ["string", "null"] }, "compatible"],
    "nullable becomes a branch": [nullable, { anyOf: [string, { type: "null" }] }, "compatible"],
    "a limit is added beside $ref": [beside({}), beside({ maxLength: 4 }), "unknown"],
    "it is tightened": [beside({ maxLength: 9 }), beside({ maxLength: 4 }), "unknown"],
    "it is relaxed": [beside({ maxLength: 4 }), beside({ maxLength: 9 }), "compatible"],
    "it is removed": [beside({ maxLength: 4 }), beside({}), "compatible"],
    "a type beside $ref repeats the target's": [beside({}), beside(string), "compatible"],
    "const in draft 04": [{ $schema: DRAFT_04 }, { $schema: DRAFT_04, const: 1 }, "unknown"],
    "dependencies in 2020-12": [{}, { dependencies: { a: ["b"] } }, "unknown"],
    "a limit on a format": [string, { ...string, formatMinimum: "2030-01-01" }, "unknown"],
  };
  for (const [name, [before, after, verdict]] of Object.entries(cases))
    test(name, () => assert.deepEqual(outcome(before, after), [verdict, 1]));
});

test("forward, it is adding nullable that may refuse a document", () => {
  assert.deepEqual(outcome(string, nullable, { direction: "forward" }), ["unknown", 1]);
  assert.deepEqual(outcome(nullable, string, { direction: "forward" }), ["compatible", 1]);
});

test("what no validator applies stays an annotation", () => {
  assert.deepEqual(outcome(beside({}), beside({ description: "Who." })), ["annotation", 0]);
  assert.deepEqual(outcome(string, { ...string, nullable: false }), ["annotation", 0]);
});
