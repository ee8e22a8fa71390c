/** In each case the keyword alone makes the difference: without it, the schema would accept `invalid` too. */

const text = { type: "string" };
const number = { type: "number" };
const OLD = ["04", "06", "07"];
const NEW = ["2019-09", "2020-12"];
const FROM_06 = ["06", "07", ...NEW];
const FROM_07 = ["07", ...NEW];
export const ALL = [...OLD, ...NEW];
const TO_2019 = [...OLD, "2019-09"];

/**
 * The keyword, the drafts of the case, the schema, a valid value and an invalid one. The drafts are written out
 * and not taken from the vocabulary, so that a mistake there shows.
 */
export const CONSTRAINT_CASES = [
  ["type", ALL, { type: ["integer", "null"] }, 7, 7.5],
  ["enum", ALL, { enum: ["gas", { wood: 1 }] }, { wood: 1 }, { wood: 2 }],
  ["const", FROM_06, { const: [0] }, [0], [false]],
  ["multipleOf", ALL, { multipleOf: 0.05 }, 1.15, 1.16],
  ["minimum", ALL, { minimum: 600 }, 600, 599],
  ["maximum", ALL, { maximum: 1300 }, 1300, 1301],
  ["exclusiveMinimum", ["04"], { minimum: 600, exclusiveMinimum: true }, 601, 600],
  ["exclusiveMaximum", ["04"], { maximum: 1300, exclusiveMaximum: true }, 1299, 1300],
  ["exclusiveMinimum", FROM_06, { exclusiveMinimum: 600 }, 601, 600],
  ["exclusiveMaximum", FROM_06, { exclusiveMaximum: 1300 }, 1299, 1300],
  ["minLength", ALL, { minLength: 4 }, "kiln", "🔥🔥🔥"],
  ["maxLength", ALL, { maxLength: 3 }, "🔥🔥🔥", "kiln"],
  ["pattern", ALL, { pattern: "il+n" }, "a kiln", "an oven"],
  ["format", ALL, { format: "ipv4" }, "192.0.2.7", "192.0.2"],

  ["minItems", ALL, { minItems: 2 }, ["cup", "jug"], ["cup"]],
  ["maxItems", ALL, { maxItems: 1 }, ["cup"], ["cup", "jug"]],
  ["uniqueItems", ALL, { uniqueItems: true }, [{ cup: 1 }, { cup: 2 }], [{ cup: 1 }, { cup: 1 }]],
  ["items", ALL, { items: text }, ["cup", "jug"], ["cup", 4]],
  ["items", TO_2019, { items: [text, number] }, ["cup", 4, null], ["cup", "jug"]],
  ["items", ["2020-12"], { prefixItems: [text], items: number }, ["cup", 4], ["cup", "jug"]],
  ["prefixItems", ["2020-12"], { prefixItems: [text, number] }, ["cup", 4, null], ["cup", "jug"]],
  ["additionalItems", TO_2019, { items: [text], additionalItems: number }, ["cup", 4], ["cup", "jug"]],
  ["contains", FROM_06, { contains: text }, [4, "cup"], [4, 5]],
  ["minContains", NEW, { contains: text, minContains: 2 }, ["cup", 4, "jug"], ["cup", 4]],
  ["maxContains", NEW, { contains: text, maxContains: 1 }, ["cup", 4], ["cup", 4, "jug"]],
  [
    "unevaluatedItems",
    ["2019-09"],
    { allOf: [{ items: [text] }], unevaluatedItems: number },
    ["cup", 4],
    ["cup", "jug"],
  ],
  ["unevaluatedItems", ["2020-12"], { contains: text, unevaluatedItems: number }, [4, "cup"], [null, "cup"]],

  ["minProperties", ALL, { minProperties: 1 }, { heat: 9 }, {}],
  ["maxProperties", ALL, { maxProperties: 1 }, { heat: 9 }, { heat: 9, fuel: "gas" }],
  ["required", ALL, { required: ["heat"] }, { heat: null }, { fuel: "gas" }],
  ["properties", ALL, { properties: { heat: number } }, { heat: 9, fuel: "gas" }, { heat: "high" }],
  ["patternProperties", ALL, { patternProperties: { _cm$: number } }, { top_cm: 9, top: "" }, { top_cm: "" }],
  [
    "additionalProperties",
    ALL,
    { properties: { fuel: {} }, additionalProperties: number },
    { fuel: "gas", heat: 9 },
    { heat: "high" },
  ],
  ["propertyNames", FROM_06, { propertyNames: { enum: ["heat"] } }, { heat: 9 }, { fuel: "heat" }],
  ["dependencies", OLD, { dependencies: { glaze: ["heat"] } }, { fuel: "gas" }, { glaze: "tin" }],
  [
    "dependencies",
    OLD,
    { dependencies: { glaze: { maxProperties: 1 } } },
    { a: 1, b: 2 },
    { glaze: 1, b: 2 },
  ],
  ["dependentRequired", NEW, { dependentRequired: { glaze: ["heat"] } }, { fuel: "gas" }, { glaze: "tin" }],
  [
    "dependentSchemas",
    NEW,
    { dependentSchemas: { glaze: { maxProperties: 1 } } },
    { a: 1, b: 2 },
    { glaze: 1, b: 2 },
  ],
  [
    "unevaluatedProperties",
    NEW,
    { allOf: [{ properties: { heat: {} } }], unevaluatedProperties: false },
    { heat: 9 },
    { fuel: "gas" },
  ],

  ["allOf", ALL, { allOf: [{ minimum: 10 }, { maximum: 20 }] }, 15, 25],
  ["anyOf", ALL, { anyOf: [{ multipleOf: 4 }, { multipleOf: 6 }] }, 12, 10],
  ["oneOf", ALL, { oneOf: [{ multipleOf: 4 }, { multipleOf: 6 }] }, 8, 12],
  ["not", ALL, { not: text }, 4, "cup"],
  ["if", FROM_07, { if: text, then: { minLength: 4 }, else: number }, "kiln", "cup"],
  ["then", FROM_07, { if: text, then: { enum: ["kiln"] } }, 4, "cup"],
  ["else", FROM_07, { if: text, else: number }, "cup", null],

  ["$ref", ALL, { $ref: "#/definitions/heat", definitions: { heat: number } }, 9, "high"],
  ["$recursiveRef", ["2019-09"], { maxItems: 1, items: { $recursiveRef: "#" } }, [[1]], [[1, 2]]],
  ["$dynamicRef", ["2020-12"], { maxItems: 1, items: { $dynamicRef: "#" } }, [[1]], [[1, 2]]],
];

