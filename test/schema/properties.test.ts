import assert from "node:assert/strict";
import { test } from "node:test";
import { Ajv } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import AjvDraft04 from "ajv-draft-04";
import { fullFormats } from "ajv-formats/dist/formats.js";
import fc from "fast-check";
import { childPointer } from "../../src/data/pointer.js";
import { checkExample, checkSchema, examplesToCheck, isSound } from "../../src/schema/check.js";
import { OWN_KEYWORDS } from "../../src/schema/checks/own-keywords-schema.js";
import { DRAFTS } from "../../src/schema/drafts.js";
import { isValid, judge, validate } from "../../src/schema/validate.js";
import { KEYWORDS } from "../../src/schema/vocabulary.js";
import { seeded } from "../support/fuzz.js";
import { anyValue, schemasOf } from "./generated.js";
import { nodeOf } from "./support.js";

const RUNS = seeded(7, 120);
const someValues = fc.array(anyValue, { minLength: 12, maxLength: 12 });

for (const [draft, Reference] of Object.entries({
  "04": AjvDraft04,
  "07": Ajv,
  "2019-09": Ajv2019,
  "2020-12": Ajv2020,
})) {
  test(`the evaluator agrees with Ajv on generated schemas of draft ${draft}`, () => {
    const ajv = new Reference({ strict: false, validateSchema: false, meta: false, formats: fullFormats });
    // These schemas have no `unevaluated…`, and the code that Ajv writes to track it throws on some of them.
    ajv.opts.unevaluated = false;
    const verdicts = new Set();
    const agrees = (schema, values) => {
      const [node, reference] = [nodeOf(schema, { draft }), ajv.compile(schema)];
      for (const value of values) {
        const expected = reference(value);
        verdicts.add(expected);
        assert.equal(isValid(node, value), expected, JSON.stringify(value));
        assert.equal(validate(node, value).length === 0, expected, JSON.stringify(value));
      }
    };
    fc.assert(fc.property(schemasOf(draft), someValues, agrees), RUNS);
    assert.equal(verdicts.size, 2);
  });
}

/** Hides parts of a value as an author would: behind a placeholder, or by leaving members out. */
function abridged(value, pointer, gaps, roll) {
  if (roll() === 0) {
    gaps.unknown.add(pointer);
    return "...";
  }
  if (typeof value !== "object" || value === null) return value;
  const kept = [];
  for (const [key, member] of Object.entries(value)) {
    if (roll() < 2 && !gaps.open.has(pointer)) gaps.open.set(pointer, kept.length);
    if (gaps.open.has(pointer) && roll() < 4) continue;
    const shownKey = Array.isArray(value) ? kept.length : key;
    kept.push([key, abridged(member, childPointer(pointer, shownKey), gaps, roll)]);
  }
  return Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}

test("hiding parts of a value never turns its verdict round, and never gives a valid one a fault", () => {
  const annotationKeywords = (member) => [
    { contains: member },
    { contains: member, minContains: fc.nat(2), maxContains: fc.nat(2) },
    { unevaluatedProperties: fc.oneof(fc.constant(false), member) },
    { unevaluatedItems: fc.oneof(fc.constant(false), member) },
  ];
  const verdicts = new Set();
  const staysTrue = (schema, values, rolls, partial) => {
    const node = nodeOf(schema);
    let turn = 0;
    for (const value of values) {
      const gaps = { unknown: new Set(), open: new Map() };
      const shown = abridged(value, "", gaps, () => rolls[turn++ % rolls.length]);
      const [whole, verdict] = [judge(node, value), judge(node, shown, { gaps, partial })];
      const label = JSON.stringify({ value, shown, open: [...gaps.open] });
      verdicts.add(verdict);
      assert.ok(verdict === whole || verdict === "unknown", label);
      assert.equal(validate(node, shown, { gaps, partial }).length > 0, verdict === "invalid", label);
    }
  };
  const rolls = fc.array(fc.nat(7), { minLength: 23, maxLength: 23 });
  const property = fc.property(
    schemasOf("2020-12", annotationKeywords),
    someValues,
    rolls,
    fc.boolean(),
    staysTrue,
  );
  fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 4 });
  assert.equal(verdicts.size, 3);
});

test("a malformed schema gives findings, never an exception, and is sound only without an error", () => {
  const keyword = fc.constantFrom(...KEYWORDS.keys(), ...Object.keys(OWN_KEYWORDS));
  const word = fc.constantFrom("#", "#/not", "#a", "a.json", "http://[", "%", "(", "string", -1, 2n ** 64n);
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(keyword, tie("content"), { maxKeys: 3 }),
    content: fc.oneof(
      { maxDepth: 3 },
      word,
      anyValue,
      tie("schema"),
      fc.array(tie("schema"), { maxLength: 2 }),
    ),
  }));
  const survives = (written, draft, value) => {
    const root = nodeOf(written, { draft });
    const { document } = root;
    const errors = checkSchema(document.registry, document.file).filter(
      ({ severity }) => severity === "error",
    );
    for (const held of examplesToCheck(document)) checkExample(held, { isUsed: () => true });
    assert.ok(isSound(root) || errors.length > 0);
    assert.equal(validate(root, value, { skipRules: true }).length === 0, isValid(root, value));
  };
  fc.assert(fc.property(schema, fc.constantFrom(...DRAFTS), anyValue, survives), {
    ...RUNS,
    numRuns: RUNS.numRuns * 3,
  });
});
