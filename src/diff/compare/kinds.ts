import type { SchemaNode } from "../../schema/types.js";
import type { Both } from "../types.js";
import type { ValueKind } from "../view/values.js";
import { kindsInWords } from "./label.js";
import type { Difference } from "./pair.js";

export function typeDifferences(
  { before, after }: Both<readonly ValueKind[]>,
  node?: SchemaNode,
): Difference[] {
  const lost = before.filter((kind) => !after.includes(kind));
  const gained = after.filter((kind) => !before.includes(kind));
  if (lost.length + gained.length === 0) return [];
  const topics = [...lost, ...gained].map((kind) => `type ${kind}`);
  const difference = { topics, node, from: kindsInWords(before), to: kindsInWords(after) };
  if (lost.length === 0) return [{ kind: "type-widened", ...difference }];
  return [{ kind: gained.length === 0 ? "type-narrowed" : "type-replaced", ...difference }];
}
