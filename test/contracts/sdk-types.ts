/** Only type-checked: a contract must fit the SDKs' types, and give them the type of its data. */
import type { McpServer } from "@modelcontextprotocol/server";
import { generateText, type LanguageModel, Output } from "ai";
import type { Contract } from "../../src/contract/index.js";

type KilnContract = Contract<{ degrees: number }>;

export async function askModel(model: LanguageModel, contract: KilnContract): Promise<number> {
  const plain = await generateText({ model, prompt: "", output: Output.object({ schema: contract }) });
  const schema = contract.providerSchema("openai");
  const strict = await generateText({ model, prompt: "", output: Output.object({ schema }) });
  // @ts-expect-error The data has its own type, and is not `any`.
  plain.output.minutes;
  return plain.output.degrees + strict.output.degrees + (contract.parsePartial("").partial.degrees ?? 0);
}

export function addTool(server: McpServer, contract: KilnContract): void {
  server.registerTool("fire", { inputSchema: contract, outputSchema: contract }, ({ degrees }) => ({
    content: [{ type: "text", text: degrees.toFixed() }],
  }));
}
