import { memoised } from "../../basics/collections.js";
import type { SchemaSet } from "../../project/schema-set.js";
import { isSound } from "../../schema/check.js";
import { counterpartIn } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import { releaseBefore } from "../../schema/versions/families.js";
import type { SiteSchema } from "../../site/types.js";
import { compareSchemas } from "../versions/compare.js";

const otherSideOf = memoised((set: SchemaSet) => set.copy());

/** How a member of a family differs from the release before it. */
export function historyOf(root: SchemaNode, set: SchemaSet): SiteSchema["history"] {
  const member = set.registry.families.memberAt(root.document.file);
  const previous = member && releaseBefore(member);
  if (previous === undefined) return undefined;
  const other = otherSideOf(set);
  const node = counterpartIn(other.registry.load(previous.file), root);
  if (node === undefined || !isSound(node)) return undefined;
  return { since: previous.label, diff: compareSchemas({ node, set: other }, { node: root, set }) };
}
