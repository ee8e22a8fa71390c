import { memoised } from "../basics/collections.js";
import type { TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import { type Json, type JsonObject, setMember } from "./json.js";
import { JSON_NUMBER } from "./numbers.js";
import { rememberKeyOrder, rememberSpelling } from "./order.js";
import { keysOfPointer } from "./pointer.js";

/** A value with its place. The JSON and YAML parsers both build these; locating and patching read them. */
export interface DataNode {
  readonly value: Json;
  span: Span;
  /** By key or index, in the text's order. Absent for a scalar. */
  readonly members?: Map<string, DataMember>;
  /** A number's own text. */
  readonly spelling?: string;
  /** `block` is YAML that is laid out by indentation. For an `alias`, the members' spans lie at its anchor. */
  form?: "block" | "alias";
  /** The text has a placeholder here. */
  unknown?: boolean;
  /** How many members precede the first ones that were left out. */
  gapAt?: number;
}

export interface DataMember {
  readonly node: DataNode;
  /** Where its key, its dash or else its value begins. */
  readonly start: number;
  readonly keySpan?: Span;
  /** It came through a YAML merge key, so its text is at the anchor. */
  readonly inherited?: boolean;
}

export interface ContainerNode extends DataNode {
  readonly value: JsonObject | Json[];
  readonly members: Map<string, DataMember>;
}

/** A parser's answer. Where there are faults, the roots are its best effort. */
export interface ParsedData {
  readonly roots: DataNode[];
  readonly faults: TextFault[];
  /** The roots that have a fault in them. */
  readonly flawed?: ReadonlySet<DataNode>;
}

const INDEX_LIKE = /^\d+$/;

export function newContainer(value: JsonObject | Json[], span: Span): ContainerNode {
  return { value, span, members: new Map() };
}

/** Adds a member under a key or, without one, at the end of an array. */
export function addMember(
  container: ContainerNode,
  member: DataMember,
  key = String(container.members.size),
): void {
  const { value, spelling } = member.node;
  container.members.set(key, member);
  if (Array.isArray(container.value)) container.value.push(value);
  else setMember(container.value, key, value);
  if (spelling !== undefined && spelling !== String(value) && JSON_NUMBER.test(spelling)) {
    rememberSpelling(container.value, key, spelling);
  }
}

/** To be called after the last member, since JavaScript would move keys like "404" to the front. */
export function finished(container: ContainerNode): ContainerNode {
  if (Array.isArray(container.value)) return container;
  const keys = [...container.members.keys()];
  if (keys.some((key) => INDEX_LIKE.test(key))) rememberKeyOrder(container.value, keys);
  return container;
}

/** Notes that members were left out after the ones added so far. */
export function markGap(container: ContainerNode): void {
  container.gapAt ??= container.members.size;
}

/** The members that are written inside a finished node, in order. */
export function ownMembers(node: DataNode): DataMember[] {
  return node.form === "alias" || node.members === undefined ? [] : uninherited(node.members);
}

const uninherited = memoised((members: Map<string, DataMember>): DataMember[] =>
  [...members.values()].filter((member) => !member.inherited),
);

export function spanAt(root: DataNode, pointer: string, part: "key" | "value" = "value"): Span {
  let node = root;
  let keySpan: Span | undefined;
  for (const key of keysOfPointer(pointer)) {
    const member = node.members?.get(key);
    if (member === undefined) return node.span;
    ({ node, keySpan } = member);
  }
  // YAML's `key:` has a value with no text, which leaves only the key to show.
  const showsKey = part === "key" || node.span.start === node.span.end;
  return showsKey && keySpan !== undefined ? keySpan : node.span;
}
