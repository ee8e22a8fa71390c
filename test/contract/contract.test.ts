import assert from "node:assert/strict";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import { assertLaw, findingsThrownBy, integer, placesOf, record, text } from "./support.js";

const codesThrownBy = (action) => findingsThrownBy(action).map(({ code }) => code);
const variant = (name: string, members) =>
  record({ outcome: { const: name.toUpperCase() }, ...members }, { "x-variant": name });
const delivery = {
  oneOf: [variant("delivered", { signer: text }), variant("failed", { tries: integer })],
  "x-routes": [
    { when: 'self.outcome == "DELIVERED"', next: "bill" },
    { when: "self.tries < 3", next: "retry" },
  ],
};
const byHeading = defineContract(delivery, {
  template: {
    delivered: "## DELIVERED\n**Signer:** {{signer}}\n",
    failed: "## FAILED\n**Tries:** {{tries}}\n",
  },
});

test("a variant is known by its heading, which implies its constant", () => {
  const { data, variant, next } = byHeading.parse("## ❌ Failed\n**Tries:** 1\n");
  assert.deepEqual([data, variant, next], [{ outcome: "FAILED", tries: 1 }, "failed", "retry"]);
  assert.equal(byHeading.template(), `${byHeading.template("delivered")}\n${byHeading.template("failed")}`);
  assert.throws(() => byHeading.template("faild"), { hint: 'Did you mean "failed"?' });
});

for (const heading of [
  "NOT DELIVERED",
  "UNDELIVERED",
  "❌ DELIVERED",
  "Delivered: no",
  "DELIVERED?",
  "DELIVERED / FAILED",
  "DELIVERED (not confirmed)",
]) {
  test(`the heading "${heading}" is no verdict`, () => {
    assert.deepEqual(placesOf(byHeading.parse(`## ${heading}\n**Signer:** Al\n`)), ["data-invalid@1"]);
  });
}

test("validation chooses between variants that share a template or a heading", () => {
  const fields = "\n**Signer:** {{signer}}\n{{#if tries}}\n**Tries:** {{tries}}\n{{/if}}\n";
  for (const heading of ["## PARCEL", "## {{outcome}}"]) {
    const contract = defineContract(delivery, { template: heading + fields });
    assertLaw(contract, { outcome: "DELIVERED", signer: "Al" });
    assert.equal(contract.parse(assertLaw(contract, { outcome: "FAILED", tries: 2 })).variant, "failed");
    assert.doesNotMatch(contract.template("failed"), /Signer/);
  }
  const shared = defineContract(delivery, { template: `## PARCEL${fields}` });
  assert.deepEqual(placesOf(shared.parse("## PARCEL\n**Tries:** many\n")), ["data-invalid@2"]);
  const apart = defineContract(delivery, {
    template: { delivered: "## PARCEL\n**Signer:** {{signer}}", failed: "## PARCEL\n**Tries:** {{tries}}" },
  });
  assert.deepEqual(placesOf(apart.parse("## PARCEL\n**Signer:** Al\n**Tries:** 1\n")), [
    "return-ambiguous@1",
  ]);
});

test("a heading that is an enum is read like any other value", () => {
  const schema = record({ outcome: { enum: ["DONE", "DONE LATE"] }, by: text });
  const contract = defineContract(schema, { template: "## {{outcome}}\n**By:** {{by}}\n" });
  const parse = (heading: string) => contract.parse(`# Report\n\n## ${heading}\n**By:** Al\n`);
  assert.deepEqual(
    ["Done late", "Result: DONE ✅"].map((heading) => parse(heading).data.outcome),
    ["DONE LATE", "DONE"],
  );
  assert.deepEqual(placesOf(parse("MAYBE")), ["return-repaired@1", "data-invalid@3"]);
  assert.deepEqual(placesOf(contract.parse("## Summary\nAll fine.\n")), ["return-missing@1"]);
});

test("route gives the next step, and no route is a fault", () => {
  assert.equal(byHeading.route({ outcome: "DELIVERED", signer: "Al" }), "bill");
  assert.deepEqual(
    codesThrownBy(() => byHeading.route({ outcome: "FAILED", tries: 3 })),
    ["route-missing"],
  );
  assert.deepEqual(placesOf(byHeading.parse("## FAILED\n**Tries:** 3\n")), ["route-missing@1"]);
  assert.deepEqual(
    codesThrownBy(() => defineContract(text).route("a")),
    ["route-missing"],
  );
});

test("a rule that needs a context is skipped without one, which strict refuses", () => {
  const contract = defineContract(
    record({ size: integer }, { "x-rules": [{ rule: "self.size <= context.most" }] }),
  );
  const verdicts = [
    {},
    { strict: true },
    { context: { most: 1 } },
    { context: { most: 2 }, strict: true },
  ].map((options) => [
    contract.validate({ size: 2 }, options).ok,
    contract.parse("## Result\n**Size:** 2\n", options).ok,
  ]);
  assert.deepEqual(verdicts, [
    [true, true],
    [false, false],
    [false, false],
    [true, true],
  ]);
});

test("a broken schema or template throws, and so does rendering invalid data", () => {
  assert.deepEqual(
    codesThrownBy(() => defineContract({ type: "strnig" })),
    ["schema-invalid"],
  );
  assert.deepEqual(
    codesThrownBy(() => defineContract(text, { template: "{{#if" })),
    ["template-invalid"],
  );
  assert.deepEqual(
    codesThrownBy(() => defineContract(delivery, { template: { lost: "# A" } })),
    ["template-invalid"],
  );
  assert.deepEqual(
    codesThrownBy(() => defineContract(text).render(1)),
    ["data-invalid"],
  );
});

test("boolean schemas, references, drafts, formats and values that are not JSON", () => {
  assert.deepEqual(
    [true, false].map((schema) => defineContract(schema).validate(1).ok),
    [true, false],
  );
  assertLaw(defineContract(true), { any: ["thing"] });
  const refs = { "urn:day": { type: "string", format: "date" } };
  assert.equal(defineContract({ $ref: "urn:day" }, { refs }).validate("soon").ok, false);
  assert.equal(defineContract({ $ref: "urn:day" }, { refs, formats: false }).validate("soon").ok, true);
  assert.equal(defineContract({ minimum: 1, exclusiveMinimum: true }, { draft: "04" }).validate(1).ok, false);
  assert.equal(defineContract({ type: "number" }).validate(Number.NaN).ok, false);
});
