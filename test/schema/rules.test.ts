import assert from "node:assert/strict";
import { test } from "node:test";
import { nextStep } from "../../src/schema/routes.js";
import { faultsOf, gapsOf, nodeOf, pointersOf } from "./support.js";

const ruled = (rule, rest = {}) => ({ ...rest, "x-rules": [{ rule }] });
const codesOf = (...args) => faultsOf(...args).map(({ code }) => code);

test("a failed rule gives its message, at its pointer below the subschema", () => {
  const rule = {
    id: "ordered",
    rule: "self.from <= self.to",
    message: "from may not pass to",
    pointer: "/from",
  };
  assert.deepEqual(
    faultsOf({ items: { "x-rules": [rule] } }, [
      { from: 1, to: 2 },
      { from: 3, to: 2 },
    ]),
    [
      {
        code: "rule-failed",
        pointer: "/1/from",
        expected: rule.rule,
        found: "3",
        message: 'The rule "ordered" fails: from may not pass to.',
      },
    ],
  );
});

test("the schema decides between int and double, and the two mix", () => {
  const properties = { count: { $ref: "#/$defs/whole" }, price: { type: "number" } };
  const schema = { properties, $defs: { whole: { type: "integer" } } };
  for (const rule of [
    "self.count / 2 == 1",
    "self.price / 2.0 == 1.5",
    "self.price / 2 == 1.5",
    "self.price * self.count == 9",
    "self.big - 1 == 9007199254740992",
    "!has(self.constructor)",
  ]) {
    assert.deepEqual(faultsOf(ruled(rule, schema), { count: 3, price: 3, big: 9007199254740993n }), [], rule);
  }
});

test("a rule that cannot be evaluated fails", () => {
  const [fault] = faultsOf(ruled("self.gone == 1"), {});
  assert.deepEqual([fault.code, /no such key: gone/.test(fault.message)], ["rule-failed", true]);
  assert.deepEqual(codesOf(ruled("self.a"), { a: 1 }), ["rule-failed"]);
});

test("rules run only on complete values that pass the schema", () => {
  assert.deepEqual(codesOf(ruled("false", { type: "string" }), 1), ["data-invalid"]);
  for (const options of [{ partial: true }, gapsOf({ open: { "": 0 } }), { skipRules: true }]) {
    assert.deepEqual(codesOf(ruled("false"), {}, options), []);
  }
});

test("rules run only in the branches that applied", () => {
  const items = {
    oneOf: [ruled("self > 0", { type: "integer" }), ruled("self != ''", { type: "string" })],
    not: ruled("false", { type: "null" }),
    if: { const: 7 },
    then: ruled("false"),
  };
  assert.deepEqual(pointersOf({ items }, [1, "a", 0, "", 7]), ["/2", "/3", "/4"]);
});

test("a rule that needs a context is skipped without one, with a single note", () => {
  const schema = { items: ruled("self <= context.limit") };
  assert.deepEqual(codesOf(schema, [1, 5]), ["rule-skipped"]);
  assert.deepEqual(pointersOf(schema, [1, 5], { context: { limit: 2 } }), ["/1"]);
  for (const rule of ["self.context == 'context'", "[1].all(context, context == 2)"]) {
    assert.deepEqual(codesOf(ruled(rule), { context: "" }), ["rule-failed"], rule);
  }
});

const routed = (...routes) => ({ "x-routes": routes.map(([when, next]) => ({ when, next })) });

test("the first route that holds wins, and none is a fault", () => {
  const node = nodeOf(routed(["self > 9", "large"], ["self > 0", "small"]));
  assert.deepEqual(
    [10, 1].map((value) => nextStep(node, value).next),
    ["large", "small"],
  );
  assert.equal(nextStep(node, 0).fault.code, "route-missing");
  assert.equal(nextStep(nodeOf({}), 0), undefined);
});

test("a route that cannot be decided is never passed over", () => {
  const node = nodeOf(routed(["context.urgent", "now"], ["self.size > 1", "later"], ["true", "never"]));
  assert.match(nextStep(node, {}).fault.message, /needs a context/);
  assert.match(nextStep(node, {}, { urgent: false }).fault.message, /no such key: size/);
  assert.equal(nextStep(node, {}, { urgent: true }).next, "now");
});

test("a route that asks whether there is a context works without one", () => {
  assert.equal(nextStep(nodeOf(routed(["has(context.urgent)", "now"], ["true", "later"])), {}).next, "later");
});

test("routes are found through a reference and in the branch that applied", () => {
  const referring = nodeOf({ $ref: "#/$defs/a", $defs: { a: routed(["true", "go"]) } });
  assert.equal(nextStep(referring, 1).next, "go");
  const branching = nodeOf({
    oneOf: [
      { const: 1, ...routed(["true", "one"]) },
      { const: 2, ...routed(["true", "two"]) },
    ],
  });
  assert.equal(nextStep(branching, 2).next, "two");
});
