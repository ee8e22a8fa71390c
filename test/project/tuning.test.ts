import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

/** For each call, whether V8's flags then differ from those at the start. They are a whole process's, so it starts one. */
function flagsChangedAfter(...calls) {
  const code = `import { cachedDataVersionTag } from "node:v8";
    import * as tuning from "./src/project/tuning.ts";
    const atStart = cachedDataVersionTag();
    const changedAfter = (call) => (tuning[call](), cachedDataVersionTag() !== atStart);
    console.log(JSON.stringify(${JSON.stringify(calls)}.map(changedAfter)));`;
  const args = ["--import", "tsx", "--input-type=module", "-e", code];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

const onNode20 = { skip: !process.versions.node.startsWith("20.") && "Only Node 20 is tuned." };

test("a pause puts back exactly the flags that Node's own bytecode was made with", onNode20, () => {
  assert.deepEqual(flagsChangedAfter("pauseTuning", "tuneForShortRun", "pauseTuning", "resumeTuning"), [
    false,
    true,
    false,
    true,
  ]);
});
