import { Judge } from "../playground/judge.js";
import type { PlaygroundKit, WorkerReply, WorkerRequest } from "../playground/types.js";

let judge: Judge | undefined;

addEventListener("message", async ({ data }: MessageEvent<WorkerRequest>) => {
  try {
    if ("kit" in data) judge = new Judge(data.kit, await schemaTexts(data.kit));
    postMessage({
      result: "input" in data ? judge?.judge(data.input) : undefined,
    } satisfies WorkerReply);
  } catch (error) {
    postMessage({ failure: `The check could not run: ${(error as Error).message}` } satisfies WorkerReply);
  }
});

async function schemaTexts({ schemas }: PlaygroundKit): Promise<Map<string, string>> {
  const entries = schemas.map(async ({ file, href }) => {
    const response = await fetch(href);
    if (!response.ok) throw new Error(`${file} could not be loaded.`);
    return [file, await response.text()] as const;
  });
  return new Map(await Promise.all(entries));
}
