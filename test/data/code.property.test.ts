import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { readFence } from "../../src/data/fence.js";
import { isPlainYaml } from "../../src/data/yaml/plain.js";
import { seeded } from "../support/fuzz.js";

const PIECES = [
  ...[
    "curl ",
    "-d ",
    "@- ",
    "<<EOF\n",
    "\nEOF\n",
    "$ ",
    "$a",
    "$(",
    "$'",
    "`",
    "\\",
    "| ",
    "cat ",
    "echo ",
    "<a>",
  ],
  ...[
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    '"',
    "'",
    ":",
    ",",
    " = ",
    "a",
    "1",
    "...",
    "\n",
    "# ",
    "// ",
    '"a": ',
    "a.b",
  ],
  ...["<", ">", " as ", "class ", "[[a]]\n", "[a]\n", "__proto__", "-"],
];
const texts = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 14, size: "max" })
  .map((pieces) => pieces.join(""));

for (const [language, opening] of [
  ["toml", ""],
  ["ts", "x = "],
  ["jsx", ""],
  ["sh", "curl -d "],
]) {
  test(`any text in a ${language} fence gives data or a fault, with places inside the text`, () => {
    const property = fc.property(texts, (rest) => {
      const text = opening + rest;
      const { documents, faults } = readFence(text, language);
      assert.ok(documents.length + faults.length > 0);
      for (const { start, end } of [
        ...faults.map(({ span }) => span),
        ...documents.map((each) => each.locate("")),
      ])
        assert.ok(start >= 0 && start <= end && end <= text.length);
    });
    fc.assert(property, seeded(12, 300));
  });
}

test("a JSON body is read the same in each way that a shell can quote it", () => {
  const words = fc.string({ unit: fc.constantFrom(..."a $`\\\"'\n!é") });
  const property = fc.property(fc.dictionary(words, words, { noNullPrototype: true }), (value) => {
    const json = JSON.stringify(value);
    for (const quoted of [
      `'${json.replaceAll("'", "'\\''")}'`,
      `"${json.replace(/[$`"\\]/g, "\\$&")}"`,
      `$'${json.replace(/['\\]/g, "\\$&")}'`,
      `@- <<'END'\n${json}\nEND`,
      `@- <<END\n${json.replace(/[$`\\]/g, "\\$&")}\nEND`,
    ])
      assert.equal(JSON.stringify(readFence(`curl host/a -d ${quoted}`, "sh").documents[0]?.value), json);
  });
  fc.assert(property, seeded(12, 100));
});

test("YAML that is taken for plain has no syntax error but a repeated key", () => {
  const line = fc.tuple(
    fc.constantFrom("", "", " ", "  ", "  ", "    "),
    fc.constantFrom("", "", "- "),
    fc.constantFrom("a:", "b: 1", "c: x: y", 'd: "x" # y', "e: [1, 2]", "f: [1", "g", "# h"),
  );
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 5 }), (lines) => {
    const text = `z:\n${lines.map((parts) => parts.join("")).join("\n")}`;
    const faults = isPlainYaml(text) ? readFence(text, "yaml").faults : [];
    assert.deepEqual(
      faults.filter(({ message }) => !message.includes("twice")),
      [],
    );
  });
  fc.assert(property, seeded(12, 1000));
  assert.ok(isPlainYaml("steps:\n- uses: a/b@v1\n  run: |\n    a: b: c\nname: x"));
});
