import assert from "node:assert/strict";
import { test } from "node:test";
import { progressLine } from "../../src/cli/progress.js";

function drawn(isInteractive, times) {
  const written = [];
  let time = 0;
  const channel = {
    write: (text) => written.push(text),
    isInteractive: () => isInteractive,
    hasColour: () => false,
  };
  const progress = progressLine(channel, () => time);
  for (time of times) progress.show(`At ${time}`);
  progress.clear();
  return written.map((text) => text.replace("\r\u001b[K", "|"));
}

test("a long run redraws one line now and then, and erases it", () => {
  assert.deepEqual(drawn(true, [10, 400, 410, 600]), ["|At 400…", "|At 600…", "|"]);
});

test("a short run, or one that nobody watches, prints nothing", () => {
  assert.deepEqual(drawn(true, [10, 200]), []);
  assert.deepEqual(drawn(false, [400, 600]), []);
});
