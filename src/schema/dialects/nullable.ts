import { type JsonObject, memberOf } from "../../data/json.js";
import type { DialectKeyword } from "./dialect.js";

/** Adds null to the `type` beside it, and does nothing else: an `enum` must list null itself. */
export function nullableKeyword(name: string): DialectKeyword {
  return {
    form: { type: "boolean" },
    means: (constraints, node) => (memberOf(node.value, name) === true ? withNull(constraints) : constraints),
  };
}

function withNull(constraints: Readonly<JsonObject>): Readonly<JsonObject> {
  if (constraints.type === undefined) return constraints;
  const types = [constraints.type].flat();
  return types.includes("null") ? constraints : { ...constraints, type: [...types, "null"] };
}
