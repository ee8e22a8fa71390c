import { describe, test } from "node:test";
import {
  assertVerdict,
  closed,
  DRAFT_04,
  DRAFT_07,
  DRAFT_2019,
  integer,
  list,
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

/** Each entry is a narrow schema and a wider one. */
const WIDENINGS = {
  "a type": [string, { type: ["string", "null"] }],
  "integer to number": [integer, number],
  "any type": [string, {}],
  "the false schema": [false, string],
  "null through anyOf": [short, { anyOf: [short, { type: "null" }] }],
  "null through oneOf": [object({ a: string }), { oneOf: [object({ a: string }), { type: "null" }] }],
  "a type list spelt as a union": [{ anyOf: [short, { type: "null" }] }, { type: ["string", "null"] }],
  "an enum value": [{ enum: ["a"] }, { enum: ["a", "b"] }],
  "const to enum": [{ const: 1 }, { enum: [1, 2] }],
  "an enum of objects": [{ enum: [{ a: 1 }] }, object({ a: integer }, { required: ["a"] })],
  "enum to a type": [{ enum: ["a", "b"] }, short],
  "a described constant": [
    { oneOf: [{ const: "a" }] },
    { oneOf: [{ const: "a" }, { const: "b", title: "B" }] },
  ],
  "a range to an enum": [{ ...integer, minimum: 1, maximum: 2 }, { enum: [1, 2, 3] }],
  minimum: [
    { ...number, minimum: 1 },
    { ...number, minimum: 0.5 },
  ],
  maximum: [
    { ...integer, maximum: 9 },
    { ...integer, maximum: 10 },
  ],
  exclusiveMinimum: [
    { ...number, exclusiveMinimum: 0 },
    { ...number, minimum: 0 },
  ],
  "exclusiveMaximum in draft 04": [
    { $schema: DRAFT_04, maximum: 5, exclusiveMaximum: true },
    { $schema: DRAFT_04, maximum: 5 },
  ],
  multipleOf: [{ multipleOf: 0.1 }, { multipleOf: 0.01 }],
  minLength: [
    { ...string, minLength: 2 },
    { ...string, minLength: 1 },
  ],
  maxLength: [
    { ...string, pattern: "^[A-Z]+$", maxLength: 300 },
    { ...string, pattern: "^[A-Z]+$" },
  ],
  pattern: [
    { ...string, pattern: "^v\\d+$" },
    { ...string, pattern: "^v\\d+(\\.\\d+)?$" },
  ],
  "a pattern's length": [{ ...string, pattern: "^[a-f]{2,3}$" }, short],
  "a pattern beyond ASCII": [
    { ...string, pattern: "^[ \\t-\\r]$" },
    { ...string, pattern: "^\\s$" },
  ],
  format: [{ ...string, format: "date" }, string],
  "a wider format": [
    { ...string, format: "uri" },
    { ...string, format: "uri-reference" },
  ],
  "an integer format": [
    { ...integer, format: "int32" },
    { ...integer, format: "int64" },
  ],
  minItems: [list({ minItems: 1 }), list()],
  maxItems: [
    list({ uniqueItems: true, maxItems: 20, items: integer }),
    list({ uniqueItems: true, items: integer }),
  ],
  uniqueItems: [list({ uniqueItems: true, items: string }), list({ items: string })],
  items: [list({ items: integer }), list({ items: number })],
  prefixItems: [list({ prefixItems: [string, integer] }), list({ prefixItems: [string] })],
  additionalItems: [
    list({ $schema: DRAFT_07, items: [string], additionalItems: false }),
    list({ $schema: DRAFT_07, items: [string] }),
  ],
  contains: [list({ contains: integer }), list({ contains: number })],
  "contains at all": [list({ minItems: 1, contains: string }), list({ minItems: 1 })],
  minContains: [list({ contains: string, minContains: 2 }), list({ contains: string })],
  maxContains: [list({ contains: string, maxContains: 1 }), list({ contains: string, maxContains: 2 })],
  unevaluatedItems: [
    list({ allOf: [{ prefixItems: [string] }], unevaluatedItems: false }),
    list({ allOf: [{ prefixItems: [string, string] }], unevaluatedItems: false }),
  ],
  required: [object({ a: string }, { required: ["a"] }), object({ a: string })],
  "a required name that objects inherit": [{ required: ["constructor"] }, {}],
  minProperties: [
    closed({ a: string, b: string }, { minProperties: 2 }),
    closed({ a: string, b: string }, { minProperties: 1 }),
  ],
  maxProperties: [{ maxProperties: 2 }, { maxProperties: 3 }],
  "a property of a closed object": [closed({ a: string }), closed({ a: string, b: string })],
  "a forbidden property": [object({ a: false }), object({})],
  "opening an object": [closed({ a: string }), object({ a: string })],
  additionalProperties: [{ additionalProperties: short }, { additionalProperties: string }],
  "a property among additional ones": [
    object({ a: short }, { additionalProperties: string }),
    object({ a: string }, { additionalProperties: string }),
  ],
  patternProperties: [closed({}), closed({}, { patternProperties: { "^x-": string } })],
  "a wider name pattern": [
    closed({}, { patternProperties: { "^x-": string } }),
    closed({}, { patternProperties: { "^[xy]-": string } }),
  ],
  "a pattern over a declared name": [
    object({ xa: string }, { patternProperties: { "^x": short } }),
    object({ xa: string }, { patternProperties: { "^x": string } }),
  ],
  propertyNames: [{ propertyNames: { pattern: "^[a-z]+$" } }, { propertyNames: { pattern: "^[a-z_]+$" } }],
  dependentRequired: [{ dependentRequired: { a: ["b", "c"] } }, { dependentRequired: { a: ["b"] } }],
  dependentSchemas: [{ dependentSchemas: { a: { minProperties: 2 } } }, {}],
  dependencies: [{ $schema: DRAFT_07, dependencies: { a: ["b"] } }, { $schema: DRAFT_07 }],
  "a keyword that the new draft lacks": [
    { $schema: DRAFT_07, dependencies: { a: ["b"] } },
    { $schema: DRAFT_2019, dependencies: { a: ["b"] } },
  ],
  "what stands beside a reference": [
    { $defs: { a: string }, $ref: "#/$defs/a", maxLength: 1 },
    { $schema: DRAFT_07, $defs: { a: string }, $ref: "#/$defs/a", maxLength: 1 },
  ],
  allOf: [{ allOf: [string, { minLength: 1 }] }, { allOf: [string] }],
  anyOf: [{ anyOf: [string, integer] }, { anyOf: [string, number] }],
  "oneOf to anyOf": [
    { oneOf: [{ required: ["a"] }, { required: ["b"] }] },
    { anyOf: [{ required: ["a"] }, { required: ["b"] }] },
  ],
  "a variant": [
    { oneOf: [variant("a"), variant("b")] },
    { oneOf: [variant("c"), variant("b"), variant("a")] },
  ],
  "a first variant": [variant("a", { x: string }), { oneOf: [variant("a", { x: string }), variant("b")] }],
  "the inside of a variant": [
    { oneOf: [variant("a", { x: short }), variant("b")] },
    { oneOf: [variant("a", { x: string }), variant("b")] },
  ],
  "a variant whose tag is required outside": [
    { type: "object", required: ["kind"], oneOf: [{ properties: { kind: { const: 1 } } }] },
    {
      type: "object",
      required: ["kind"],
      oneOf: [{ properties: { kind: { const: 1 } } }, { properties: { kind: { const: 2 } } }],
    },
  ],
  "variants told apart by being closed": [
    { oneOf: [closed({ a: short }, { required: ["a"] }), closed({ b: string }, { required: ["b"] })] },
    { oneOf: [closed({ a: string }, { required: ["a"] }), closed({ b: string }, { required: ["b"] })] },
  ],
  "narrowing under not": [{ not: string }, { not: short }],
  "not at all": [{ ...string, not: { enum: ["a"] } }, string],
  "a condition": [payment(whenCard({ required: ["last4"] })), payment()],
  then: [
    payment(whenCard({ properties: { last4: short } })),
    payment(whenCard({ properties: { last4: { maxLength: 4 } } })),
  ],
  else: [payment({ ...whenCard({}), else: { properties: { last4: false } } }), payment(whenCard({}))],
  "narrowing an if": [
    { if: string, then: { minLength: 2, maxLength: 3 } },
    { if: short, then: { minLength: 2, maxLength: 3 } },
  ],
  unevaluatedProperties: [
    sealed({ allOf: [object({ a: string })] }),
    sealed({ allOf: [object({ a: string, b: string })] }),
  ],
  "a sealed variant": [
    sealed({ oneOf: [variant("a"), variant("b", { x: string })] }),
    sealed({ oneOf: [variant("a", { x: string }), variant("b", { x: string })] }),
  ],
  "a sealed condition": [
    sealed({ ...payment(), ...whenCard(object({ a: string })) }),
    sealed({ ...payment(), ...whenCard(object({ a: string, b: string })) }),
  ],
  "additional to unevaluated": [
    closed({}, { allOf: [object({ a: string })] }),
    sealed({ allOf: [object({ a: string })] }),
  ],
  recursion: [tree(integer), tree(number)],
  "a dynamic anchor": [short, string].map((item) => ({
    $id: "https://example.com/names",
    $ref: "list",
    $defs: {
      item: { $dynamicAnchor: "item", ...item },
      list: {
        $id: "list",
        type: "array",
        items: { $dynamicRef: "#item" },
        $defs: { any: { $dynamicAnchor: "item" } },
      },
    },
  })),
};

describe("widening is compatible backward and breaking forward, and narrowing the reverse", () => {
  for (const [name, [narrow, wide]] of Object.entries(WIDENINGS)) {
    test(name, () => {
      assertVerdict(narrow, wide, "compatible");
      assertVerdict(wide, narrow, "breaking");
      assertVerdict(narrow, wide, "breaking", { direction: "forward" });
      assertVerdict(wide, narrow, "compatible", { direction: "forward" });
      assertVerdict(narrow, wide, "breaking", { direction: "full" });
    });
  }
});
