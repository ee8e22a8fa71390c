import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createProjection } from "../../src/contract/projection.js";
import { diffSchemas } from "../../src/diff/index.js";
import { levelOf, worst } from "../../src/diff/verdict.js";
import { Source } from "../../src/findings/source.js";
import {
  assertVerdict,
  closed,
  diff,
  diffNodes,
  integer,
  nodeOf,
  object,
  string,
  variant,
} from "./support.js";

function ticket(version, seats = integer) {
  const schema = `ticket/${version}`;
  return closed(
    { schema: { const: schema }, seats, holder: string },
    {
      $id: `https://example.com/ticket/${version}.json`,
      "x-version": version,
      required: ["schema", "seats"],
      examples: [{ schema, seats: 2, holder: "someone" }],
    },
  );
}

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

  test("what can be neither proved nor shown names its keyword", () => {
    const [change] = diff({ ...string, pattern: "^(a)\\1$" }, { ...string, pattern: "^(a|b)\\1$" }).changes;
    assert.equal(change.impact, "unknown");
    assert.match(change.message, /`pattern` could not be proved safe/);
  });
});

describe("rules and routes", () => {
  const counts = (more, done = integer) =>
    object(
      { done, total: integer },
      { required: ["done", "total"], examples: [{ done: 1, total: 2 }], ...more },
    );
  const ruled = (rule, message) => counts({ "x-rules": [{ rule, message }] });
  const routed = (...routes) => counts({ "x-routes": routes.map(([when, next]) => ({ when, next })) });

  test("a rule is breaking where a witness shows it, and unknown elsewhere", () => {
    assertVerdict(counts(), ruled("self.done <= self.total"), "breaking");
    assertVerdict(counts(), ruled("self.done != 123456"), "unknown");
    assertVerdict(ruled("self.done <= self.total"), counts(), "compatible");
  });

  test("a rule's spacing is no change, and its message an annotation", () => {
    assertVerdict(ruled("self.done <= 9"), ruled("self.done<=9"), "none");
    assertVerdict(ruled("self.done <= 9", "a"), ruled("self.done <= 9", "b"), "annotation");
  });

  test("an unchanged rule stands in the way of nothing", () => {
    const rules = { "x-rules": [{ rule: "self.done <= self.total" }] };
    assertVerdict(counts(rules, { ...integer, minimum: 0 }), counts(rules), "compatible");
  });

  test("a rule of a new branch counts where old documents fit that branch too", () => {
    const branch = { ...integer, "x-rules": [{ rule: "self > 5" }] };
    assertVerdict({ anyOf: [integer] }, { anyOf: [integer, branch] }, "breaking");
    assertVerdict({ anyOf: [string] }, { anyOf: [string, branch] }, "compatible");
  });

  test("integer to number is not safe under a rule that does integer arithmetic", () => {
    const sum = (a) => object({ a }, { required: ["a"], "x-rules": [{ rule: "self.a / 2 == 0" }] });
    assertVerdict(sum(integer), sum({ type: "number" }), "breaking");
  });

  test("routes", () => {
    const ship = ["self.done == self.total", "ship"];
    const before = routed(ship, ["self.done > 0", "wait"]);
    assertVerdict(before, routed(ship, ["self.done > 0", "wait"], ["true", "start"]), "compatible");
    assertVerdict(before, routed(["self.done < 0", "stop"], ship, ["self.done > 0", "wait"]), "unknown");
    const [change] = diff(before, routed(ship, ["self.done > 0", "retry"])).changes;
    assert.equal(change.impact, "breaking");
    assert.equal(change.pointer, "/x-routes/1");
  });
});

describe("templates", () => {
  const template = "## TICKET\n\n**Seats:** {{seats}}\n**Holder:** {{holder}}\n";
  function verdictWith(text) {
    const [before, after] = [
      ["1.0.0", template],
      ["1.1.0", text],
    ].map(([version, source]) => {
      const node = nodeOf(ticket(version));
      const templates = {
        main: new Source(source, "ticket.md.hbs"),
        variant: () => undefined,
        partial: () => undefined,
      };
      return { node, projection: createProjection(node, templates) };
    });
    return diffSchemas(before, after).verdict;
  }

  test("the same template is no change", () => assert.equal(verdictWith(template), "none"));

  test("a template that still reads the old Markdown is compatible", () => {
    assert.equal(verdictWith("## TICKET\n\n**Holder:** {{holder}}\n**Seats:** {{seats}}\n"), "compatible");
  });

  test("a template that fails on it, or loses a value, is breaking", () => {
    assert.equal(verdictWith(template.replace("Seats", "Places")), "breaking");
    assert.equal(verdictWith(template.replace("Holder", "Owner")), "breaking");
  });
});
