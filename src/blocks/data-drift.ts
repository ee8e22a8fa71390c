import { memoised } from "../basics/collections.js";
import { differences, type ValueDifference } from "../data/compare.js";
import { type FineDifference, fineDifferences } from "../data/decimals.js";
import type { DataDocument, DataLanguage } from "../data/document.js";
import { isContainer, type Json, jsonEquals } from "../data/json.js";
import { patchData } from "../data/patch.js";
import { parentPointer } from "../data/pointer.js";
import { preview, printJson } from "../data/print.js";
import { readData } from "../data/read.js";
import { applyEdits, type Edit, type Fix } from "../findings/edit.js";
import type { TextFault } from "../findings/finding.js";
import { exampleBody } from "../generators/index.js";
import { replaceFenceBody } from "../markdown/splice.js";
import { emptyBlock, FINAL_LINE_ENDS, updateTo } from "./generated-block.js";
import { inDoc } from "./hand-written.js";
import { CLEAN, type FenceBlock, type Outcome } from "./types.js";

const printedOnce = memoised((value: Json & object): string => printJson(value));

/** Holds a JSON or YAML fence to a value. `name` says what the value is: `example "paid" of order`. */
export function holdToValue(
  block: FenceBlock,
  fenceLanguage: DataLanguage,
  wanted: Json,
  name: string,
): Outcome {
  const { doc, fence, catalog } = block;
  // Most blocks stand just as `generate` wrote them, and need no parse.

  if (fenceLanguage !== "yaml" && isContainer(wanted) && fence.body.text === printedOnce(wanted))
    return CLEAN;
  // Comments are no drift, in a `json` fence either.
  const language = fenceLanguage === "json" ? "jsonc" : fenceLanguage;
  const rewrite = (): Edit[] => {
    const body = exampleBody(wanted, language === "yaml" ? "yaml" : "json", catalog.layouts);
    return replaceFenceBody(doc.text, fence, body.replace(FINAL_LINE_ENDS, ""));
  };
  if (fence.body.text.trim() === "")
    return { faults: [emptyBlock(block.marker, "example-drift", name, updateTo(name, rewrite))] };

  const fixableInDoc = (faults: readonly TextFault[], fix: Fix): TextFault[] =>
    inDoc(fence, faults).map((fault) => ({ ...fault, fixable: true, fix }));
  const { document, faults } = readData(fence.body.text, language);
  if (document === undefined) return { faults: fixableInDoc(faults, updateTo(name, rewrite)) };
  const drift = jsonEquals(document.value, wanted)
    ? fineDifferences(wanted, document.value).map((difference) => changedFault(document, difference, name))
    : differences(wanted, document.value).map((difference) => driftFault(document, difference, name));
  if (drift.length === 0) return CLEAN;
  const repair = (): Edit[] => {
    const patched = withEveryDigit(patchData(fence.body.text, language, wanted), language, wanted);
    return patched === undefined ? rewrite() : replaceFenceBody(doc.text, fence, patched);
  };
  return { faults: fixableInDoc(drift, updateTo(name, repair)) };
}

/** Mends the decimals in a text that reads as `wanted`. Undefined where an alias makes several of them one. */
function withEveryDigit(text: string, language: DataLanguage, wanted: Json): string | undefined {
  const { document } = readData(text, language);
  if (document === undefined) return text;
  const edits = fineDifferences(wanted, document.value).map(({ pointer, expected }) => ({
    span: document.locate(pointer),
    text: expected,
  }));
  if (edits.length === 0) return text;
  if (new Set(edits.map(({ span }) => span.start)).size < edits.length) return undefined;
  const mended = applyEdits(text, edits);
  const value = readData(mended, language).document?.value ?? null;
  return jsonEquals(value, wanted) && fineDifferences(wanted, value).length === 0 ? mended : undefined;
}

function driftFault(document: DataDocument, difference: ValueDifference, name: string): TextFault {
  const { pointer, kind } = difference;
  const place = pointer === "" ? "The value" : pointer;
  const expected = preview(difference.expected ?? null);
  const found = preview(difference.found ?? null);
  const code = "example-drift";
  if (kind === "extra") {
    return {
      code,
      pointer,
      span: document.locate(pointer, "key"),
      message: `${place} is here, but not in ${name}.`,
      found,
    };
  }
  if (kind === "missing") {
    const container = parentPointer(pointer);
    return {
      code,
      pointer: container,
      span: document.locate(container),
      message: `${place} is missing here, but is ${expected} in ${name}.`,
      expected,
    };
  }
  return changedFault(document, { pointer, expected, found }, name);
}

function changedFault(
  document: DataDocument,
  { pointer, expected, found }: FineDifference,
  name: string,
): TextFault {
  return {
    code: "example-drift",
    pointer,
    span: document.locate(pointer),
    message: `${pointer || "The value"} is ${found} here, but ${expected} in ${name}.`,
    expected,
    found,
  };
}
