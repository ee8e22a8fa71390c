import assert from "node:assert/strict";
import { test } from "node:test";
import { progressLine, showingProgress } from "../../src/cli/progress.js";
import { reportProgress } from "../../src/project/progress.js";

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

test("a command's steps are shown, and the line is erased before its report", async () => {
  const written = [];
  const channel = { write: (text) => written.push(text), isInteractive: () => true, hasColour: () => false };
  let time = 0;
  const command = async ({ out }) => {
    time = 1000;
    reportProgress("Checking block", 0, 2);
    reportProgress("Checking block", 1, 2);
    reportProgress("Making the types");
    out.write("Done.");
  };
  await showingProgress({ out: channel, err: channel }, command, () => time);
  reportProgress("Too late");
  assert.equal(
    written.join("").replaceAll("\r\u001b[K", "|"),
    "|Checking block 1 of 2…|Making the types…|Done.",
  );
});
