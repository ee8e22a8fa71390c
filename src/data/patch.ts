import { lineBreakIn } from "../basics/lines.js";
import { CannotRunError } from "../findings/errors.js";
import { Source } from "../findings/source.js";
import type { DataLanguage } from "./document.js";
import { type Json, jsonEquals } from "./json.js";
import { annotationsIn, firstNonData, lostAnnotation, type NonData } from "./non-data.js";
import { patchedJson } from "./patch/json.js";
import { YamlPatcher } from "./patch/yaml.js";
import { printJson, printYaml } from "./print.js";
import { parseStrictly, readData } from "./read.js";
import type { DataNode } from "./tree.js";

/** The patched text, or the first thing of the author's that a patch would lose. */
export type DataPatch = { text: string; lost?: undefined } | { text?: undefined; lost: NonData };

/**
 * The smallest change that makes a text read as `wanted`, keeping its layout, comments and line ends. Each attempt
 * is read back to check it. If none works, or the text does not parse, the value is printed afresh, but only if
 * the text holds nothing but data.
 */
export function tryPatch(text: string, language: DataLanguage, wanted: Json): DataPatch {
  const { roots, faults } = parseStrictly(text, language);
  const [root, second] = roots;
  const afreshUnless = (lost: NonData | undefined): DataPatch =>
    lost ? { lost } : { text: printed(text, language, wanted) };
  if (faults.length > 0) return afreshUnless(firstNonData(text, language));
  if (second !== undefined) return { lost: { kind: "second document", span: second.span } };
  if (root === undefined) {
    const comments = text.trim() === "" ? "" : text.trimEnd() + (lineBreakIn(text) ?? "\n");
    return { text: comments + printed(text, language, wanted) };
  }
  if (jsonEquals(root.value, wanted)) return { text };
  let lost: NonData | undefined;
  for (const patched of attempts(text, language, root, wanted)) {
    if (!jsonEquals(readData(patched, language).document?.value, wanted)) continue;
    lost = lostAnnotation(text, patched, language);
    if (lost === undefined) return { text: patched };
  }
  // If no attempt gave the wanted value, an anchor is the likely cause, so it is named before any comment.
  const annotations = annotationsIn(text, language);
  return afreshUnless(lost ?? annotations.find(({ kind }) => kind === "anchor") ?? annotations[0]);
}

/**
 * `tryPatch` for the whole text of a file.
 *
 * @throws CannotRunError if the change would lose something that the author wrote.
 */
export function patchData(text: string, language: DataLanguage, wanted: Json, file = "The file"): string {
  const { text: patched, lost } = tryPatch(text, language, wanted);
  if (patched !== undefined) return patched;
  const { line } = new Source(text).positionAt(lost.span.start);
  throw new CannotRunError(
    `${file} cannot be changed without losing the ${lost.kind} on line ${line}.`,
    `Make the change by hand, or remove the ${lost.kind}.`,
  );
}

/** The value in the default layout, with the line ends of `old`. */
function printed(old: string, language: DataLanguage, value: Json): string {
  const lineBreak = lineBreakIn(old) ?? "\n";
  const ending = old.endsWith("\n") || old.endsWith("\r") ? lineBreak : "";
  return (language === "yaml" ? printYaml(value) : printJson(value)).replaceAll("\n", lineBreak) + ending;
}

/** The patched texts to try, those that keep the most of the old text first. */
function* attempts(text: string, language: DataLanguage, root: DataNode, value: Json): Generator<string> {
  if (language !== "yaml") yield patchedJson(text, root, { value });
  else {
    for (const aliases of ["keep", "expand-changed", "expand-all"] as const) {
      for (const literals of [true, false]) {
        yield new YamlPatcher(text, root, { aliases, literals }).patchedText({ value });
      }
    }
  }
}
