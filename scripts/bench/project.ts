import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { JsonObject } from "../../src/data/json.js";

const DOCS_PER_SCHEMA = 5;
const BLOCKS_PER_DOC = 3;
const WORDS =
  "the service sends each record to a queue where workers check it against limits and store what passes for later review".split(
    " ",
  );

/**
 * Writes a project of `schemas` schemas and five times as many docs. Each block has a marker for Schemark,
 * and the same doc is written again under embedme/ with the comments and files that embedme needs.
 */
export function writeProject(folder: string, schemas: number): void {
  rmSync(folder, { recursive: true, force: true });
  const write = (file: string, text: string): void => {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  };
  for (let index = 0; index < schemas; index++) {
    write(`schemas/record-${index}.schema.json`, `${pretty(schemaOf(index))}\n`);
    for (const pick of [0, 1])
      write(`embedme/examples/record-${index}.${pick}.json`, `${pretty(exampleOf(index, pick))}\n`);
  }
  for (let index = 0; index < schemas * DOCS_PER_SCHEMA; index++) {
    const name = `part-${Math.floor(index / 50)}/page-${index}.md`;
    write(
      `docs/${name}`,
      docOf(index, schemas, (schema, pick) => `schemark:example record-${schema} pick=${pick}`),
    );
    write(
      `embedme/docs/${name}`,
      docOf(index, schemas, (schema, pick) => `embedme ../../examples/record-${schema}.${pick}.json`),
    );
  }
  write("schemark.config.json", `${pretty({ generated: "generated" })}\n`);
  write("without-generated.json", `${pretty({ generated: false })}\n`);
}

/** Names, bounds and patterns differ from schema to schema, so that nothing gains from their being alike. */
export function schemaOf(index: number): JsonObject {
  const described = (seed: number, schema: JsonObject): JsonObject => ({
    description: sentence(index + seed, 8),
    ...schema,
  });
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $id: `https://example.com/record-${index}.schema.json`,
    title: `Record ${index}`,
    description: sentence(index, 14),
    type: "object",
    additionalProperties: false,
    required: ["schema", "id", "state", "count", "items"],
    properties: {
      schema: { const: `record-${index}/1.0.0` },
      id: described(1, { type: "string", pattern: `^r${index}-[0-9]+$` }),
      state: described(2, { enum: ["new", "active", `closed-${index}`] }),
      count: described(3, { type: "integer", minimum: 0, maximum: 1000 + index }),
      ratio: described(4, { type: "number" }),
      [`label${index}`]: described(5, { type: "string", maxLength: 40 + index }),
      enabled: described(6, { type: "boolean" }),
      createdAt: described(7, { type: "string", format: "date-time" }),
      tags: described(8, { type: "array", items: { type: "string" } }),
      items: described(9, { type: "array", items: { $ref: "#/$defs/item" } }),
    },
    $defs: {
      item: {
        type: "object",
        additionalProperties: false,
        required: ["name", "size"],
        properties: { name: { type: "string" }, size: { type: "integer", minimum: 1 } },
      },
    },
    examples: [exampleOf(index, 0), exampleOf(index, 1)],
  };
}

export function exampleOf(index: number, pick: number): JsonObject {
  return {
    schema: `record-${index}/1.0.0`,
    id: `r${index}-${pick}`,
    state: pick === 0 ? "new" : "active",
    count: index + pick,
    ratio: 0.5 + pick,
    [`label${index}`]: sentence(index, 3),
    enabled: pick === 0,
    createdAt: "2026-01-15T09:30:00Z",
    tags: ["first", "second"],
    items: [{ name: `item-${index}`, size: 1 + pick }],
  };
}

function docOf(index: number, schemas: number, marker: (schema: number, pick: number) => string): string {
  const sections = Array.from({ length: BLOCKS_PER_DOC }, (_, block) => {
    const seed = index * BLOCKS_PER_DOC + block;
    const [schema, pick] = [Math.floor(seed / 2) % schemas, seed % 2];
    const repeated = (count: number, line: (row: number) => string): string =>
      Array.from({ length: count }, (_, row) => line(seed + row)).join("\n");
    return [
      `## Section ${block + 1}`,
      repeated(6, (row) => `${sentence(row, 16)} See \`field${row % 9}\` and **this** [note](#section-1).`),
      repeated(6, (row) => `- ${sentence(row, 9)}`),
      `| Name | Meaning |\n| --- | --- |\n${repeated(7, (row) => `| \`key${row % 9}\` | ${sentence(row, 9)} |`)}`,
      `<!-- ${marker(schema, pick)} -->\n\n\`\`\`json\n${pretty(exampleOf(schema, pick))}\n\`\`\``,
    ].join("\n\n");
  });
  return `# Page ${index}\n\n${sections.join("\n\n")}\n`;
}

export function sentence(seed: number, length: number): string {
  const words = Array.from({ length }, (_, offset) => WORDS[(seed * 7 + offset) % WORDS.length]).join(" ");
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}

function pretty(value: unknown): string {
  return JSON.stringify(value, null, 2);
}
