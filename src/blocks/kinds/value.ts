import { isContainer, type Json } from "../../data/json.js";
import { printJson } from "../../data/print.js";
import { codeSpan } from "../../markdown/escape.js";
import { respelledInline } from "../../markdown/respell.js";
import { wholeCodeSpan } from "../../markdown/syntax/code-spans.js";
import { unescapePipes } from "../../markdown/syntax/table-rows.js";
import { checkGenerated, targetName, targetSpan } from "../generated-block.js";
import { type RegionBlock, type RegionKind, refusal } from "../types.js";

/** Text that Markdown, MDX or a formatter would not leave as it is. */
const RESTYLED = /[\\`*~[\]<>{}|&$\t\r\n]|\b_|_\b|^\s|\s$|\s\s|^$/;
const COMMENT_OPENER = /<!--|\{\s*\/\*/;
/** Spares most values the loading of the layouts. */
const NEEDS_RESPELLING = /\{\{|\|/;
/** What `spelledFor` may have written. */
const RESPELT = /^<(?:code|span v-pre)>.*<\/(?:code|span)>$/;
const SPACES = /[ \t\n]+/g;

export const value: RegionKind = {
  name: "value",
  scope: "inline",
  options: {},
  takesAnyValue: true,
  check(block) {
    const { node, marker, region } = block;
    if (isContainer(node.value)) {
      const message = `${targetName(marker)} is ${Array.isArray(node.value) ? "an array" : "an object"}, not a single value.`;
      return refusal({
        code: "target-unknown",
        span: targetSpan(marker),
        message,
        hint: "Point to a string, number, boolean or null inside it.",
      });
    }
    const plain = typeof node.value === "string" ? node.value : printJson(node.value);
    // An author who put the value in backticks wants to keep them.
    const onGitHub =
      RESTYLED.test(plain) || region.body.text.trim().startsWith("`") ? codeSpan(plain || '""') : plain;
    const text = spelledFor(block, onGitHub);
    return checkGenerated(block, {
      text,
      name: `the value of ${targetName(marker)}`,
      difference(expected, found) {
        const shown = region.layout.inTable ? unescapePipes(found) : found;
        const isSame = text === onGitHub ? showsValue(shown.trim(), plain, expected) : shown.trim() === text;
        return isSame ? undefined : { span: { start: 0, end: found.length }, expected, found };
      },
      authorsText: (found) =>
        couldBeValue(found.trim(), node.value)
          ? undefined
          : { kind: "text", span: { start: 0, end: found.length } },
    });
  },
};

/** The value as the project's renderer needs it. The pipes of a cell are escaped later, as it is written. */
function spelledFor({ catalog, region }: RegionBlock, markdown: string): string {
  if (!NEEDS_RESPELLING.test(markdown)) return markdown;
  const { inTable } = region.layout;
  const spelt = respelledInline(
    inTable ? markdown.replaceAll("|", "\\|") : markdown,
    catalog.layouts.renderer,
    inTable,
  );
  return inTable ? unescapePipes(spelt) : spelt;
}

/** A formatter may break a sentence at any space. In a code span every space counts: `a b` is not `a  b`. */
function showsValue(written: string, plain: string, generated: string): boolean {
  const oneLine = written.replaceAll("\n", " ");
  if (oneLine === plain) return true;
  const code = wholeCodeSpan(oneLine);
  return code === undefined ? written.replace(SPACES, " ") === plain : code === wholeCodeSpan(generated);
}

/** This marker writes one word, one code span or, for a string, several words without any markup. */
function couldBeValue(text: string, value: Json): boolean {
  const words = text.replace(SPACES, " ");
  if (wholeCodeSpan(words) !== undefined || RESPELT.test(words)) return true;
  if (COMMENT_OPENER.test(words)) return false;
  return !words.includes(" ") || (typeof value === "string" && !RESTYLED.test(words));
}
