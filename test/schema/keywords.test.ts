import assert from "node:assert/strict";
import { test } from "node:test";
import { DRAFTS, uriOfDraft } from "../../src/schema/drafts.js";
import { isValid } from "../../src/schema/validate.js";
import { isInDraft, KEYWORDS } from "../../src/schema/vocabulary.js";
import { ALL, ANNOTATION_CASES, CONSTRAINT_CASES, CORE_CASES } from "./keyword-cases.js";
import { findingsOf, nodeOf, registryOf } from "./support.js";

const VOCABULARY_DRAFTS = ["2019-09", "2020-12"];
const CASES = [...CONSTRAINT_CASES, ...CORE_CASES, ...ANNOTATION_CASES, ["$vocabulary", VOCABULARY_DRAFTS]];

const draftsWith = (keyword) =>
  ALL.filter((draft) => CASES.some(([name, drafts]) => name === keyword && drafts.includes(draft)));
const draftsWithout = (keyword) => ALL.filter((draft) => !draftsWith(keyword).includes(draft));
const answersOf = (schema, draft, values) => values.map((value) => isValid(nodeOf(schema, { draft }), value));
const without = (keyword, schema) =>
  JSON.parse(JSON.stringify(schema, (key, value) => (key === keyword ? undefined : value)));

test("each keyword of the vocabulary has a case in each of its drafts, and in no other", () => {
  assert.deepEqual(DRAFTS, ALL);
  const known = [...KEYWORDS].map(([name, keyword]) => [
    name,
    ALL.filter((draft) => isInDraft(keyword, draft)),
  ]);
  assert.deepEqual(
    Object.fromEntries(known),
    Object.fromEntries(CASES.map(([name]) => [name, draftsWith(name)])),
  );
});

for (const [keyword, drafts, schema, ...values] of [...CONSTRAINT_CASES, ...CORE_CASES]) {
  test(`${keyword} refuses ${JSON.stringify(values[1])} in ${drafts.join(", ")}`, () => {
    for (const draft of drafts) assert.deepEqual(answersOf(schema, draft, values), [true, false], draft);
  });
}

test("in each case it is the keyword that refuses the value", () => {
  for (const [keyword, drafts, schema, , invalid] of CONSTRAINT_CASES) {
    for (const draft of drafts)
      assert.deepEqual(
        answersOf(without(keyword, schema), draft, [invalid]),
        [true],
        `${keyword} in ${draft}`,
      );
  }
});

test("a keyword has no effect in a draft that lacks it", () => {
  for (const [keyword, , schema, ...values] of [...CONSTRAINT_CASES, ...CORE_CASES]) {
    for (const draft of draftsWithout(keyword)) {
      const expected = answersOf(without(keyword, schema), draft, values);
      assert.deepEqual(answersOf(schema, draft, values), expected, `${keyword} in ${draft}`);
    }
  }
});

test("a constraint from another draft gets a warning", () => {
  for (const [keyword, , schema] of CONSTRAINT_CASES) {
    for (const draft of draftsWithout(keyword)) {
      const messages = findingsOf({ "a.json": { $schema: uriOfDraft(draft), ...schema } }).map(
        ({ message }) => message,
      );
      assert.ok(messages.includes(`"${keyword}" has no effect in draft ${draft}.`), `${keyword} in ${draft}`);
    }
  }
});

test("an annotation refuses nothing, but is known: a slip for it is noticed", () => {
  for (const [keyword, drafts, value] of ANNOTATION_CASES) {
    for (const draft of drafts) {
      assert.deepEqual(answersOf({ [keyword]: value }, draft, ["{?", 1]), [true, true], keyword);
      const hintsFor = (name) =>
        findingsOf({ "a.json": { $schema: uriOfDraft(draft), minItems: 0, [name]: value } }).map(
          ({ hint }) => hint,
        );
      assert.deepEqual(hintsFor(keyword), [], `${keyword} in ${draft}`);
      assert.deepEqual(hintsFor(`${keyword}x`), [`Did you mean "${keyword}"?`], `${keyword} in ${draft}`);
    }
  }
});

test("$vocabulary switches off the keywords that it leaves out, from 2019-09 on", () => {
  for (const draft of ALL) {
    const $vocabulary = Object.fromEntries(
      ["core", "applicator"].map((name) => [`https://json-schema.org/draft/${draft}/vocab/${name}`, true]),
    );
    const registry = registryOf({
      "meta.json": { $schema: uriOfDraft(draft), $vocabulary },
      "a.json": { $schema: "meta.json", minItems: 1, items: { not: {} } },
    });
    const answers = [[], [1]].map((value) => isValid(registry.load("a.json").root, value));
    assert.deepEqual(answers, [VOCABULARY_DRAFTS.includes(draft), false], draft);
  }
});
