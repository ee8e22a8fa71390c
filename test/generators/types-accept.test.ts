import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { typesBlock } from "../../src/generators/index.js";
import { isSound } from "../../src/schema/check.js";
import { isValid } from "../../src/schema/validate.js";
import { seeded } from "../support/fuzz.js";
import { closed, compilerErrors, count, layouts, object, ref, rootOf, text } from "./support.js";

const isOn = { properties: { on: { const: true } } };
const levelWhen = (kind, level) => ({
  if: { properties: { kind: { const: kind } }, required: ["kind"] },
  then: { properties: { level } },
});
const shape = { required: ["kind"], properties: { kind: text, note: text } };

/** A schema, values that its type must accept, and values that it must refuse. */
const CASES = {
  "an open object": [object({ a: text }, { required: ["a"] }), [{ a: "x", more: 1 }], [{}, { a: 1 }]],
  "a closed object": [closed({ a: text }), [{}], [{ more: 1 }]],
  "a closed object with no properties": [closed({}), [{}], [{ more: 1 }, "text"]],
  "a typed index beside properties": [
    object({ size: count, tags: { type: "array", items: text } }, { additionalProperties: text }),
    [{ size: 1, tags: [], other: "x" }],
    [{ other: true }],
  ],
  "pattern properties": [
    closed({ id: count }, { patternProperties: { "^x-": text } }),
    [{ id: 1, "x-a": "b" }],
    [{ "x-a": true }],
  ],
  "a tuple": [
    { type: "array", prefixItems: [text, count], minItems: 1, items: false },
    [["a"], ["a", 1]],
    [[], ["a", 1, 2], [1]],
  ],
  "a draft 07 tuple with a rest": [
    {
      $schema: "http://json-schema.org/draft-07/schema#",
      type: "array",
      items: [text],
      additionalItems: count,
    },
    [[], ["a", 1, 2]],
    [["a", "b"]],
  ],
  "a list of tuples with optional items": [
    { type: "array", items: { type: "array", prefixItems: [text, count] } },
    [[[], ["a"], ["a", 1, null]]],
    [["a"]],
  ],
  "a large minItems": [{ type: "array", items: count, minItems: 500 }, [Array(500).fill(1)], [["a"]]],
  "required beside allOf": [
    { allOf: [ref("base")], required: ["a"], $defs: { base: object({ a: text }) } },
    [{ a: "x" }],
    [{}],
  ],
  "a nullable object": [{ ...closed({ a: text }), type: ["object", "null"] }, [null, { a: "x" }], [1]],
  "a list of several types": [{ type: "array", items: { type: ["string", "null"] } }, [["a", null]], ["a"]],
  recursion: [closed({ next: { $ref: "#" }, n: count }), [{ next: { next: {} } }], [{ next: { n: "x" } }]],
  "recursion that adds to its definition": [
    { ...ref("node"), $defs: { node: object({ id: text, child: { ...ref("node"), required: ["id"] } }) } },
    [{ child: { id: "a", child: { id: "b" } } }],
    [{ child: { id: "a", child: {} } }],
  ],
  "boolean schemas": [object({ any: true, none: false }), [{ any: [1] }], [{ none: 1 }]],
  "only annotations": [closed({ a: { description: "Any." }, b: { default: "x" } }), [{ a: 1, b: [] }], []],
  "constants of every kind": [
    { enum: [null, -1.5, 'say "hi"', [], [1, "a"], { $ref: "nowhere" }] },
    [null, -1.5, 'say "hi"', [], [1, "a"], { $ref: "nowhere" }],
    [0, [2]],
  ],
  "awkward keys": [
    closed({
      constructor: text,
      toString: count,
      length: count,
      $ref: text,
      $0: text,
      "a-b": text,
      "": text,
    }),
    [{}, { constructor: "x", length: 1, $ref: "y", $0: "z", "a-b": "", "": "" }],
    [{ $0: 1 }],
  ],
  variants: [
    object(shape.properties, {
      required: shape.required,
      oneOf: [
        {
          "x-variant": "round",
          properties: { kind: { const: "round" }, radius: count },
          required: ["radius"],
        },
        { "x-variant": "flat", properties: { kind: { const: "flat" }, note: false } },
      ],
    }),
    [{ kind: "round", radius: 1 }, { kind: "flat" }],
    [{ kind: "round" }, { kind: "flat", note: "x" }, { kind: "other" }],
  ],
  "a property that depends on a condition": [
    object(
      { on: { type: "boolean" } },
      {
        if: { properties: { on: { const: true } } },
        then: { properties: { level: count } },
        else: { properties: { level: text } },
      },
    ),
    [
      { on: true, level: 1 },
      { on: false, level: "a" },
    ],
    [{ level: [] }],
  ],
  "a limit without a type": [object({ a: { minLength: 1 } }), [{ a: 5 }], []],
  "a condition without an else": [
    object({ on: { type: "boolean" } }, { if: isOn, then: { properties: { level: count } } }),
    [{ on: false, level: "a" }],
    [{ on: 1 }],
  ],
  "a condition in an object that is closed": [
    object({ on: true }, { if: isOn, then: { properties: { level: count } }, unevaluatedProperties: false }),
    [{ on: true, level: 1 }],
    [{ on: true, level: "a" }, { other: 1 }],
  ],
  "a condition for each value of an enum": [
    object(
      { kind: { enum: ["a", "b"] } },
      { required: ["kind"], allOf: [levelWhen("a", count), levelWhen("b", text)] },
    ),
    [
      { kind: "a", level: 1 },
      { kind: "b", level: "x" },
    ],
    [{ kind: "a", level: [] }],
  ],
  "a condition for each value of an enum that may be absent": [
    object({ kind: { enum: ["a", "b"] } }, { allOf: [levelWhen("a", count), levelWhen("b", text)] }),
    [{ level: [] }],
    [{ kind: "c" }],
  ],
  "a tuple that holds a list of its own kind": [
    {
      anyOf: [
        count,
        { type: "array", prefixItems: [text, { type: "array", items: { $ref: "#" } }], minItems: 2 },
      ],
    },
    [1, ["sum", [1, ["sum", []]]]],
    [["sum", ["x"]]],
  ],
  "a tuple that ends in lists of its own kind": [
    {
      anyOf: [count, { type: "array", prefixItems: [text], items: { type: "array", items: { $ref: "#" } } }],
    },
    [["sum", [1], [["sum"]]]],
    [[true]],
  ],
  "a map of constants in a branch": [
    object({ a: true }, { anyOf: [{ type: "object", additionalProperties: { const: "x" } }] }),
    [{ a: "x" }],
    ["text"],
  ],
  "a condition whose else is closed": [
    object({ on: true }, { if: isOn, then: object({ level: count }), else: closed({ on: true }) }),
    [{ on: true, level: 1 }],
    [{ on: true, level: "a" }],
  ],
  "a closed object with a branch that accepts anything": [
    object({ on: true }, { anyOf: [true, object({ low: count })], unevaluatedProperties: false }),
    [{ low: 1 }],
    ["text"],
  ],
  "a condition that tests the property that it describes": [
    object(
      {},
      { if: object({ mode: text }), then: object({ mode: { const: "on" } }), unevaluatedProperties: false },
    ),
    [{ mode: "on" }],
    [{ mode: "off" }],
  ],
  "recursion through a reference under then": [
    object({
      n: count,
      next: { type: "object", if: true, then: { $ref: "#" }, unevaluatedProperties: false },
    }),
    [{ next: { next: { next: { n: 1 } } } }],
    [{ next: { next: { next: { n: "x" } } } }],
  ],
  "a union inside a condition": [
    object(
      { on: true },
      { if: isOn, then: { anyOf: [object({ low: count })] }, unevaluatedProperties: false },
    ),
    [{ on: true, low: 1 }],
    ["text"],
  ],
  "a map without a type": [{ additionalProperties: count }, [{ a: 1 }, "text", [true]], [{ a: "x" }]],
  "a type beside a reference to a limit": [
    { ...closed({ a: { ...ref("short"), ...text } }), $defs: { short: { maxLength: 3 } } },
    [{ a: "x" }],
    [{ a: 1 }],
  ],
  "a type that draft 07 ignores beside a reference": [
    {
      $schema: "http://json-schema.org/draft-07/schema#",
      ...object({ a: { $ref: "#/definitions/box", type: ["boolean", "object"] } }),
      definitions: { box: { properties: { size: count } } },
    },
    [{ a: true }, { a: { size: 1 } }],
    [{ a: { size: "x" } }],
  ],
  "a guess that an example inside a map or a branch disproves": [
    {
      anyOf: [object({}, { additionalProperties: { properties: { size: count } } })],
      examples: [{ a: "text" }],
    },
    [{ a: "text" }],
    ["text"],
  ],
  "code in the schema": [
    { type: "string", tsType: "nonsense<", description: "*/ export const broken: number = ''; /*" },
    ["a"],
    [1],
  ],
};

