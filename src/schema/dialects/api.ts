import { cached } from "../../basics/collections.js";
import type { Draft } from "../types.js";
import type { DialectKeyword, SchemaDialect } from "./dialect.js";
import { nullableKeyword } from "./nullable.js";

type KeywordTable = Readonly<Record<string, DialectKeyword>>;

/** `examples` may be a list, as in JSON Schema, or a map of named examples, as on a media type. */
const IN_EVERY_API: KeywordTable = {
  example: {},
  examples: { form: { type: ["array", "object"] } },
  discriminator: {},
};

const BEFORE_OPENAPI_3_1: KeywordTable = {
  ...IN_EVERY_API,
  nullable: nullableKeyword("nullable"),
  exclusiveMinimum: { form: { type: ["boolean", "number"] } },
  exclusiveMaximum: { form: { type: ["boolean", "number"] } },
};

/*
 * Swagger 2.0 and OpenAPI 3.0 define a subset of draft 04. They are read over draft 07, because real descriptions
 * use later keywords such as `const`, and ignoring those would let wrong data pass.
 */
export const OPENAPI_3_0: SchemaDialect = {
  name: "OpenAPI 3.0",
  draft: "07",
  hasRoles: true,
  keywords: BEFORE_OPENAPI_3_1,
};

const TYPES = { enum: ["array", "boolean", "integer", "null", "number", "object", "string"] };

export const SWAGGER_2_0: SchemaDialect = {
  name: "Swagger 2.0",
  draft: "07",
  hasRoles: true,
  keywords: {
    ...BEFORE_OPENAPI_3_1,
    "x-nullable": nullableKeyword("x-nullable"),
    type: {
      form: { anyOf: [{ enum: [...TYPES.enum, "file"] }, { type: "array", items: TYPES }] },
      means: (constraints) =>
        constraints.type === "file" ? { ...constraints, type: "string" } : constraints,
    },
  },
};

export const ASYNCAPI: SchemaDialect = { name: "AsyncAPI", draft: "07", keywords: IN_EVERY_API };

const laterOpenApis = new Map<string, SchemaDialect>();

/** From 3.1 on, a schema is plain JSON Schema, in the draft that `jsonSchemaDialect` names. */
export function laterOpenApi(version: "3.1" | "3.2", draft: Draft): SchemaDialect {
  return cached(laterOpenApis, version + draft, () => ({
    name: `OpenAPI ${version}`,
    draft,
    hasRoles: true,
    keywords: IN_EVERY_API,
  }));
}
