import { alignItems } from "../align.js";
import { isJsonObject, type Json, jsonEquals } from "../json.js";
import { entriesOf, type SpelledMember } from "../order.js";
import { type DataMember, type DataNode, ownMembers } from "../tree.js";

/** What becomes of one member. With no `member` it is added; with no `wanted` it is removed. */
export interface MemberChange {
  readonly member?: DataMember;
  readonly wanted?: SpelledMember;
  /** The member stays, under the wanted key. */
  readonly isRenamed?: boolean;
}

/** Whether both are objects, or both arrays, with members, so that one can be edited into the other. */
export function isEditable(node: DataNode, wanted: Json): boolean {
  if (node.form === "alias" || ownMembers(node).length === 0) return false;
  if (Array.isArray(node.value)) return Array.isArray(wanted) && wanted.length > 0;
  return isJsonObject(wanted) && Object.keys(wanted).length > 0;
}

/** The steps in the text's order. A new key follows the key that it follows in the wanted value. */
export function stepsFor(node: DataNode, wanted: Json): MemberChange[] {
  const entries = entriesOf(wanted);
  if (!Array.isArray(wanted)) return propertySteps(node, entries);
  const members = ownMembers(node);
  return alignItems(node.value as Json[], wanted).map(({ left, right }) => ({
    member: left === undefined ? undefined : members[left],
    wanted: right === undefined ? undefined : entries[right],
  }));
}

function propertySteps(node: DataNode, entries: readonly SpelledMember[]): MemberChange[] {
  const members = node.members as Map<string, DataMember>;
  const wantedByKey = new Map(entries.map((entry) => [entry.key, entry]));
  let run: MemberChange[] = [];
  const additionsAfter = new Map<string | undefined, MemberChange[]>([[undefined, run]]);
  for (const entry of entries) {
    const member = members.get(entry.key as string);
    if (member !== undefined && !member.inherited) {
      run = [];
      additionsAfter.set(entry.key, run);
    } else if (!jsonEquals(member?.node.value, entry.value)) run.push({ wanted: entry });
  }
  const steps = [...members].flatMap(([key, member]): MemberChange[] =>
    member.inherited ? [] : [{ member, wanted: wantedByKey.get(key) }, ...(additionsAfter.get(key) ?? [])],
  );
  return withRenames((additionsAfter.get(undefined) ?? []).concat(steps));
}

/** A new key next to a dropped one with the same value is a rename, which keeps the value's text and comments. */
function withRenames(steps: readonly MemberChange[]): MemberChange[] {
  const merged: MemberChange[] = [];
  for (const step of steps) {
    const previous = merged.at(-1);
    const isRename =
      previous !== undefined &&
      previous.member === undefined &&
      step.wanted === undefined &&
      jsonEquals(step.member?.node.value, previous.wanted?.value);
    if (isRename)
      merged[merged.length - 1] = { member: step.member, wanted: previous.wanted, isRenamed: true };
    else merged.push(step);
  }
  return merged;
}
