import fc from "fast-check";

// Few names and few values, so that generated schemas and generated data meet often.
const name = fc.constantFrom("a", "b", "c");
const names = fc.uniqueArray(name, { minLength: 1, maxLength: 2 });
const scalar = fc.constantFrom(null, true, 0, 1, 2, 2.5, -3, "", "a", "ab", "😀", "2030-01-31");
const count = fc.integer({ min: 0, max: 2 });
const plainObject = (member) => fc.dictionary(name, member, { maxKeys: 3 }).map((object) => ({ ...object }));

function valuesOfDepth(depth) {
  if (depth === 0) return scalar;
  const member = valuesOfDepth(depth - 1);
  return fc.oneof(scalar, fc.array(member, { maxLength: 3 }), plainObject(member), plainObject(member));
}

export const anyValue = valuesOfDepth(2);

function keywordsOf(draft, inner, member, extra) {
  const list = fc.array(inner, { minLength: 1, maxLength: 3 });
  const tuple = fc.array(member, { minLength: 1, maxLength: 2 });
  const isModern = draft >= "2019-09";
  return [
    { type: fc.constantFrom("object", "array", "string", "integer", "number", ["object", "null"]) },
    { enum: fc.uniqueArray(valuesOfDepth(1), { minLength: 1, maxLength: 3, selector: JSON.stringify }) },
    { minimum: count },
    { maximum: count },
    { multipleOf: fc.constantFrom(2, 0.5) },
    { minLength: count },
    { maxLength: count },
    { pattern: fc.constantFrom("^a", "b$", "^.$") },
    { format: fc.constant("date") },
    { minItems: count },
    { maxItems: count },
    { uniqueItems: fc.constant(true) },
    { minProperties: count },
    { maxProperties: count },
    { required: names },
    { properties: plainObject(member) },
    { properties: plainObject(member), additionalProperties: fc.oneof(fc.constant(false), member) },
    { patternProperties: fc.record({ "^[ab]": member }) },
    { items: member },
    draft === "2020-12" ? { prefixItems: tuple, items: member } : { items: tuple, additionalItems: member },
    isModern ? { dependentRequired: plainObject(names) } : { dependencies: plainObject(names) },
    isModern ? { dependentSchemas: plainObject(inner) } : { dependencies: plainObject(inner) },
    { allOf: list },
    { anyOf: list },
    { oneOf: list },
    { not: inner },
    ...(draft === "04"
      ? [{ minimum: count, exclusiveMinimum: fc.boolean() }]
      : [
          { const: valuesOfDepth(1) },
          { exclusiveMinimum: count },
          { propertyNames: fc.record({ enum: names }) },
        ]),
    ...(draft >= "07"
      ? [
          { if: inner, then: inner },
          { if: inner, then: inner, else: inner },
        ]
      : []),
    ...extra(member),
  ].map((model) => fc.record(model));
}

/** Schemas of one draft. Members may refer back to the root; `extra` adds keywords to choose from. */
export function schemasOf(draft, extra = (_member) => [], depth = 3) {
  if (depth === 0) return fc.constantFrom({}, { type: "string" }, { enum: [1] }, { required: ["a"] });
  const inner = schemasOf(draft, extra, depth - 1);
  const member = fc.oneof(
    { weight: 5, arbitrary: inner },
    { weight: 1, arbitrary: fc.constant({ $ref: "#" }) },
  );
  return fc
    .array(fc.oneof(...keywordsOf(draft, inner, member, extra)), { minLength: 1, maxLength: 3 })
    .map((parts) => JSON.parse(JSON.stringify(Object.assign({}, ...parts))));
}
