import assert from "node:assert/strict";
import { test } from "node:test";
import { Comparison } from "../../src/diff/compare/index.js";
import { pairsFrom } from "../../src/diff/compare/pair.js";
import { Trace } from "../../src/diff/judge/trace.js";
import { Prover } from "../../src/diff/proof/prover.js";
import { RULES } from "../../src/diff/rules.js";
import { Universe } from "../../src/diff/view/universe.js";
import { closed, integer, messages, nodeOf, object, string, variant } from "./support.js";

const OPPOSITES = { narrows: "widens", widens: "narrows", either: "either", nothing: "nothing" };

/** For a rule or its mirror: two schemas, the message, and the message when they are swapped. */
const SPECIMENS = {
  "type-widened": [
    integer,
    { type: ["number", "null"] },
    "The document may now be a number or null (was an integer).",
    "The document must now be an integer (was a number or null).",
  ],
  "type-replaced": [
    { items: string },
    { items: integer },
    "`[]` must now be an integer instead of a string.",
    "`[]` must now be a string instead of an integer.",
  ],
  "value-added": [
    object({ size: { enum: [1] } }),
    object({ size: { enum: [1, 2, 3] } }),
    "`size` may now also be `2` or `3`.",
    "`size` can no longer be `2` or `3`.",
  ],
  "constraint-added": [
    object({ tags: { items: {} } }),
    object({ tags: { items: { maxLength: 1 } } }),
    "`tags[]` must now have at most 1 character.",
    "`tags[]` no longer has to have at most 1 character.",
  ],
  "constraint-replaced": [
    { pattern: "^a" },
    { pattern: "^b" },
    "The document must now match `^b` (it had to match `^a`).",
    "The document must now match `^a` (it had to match `^b`).",
  ],
  "limit-tightened": [
    { oneOf: [variant("box", { kg: { maximum: 30 } }), variant("letter")] },
    { oneOf: [variant("box", { kg: { maximum: 20 } }), variant("letter")] },
    '`kg` must now be at most 20 (was 30) when `kind` is `"box"`.',
    '`kg` now only has to be at most 30 (was 20) when `kind` is `"box"`.',
  ],
  "required-added": [
    object({ a: string, b: string }),
    object({ a: string, b: string }, { dependentRequired: { a: ["b"] } }),
    "`b` is now required when `a` is present.",
    "`b` is no longer required when `a` is present.",
  ],
  "property-added": [
    object({}),
    object({ note: string }),
    "`note` is a new optional property.",
    "The optional property `note` is removed.",
  ],
  forbidden: [
    object({ a: string }),
    object({ a: false }),
    "`a` is no longer allowed.",
    "`a` is now allowed.",
  ],
  closed: [
    object({}),
    closed({}),
    "The document no longer allows undeclared properties.",
    "The document now allows undeclared properties.",
  ],
  "pattern-property-added": [
    closed({}),
    closed({}, { patternProperties: { "^x-": {} } }),
    "The document now declares properties that match `^x-`.",
    "The document no longer declares properties that match `^x-`.",
  ],
  "variant-added": [
    { oneOf: [variant("box")] },
    { oneOf: [variant("box"), variant("tube")] },
    'The document may now also be the variant in which `kind` is `"tube"`.',
    'The document can no longer be the variant in which `kind` is `"tube"`.',
  ],
  "keyword-changed": [
    { additionalProperties: false, allOf: [object({ a: string })] },
    { unevaluatedProperties: false, allOf: [object({ a: string })] },
    "`additionalProperties` applies differently to the document.",
    "`additionalProperties` applies differently to the document.",
  ],
  "annotation-added": [
    object({ a: {} }),
    object({ a: { deprecated: true } }),
    "`a` now has `deprecated: true`.",
    "`a` no longer has `deprecated: true`.",
  ],
  "annotation-changed": [
    { default: 1 },
    { default: 2 },
    "The document has `default: 2` (was `1`).",
    "The document has `default: 1` (was `2`).",
  ],
};

function kindsBetween(before, after) {
  const universe = new Universe({ before: nodeOf(before), after: nodeOf(after) });
  const root = new Comparison(universe).start(universe.roots, { top: "it", path: "", conditions: [] });
  const suspects = ["backward", "forward"].flatMap((direction) => [
    ...new Trace(root, new Prover(), direction).suspects.keys(),
  ]);
  const described = pairsFrom(root).flatMap(({ differences }) => differences);
  return [...new Set([...described, ...suspects].map(({ kind }) => kind))];
}

for (const [kind, rule] of Object.entries(RULES)) {
  test(`${kind} is mirrored by ${rule.mirror}`, () => {
    const mirror = RULES[rule.mirror];
    assert.equal(mirror.mirror, kind);
    assert.equal(mirror.effect, OPPOSITES[rule.effect]);
    assert.ok(SPECIMENS[kind] ?? SPECIMENS[rule.mirror], "Add a specimen for this rule or its mirror.");
    if (!SPECIMENS[kind]) return;
    const [before, after, message, mirrored] = SPECIMENS[kind];
    assert.deepEqual(kindsBetween(before, after), [kind]);
    assert.deepEqual(kindsBetween(after, before), [rule.mirror]);
    assert.deepEqual(messages(before, after), [message]);
    assert.deepEqual(messages(after, before), [mirrored]);
  });
}
