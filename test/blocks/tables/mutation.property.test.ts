import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { seeded } from "../../support/fuzz.js";
import { checked, DOC, loom } from "./support.js";

const NAMES = ["shuttle", "warpLength", "reed_size", "heddle", "beam-count", "selvedge"];
const KINDS = [
  { schema: { type: "integer", default: 4 }, type: "uint16", default: "4", otherDefault: "5" },
  { schema: { type: "boolean", default: true }, type: "bool", default: "true", otherDefault: "false" },
  { schema: { type: "string", default: "flax" }, type: "string", default: "flax", otherDefault: "hemp" },
  {
    schema: { enum: ["s", "z", "mixed"], default: "z" },
    type: "string",
    default: "z",
    otherDefault: "s",
    values: ["s", "z", "mixed"],
  },
];
const code = (text) => `\`${text}\``;
const oneOf = ({ values }) => (values ? `One of: ${values.map(code).join(", ")}.` : "See [more](#more).");
const STYLES = [
  {
    head: "| Field | Type | Required | Default | Notes |\n|---|---|---|---|---|\n",
    row: (row) =>
      `| ${code(row.name)} | ${row.type} | ${row.isRequired ? "Yes" : "No"} | ${code(row.default)} | ${oneOf(row)} |`,
  },
  {
    head: "名前 | 必須 | 型 | デフォルト | Values\n--- | --- | --- | --- | ---\n",
    row: (row) =>
      `**${row.name}** | ${row.isRequired ? "○" : "×"} | ${code(row.type)} | ${row.default} | ${row.values?.join(" \\| ") ?? "-"}`,
  },
  {
    head: "",
    row: (row) =>
      `- ${code(row.name)} (${row.type}, ${row.isRequired ? "required" : "optional"}): Defaults to ${code(row.default)}. ${oneOf(row)}`,
  },
];
/** Each gives the changed cells of a row, or nothing if the row has no such cell. */
const MUTATIONS = {
  name: ({ name }) => ({ name: `${name}s` }),
  flag: ({ isRequired }) => ({ isRequired: !isRequired }),
  type: ({ type }) => ({ type: type === "bool" ? "string" : "bool" }),
  default: ({ otherDefault }) => ({ default: otherDefault }),
  "missing value": ({ values }) => values && { values: values.slice(1) },
  "extra value": ({ values }) => values && { values: [...values, "crossed"] },
};
const TAKES_JUDGEMENT = ["name", "extra value"];

const rowsOf = fc
  .array(fc.tuple(fc.constantFrom(...KINDS), fc.boolean()), { minLength: 2, maxLength: NAMES.length })
  .map((rows) => rows.map(([kind, isRequired], index) => ({ ...kind, isRequired, name: NAMES[index] })));

test("one changed name, flag, type, default or value in a true table is found on its line, and --fix undoes it", async () => {
  await fc.assert(
    fc.asyncProperty(rowsOf, fc.constantFrom(...STYLES), async (rows, style) => {
      const schema = {
        required: rows.filter(({ isRequired }) => isRequired).map(({ name }) => name),
        properties: Object.fromEntries(rows.map((row) => [row.name, row.schema])),
      };
      // One doc holds the true table and then every mutation of it, to keep the runs few.
      let doc = "";
      const add = (changed) => {
        doc += checked("loom", `${style.head}${changed.map(style.row).join("\n")}\n\n`);
      };
      add(rows);
      const expected = [];
      for (const [kind, mutate] of Object.entries(MUTATIONS))
        for (const [index, row] of rows.entries()) {
          const change = mutate(row);
          if (!change) continue;
          add(rows.with(index, { ...row, ...change }));
          expected.push({ kind, line: doc.split("\n").length - 1 - rows.length + index });
        }
      const project = loom(doc, schema);
      const lines = async () => (await project.errors()).map((error) => error.replace(/:\d+$/, ""));
      const at = ({ line }) => `fields-drift ${DOC}:${line}`;
      assert.deepEqual(await lines(), expected.map(at));
      await project.run(["generate", "--fix"]);
      assert.deepEqual(await lines(), expected.filter(({ kind }) => TAKES_JUDGEMENT.includes(kind)).map(at));
    }),
    seeded(12, 8),
  );
});
