import { memberOf } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import { listOf } from "../../findings/wording.js";
import { identityOf } from "../../schema/identity.js";
import type { SchemaNode } from "../../schema/types.js";
import { tagsOf } from "../view/clash.js";
import type { Universe } from "../view/universe.js";
import { declaredKindsOf, KINDS, listedValuesOf, requiredOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { code, kindsInWords, type Label, memberLabel, subjectOf, valuesInWords, when } from "./label.js";
import type { Difference } from "./pair.js";

export function variantDifference(
  universe: Universe,
  branch: SchemaNode,
  topics: Difference["topics"],
): Difference {
  const words = variantInWords(universe.of([branch]), branch);
  const kind = universe.sideOf(branch) === "after" ? "variant-added" : "variant-removed";
  return { kind, topics, node: branch, branch, from: words, to: words };
}

export function nameOf(branch: SchemaNode): string | undefined {
  const target = branch.referenced();
  const names = [branch, target].flatMap((node) => [
    memberOf(node?.value, "x-variant"),
    memberOf(node?.value, "title"),
  ]);
  return [...names, target && keysOfPointer(target.pointer).at(-1)].find((name) => typeof name === "string");
}

/**
 * The first property with one allowed value, such as `kind` and `"card"`. A versioned identity is skipped: all
 * variants share it.
 */
export function tagOf(view: View): [name: string, value: string] | undefined {
  const identity = identityOf(view.universe.roots.before);
  for (const [name, member] of tagsOf(view)) {
    const [value, ...others] = listedValuesOf(member)?.values() ?? [];
    const isIdentity = value === identity?.value && identity?.version !== undefined;
    if (value !== undefined && others.length === 0 && !isIdentity) return [name, valuesInWords([value])];
  }
  return undefined;
}

export function branchLabel(label: Label, branch: View): Label {
  const tag = tagOf(branch);
  // An optional property does not tell the branches apart, though it may have only one value left.
  if (tag === undefined || !requiredOf(branch).has(tag[0])) return label;
  return when(label, `${subjectOf(memberLabel(label, tag[0]))} is ${tag[1]}`);
}

function variantInWords(view: View, branch: SchemaNode): string {
  const [values, tag, name] = [listedValuesOf(view), tagOf(view), nameOf(branch)];
  if (values) return valuesInWords(values.values());
  if (tag) return `the variant in which ${code(tag[0])} is ${tag[1]}`;
  if (name !== undefined) return `the variant ${code(name)}`;
  if (requiredOf(view).size > 0) return `an object with ${listOf([...requiredOf(view)].map(code), "and")}`;
  const kinds = declaredKindsOf(view);
  const isPlain = kinds.length < KINDS.length && Object.keys(branch.value ?? {}).length === 1;
  return isPlain ? kindsInWords(kinds) : `a value that fits ${code(preview(branch.value))}`;
}
