import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { fieldsTable, typesBlock } from "../../src/generators/index.js";
import { outputNames } from "../../src/generators/names.js";
import { referenceFiles } from "../../src/generators/reference/files.js";
import { isValid } from "../../src/schema/validate.js";
import { seeded } from "../support/fuzz.js";
import { compilerErrors, layouts, layoutsWith, object, ref, rootOf } from "./support.js";

/*
 * A schema is grown from a tree of cases. Each case is picked by a property of its own: `t3` is `yes` or `no`.
 * The test reads the printed page as a reader would, and compares what it says with the validator's verdict.
 */

const NAMES = ["a", "b", "c"];
const VALUES = [undefined, 1, 4, 7, "x", "y", "long"];

const property = fc.oneof(
  fc.record(
    {
      type: fc.constant("integer"),
      minimum: fc.constantFrom(0, 3),
      maximum: fc.constantFrom(5, 9),
      default: fc.constant(4),
    },
    { requiredKeys: ["type"] },
  ),
  fc.record({ type: fc.constant("string"), maxLength: fc.constantFrom(2, 6) }, { requiredKeys: ["type"] }),
  fc.record({ enum: fc.subarray(["x", "y", "long"], { minLength: 1 }) }),
);
const FORMS = ["if", "if by reference", "if and else", "oneOf", "anyOf", "dependentSchemas"];
const treeOf = (depth) =>
  fc.record({
    properties: fc.dictionary(fc.constantFrom(...NAMES), property, { maxKeys: 2, noNullPrototype: true }),
    required: fc.subarray(NAMES, { maxLength: 1 }),
    splits:
      depth === 0
        ? fc.constant([])
        : fc.array(fc.tuple(fc.constantFrom(...FORMS), treeOf(depth - 1), treeOf(depth - 1)), {
            minLength: depth - 1,
            maxLength: depth,
          }),
  });

/** The schema, its tags, and each default with the tags' values under which it applies. */
function grow(tree) {
  const [$defs, tags, defaults] = [{}, [], []];
  const schemaOf = ({ properties, required, splits }, picks, tag = {}) => {
    for (const [name, { default: value }] of Object.entries(properties))
      if (value !== undefined) defaults.push({ name, picks });
    const allOf = splits.map(([form, yes, no]) => {
      const name = `t${tags.length}`;
      tags.push(name);
      const is = (value) => ({ [name]: { const: value } });
      const under = (value, inner, own) => schemaOf(inner, { ...picks, [name]: value }, own);
      if (form.endsWith("Of")) return { [form]: [under("yes", yes, is("yes")), under("no", no, is("no"))] };
      const then = under("yes", yes);
      if (form === "dependentSchemas") return { dependentSchemas: { [`${name}on`]: then } };
      const test = { properties: is("yes"), required: [name] };
      if (form === "if and else") return { if: test, then, else: under("no", no) };
      if (form === "if") return { if: test, then };
      $defs[name] = then;
      return { if: test, then: ref(name) };
    });
    return { properties: { ...tag, ...properties }, required, ...(allOf.length > 0 && { allOf }) };
  };
  return { schema: { title: "Root", type: "object", ...schemaOf(tree, {}), $defs }, tags, defaults };
}

/** Values for all the tags: "yes" wherever `isYes` says so. */
const tagged = (tags, isYes) =>
  Object.fromEntries(
    tags.flatMap((tag, at) =>
      isYes(tag, at)
        ? [
            [tag, "yes"],
            [`${tag}on`, true],
          ]
        : [[tag, "no"]],
    ),
  );

/** Whether words such as "when `t0` is `yes` and `t1on` is present, or when …" hold for a value. */
function holds(words, value) {
  const clauseHolds = (clause) => {
    const [, name, verb, rest] = /`(\w+)` (is not|is) (.*)/.exec(clause) ?? assert.fail(clause);
    return rest === "present" ? name in value : rest.includes(`\`${value[name]}\``) === (verb === "is");
  };
  return words.split(", or ").some((one) => one.split(" and ").every(clauseHolds));
}

/** The rows of the root's tables that apply to a value, by the headings above them. */
function rowsFor(page, value) {
  const [shared, ...cases] = page.split("\n## Definitions")[0].split("\n## ");
  return [shared, ...cases.filter((text) => holds(text.split("\n")[0], value))]
    .flatMap((text) => text.match(/^\| `[abc]` .*/gm) ?? [])
    .map((line) => line.split("|").map((cell) => cell.trim()))
    .map(([, name, type, required, limits]) => ({ name: name.slice(1, -1), type, required, limits }));
}

