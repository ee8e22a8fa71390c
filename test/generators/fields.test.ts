import assert from "node:assert/strict";
import { test } from "node:test";
import { enumTable, fieldsTable } from "../../src/generators/index.js";
import { shapeOf } from "../../src/schema/shape-of.js";
import { depot, emptyRegion } from "../support/parcel.js";
import { count, layouts, object, ref, rootOf, rootsOf, text } from "./support.js";

const cellsOf = (table, column) =>
  table
    .split("\n")
    .slice(2)
    .map((row) => row.split("|")[column].trim());
const pathsOf = (root) => cellsOf(fieldsTable(root, layouts), 1).map((cell) => cell.slice(1, -1));
const constraintsOf = (schema) => cellsOf(fieldsTable(rootOf(schema), layouts), 4);

test("a definition of the same file is opened where it is first used", () => {
  const [root] = rootsOf({
    "kiln.json": object(
      { shelves: { items: ref("shelf") }, spare: ref("shelf"), maker: { $ref: "maker.json" } },
      { $defs: { shelf: object({ width: count }) } },
    ),
    "maker.json": object({ town: text }),
  });
  assert.deepEqual(pathsOf(root), ["shelves", "shelves[].width", "spare", "maker"]);
});

test("recursion ends, through the root and through variants", () => {
  const operand = () => ({ oneOf: [ref("sum"), ref("digit")] });
  const $defs = { sum: object({ left: operand() }), digit: object({ value: count }) };
  const root = rootOf(object({ parent: { $ref: "#" }, term: operand() }, { $defs }));
  assert.deepEqual(pathsOf(root), ["parent", "term", "term.left", "term.value"]);
});

test("recursion ends through a reference under `then`", () => {
  const parts = { type: "array", items: { if: { type: "object" }, then: { $ref: "#" }, else: text } };
  assert.deepEqual(pathsOf(rootOf(object({ name: text, parts }))), [
    "name",
    "parts",
    "parts[].name",
    "parts[].parts",
  ]);
});

test("a union inside a union gives each property one row", () => {
  const $defs = { solid: { oneOf: [object({ side: count }), object({ radius: count })] } };
  const form = { oneOf: [object({ length: count }), ref("solid")] };
  assert.deepEqual(pathsOf(rootOf({ ...form, $defs })), ["length", "side", "radius"]);
  assert.deepEqual(pathsOf(rootOf(object({ a: form }, { $defs }))), ["a", "a.length", "a.side", "a.radius"]);
});

test("a long chain of objects is cut", () => {
  const links = Array.from({ length: 50 }, (_, at) => [
    `n${at}`,
    object({ a: at < 49 ? ref(`n${at + 1}`) : text }),
  ]);
  const root = rootOf(object({ a: ref("n0") }, { $defs: Object.fromEntries(links) }));
  assert.equal(pathsOf(root).at(-1), "a.a.a.a.a");
});

test("`flat` names definitions without opening them", async () => {
  const project = depot(emptyRegion("fields parcel"), { "docs/flat.md": emptyRegion("fields parcel flat") });
  await project.run(["generate"]);
  assert.match(project.read("docs/parcels.md"), /`stops\[\]\.town`/);
  assert.match(project.read("docs/flat.md"), /`stops` .*\n\n/);
});

test("a property that must be absent says when", () => {
  const schema = object(
    { fuel: { enum: ["gas", "wood"] }, flue: text, watts: count, amps: count },
    JSON.parse(`{
      "if": { "properties": { "fuel": { "const": "gas" } }, "required": ["fuel"] },
      "then": { "not": { "required": ["flue"] } },
      "not": { "required": ["watts", "amps"] }
    }`),
  );
  assert.deepEqual(constraintsOf(schema).slice(1), [
    "Not allowed when `fuel` is `gas`",
    "Not allowed together with `amps`",
    "Not allowed together with `watts`",
  ]);
});

test("one value or a list of them names each value once", () => {
  const glaze = { enum: ["ash", "tin"], "x-enum-descriptions": ["From wood.", "White."] };
  const schema = { oneOf: [glaze, { type: "array", items: glaze }] };
  assert.deepEqual(cellsOf(enumTable(rootOf(schema), layouts), 2), ["From wood.", "White."]);
  assert.deepEqual(constraintsOf(object({ schema })), [
    "As string: one of `ash`, `tin`; as array: each item: one of `ash`, `tin`",
  ]);
});

test("a shape leaves out the links of a chain of bare references", () => {
  const links = Array.from({ length: 50 }, (_, at) => [`n${at}`, at < 49 ? ref(`n${at + 1}`) : count]);
  const shape = shapeOf(rootOf({ ...ref("n0"), $defs: Object.fromEntries(links) }));
  assert.deepEqual(
    shape.nodes.map(({ pointer }) => pointer),
    ["", "/$defs/n0", "/$defs/n49"],
  );
  assert.deepEqual([shape.definition.pointer, shape.types], ["/$defs/n0", ["integer"]]);
});

test("a definition is opened nearest the top", () => {
  const $defs = { shelf: object({ width: count }) };
  const root = rootOf(object({ store: object({ spare: ref("shelf") }), shelf: ref("shelf") }, { $defs }));
  assert.deepEqual(pathsOf(root), ["store", "store.spare", "shelf", "shelf.width"]);
});

test("`contains` is worded with its count, and a definition's values of any type are listed", () => {
  const properties = { cones: { contains: count, minContains: 2 }, vent: ref("vent") };
  assert.deepEqual(constraintsOf(object(properties, { $defs: { vent: { enum: ["shut", []] } } })), [
    "At least 2 items: integer",
    "One of `shut`, `[]`",
  ]);
});
