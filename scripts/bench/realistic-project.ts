import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { stringify } from "yaml";
import type { Json, JsonObject } from "../../src/data/json.js";
import { sentence } from "./project.js";

const MESSAGES = 240;
/** The files of definitions that the messages share. Each refers to the one before it. */
const DOMAINS = 20;
const FIELDS = 24;
const NOUNS = "berth cargo crane dock ferry fuel hold hull pilot quay route seal tide".split(" ");
const ASPECTS = "Code Count Date Kind Limit Name Note Owner Rate Size State".split(" ");
const DIALECT = "https://json-schema.org/draft/2020-12/schema";

interface Field {
  readonly name: string;
  readonly schema: JsonObject;
  readonly value: Json;
  /** As a hand-written table says it. */
  readonly type: string;
}

/**
 * Writes large schemas with references, unions and conditions across files. Each has a doc with a JSON block, a YAML
 * block and a table, none of them laid out as `generate` would.
 */
export function writeRealisticProject(folder: string, { hasMarkers }: { hasMarkers: boolean }): void {
  rmSync(folder, { recursive: true, force: true });
  const write = (file: string, content: string | JsonObject): void => {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    const text = typeof content === "string" ? content : JSON.stringify(content, null, 2);
    writeFileSync(path.join(folder, file), `${text}\n`);
  };
  for (let index = 0; index < DOMAINS; index++)
    write(`schemas/common/${domainName(index)}.json`, domainOf(index));
  for (let index = 0; index < MESSAGES; index++) {
    write(`schemas/messages/${messageName(index)}.json`, messageOf(index));
    write(`docs/${messageName(index)}.md`, docOf(index, hasMarkers));
  }
  const schemas = ["schemas/**/*.json"];
  write("schemark.config.json", { schemas, generated: "generated" });
  write("without-generated.json", { schemas, generated: false });
}

/** In words, as real schemas are named. */
function messageName(index: number): string {
  const [first, second] = [index, Math.floor(index / NOUNS.length)].map((slot) => NOUNS[slot % NOUNS.length]);
  return `${first}-${second}-${index < NOUNS.length ** 2 ? "opened" : "closed"}`;
}

function domainName(index: number): string {
  return `${NOUNS[index % NOUNS.length]}-${index < NOUNS.length ? "terms" : "types"}`;
}

/** Names repeat from schema to schema, as they do in a real specification, but no two schemas have the same set. */
function fieldsOf(seed: number, count: number): Field[] {
  const stride = [1, 2, 3, 4, 5, 6, 7][seed % 7] as number;
  return Array.from({ length: count }, (_, row) => {
    const slot = seed * 17 + row * stride;
    const name = `${NOUNS[slot % NOUNS.length]}${ASPECTS[slot % ASPECTS.length]}`;
    const { schema, value, type } = kindOf(seed + row);
    return { name, schema: { description: sentence(slot, 12), ...schema }, value, type };
  });
}

function kindOf(seed: number): Omit<Field, "name"> {
  const kinds: Omit<Field, "name">[] = [
    { schema: { type: "string", maxLength: 60 + seed }, value: sentence(seed, 3), type: "string" },
    { schema: { type: "integer", minimum: 0, maximum: 900 + seed }, value: seed, type: "integer" },
    { schema: { type: "string", enum: ["open", "held", `shut-${seed}`] }, value: "held", type: "string" },
    { schema: { type: "string", format: "date-time" }, value: "2026-03-02T08:00:00Z", type: "string" },
    { schema: { type: "boolean", default: false }, value: true, type: "boolean" },
    { schema: { type: "array", items: { type: "string" } }, value: ["north", "south"], type: "string[]" },
  ];
  return kinds[seed % kinds.length] as Omit<Field, "name">;
}

function objectOf(fields: readonly Field[], required: number): JsonObject {
  return {
    type: "object",
    required: fields.slice(0, required).map(({ name }) => name),
    properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
  };
}

