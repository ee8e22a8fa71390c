import assert from "node:assert/strict";
import { test } from "node:test";
import { format } from "prettier";
import { typesBlock, typesDifference } from "../../src/generators/index.js";
import { outputNames } from "../../src/generators/names.js";
import { typeFiles } from "../../src/generators/types/modules.js";
import { closed, compilerErrors, count, layouts, object, ref, rootOf, rootsOf, text } from "./support.js";

const typesOf = (schema, file) => typesBlock(rootOf(schema, file), layouts);
const declaredIn = (code) =>
  Array.from(code.matchAll(/^export (?:interface|type) ([^\s{]+)/gm), (match) => match[1]);

const kiln = closed(
  {
    fuel: {
      enum: ["gas", "wood"],
      description: "What it burns.",
      "x-enum-descriptions": { gas: "Piped in." },
    },
    shelves: { type: "array", items: closed({ "load-kg": { type: ["number", "null"], default: 5 } }) },
    cone: { ...ref("cone"), deprecated: true },
    notes: { type: "object", additionalProperties: text },
    404: { const: 1e21 },
    owner: { oneOf: [closed({ name: { const: `it's "mine"` } }), closed({ id: count })] },
  },
  {
    description: "A kiln.",
    required: ["fuel"],
    dependentRequired: { notes: ["cone"] },
    $defs: { cone: count },
  },
);

test("types are named, commented and indented", async () => {
  assert.equal(
    await typesOf(kiln, "gas-kiln.schema.json"),
    `/** A kiln. */
export interface GasKiln {
  "404"?: 1e+21;
  /**
   * What it burns.
   *
   * - \`"gas"\`: Piped in.
   */
  fuel: "gas" | "wood";
  shelves?: {
    /** @default 5 */
    "load-kg"?: number | null;
  }[];
  /**
   * Required when \`notes\` is present.
   *
   * @deprecated
   */
  cone?: Cone;
  notes?: { [key: string]: string };
  owner?:
    | {
        name?: "it's \\"mine\\"";
      }
    | {
        id?: number;
      };
}

export type Cone = number;`,
  );
});

test("awkward titles and keys give distinct, legal names", async () => {
  const $defs = {
    user: { title: "用户", ...text },
    "2fa": text,
    first: { title: "Item", ...text },
    second: { title: "Item", ...text },
    record: text,
    "a*/b": text,
    long: { title: "This title is a whole sentence, and no name", ...text },
  };
  assert.deepEqual(declaredIn(await typesOf({ $defs })), [
    "用户",
    "_2fa",
    "Item",
    "Second",
    "RecordType",
    "AB",
    "Long",
  ]);
});

test("a root that only points at its namesake is declared once", async () => {
  assert.deepEqual(declaredIn(await typesOf({ ...ref("thing"), $defs: { thing: object({ a: text }) } })), [
    "Thing",
  ]);
});

test("variants are named members of a union and extend what they share", async () => {
  const oneOf = [
    { "x-variant": "by post", required: ["street"] },
    { "x-variant": "collected", properties: { street: false } },
  ];
  const code = await typesOf(closed({ id: text, street: text }, { oneOf }));
  assert.match(code, /^export type Thing = ThingByPost \| ThingCollected;/);
  assert.match(code, /interface ThingByPost extends ThingBase \{\n {2}street: string;\n\}/);
  assert.match(code, /interface ThingCollected extends ThingBase \{\n {2}street\?: never;\n\}/);
});

test("a shared type is declared once and imported, and the index has no clash", async () => {
  const item = { $defs: { item: text } };
  const schemas = {
    "s/eu/bill.json": object({ total: { $ref: "../../lib/money.json" }, a: ref("item") }, item),
    "s/us/bill.json": object({ a: ref("item"), b: { $ref: "../eu/bill.json#/$defs/item" } }, item),
    "s/index.json": { allOf: [{ $ref: "../lib/money.json" }, object({ year: count })] },
    "lib/money.json": object({ cents: count }, { $defs: { unused: text } }),
  };
  const declared = Object.keys(schemas).slice(0, 3);
  const files = await typeFiles(rootsOf(schemas, declared), outputNames(declared), layouts);
  assert.deepEqual(Object.fromEntries(Array.from(files, ([path, code]) => [path, declaredIn(code)])), {
    "types/eu/bill.ts": ["Bill", "Item"],
    "types/us/bill.ts": ["Bill", "Item"],
    "types/index.schema.ts": ["Index"],
    "types/money.ts": ["Money"],
    "types/index.ts": [],
  });
  assert.match(files.get("types/us/bill.ts"), /import type \{ Item as EuBillItem \} from "..\/eu\/bill.js";/);
  assert.match(files.get("types/index.schema.ts"), /interface Index extends Money/);
  assert.match(
    files.get("types/index.ts"),
    /\{ Bill as EuBill, Item as EuBillItem \} from ".\/eu\/bill.js";/,
  );
  assert.deepEqual([...compilerErrors(new Map(Array.from(files, ([path, code]) => [`/${path}`, code])))], []);
});

test("deep nesting does not multiply the output", async () => {
  let schema = text;
  for (let level = 0; level < 40; level++) {
    schema = object(
      { a: { anyOf: [{ type: "array", items: schema }, count] } },
      { additionalProperties: text },
    );
  }
  assert.equal((await typesOf(schema)).match(/ a\?:/g).length, 40);
});

test("what Prettier does to types is no difference", async () => {
  const code = await typesOf({
    ...kiln,
    anyOf: [object({ a: text }), object({ b: text })],
    type: ["object", "null"],
  });
  for (const options of [
    {},
    { printWidth: 20, semi: false, singleQuote: true, useTabs: true, endOfLine: "crlf" },
    { printWidth: 500, quoteProps: "consistent", objectWrap: "collapse", bracketSpacing: false },
  ]) {
    assert.equal(typesDifference(code, await format(code, { parser: "typescript", ...options })), undefined);
  }
});

test("a changed type, mark or comment is a difference, at its place", async () => {
  const code = await typesOf(kiln);
  for (const [from, to, shown] of [
    ['"wood"', '"coal"', '"coal"'],
    ["fuel:", "fuel?:", "?"],
    ["A kiln.", "An oven.", "/** An oven. */"],
    ["Cone = number;", "Cone = number; type Mine = 1;", "type"],
    ["export type Cone = number;", "", ""],
  ]) {
    const changed = code.replace(from, to);
    const { span } = typesDifference(code, changed);
    assert.equal(changed.slice(span.start, span.end), shown);
  }
  const { expected, found } = typesDifference(code, code.replace("Piped", "Brought"));
  assert.deepEqual([expected, found], ['* - `"gas"`: Piped in.', '* - `"gas"`: Brought in.']);
});
