import { literalPattern } from "../../../basics/search.js";
import type { DataDocument, DataLanguage } from "../../../data/document.js";
import { type Json, type JsonObject, setMember } from "../../../data/json.js";
import { patchData } from "../../../data/patch.js";
import { keysOfPointer, parentPointer, valueAt } from "../../../data/pointer.js";
import { dataLanguageOfFile, readData } from "../../../data/read.js";
import { applyEdits, type Edit } from "../../../findings/edit.js";
import type { Source, Span } from "../../../findings/source.js";
import { parseProjectFile } from "../../../project/schema-set.js";
import type { Replacement } from "./renaming.js";

/** Written as a number, a version such as 1.10 would be read as 1.1 by other tools. */
const SAFE_AS_NUMBER = /^(?:0|[1-9]\d*)(?:\.\d)?$/;

/** Changes only the characters of the version, so quotes, escapes, anchors and comments stay. */
export function editsFor(text: string, data: DataDocument, replacements: readonly Replacement[]): Edit[] {
  const edits = replacements.flatMap((replacement) => {
    const { pointer, from, to } = replacement;
    const isQuoted = typeof valueAt(data.value, pointer) !== typeof valueAfter(data, replacement);
    return editIn(text, data.locate(pointer), from, isQuoted ? JSON.stringify(to) : to) ?? [];
  });
  return distinctEdits(edits);
}

/** The aliases of one YAML anchor all lead to the same text, and an identity may be a constant too. */
export function distinctEdits(edits: readonly Edit[]): Edit[] {
  return [...new Map(edits.map((edit) => [edit.span.start, edit])).values()];
}

/** The edit within `span` that turns one name into another. Slashes are left alone, since JSON may escape them. */
export function editIn(text: string, span: Span, from: string, to: string): Edit | undefined {
  const [before, after] = [from.split(/[/#]/), to.split(/[/#]/)];
  const changed = before.findIndex((segment, index) => segment !== after[index]);
  const [old, fresh] = [before[changed], after[changed]];
  if (old === undefined || fresh === undefined) return undefined;
  const pattern = new RegExp(literalPattern(old), "g");
  // A later segment may hold the same characters, as in `v4/ipv4.json`.
  const later =
    before
      .slice(changed + 1)
      .join("/")
      .match(pattern)?.length ?? 0;
  const found = [...text.slice(span.start, span.end).matchAll(pattern)].at(-1 - later);
  if (found === undefined) return undefined;
  const start = span.start + found.index;
  return { span: { start, end: start + old.length }, text: fresh };
}

/** A schema's or the config's text with the replacements made, proved by reading it back. */
export function withReplacements(
  source: Source,
  data: DataDocument,
  replacements: readonly Replacement[],
  language?: DataLanguage,
): string {
  const { file = "" } = source;
  const edited = applyEdits(source.text, editsFor(source.text, data, replacements));
  const reread =
    (language ? readData(edited, language) : parseProjectFile(edited, file)).document?.value ?? null;
  if (replacements.every((each) => valueAt(reread, each.pointer) === valueAfter(data, each))) return edited;
  const wanted = structuredClone(data.value);
  for (const replacement of replacements) {
    const { pointer } = replacement;
    const holder = valueAt(wanted, parentPointer(pointer)) as JsonObject;
    setMember(holder, keysOfPointer(pointer).at(-1) as string, valueAfter(data, replacement));
  }
  return patchData(source.text, language ?? dataLanguageOfFile(file), wanted, file);
}

function valueAfter(data: DataDocument, { pointer, to }: Replacement): Json {
  return typeof valueAt(data.value, pointer) === "number" && SAFE_AS_NUMBER.test(to) ? Number(to) : to;
}
