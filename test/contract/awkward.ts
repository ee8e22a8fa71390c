import fc from "fast-check";
import { parseMarkdown } from "../../src/markdown/remark.js";

const PIECES = [
  ...[
    "a",
    "word",
    "é",
    "😀",
    "\ud800",
    "\0",
    "\u2028",
    "\u00a0",
    "\ufeff",
    " ",
    "  ",
    "    ",
    "\t",
    "\n",
    "\n\n",
    "\r",
  ],
  ...[
    "|",
    "\\|",
    "\\",
    "`",
    "``",
    "```",
    "~~~",
    "`x`",
    "`<b>`",
    "```sh\n# x\n```",
    "\n```\n",
    "<b>",
    "</p>",
    "<!--",
    "<",
    ">",
  ],
  ...[
    "&",
    "&amp;",
    "&#10;",
    "&#x41;",
    "#",
    "# ",
    "## ",
    "*",
    "**",
    "_",
    "__a__",
    "-",
    "- ",
    "--",
    "---",
    "===",
    "1. ",
    "> ",
  ],
  ...[
    "|---|",
    ":-",
    "/",
    " / ",
    ", ",
    ",",
    "; ",
    " — ",
    ":",
    "(",
    ")",
    " (",
    "[",
    "]",
    "](",
    "[x]: y",
    "[ ] ",
    '"',
    '""',
    "'",
  ],
  ...[
    "none",
    "None.",
    "n/a",
    "null",
    "true",
    "12",
    "-1",
    "1e3",
    "[]",
    "{}",
    "{",
    "}",
    "{a}",
    "{depot}",
    "{notes}",
    "www.a.b",
  ],
  ...[
    "## STOCK TAKE",
    "### Bins",
    "**State:** FAILED",
    "Sheet: x",
    "sheet:",
    "**Notes**",
    "### Notes",
    " bins",
    "Value",
  ],
];

export const awkwardString = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 5 })
  .map((pieces) => pieces.join(""));

const NAMES = [
  "a",
  "A",
  "b",
  "id",
  "a_b",
  "a b",
  "aB",
  "",
  " ",
  "__proto__",
  "constructor",
  "1",
  "404",
  "a/b",
  "a|b",
  "**",
];
const MORE_NAMES = [
  "#",
  "a: b",
  "none",
  "result",
  "value",
  "名前",
  "x\ny",
  "<b>",
  "a (b)",
  "items",
  "items item",
  "1. a",
  "`",
];
const name = fc.constantFrom(...NAMES, ...MORE_NAMES);
const number = fc
  .oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }))
  .map((value) => value + 0);
const anyScalar = fc.oneof(awkwardString, number, fc.boolean(), fc.constant(null));
const dictionaryOf = (values) => fc.array(fc.tuple(name, values), { maxLength: 2 }).map(Object.fromEntries);
const anything = fc.oneof(anyScalar, fc.array(anyScalar, { maxLength: 2 }), dictionaryOf(anyScalar));
const typed = (schema, values) => fc.constant({ schema, values });

/** A schema with an arbitrary for its values. */
const { node } = fc.letrec((tie) => ({
  scalar: fc.oneof(
    { weight: 3, arbitrary: typed({ type: "string" }, awkwardString) },
    typed({ type: "string", contentMediaType: "text/markdown" }, awkwardString),
    typed({ type: "number" }, number),
    typed({ type: "boolean" }, fc.boolean()),
    typed({ type: ["string", "number", "boolean", "null"] }, anyScalar),
    typed({}, anything),
    fc
      .uniqueArray(anyScalar, { minLength: 1, maxLength: 3 })
      .map((choices) => ({ schema: { enum: choices }, values: fc.constantFrom(...choices) })),
  ),
  list: fc.tuple(tie("node"), fc.boolean()).map(([item, isNullable]) => ({
    schema: { type: isNullable ? ["array", "null"] : "array", items: item.schema },
    values: fc.oneof(fc.array(item.values, { maxLength: 3 }), ...(isNullable ? [fc.constant(null)] : [])),
  })),
  record: fc
    .uniqueArray(fc.tuple(name, tie("node"), fc.boolean()), { maxLength: 4, selector: ([key]) => key })
    .map((members) => ({
      schema: {
        type: "object",
        properties: Object.fromEntries(members.map(([key, { schema }]) => [key, schema])),
        required: members.filter(([, , isRequired]) => isRequired).map(([key]) => key),
      },
      values: fc
        .tuple(
          ...members.map(([, { values }, isRequired]) =>
            isRequired ? values : fc.option(values, { nil: undefined }),
          ),
        )
        .map((values) =>
          members.map(([key], index) => [key, values[index]]).filter(([, value]) => value !== undefined),
        )
        .map(Object.fromEntries),
    })),
  map: tie("node").map((member) => ({
    schema: { type: "object", additionalProperties: member.schema },
    values: dictionaryOf(member.values),
  })),
  union: fc.tuple(tie("node"), tie("node")).map((branches) => ({
    schema: { anyOf: branches.map(({ schema }) => schema) },
    values: fc.oneof(...branches.map(({ values }) => values)),
  })),
  node: fc.oneof(
    { maxDepth: 4, depthSize: "large" },
    { weight: 5, arbitrary: tie("scalar") },
    { weight: 3, arbitrary: tie("list") },
    { weight: 5, arbitrary: tie("record") },
    tie("map"),
    tie("union"),
  ),
}));

export const schemaWithValue = node.chain(({ schema, values }) => values.map((value) => ({ schema, value })));

/** The headings, tables, HTML and other structure that remark finds in a text. */
export function structureOf(markdown: string): string[] {
  const kinds = ["heading", "table", "tableRow", "tableCell", "html", "yaml", "thematicBreak", "definition"];
  const walk = (tree) => [
    ...(kinds.includes(tree.type) ? [tree.type] : []),
    ...(tree.children ?? []).flatMap(walk),
  ];
  return walk(parseMarkdown(markdown));
}

/** The same value with a harmless word for each string. */
export function tamed(value, keep: readonly string[] = []) {
  if (typeof value === "string") return keep.includes(value) ? value : "word";
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => tamed(item, keep));
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, tamed(member, keep)]));
}
