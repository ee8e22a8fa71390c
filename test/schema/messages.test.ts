import assert from "node:assert/strict";
import { test } from "node:test";
import { faultsOf, pointersOf } from "./support.js";

const said = (schema, value) => faultsOf(schema, value).map(({ message, hint }) => `${message} ${hint}`);

const method = (kind, field) => ({
  type: "object",
  required: ["kind", field],
  properties: {
    version: { const: 1 },
    kind: { const: kind },
    [field]: { type: "string" },
    speed: { enum: ["slow", "fast"] },
  },
  additionalProperties: false,
});
const delivery = {
  oneOf: [method("post", "address"), method("email", "mailbox"), { $ref: "#/$defs/pickup" }],
  $defs: { pickup: method("pickup", "shop") },
};

test("a fault names the place, the value, what was wanted and what to do", () => {
  const schema = { properties: { rows: { items: { properties: { size: { type: "integer" } } } } } };
  assert.deepEqual(faultsOf(schema, { rows: [{ size: "4" }] }), [
    {
      code: "data-invalid",
      pointer: "/rows/0/size",
      message: '"rows[0].size" must be an integer, but it is the string "4".',
      expected: "an integer",
      found: '"4"',
      hint: "Write 4 without quotes.",
    },
  ]);
});

for (const [title, value, expected] of [
  ["a wrong member", { kind: "pickup", shop: 7 }, /^"shop" must be a string/],
  [
    "a misspelt tag",
    { kind: "emial", mailbox: "a" },
    /one of "post", "email" or "pickup".*Did you mean "email"\?/,
  ],
  [
    "a tag that fits nothing",
    { version: 1, kind: "drone" },
    /^"kind" must be one of "post", "email" or "pickup"/,
  ],
  ["a missing tag", { shop: "a" }, /"kind" is missing/],
  ["an empty object", {}, /"kind" is missing/],
  ["a missing member", { kind: "email" }, /"mailbox" is missing/],
  [
    "a misspelt required key",
    { kind: "post", adress: "a" },
    /"adress" is not allowed\. Did you mean "address"\?/,
  ],
  [
    "a wrong shared enum",
    { kind: "email", mailbox: "a", speed: "warp" },
    /^"speed" must be "slow" or "fast"/,
  ],
  ["the wrong type", "post", /must be an object, but it is the string "post"/],
]) {
  test(`${title} under oneOf is one finding`, () => {
    const messages = said(delivery, value);
    assert.equal(messages.length, 1, messages.join("\n"));
    assert.match(messages[0], expected);
  });
}

const column = (type, formats) => ({
  properties: { type: { const: type }, ...(formats && { format: { enum: formats } }) },
});

for (const [title, oneOf, value] of [
  [
    "no branch allows",
    [column("text", ["plain"]), column("date"), column("flag")],
    { type: "x", format: "y" },
  ],
  [
    "other branches allow",
    [column("text", ["plain", "mail"]), column("date", ["plain", "iso"]), column("flag", ["plain"])],
    { type: "x", format: "iso" },
  ],
  [
    "every branch refuses, and that comes first",
    [column("text", ["plain", "mail"]), column("date", ["plain", "iso"]), column("flag", ["plain", "bit"])],
    { format: "y", type: "x" },
  ],
]) {
  test(`a wrong tag lists every branch, beside a value that ${title}`, () => {
    assert.match(said({ oneOf }, value).join(), /"type" must be one of "text", "date" or "flag"/);
  });
}

test("a wrong second tag lists only the branches that the first one chose", () => {
  const oneOf = [column("text", ["plain"]), column("text", ["mail"]), column("date", ["iso"])];
  assert.match(said({ oneOf }, { type: "text", format: "y" }).join(), /^"format" must be "plain" or "mail",/);
});

test("two mistakes in the intended branch are two findings", () => {
  assert.deepEqual(pointersOf(delivery, { kind: "pikup", shop: 7 }), ["/kind", "/shop"]);
});