const KEYS = ["a", "b", "c"];
const key = fc.constantFrom(...KEYS);
/** Each is about one JSON type, and accepts every value of another. */
const WITHOUT_TYPE = [
  ...[{ additionalProperties: true }, { additionalProperties: false }, { properties: {} }, { required: [] }],
  ...[{ propertyNames: text }, { items: true }, { items: { title: "Any" } }, { uniqueItems: false }],
  ...[{ minItems: 1 }, { contains: text }, { minLength: 0 }, { pattern: "x" }, { minimum: 0 }],
];
const { schema: randomSchema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3, depthSize: "medium" },
    fc.oneof(
      fc.constantFrom(true, text, count, { enum: ["x", 1] }, { const: "x" }, { type: ["string", "null"] }),
      fc.constantFrom(...WITHOUT_TYPE, { enum: [{ a: "x" }, [1], null] }),
    ),
    fc.constantFrom(ref("one"), ref("two")),
    fc.record({ additionalProperties: tie("schema") }),
    fc.record({ oneOf: tie("list") }),
    tie("array"),
    { arbitrary: tie("object"), weight: 3 },
  ),
  list: fc.array(tie("schema"), { minLength: 1, maxLength: 2 }),
  properties: fc.dictionary(key, tie("schema"), { maxKeys: 2 }),
  array: fc.record(
    {
      type: fc.constant("array"),
      prefixItems: tie("list"),
      items: fc.oneof(tie("schema"), fc.constant(false)),
      minItems: fc.nat(1),
    },
    { requiredKeys: ["type"] },
  ),
  object: fc
    .tuple(tie("plainObject"), tie("extra"), tie("extra"))
    .map((parts) => Object.assign({}, ...parts)),
  plainObject: fc.record({ type: fc.constant("object"), properties: tie("properties") }),
  extra: fc.oneof(
    fc.record({ required: fc.subarray(KEYS, { maxLength: 1 }) }),
    fc.record({ additionalProperties: fc.constantFrom(true, false, text) }),
    fc.record({ unevaluatedProperties: fc.constantFrom(false, text) }),
    fc.record({
      patternProperties: fc.dictionary(fc.constantFrom(".*", "^a"), tie("schema"), { minKeys: 1 }),
    }),
    fc.constantFrom(ref("one"), ref("two")),
    fc.record({ anyOf: tie("list") }),
    fc.record({ dependentSchemas: fc.dictionary(key, tie("consequence"), { maxKeys: 1 }) }),
    tie("condition"),
    tie("condition").map((condition) => ({ ...condition, unevaluatedProperties: false })),
  ),
  condition: fc.record(
    {
      if: fc.constantFrom(
        { required: ["a"] },
        { properties: { b: text } },
        { properties: { a: { const: "x" } } },
      ),
      then: tie("consequence"),
      else: tie("consequence"),
    },
    { requiredKeys: ["if", "then"] },
  ),
  consequence: fc.oneof(
    fc.constant(ref("one")),
    fc.record({ properties: tie("properties") }),
    fc.record({ anyOf: tie("list") }),
  ),
}));
const { value: randomValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("x", "y", 1, null),
    fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    fc.array(tie("value"), { maxLength: 2 }),
  ),
}));

