import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { JsonObject } from "../../src/data/json.js";
import { BENCH_FOLDER, type Figure, medians, ratio, run, schemark } from "./measure.js";
import { exampleOf, schemaOf } from "./project.js";

const RECORDS = 50;
const BRANCHES = 500;

export function benchDiff(): Figure[] {
  return [
    ...benchLargeSchema(),
    ...Object.entries(UNIONS).map(([name, unionOf]) => benchGrowth(name, unionOf)),
  ];
}

/** Two versions of one large schema, in which every third record has a breaking change. */
function benchLargeSchema(): Figure[] {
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

function tagged(name: string): JsonObject {
  return {
    type: "object",
    required: ["kind"],
    properties: { kind: { const: name }, size: { type: "integer" } },
  };
}

const UNIONS: Record<string, (names: string[]) => JsonObject> = {
  "tagged objects": (names) => ({ oneOf: names.map(tagged) }),
  constants: (names) => ({ oneOf: names.map((name) => ({ const: name, title: name })) }),
  references: (names) => ({
    oneOf: names.map((name) => ({ $ref: `#/$defs/${name}` })),
    $defs: Object.fromEntries(names.map((name) => [name, tagged(name)])),
  }),
};

/** One branch is removed and one added. Time that grew with the square of the size would give a ratio near 16. */
function benchGrowth(name: string, unionOf: (names: string[]) => JsonObject): Figure {
  const cwd = path.join(BENCH_FOLDER, "diff-growth");
  mkdirSync(cwd, { recursive: true });
  writeFileSync(path.join(cwd, "schemark.config.json"), "{}");
  const diffOf = (size: number): (() => string) => {
    const names = Array.from({ length: size }, (_, index) => `kind${index}`);
    const files = [names, ["first", ...names.toSpliced(size / 2, 1)]].map((each, index) => {
      const file = `union-${size}-${index}.json`;
      writeFileSync(path.join(cwd, file), JSON.stringify(unionOf(each), null, 2));
      return file;
    });
    return () => run({ ...schemark(cwd, "diff", ...files), exit: 1 });
  };
  const time = medians({ short: diffOf(BRANCHES), long: diffOf(4 * BRANCHES) }, 5);
  return ratio(`\`diff\` of a \`oneOf\` of 2,000 ${name}, against 500`, time.long, time.short, 4);
}
