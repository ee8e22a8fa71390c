import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { BENCH_FOLDER, type Figure, medians, ratio, run, schemark } from "./measure.js";
import { writeProject } from "./project.js";
import { SCHEMAS } from "./verify.js";

const MARKED_FENCE = /<!-- schemark:example record-(\d+) pick=\d -->\n\n(```json\n[^`]*```)/g;

/** The same 1,000 docs, once with 3,000 checked tables and once with 3,000 hand-written JSON blocks. */
export function benchTables(): Figure[] {
  const verify = (cwd: string) => () => run(schemark(cwd, "verify", "--config", "without-generated.json"));
  const time = medians(
    {
      tables: verify(handWrittenProject("tables", tableOf)),
      blocks: verify(handWrittenProject("blocks", (_, fence) => fence)),
    },
    5,
  );
  return [ratio("`verify` of 3,000 tables, against 3,000 JSON blocks", time.tables, time.blocks, 2)];
}

function handWrittenProject(name: string, blockOf: (schema: string, fence: string) => string): string {
  const folder = path.join(BENCH_FOLDER, name);
  writeProject(folder, SCHEMAS);
  const docs = path.join(folder, "docs");
  for (const doc of readdirSync(docs, { recursive: true, encoding: "utf8" })) {
    if (!doc.endsWith(".md")) continue;
    const text = readFileSync(path.join(docs, doc), "utf8").replace(
      MARKED_FENCE,
      (_, schema: string, fence: string) =>
        `<!-- schemark:check record-${schema} -->\n\n${blockOf(schema, fence)}`,
    );
    writeFileSync(path.join(docs, doc), text);
  }
  return folder;
}

function tableOf(schema: string): string {
  return `| Field | Type | Required | Description |
| --- | --- | --- | --- |
| \`schema\` | string | Yes | Names the format. |
| \`id\` | string | Yes | Unique in its queue. See [records](#section-1). |
| \`state\` | string | Yes | One of: \`new\`, \`active\`, \`closed-${schema}\`. |
| \`count\` | integer | Yes | How many were **stored**. |
| \`ratio\` | number | No | The share that passed. |
| \`label${schema}\` | string | No | Shown to workers. |
| \`enabled\` | boolean | No | Whether it is sent. |
| \`createdAt\` | string | No | When it was made, in UTC. |
| \`tags\` | string[] | No | For later review. |
| \`items\` | array of objects | Yes | What it holds. |`;
}
