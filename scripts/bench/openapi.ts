import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { BENCH_FOLDER, type Figure, medians, ratio, run, schemark } from "./measure.js";

const COMPONENTS = 500;
const BLOCKS_PER_DOC = 10;
const NAMES = Array.from({ length: COMPONENTS }, (_, index) => `Part${index}`);

/** `verify` of one OpenAPI file, beside the same schemas as separate files. */
export function benchOpenApi(): Figure[] {
  const schemas = Object.fromEntries(
    NAMES.map((name, index) => [name, schemaOf(index, (other) => `#/components/schemas/${other}`)]),
  );
  const description = {
    openapi: "3.1.0",
    info: { title: "Parts", version: "1.0.0" },
    components: { schemas },
  };
  const together = projectOf(
    "openapi-together",
    { "schemas/api.json": description },
    (name) => `api#${name}`,
  );
  const files = NAMES.map((name, index) => [
    `schemas/${name}.json`,
    schemaOf(index, (other) => `${other}.json`),
  ]);
  const apart = projectOf("openapi-apart", Object.fromEntries(files), (name) => name);
  const time = medians(
    { together: () => run(schemark(together, "verify")), apart: () => run(schemark(apart, "verify")) },
    5,
  );
  return [
    ratio(
      `\`verify\` of ${COMPONENTS} components in one OpenAPI file, against separate files`,
      time.together,
      time.apart,
      1.5,
    ),
  ];
}

function schemaOf(index: number, addressOf: (name: string) => string): object {
  return {
    type: "object",
    description: `Part number ${index}.`,
    required: ["id", "weight"],
    properties: {
      id: { type: "string", pattern: "^p\\d+$" },
      weight: { type: "number", minimum: 0 },
      finish: { enum: ["raw", "painted", "plated"] },
      tags: { type: "array", items: { type: "string" } },
      holder: { $ref: addressOf(`Part${Math.floor(index / 10)}`) },
    },
    examples: [exampleOf(index)],
  };
}

function exampleOf(index: number): object {
  return { id: `p${index}`, weight: index, finish: "raw", tags: ["spare"], holder: { id: "p0", weight: 1 } };
}

function projectOf(
  name: string,
  schemas: Record<string, object>,
  targetOf: (name: string) => string,
): string {
  const folder = path.join(BENCH_FOLDER, name);
  rmSync(folder, { recursive: true, force: true });
  for (const part of ["schemas", "docs"]) mkdirSync(path.join(folder, part), { recursive: true });
  for (const [file, value] of Object.entries({ ...schemas, "schemark.config.json": {} }))
    writeFileSync(path.join(folder, file), JSON.stringify(value, null, 2));
  const blocks = NAMES.map(
    (each, index) =>
      `<!-- schemark:check ${targetOf(each)} -->\n\`\`\`json\n${JSON.stringify(exampleOf(index))}\n\`\`\`\n`,
  );
  for (let start = 0; start < COMPONENTS; start += BLOCKS_PER_DOC)
    writeFileSync(
      path.join(folder, `docs/page-${start}.md`),
      blocks.slice(start, start + BLOCKS_PER_DOC).join("\n"),
    );
  run(schemark(folder, "generate"));
  return folder;
}
