import { lineBreakIn } from "../basics/lines.js";
import type { DataLanguage } from "./document.js";
import { type Json, jsonEquals } from "./json.js";
import { patchedJson } from "./patch/json.js";
import { YamlPatcher } from "./patch/yaml.js";
import { printJson, printYaml } from "./print.js";
import { parseStrictly, readData } from "./read.js";
import type { DataNode } from "./tree.js";

/**
 * The smallest change that makes a text read as `wanted`, keeping its layout, comments and line ends.
 * Each edit is proved by reading it back. Where none holds, or the text does not parse, the value is printed afresh.
 */
export function patchData(text: string, language: DataLanguage, wanted: Json): string {
  const { roots, faults } = parseStrictly(text, language);
  const [root] = roots;
  if (root !== undefined && roots.length === 1 && faults.length === 0) {
    if (jsonEquals(root.value, wanted)) return text;
    for (const patched of attempts(text, language, root, wanted)) {
      if (jsonEquals(readData(patched, language).document?.value, wanted)) return patched;
    }
  }
  const isOnlyComments = root === undefined && faults.length === 0 && text.trim() !== "";
  const lineBreak = lineBreakIn(text) ?? "\n";
  const printed = (language === "yaml" ? printYaml(wanted) : printJson(wanted)).replaceAll("\n", lineBreak);
  const opening = isOnlyComments ? text.trimEnd() + lineBreak : "";
  const ending = text.endsWith("\n") || text.endsWith("\r") ? lineBreak : "";
  return opening + printed + ending;
}

/** The edits to try, those that keep the most of the text first. */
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
