import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createCodec } from "../../src/contract/codec.js";
import { diffSchemas } from "../../src/diff/index.js";
import { Source } from "../../src/findings/source.js";
import { assertVerdict, diff, integer, nodeOf, object, string, ticket } from "./support.js";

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

  test("a route is safe at the end, unknown before others, and breaking if an example takes it", () => {
    const ship = ["self.done == self.total", "ship"];
    const before = routed(ship, ["self.done > 0", "wait"]);
    assertVerdict(before, routed(ship, ["self.done > 0", "wait"], ["true", "start"]), "compatible");
    assertVerdict(before, routed(["self.done < 0", "stop"], ship, ["self.done > 0", "wait"]), "unknown");
    const [change] = diff(before, routed(ship, ["self.done > 0", "retry"])).changes;
    assert.equal(change.impact, "breaking");
    assert.equal(change.pointer, "/x-routes/1");
  });

  const to = (next) => ({ "x-routes": [{ when: "true", next }] });
  const variant = (kind, next, more = {}) =>
    object({ kind: { const: kind }, ...more }, { required: ["kind"], ...to(next) });
  const condition = (name, next, other) => ({ if: { required: [name] }, then: to(next), else: to(other) });
  const split = (shipped, held) => ({
    oneOf: [
      { enum: shipped, ...to("ship") },
      { enum: held, ...to("hold") },
    ],
  });
  const shipOrHold = { oneOf: [variant("ok", "ship"), variant("bad", "hold")] };

  test("routes that move to other values are not proved safe", () => {
    for (const [before, after, pointer] of [
      [shipOrHold, { oneOf: [variant("ok", "hold"), variant("bad", "ship")] }, "/oneOf/0/x-routes/0"],
      [shipOrHold, { oneOf: [variant("bad", "ship"), variant("ok", "hold")] }, "/oneOf/0/x-routes/0"],
      [split([1, 2], [3]), split([1], [2, 3]), "/oneOf/0/x-routes/0"],
      [condition("a", "ship", "hold"), condition("a", "hold", "ship"), "/then/x-routes/0"],
      [condition("a", "ship", "hold"), condition("b", "ship", "hold"), "/then/x-routes/0"],
      [{ allOf: [to("ship"), to("hold")] }, { allOf: [to("hold"), to("ship")] }, "/allOf/0/x-routes/0"],
    ]) {
      const [change] = diff(before, after).changes;
      assert.deepEqual([change.impact, change.pointer], ["unknown", pointer]);
    }
  });

  test("a branch may move or grow with its routes", () => {
    assertVerdict(shipOrHold, { oneOf: shipOrHold.oneOf.toReversed() }, "none");
    const grown = { oneOf: [variant("ok", "ship", { note: string }), variant("bad", "hold")] };
    assertVerdict(shipOrHold, grown, "compatible");
    assertVerdict(split([1], [2]), split([1], [2, 3]), "compatible");
    assertVerdict(shipOrHold, { oneOf: [...shipOrHold.oneOf, variant("new", "ask")] }, "compatible");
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
      return { node, codec: createCodec(node, templates) };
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
