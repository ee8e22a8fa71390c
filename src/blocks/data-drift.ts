import { type Difference, differences } from "../data/compare.js";
import type { DataDocument, DataLanguage } from "../data/document.js";
import { type Json, jsonEquals } from "../data/json.js";
import { patchData } from "../data/patch.js";
import { preview } from "../data/print.js";
import { readData } from "../data/read.js";
import type { Edit } from "../findings/edit.js";
import type { TextFault } from "../findings/finding.js";
import { exampleBody } from "../generators/index.js";
import { replaceFenceBody } from "../markdown/splice.js";
import { emptyBlock } from "./generated-block.js";
import { CLEAN, type FenceBlock, type Outcome } from "./types.js";

/** Holds a JSON or YAML fence to a value. `name` says what the value is: `example "paid" of order`. */
export function holdToValue(
  block: FenceBlock,
  fenceLanguage: DataLanguage,
  wanted: Json,
  name: string,
): Outcome {
  const { doc, fence, catalog } = block;
  // Comments are no drift, in a `json` fence either.
  const language = fenceLanguage === "json" ? "jsonc" : fenceLanguage;
  const rewrite = (): Edit[] =>
    replaceFenceBody(
      doc.text,
      fence,
      exampleBody(wanted, language === "yaml" ? "yaml" : "json", catalog.layouts).replace(/\n+$/, ""),
    );
  if (fence.body.text.trim() === "")
    return { faults: [emptyBlock(block.marker, "example-drift", name)], repair: rewrite };

  const inDoc = (fault: TextFault): TextFault => ({
    ...fault,
    span: fence.body.spanInDoc(fault.span),
    fixable: true,
  });
  const { document, faults } = readData(fence.body.text, language);
  if (document === undefined) return { faults: faults.map(inDoc), repair: rewrite };
  if (jsonEquals(document.value, wanted)) return CLEAN;
  return {
    faults: differences(wanted, document.value).map((difference) =>
      inDoc(driftFault(document, difference, name)),
    ),
    repair: () => replaceFenceBody(doc.text, fence, patchData(fence.body.text, language, wanted)),
  };
}

function driftFault(document: DataDocument, difference: Difference, name: string): TextFault {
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
    const container = pointer.slice(0, pointer.lastIndexOf("/"));
    return {
      code,
      pointer: container,
      span: document.locate(container),
      message: `${place} is missing here, but is ${expected} in ${name}.`,
      expected,
    };
  }
  return {
    code,
    pointer,
    span: document.locate(pointer),
    message: `${place} is ${found} here, but ${expected} in ${name}.`,
    expected,
    found,
  };
}
