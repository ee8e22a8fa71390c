import type { JsonObject } from "../../data/json.js";

const TEXT = { type: "string", minLength: 1 };

function listOfRecords(properties: JsonObject, required: string[]): JsonObject {
  const record = {
    type: "object",
    required,
    properties: { ...properties, description: { type: "string" }, $comment: { type: "string" } },
    patternProperties: { "^x-": true },
    additionalProperties: false,
  };
  return { type: "array", items: record };
}

/** The form of each keyword that Schemark adds. */
export const OWN_KEYWORDS: Readonly<JsonObject> = {
  "x-example-names": { type: "array", items: TEXT, uniqueItems: true },
  "x-enum-descriptions": {
    type: ["object", "array"],
    additionalProperties: { type: "string" },
    items: { type: ["string", "null"] },
  },
  "x-enum-labels": { type: ["object", "array"], additionalProperties: TEXT, items: TEXT },
  "x-enum-aliases": { type: "object", additionalProperties: { type: "array", items: TEXT } },
  "x-remarks": { enum: ["refuse", "allow"] },
  "x-identity": TEXT,
  "x-version": { type: ["string", "number"] },
  "x-variant": TEXT,
  "x-placeholder": { type: "string" },
  "x-omit": { type: "boolean" },
  "x-lint": { enum: ["structured-return"] },
  "x-rules": listOfRecords(
    { id: TEXT, rule: TEXT, message: { type: "string" }, pointer: { type: "string" } },
    ["rule"],
  ),
  "x-routes": listOfRecords({ id: TEXT, when: TEXT, next: TEXT }, ["when", "next"]),
};