test("branches without a tag are told apart by their properties and types", () => {
  const schema = {
    anyOf: [
      { type: "string" },
      { properties: { url: { type: "string" } }, required: ["url"] },
      { properties: { path: { type: "string" } }, required: ["path"] },
    ],
  };
  assert.deepEqual(pointersOf(schema, { path: 1 }), ["/path"]);
  assert.deepEqual(said(schema, {}), ['The object must have "url" or "path". Add one of them.']);
});

test("alternatives for a scalar are said together", () => {
  assert.match(
    said({ oneOf: [{ const: "low" }, { const: "high" }] }, "hihg").join(),
    /"low" or "high".*Did you mean "high"/,
  );
  assert.match(
    said({ anyOf: [{ format: "date" }, { const: "never" }] }, "soon").join(),
    /"never" or a valid date/,
  );
  assert.match(
    said({ anyOf: [{ type: "null" }, { type: "integer", minimum: 1 }] }, 0).join(),
    /^The value must be at least 1/,
  );
});

test("an unwanted property is shown at its key, and a missing one at its object", () => {
  const faults = faultsOf(
    { required: ["id"], properties: { old: false }, propertyNames: { maxLength: 3 } },
    { old: 1, long: 2 },
  );
  assert.deepEqual(
    faults.map(({ pointer, atKey, missing }) => [pointer, atKey, missing]),
    [
      ["", undefined, "id"],
      ["/old", true, undefined],
      ["/long", true, undefined],
    ],
  );
});

test("an open object's misspelt key is named in the hint", () => {
  assert.match(said({ required: ["title"] }, { titel: "a" }).join(), /rename "titel"/);
});

test("one wrong value is one finding, however many keywords it breaks", () => {
  assert.equal(said({ type: "string", enum: ["a"], allOf: [{ type: "string" }] }, 1).length, 1);
  assert.equal(said({ minLength: 3, pattern: "^a", format: "uuid" }, "b").length, 1);
  assert.equal(said({ allOf: [{ required: ["a"] }, { required: ["a"] }] }, {}).length, 1);
});

test("a wrong tag does not also lose the properties that the right one allows", () => {
  const schema = {
    properties: { kind: { enum: ["text", "number"] } },
    if: { properties: { kind: { const: "text" } } },
    then: { properties: { width: true } },
    unevaluatedProperties: false,
  };
  assert.deepEqual(pointersOf(schema, { kind: "txet", width: 1, other: 1 }), ["/kind", "/other"]);
  assert.deepEqual(pointersOf(schema, { kind: "number", width: 1 }), ["/width"]);
});

test("a property that is unevaluated because of its own value is reported for that value", () => {
  const range = { properties: { between: { items: { type: "number" } }, inclusive: true } };
  const schema = { anyOf: [range, { properties: { exactly: true } }], unevaluatedProperties: false };
  assert.deepEqual(pointersOf(schema, { between: [1, "many"], inclusive: true }), ["/between/1"]);
});

test("failures that explain each other away are still reported", () => {
  const schema = {
    required: ["tag"],
    properties: { tag: true },
    if: { required: ["tag"] },
    then: { properties: { tags: true } },
    unevaluatedProperties: false,
  };
  assert.deepEqual(pointersOf(schema, { tags: 1 }), ["", "/tags"]);
});

test("the inside of a value of the wrong type is not reported", () => {
  assert.deepEqual(pointersOf({ type: "string", items: { type: "string" } }, [1, 2]), [""]);
});

test("properties that exclude each other are named", () => {
  assert.match(
    said({ oneOf: [{ required: ["a"] }, { required: ["b"] }] }, { a: 1, b: 1 }).join(),
    /only one of "a" and "b"/,
  );
  assert.match(
    said({ not: { required: ["a", "b"] } }, { a: 1, b: 1 }).join(),
    /"b" is not allowed together with "a"/,
  );
  assert.match(
    said({ dependentRequired: { a: ["b"] } }, { a: 1 }).join(),
    /"b" is missing, and "a" needs it/,
  );
});