/** A list of lists whose outer schema limits the length. Only a dynamic anchor carries the limit to the inner lists. */
const nestedLists = (anchor, reference) => ({
  ...anchor,
  maxItems: 1,
  allOf: [{ $id: "urn:kiln:list", ...anchor, items: reference }],
});

/** Keywords that name a schema or its draft. Where they have no effect, the two values get the same answer. */
export const CORE_CASES = [
  [
    "$schema",
    NEW,
    { $schema: "http://json-schema.org/draft-07/schema#", dependencies: { glaze: ["heat"] } },
    {},
    { glaze: "tin" },
  ],
  [
    "$schema",
    OLD,
    { $schema: "https://json-schema.org/draft/2019-09/schema", items: [text], unevaluatedItems: false },
    ["cup"],
    ["cup", 4],
  ],
  [
    "id",
    ["04"],
    { items: { $ref: "urn:kiln:heat" }, anyOf: [{}, { id: "urn:kiln:heat", ...number }] },
    [9],
    ["high"],
  ],
  [
    "$id",
    FROM_06,
    { items: { $ref: "urn:kiln:heat" }, anyOf: [{}, { $id: "urn:kiln:heat", ...number }] },
    [9],
    ["high"],
  ],
  ["$anchor", NEW, { items: { $ref: "#heat" }, anyOf: [{}, { $anchor: "heat", ...number }] }, [9], ["high"]],
  [
    "$recursiveAnchor",
    ["2019-09"],
    nestedLists({ $recursiveAnchor: true }, { $recursiveRef: "#" }),
    [[1]],
    [[1, 2]],
  ],
  [
    "$dynamicAnchor",
    ["2020-12"],
    nestedLists({ $dynamicAnchor: "list" }, { $dynamicRef: "#list" }),
    [[1]],
    [[1, 2]],
  ],
  // A pointer reaches any key, but an id is found only where subschemas are known to stand.
  ...["definitions", "$defs"].flatMap((keyword) => [
    [
      keyword,
      ["04"],
      { items: { $ref: "urn:kiln:heat" }, [keyword]: { a: { id: "urn:kiln:heat", ...number } } },
      [9],
      ["high"],
    ],
    [
      keyword,
      FROM_06,
      { items: { $ref: "urn:kiln:heat" }, [keyword]: { a: { $id: "urn:kiln:heat", ...number } } },
      [9],
      ["high"],
    ],
  ]),
];

/** The keyword, its drafts and a value for it. None of them has a say in what is valid. */
export const ANNOTATION_CASES = [
  ["title", ALL, "Kiln"],
  ["description", ALL, "An oven for clay."],
  ["default", ALL, 900],
  ["examples", ALL, [900]],
  ["$comment", ALL, "Check the limit."],
  ["readOnly", ALL, true],
  ["writeOnly", ALL, true],
  ["deprecated", ALL, true],
  ["contentMediaType", ALL, "application/json"],
  ["contentEncoding", ALL, "base64"],
  ["contentSchema", NEW, number],
];
