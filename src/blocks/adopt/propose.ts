import { lineEndAt, lineStartAt } from "../../basics/lines.js";
import type { DataDocument, DataLanguage } from "../../data/document.js";
import { isDuplicateKey } from "../../data/faults.js";
import { type HandWrittenReading, readHandWritten } from "../../data/hand-written.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { dataLanguageOf, readData } from "../../data/read.js";
import type { Source } from "../../findings/source.js";
import { headingAbove } from "../../markdown/heading.js";
import type { Fence } from "../../markdown/types.js";
import { canJudge } from "../../schema/check.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import { examplesOf } from "../../schema/examples.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";
import { isWorthSaying, namesOwnSchema } from "../hand-written.js";
import type { NameMatch, SchemaNames } from "../unmarked/names.js";
import { type BlockData, type Candidate, candidatesFor, namedCandidate, STRONG } from "./candidates.js";
import { type BestMatch, choose } from "./choose.js";
import {
  isAboutHistory,
  isAboutSibling,
  isCalledForeign,
  isCalledOld,
  isForeignSection,
} from "./elsewhere.js";
import { evidenceFor } from "./evidence.js";
import { hintsIn, hintsOfNode, versionsClaimedBy } from "./hints.js";
import {
  type BlockContext,
  isCalledExcerpt,
  isCalledInvalid,
  isNotation,
  leadInAt,
  showsAlternatives,
} from "./intent.js";
import { type CheckPreview, previewCheck } from "./preview.js";
import type { Proposal } from "./proposal.js";
import { specialised } from "./specialise.js";
import { type TargetIndex, targetFor } from "./targets.js";

