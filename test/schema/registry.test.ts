import assert from "node:assert/strict";
import { test } from "node:test";
import { examplesOf } from "../../src/schema/examples.js";
import { identityOf } from "../../src/schema/identity.js";
import { resolveTarget, shortName, targetOf } from "../../src/schema/target.js";
import { isValid } from "../../src/schema/validate.js";
import { allSubschemas } from "../../src/schema/walk.js";
import { DRAFT_04, DRAFT_07, nodeOf, registryOf } from "./support.js";

const whereTo = (registry, file) => {
  const target = registry.load(file).root.referenced();
  return target && `${target.document.file}#${target.pointer}`;
};

test("a reference prefers an $id to a refs entry, and that to a path", () => {
  const from = { "s/a.json": { $id: "https://example.com/a.json", $ref: "b.json" } };
  const [byPath, byRefs] = [{ "s/b.json": {} }, { "vendor/b.json": {} }];
  const byId = { "other.yaml": "$id: https://example.com/b.json" };
  const options = { refs: { "https://example.com/": "vendor" } };
  assert.equal(
    whereTo(registryOf({ ...from, ...byPath, ...byRefs, ...byId }, options), "s/a.json"),
    "other.yaml#",
  );
  assert.equal(whereTo(registryOf({ ...from, ...byPath, ...byRefs }, options), "s/a.json"), "vendor/b.json#");
  assert.equal(whereTo(registryOf({ ...from, ...byPath }, options), "s/a.json"), "s/b.json#");
});

test("references reach anchors, embedded ids, escaped keys and undeclared files", () => {
  const library = { $defs: { "a/b c": {}, named: { $anchor: "here" }, inner: { $id: "urn:example:inner" } } };
  for (const [$ref, expected, files] of [
    ["../größe 1.json#/$defs/a~1b%20c", "#/$defs/a~1b c", ["s/a.json"]],
    ["../gr%C3%B6%C3%9Fe%201.json#here", "#/$defs/named", ["s/a.json"]],
    ["urn:example:inner", "#/$defs/inner", ["s/a.json", "größe 1.json"]],
  ]) {
    assert.equal(
      whereTo(registryOf({ "s/a.json": { $ref }, "größe 1.json": library }, { files }), "s/a.json"),
      `größe 1.json${expected}`,
    );
  }
});

test("a plain reference reads only the two files", () => {
  const registry = registryOf({
    "a.json": { $schema: DRAFT_07, $ref: "b.json" },
    "b.json": { $schema: DRAFT_07 },
    "c.json": {},
  });
  assert.ok(isValid(registry.load("a.json").root, 1));
  assert.deepEqual(
    registry.loaded().map(({ file }) => file),
    ["a.json", "b.json"],
  );
});

test("a schema without $schema takes its referrer's draft, whichever is loaded first", () => {
  const files = {
    "c.json": {},
    "b.json": { items: { $ref: "c.json" } },
    "a.json": { $schema: DRAFT_04, $ref: "b.json" },
    "alone.json": {},
  };
  const registry = registryOf(files);
  assert.deepEqual(
    registry.files.map((file) => registry.load(file).root.draft),
    ["04", "04", "04", "2020-12"],
  );
});

test("each side of a reference keeps its own draft", () => {
  const registry = registryOf({
    "new.json": { prefixItems: [{ $ref: "old.json" }] },
    "old.json": { $schema: "https://json-schema.org/draft-04/schema", maximum: 5, exclusiveMaximum: true },
  });
  const { root } = registry.load("new.json");
  assert.deepEqual([isValid(root, [4]), isValid(root, [5])], [true, false]);
});

test("a walk finds subschemas, not data that looks like them", () => {
  const root = nodeOf({
    properties: { items: { const: { not: {} } } },
    examples: [{ not: {} }],
    $defs: { a: true },
  });
  assert.deepEqual(
    allSubschemas(root).map(({ pointer }) => pointer),
    ["", "/properties/items", "/$defs/a"],
  );
});

const shelf = registryOf({
  "a/book.schema.json": { $id: "https://example.com/book", $defs: { "page one": {} } },
  "a/item.json": {},
  "b/item.yaml": "type: object",
  "broken.json": "{",
});

test("a target is a short name, a path or an $id, with a pointer", () => {
  assert.deepEqual(["a/b.schema.yaml", "a.v1.json"].map(shortName), ["b", "a.v1"]);
  for (const name of ["book", "./a/book.schema.json", "https://example.com/book"]) {
    assert.equal(targetOf(resolveTarget(shelf, `${name}#/$defs/page%20one`).node), "book#/$defs/page%20one");
  }
  assert.equal(targetOf(shelf.load("b/item.yaml").root), "b/item.yaml");
});

test("a target that names nothing says why", () => {
  for (const [target, missing, words] of [
    ["bok", true, /Did you mean "book"/],
    ["item", false, /a\/item\.json and b\/item\.yaml/],
    ["book#/definitions/x", false, /Did you mean "\$defs"/],
    ["broken", false, /broken\.json cannot be loaded/],
  ]) {
    const { fault, ...result } = resolveTarget(shelf, target);
    assert.deepEqual([fault.code, result.missing], ["target-unknown", missing]);
    assert.match(`${fault.message} ${fault.hint}`, words);
  }
});

test("examples come with their names, through a reference if need be", () => {
  const root = nodeOf({
    $ref: "#/$defs/a",
    $defs: { a: { examples: [null], "x-example-names": ["nothing"] } },
  });
  assert.deepEqual(
    examplesOf(root).map(({ name, value, node }) => [name, value, node.pointer]),
    [["nothing", null, "/$defs/a/examples/0"]],
  );
});

test("an identity is a const, or what all the examples agree on", () => {
  assert.deepEqual(
    identityOf(nodeOf({ allOf: [{ properties: { schema: { const: "sha-256/1.2.0-rc.1" } } }] })),
    {
      property: "schema",
      value: "sha-256/1.2.0-rc.1",
      name: "sha-256",
      version: "1.2.0-rc.1",
    },
  );
  assert.equal(
    identityOf(nodeOf({ "x-identity": "kind", examples: [{ kind: "note" }, { kind: "note" }] })).name,
    "note",
  );
  assert.equal(identityOf(nodeOf({ examples: [{ schema: "a" }, { schema: "b" }] })), undefined);
});
