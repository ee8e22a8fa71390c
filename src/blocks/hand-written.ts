import { type DataDocument, located } from "../data/document.js";
import { partsAt, type SelectedPart } from "../data/hand-written.js";
import { type Json, type JsonObject, memberOf } from "../data/json.js";
import { isPlaceholder, isShortened } from "../data/placeholders.js";
import { valueAt } from "../data/pointer.js";
import type { DataFault, TextFault } from "../findings/finding.js";
import type { Fence } from "../markdown/types.js";
import { adviceOn } from "../schema/advice/index.js";
import { isSoundAround } from "../schema/check.js";
import { asReceived } from "../schema/crd/as-received.js";
import { isCrdSchema } from "../schema/crd/definitions.js";
import { isWholeSchema, wholeSchemaAround } from "../schema/entries.js";
import { validatePastFaults } from "../schema/past-faults.js";
import { shapeOf } from "../schema/shape-of.js";
import { targetOf } from "../schema/target.js";
import type { SchemaNode } from "../schema/types.js";
import { validate } from "../schema/validate.js";
import { isAddressOf } from "./unmarked/names.js";

/** The parts of the documents that `within` selects. Without it, each document is one part. */
export function partsOf(documents: readonly DataDocument[], within = ""): SelectedPart[] {
  return documents.flatMap((document) =>
    within === "" ? [{ pointer: "", document }] : partsAt(document, within),
  );
}

/** The parts of each document that has any. */
export function partsByDocument(documents: readonly DataDocument[], within = ""): SelectedPart[][] {
  return documents.map((document) => partsOf([document], within)).filter((parts) => parts.length > 0);
}

export interface PartOptions {
  /** Where a relative `$schema` starts from. */
  readonly docFile: string;
  readonly partial?: boolean | undefined;
  /** Set for a real file, in which no string is shortened. */
  readonly isSample?: boolean | undefined;
}

/** The faults of a part, and the warnings for what is valid but wrong. Pointers and spans lie in the whole text. */
export function faultsOfPart(
  node: SchemaNode,
  { pointer, document }: SelectedPart,
  options: PartOptions,
): TextFault[] {
  const faults = faultsInData(node, document, options);
  const faulty = new Set(faults.map((fault) => fault.pointer));
  const advice = faults.some(({ code }) => code === "limit-exceeded")
    ? []
    : adviceOn(node, document.value, { gaps: document.gaps, partial: options.partial });
  return [...faults, ...advice.filter((fault) => !faulty.has(fault.pointer))].map((fault) => ({
    ...located(document, fault),
    pointer: pointer + fault.pointer,
    subject: targetOf(node),
  }));
}

/** The faults of a document. A string that is partly shown, such as `"2031-04-..."`, has only those of every string. */
export function faultsInData(node: SchemaNode, document: DataDocument, options: PartOptions): DataFault[] {
  const faults = faultsAsShown(node, document, options);
  // A `partial` sample may be a form to fill in.
  if (faults.length === 0 || (options.isSample && !options.partial)) return faults;
  const isLeftOut = options.isSample ? isPlaceholder : isShortened;
  const { unknown = new Set<string>(), strings = [], open = new Map() } = document.gaps ?? {};
  const pointers = faults.flatMap(({ pointer, atKey }) => {
    const text = atKey || unknown.has(pointer) ? undefined : valueAt(document.value, pointer);
    return typeof text === "string" && isLeftOut(text) ? pointer : [];
  });
  if (pointers.length === 0) return faults;
  const gaps = {
    unknown: new Set([...unknown, ...pointers]),
    strings: new Set(options.isSample ? [] : [...strings, ...pointers]),
    open,
  };
  // Another branch of a union may now be the nearest, and find fault with another such string.
  return faultsInData(node, { value: document.value, gaps, locate: document.locate }, options);
}

/** A `$schema` that names `node` itself is not counted as an extra property, with a marker or without one. */
function faultsAsShown(
  node: SchemaNode,
  document: DataDocument,
  { docFile, partial = false }: PartOptions,
): DataFault[] {
  const { gaps } = document;
  const value = isCrdSchema(wholeSchemaAround(node)) ? asReceived(node, document) : document.value;
  const check = isSoundAround(node) ? validate : validatePastFaults;
  const faultsOf = (data: Json): DataFault[] => check(node, data, { gaps, partial }).filter(isWorthSaying);
  const asWritten = faultsOf(value);
  if (asWritten.length === 0 || !namesOwnSchema(value, node, docFile)) return asWritten;
  const withoutSchemaKey = faultsOf(withoutAddress(value, node));
  return withoutSchemaKey.length <= asWritten.length ? withoutSchemaKey : asWritten;
}

export function namesOwnSchema(value: Json, node: SchemaNode, docFile: string): boolean {
  const address = memberOf(value, "$schema");
  return typeof address === "string" && isWholeSchema(node) && isAddressOf(node, address, docFile);
}

/** The value without its `$schema`, which is a hint for editors. It stays if the schema declares it as a property. */
export function withoutAddress(value: Json, root: SchemaNode): Json {
  if (memberOf(value, "$schema") === undefined) return value;
  const shape = shapeOf(root);
  const properties = [shape, ...shape.cases].flatMap((each) => each.properties);
  if (properties.some(({ name }) => name === "$schema")) return value;
  const { $schema: _, ...data } = value as JsonObject;
  return data;
}

/** A doc has no way to pass a context, so `rule-skipped` is not reported there. */
export function isWorthSaying(fault: { readonly code: string }): boolean {
  return fault.code !== "rule-skipped";
}

/** Moves the faults' spans from the fence's body to the doc. */
export function inDoc(fence: Fence, faults: readonly TextFault[]): TextFault[] {
  return faults.map((fault) => ({ ...fault, span: fence.body.spanInDoc(fault.span) }));
}
