import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { isValid } from "../../src/schema/validate.js";
import { Generator } from "./generated.js";
import { diffNodes, nodeOf } from "./support.js";

const RUNS = Number(process.env.DIFF_RUNS ?? 150);
const SEED = Number(process.env.DIFF_SEED ?? 5);
const DOCUMENTS = 120;

/** A small generator, since a fast-check stream of thousands of choices would be slow to draw. */
function randomFrom(seed) {
  let state = seed;
  return {
    nextInt(least, most) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return least + Math.floor((state / 2 ** 32) * (most - least + 1));
    },
  };
}

test("no document is refused after a change that was called safe", (context) => {
  const verdicts = { none: 0, annotation: 0, compatible: 0, unknown: 0, breaking: 0 };
  let tried = 0;
  const property = fc.property(fc.noBias(fc.noShrink(fc.nat())), (seed) => {
    const generator = new Generator(randomFrom(seed));
    const original = generator.root();
    const changed = generator.list(() => 0, 1, 2).reduce((schema) => generator.mutated(schema), original);
    for (const [before, after] of [
      [original, changed],
      [changed, original],
    ]) {
      const [old, next] = [nodeOf(before), nodeOf(after)];
      const { verdict } = diffNodes(old, next);
      verdicts[verdict]++;
      if (verdict === "unknown" || verdict === "breaking") continue;
      for (let count = 0; count < DOCUMENTS; count++) {
        const document = generator.document([before], before);
        if (!isValid(old, document)) continue;
        tried++;
        if (!isValid(next, document)) assert.fail(JSON.stringify({ verdict, before, after, document }));
      }
    }
  });
  fc.assert(property, { numRuns: RUNS, seed: SEED });
  context.diagnostic(JSON.stringify({ ...verdicts, tried }));
  assert.ok(verdicts.compatible > RUNS / 10 && verdicts.breaking > RUNS / 10 && tried > RUNS * 20);
});
