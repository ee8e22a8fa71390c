import { describe, test } from "node:test";
import { assertVerdict, integer, number, object, short, string } from "./support.js";

const gone = { $ref: "#/$defs/gone" };

describe("a dead reference far from the change leaves the verdict", () => {
  const far = (more) => object({ legacy: gone, ...more });
  test("compatible", () => assertVerdict(far({ size: integer }), far({ size: number }), "compatible"));
  test("a new property", () => assertVerdict(far({}), far({ size: integer }), "compatible"));
  test("breaking", () => assertVerdict(far({ name: string }), far({ name: short }), "breaking"));
  test("none", () => assertVerdict(far({}), far({}), "none"));
});

describe("a change that a dead reference could make breaking is unknown", () => {
  const beside = (properties) => object(properties, { allOf: [gone] });
  const cases = {
    "the reference is new at this place": [
      object({ a: gone, b: string }),
      object({ a: gone, b: { ...string, ...gone } }),
    ],
    "two dead references change places": [
      object({ a: gone, b: { $ref: "#/$defs/lost" } }),
      object({ a: { $ref: "#/$defs/lost" }, b: gone }),
    ],
    "it may declare the new property": [beside({ a: string }), beside({ a: string, b: string })],
    "it may declare a nested one": [beside({ a: object({}) }), beside({ a: object({ b: string }) })],
    "it may overlap a widened branch": [{ oneOf: [gone, integer] }, { oneOf: [gone, number] }],
    "it may allow a value that is removed": [
      { enum: ["a", "b"], ...gone },
      { enum: ["a"], ...gone },
    ],
    "it may evaluate a property": [
      { allOf: [gone], unevaluatedProperties: false },
      { unevaluatedProperties: false, $defs: { kept: gone } },
    ],
    "its branch is removed": [{ anyOf: [gone, string] }, { anyOf: [string], $defs: { kept: gone } }],
    "a value may come under it": [
      object({ a: { enum: [1] }, b: gone }),
      object({ a: { enum: [1], not: gone }, b: gone }),
    ],
  };
  for (const [name, [before, after]] of Object.entries(cases))
    test(name, () => assertVerdict(before, after, "unknown"));
});
