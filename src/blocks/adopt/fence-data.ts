import { lineEndAt, lineStartAt } from "../../basics/lines.js";
import type { DataDocument, DataLanguage } from "../../data/document.js";
import { isDuplicateKey, isSecondLiteral } from "../../data/faults.js";
import {
  type CodeLanguage,
  codeLanguageOf,
  type FenceReading,
  readCode,
  readFence,
} from "../../data/fence.js";
import { isPlainLanguage } from "../../data/guess-language.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { orderedKeys } from "../../data/order.js";
import { childPointer } from "../../data/pointer.js";
import { dataLanguageOf, readData } from "../../data/read.js";
import { readsSameStrictly } from "../../data/yaml/omissions.js";
import type { Source, Span } from "../../findings/source.js";
import { headingAbove } from "../../markdown/heading.js";
import type { Fence } from "../../markdown/types.js";
import { type BlockContext, isCalledInvalid, isNotation, leadInAt, showsAlternatives } from "./intent.js";
import type { TargetIndex } from "./targets.js";

const STARTS_AS_JSON = /^\s*(?:\/\/.*\s+)?(?:\[\s*)?\{\s*"[\s\S]*[}\]]\s*$/;
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\b(?:true|false|null|\d[\d.e+-]*)\b/g;
const CODE_SIGN = /[^\s{}[\],:.…-]/;
const KEY_IN_CODE = /(?<![\w$-])([\w$-]{1,100})\\?["']?[ \t]{0,40}[:=]/g;
const LONGEST_INTRODUCTION = 200;

/** The data that a fence shows, and what stands around it. */
export interface FenceContents {
  readonly documents: readonly DataDocument[];
  /** The value, if an `example` marker could govern it. */
  readonly whole: Json | undefined;
  readonly around: BlockContext;
  /** Whether it has a syntax error, so that the documents are only what could be read. */
  readonly isBroken: boolean;
  /** Whether it lies in a script or a command, or is YAML in a plain fence. That is less often a schema's data. */
  readonly isInCode: boolean;
  /** Whether the documents are the literals of a script, so that a marker must say which it means. */
  readonly areApart?: boolean;
}

/** A quick test. Code is not parsed unless it has a key that some schema declares. */
export function mayShowData({ language, body }: Fence, index: TargetIndex): boolean {
  if (dataLanguageOf(language) !== undefined || codeLanguageOf(language) === "toml") return true;
  if (codeLanguageOf(language) === undefined) {
    if (!isPlainLanguage(language)) return false;
    if (body.text.includes('":')) return true;
  }
  return [...body.text.matchAll(KEY_IN_CODE)].some(([, key = ""]) => index.declares(key));
}

/** Undefined if the fence holds no data, or is broken on purpose. */
export function dataShownIn(doc: Source, fence: Fence): FenceContents | undefined {
  const { text } = fence.body;
  const reading = (codeLanguageOf(fence.language) ? readCode : readFence)(text, fence.language);
  const [first] = reading?.documents ?? [];
  if (reading === undefined || first === undefined) return undefined;
  const { guessed } = reading;
  const language = guessed ? undefined : dataLanguageOf(fence.language);
  const code = codeLanguageOf(guessed ?? fence.language);
  const isInCode =
    guessed !== undefined || (code !== undefined && code !== "toml" && !STARTS_AS_JSON.test(text));
  const around = surroundingsOf(doc, fence, isInCode ? introductionOf(text, first) : "");
  const areApart = reading.faults.some(isSecondLiteral);
  const isBroken = reading.faults.length > Number(areApart);
  if (isBroken && isBrokenOnPurpose(around, reading, language ?? code)) return undefined;
  return {
    documents: reading.documents,
    whole: wholeValueOf(fence, reading),
    around,
    isBroken,
    isInCode,
    areApart,
  };
}

/** One of a block's documents, as if it stood alone. */
export function documentAt(shown: FenceContents, index: number): FenceContents {
  const { documents, around, isInCode } = shown;
  const document = documents[index] as DataDocument;
  const introduction = isInCode ? introductionOf(around.body, document, documents[index - 1]) : "";
  return { ...shown, documents: [document], around: { ...around, introduction } };
}

/** The end of `const kiln: Kiln =` or `curl …/kilns -d` says what the data is. */
function introductionOf(text: string, document: DataDocument, previous?: DataDocument): string {
  return text.slice(previous?.locate("").end, document.locate("").start).slice(-LONGEST_INTRODUCTION);
}

function isBrokenOnPurpose(
  around: BlockContext,
  reading: FenceReading,
  language: DataLanguage | CodeLanguage | undefined,
): boolean {
  const { faults, documents } = reading;
  const { body } = around;
  const spans = documents.map((document) => document.locate(""));
  const data = language === "shell" ? body.slice(spans[0]?.start, spans.at(-1)?.end) : body;
  if (dataLanguageOf(language ?? "") === undefined && !isMistypedJson(data)) return true;
  const linesAtFault = faults.map(({ span }) =>
    body.slice(lineStartAt(body, span.start), lineEndAt(body, span.start)),
  );
  const repeatsKeys = faults.every(isDuplicateKey) && (showsAlternatives(body) || startsAgain(body, reading));
  return (
    repeatsKeys ||
    isNotation(data, language === "yaml" ? linesAtFault.join("\n") : data) ||
    isCalledInvalid(around)
  );
}

/** Whether a block repeats its first key, as one example after another does. Between braces, once may be a slip. */
function startsAgain(body: string, { faults, documents: [first] }: FenceReading): boolean {
  const lineUpTo = ({ start, end }: Span): string => body.slice(lineStartAt(body, start), end);
  const [key] = isJsonObject(first?.value) ? orderedKeys(first.value) : [];
  if (first === undefined || key === undefined) return false;
  const opening = lineUpTo(first.locate(childPointer("", key), "key"));
  const repeats = faults.filter(({ span }) => lineUpTo(span) === opening).length;
  return repeats > Number(STARTS_AS_JSON.test(body));
}

/** Whether a fence of another language holds one JSON value with a slip in it, and no code. */
function isMistypedJson(body: string): boolean {
  return STARTS_AS_JSON.test(body) && !CODE_SIGN.test(body.replace(STRING_OR_COMMENT, ""));
}

function surroundingsOf({ text, file = "" }: Source, fence: Fence, introduction: string): BlockContext {
  return {
    file,
    heading: headingAbove(text, fence) ?? "",
    leadIn: leadInAt(text, fence.opening.start),
    info: fence.info,
    body: fence.body.text,
    introduction,
    page: text,
  };
}

/** The value as an `example` marker would read it, unless the block leaves something out. */
export function wholeValueOf(fence: Fence, { documents, faults, guessed }: FenceReading): Json | undefined {
  const language = dataLanguageOf(fence.language);
  if (language === undefined || faults.length > 0 || documents.length !== 1 || documents[0]?.gaps)
    return undefined;
  if (language === "yaml" && !guessed && readsSameStrictly(fence.body.text)) return documents[0]?.value;
  return readData(fence.body.text, language === "json" ? "jsonc" : language).document?.value;
}
