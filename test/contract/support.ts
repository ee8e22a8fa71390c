import assert from "node:assert/strict";
import { createCodec } from "../../src/contract/codec.js";
import { type Contract, ContractError, defineContract } from "../../src/contract/index.js";
import { Source } from "../../src/findings/source.js";
import { Registry } from "../../src/schema/registry.js";

export const text = { type: "string" };
export const integer = { type: "integer" };
export const listOf = (items) => ({ type: "array", items });

/** A closed object. A name that ends in `?` is optional. */
export function record(members, more = {}) {
  const entries = Object.entries(members);
  return {
    type: "object",
    additionalProperties: false,
    required: entries.map(([name]) => name).filter((name) => !name.endsWith("?")),
    properties: Object.fromEntries(entries.map(([name, schema]) => [name.replace(/\?$/, ""), schema])),
    ...more,
  };
}

export const lines = (...parts: string[]) => `${parts.join("\n")}\n`;

export const stocktakeSchema = record({
  depot: text,
  state: { enum: ["BALANCED", "SHORT", "FAILED"] },
  counted: integer,
  total: integer,
  bins: listOf(record({ bin: text, verdict: { enum: ["match", "mismatch"] }, "remark?": text })),
  "recounts?": listOf(text),
  "notes?": text,
  "sheet?": text,
});

export const stocktakeTemplate = lines(
  "## STOCK TAKE",
  "",
  "**Depot:** {{depot}}",
  "**State:** {{state}}",
  "**Counted:** {{counted}}/{{total}} bins",
  "",
  "### Bins",
  "| Bin | Verdict | Remark |",
  "|-----|---------|--------|",
  "{{#each bins}}",
  "| {{bin}} | {{verdict}} | {{remark}} |",
  "{{/each}}",
  "{{#if recounts}}",
  "",
  "### Recounts",
  "{{#each recounts}}",
  "- {{this}}",
  "{{/each}}",
  "{{/if}}",
  "{{#if notes}}",
  "",
  "### Notes",
  "{{notes}}",
  "{{/if}}",
  "",
  "Sheet: {{sheet}}",
);

export const stocktake = defineContract(stocktakeSchema, { template: stocktakeTemplate });

export const stock = {
  depot: "Leeds",
  state: "SHORT",
  counted: 2,
  total: 9,
  bins: [
    { bin: "A1", verdict: "match" },
    { bin: "B7", verdict: "mismatch", remark: "two crates short" },
  ],
  recounts: ["B7", "C2"],
  notes: "The lift was out of order.",
  sheet: "counts/leeds.csv",
};

export const stockReturn = lines(
  "## STOCK TAKE",
  "",
  "**Depot:** Leeds",
  "**State:** SHORT",
  "**Counted:** 2/9 bins",
  "",
  "### Bins",
  "| Bin | Verdict | Remark |",
  "|-----|---------|--------|",
  "| A1 | match | |",
  "| B7 | mismatch | two crates short |",
  "",
  "### Recounts",
  "- B7",
  "- C2",
  "",
  "### Notes",
  "The lift was out of order.",
  "",
  "Sheet: counts/leeds.csv",
);

/** `stockReturn` with one piece replaced. */
export function edited(from: string, to: string) {
  assert.ok(stockReturn.includes(from), from);
  return stockReturn.replace(from, () => to);
}

export const placesOf = ({ findings }) => findings.map(({ code, line }) => `${code}@${line}`);

export function assertLaw(contract: Contract, value) {
  const rendered = contract.render(value);
  const { data, findings } = contract.parse(rendered, { strict: true });
  assert.deepEqual({ data, findings }, { data: value, findings: [] }, rendered);
  return rendered;
}

export function findingsThrownBy(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof ContractError) return error.findings;
    throw error;
  }
  return assert.fail("Nothing was thrown.");
}

export function codecOf(schema, template: string, partials = {}) {
  return createCodec(new Registry().add(schema).root, {
    main: new Source(template, "main.md.hbs"),
    variant: () => undefined,
    partial: (name) => (name in partials ? new Source(partials[name], `${name}.hbs`) : undefined),
  });
}