/** People show JSON in these fences too. They are tried only when they hold nothing else. */
const MAY_HOLD_JSON = new Set(["", "http", "js", "javascript", "text", "txt"]);
const STARTS_AS_JSON = /^\s*(?:\/\/.*\s+)?(?:\[\s*)?\{\s*"[\s\S]*[}\]]\s*$/;
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\b(?:true|false|null|\d[\d.e+-]*)\b/g;
const CODE_SIGN = /[^\s{}[\],:.…-]/;
const LINE_BREAK = /[\r\n]/;

export interface Schemas {
  readonly index: TargetIndex;
  readonly names: SchemaNames;
}

export function mayShowData({ language, body }: Fence): boolean {
  return dataLanguageOf(language) !== undefined || (MAY_HOLD_JSON.has(language) && body.text.includes('":'));
}

/** The marker for an unmarked fence. Undefined when it shows no schema's data, there is doubt, or none is needed. */
export function propose(doc: Source, fence: Fence, { index, names }: Schemas): Proposal | undefined {
  const language = dataLanguageOf(fence.language);
  const reading = readHandWritten(fence.body.text, language ?? "json");
  const { documents } = reading;
  const around = surroundingsOf(doc, fence);
  const isBroken = reading.faults.length > 0;
  if (isBroken && isBrokenOnPurpose(around, reading, language)) return undefined;

  const block = blockDataOf(fence, reading, around);
  const named = sharedName(documents, names, around.file);
  const candidates = named
    ? named.names.map(({ root }) => namedCandidate(targetFor(root), block))
    : candidatesFor(block, index);
  const common = { docFile: around.file, body: around.body, isCalledExcerpt: isCalledExcerpt(around) };
  const previewOf = ({ target, within, evidence }: Candidate): CheckPreview =>
    previewCheck(target.node, documents, { ...common, within, evidence });
  const best = choose(candidates, previewOf);
  if (best === undefined || LINE_BREAK.test(best.within)) return undefined;
  const narrower = named ? best : specialised(best, index);
  const choice = narrower === best ? best : { ...best, ...narrower, preview: previewOf(narrower) };
  if (named === undefined && belongsElsewhere(choice, around, index)) return undefined;
  const proposal = proposalFor(choice, block.whole, !isBroken && isCalledInvalid(around), isBroken);
  if (proposal === undefined) return undefined;
  if (named === undefined)
    return { ...proposal, failedSuccessor: failedSuccessorOf(choice, index, previewOf) };
  // Only a JSON or YAML fence is checked by its name alone.
  if (language === undefined || improvesOnName(proposal, choice, named, documents, around.file))
    return proposal;
  return named.isStale ? undefined : { ...proposal, isOnlyForLifting: true };
}

/** The block's value, if it is complete and valid, so that it could be one of the node's examples. */
export function validValueIn(fence: Fence, node: SchemaNode): Json | undefined {
  const whole = wholeValueOf(
    fence,
    readHandWritten(fence.body.text, dataLanguageOf(fence.language) ?? "json"),
  );
  return whole !== undefined && isValidExample(node, whole) ? whole : undefined;
}

function isValidExample(node: SchemaNode, value: Json): boolean {
  return !validate(node, value).some(isWorthSaying);
}

function isBrokenOnPurpose(
  around: BlockContext,
  { faults }: HandWrittenReading,
  language: DataLanguage | undefined,
): boolean {
  const { body } = around;
  if (language === undefined && !isMistypedJson(body)) return true;
  const linesAtFault = faults.map(({ span }) =>
    body.slice(lineStartAt(body, span.start), lineEndAt(body, span.start)),
  );
  const repeatsKeys = faults.every(isDuplicateKey) && showsAlternatives(body);
  return (
    repeatsKeys ||
    isNotation(body, language === "yaml" ? linesAtFault.join("\n") : body) ||
    isCalledInvalid(around)
  );
}

/** Whether a fence of another language holds one JSON value with a slip in it, and no code. */
function isMistypedJson(body: string): boolean {
  return STARTS_AS_JSON.test(body) && !CODE_SIGN.test(body.replace(STRING_OR_COMMENT, ""));
}

function blockDataOf(fence: Fence, reading: HandWrittenReading, around: BlockContext): BlockData {
  const documents = reading.documents.map(({ value }) => value);
  const { words, versions } = hintsIn([around.file, around.heading, around.info, around.leadIn]);
  const claimed = documents.flatMap(versionsClaimedBy);
  // The page's version wins over the one in the data, or a block that was never updated would pass.
  const hints = { words, versions: versions.length > 0 ? versions : claimed };
  return { documents, whole: wholeValueOf(fence, reading), hints };
}

/** Whether a poor fit is not drift: the block is another tool's file, or shows an old format. */
function belongsElsewhere(choice: BestMatch, around: BlockContext, index: TargetIndex): boolean {
  const { target, preview, evidence, within, support, isVersionNamed } = choice;
  const isOldRelease = isVersionNamed && index.successorOf(target) !== undefined;
  if (isCalledOld(around) && !isOldRelease) return true;
  if (preview.faults > 0 && !isVersionNamed && isAboutHistory(around)) return true;
  if (isAboutSibling(around, hintsOfNode(wholeSchemaAround(target.node)))) return true;
  const fitsPoorly = preview.faults > 0 || evidence.share < 1;
  if (!fitsPoorly || within !== "" || support >= STRONG) return false;
  const sections = choice.values.filter(isJsonObject).flatMap(Object.entries);
  return (
    isCalledForeign(around) ||
    sections.some(([key, value]) => isForeignSection(key, [value], (name) => index.declares(name)))
  );
}

function failedSuccessorOf(
  choice: BestMatch,
  index: TargetIndex,
  previewOf: (candidate: Candidate) => CheckPreview,
): SchemaNode | undefined {
  const target =
    choice.isVersionNamed || choice.preview.faults > 0 ? undefined : index.successorOf(choice.target);
  if (target === undefined || !canJudge(target.node)) return undefined;
  // The block names its version, by a constant that the newer schema does not have.
  if (
    evidenceFor(target.shape, choice.values).described < choice.evidence.described &&
    choice.evidence.tags > 0
  )
    return undefined;
  return previewOf({ ...choice, target }).faults > 0 ? target.node : undefined;
}

function surroundingsOf({ text, file = "" }: Source, fence: Fence): BlockContext {
  return {
    file,
    heading: headingAbove(text, fence) ?? "",
    leadIn: leadInAt(text, fence.opening.start),
    info: fence.info,
    body: fence.body.text,
    page: text,
  };
}

/** The value as an `example` marker would read it, unless the block leaves something out. */
function wholeValueOf(fence: Fence, { documents, faults }: HandWrittenReading): Json | undefined {
  const language = dataLanguageOf(fence.language);
  if (language === undefined || faults.length > 0 || documents.length !== 1 || documents[0]?.gaps)
    return undefined;
  return readData(fence.body.text, language === "json" ? "jsonc" : language).document?.value;
}

/** The schema that every document of the block names. */
function sharedName(
  documents: readonly DataDocument[],
  names: SchemaNames,
  file: string,
): NameMatch | undefined {
  const [first, ...others] = documents.map(({ value }) => names.match(value, file));
  return others.every((other) => other?.names === first?.names) ? first : undefined;
}

function proposalFor(
  choice: BestMatch,
  whole: Json | undefined,
  showsMistake: boolean,
  isBroken: boolean,
): Proposal | undefined {
  const { target, within, preview, copy, confidence } = choice;
  const common = { node: target.node, confidence };
  const check = { kind: "check", within, partial: preview.partial, invalid: false } as const;
  if (showsMistake && preview.faults > 0)
    return preview.allFail ? { ...common, marking: { ...check, invalid: true } } : undefined;
  // `partial` would forgive the one omission that the block is there to show.
  if (showsMistake && preview.faultsIfWhole === 1 && whole !== undefined)
    return { ...common, marking: { ...check, partial: false, invalid: true } };
  // `check` would take placeholders such as `"YYYY-MM-DD"` for values, and report false errors.
  if (!isBroken && preview.standIns > 0 && preview.standIns * 2 >= preview.faults) return undefined;
  const passes =
    whole !== undefined &&
    within === "" &&
    preview.faultsIfWhole === 0 &&
    !preview.isCutShort &&
    !showsMistake;
  // Validated again, since a doc may add a `$schema` that the schema's own examples may not have.
  const validValue = passes && isValidExample(target.node, whole) ? whole : undefined;
  const isCopy = copy !== undefined && !showsMistake;
  return { ...common, validValue, marking: isCopy ? { kind: "example", ...copy } : check };
}

/**
 * Whether a marker helps a block that names its own schema. Such a block is checked without one, and only
 * without one is it told when the version that it names is out of date.
 */
function improvesOnName(
  proposal: Proposal,
  { preview }: BestMatch,
  { isStale }: NameMatch,
  documents: readonly DataDocument[],
  docFile: string,
): boolean {
  const { node, marking } = proposal;
  if (marking.kind === "example" || marking.invalid) return true;
  if (isStale) return false;
  // Under a marker, a `$schema` that names something else is data, which the schema may refuse.
  const hasOtherAddress = ({ value }: DataDocument): boolean =>
    memberOf(value, "$schema") !== undefined && !namesOwnSchema(value, node, docFile);
  if (preview.faults > 0 && documents.some(hasOtherAddress)) return false;
  const wouldBeUnlisted =
    preview.faults === 0 && examplesOf(node).length > 0 && documents.some(({ gaps }) => !gaps);
  return marking.partial || wouldBeUnlisted;
}
