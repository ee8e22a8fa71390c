import assert from "node:assert/strict";
import { test } from "node:test";
import { isSound } from "../../src/schema/check.js";
import { DRAFT_04, DRAFT_07, findingsOf, placesOf, registryOf } from "./support.js";

const inYaml = (text, options) => findingsOf({ "a.yaml": text }, options);

for (const [title, text, place, words] of [
  ["a repeated key", "type: object\ntype: string", "schema-invalid a.yaml:2:1", /type/],
  ["a list in place of a schema", "- 1", "schema-invalid a.yaml:1:1", /must be an object/],
  ["a misspelt type", "items:\n  type: strnig", "schema-invalid a.yaml:2:9", /Did you mean "string"/],
  [
    "required as a flag",
    "properties:\n  a: { required: true }",
    "schema-invalid a.yaml:2:18",
    /List the name/,
  ],
  ["a tuple in the old spelling", "items: [{}]", "schema-invalid a.yaml:1:8", /prefixItems/],
  [
    "a type in place of a schema",
    "properties: { a: {} }\n$defs: { b: string }",
    "schema-invalid a.yaml:2:13",
    /as objects/,
  ],
  ["a bad pattern", "pattern: (a", "schema-invalid a.yaml:1:10", /unterminated group/],
  ["a bad key pattern", "patternProperties:\n  (a: {}", "schema-invalid a.yaml:2:3", /regular expression/],
  [
    "an unknown draft",
    "$schema: http://json-schema.org/draft-03/schema",
    "schema-invalid a.yaml:1:10",
    /not a draft/,
  ],
  [
    "a loose exclusive flag",
    `$schema: "${DRAFT_04}"\nexclusiveMinimum: true`,
    "schema-invalid a.yaml:2:19",
    /"minimum"/,
  ],
  ["an $id with a fragment", "$id: a#b", "schema-invalid a.yaml:1:6", /\$anchor/],
  ["a repeated anchor", "$anchor: a\nnot: { $anchor: a }", "schema-invalid a.yaml:2:17", /already used/],
  ["$async", "$async: true", "schema-invalid a.yaml:1:9", /Remove/],
  [
    "a cycle",
    "$defs:\n  a: { $ref: '#/$defs/b' }\n  b: { allOf: [$ref: '#/$defs/a'] }",
    "schema-invalid a.yaml:2:14",
    /back to itself/,
  ],
  [
    "too few example names",
    "examples: [1, 2]\nx-example-names: [a]",
    "schema-invalid a.yaml:2:18",
    /1 entry.* has 2/,
  ],
  [
    "a label for no value",
    "enum: [open]\nx-enum-labels: { opne: Open }",
    "schema-invalid a.yaml:2:18",
    /Did you mean "open"/,
  ],
  [
    "a misspelt key in a rule",
    "x-rules:\n  - { rlue: 'true' }",
    "schema-invalid a.yaml:2:7",
    /Did you mean "rule"/,
  ],
  [
    "a rule that does not compile",
    "x-rules:\n  - rule: slef.a",
    "schema-invalid a.yaml:2:11",
    /unknown variable: slef/,
  ],
  [
    "a route that is no condition",
    "x-routes:\n  - { when: 1 + 1, next: a }\nx-remarks: allow",
    "schema-invalid a.yaml:2:13",
    /not true or false/,
  ],
  [
    "a dead reference in an unused definition",
    "$defs:\n  line: { $ref: '#/$defs/lien' }",
    "ref-unresolved a.yaml:2:17",
    /Did you mean "line"/,
  ],
  [
    "a reference to a URL",
    "$ref: https://example.com/b.json",
    "ref-unresolved a.yaml:1:7",
    /schemark vendor/,
  ],
  ["a reference to a string", "title: a\n$ref: '#/title'", "ref-unresolved a.yaml:2:7", /not a schema/],
  [
    "a mistake under a foreign keyword",
    "$ref: '#/parts/a'\nparts:\n  a: { minimum: low }",
    "schema-invalid a.yaml:3:17",
    /a number/,
  ],
  [
    "a near miss, twice",
    "requried: [a]\nnot: { requried: [b] }",
    "unknown-keyword a.yaml:1:1",
    /Did you mean "required"/,
  ],
  ["a near miss of our own", "x-rule: []\ntype: object", "unknown-keyword a.yaml:1:1", /"x-rules"/],
  [
    "a later draft's constraint",
    `$schema: "${DRAFT_04}"\nconst: 1`,
    "unknown-keyword a.yaml:2:1",
    /draft 06/,
  ],
  ["an earlier draft's constraint", "dependencies: {}", "unknown-keyword a.yaml:1:1", /dependentRequired/],
  [
    "a constraint beside $ref",
    `$schema: "${DRAFT_07}"\nitems: { $ref: '#', minItems: 1 }`,
    "unknown-keyword a.yaml:2:21",
    /allOf/,
  ],
  [
    "a wrong example",
    "properties: { a: { minimum: 1 } }\nexamples:\n  - a: 0",
    "schema-example-invalid a.yaml:3:8",
    /^In example 0, "a" must be at least 1/,
  ],
  [
    "an example that fails a rule",
    "x-rules: [{ rule: self.a > 1, pointer: /a }]\nexamples: [a: 1]",
    "schema-example-invalid a.yaml:2:15",
    /rule/,
  ],
  [
    "an example without a route",
    "x-routes: [{ when: self > 1, next: a }]\nexamples: [2, 1]\nx-remarks: allow",
    "route-missing a.yaml:2:15",
    /routes/,
  ],
]) {
  test(`${title} is one finding, in its place`, () => {
    const findings = inYaml(text);
    assert.deepEqual(placesOf(findings), [place]);
    assert.match(`${findings[0].message} ${findings[0].hint}`, words);
  });
}

