import assert from "node:assert/strict";
import { test } from "node:test";
import { validatePastFaults } from "../../src/schema/past-faults.js";
import { isValid, judge, validate } from "../../src/schema/validate.js";
import { DRAFT_04, DRAFT_07, faultsOf, gapsOf, nodeOf, pointersOf } from "./support.js";

const tree = {
  $id: "https://example.com/tree",
  $dynamicAnchor: "node",
  properties: { kids: { items: { $dynamicRef: "#node" } } },
};

for (const [title, schema, good, bad] of [
  ["prices are decimal", { multipleOf: 0.01 }, 19.99, 19.991],
  ["tiny steps are decimal", { multipleOf: 1e-8 }, 3.3e-7, 3.3e-9],
  [
    "bounds on large integers are exact",
    { maximum: 9007199254740993n },
    9007199254740993n,
    9007199254740994n,
  ],
  ["large integers divide exactly", { type: "integer", multipleOf: 2 }, 9007199254740994n, 9007199254740993n],
  ["large integers are listed exactly", { enum: [9007199254740993n] }, 9007199254740993n, 9007199254740992],
  ["a huge number repeats its other spelling", { uniqueItems: true }, [1e30, 1e31], [1e30, 10n ** 30n]],
  [
    "repeats are found by meaning",
    { uniqueItems: true },
    [1, "1", [1]],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
  ],
  ["a pattern may need the u flag off", { pattern: "^[\\w-.]\\_$" }, "._", "!_"],
  ["a pattern may need the u flag on", { pattern: "^\\p{Lu}$" }, "É", "é"],
  ["lengths count characters", { minLength: 2, maxLength: 2 }, "😀😀", "😀"],
  ["formats are asserted", { format: "date" }, "2028-02-29", "2030-02-29"],
  ["an IRI may hold any letter", { format: "iri" }, "https://example.com/größe", "größe"],
  ["inherited names are not properties", { required: ["constructor"] }, { constructor: 1 }, {}],
  [
    "__proto__ is a property",
    JSON.parse('{"properties":{"__proto__":{"type":"null"}}}'),
    {},
    JSON.parse('{"__proto__":1}'),
  ],
  ["draft 04 has exclusive flags", { $schema: DRAFT_04, minimum: 1, exclusiveMinimum: true }, 2, 1],
  [
    "draft 07 ignores what stands beside $ref",
    { $schema: DRAFT_07, $ref: "#/definitions/n", minimum: 9, definitions: { n: { type: "number" } } },
    1,
    "1",
  ],
  [
    "a failed branch evaluates nothing",
    { anyOf: [{ properties: { a: { const: 1 } } }, true], unevaluatedProperties: false },
    { a: 1 },
    { a: 2 },
  ],
  [
    "contains evaluates what it matches",
    { contains: { type: "string" }, unevaluatedItems: false },
    ["a"],
    ["a", 1],
  ],
  [
    "a dynamic reference takes the outermost anchor",
    {
      $id: "https://example.com/named",
      $dynamicAnchor: "node",
      $ref: "tree",
      required: ["name"],
      $defs: { tree },
    },
    { name: 1, kids: [{ name: 2 }] },
    { name: 1, kids: [{}] },
  ],
  ["the meta-schemas can be referred to", { $ref: DRAFT_07 }, { minLength: 1 }, { minLength: -1 }],
]) {
  test(title, () => {
    assert.deepEqual(faultsOf(schema, good), []);
    assert.deepEqual(
      faultsOf(schema, bad).map(({ code }) => code),
      ["data-invalid"],
    );
  });
}

test("formats can be switched off, and an unknown one is an annotation", () => {
  assert.ok(isValid(nodeOf({ format: "date" }, { formats: false }), "soon"));
  assert.ok(isValid(nodeOf({ format: "constructor" }), "soon"));
});

test("a custom meta-schema can switch a vocabulary off", () => {
  const $vocabulary = { "https://json-schema.org/draft/2020-12/vocab/applicator": true };
  const values = {
    "https://example.com/meta": { $schema: "https://json-schema.org/draft/2020-12/schema", $vocabulary },
  };
  const node = nodeOf(
    { $schema: "https://example.com/meta", properties: { a: { minimum: 5 }, b: false } },
    { values },
  );
  assert.deepEqual([isValid(node, { a: 1 }), isValid(node, { b: 1 })], [true, false]);
});

