import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { diffSchemas } from "../../src/diff/index.js";
import { WorkCounter } from "../../src/diff/work.js";
import { evaluate } from "../../src/schema/evaluate/evaluate.js";
import { validate } from "../../src/schema/validate.js";
import { assertVerdict, closed, diff, list, nodeOf, object, variant } from "./support.js";

const size = (most) => ({ type: "integer", maximum: most });
const tagged = ({ id, most }) => variant(`k${id}`, { size: size(most) });

const UNIONS = {
  tagged: (items) => ({ oneOf: items.map(tagged) }),
  "tagged, with no type": (items) => ({ oneOf: items.map(tagged).map(({ type: _, ...branch }) => branch) }),
  "tagged and sealed": (items) => ({ oneOf: items.map(tagged), unevaluatedProperties: false }),
  constants: (items) => ({ oneOf: items.map(({ id, most }) => ({ const: `k${id}-${most}` })) }),
  references: (items) => ({
    anyOf: items.map(({ id }) => ({ $ref: `#/$defs/d${id}` })),
    $defs: Object.fromEntries(items.map((item) => [`d${item.id}`, tagged(item)])),
  }),
  conditions: (items) => ({
    ...object({ kind: { type: "string" } }, { required: ["kind"] }),
    allOf: items.map(({ id, most }) => ({
      if: { properties: { kind: { const: `k${id}` } } },
      then: { properties: { size: size(most) } },
    })),
  }),
  "one key each": (items) => ({
    oneOf: items.map(({ id, most }) => closed({ [`p${id}`]: size(most) }, { required: [`p${id}`] })),
  }),
};

const EDITS = {
  added: [(items) => [{ id: -1, most: 9 }, ...items], "compatible"],
  removed: [(items) => items.toSpliced(7, 1), "breaking"],
  changed: [(items) => items.with(7, { id: 7, most: 5 }), "breaking"],
  reordered: [(items) => items.toReversed(), "none"],
};

const itemsUpTo = (length) => Array.from({ length }, (_, id) => ({ id, most: 9 }));

describe("three times the branches take about three times the steps", () => {
  for (const [name, union] of Object.entries(UNIONS)) {
    test(name, () => {
      for (const [edit, [change, expected]] of Object.entries(EDITS)) {
        const [few, many] = [30, 90].map(itemsUpTo).map((items) => {
          const work = new WorkCounter();
          const [before, after] = [items, change(items)].map((each) => ({ node: nodeOf(union(each)) }));
          assert.equal(diffSchemas(before, after, {}, work).verdict, expected, edit);
          return work.steps;
        });
        assert.ok(many < few * 3.6, `${edit}: ${few} steps, then ${many}`);
      }
    });
  }
});

test("in a long oneOf, a branch that overlaps another is breaking", () => {
  const { oneOf } = UNIONS.tagged(itemsUpTo(40));
  const overlapping = [variant("k31"), object({ kind: { enum: ["new", "k3"] } }), object({ note: size(1) })];
  for (const branch of overlapping) assertVerdict({ oneOf }, { oneOf: [...oneOf, branch] }, "breaking");
});

test("in a long oneOf, an optional tag keeps no branches apart", () => {
  const optional = (id) => object({ kind: { const: id } });
  const oneOf = [...UNIONS.tagged(itemsUpTo(40)).oneOf, optional("a")];
  assert.deepEqual(diff({ oneOf }, { oneOf: [...oneOf, optional("b")] }).changes[0].witness, {});
});

test("a comparison that runs out of steps is unknown, and names the union", () => {
  const ranges = (length) => ({ oneOf: itemsUpTo(length).map(({ id }) => ({ minimum: id, maximum: id })) });
  const [before, after] = [120, 121].map((length) => ({ node: nodeOf(ranges(length)) }));
  const { verdict, changes } = diffSchemas(before, after, {}, new WorkCounter(0));
  assert.equal(verdict, "unknown");
  assert.equal(changes[0].pointer, "/oneOf");
  assert.match(changes[0].message, /limit of steps.*`oneOf` with 121 branches/);
});

test("validation tries only the branches that a value can pass", () => {
  const values = {
    tagged: { kind: "k70" },
    constants: "k70-9",
    references: { kind: "k70" },
    "one key each": { p70: 1 },
  };
  for (const [name, value] of Object.entries(values)) {
    const { outcome } = evaluate(nodeOf(UNIONS[name](itemsUpTo(90))), value, { mostOutcomes: 6 });
    assert.equal(outcome?.verdict, "valid", name);
  }
});

test("one mistake among many items of a long union is reported alone", () => {
  const schema = nodeOf(list({ items: UNIONS.tagged(itemsUpTo(300)) }));
  const items = itemsUpTo(600).map(({ id }) => ({ kind: `k${id % 300}`, size: id === 500 ? 10 : 1 }));
  assert.deepEqual(
    validate(schema, items).map(({ pointer }) => pointer),
    ["/500/size"],
  );
});
