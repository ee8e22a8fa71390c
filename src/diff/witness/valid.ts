import type { Json } from "../../data/json.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";

/** Whether a document passes a schema and its rules. A rule that is skipped for want of a context refuses nothing. */
export function isValidWithRules(root: SchemaNode, document: Json): boolean {
  return validate(root, document).every(({ code }) => code === "rule-skipped");
}
