import assert from "node:assert/strict";
import { test } from "node:test";
import { Command } from "commander";
import { COMMANDS } from "../../src/cli/commands/index.js";
import { declare, runProgram } from "../../src/cli/program.js";
import { defaultOptionsOf, isSmallRun, runSmall } from "../../src/cli/small-run.js";

test("a small run is verify with a few docs and nothing else", () => {
  assert.ok(isSmallRun(["verify", "a.md", "docs/b.mdx"]));
  const others = [
    ["verify"],
    ["generate", "a.md"],
    ["verify", "docs"],
    ["verify", "a.md", "--verbose"],
    ["verify", "--base=a.md"],
    ["verify", ...Array(21).fill("a.md")],
  ];
  assert.deepEqual(others.filter(isSmallRun), []);
});

test("the default options of every command are commander's", () => {
  for (const definition of COMMANDS) {
    const program = new Command();
    const command = declare(program, { ...definition, arguments: {} }).action(() => {});
    program.parse([definition.name], { from: "user" });
    assert.deepEqual(defaultOptionsOf(definition), command.optsWithGlobals(), definition.name);
  }
});

test("a small run prints and exits as the whole program does", async () => {
  const resultOf = async (run, doc) => {
    const printed = { out: "", err: "" };
    const channel = (name) => ({
      write: (text) => {
        printed[name] += text;
      },
      isInteractive: () => false,
      hasColour: () => false,
    });
    const terminal = { cwd: process.cwd(), out: channel("out"), err: channel("err"), input: () => undefined };
    return { exitCode: await run(["verify", doc], terminal), ...printed };
  };
  for (const [doc, exitCode] of [
    ["docs/architecture.md", 0],
    ["docs/missing.md", 3],
  ]) {
    const small = await resultOf(runSmall, doc);
    assert.equal(small.exitCode, exitCode);
    assert.deepEqual(small, await resultOf(runProgram, doc));
  }
});
