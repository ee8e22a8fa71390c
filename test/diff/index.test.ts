import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { levelOf, worst } from "../../src/diff/verdict.js";
import {
  assertVerdict,
  diff,
  diffNodes,
  integer,
  nodeOf,
  object,
  string,
  ticket,
  variant,
} from "./support.js";

test("the verdict is the worst, and has a level", () => {
  assert.equal(worst([]), "none");
  assert.equal(worst(["annotation", "unknown", "compatible"]), "unknown");
  const levels = ["none", "annotation", "compatible", "unknown", "breaking"].map(levelOf);
  assert.deepEqual(levels, ["none", "patch", "minor", "major", "major"]);
});

describe("versions", () => {
  test("the version is no change", () =>
    assertVerdict(ticket("1.0.0"), ticket("1.1.0"), "none", { direction: "full" }));

  test("a widening beside a new version is compatible", () => {
    assertVerdict(ticket("1.0.0"), ticket("1.1.0", { type: "number" }), "compatible");
  });

  test("a witness starts from the example and carries its writer's version", () => {
    const [loose, tight] = [ticket("1.0.0"), ticket("2.0.0", { ...integer, maximum: 8 })];
    assert.deepEqual(diff(loose, tight).changes[0].witness, {
      schema: "ticket/1.0.0",
      seats: 9,
      holder: "someone",
    });
    assert.equal(diff(tight, loose, { direction: "forward" }).changes[0].witness.schema, "ticket/1.0.0");
  });

  test("the version does not pass for the reason of a refusal", () => {
    const after = { ...ticket("2.0.0"), "x-rules": [{ rule: "self.seats == self.seats" }] };
    assertVerdict(ticket("1.0.0"), after, "unknown");
  });

  test("another name is a change", () => {
    const renamed = JSON.parse(JSON.stringify(ticket("1.0.0")).replaceAll("ticket/", "pass/"));
    assertVerdict(ticket("1.0.0"), renamed, "breaking");
  });

  test("dropping a version from those that are read is a change", () => {
    const reading = (...versions) =>
      object({ schema: { enum: versions } }, { examples: [{ schema: versions.at(-1) }] });
    assertVerdict(reading("t/1.0.0", "t/1.1.0"), reading("t/1.1.0", "t/1.2.0"), "breaking");
  });
});

describe("files and definitions", () => {
  const main = object({ price: { $ref: "money.json#/$defs/cents" } });
  const money = (cents) => ({ "money.json": { $defs: { cents } } });

  test("a change in a referenced file is placed there", () => {
    const { changes } = diffNodes(
      nodeOf(main, money(integer)),
      nodeOf(main, money({ ...integer, minimum: 0 })),
    );
    assert.deepEqual(
      changes.map(({ node, pointer, side, witness }) => [node.document.file, pointer, side, witness]),
      [["money.json", "/$defs/cents/minimum", "after", { price: -1 }]],
    );
  });

  test("moving a subschema to another file is no change", () => {
    assert.equal(diffNodes(nodeOf(object({ price: integer })), nodeOf(main, money(integer))).verdict, "none");
  });

  test("every definition of a file of definitions counts", () => {
    const file = (definitions) => ({ $defs: definitions });
    const [change] = diff(file({ cents: integer }), file({ cents: { ...integer, minimum: 0 } })).changes;
    assert.equal(change.impact, "breaking");
    assert.equal(change.message, "`cents` must now be at least 0. That refuses `-1`.");
    assert.equal(diff(file({ a: string, b: string }), file({ a: string })).verdict, "breaking");
    assertVerdict(file({ a: string }), file({ a: string, b: string }), "compatible");
  });

  test("an unused definition of any other schema is an annotation", () => {
    assertVerdict(
      object({}, { $defs: { spare: string } }),
      object({}, { $defs: { spare: integer } }),
      "annotation",
    );
  });

  test("definitions that double at each level are compared once", () => {
    const doubling = (leaf) => {
      const next = (level) => ({ $ref: `#/$defs/${level + 1}` });
      const levels = Array.from({ length: 60 }, (_, level) => [
        level,
        object({ a: next(level), b: next(level) }),
      ]);
      return { $ref: "#/$defs/0", $defs: { ...Object.fromEntries(levels), 60: leaf } };
    };
    assertVerdict(doubling(integer), doubling({ type: "number" }), "compatible");
    assertVerdict(doubling({ type: "number" }), doubling(integer), "breaking");
  });

  test("a ring of definitions longer than a proof goes deep is still proved", () => {
    const ring = (value) => {
      const link = (index) =>
        object({ value: index === 5 ? value : integer, next: { $ref: `#/$defs/${(index + 1) % 300}` } });
      return { $ref: "#/$defs/0", $defs: { ...Array.from({ length: 300 }, (_, index) => link(index)) } };
    };
    assertVerdict(ring(integer), ring({ type: "number" }), "compatible");
  });

  test("a dynamic reference that cannot be followed is named", () => {
    const lists = (item) => ({
      $id: "https://example.com/lists",
      items: { $ref: "names" },
      $defs: {
        names: { $id: "names", $ref: "list", $defs: { item: { $dynamicAnchor: "item", ...item } } },
        list: { $id: "list", items: { $dynamicRef: "#item" }, $defs: { any: { $dynamicAnchor: "item" } } },
      },
    });
    assertVerdict(lists(string), lists(string), "none");
    const [change] = diff(lists(string), lists(integer)).changes;
    assert.equal(change.impact, "unknown");
    assert.match(change.message, /`\$dynamicRef`/);
  });
});

