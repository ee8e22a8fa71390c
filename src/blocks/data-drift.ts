import { memoised } from "../basics/collections.js";
import { differences, type ValueDifference } from "../data/compare.js";
import { type FineDifference, fineDifferences } from "../data/decimals.js";
import type { DataDocument, DataLanguage } from "../data/document.js";
import { isContainer, type Json, jsonEquals } from "../data/json.js";
import { parentPointer } from "../data/pointer.js";
import { preview, printJson } from "../data/print.js";
import { readData } from "../data/read.js";
import type { TextFault } from "../findings/finding.js";
import { replaceFenceBody } from "../markdown/splice.js";
import { planUpdate } from "./data-update.js";
import { emptyBlock, updateTo } from "./generated-block.js";
import { inDoc } from "./hand-written.js";
import { CLEAN, type FenceBlock, type Outcome } from "./types.js";

const printedOnce = memoised((value: Json & object): string => printJson(value));

/** Compares a JSON or YAML fence with a value. `name` says what the value is: `example "paid" of order`. */
export function checkAgainstValue(
  block: FenceBlock,
  fenceLanguage: DataLanguage,
  wanted: Json,
  name: string,
): Outcome {
  const { doc, fence, marker } = block;
  const { text } = fence.body;
  // Most blocks stand just as `generate` wrote them, and need no parse.
  if (fenceLanguage !== "yaml" && isContainer(wanted) && text === printedOnce(wanted)) return CLEAN;
  // Comments do not count as drift, even in a `json` fence.
  const language = fenceLanguage === "json" ? "jsonc" : fenceLanguage;
  const { document, faults } = readData(text, language);
  const found = document === undefined ? faults : driftFaults(document, wanted, name);
  if (found.length === 0) return CLEAN;

  const { lost, newText } = planUpdate({ text, language, document }, wanted, block.catalog.layouts);
  if (lost !== undefined) {
    const { line } = doc.positionAt(fence.body.spanInDoc(lost.span).start);
    const hint =
      `\`generate\` leaves this block alone, because it would lose the ${lost.kind} on line ${line}. ` +
      `Correct the block by hand, or move the ${lost.kind} out of it. If the block is hand-written, mark it \`check\`.`;
    return { faults: inDoc(fence, found).map((fault) => ({ ...fault, hint })) };
  }
  const fix = updateTo(name, () => replaceFenceBody(doc.text, fence, newText()));
  if (text.trim() === "") return { faults: [emptyBlock(marker, "example-drift", name, fix)] };
  return { faults: inDoc(fence, found).map((fault) => ({ ...fault, fixable: true, fix })) };
}

function driftFaults(document: DataDocument, wanted: Json, name: string): TextFault[] {
  return jsonEquals(document.value, wanted)
    ? fineDifferences(wanted, document.value).map((difference) => changedFault(document, difference, name))
    : differences(wanted, document.value).map((difference) => driftFault(document, difference, name));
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
