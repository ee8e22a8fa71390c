import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { builtIn } from "./built-ins.js";

const EXAMPLE = new URL("../../examples/orchestrator/", import.meta.url);
const GUIDE = readFileSync(new URL("../../docs/guides/orchestrator.md", import.meta.url), "utf8");

test("the example refuses the untested reply, sends feedback, and ends as the guide says", () => {
  // The config points "schemark" at the sources, so that no build is needed.
  const config = fileURLToPath(new URL("tsconfig.example.json", import.meta.url));
  const output = execFileSync(
    process.execPath,
    ["--import", "tsx", fileURLToPath(new URL("main.mjs", EXAMPLE))],
    {
      encoding: "utf8",
      env: { ...process.env, TSX_TSCONFIG_PATH: config },
    },
  );
  const ending = "Status: DONE\nNext step: summarize\n";
  assert.match(output, /^The agent is told:[\s\S]*the status is INCOMPLETE[\s\S]*## Gavel Result/);
  assert.ok(output.endsWith(ending), output);
  assert.ok(GUIDE.includes(`\`\`\`text\n${ending}\`\`\``));
});

test("the loop prompts with the blank, and gives up on an agent that never reports", async () => {
  const { orchestrate } = await import(new URL("orchestrate.mjs", EXAMPLE).href);
  const { contract } = await builtIn("gsd-checkpoint");
  const heard: string[] = [];
  const agent = (messages: { content: string }[]) => {
    heard.push(messages.at(-1)?.content ?? "");
    return "All done!";
  };
  assert.deepEqual(await orchestrate(contract, agent, "Build it."), { next: "ask-human" });
  assert.equal(heard.length, 3);
  for (const message of heard) assert.ok(message.includes(contract.template().trim()));
});

test("the guide shows the example's code as it is", () => {
  for (const file of ["orchestrate.mjs", "main.mjs"]) {
    assert.ok(GUIDE.includes(`\`\`\`js\n${readFileSync(new URL(file, EXAMPLE), "utf8")}\`\`\``), file);
  }
});
