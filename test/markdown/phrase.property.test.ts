import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { piecesByRemark, simplePieces } from "../../src/markdown/phrase-pieces.js";
import { seeded } from "../support/fuzz.js";

const TOKENS = [
  "a",
  "b_c",
  "é",
  " ",
  " ",
  ", ",
  ".",
  "`x`",
  "`y z`",
  "`",
  "*",
  "**",
  "_",
  "**k**",
  "_m_",
  "**`n`**",
  "*(p)*",
].concat([
  "[q](r.md#s)",
  "[`t`](u)",
  "[",
  "[]",
  "]",
  "(",
  ")",
  "\\",
  "\\|",
  "\\[",
  "!",
  "<",
  "&",
  "&amp;",
  "<br>",
  ":",
  "- ",
  "#",
]);

/** Each character with the offset at which it was written. */
const placed = (pieces) =>
  pieces.flatMap(({ text, start, end }) =>
    text
      .split("")
      .map((character, index) => [character, text.length === end - start ? start + index : undefined]),
  );

test("the quick reader of a cell agrees with remark wherever it answers", () => {
  let answered = 0;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...TOKENS), { minLength: 1, maxLength: 6 }), (tokens) => {
      const source = tokens.join("");
      const quick = simplePieces(source);
      if (quick === undefined) return;
      answered++;
      const [own, expected] = [placed(quick), placed(piecesByRemark(source, true))];
      // remark does not place the characters of a text that holds an escape.
      const comparable = own.map(([character, at], index) => [
        character,
        expected[index]?.[1] === undefined ? undefined : at,
      ]);
      assert.deepEqual(comparable, expected, source);
    }),
    seeded(3, 3000),
  );
  assert.ok(answered > 300);
});