const sources = new Map();
const schemas = new Map();

async function addCase(name, root, accepted, refused) {
  const assign = (value, index) => `export const value${index}: Root = ${JSON.stringify(value)};`;
  const refusals = refused.map((value, index) => `// @ts-expect-error\n${assign(value, `Bad${index}`)}`);
  schemas.set(`/${name}.ts`, JSON.stringify(root.value));
  sources.set(
    `/${name}.ts`,
    [await typesBlock(root, layouts), ...accepted.map(assign), ...refusals].join("\n"),
  );
}

for (const [name, [schema, accepted, refused]] of Object.entries(CASES)) {
  const root = rootOf({ ...schema, title: "Root" });
  assert.ok(
    accepted.every((value) => isValid(root, value)) && !refused.some((value) => isValid(root, value)),
    name,
  );
  await addCase(name, root, accepted, refused);
}

const values = fc.sample(randomValue, { seed: 7, numRuns: 120 });
const samples = fc.sample(fc.tuple(randomSchema, randomSchema, randomSchema), seeded(11, 200));
for (const [index, [schema, one, two]] of samples.entries()) {
  const root = rootOf({ title: "Root", allOf: [schema], $defs: { one, two } });
  if (!isSound(root)) continue;
  await addCase(`random ${index}`, root, values.filter((value) => isValid(root, value)).slice(0, 16), []);
}

// One program for every case, since starting the compiler is what takes the time.
const errors = compilerErrors(sources);

for (const name of Object.keys(CASES)) {
  test(`the type of ${name} compiles, accepts valid values and refuses wrong ones`, () => {
    assert.deepEqual(errors.get(`/${name}.ts`), undefined, sources.get(`/${name}.ts`));
  });
}

test("the types of random schemas compile and accept valid values", () => {
  const random = [...sources.keys()].filter((file) => file.startsWith("/random"));
  assert.ok(random.length > 50);
  const failures = [undefined, ...random]
    .filter((file) => errors.has(file))
    .map((file) => `${schemas.get(file)}\n${sources.get(file)}\n${errors.get(file).join("\n")}`);
  assert.equal(failures.length, 0, failures.sort((left, right) => left.length - right.length)[0]);
});
