import { readFile } from "node:fs/promises";

/** Stands in for a model: it first claims success without running the tests, then runs them when told. */
export async function scriptedAgent(messages) {
  const isFirstTurn = messages.length === 1;
  if (!isFirstTurn) console.log(`The agent is told:\n\n${messages.at(-1).content}\n`);
  const reply = isFirstTurn ? "replies/untested.md" : "replies/tested.md";
  return readFile(new URL(reply, import.meta.url), "utf8");
}
