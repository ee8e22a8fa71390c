/** The entry point of `schemark/contract`. README.md in this folder follows one reply through the code. */

import { toJson } from "../data/foreign.js";
import type { Json } from "../data/json.js";
import { ContractError } from "../findings/errors.js";
import { type Finding, isError, toFinding } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import { Source } from "../findings/source.js";
import { errorsOfSchema } from "../schema/check.js";
import { Registry } from "../schema/registry.js";
import type { Draft } from "../schema/types.js";
import { createCodec } from "./codec.js";
import { createContract } from "./contract.js";
import type { Contract, TemplateSet } from "./types.js";

export type { Json } from "../data/json.js";
export type { Code, Severity } from "../findings/codes.js";
export { CannotRunError, ContractError } from "../findings/errors.js";
export type { Finding } from "../findings/finding.js";
export type { Draft } from "../schema/types.js";
export type { CheckOptions, Contract, Parsed, PartialData, ProviderSchema, Validation } from "./types.js";

export interface ContractOptions {
  /** Handlebars source, or the source for each variant. Without it, a template is derived from the schema. */
  readonly template?: string | Readonly<Record<string, string>>;
  /** Name → Handlebars source. */
  readonly partials?: Readonly<Record<string, string>>;
  /** URI → schema, for what the schema refers to. */
  readonly refs?: Readonly<Record<string, unknown>>;
  /** Applies where `$schema` is absent. */
  readonly draft?: Draft;
  /** `false` stops asserting formats. */
  readonly formats?: boolean;
}

/**
 * Makes a contract from a schema in memory. It reads no files, so it also runs in a browser.
 * @throws ContractError if the schema or a template is broken.
 */
export function defineContract<Data = unknown>(
  schema: unknown,
  options: ContractOptions = {},
): Contract<Data> {
  const { template, refs = {}, draft, formats } = options;
  const values = Object.fromEntries(Object.entries(refs).map(([uri, value]) => [uri, schemaFrom(value)]));
  const registry = new Registry({
    values,
    ...(draft && { draft }),
    ...(formats !== undefined && { formats }),
  });
  const document = registry.add(schemaFrom(schema));
  const { root } = document;
  throwErrors(errorsOfSchema(document));
  const codec = createCodec(root, template === undefined ? undefined : templatesOf(options));
  if (template !== undefined) {
    const named = typeof template === "string" ? [] : Object.keys(template);
    const strays = named.filter((variant) => !codec.variants.includes(variant));
    throwErrors(strays.map((variant) => strayTemplate(variant, codec.variants)));
    // `template-incomplete` is allowed here: `render` refuses only the values that have the missing property.
    throwErrors(codec.check().filter(({ code }) => code === "template-invalid"));
  }
  return createContract(root, codec);
}

function schemaFrom(schema: unknown): Json {
  const converted = toJson(schema);
  if ("value" in converted) return converted.value;
  const { code } = converted.fault;
  throw new ContractError([
    toFinding({ ...converted.fault, code: code === "limit-exceeded" ? code : "schema-invalid" }),
  ]);
}

function throwErrors(findings: readonly Finding[]): void {
  if (findings.some(isError)) throw new ContractError(findings.filter(isError));
}

function strayTemplate(variant: string, variants: readonly string[]): Finding {
  const hint =
    didYouMean(variant, variants) ?? "Name a branch's `x-variant`, or pass the template as a string.";
  return toFinding({
    code: "template-invalid",
    message: `The schema has no variant "${variant}" for a template.`,
    hint,
  });
}

function templatesOf({ template, partials = {} }: ContractOptions): TemplateSet {
  const sourceOf = (text: string): Source => new Source(text.replace(/^\uFEFF/, ""));
  const sourceIn = (texts: Readonly<Record<string, string>>, name: string): Source | undefined =>
    Object.hasOwn(texts, name) ? sourceOf(texts[name] as string) : undefined;
  return {
    ...(typeof template === "string" && { main: sourceOf(template) }),
    variant: (name) => (typeof template === "object" ? sourceIn(template, name) : undefined),
    partial: (name) => sourceIn(partials, name),
  };
}
