import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { typesBlock } from "../../src/generators/index.js";
import { isSound } from "../../src/schema/check.js";
import { isValid } from "../../src/schema/validate.js";
import { closed, compilerErrors, count, layouts, object, ref, rootOf, text } from "./support.js";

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
  "an example that the inferred type would refuse": [object({ a: { minLength: 1 } }), [{ a: 5 }], []],
  "code in the schema": [
    { type: "string", tsType: "nonsense<", description: "*/ export const broken: number = ''; /*" },
    ["a"],
    [1],
  ],
};

const KEYS = ["a", "b", "c"];
const key = fc.constantFrom(...KEYS);
const { schema: randomSchema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3, depthSize: "medium" },
    fc.constantFrom(true, text, count, { enum: ["x", 1] }, { const: "x" }, { type: ["string", "null"] }),
    fc.constantFrom(ref("one"), ref("two")),
    fc.record({ type: fc.constant("array"), items: tie("schema") }),
    tie("object"),
  ),
  object: fc.record(
    {
      type: fc.constant("object"),
      properties: fc.dictionary(key, tie("schema"), { maxKeys: 3 }),
      required: fc.subarray(KEYS, { maxLength: 1 }),
      additionalProperties: fc.constantFrom(true, true, false, text),
      $ref: fc.constantFrom("#/$defs/one", "#/$defs/two"),
      anyOf: fc.array(tie("schema"), { minLength: 1, maxLength: 2 }),
    },
    { requiredKeys: ["type", "properties"] },
  ),
}));
const { value: randomValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom("x", "y", 1, null),
    fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    fc.array(tie("value"), { maxLength: 1 }),
  ),
}));

const sources = new Map();

async function addCase(name, root, accepted, refused) {
  const assign = (value, index) => `export const value${index}: Root = ${JSON.stringify(value)};`;
  const refusals = refused.map((value, index) => `// @ts-expect-error\n${assign(value, `Bad${index}`)}`);
  sources.set(
    `/${name}.ts`,
    [await typesBlock(root, layouts), ...accepted.map(assign), ...refusals].join("\n"),
  );
}

for (const [name, [schema, accepted, refused]] of Object.entries(CASES)) {
  const root = rootOf({ ...schema, title: "Root", examples: accepted });
  assert.ok(
    accepted.every((value) => isValid(root, value)) && !refused.some((value) => isValid(root, value)),
    name,
  );
  await addCase(name, root, accepted, refused);
}

const values = fc.sample(randomValue, { seed: 7, numRuns: 60 });
const samples = fc.sample(fc.tuple(randomSchema, randomSchema, randomSchema), { seed: 11, numRuns: 150 });
for (const [index, [schema, one, two]] of samples.entries()) {
  const root = rootOf({ title: "Root", allOf: [schema], $defs: { one, two } });
  if (!isSound(root)) continue;
  await addCase(`random ${index}`, root, values.filter((value) => isValid(root, value)).slice(0, 8), []);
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
  for (const file of [undefined, ...random]) assert.deepEqual(errors.get(file), undefined, sources.get(file));
});
