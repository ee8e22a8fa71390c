import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  assertVerdict,
  closed,
  DRAFT_04,
  DRAFT_07,
  DRAFT_2019,
  integer,
  list,
  messages,
  number,
  object,
  payment,
  sealed,
  short,
  string,
  tree,
  variant,
  whenCard,
} from "./support.js";

const TRAPS = {
  "widening a oneOf branch into another": [
    { oneOf: [integer, string] },
    { oneOf: [{ type: ["integer", "string"] }, string] },
  ],
  "a variant that overlaps": [
    { oneOf: [object({}, { required: ["a"] })] },
    { oneOf: [object({}, { required: ["a"] }), object({}, { required: ["b"] })] },
  ],
  "a repeated oneOf branch": [{ oneOf: [string, integer] }, { oneOf: [string, integer, string] }],
  "widening an if": [
    { if: short, then: { pattern: "^a" } },
    { if: string, then: { pattern: "^a" } },
  ],
  "widening what maxContains counts": [
    list({ contains: integer, maxContains: 1 }),
    list({ contains: number, maxContains: 1 }),
  ],
  "a new property of a map": [
    { additionalProperties: string },
    { properties: { a: integer }, additionalProperties: string },
  ],
  "a new property that a pattern covered": [
    { patternProperties: { "^a": string } },
    { properties: { a: short }, patternProperties: { "^a": string } },
  ],
  "a new property that a branch declared": [
    { anyOf: [object({ a: integer })] },
    { properties: { a: string }, anyOf: [object({ a: integer })] },
  ],
  "a new property that an example has": [object({}, { examples: [{ a: 1 }] }), object({ a: string })],
  "a property dropped under not": [{ not: object({ a: string }) }, { not: object({}) }],
  "dropping a pattern beside additionalProperties": [
    { patternProperties: { "^a": {} }, additionalProperties: string },
    { additionalProperties: string },
  ],
  "dropping a branch that evaluated": [
    sealed({ anyOf: [{}, { patternProperties: { "^a": {} } }] }),
    sealed({ anyOf: [{}] }),
  ],
  "dropping an if that evaluated": [sealed({ if: { patternProperties: { "^a": {} } } }), sealed()],
  "wrapping a closed object's properties": [
    closed({ a: string }),
    closed({}, { allOf: [object({ a: string })] }),
  ],
  "a definition used on both sides of a not": [short, string].map((name) =>
    object({ a: { $ref: "#/$defs/name" }, b: { not: { $ref: "#/$defs/name" } } }, { $defs: { name } }),
  ),
  "a pattern with a lookahead": [string, { ...string, pattern: "^(?=.*\\d)" }],
};

describe("a change that looks harmless is shown to break", () => {
  for (const [name, [before, after]] of Object.entries(TRAPS))
    test(name, () => assertVerdict(before, after, "breaking"));
});

const WITHOUT_EFFECT = {
  "minLength on integers": [integer, { ...integer, minLength: 3 }],
  "a maximum above an enum": [{ enum: [1, 2] }, { enum: [1, 2], maximum: 5 }],
  "a type that the enum implies": [{ enum: ["a"] }, { ...string, enum: ["a"] }],
  "a pattern that the enum fits": [{ enum: ["ab"] }, { enum: ["ab"], pattern: "^a" }],
  "a size of at least 0": [list(), list({ minItems: 0 })],
  "an exclusive limit on integers": [
    { ...integer, minimum: 1 },
    { ...integer, exclusiveMinimum: 0 },
  ],
  "multipleOf 1 on integers": [integer, { ...integer, multipleOf: 1 }],
  "an unknown format": [string, { ...string, format: "colour" }],
  "the same pattern spelt otherwise": [{ pattern: "^\\d+$" }, { pattern: "^[0-9][0-9]*$" }],
  "a condition that cannot hold": [
    payment(),
    payment({ if: { properties: { kind: { const: "gift" } } }, then: { required: ["x"] } }),
  ],
  "oneOf for tagged variants": [
    { anyOf: [variant("a"), variant("b")] },
    { oneOf: [variant("a"), variant("b")] },
  ],
  "a keyword that the draft lacks": [
    { $schema: DRAFT_04 },
    { $schema: DRAFT_04, dependentRequired: { a: ["b"] } },
  ],
  "a tuple in another draft": [
    list({ $schema: DRAFT_07, items: [string], additionalItems: false }),
    list({ prefixItems: [string], items: false }),
  ],
  "dependencies in another draft": [
    { $schema: DRAFT_07, dependencies: { a: ["b"] } },
    { dependentRequired: { a: ["b"] } },
  ],
};