test("annotations, property names and recursion through members raise nothing", () => {
  const schema = {
    $schema: DRAFT_04,
    example: 1,
    examples: [{}],
    note: "a",
    deprecated: true,
    "x-order": 1,
    properties: { requried: { $ref: "#" } },
  };
  assert.deepEqual(findingsOf({ "a.json": schema, "b.json": { $schema: DRAFT_07, enum: [] } }), []);
});

test("a repeated $id and a cycle across files are reported once", () => {
  assert.deepEqual(
    placesOf(findingsOf({ "a.yaml": "$id: urn:x:a\ntype: object", "b.yaml": "$id: urn:x:a" })),
    ["schema-invalid b.yaml:1:6"],
  );
  assert.deepEqual(placesOf(findingsOf({ "b.yaml": "$ref: a.yaml", "a.yaml": "$ref: b.yaml" })), [
    "schema-invalid a.yaml:1:7",
  ]);
});

test("a schema is held to a meta-schema of the project's own", () => {
  const house = {
    $schema: DRAFT_07,
    $id: "https://example.com/house",
    properties: { title: { minLength: 3 } },
  };
  const files = { "house.json": house, "a.yaml": "$schema: https://example.com/house\ntitle: A" };
  assert.deepEqual(placesOf(findingsOf(files)), ["schema-invalid a.yaml:2:8"]);
});

test("a wrong example below the root is a warning unless a marker uses it", () => {
  const text = "items: { type: string, examples: [1] }";
  assert.deepEqual(
    inYaml(text).map(({ severity }) => severity),
    ["warning"],
  );
  assert.deepEqual(
    inYaml(text, { isUsed: () => true }).map(({ severity }) => severity),
    ["error"],
  );
});

test("a broken definition hides only the examples that need it", () => {
  const text = "type: string\nexamples: [1]\n$defs:\n  a: { $ref: gone.json, examples: [1] }";
  assert.deepEqual(placesOf(inYaml(text)), [
    "ref-unresolved a.yaml:4:14",
    "schema-example-invalid a.yaml:2:12",
  ]);
});

test("what needs a context is passed over in examples", () => {
  const text =
    "x-rules: [rule: context.a]\nx-routes: [{ when: context.a, next: b }]\nexamples: [1]\nx-remarks: allow";
  assert.deepEqual(inYaml(text), []);
});

test("a schema is unsound when anything that it refers to has an error", () => {
  const registry = registryOf({
    "a.json": { $ref: "c.json#/$defs/bad" },
    "b.json": { $ref: "c.json#/$defs/good", requried: [] },
    "c.json": { $defs: { good: {}, bad: { type: 1 } } },
  });
  assert.deepEqual(
    registry.files.map((file) => isSound(registry.load(file).root)),
    [false, true, false],
  );
});

test("a file that the reader refuses is named with the reason", () => {
  const read = () => ({ code: "limit-exceeded", message: "The file is too large." });
  assert.deepEqual(placesOf(findingsOf({ "a.json": {} }, { read })), ["limit-exceeded a.json:1:1"]);
});
