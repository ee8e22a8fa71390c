import { fineDifferences } from "../data/decimals.js";
import type { DataDocument, DataLanguage } from "../data/document.js";
import { type Json, jsonEquals } from "../data/json.js";
import { annotationsIn, type NonData } from "../data/non-data.js";
import { type DataPatch, tryPatch } from "../data/patch.js";
import { readData } from "../data/read.js";
import { applyEdits } from "../findings/edit.js";
import { exampleBody } from "../generators/index.js";
import type { Layouts } from "../generators/layouts.js";
import { FINAL_LINE_ENDS } from "./generated-block.js";

/** The inside of a JSON or YAML fence. */
interface FenceData {
  readonly text: string;
  readonly language: DataLanguage;
  /** Undefined if the text does not parse. */
  readonly document: DataDocument | undefined;
}

/** A way to get a block's new text. If an update would lose the author's text, the first such text instead. */
type DataUpdate = { newText(): string; lost?: undefined } | { newText?: undefined; lost: NonData };

/**
 * `verify` must say whether `generate` can update a block. Plain data can always be updated, so its new text waits
 * until it is asked for. Only a block with comments or syntax errors is patched at once, to see what would be lost.
 */
export function planUpdate(data: FenceData, wanted: Json, layouts: Layouts): DataUpdate {
  const { text, language, document } = data;
  const afresh = (): string =>
    exampleBody(wanted, language === "yaml" ? "yaml" : "json", layouts).replace(FINAL_LINE_ENDS, "");
  if (text.trim() === "") return { newText: afresh };
  if (document !== undefined && isSentence(text, document, wanted))
    return { lost: { kind: "text", span: document.locate("") } };
  const [annotation] = annotationsIn(text, language);
  if (document !== undefined && annotation === undefined)
    return { newText: () => exactPatch(data, wanted).text ?? afresh() };
  const { text: patched, lost } = exactPatch(data, wanted);
  if (lost !== undefined) return { lost };
  return { newText: annotation === undefined ? afresh : () => patched };
}

/** YAML reads `Fill this in later.` as a string. Where no string belongs, it is prose. */
function isSentence(text: string, document: DataDocument, wanted: Json): boolean {
  return (
    typeof wanted !== "string" &&
    typeof document.value === "string" &&
    text[document.locate("").start] !== '"'
  );
}

/** `tryPatch`, and then the digits of long decimals too, which it cannot tell apart. */
function exactPatch({ text, language }: FenceData, wanted: Json): DataPatch {
  const patch = tryPatch(text, language, wanted);
  if (patch.lost !== undefined) return patch;
  const exact = withEveryDigit(patch.text, language, wanted);
  if (exact !== undefined) return { text: exact };
  // Only an alias prevents this, and an alias has an anchor.
  return { lost: annotationsIn(text, language)[0] ?? { kind: "text", span: { start: 0, end: text.length } } };
}

/**
 * Corrects decimals that differ from `wanted` only in digits that a JavaScript number cannot hold. Undefined if YAML
 * aliases share one such number, but need different values.
 */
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
