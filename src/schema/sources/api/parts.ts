import { isJsonObject, type Json } from "../../../data/json.js";
import { dialectKeyword } from "../../dialects/dialect.js";
import type { SchemaDocument } from "../../types.js";
import { isConstraint, KEYWORDS } from "../../vocabulary.js";

/** Path items, responses, parameters, messages and examples have these, and schemas do not. */
const OF_OTHER_OBJECTS = ["content", "responses", "schema", "payload", "in", "value"];
const TYPE = /^(?:object|array|string|number|integer|boolean|null)$/;

/**
 * Whether a file is a piece of an API description, and no schema itself: a path item, a response, an example, or a
 * map of components. The schemas inside it belong to the description that refers to it.
 */
export function isPartOfDescription(document: SchemaDocument): boolean {
  const { root, text } = document;
  return text !== undefined && !looksLikeSchema(root.value) && dialectKeyword(root, "example") !== undefined;
}

function looksLikeSchema(content: Json): boolean {
  if (!isJsonObject(content)) return typeof content === "boolean";
  if (content.$schema !== undefined) return true;
  if (OF_OTHER_OBJECTS.some((key) => content[key] !== undefined)) return false;
  return Object.entries(content).some(([key, value]) => {
    if (key === "type") return [value].flat().every((type) => typeof type === "string" && TYPE.test(type));
    const keyword = KEYWORDS.get(key);
    return keyword !== undefined && (isConstraint(keyword) || keyword.holds !== undefined);
  });
}
