import type { DataDocument } from "../../data/document.js";
import { isSecondLiteral } from "../../data/faults.js";
import { readFence } from "../../data/fence.js";
import { isWithin, keysOfPointer, parentPointer } from "../../data/pointer.js";
import { isError, type TextFault, toFinding } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import { isFaultOfSchema } from "../../schema/check.js";
import { MARKDOWN_LANGUAGES, targetName } from "../generated-block.js";
import { faultsOfPart, inDoc, isWorthSaying, partsByDocument } from "../hand-written.js";
import { optionOf, valueOfOption } from "../marker-options.js";
import { checkOfListing } from "../tables/check-listing.js";
import { type FenceBlock, type FenceKind, type Outcome, refusal, SKIPPED } from "../types.js";
import { splitByKind } from "../unmarked/resources.js";
import { checkOtherResource } from "../unmarked/self-named.js";

export const check: FenceKind = {
  name: "check",
  scope: "fence",
  needs: "data",
  options: {
    document: { value: "NUMBERS" },
    within: { value: "POINTER" },
    partial: {},
    invalid: { value: "POINTER", valueIsOptional: true },
  },
  ofListing: checkOfListing,
  check: (block) =>
    MARKDOWN_LANGUAGES.includes(block.fence.language) ? checkReturn(block) : checkData(block),
};

function checkData(block: FenceBlock): Outcome {
  const { doc, fence, marker, node } = block;
  const numbers = valueOfOption(marker, "document");
  const { documents, faults: unread, unchecked = [] } = readFence(fence.body.text, fence.language);
  const faults = numbers === undefined ? unread : unread.filter((fault) => !isSecondLiteral(fault));
  if (faults.length > 0) return { faults: inDoc(fence, faults) };
  if (documents.length === 0) {
    const message = "This block holds no data.";
    return {
      faults: [{ code: "data-syntax", span: fence.opening, message, hint: "Write an example in it." }],
    };
  }
  const within = valueOfOption(marker, "within");
  const picked = numbers?.text.split(",").map((number) => documents[Number(number) - 1]) ?? documents;
  if (numbers !== undefined && picked.includes(undefined)) {
    const message = `The block has only ${counted(documents.length, "document")}.`;
    return refusal({ code: "target-unknown", span: numbers.span, message, hint: "Count them from 1." });
  }
  const { own, others } = splitByKind(node, picked as DataDocument[]);
  const selected = partsByDocument(own, within?.text);
  if (selected.length === 0) {
    const hint = "Point `within` to a part that the block has.";
    return refusal({
      code: "target-unknown",
      span: within?.span ?? marker.span,
      message: `The block has nothing at ${within?.text}.`,
      hint,
    });
  }
  const options = { docFile: doc.file ?? "", partial: optionOf(marker, "partial") !== undefined };
  const faultsByDocument = selected.map((parts) =>
    parts.flatMap((part) => faultsOfPart(node, part, options)),
  );
  const place = { docFile: options.docFile, catalog: block.catalog, sample: { partial: options.partial } };
  const ofOthers = others.map((other) => checkOtherResource(other, node.document.registry, place));
  return {
    faults: [
      ...faultsByDocument.flatMap((found) => reported(block, found)),
      ...ofOthers.flatMap((outcome) => inDoc(fence, outcome.faults)),
      ...inDoc(fence, numbers === undefined ? unchecked : []),
    ],
    ...(ofOthers.some(({ skipped }) => skipped) && { skipped: true }),
  };
}

function checkReturn(block: FenceBlock): Outcome {
  const { fence, marker, node, catalog } = block;
  const { name } = optionOf(marker, "within") ?? optionOf(marker, "document") ?? {};
  if (name !== undefined) {
    const message = `A Markdown return is read whole, so \`${name.text}\` cannot be used with it.`;
    return refusal({ code: "marker-invalid", span: name.span, message, hint: `Remove \`${name.text}\`.` });
  }
  const reading = catalog
    .codecOf(node)
    ?.parse(fence.body.text, { partial: optionOf(marker, "partial") !== undefined });
  return reading === undefined ? SKIPPED : { faults: reported(block, reading.faults.filter(isWorthSaying)) };
}

/** The faults to report. A block marked `invalid` reports none of its own, and gets one if it is valid after all. */
function reported({ fence, marker }: FenceBlock, found: readonly TextFault[]): TextFault[] {
  const invalid = optionOf(marker, "invalid");
  if (invalid === undefined) return inDoc(fence, found);
  if (found.some(isFaultOfSchema)) return inDoc(fence, found.filter(isFaultOfSchema));
  const limits = found.filter(({ code }) => code === "limit-exceeded");
  const errors = found.filter((fault) => isError(toFinding(fault)) && !limits.includes(fault));
  const pointer = invalid.value?.text;
  if (errors.some((fault) => pointer === undefined || liesAt(fault, pointer))) return [];
  // A check that was stopped shows neither that the block is valid nor that it is not.
  if (limits.length > 0) return inDoc(fence, limits);
  const places = [...new Set(errors.map((fault) => fault.pointer || "the top level"))].join(", ");
  const message =
    errors.length === 0
      ? `This block is marked \`invalid\`, but it is valid against ${targetName(marker)}.`
      : `This block should be invalid at ${pointer}, but its fault is at ${places}.`;
  return [
    { code: "data-not-invalid", span: fence.opening, message, ...(pointer !== undefined && { pointer }) },
  ];
}

/** A missing property is reported at its object, but an author would point to the property. */
function liesAt(fault: TextFault, pointer: string): boolean {
  const at = fault.pointer ?? "";
  if (isWithin(at, pointer)) return true;
  const isOfParent = at === parentPointer(pointer);
  return isOfParent && fault.missing === keysOfPointer(pointer).at(-1);
}
