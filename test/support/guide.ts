import assert from "node:assert/strict";
import fs from "node:fs";
import { blocksOf } from "../../src/blocks/marked.js";
import { Source } from "../../src/findings/source.js";
import { git } from "../workflows/versions/support.js";
import { TestProject } from "./project.js";

/**
 * Follows a guide of the manual in an empty folder, fence by fence, and gives the project that results.
 *
 * - A fence with `title="PATH"` is written to that file.
 * - A `diff` fence with a title replaces its `-` lines in that file by its `+` lines.
 * - In a `console` fence, each `$ npx schemark …` and `$ git …` is run. The lines below it must be in its output, in
 *   that order; `…` stands for any lines. It must fail if one of them starts with ✗, and otherwise succeed.
 *
 * `standIns` maps any other command, as the guide spells it, to a function that does its work on the project.
 */
export async function followGuide(file, standIns = {}) {
  const project = new TestProject();
  const { marked, unmarked } = blocksOf(new Source(fs.readFileSync(file, "utf8"), file));
  const fences = [...marked.flatMap(({ fence }) => fence ?? []), ...unmarked];
  let commands = 0;
  for (const { info, language, body } of fences.sort(
    (left, right) => left.opening.start - right.opening.start,
  )) {
    const title = /title="([^"]+)"/.exec(info)?.[1];
    if (title && language === "diff")
      project.replace(title, linesOf(body.text, "-"), linesOf(body.text, "+"));
    else if (title) project.write(title, `${body.text.trimEnd()}\n`);
    if (language !== "console") continue;
    for (const step of body.text.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = step.trimEnd().split("\n");
      await runStep(project, command, shown, standIns);
      commands++;
    }
  }
  assert.ok(commands > 0, `${file} has no commands`);
  return project;
}

/** One side of a diff, with its unchanged lines. */
function linesOf(diff, sign) {
  return diff
    .split("\n")
    .filter((line) => line.startsWith(sign) || line.startsWith(" "))
    .map((line) => line.slice(1))
    .join("\n");
}

async function runStep(project, command, shown, standIns) {
  if (Object.hasOwn(standIns, command)) return standIns[command](project);
  const words = command.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, ""));
  if (words[0] === "git") return git(project, ...words.slice(1));
  assert.deepEqual(words.slice(0, 2), ["npx", "schemark"], `Nothing stands in for: ${command}`);
  const { exit, out, err } = await project.run(words.slice(2));
  const printed = (out + err).split("\n").map((line) => line.trimEnd());
  let next = 0;
  for (const line of shown.filter((each) => each.trim() !== "…")) {
    next = printed.indexOf(line.trimEnd(), next) + 1;
    assert.ok(next > 0, `${command} does not print:\n${line}\nIt prints:\n${out}${err}`);
  }
  assert.equal(exit, shown.some((line) => line.startsWith("✗")) ? 1 : 0, `${command}\n${out}${err}`);
}