describe("a keyword with no effect is an annotation", () => {
  for (const [name, [before, after]] of Object.entries(WITHOUT_EFFECT)) {
    test(name, () => {
      assertVerdict(before, after, "annotation", { direction: "full" });
      assertVerdict(after, before, "annotation", { direction: "full" });
    });
  }
});

const LAYOUTS = {
  "a definition": [object({ a: short }), object({ a: { $ref: "#/$defs/a" } }, { $defs: { a: short } })],
  "a renamed definition": [
    { items: { $ref: "#/$defs/a" }, $defs: { a: short } },
    { items: { $ref: "#/definitions/b" }, definitions: { b: short } },
  ],
  allOf: [
    object({ a: short, b: string }, { required: ["a", "b"] }),
    {
      allOf: [
        object({ a: { allOf: [short] } }, { required: ["a"] }),
        { properties: { b: string }, required: ["b"] },
      ],
    },
  ],
  order: [
    object({ a: { enum: [1, 2] }, b: { type: ["null", "string"] } }, { required: ["a", "b"] }),
    { required: ["b", "a"], ...object({ b: { type: ["string", "null"] }, a: { enum: [2, 1] } }) },
  ],
  "the order of branches": [
    { oneOf: [{ required: ["a"] }, { minProperties: 2 }, short] },
    { oneOf: [short, { minProperties: 2 }, { required: ["a"] }] },
  ],
  "the order of conditions": [
    { allOf: [whenCard({ required: ["a"] }), { if: string, then: short }] },
    { allOf: [{ if: string, then: short }, whenCard({ required: ["a"] })] },
  ],
  "const for an enum of one": [{ enum: ["a"] }, { const: "a" }],
  "an enum as constants": [{ enum: ["a", "b"] }, { oneOf: [{ const: "b" }, { const: "a" }] }],
  "a type list as a union": [{ type: ["string", "null"] }, { anyOf: [string, { type: "null" }] }],
  "unrolled recursion": [tree(string), object({ value: string, children: list({ items: tree(string) }) })],
  "unrolled recursion in a file that names its draft": [
    object({ next: { $ref: "#" } }, { $schema: DRAFT_07 }),
    object({ next: object({ next: { $ref: "#" } }) }, { $schema: DRAFT_07 }),
  ],
  "a sealed union in definitions": [
    sealed({ oneOf: [variant("a", { x: string }), variant("b")] }),
    sealed({
      oneOf: [{ $ref: "#/$defs/b" }, { $ref: "#/$defs/a" }],
      $defs: { a: variant("a", { x: string }), b: variant("b") },
    }),
  ],
};

describe("layout is no change", () => {
  for (const [name, [before, after]] of Object.entries(LAYOUTS)) {
    test(name, () => {
      assertVerdict(before, after, "none", { direction: "full" });
      assertVerdict(after, before, "none", { direction: "full" });
    });
  }
});

test("a keyword that lacks its partner is an annotation, and is said to have no effect", () => {
  for (const idle of [{ if: short }, { else: short }, { minContains: 2 }, { additionalItems: false }]) {
    const before = { $schema: DRAFT_2019, items: string };
    assertVerdict(before, { ...before, ...idle }, "annotation", { direction: "full" });
    assert.match(messages(before, { ...before, ...idle }).join(), /, which has no effect here\.$/);
  }
});

test("a simple `not` and an exact count are put in words", () => {
  assert.deepEqual(
    [
      { not: { enum: [1, 2] } },
      { not: { required: ["a", "b"] } },
      { contains: true, maxContains: 1 },
    ].flatMap((after) => messages({}, after)),
    [
      "The document must now be something other than `1` or `2`.",
      "The document must now leave out `a` or `b`.",
      "The document must now contain exactly one item that fits `true`.",
    ],
  );
});
