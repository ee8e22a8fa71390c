import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { defineContract } from "../../src/contract/index.js";
import { seeded } from "../support/fuzz.js";
import { builtIn, NAMES } from "./built-ins.js";

const COMMON =
  "type description enum anyOf properties required additionalProperties items format pattern minItems";
const KEYWORDS = {
  anthropic: COMMON.split(" "),
  openai: `${COMMON} maxItems minimum maximum exclusiveMinimum exclusiveMaximum multipleOf`.split(" "),
};
const PROVIDERS = Object.keys(KEYWORDS);

function subschemas(schema) {
  const inner = [schema.anyOf ?? [], schema.items ?? [], Object.values(schema.properties ?? {})].flat();
  return [schema, ...inner.flatMap(subschemas)];
}

function assertWithinRules(provider, root) {
  assert.equal(root.type, "object");
  let optional = 0;
  for (const schema of subschemas(root)) {
    for (const keyword of Object.keys(schema)) assert.ok(KEYWORDS[provider].includes(keyword), keyword);
    assert.ok(schema.anyOf ? Object.keys(schema).length === 1 : typeof schema.type === "string");
    if (provider === "anthropic") assert.ok((schema.minItems ?? 0) <= 1);
    if (schema.type !== "object") continue;
    assert.equal(schema.additionalProperties, false);
    optional += Object.keys(schema.properties).length - schema.required.length;
  }
  assert.ok(optional <= (provider === "openai" ? 0 : 24));
  assert.ok(provider === "openai" || subschemas(root).filter(({ anyOf }) => anyOf).length <= 16);
}

/** What a model that is held to `schema` writes for a value. Undefined if it cannot. */
function answerFor(value, schema) {
  if (schema.anyOf)
    return schema.anyOf.map((each) => answerFor(value, each)).find((each) => each !== undefined);
  if (value === undefined) return schema.type === "null" ? null : undefined;
  if (schema.description?.startsWith("A JSON value")) return JSON.stringify(value);
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  if (type !== schema.type && !(schema.type === "integer" && Number.isInteger(value))) return undefined;
  if (type === "array") {
    const items = value.map((item) => answerFor(item, schema.items));
    return items.includes(undefined) ? undefined : items;
  }
  if (type !== "object") return schema.enum?.includes(value) === false ? undefined : value;
  const names = [...new Set([...schema.required, ...Object.keys(value)])];
  const members = names.map((name) => [name, answerFor(value[name], schema.properties[name] ?? {})]);
  return members.some(([, member]) => member === undefined) ? undefined : Object.fromEntries(members);
}

function assertRoundTrip(contract, provider, value) {
  const { schema, read } = contract.providerSchema(provider);
  assertWithinRules(provider, schema);
  const isWrapped = Object.keys(schema.properties).join() === "value";
  const answer = answerFor(isWrapped ? { value } : value, schema);
  assert.ok(defineContract(schema).validate(answer).ok, JSON.stringify(answer));
  const result = read(answer);
  assert.deepEqual(result.data, value, JSON.stringify(result.findings));
  return result;
}

for (const name of NAMES) {
  test(`${name} is within each provider's rules, and its examples come back`, async () => {
    const { contract, schema } = await builtIn(name);
    for (const provider of PROVIDERS) {
      for (const example of schema.examples) {
        const { next, variant } = assertRoundTrip(contract, provider, example);
        const parsed = contract.parse(contract.render(example));
        assert.deepEqual([next, variant], [parsed.next, parsed.variant]);
      }
    }
  });
}

const LEAVES = [
  [{ type: "string", minLength: 2, pattern: "^(?!x)" }, "ab"],
  [{ type: "integer", minimum: 1 }, 3],
  [{ type: "number" }, 0.5],
  [{ enum: ["on", 1, false] }, false],
  [{ const: { a: 1 } }, { a: 1 }],
  [{}, [null, "x"]],
  [{ type: "object", additionalProperties: { type: "integer" } }, { k: 1 }],
  [{ type: "array", prefixItems: [{ type: "string" }] }, ["a", 2]],
];
const tagged = (tag, [schema]) => ({
  type: "object",
  required: ["tag", "body"],
  properties: { tag: { const: tag }, body: schema },
});

/** A schema, with a value that it accepts. */
const { specimen } = fc.letrec((tie) => ({
  specimen: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...LEAVES),
    tie("specimen").map(([items, value]) => [{ type: "array", items, minItems: 2 }, [value, value]]),
    fc
      .tuple(tie("specimen"), tie("specimen"))
      .map(([left, right]) => [
        { oneOf: [tagged("l", left), tagged("r", right)] },
        { tag: "r", body: right[1] },
      ]),
    fc
      .tuple(tie("specimen"), tie("specimen"), fc.boolean())
      .map(([[a, first], [b, second], hasBoth]) => [
        { type: "object", allOf: [{ properties: { a }, required: ["a"] }, { properties: { b } }] },
        hasBoth ? { a: first, b: second } : { a: first },
      ]),
  ),
}));

test("a generated schema is within each provider's rules, and its value comes back", () => {
  const holds = ([schema, value], provider) => void assertRoundTrip(defineContract(schema), provider, value);
  fc.assert(fc.property(specimen, fc.constantFrom(...PROVIDERS), holds), seeded(14, 120));
});

test("recursion, nulls and many optional properties come back", () => {
  const many = Object.fromEntries(
    Array.from({ length: 30 }, (_, index) => [`p${index}`, { type: "string" }]),
  );
  for (const provider of PROVIDERS) {
    const tree = { type: "object", properties: { kids: { type: "array", items: { $ref: "#" } } } };
    assertRoundTrip(defineContract(tree), provider, { kids: [{ kids: [{}] }] });
    assertRoundTrip(defineContract({ properties: { a: { type: ["string", "null"] } } }), provider, {
      a: null,
    });
    assertRoundTrip(defineContract({ properties: many }), provider, { p0: "a", p28: "b" });
    assertRoundTrip(defineContract({ type: "object", required: ["a"], properties: many }), provider, {
      a: 1,
    });
  }
});

test("read checks what the provider could not", () => {
  const { read } = defineContract({
    properties: { state: { enum: ["ok", "bad"] }, size: { type: "integer", maximum: 3 }, extra: {} },
  }).providerSchema("anthropic");
  const faults = (answer) => read(answer).findings.map(({ code, pointer }) => `${code} ${pointer}`);
  assert.deepEqual(read({ state: "Ok" }).data, { state: "ok" });
  assert.deepEqual(faults({ size: 4 }), ["data-invalid /size"]);
  assert.deepEqual(faults({ extra: "{oops" }), ["data-syntax /extra"]);
  assert.equal(read({ size: 4 }).data, undefined);
});

test("a schema that a provider cannot take is refused with the reason", () => {
  const unions = Array.from({ length: 17 }, (_, index) => [`p${index}`, { type: ["string", "integer"] }]);
  const contract = defineContract({ properties: Object.fromEntries(unions) });
  assert.throws(() => contract.providerSchema("anthropic"), /more than the 16 unions/);
  assert.throws(() => contract.providerSchema("other"), /no rules for the provider "other"/);
});