test("nothing is missing where something was left out, but what is shown is judged", () => {
  const schema = {
    required: ["id"],
    properties: { tags: { minItems: 3, items: { type: "string" } }, inner: { required: ["x"] } },
  };
  const value = { tags: [1], inner: {} };
  assert.deepEqual(pointersOf(schema, value, gapsOf({ open: { "": 2, "/tags": 1 } })).sort(), [
    "/inner",
    "/tags/0",
  ]);
  assert.deepEqual(pointersOf(schema, value, { partial: true }), ["/tags/0"]);
});

test("a placeholder fits any schema but does not excuse its key", () => {
  const schema = { properties: { size: { type: "integer" } }, additionalProperties: false };
  assert.deepEqual(
    pointersOf(schema, { size: "...", extra: "..." }, gapsOf({ unknown: ["/size", "/extra"] })),
    ["/extra"],
  );
});

test("an omitted property decides no condition", () => {
  const condition = {
    if: { properties: { kind: { const: "a" } } },
    then: { properties: { size: { type: "string" } } },
  };
  for (const schema of [
    condition,
    { not: { properties: { kind: false } } },
    { oneOf: [{ required: ["a"] }, { required: ["b"] }] },
  ]) {
    assert.equal(judge(nodeOf(schema), { size: 1 }), "invalid");
    assert.equal(judge(nodeOf(schema), { size: 1 }, { partial: true }), "unknown");
  }
  const eitherWay = { ...condition, else: { properties: { size: { type: "null" } } } };
  assert.deepEqual(pointersOf(eitherWay, { size: 1 }, { partial: true }), ["/size"]);
});

test("items after a gap have no position in a tuple", () => {
  const schema = { prefixItems: [{ type: "string" }, { type: "string" }], items: { type: "number" } };
  assert.deepEqual(pointersOf(schema, [0, 1, true], gapsOf({ open: { "": 1 } })), ["/0", "/2"]);
});

function definitions(count, link, last) {
  const entries = Array.from({ length: count }, (_, index) => [
    `d${index}`,
    link({ $ref: `#/$defs/d${index + 1}` }),
  ]);
  return { $ref: "#/$defs/d0", $defs: { ...Object.fromEntries(entries), [`d${count}`]: last } };
}

test("references that double at each step are judged once each", () => {
  for (const keyword of ["allOf", "anyOf"]) {
    const schema = definitions(80, (next) => ({ [keyword]: [next, next] }), {
      properties: { a: { minimum: 1 } },
    });
    assert.deepEqual(pointersOf(schema, { a: 1 }), []);
    assert.deepEqual(pointersOf(schema, { a: 0 }), ["/a"]);
  }
});

test("branches that all recurse are judged at the greatest depth", () => {
  const schema = {
    oneOf: [
      { type: "array", items: { $ref: "#" }, minItems: 1 },
      { type: "array", items: { $ref: "#" }, maxItems: 0 },
    ],
  };
  const nested = Array.from({ length: 255 }).reduce((inner) => [inner], 1);
  assert.deepEqual(pointersOf(schema, nested), ["/0".repeat(255)]);
});

test("a schema that cannot be evaluated gives a fault, and no verdict", () => {
  for (const [schema, code] of [
    [{ anyOf: [{ $ref: "#" }] }, "schema-invalid"],
    [{ not: { $ref: "#/nowhere" } }, "ref-unresolved"],
    [definitions(3000, (next) => next, {}), "limit-exceeded"],
  ]) {
    assert.deepEqual(
      validate(nodeOf(schema), 1).map((fault) => fault.code),
      [code],
    );
    assert.equal(judge(nodeOf(schema), 1), "unknown");
  }
});

test("under a malformed `if`, a value that fails both `then` and `else` is still a certain mistake", () => {
  const needsHeat = { required: ["heat"] };
  const kiln = nodeOf({ if: [{ required: ["gas"] }], then: needsHeat, else: needsHeat });
  const codesFor = (value) => validatePastFaults(kiln, value, {}).map(({ code }) => code);
  assert.deepEqual(codesFor({}), ["data-invalid", "schema-invalid"]);
  assert.deepEqual(codesFor({ heat: 900 }), ["schema-invalid"]);
});
