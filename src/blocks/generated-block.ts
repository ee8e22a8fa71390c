import type { Code } from "../findings/codes.js";
import type { Edit, Fix } from "../findings/edit.js";
import type { Fault, TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import { listOf } from "../findings/wording.js";
import { fencedDifference, markdownDifference } from "../markdown/compare.js";
import { replaceFenceBody, replaceRegionBody } from "../markdown/splice.js";
import type { Marker, TextDifference } from "../markdown/types.js";
import { CLEAN, type FenceBlock, type Outcome, type RegionBlock, refusal } from "./types.js";

export const MARKDOWN_LANGUAGES = ["markdown", "md"];

export const FINAL_LINE_ENDS = /\n+$/;

/** What a block should hold. */
export interface Expectation {
  readonly text: string;
  /** What the text is, for messages: `the table of fields of order`. */
  readonly name: string;
  readonly code?: Code;
  readonly difference?: (expected: string, found: string) => TextDifference | undefined;
}

/** Holds a block to its generated text. The one comparison decides both what is reported and what is rewritten. */
export function holdTo(block: FenceBlock | RegionBlock, expectation: Expectation): Outcome {
  const usual = "fence" in block ? fencedDifference : markdownDifference;
  const { name, code = "block-drift", difference = usual } = expectation;
  const text = expectation.text.replace(FINAL_LINE_ENDS, "");
  const { body } = "fence" in block ? block.fence : block.region;
  const fix = updateTo(name, () =>
    "fence" in block
      ? replaceFenceBody(block.doc.text, block.fence, text)
      : replaceRegionBody(block.doc.text, block.region, text),
  );
  if (body.text.trim() === "")
    return text.trim() === "" ? CLEAN : { faults: [emptyBlock(block.marker, code, name, fix)] };
  const differs = difference(text, body.text);
  if (differs === undefined) return CLEAN;
  const message = `This block differs from ${name}.`;
  return {
    faults: [{ ...differs, code, message, span: body.spanInDoc(differs.span), fixable: true, fix }],
  };
}

/** `holdTo` for a generator that gives a fault when its target has nothing to show. */
export function holdToGenerated(block: RegionBlock, generated: string | Fault, what: string): Outcome {
  if (typeof generated !== "string") return refusal({ ...generated, span: targetSpan(block.marker) });
  return holdTo(block, { text: generated, name: `${what} ${targetName(block.marker)}` });
}

export function updateTo(name: string, edits: () => Edit[]): Fix {
  return { title: `Update the block to ${name}`, edits };
}

export function emptyBlock(marker: Marker, code: Code, name: string, fix: Fix): TextFault {
  const message = `This block is empty; it should hold ${name}.`;
  return {
    code,
    span: marker.span,
    message,
    hint: "Run `schemark generate` to fill it.",
    fixable: true,
    fix,
  };
}

/** A fence of the wrong language is more likely the wrong fence, so it is refused, not overwritten. */
export function wrongLanguage({ fence, marker }: FenceBlock, languages: readonly string[]): Outcome {
  const found = fence.language === "" ? "has no language" : `is ${fence.language}`;
  return refusal({
    code: "marker-invalid",
    span: fence.opening,
    message: `The fence under this \`${marker.kind.text}\` marker ${found}.`,
    hint: `Give it the language ${listOf(languages, "or")}, or put a fence of its own under the marker.`,
  });
}

export function targetName(marker: Marker): string {
  return marker.target?.text ?? "";
}

export function targetSpan(marker: Marker): Span {
  return marker.target?.span ?? marker.span;
}
