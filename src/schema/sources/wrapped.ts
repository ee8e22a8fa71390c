import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import type { SchemaNode } from "../types.js";
import { isConstraint, KEYWORDS } from "../vocabulary.js";

/**
 * The settings files of plugins and forms keep their schema under `schema`, beside a name or a layout. Read as a schema
 * itself, such a file would accept anything.
 */
export function isWrapper(content: Json): boolean {
  if (!isJsonObject(content) || !isJsonObject(memberOf(content.schema, "properties"))) return false;
  return Object.keys(content).every((key) => {
    const keyword = KEYWORDS.get(key);
    return keyword === undefined || !(isConstraint(keyword) || keyword.holds !== undefined);
  });
}

/** The schema inside a node, if that is the root of a wrapper file. */
export function wrappedIn(node: SchemaNode): SchemaNode | undefined {
  const isFile = node.parent === undefined && node.document.text !== undefined;
  return isFile && isWrapper(node.value) ? node.child("schema") : undefined;
}

/** The key by which the host of a plugin picks it, such as `platform`. The plugin's own schema leaves that out. */
export function hostKeyOf({ parent }: SchemaNode): Json | undefined {
  return parent && wrappedIn(parent) ? memberOf(parent.value, "pluginType") : undefined;
}
