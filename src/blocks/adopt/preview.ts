import type { DataDocument } from "../../data/document.js";
import type { SelectedPart } from "../../data/hand-written.js";
import { isJsonObject, memberOf } from "../../data/json.js";
import { keysOfPointer, valueAt } from "../../data/pointer.js";
import { type DataFault, isError, toFinding } from "../../findings/finding.js";
import { nearest } from "../../findings/nearest.js";
import { isFaultOfSchema } from "../../schema/check.js";
import { isBefore } from "../../schema/drafts.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { faultsInData, partsByDocument } from "../hand-written.js";
import { flatCasesOf } from "./cases.js";
import { type Evidence, SHORTEST_MISSPELT } from "./evidence.js";
import { isLeftToComment, isStandInAt, isStandInKey } from "./intent.js";

/** A block that lacks more than this share of what is required is an excerpt; one that lacks less has drifted. */
const MOST_MISSING = 1 / 4;
const SHORT_DURATION = /^(?:[\d.]+(?:[nuµm]?s|[mhdw]))+$/;
const INDEX = /\/\d+(?=\/|$)/g;

/** What `check` would say of a block. */
export interface CheckPreview {
  readonly partial: boolean;
  /** Whether the data reaches a dead `$ref` or a malformed keyword, so that a part of it is not checked. */
  readonly isCutShort: boolean;
  /** How many faults it would report. */
  readonly faults: number;
  /** How many it would without `partial`. */
  readonly faultsIfWhole: number;
  /** Whether `partial` would hide that a required property is there under a slightly different name. */
  readonly hidesMisspelling: boolean;
  /** How many of `faults` are at a placeholder (`"YYYY-MM-DD"`, a list of the choices), or at a `$schema` that names something else. */
  readonly standIns: number;
  /** Whether every document of the block has a fault, as `invalid` demands. */
  readonly allFail: boolean;
}

export interface CheckPreviewOptions {
  readonly docFile: string;
  readonly body: string;
  readonly within: string;
  readonly evidence: Evidence;
  readonly isCalledExcerpt?: boolean;
  /** Set for a sample file, which is never an excerpt. */
  readonly isSample?: boolean;
}

interface PartFault {
  readonly part: SelectedPart;
  readonly fault: DataFault;
}

export function previewCheck(
  node: SchemaNode,
  documents: readonly DataDocument[],
  options: CheckPreviewOptions,
): CheckPreview {
  const { docFile, within } = options;
  const selected = partsByDocument(documents, within);
  let isCutShort = false;
  const faultsOf = (part: SelectedPart, partial: boolean): PartFault[] => {
    const faults = faultsInData(node, part.document, { docFile, partial, isSample: options.isSample });
    isCutShort ||= faults.some(isFaultOfSchema);
    return faults
      .filter((fault) => isError(toFinding(fault)) && !isFaultOfSchema(fault))
      .map((fault) => ({ part, fault }));
  };
  const faultsWith = (partial: boolean): PartFault[][] =>
    selected.map((parts) => parts.flatMap((part) => faultsOf(part, partial)));
  const ifWhole = faultsWith(false);
  const ifPartial = ifWhole.flat().length === 0 || options.isSample ? ifWhole : faultsWith(true);
  const partial =
    (isCutShort && !selected.flat().every((part) => isWholeAtTop(node, part))) ||
    isExcerpt(node, ifWhole.flat(), ifPartial.flat(), options);
  const chosen = partial ? ifPartial : ifWhole;
  return {
    partial,
    isCutShort,
    faults: chosen.flat().length,
    faultsIfWhole: ifWhole.flat().length,
    hidesMisspelling: partial && ifWhole.flat().some(isRenamed),
    standIns:
      chosen.flat().filter((each) => isNoData(each, options.body) || isOwnDuration(each, node)).length +
      options.evidence.listsOfChoices,
    allFail: chosen.every((faults) => faults.length > 0),
  };
}

