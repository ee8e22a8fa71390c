import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Patterns } from "../../src/diff/strings/patterns.js";
import { compilePattern } from "../../src/schema/keywords/patterns.js";

const atom = fc.constantFrom(
  "a",
  "b",
  ".",
  "\\d",
  "\\s",
  "\\W",
  "[^a]",
  "[\\w-.]",
  "(a|b1)",
  "(^|a)",
  "(b|$)",
  "😀",
  "(?!a)b",
);
const piece = fc
  .tuple(atom, fc.constantFrom("", "", "?", "*", "+", "{2}", "{1,2}"))
  .map((parts) => parts.join(""));
const pattern = fc
  .tuple(fc.constantFrom("", "^", "^"), fc.array(piece, { maxLength: 3 }), fc.constantFrom("", "$", "$"))
  .map((parts) => parts.flat().join(""));

const CHARACTERS = ["a", "b", "1", " ", "\n", "-", "é", "😀"];
const extend = (texts) => ["", ...texts.flatMap((text) => CHARACTERS.map((character) => text + character))];
const TEXTS = extend(extend(extend([""])));

test("a pattern that is proved to cover another matches all that it does", () => {
  let proved = 0;
  const property = fc.property(pattern, pattern, (wide, narrow) => {
    if (!new Patterns().covers(wide, narrow)) return;
    proved++;
    const [outer, inner] = [wide, narrow].map(compilePattern);
    assert.equal(
      TEXTS.find((text) => inner.test(text) && !outer.test(text)),
      undefined,
    );
  });
  fc.assert(property, { numRuns: 400, seed: 3 });
  assert.ok(proved > 40);
});

test("the first candidate is the shortest that fits", () => {
  const [text] = new Patterns().candidatesIn({ matching: ["^v\\d+$"], avoiding: ["^v\\d{1,3}$"] });
  assert.equal(text, "v1111");
});

test("a pattern too large to follow proves nothing", () => {
  assert.equal(new Patterns().covers("^(a{100}){1,100}$", "^a{100}$"), false);
});
