import { Judge } from "../playground/judge.js";
import type { Kit, Reply, Request } from "../playground/types.js";

let judge: Judge | undefined;

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    if ("kit" in data) judge = new Judge(data.kit, await schemaTexts(data.kit));
    postMessage({ verdict: "attempt" in data ? judge?.judge(data.attempt) : undefined } satisfies Reply);
  } catch (error) {
    postMessage({ failure: `The check could not run: ${(error as Error).message}` } satisfies Reply);
  }
});

async function schemaTexts({ schemas }: Kit): Promise<Map<string, string>> {
  const entries = schemas.map(async ({ file, href }) => {
    const response = await fetch(href);
    if (!response.ok) throw new Error(`${file} could not be loaded.`);
    return [file, await response.text()] as const;
  });
  return new Map(await Promise.all(entries));
}
