import type { Json } from "../../data/json.js";
import { isDeadEnd } from "../../schema/checks/soundness.js";
import { evaluate } from "../../schema/evaluate/evaluate.js";
import type { SchemaNode } from "../../schema/types.js";
import { isValid, validate } from "../../schema/validate.js";

/** Whether a document passes a schema and its rules. A rule that is skipped for want of a context refuses nothing. */
export function isValidWithRules(root: SchemaNode, document: Json): boolean {
  return isValid(root, document) && validate(root, document).every(({ code }) => code === "rule-skipped");
}

/** Whether a schema or its rules refuse a document. One that gets to a dead reference is neither valid nor refused. */
export function isRefused(root: SchemaNode, document: Json): boolean {
  const { outcome, fault } = evaluate(root, document);
  if (fault) return !isDeadEnd(fault);
  return outcome.verdict === "invalid" || !isValidWithRules(root, document);
}
