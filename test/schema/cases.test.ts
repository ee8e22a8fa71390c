import assert from "node:assert/strict";
import { test } from "node:test";
import { fieldsOf } from "../../src/generators/reference/fields.js";
import { MOST_CASES, shapeOf } from "../../src/schema/shape-of.js";
import { count, object, ref, rootOf, text } from "../generators/support.js";

const shape = (schema) => shapeOf(rootOf(schema));
const names = ({ properties }) => properties.map(({ name }) => name).join();
const having = (name) => object({ [name]: text }, { required: [name] });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

test("a shape without a union is its own only case", () => {
  for (const one of [shape(text), shape(having("a"))]) {
    assert.equal(one.cases.length, 1);
    assert.equal(one.cases[0], one);
  }
});

test("nested unions are flattened in the order written, each case with what stands around it", () => {
  const { cases } = shape({ ...having("id"), oneOf: [{ anyOf: [having("a"), having("b")] }, having("c")] });
  assert.deepEqual(cases.map(names), ["id,a", "id,b", "id,c"]);
});

test("unions side by side give every combination", () => {
  const { cases } = shape({ oneOf: [having("a"), having("b")], anyOf: [having("c"), having("d")] });
  assert.deepEqual(cases.map(names), ["a,c", "a,d", "b,c", "b,d"]);
});

test("depth alone is no limit, for cases or for rows", () => {
  const nested = (depth) =>
    depth === 12 ? having("last") : { oneOf: [having(`p${depth}`), nested(depth + 1)] };
  const deep = shape(nested(0));
  const expected = [...times(12, (depth) => `p${depth}`), "last"];
  assert.deepEqual(deep.cases.map(names), expected);
  assert.deepEqual(
    fieldsOf(deep, true).map(({ name }) => name),
    expected,
  );
});

test("one long union is opened whole, and so is a union inside it", () => {
  const branches = times(MOST_CASES * 2, (index) => having(`p${index}`));
  const { cases } = shape({ oneOf: [...branches, { oneOf: [having("a"), having("b")] }] });
  assert.equal(cases.length, MOST_CASES * 2 + 2);
  assert.ok(cases.every(({ isWidened }) => !isWidened));
});

test("a union that holds itself ends", () => {
  const { cases } = shape({ ...ref("loop"), $defs: { loop: { anyOf: [count, ref("loop")] } } });
  assert.equal(cases.length, 2);
});

test("past the limit a case is widened, and keeps every property of the unions that it does not open", () => {
  const unions = times(20, (index) => ({ oneOf: [having(`a${index}`), having(`b${index}`)] }));
  const product = shape({ allOf: unions, unevaluatedProperties: false });
  assert.equal(product.cases.length, MOST_CASES);
  const [first] = product.cases;
  assert.deepEqual([first.isWidened, first.branches, first.additionalProperties], [true, [], true]);
  const last = first.properties.find(({ name }) => name === "b19");
  assert.deepEqual(
    [last.required, last.requiredWhen, last.shape.types],
    [false, ["in some variants"], ["string"]],
  );
  assert.equal(new Set(fieldsOf(product, true).map(({ name }) => name)).size, 40);
});