function allows({ name, type, required, limits }, object) {
  const value = object[name];
  if (value === undefined) return required === "No" || (required !== "Yes" && !holds(required, object));
  const number = (pattern) => Number(pattern.exec(limits)?.[1] ?? Number.NaN);
  const listed = /(?:one of|always) ([^;]*)/i.exec(limits)?.[1];
  if (type !== "any" && type !== (typeof value === "number" ? "integer" : "string")) return false;
  if (listed !== undefined && !listed.includes(`\`${value}\``)) return false;
  if (typeof value === "string") return !(value.length > number(/at most (\d+) char/i));
  return !(value < number(/(?:from|at least) (\d+)/i) || value > number(/(?:to|at most) (\d+)/i));
}

const objects = fc
  .sample(fc.tuple(...NAMES.map(() => fc.constantFrom(...VALUES))), { seed: 3, numRuns: 40 })
  .map((values) =>
    JSON.parse(JSON.stringify(Object.fromEntries(NAMES.map((name, at) => [name, values[at]])))),
  );
const valuesFor = (tags) =>
  objects.map((one, index) => ({ ...one, ...tagged(tags, (_, at) => (index >> (at % 5)) % 2 === 1) }));
const pageOf = (root) =>
  referenceFiles([root], outputNames(["thing.json"]), layouts).get("reference/thing.md");

test("a reader who follows the page's cases gets the validator's verdict, and finds each default", () => {
  const verdicts = new Set();
  fc.assert(
    fc.property(treeOf(2), (tree) => {
      const { schema, tags, defaults } = grow(tree);
      const root = rootOf(schema);
      const page = pageOf(root);
      for (const value of valuesFor(tags)) {
        const byPage = rowsFor(page, value).every((row) => allows(row, value));
        assert.equal(byPage, isValid(root, value), `${JSON.stringify(value)}\n${page}`);
        verdicts.add(byPage);
      }
      for (const { name, picks } of defaults) {
        const rows = rowsFor(
          page,
          tagged(tags, (tag) => picks[tag] === "yes"),
        );
        assert.ok(
          rows.some((row) => row.name === name && /default `4`/i.test(row.limits)),
          page,
        );
      }
    }),
    seeded(15, 60),
  );
  assert.equal(verdicts.size, 2);
});

test("the types of such schemas accept every valid sample, open or closed", async () => {
  const sources = new Map();
  let count = 0;
  for (const [index, tree] of fc.sample(treeOf(2), seeded(16, 40)).entries()) {
    const { schema, tags } = grow(tree);
    for (const tag of tags) Object.assign(schema.properties, { [tag]: true, [`${tag}on`]: true });
    const root = rootOf({ ...schema, unevaluatedProperties: index % 4 === 0 });
    const valid = valuesFor(tags).filter((value) => isValid(root, value));
    const lines = valid.map((value, at) => `export const value${at}: Root = ${JSON.stringify(value)};`);
    count += valid.length;
    sources.set(`/${index}.ts`, [await typesBlock(root, layouts), ...lines].join("\n"));
  }
  assert.ok(count > 20);
  const [failure] = compilerErrors(sources);
  assert.equal(failure, undefined, `${failure?.[1]}\n${sources.get(failure?.[0])}`);
});

const only = (name, schema) => object({ [name]: schema }, { required: [name] });
const gauge = object(
  { kind: { enum: ["dial", "note"] } },
  {
    if: only("kind", { const: "dial" }),
    then: { oneOf: [only("above", { type: "number" }), only("below", { type: "number" })] },
    unevaluatedProperties: false,
  },
);