describe("declared properties", () => {
  test("a new optional property of an open object is compatible both ways", () => {
    assertVerdict(object({}), object({ note: string }), "compatible", { direction: "full" });
    assertVerdict(
      object({}),
      object({ a: string, b: string }, { dependentRequired: { a: ["b"] } }),
      "compatible",
    );
  });

  test("one variant may gain a property that another has", () => {
    const variants = (more) => ({ oneOf: [variant("a", more), variant("b", { note: integer })] });
    assertVerdict(variants({}), variants({ note: string }), "compatible");
  });

  test("a long union is taken branch by branch", () => {
    const variants = (count) => ({
      oneOf: Array.from({ length: count }, (_, kind) => variant(kind, { x: string })),
    });
    assertVerdict(variants(150), variants(151), "compatible");
    assertVerdict(variants(151), variants(150), "breaking");
  });

  test("a property that is gone is breaking, and is placed in the old version", () => {
    const [{ impact, side, pointer, witness }] = diff(object({ note: string }), object({})).changes;
    assert.deepEqual([impact, side, pointer, witness], ["breaking", "before", "/properties/note", undefined]);
  });

  test("a property that is still declared further out is not gone", () => {
    const schema = (then) => object({ a: string, b: string }, { if: { required: ["a"] }, then });
    assertVerdict(schema({ properties: { b: { minLength: 1 } } }), schema({}), "compatible");
  });
});

describe("witnesses", () => {
  test("without an example, the smallest document fits its patterns and formats", () => {
    const properties = {
      id: { ...string, pattern: "^[A-Z]{2}-\\d{3}$" },
      at: { ...string, format: "date" },
      note: string,
    };
    const before = object(properties, { required: ["id", "at"] });
    const after = object(properties, { required: ["id", "at", "note"] });
    assert.deepEqual(diff(before, after).changes[0].witness, { id: "AA-111", at: "2030-01-31" });
  });

  test("each change has its own", () => {
    const before = object({ a: integer, b: string });
    const after = object({ a: { ...integer, maximum: 5 }, b: { ...string, minLength: 1 } });
    assert.deepEqual(
      diff(before, after).changes.map(({ witness }) => witness),
      [{ a: 6 }, { b: "" }],
    );
  });

  test("a witness keeps the old version's rules", () => {
    const range = (high) =>
      object(
        { low: integer, high },
        {
          required: ["low", "high"],
          "x-rules": [{ rule: "self.low <= self.high" }],
          examples: [{ low: 20, high: 30 }],
        },
      );
    assertVerdict(range(integer), range({ ...integer, minimum: 10 }), "breaking");
  });

  test("a generous new size limit has one too", () => {
    const witnessOf = (before, limit) => diff(before, { ...before, ...limit }).changes[0].witness;
    assert.equal(witnessOf({ type: "array", items: string }, { maxItems: 10_000 }).length, 10_001);
    assert.equal(
      witnessOf({ type: "array", items: integer, uniqueItems: true }, { maxItems: 2500 }).length,
      2501,
    );
    assert.equal(Object.keys(witnessOf({ type: "object" }, { maxProperties: 2500 })).length, 2501);
    assert.equal(witnessOf(string, { maxLength: 2 ** 20 }).length, 2 ** 20 + 1);
    assert.equal(witnessOf({ ...string, format: "uri" }, { maxLength: 100_000 }).length, 100_001);
  });

  test("what can be neither proved nor shown names its keyword", () => {
    const [change] = diff({ ...string, pattern: "^(a)\\1$" }, { ...string, pattern: "^(a|b)\\1$" }).changes;
    assert.equal(change.impact, "unknown");
    assert.match(change.message, /`pattern` could not be proved safe/);
  });
});
