import { differences } from "../../data/compare.js";
import type { DataLanguage } from "../../data/document.js";
import type { Json } from "../../data/json.js";
import { parentPointer } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import { dataLanguageOf, readData } from "../../data/read.js";
import type { TextDifference } from "../types.js";
import { firstDifference, NOTHING, piecesOf, type TextPiece } from "./pieces.js";
import type { EmbeddedCode } from "./tokens.js";

/** The languages, besides JSON and YAML, that Prettier reformats inside a fence. */
const FORMATTED = new Set(
  "js jsx mjs cjs javascript ts tsx mts cts typescript css scss less graphql gql vue html".split(" "),
);
const CODE_PIECE = /"(?:[^"\\\n]|\\.){0,9999}"|'(?:[^'\\\n]|\\.){0,9999}'|[\p{L}\p{N}_$]+|\S/gu;
/** A word, or white space that has something after it on its line, or a line end. */
const PLAIN_PIECE = /\S+|(?<![ \t])[ \t]+(?=\S)|\n/g;
const NUMBER = /\d[\w.]*/g;
const QUOTED = /^["'](.*)["']$/s;
const ESCAPED_QUOTE = /\\(["'])/g;
const CLOSERS = new Set([")", "]", "}", ">"]);
const BEFORE_UNION = new Set(["=", ":", "(", "<", "[", ","]);

/** Compares the content of two fences, or two front matters, of one language. */
export function codeDifference(expected: EmbeddedCode, found: EmbeddedCode): TextDifference | undefined {
  const language = dataLanguageOf(found.language);
  if (language === undefined) {
    const cut = FORMATTED.has(found.language)
      ? codePieces
      : (text: string): TextPiece[] => piecesOf(text.trimEnd(), PLAIN_PIECE);
    return firstDifference(expected.value, found.value, cut);
  }
  const difference = dataDifference(expected.value, found.value, language);
  return difference ?? (found.isFrontMatter ? respeltNumber(expected.value, found.value) : undefined);
}

function dataDifference(expected: string, found: string, language: DataLanguage): TextDifference | undefined {
  const wanted = readData(expected, language).document;
  // A blank template's placeholders need not be valid data, and a formatter may still respace them.
  if (wanted === undefined) return firstDifference(expected, found, codePieces);
  const { document, faults } = readData(found, language);
  if (document === undefined) {
    const span = faults[0]?.span ?? { start: 0, end: found.length };
    return {
      span,
      expected: preview(wanted.value),
      found: `text that is not valid ${language.toUpperCase()}`,
    };
  }
  const [first] = differences(wanted.value, document.value);
  if (first === undefined) return undefined;
  const shown = (value: Json | undefined): string => (value === undefined ? NOTHING : preview(value));
  const place = first.kind === "missing" ? parentPointer(first.pointer) : first.pointer;
  const span = document.locate(place, first.kind === "extra" ? "key" : "value");
  return { span, expected: shown(first.expected), found: shown(first.found) };
}

/** As YAML, `7.10` equals `7.1`. But `parse` keeps the spelling if the schema wants a string, so it is a difference. */
function respeltNumber(expected: string, found: string): TextDifference | undefined {
  const spellings = new Map(piecesOf(expected, NUMBER).map(({ key }) => [Number(key), key]));
  const known = new Set(expected.match(NUMBER));
  for (const { key, span } of piecesOf(found, NUMBER)) {
    const spelling = Number.isNaN(Number(key)) ? undefined : spellings.get(Number(key));
    if (spelling !== undefined && !known.has(key)) return { span, expected: spelling, found: key };
  }
  return undefined;
}

/** Splits code into pieces, ignoring what a formatter changes: semicolons, trailing commas and the kind of quote. */
function codePieces(code: string): TextPiece[] {
  const pieces = piecesOf(code, CODE_PIECE);
  const keyAt = (index: number): string => pieces[index]?.key ?? "";
  const isLoneParameter = (open: number): boolean =>
    keyAt(open) === "(" && keyAt(open + 2) === ")" && keyAt(open + 3) + keyAt(open + 4) === "=>";
  const isOptional = (key: string, index: number): boolean => {
    if (key === "|") return BEFORE_UNION.has(keyAt(index - 1));
    if (key === ",") return CLOSERS.has(keyAt(index + 1));
    return key === ";" || isLoneParameter(index) || isLoneParameter(index - 2);
  };
  return pieces.flatMap(({ key, span }, index) => {
    if (isOptional(key, index)) return [];
    const content = QUOTED.exec(key)?.[1]?.replace(ESCAPED_QUOTE, "$1");
    if (content === undefined) return { key, span };
    const isKey = keyAt(index + 1) === ":" && keyAt(index - 1) !== "?" && keyAt(index - 1) !== "case";
    return { key: isKey ? content : `"${content}"`, span };
  });
}
