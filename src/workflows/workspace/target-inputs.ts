import { reachableFrom } from "../../basics/collections.js";
import type { Project } from "../../project/project.js";
import { partsAndTargetsOf } from "../../schema/checks/soundness.js";
import { schemasIn } from "../../schema/entries.js";

/**
 * All that decides how a block with this target is checked: where the target leads, and the text and dialect of each
 * file that can be reached from there. If two lists are equal by `===`, item for item, so are the block's results.
 *
 * For `order`, whose schema refers to `money.json`: `["", order's text, its dialect, money's text, its dialect]`.
 */
export function inputsOfTarget(project: Project, target: string): unknown[] {
  const { node, fault } = project.resolve(target);
  if (node === undefined) return [JSON.stringify(fault)];
  const reached = reachableFrom(node, (each) => [
    ...(each === each.document.root ? schemasIn(each.document) : [each.document.root]),
    ...partsAndTargetsOf(each),
  ]);
  const documents = [
    ...new Set(reached.flatMap(({ document }) => [document, ...(document.api?.parts ?? [])])),
  ];
  return [node.pointer, ...documents.flatMap(({ text, file, root }) => [text?.source ?? file, root.dialect])];
}

export function areSameInputs(left: readonly unknown[], right: readonly unknown[]): boolean {
  return left.length === right.length && left.every((input, index) => input === right[index]);
}