function isNoData({ part: { document }, fault: { pointer, atKey } }: PartFault, body: string): boolean {
  if (atKey) return pointer === "/$schema" || isStandInKey(keysOfPointer(pointer).at(-1) ?? "");
  if (valueAt(document.value, pointer) !== null) return isStandInAt(document.value, pointer);
  // An outline gives only the keys.
  const members = pointer.lastIndexOf("/") === 0 ? Object.values(document.value ?? {}) : [];
  if (members.length > 1 && members.every((member) => member === null)) return true;
  return isLeftToComment(body, document.locate(pointer, "key").end);
}

/** Before draft 2019-09, `format: duration` meant what each tool made of it, and that is often `1m30s`. */
function isOwnDuration({ part, fault }: PartFault, { draft }: SchemaNode): boolean {
  if (fault.expected !== "a valid duration" || !isBefore(draft, "2019-09")) return false;
  return SHORT_DURATION.test(String(valueAt(part.document.value, fault.pointer)));
}

function isExcerpt(
  node: SchemaNode,
  ifWhole: readonly PartFault[],
  ifPartial: readonly PartFault[],
  options: CheckPreviewOptions,
): boolean {
  const lasting = new Set(ifPartial.map(kindOf));
  // A failed rule also goes away under `partial`, but does not mean that something was left out.
  const omissions = ifWhole.filter(
    (each) => each.fault.code === "data-invalid" && !lasting.has(kindOf(each)) && !isRenamed(each),
  );
  if (omissions.length === 0) return false;
  if (options.isCalledExcerpt || omissions.some(({ part }) => part.document.gaps?.open.size)) return true;
  const missing = new Set(omissions.map(kindOf)).size;
  const atTop = omissions.filter(({ fault }) => fault.pointer === "");
  // A whole message that lacks one thing deep down has drifted, however little else is required.
  if (atTop.length === 0 && missing === 1 && omissions.every(({ part }) => isWholeAtTop(node, part)))
    return false;
  if (atTop.some(({ part }) => showsOneSection(part, atTop))) return true;
  // Without its tag, nothing says which variant's other properties are missing too.
  if (atTop.some(({ fault }) => isTagOfUnion(node, fault.missing))) return true;
  return missing > (missing + options.evidence.requiredShown) * MOST_MISSING;
}

/** Whether a part has all that its schema requires at the top or, if that is nothing, all that it declares. */
function isWholeAtTop(node: SchemaNode, { document: { value } }: SelectedPart): boolean {
  return flatCasesOf(shapeOf(node)).some(({ shape: { properties } }) => {
    const required = properties.filter((property) => property.required);
    const wanted = required.length > 0 ? required : properties;
    return wanted.length > 0 && wanted.every(({ name }) => memberOf(value, name) !== undefined);
  });
}

function isTagOfUnion(node: SchemaNode, key = ""): boolean {
  const constants = flatCasesOf(shapeOf(node)).flatMap(({ members }) => {
    const choices = members.get(key)?.shapes[0]?.choices;
    return choices?.length === 1 ? [choices[0]?.value] : [];
  });
  return new Set(constants).size > 1;
}

/** Whether a part has one key at its top, or fewer than it lacks there. What is complete below them does not count. */
function showsOneSection(part: SelectedPart, atTop: readonly PartFault[]): boolean {
  const { value } = part.document;
  const shown = isJsonObject(value) ? Object.keys(value).filter((key) => key !== "$schema").length : 0;
  return shown === 1 || shown < atTop.filter((each) => each.part === part).length;
}

/** One key for the same fault in every item of a list: `/lines/0` and `/lines/1` both lack `sku`. */
function kindOf({ fault }: PartFault): string {
  return `${fault.pointer.replace(INDEX, "/*")} ${fault.missing ?? ""}`;
}

/** A property that is there under a slightly different name was not left out. */
function isRenamed({ part, fault }: PartFault): boolean {
  const object = valueAt(part.document.value, fault.pointer);
  if (fault.missing === undefined || !isJsonObject(object)) return false;
  return (
    fault.missing.length >= SHORTEST_MISSPELT && nearest(fault.missing, Object.keys(object)) !== undefined
  );
}
