import { type DataDocument, located } from "../data/document.js";
import { partsAt } from "../data/hand-written.js";
import type { TextFault } from "../findings/finding.js";
import type { Fence } from "../markdown/types.js";
import type { SchemaNode } from "../schema/types.js";
import { validate } from "../schema/validate.js";

/** A piece of a hand-written block that is held to a schema. */
export interface Part {
  readonly pointer: string;
  readonly document: DataDocument;
}

export function partsOf(documents: readonly DataDocument[], within = ""): Part[] {
  return documents.flatMap((document) =>
    within === "" ? [{ pointer: "", document }] : partsAt(document, within),
  );
}

/** The faults of a part, with pointers into the whole block and spans in the fence's body. */
export function faultsOfPart(node: SchemaNode, { pointer, document }: Part, partial = false): TextFault[] {
  return validate(node, document.value, { gaps: document.gaps, partial })
    .filter(isWorthSaying)
    .map((fault) => ({ ...located(document, fault), pointer: pointer + fault.pointer }));
}

/** A doc has no way to pass a context, so a rule that needs one is no news there. */
export function isWorthSaying(fault: { readonly code: string }): boolean {
  return fault.code !== "rule-skipped";
}

export function inDoc(fence: Fence, faults: readonly TextFault[]): TextFault[] {
  return faults.map((fault) => ({ ...fault, span: fence.body.spanInDoc(fault.span) }));
}
