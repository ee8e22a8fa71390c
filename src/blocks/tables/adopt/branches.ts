import { memoised } from "../../../basics/collections.js";
import { shapeOf } from "../../../schema/shape-of.js";
import type { SchemaNode } from "../../../schema/types.js";
import { subschemasUnder } from "../../../schema/walk.js";
import { schemaValueOf } from "../fields.js";

// A branch is a member of a union, or the `then` of a member of `allOf`. It has no key for a heading to name.

const BRANCH = /\/(?:(?:one|any)Of\/\d+|allOf\/\d+\/then)$/;

/** The branches that a node is or lies in, innermost first. */
export const branchesAround = memoised((node: SchemaNode): SchemaNode[] => {
  const outer = node.parent ? branchesAround(node.parent) : [];
  return BRANCH.test(node.pointer) ? [node, ...outer] : outer;
});

/** What a branch goes by: the constants that choose it, or else its only property. */
export const tagsOf = memoised((branch: SchemaNode): string[] => {
  const chooser = isThen(branch) ? branch.parent?.child("if") : branch;
  const fields = chooser ? [...schemaValueOf(shapeOf(chooser)).object.byName.values()] : [];
  const constants = fields.flatMap(({ value: { choices = [] } }) =>
    choices.length === 1 || isThen(branch) ? choices.map(({ value }) => String(value)) : [],
  );
  return constants.length === 0 && fields.length === 1 ? fields.map(({ name }) => name) : constants;
});

/** All the branches of the same choice. */
export const siblingsOf = memoised((branch: SchemaNode): SchemaNode[] => {
  const list = isThen(branch) ? branch.parent?.parent : branch.parent;
  const members = list?.parent ? subschemasUnder(list.parent, list.pointer.split("/").at(-1) as string) : [];
  return isThen(branch) ? members.flatMap((member) => member.child("then") ?? []) : members;
});

function isThen({ pointer }: SchemaNode): boolean {
  return pointer.endsWith("/then");
}
