import { keysOfPointer } from "../../data/pointer.js";
import { type DataFault, type Fault, type Finding, findingIn, toFinding } from "../../findings/finding.js";
import type { SchemaNode } from "../types.js";

/** Something wrong in a schema, before its position is worked out. */
export interface SchemaFault {
  readonly node: SchemaNode;
  readonly part?: "key" | "value";
  readonly fault: Fault;
}

export function invalidAt(node: SchemaNode, message: string, hint?: string): SchemaFault {
  return { node, fault: { code: "schema-invalid", message, hint } };
}

/** Turns a fault in `holder`'s value into one in the schema: `/0` under `#/required` is reported at `#/required/0`. */
export function faultBelow(holder: SchemaNode, { pointer, atKey, ...fault }: DataFault): SchemaFault {
  let node = holder;
  for (const key of keysOfPointer(pointer)) {
    const member = node.child(key);
    if (!member) return { node, fault };
    node = member;
  }
  return { node, part: atKey ? "key" : "value", fault };
}

/** The finding for a fault at a node: with a position if the schema came from a file. */
export function findingAt(node: SchemaNode, fault: Fault, part: "key" | "value" = "value"): Finding {
  const { text, file } = node.document;
  const pointed = { ...fault, pointer: fault.pointer ?? node.pointer };
  if (!text) return toFinding(pointed);
  return { ...findingIn(text.source, { ...pointed, span: text.data.locate(node.pointer, part) }), file };
}
