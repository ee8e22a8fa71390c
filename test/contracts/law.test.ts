import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { structureOf } from "../contract/awkward.js";
import { seeded } from "../support/fuzz.js";
import { type BuiltIn, builtIn, type Loose, NAMES } from "./built-ins.js";

const PIECES = [
  ...[
    "|",
    "\\|",
    "\\",
    "`",
    "``",
    "```",
    "~~~",
    "*",
    "**",
    "_",
    "#",
    ":",
    '"',
    "'",
    "(",
    ")",
    "[",
    "{",
    "%",
    "é",
  ],
  ...[" ", "  ", "\t", "\n", "\n\n", "\r\n", "\r", " / ", " — ", " - ", ", ", "; ", " (", "- ", "1. ", "> "],
  ...["none", "None.", "null", "n/a", "pass", "DONE", "7", "7.10", "word", "{path}", "&#10;", "&amp;", "$&"],
  ...["<b>", "<!--", "</details>", "\n---\n", "\n===", "\n## SECURED\n", "\n### Next Action\n", "\n|-|-|\n"],
  ...["\n**Status:** DONE", "\nSECURITY.md: x", "src/__tests__/a_b.ts", "checkpoint:", "✓ "],
];

const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => pieces.join(""));

function stringsIn(value: Loose): string[] {
  if (typeof value === "string") return [value];
  return value !== null && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

/** Replaces a string wherever it stands, so that fields which must agree still do. */
function replaced(data: Loose, from: string, to: string): Loose {
  return JSON.parse(JSON.stringify(data), (_, value) => (value === from ? to : value));
}

/** The example with each string replaced that the contract lets us replace. */
function withStrings({ contract }: BuiltIn, data: Loose, texts: readonly string[]): Loose {
  let result = data;
  for (const [index, from] of [...new Set(stringsIn(data))].entries()) {
    const changed = replaced(result, from, texts[index % texts.length] as string);
    if (contract.validate(changed).ok) result = changed;
  }
  return result;
}

/** Every value that one step leads to: a member left out, or a list emptied or doubled. */
function reshaped(value: Loose): Loose[] {
  if (value === null || typeof value !== "object") return [];
  if (Array.isArray(value)) {
    const deeper = value.flatMap((item, index) => reshaped(item).map((other) => value.with(index, other)));
    return [[], [...value, ...value], ...deeper];
  }
  return Object.keys(value).flatMap((key) => {
    const { [key]: member, ...rest } = value;
    return [rest, ...reshaped(member).map((other) => ({ ...value, [key]: other }))];
  });
}

function assertLaw({ contract }: BuiltIn, data: Loose): string {
  const text = contract.render(data);
  const parsed = contract.parse(text);
  const findings = parsed.findings.filter(({ code }) => code !== "rule-skipped");
  assert.deepEqual(findings, [], `${findings[0]?.line}: ${findings[0]?.message}\n\n${text}`);
  assert.deepEqual(parsed.data, data);
  return text;
}

for (const subject of await Promise.all(NAMES.map(builtIn))) {
  const { name, contract, example, exampleNames } = subject;

  test(`${name}: awkward strings come back unchanged and add no structure`, () => {
    const texts = fc.array(awkward, { minLength: 1, maxLength: 30, size: "max" });
    const property = fc.property(fc.constantFrom(...exampleNames), texts, (pick, strings) => {
      const text = assertLaw(subject, withStrings(subject, example(pick), strings));
      const plain = contract.render(example(pick));
      assert.deepEqual(structureOf(text), structureOf(plain), text);
    });
    fc.assert(property, seeded(20, 40));
  });

  test(`${name}: absent members and empty lists come back unchanged`, () => {
    const values = exampleNames.map(example).flatMap((data) => [data, ...reshaped(data)]);
    for (const data of values.filter((value) => contract.validate(value).ok)) assertLaw(subject, data);
  });
}
