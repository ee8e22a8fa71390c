import type { TextFault } from "../findings/finding.js";
import type { Span } from "../findings/source.js";
import type { DataDocument, DataLanguage } from "./document.js";
import { noData, syntaxFault } from "./faults.js";
import { parseJson } from "./json/parse.js";
import { quickJson } from "./json/quick.js";
import { lineEndAt, lineStartAt } from "./lines.js";
import { type DataNode, type Parsed, spanAt } from "./tree.js";
import { parseYaml } from "./yaml/parse.js";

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

export function dataLanguageOf(fenceLanguage: string): DataLanguage | undefined {
  return LANGUAGES.get(fenceLanguage.toLowerCase());
}

/** By the extension; JSON when that says nothing. */
export function dataLanguageOfFile(path: string): DataLanguage {
  return dataLanguageOf(path.slice(path.lastIndexOf(".") + 1)) ?? "json";
}

/** Reads exactly one value, by the letter of its language. */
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
export function readDataStream(
  text: string,
  language: DataLanguage,
): { documents: DataDocument[]; faults: TextFault[] } {
  const quick = quickDocument(text, language);
  if (quick !== undefined) return { documents: [quick], faults: [] };
  if (language !== "yaml" && isJsonLines(text)) return readLines(text, language);
  const { roots, faults } = parseStrictly(text, language);
  if (roots.length === 0 && faults.length === 0) return { documents: [], faults: [noData()] };
  const isSound = (root: DataNode, index: number): boolean => {
    const [from, to] = [roots[index - 1]?.span.end ?? 0, roots[index + 1]?.span.start ?? Infinity];
    return !faults.some(({ span }) => span.start >= Math.min(from, root.span.start) && span.start < to);
  };
  return { documents: roots.filter(isSound).map(documentOf), faults };
}

/** The document of plain JSON, which is parsed for its positions only when one is asked for. */
export function quickDocument(text: string, language: DataLanguage): DataDocument | undefined {
  const value = language === "yaml" ? undefined : quickJson(text);
  if (value === undefined) return undefined;
  let root: DataNode | undefined;
  return {
    value,
    locate(pointer, part) {
      root ??= parseStrictly(text, language).roots[0] as DataNode;
      return spanAt(root, pointer, part);
    },
  };
}

export function parseStrictly(text: string, language: DataLanguage): Parsed {
  return language === "yaml" ? parseYaml(text) : parseJson(text, { language });
}

export function documentOf(root: DataNode): DataDocument {
  return { value: root.value, locate: (pointer, part) => spanAt(root, pointer, part) };
}

const FILLED_LINE = /[^\s][^\r\n]*/g;
const RECORD = /^[{[].*[}\]]\s*$/s;

/** Whether the text opens with a record on each line. A broken first record still counts if the next is whole. */
function isJsonLines(text: string): boolean {
  const [first, second] = text.matchAll(FILLED_LINE);
  if (first === undefined || second === undefined) return false;
  const isFlush = lineStartAt(text, second.index) === second.index;
  return RECORD.test(first[0]) || (first[0].startsWith('{"') && isFlush && RECORD.test(second[0]));
}

/** Each line is read alone, so a broken record hides nothing in the others. */
function readLines(text: string, language: DataLanguage): { documents: DataDocument[]; faults: TextFault[] } {
  const documents: DataDocument[] = [];
  const faults: TextFault[] = [];
  for (const { 0: line, index } of text.matchAll(FILLED_LINE)) {
    const moved = ({ start, end }: Span): Span => ({ start: start + index, end: end + index });
    const { document, faults: lineFaults = [] } = readData(line, language);
    for (const fault of lineFaults) faults.push({ ...fault, span: moved(fault.span) });
    if (document === undefined) continue;
    documents.push({
      value: document.value,
      locate: (pointer, part) => moved(document.locate(pointer, part)),
    });
  }
  return { documents, faults };
}