test("a union under `then` is on the page, in a table and in the type", async () => {
  const root = rootOf(gauge);
  assert.match(pageOf(root), /^## When `kind` is `dial`\n\nExactly one of `above` or `below`\.$/m);
  assert.match(pageOf(root), /No other properties, except those of a case that applies/);
  assert.match(
    fieldsTable(root, layouts),
    /^\| `above` \| number \| When `kind` is `dial`, unless `below` is present \| Applies when `kind` is `dial` \|/m,
  );
  assert.match(await typesBlock(root, layouts), /above\?: number;\n\s+below\?: number;/);
});

for (const [schema, words] of [
  [{ allOf: [{ oneOf: [{ type: "number" }, { type: "string" }] }, { type: "string" }] }, "| `a` | string |"],
  [{ oneOf: [{ required: ["b"] }, { required: ["c", "d"] }] }, "Exactly one of `b` or `c` with `d`"],
  [{ not: { required: ["b", "c"] } }, "Must not have `b` and `c` together"],
  [{ not: { minimum: 3 } }, 'Must not fit `{"minimum": 3}`'],
  [{ contains: { required: ["b"] } }, 'Some item: fits `{"required": ["b"]}`'],
  [
    { if: { minLength: 3 }, then: { pattern: "^b" } },
    "Matches `^b` when the value has a length of at least 3",
  ],
  [{ items: { items: { items: { items: { maximum: 3 } } } } }, 'fits `{"items": {"maximum": 3}}`'],
  [
    { oneOf: [{ minimum: 1 }, { maximum: 0 }], anyOf: [{ multipleOf: 2 }] },
    '`{"anyOf": [{"multipleOf": 2}]}`',
  ],
  [{ anyOf: [{ type: "number" }, { type: "string", deprecated: true }] }, "deprecated"],
  [{ oneOf: [object({ b: true }), object({ c: true }, { deprecated: true })] }, "Deprecated in variant `2`"],
  [{ enum: ["b"], "x-enum-labels": ["Bee"], example: "b" }, "`b` (Bee)<br />For example `b`"],
]) {
  test(`a page does not leave out ${JSON.stringify(schema)}`, () => {
    const page = pageOf(rootOf(object({ a: schema })));
    assert.ok(page.includes(words), page);
  });
}

test("a case shows that the object itself refuses its property", () => {
  const page = pageOf(
    rootOf({ ...gauge, then: only("above", { type: "number" }), additionalProperties: false }),
  );
  assert.match(page, /^\| `above` \| nothing \| Yes \| Not allowed \|/m);
});

test("what a nested case asks of a definition's property has a row", () => {
  const inner = object(
    { gauge: ref("gauge") },
    { dependentSchemas: { wet: object({ gauge: object({ kind: { const: "dial" } }) }) } },
  );
  assert.match(
    pageOf(rootOf(object({ a: inner }, { $defs: { gauge } }))),
    /^\| `a\.gauge\.kind` \| string \| No \| Always `dial`; applies when `wet` is present \|/m,
  );
});

test("a project's layout that does not print `cases` still gets their rows", () => {
  const own = layoutsWith({ "layouts/section.hbs": "{{> fields}}" });
  const page = referenceFiles([rootOf(gauge)], outputNames(["thing.json"]), own).get("reference/thing.md");
  assert.match(page, /^\| `below` \| number \| When `kind` is `dial`, unless `above` is present/m);
});

test("cases that are too many to open get a warning at their line", () => {
  const level = (at) => ({
    dependentSchemas: { [`a${at}`]: ref(`n${at + 1}`), [`b${at}`]: ref(`n${at + 1}`) },
  });
  const levels = Array.from({ length: 10 }, (_, at) => [`n${at}`, at < 9 ? level(at) : { required: ["z"] }]);
  const schema = JSON.stringify({ type: "object", ...level(-1), $defs: Object.fromEntries(levels) }, null, 2);
  const findings = [];
  referenceFiles([rootOf(schema)], outputNames(["thing.json"]), layouts, findings);
  assert.equal(findings[0].code, "content-omitted");
  assert.match(schema.split("\n")[findings[0].line - 1], /"[ab]\d+": \{/);
});

test("a file that is named for its version has its folder in its title", () => {
  const file = "GaugeRead/1.0.0.json";
  const [page] = referenceFiles([rootOf(gauge, file)], outputNames([file]), layouts).values();
  assert.equal(page.split("\n")[0], "# GaugeRead 1.0.0");
});

test("the only branch for objects is no case, unless another branch accepts any object", () => {
  const pageWith = (other) => pageOf(rootOf({ anyOf: [only("b", { type: "number" }), other] }));
  assert.match(
    pageWith({ type: "null" }),
    /^Type: object or null\.\n\n.*\n.*\n\| `b` \| number \| Yes \| {2}\|/m,
  );
  assert.match(pageWith({ type: "object" }), /^## In variant `1`\n\nNeeds `b`\.$/m);
});
