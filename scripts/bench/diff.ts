import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { JsonObject } from "../../src/data/json.js";
import { BENCH_FOLDER, type Figure, medians, ratio, run, schemark } from "./measure.js";
import { exampleOf, schemaOf } from "./project.js";

const RECORDS = 50;

/** Two versions of one large schema, in which every third record has a breaking change. */
export function benchDiff(): Figure[] {
  const cwd = path.join(BENCH_FOLDER, "diff");
  mkdirSync(cwd, { recursive: true });
  const before = JSON.stringify(largeSchema(false), null, 2);
  writeFileSync(path.join(cwd, "before.json"), before);
  writeFileSync(path.join(cwd, "after.json"), JSON.stringify(largeSchema(true), null, 2));
  writeFileSync(path.join(cwd, "schemark.config.json"), "{}");
  writeFileSync(path.join(cwd, "value.jsonl"), JSON.stringify({ record0: exampleOf(0, 0) }));
  const time = medians(
    {
      validate: () => run(schemark(cwd, "validate", "before.json", "value.jsonl")),
      diff: () => run({ ...schemark(cwd, "diff", "before.json", "after.json"), exit: 1 }),
    },
    9,
  );
  return [
    ratio(
      `\`diff\` of a ${Math.round(before.length / 1000)} KB schema with witnesses, against \`validate\``,
      time.diff,
      time.validate,
      4,
    ),
  ];
}

function largeSchema(isChanged: boolean): JsonObject {
  const properties: JsonObject = {};
  const definitions = schemaOf(0).$defs as JsonObject;
  for (let index = 0; index < RECORDS; index++) {
    const { $schema: _dialect, $id: _id, $defs: _item, examples: _examples, ...record } = schemaOf(index);
    if (isChanged && index % 3 === 0)
      (record.properties as JsonObject).count = { type: "integer", minimum: 0, maximum: 99 };
    definitions[`record${index}`] = record;
    properties[`record${index}`] = { $ref: `#/$defs/record${index}` };
  }
  return { type: "object", properties, $defs: definitions };
}
