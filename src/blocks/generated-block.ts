import type { Code } from "../findings/codes.js";
import type { Edit, Fix } from "../findings/edit.js";
import type { Fault, TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import { listOf } from "../findings/wording.js";
import { fencedDifference, markdownDifference } from "../markdown/compare.js";
import { respelled } from "../markdown/respell.js";
import { replaceFenceBody, replaceRegionBody } from "../markdown/splice.js";
import type { Marker, TextDifference } from "../markdown/types.js";
import { authorsTextInMarkdown } from "./authors-text/in-markdown.js";
import { type AuthorsText, withWildcards } from "./authors-text/matching.js";
import { CLEAN, type FenceBlock, type Outcome, type RegionBlock, refusal } from "./types.js";

export const MARKDOWN_LANGUAGES = ["markdown", "md"];

export const FINAL_LINE_ENDS = /\n+$/;

/** What a generated block should hold. */
export interface ExpectedText {
  readonly text: string;
  /** What the text is, for messages: `the fields of order`. */
  readonly name: string;
  /** By default, `block-drift`. */
  readonly code?: Code;
  /** By default, the two are compared as Markdown. */
  readonly difference?: (expected: string, found: string) => TextDifference | undefined;
  /** Looks in a drifted block for something that the marker could not have written. Such a block is not rewritten. */
  authorsText(found: string, expected: string): AuthorsText | undefined;
}

/** What a layout printed for a region. */
export interface RegionOutput {
  /** A fault if the target has nothing to show. */
  readonly text: string | Fault;
  /** For messages, before the target's name: `the fields of`. */
  readonly what: string;
  /** The Handlebars file, by its path in the templates folder. */
  readonly layout: string;
  /**
   * What a released version of the packaged layout printed, with `…` for any text and only the header of a table.
   * Each set of columns is listed by itself, since `…` in a header would fit a column that the author added.
   * Docs keep that output when the project, or a later release, changes the layout.
   */
  readonly released?: readonly string[];
}

/** Compares a block with its generated text. The one comparison decides both what is reported and what is rewritten. */
export function checkGenerated(block: FenceBlock | RegionBlock, expected: ExpectedText): Outcome {
  const asMarkdown = "fence" in block ? fencedDifference : markdownDifference;
  const { name, code = "block-drift", difference = asMarkdown } = expected;
  const text = expected.text.replace(FINAL_LINE_ENDS, "");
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
  const authors = expected.authorsText(body.text, text);
  if (authors !== undefined) return { faults: [notOverwritten(block, authors, code, name)] };
  const message = `This block differs from ${name}.`;
  return { faults: [{ ...differs, code, message, span: body.spanInDoc(differs.span), fixable: true, fix }] };
}

/** `checkGenerated` for a region that a layout fills. */
export function checkRegion(
  block: RegionBlock,
  { text, what, layout, released = [] }: RegionOutput,
): Outcome {
  if (typeof text !== "string") return refusal({ ...text, span: targetSpan(block.marker) });
  return checkGenerated(block, {
    text,
    name: `${what} ${targetName(block.marker)}`,
    // Two spellings that GitHub shows alike may differ under the project's renderer.
    difference: (expected, found) =>
      markdownDifference(expected, found) ??
      misspelling(found, respelled(found, block.catalog.layouts.renderer)),
    authorsText(found, expected) {
      const options = { released: released.map(withWildcards).join("\n\n") };
      return authorsTextInMarkdown(found, expected, block.catalog.layouts.pattern(layout), options);
    },
  });
}

/** The first line that must be spelt in another way. */
function misspelling(found: string, wanted: string): TextDifference | undefined {
  const [foundLines, wantedLines] = [found.split("\n"), wanted.split("\n")];
  const index = foundLines.findIndex((line, at) => line !== wantedLines[at]);
  const line = foundLines[index];
  if (line === undefined) return undefined;
  const start = found.indexOf(line);
  const hint = 'Run `schemark generate`, which spells it for the "renderer" in the config.';
  return { span: { start, end: start + line.length }, expected: wantedLines[index] ?? "", found: line, hint };
}

function notOverwritten(
  block: FenceBlock | RegionBlock,
  { kind, span }: AuthorsText,
  code: Code,
  name: string,
): TextFault {
  const { body } = "fence" in block ? block.fence : block.region;
  const move = `move the ${kind} out of the block, or delete it. Then run \`schemark generate\`.`;
  return {
    code,
    span: body.spanInDoc(span),
    message: `This ${kind} is not part of ${name}, so \`generate\` will not overwrite the block.`,
    hint:
      "fence" in block
        ? `To update the block, ${move}`
        : `If a "schemark:end" is missing before it, add one. If not, ${move}`,
  };
}

export function updateTo(name: string, edits: () => Edit[]): Fix {
  return { title: `Update the block to ${name}`, edits };
}

export function emptyBlock(marker: Marker, code: Code, name: string, fix: Fix): TextFault {
  const message = `This block is empty; it should hold ${name}.`;
  const hint = "Run `schemark generate` to fill it.";
  return { code, span: marker.span, message, hint, fixable: true, fix };
}

/** A marker above a fence in another language has probably lost its own fence, so this one is not overwritten. */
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
