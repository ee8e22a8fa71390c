import assert from "node:assert/strict";
import { test } from "node:test";
import { TimeLimit } from "../../src/project/time-limit.js";

const SHORT = { task: 100, character: 0, afterRunaway: 100, waste: 300 };

const runAway = () => /^(a+)+$/.test(`${"a".repeat(80)}!`);
const stopped = (_, { message }) => (/took too long/.test(message) ? "ran away" : "cut short");

/** Says that each attempt had this much of the processor. */
function granting(context, milliseconds) {
  context.mock.method(process, "cpuUsage", () => ({ user: milliseconds * 1000, system: 0 }));
}

test("the tasks after a runaway still run, until runaways have used up their time", (context) => {
  granting(context, 100);
  const started = [];
  const run = (item) => {
    started.push(item);
    return item.startsWith("bad") ? runAway() : item;
  };
  const results = new TimeLimit(SHORT).map(["bad 1", "good", "bad 2", "bad 3", "late"], { run, stopped });
  assert.deepEqual(results, ["ran away", "good", "cut short", "cut short", "cut short"]);
  assert.ok(!started.includes("late"));
});

test("a task that a busy machine kept waiting is started again", (context) => {
  granting(context, 10);
  let attempts = 0;
  const limit = new TimeLimit(SHORT);
  assert.equal(limit.run({ run: () => (++attempts === 1 ? runAway() : "done"), stopped }), "done");
  assert.equal(limit.hasStopped, false);
});

test("a task that turns out to be large is given the time for it", (context) => {
  granting(context, 100);
  let size = 0;
  const run = () => {
    if (size > 0) return "done";
    size = 5000;
    return runAway();
  };
  assert.equal(new TimeLimit({ ...SHORT, character: 1 }).run({ run, stopped, sizeOf: () => size }), "done");
});

test("a task that overflows the stack is a fault, and any other error is a bug", () => {
  const descend = () => descend() + 1;
  const limit = new TimeLimit();
  assert.equal(limit.run({ run: descend, stopped: (_, { code }) => code }), "limit-exceeded");
  assert.throws(() => limit.run({ run: () => "".repeat(-1), stopped }), RangeError);
});

test("a task that never gets its CPU time blames the machine, and not the schema", (context) => {
  granting(context, 1);
  const limit = new TimeLimit({ task: 5, character: 0, afterRunaway: 5, waste: 100 });
  const message = limit.run({ run: () => String(runAway()), stopped: (_, fault) => fault.message });
  assert.match(message, /the machine was too busy/);
});
