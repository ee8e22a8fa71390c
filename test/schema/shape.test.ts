import assert from "node:assert/strict";
import { test } from "node:test";
import { shapeOf } from "../../src/schema/shape-of.js";
import { closed, count, object, ref, rootOf, text } from "../generators/support.js";

const shape = (schema) => shapeOf(rootOf(schema));
const names = ({ properties }) => properties.map(({ name }) => name);
const property = ({ properties }, name) => properties.find((one) => one.name === name);
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";

test("references and allOf are merged, with `required` from any of them", () => {
  const merged = shape({
    allOf: [ref("base"), object({ size: { type: "integer" }, tag: text })],
    required: ["size"],
    $defs: { base: object({ size: { type: "number", minimum: 1 } }) },
  });
  assert.deepEqual(names(merged), ["size", "tag"]);
  const size = property(merged, "size");
  assert.deepEqual([size.required, size.shape.types, size.shape.keyword("minimum")], [true, ["integer"], 1]);
});

test("properties keep the order written, numeric names too", () => {
  assert.deepEqual(names(shape('{"properties": {"ok": {}, "404": {}, "__proto__": {}}}')), [
    "ok",
    "404",
    "__proto__",
  ]);
});

test("up to draft 07 a constraint beside $ref is ignored and a description is kept", () => {
  const schema = object(
    { a: { ...ref("word"), maxLength: 2, description: "Mine." } },
    { $defs: { word: text } },
  );
  const old = property(shape({ ...schema, $schema: DRAFT_07 }), "a").shape;
  assert.deepEqual([old.keyword("maxLength"), old.description], [undefined, "Mine."]);
  assert.equal(property(shape(schema), "a").shape.keyword("maxLength"), 2);
});

test("a recursive schema is a cycle of the same shapes", () => {
  const next = property(shape(object({ next: { $ref: "#" } })), "next").shape;
  assert.equal(property(next, "next").shape, next);
});

test("both spellings of a tuple give one shape", () => {
  for (const schema of [
    { prefixItems: [text], items: false },
    { $schema: DRAFT_07, items: [text], additionalItems: false },
  ]) {
    const { types, prefixItems, items } = shape(schema);
    assert.deepEqual([types, prefixItems.map((item) => item.types), items], [["array"], [["string"]], false]);
  }
});

test("enum meanings are read in each of their forms", () => {
  for (const schema of [
    { enum: [1, null], "x-enum-descriptions": { 1: "One.", null: "None." } },
    { enum: [1, null], "x-enum-descriptions": ["One.", "None."] },
    { enum: [1, null], enumDescriptions: ["One.", "None."] },
    { enum: [1, null], "meta:enum": { 1: "One.", null: "None." } },
    {
      oneOf: [
        { const: 1, description: "One." },
        { type: "null", title: "None." },
      ],
    },
  ]) {
    const { choices, branches } = shape(schema);
    assert.deepEqual(
      choices.map(({ value, description }) => [value, description]),
      [
        [1, "One."],
        [null, "None."],
      ],
    );
    assert.deepEqual(branches, []);
  }
});

test("a narrowed enum keeps the meanings of its values", () => {
  const { choices } = shape({
    allOf: [{ const: "b" }, { enum: ["a", "b"], enumDescriptions: ["First.", "Second."] }],
  });
  assert.deepEqual(choices, [{ value: "b", description: "Second.", label: undefined }]);
});

test("a whole branch has its parent's properties, less those that it refuses", () => {
  const { branches } = shape(
    closed(
      { a: text, b: text, c: text },
      {
        oneOf: [
          { "x-variant": "first", required: ["a"], properties: { b: false } },
          { "x-variant": "second", not: { anyOf: [{ required: ["a"] }, { required: ["c"] }] } },
        ],
      },
    ),
  );
  assert.deepEqual(
    branches.map(({ variant, whole }) => [variant, names(whole), whole.forbidden, whole.branches.length]),
    [
      ["first", ["a", "c"], ["b"], 0],
      ["second", ["b"], ["a", "c"], 0],
    ],
  );
});

const needsNote = { required: ["note"] };
const kindIs = (value) => ({ properties: { kind: { const: value } }, required: ["kind"] });

for (const [schema, words] of [
  [{ if: kindIs("a"), then: needsNote }, "when `kind` is `a`"],
  [{ if: kindIs("a"), else: needsNote }, "when `kind` is not `a`"],
  [{ if: { not: kindIs(null) }, then: needsNote }, "when `kind` is not `null`"],
  [{ if: kindIs("1"), then: needsNote }, 'when `kind` is `"1"`'],
  [{ allOf: ["a", "b"].map((kind) => ({ if: kindIs(kind), then: needsNote })) }, "when `kind` is `a` or `b`"],
  [
    { if: object({ n: { minimum: 2 } }, { required: ["m"] }), then: needsNote },
    "when `n` is at least 2 and `m` is present",
  ],
  [
    { if: object({ n: { minimum: 2 } }, { required: ["m"] }), else: needsNote },
    "when `n` is less than 2 or `m` is absent",
  ],
  [
    { if: kindIs("a"), then: { if: { required: ["m"] }, then: needsNote } },
    "when `kind` is `a` and `m` is present",
  ],
  [{ if: object({ m: false, n: { const: 1 } }), then: needsNote }, "when `m` is absent and `n` is `1`"],
  [
    { if: object({ m: { not: {} }, n: { const: 1 } }), else: needsNote },
    "when `m` is present or `n` is not `1`",
  ],
  ...[
    [{ enum: [1, 5], minimum: 2 }, "then", "`n` is `1` or `5` and `n` is at least 2"],
    [{ enum: [1, 5], anyOf: [{ minimum: 2 }] }, "then", "`n` is `1` or `5` and `n` is at least 2"],
    [{ type: "integer", anyOf: [{ const: 1 }, { const: 5 }] }, "then", "`n` is `1` or `5`"],
    [{ type: "integer", minimum: 2 }, "then", "`n` is of type integer and `n` is at least 2"],
    [{ type: "integer", minimum: 2 }, "else", "`n` is not of type integer or `n` is less than 2"],
    [{ allOf: [{ pattern: "^a" }, { pattern: "z$" }] }, "then", "`n` matches `^a` and `n` matches `z$`"],
    [{ allOf: [{ type: ["string", "null"] }, text] }, "then", "`n` is of type string"],
  ].map(([n, outcome, words]) => [{ if: object({ n }), [outcome as string]: needsNote }, `when ${words}`]),
  [{ if: object({ box: kindIs("a") }), then: needsNote }, "when `box.kind` is `a`"],
  [
    { if: { propertyNames: { maxLength: 1 } }, then: needsNote },
    'when the value fits `{"propertyNames": {"maxLength": 1}}`',
  ],
  [{ dependentRequired: { kind: ["note"] } }, "when `kind` is present"],
  [{ $schema: DRAFT_07, dependencies: { kind: needsNote } }, "when `kind` is present"],
  [{ anyOf: [needsNote, { required: ["link"] }] }, "unless `link` is present"],
]) {
  test(`${JSON.stringify(schema)} requires a property ${words}`, () => {
    const note = property(shape({ ...object({ note: count }), ...schema }), "note");
    assert.deepEqual([note.required, note.requiredWhen], [false, [words]]);
  });
}
