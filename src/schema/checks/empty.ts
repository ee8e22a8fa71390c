import { isJsonObject } from "../../data/json.js";
import { entryOf } from "../entries.js";
import type { SchemaDocument } from "../types.js";
import { isConstraint, KEYWORDS } from "../vocabulary.js";
import { keysOf } from "../walk.js";
import type { SchemaFault } from "./schema-fault.js";

const CONSTRAINING = ["$defs", "definitions", "x-rules", "x-routes"];

/** A declared file that accepts every value and holds no definitions, as a `package.json` would if read as a schema. */
export function emptinessOf({ root, registry, file }: SchemaDocument): SchemaFault[] {
  if (!registry.declares(file) || entryOf(root) === undefined || !isJsonObject(root.value)) return [];
  const says = (name: string): boolean => {
    const keyword = KEYWORDS.get(name);
    return keyword !== undefined && isConstraint(keyword);
  };
  if (keysOf(root).some((name) => says(name) || CONSTRAINING.includes(name))) return [];
  const message = `${file} has no keyword that constrains data, so every value is valid against it.`;
  return [{ node: root, fault: { code: "schema-empty", message } }];
}
