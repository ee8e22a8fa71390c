import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { COMMANDS } from "../../src/cli/commands/index.js";
import { TestProject } from "../support/project.js";

const project = new TestProject();

test("every command's help shows an example", async () => {
  for (const { name } of COMMANDS) {
    const { exit, out } = await project.run([name, "--help"]);
    assert.equal(exit, 0);
    assert.match(out, new RegExp(`Examples:\\n  # .+\\n  schemark ${name}\\b`));
  }
});

test("the manual names every command and flag", () => {
  const manual = fs.readFileSync("docs/commands.md", "utf8");
  for (const { name, options } of COMMANDS) {
    assert.ok(manual.includes(`## \`${name}\``), name);
    for (const { flags } of options) assert.ok(manual.includes(flags.split(" ")[0]), flags);
  }
});

test("bad usage exits 3 with the nearest right word", async () => {
  for (const [args, message] of [
    [["verfy"], /Did you mean verify/],
    [["verify", "--verbos"], /--verbose/],
    [["verify", "--format", "feedback"], /text, json/],
    [["render"], /missing required argument/],
    [[], /Usage:/],
  ]) {
    const { exit, out, err } = await project.run(args);
    assert.deepEqual([exit, out], [3, ""]);
    assert.match(err, message);
  }
});
