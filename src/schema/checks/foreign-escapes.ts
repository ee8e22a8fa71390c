import { isJsonObject } from "../../data/json.js";
import { foreignEscapeIn } from "../keywords/patterns.js";
import type { SchemaNode } from "../types.js";
import type { SchemaFault } from "./schema-fault.js";
import { patternsOf } from "./subschema.js";

/** Warns of patterns written for another language: `\Akiln\z` compiles, but matches only the text "Akilnz". */
export function foreignEscapesIn(nodes: readonly SchemaNode[]): SchemaFault[] {
  return nodes
    .filter(hasPatterns)
    .flatMap(patternsOf)
    .flatMap(({ pattern, ...position }) => {
      const written = foreignEscapeIn(pattern);
      if (written === undefined) return [];
      const message = `In the pattern "${pattern}", ${written} matches only the letter "${written.slice(1)}".`;
      const hint = "Write it in the syntax of JavaScript: ^ for \\A, $ for \\z or \\Z, and \\p{L} for \\pL.";
      return { ...position, fault: { code: "unknown-keyword", message, hint } };
    });
}

function hasPatterns({ value }: SchemaNode): boolean {
  return isJsonObject(value) && (value.pattern ?? value.patternProperties) !== undefined;
}
