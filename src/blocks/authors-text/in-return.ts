import type { Codec } from "../../contract/types.js";
import { allStringsIn } from "../../data/json.js";
import { ANY_TEXT } from "../../generators/layouts/pattern.js";
import { frontMatterEnd } from "../../markdown/syntax/line-kinds.js";
import { authorsTextInMarkdown } from "./in-markdown.js";
import { type AuthorsText, withWildcards } from "./matching.js";

/** What an older template or schema may have given: any heading, table, list, rule, fence or line with a bold label. */
const ANY_RETURN = ["# …", "| … |", "- …", "---", "```…\n```", "**…**…"].map(withWildcards);
const PLACEHOLDER = /\{[^{}\n]*\}/g;
/** `Status: done`: a label that is not bold. */
const PLAIN_LABEL = /^[\w -]+: /m;

/** In a `template` block, a line with a `{placeholder}` came from an older template, and any other prose did not. */
export function authorsTextInBlank(found: string, expected: string, codec: Codec): AuthorsText | undefined {
  return authorsTextInReturn(found, expected, [withWildcards("…{…}…"), codec.blank()]);
}

/**
 * In a rendered example, prose may be an older value of a free-text field. If the block still parses, its data says
 * whether it is. If not, prose is taken for such a value when the template has such a field.
 */
export function authorsTextInExample(found: string, expected: string, codec: Codec): AuthorsText | undefined {
  const { document } = codec.parse(found, { partial: true });
  const blank = codec.blank().replace(PLACEHOLDER, ANY_TEXT);
  const labels = PLAIN_LABEL.test(blank.slice(frontMatterEnd(blank))) ? [withWildcards("…: …")] : [];
  if (document === undefined) return authorsTextInReturn(found, expected, [blank, ...labels]);
  const withoutFreeText = blank.split("\n").filter((line) => line.trim() !== ANY_TEXT);
  return authorsTextInReturn(found, expected, [
    withoutFreeText.join("\n"),
    ...labels,
    ...allStringsIn(document.value),
  ]);
}

function authorsTextInReturn(
  found: string,
  expected: string,
  patterns: readonly string[],
): AuthorsText | undefined {
  return authorsTextInMarkdown(found, expected, [...ANY_RETURN, ...patterns].join("\n\n"), {
    isReturn: true,
  });
}