function dataOf(fields: readonly Field[]): JsonObject {
  return Object.fromEntries(fields.map(({ name, value }) => [name, value]));
}

function objectField(name: string, schema: JsonObject, value: Json): Field {
  return { name, schema, value, type: "object" };
}

const headerOf = (domain: number): Field[] => fieldsOf(1000 + domain, 6);
const partyOf = (domain: number): Field[] => fieldsOf(2000 + domain, 10);

function caseOf(seed: number, method: string): Field[] {
  return [{ name: "method", schema: { const: method }, value: method, type: "string" }, ...fieldsOf(seed, 4)];
}

function unionOf(seed: number, methods: readonly string[]): JsonObject {
  return { oneOf: methods.map((method, index) => objectOf(caseOf(seed + index, method), 2)) };
}

function domainOf(index: number): JsonObject {
  const agent = { $ref: `${domainName(Math.max(index - 1, 0))}.json#/$defs/party` };
  return {
    $schema: DIALECT,
    title: domainName(index),
    $defs: {
      header: objectOf(headerOf(index), 3),
      party: objectOf([...partyOf(index), objectField("agent", agent, {})], 2),
      payment: unionOf(3000 + index, ["card", "transfer", "credit"]),
    },
  };
}

function messageFields(index: number): Field[] {
  const domain = index % DOMAINS;
  const shared = (name: string): JsonObject => ({
    $ref: `../common/${domainName(domain)}.json#/$defs/${name}`,
  });
  const lines = { type: "array", items: { $ref: "#/$defs/line" } };
  return [
    objectField("header", shared("header"), dataOf(headerOf(domain))),
    ...fieldsOf(index, FIELDS),
    objectField("sender", shared("party"), dataOf(partyOf(domain).slice(0, 4))),
    objectField("payment", shared("payment"), dataOf(caseOf(3000 + domain, "card"))),
    objectField(
      "delivery",
      unionOf(4000 + index, ["sea", "rail", "road"]),
      dataOf(caseOf(4000 + index, "sea")),
    ),
    { name: "lines", schema: lines, value: [dataOf(fieldsOf(5000 + index, 8))], type: "array" },
  ];
}

function messageOf(index: number): JsonObject {
  const fields = messageFields(index);
  const byRail = {
    properties: { delivery: { properties: { method: { const: "rail" } } } },
    required: ["delivery"],
  };
  return {
    $schema: DIALECT,
    title: messageName(index),
    description: sentence(index, 20),
    ...objectOf(fields, 5),
    additionalProperties: false,
    allOf: [{ if: byRail, then: { required: ["payment"] } }],
    dependentRequired: { payment: ["sender"] },
    $defs: { line: objectOf(fieldsOf(5000 + index, 8), 3) },
    examples: [dataOf(fields)],
  };
}

function docOf(index: number, hasMarkers: boolean): string {
  const fields = messageFields(index);
  const marker = hasMarkers ? `<!-- schemark:check ${messageName(index)} -->\n\n` : "";
  const rows = fields.map(
    ({ name, type }, row) => `| \`${name}\` | ${type} | ${row < 5 ? "Yes" : "No"} | ${sentence(row, 7)} |`,
  );
  const prose = Array.from({ length: 8 }, (_, row) => sentence(index + row, 18)).join("\n");
  return [
    `# ${messageName(index)}`,
    prose,
    `${marker}\`\`\`json\n${JSON.stringify(dataOf(fields), null, 4)}\n\`\`\``,
    "## A short one",
    prose,
    `${marker}\`\`\`yaml\n# Most fields may be left out.\n${stringify(dataOf(fields.slice(0, 12)))}\`\`\``,
    "## Fields",
    `${marker}| Field | Type | Required | Description |\n| --- | --- | --- | --- |\n${rows.join("\n")}`,
  ].join("\n\n");
}
