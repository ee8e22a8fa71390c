import { lineEndAt } from "../basics/lines.js";
import type { TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import type { DataDocument, DataLanguage } from "./document.js";
import { noData, syntaxFault } from "./faults.js";
import { parseJson } from "./json/parse.js";
import { quickJson } from "./json/quick.js";
import { type DataNode, type ParsedData, spanAt } from "./tree.js";
import { parseYaml } from "./yaml/parse.js";

export interface StreamReading {
  readonly documents: DataDocument[];
  readonly faults: TextFault[];
}

export type DataReading =
  { document: DataDocument; faults?: undefined } | { document?: undefined; faults: TextFault[] };

const LANGUAGES = new Map<string, DataLanguage>([
  ["json", "json"],
  ["jsonl", "json"],
  ["ndjson", "json"],
  ["jsonc", "jsonc"],
  ["json5", "json5"],
  ["yaml", "yaml"],
  ["yml", "yaml"],
]);

const FILLED_LINE = /[^\s][^\r\n]*/g;
const RECORD = /^[{[].*[}\]]\s*$/s;
/** A line that ends like this is continued by the next, so the two are one value. */
const AWAITS_MORE = /[[:,]$/;
/** In a text longer than this, the parser saves memory by finding positions only when they are asked for. */
const LONG_TEXT = 2 ** 20;

export function dataLanguageOf(fenceLanguage: string): DataLanguage | undefined {
  return LANGUAGES.get(fenceLanguage.toLowerCase());
}

/** By the extension; JSON when that says nothing. */
export function dataLanguageOfFile(path: string): DataLanguage {
  return dataLanguageOf(path.slice(path.lastIndexOf(".") + 1)) ?? "json";
}

/** Reads exactly one value, strictly by its language's grammar. */
export function readData(text: string, language: DataLanguage): DataReading {
  const quick = quickDocument(text, language);
  if (quick !== undefined) return { document: quick };
  const { roots, faults } = parseStrictly(text, language);
  const [root, second] = roots;
  if (faults.length > 0) return { faults };
  if (root === undefined) return { faults: [noData()] };
  if (second === undefined) return { document: documentOf(root) };
  const { start, end } = second.span;
  const span = { start, end: Math.min(end, lineEndAt(text, start)) };
  const message = "A second document starts here, where only one is allowed.";
  return { faults: [syntaxFault(span, message, "Keep one, or put them all in an array.")] };
}

/** Reads JSON Lines, or YAML with several documents. The documents are those that have no fault. */
export function readDataStream(text: string, language: DataLanguage): StreamReading {
  if (language === "json" && isJsonLines(text)) return readJsonLines(text);
  const quick = quickDocument(text, language);
  if (quick !== undefined) return { documents: [quick], faults: [] };
  const { roots, faults, flawed } = parseStrictly(text, language);
  if (roots.length === 0 && faults.length === 0) return { documents: [], faults: [noData()] };
  return { documents: roots.filter((root) => !flawed?.has(root)).map(documentOf), faults };
}

/** The document of plain JSON, which is parsed for its positions only when one is asked for. */
export function quickDocument(text: string, language: DataLanguage): DataDocument | undefined {
  const value = language === "yaml" ? undefined : quickJson(text);
  if (value === undefined) return undefined;
  let root: DataNode | undefined;
  return {
    value,
    locate(pointer, part) {
      // If the text has too many members to record their positions, every pointer gives the whole text.
      root ??= parseStrictly(text, language).roots[0] ?? { value, span: { start: 0, end: text.length } };
      return spanAt(root, pointer, part);
    },
  };
}

export function parseStrictly(text: string, language: DataLanguage): ParsedData {
  return language === "yaml"
    ? parseYaml(text)
    : parseJson(text, { language, folds: text.length > LONG_TEXT });
}

export function documentOf(root: DataNode): DataDocument {
  return { value: root.value, locate: (pointer, part) => spanAt(root, pointer, part) };
}

/** Whether the text opens with a record on each line. A broken first record still counts if the next is whole. */
function isJsonLines(text: string): boolean {
  const [first, second] = text.matchAll(FILLED_LINE);
  if (first === undefined || second === undefined) return false;
  if (!RECORD.test(first[0]) && !(first[0].startsWith('{"') && RECORD.test(second[0]))) return false;
  // A line such as `{"a": [1]` only looks whole, so one of the two must read as a value.
  const reads = ([line]: RegExpExecArray): boolean => readData(line, "json").document !== undefined;
  return reads(first) || (reads(second) && !AWAITS_MORE.test(first[0].trimEnd()));
}

/** Each line is read alone, so a broken record hides nothing in the others. */
function readJsonLines(text: string): StreamReading {
  const documents: DataDocument[] = [];
  const faults: TextFault[] = [];
  for (const { 0: line, index } of text.matchAll(FILLED_LINE)) {
    const moved = ({ start, end }: Span): Span => ({ start: start + index, end: end + index });
    const { document, faults: lineFaults = [] } = readData(line, "json");
    for (const fault of lineFaults) faults.push({ ...fault, span: moved(fault.span) });
    if (document === undefined) continue;
    documents.push({
      value: document.value,
      locate: (pointer, part) => moved(document.locate(pointer, part)),
    });
  }
  return { documents, faults };
}
