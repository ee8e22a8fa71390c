import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { seeded } from "../support/fuzz.js";
import { DOC, depot, sent } from "../support/parcel.js";
import { fenced } from "../support/project.js";

const KINDS = [
  "example",
  "check",
  "fields",
  "enum",
  "value",
  "template",
  "include",
  "ignore",
  "end",
  "Exampel",
  "",
];
const WORDS = [
  ...[
    "parcel",
    "parcel#",
    "parcel#/$defs/stop",
    "#/properties/state",
    "builtin:",
    "../",
    "%",
    "~2",
    "__proto__",
  ],
  ...["pick=", "at=", "within=", "invalid", "partial", "variant=", "/stops/*", "/", "=", "-1", "1", "lost"],
  ...[" ", " ", " ", "\t", "\n", "\r\n", '"', "'", "\\", "--", "é", "😀", "`", "|"],
];
const SPELLINGS = [
  ["<!-- ", " -->"],
  ["{/* ", " */}"],
  ["[//]: # (", ")"],
  ["a <!--", "-->"],
];
const BODIES = [
  "",
  fenced(sent),
  fenced("{ ..., stops: [...] }"),
  fenced("a: [", "yaml"),
  "x\n<!-- schemark:end -->\n",
];

const block = fc
  .tuple(
    fc.constantFrom(...SPELLINGS),
    fc.constantFrom(...KINDS),
    fc.constantFrom("", "parcel "),
    fc.array(fc.constantFrom(...WORDS), { maxLength: 6 }),
    fc.constantFrom(...BODIES),
  )
  .map(
    ([[open, close], kind, target, words, body]) =>
      `${open}schemark:${kind} ${target}${words.join("")}${close}\n${body}\n`,
  );

test("no marker makes verify fail to run, or place a finding outside its doc", async () => {
  const project = depot("");
  const property = fc.asyncProperty(fc.array(block, { maxLength: 20, size: "max" }), async (blocks) => {
    const text = blocks.join("");
    const lines = text.split(/\r\n?|\n/);
    project.write(DOC, text);
    const { findings } = await project.report(["verify"]);
    for (const finding of findings.filter(({ file }) => file === DOC)) {
      const { line, column, endLine = line, endColumn = column } = finding;
      assert.ok(column <= lines[line - 1].length + 1 && endColumn <= lines[endLine - 1].length + 1);
      assert.ok(line < endLine || (line === endLine && column <= endColumn));
    }
  });
  await fc.assert(property, seeded(4, 100));
});
