import type { DataDocument } from "../../data/document.js";
import { isDuplicateKey } from "../../data/faults.js";
import { type HandWrittenReading, readHandWritten } from "../../data/hand-written.js";
import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { dataLanguageOf, readData } from "../../data/read.js";
import type { Source } from "../../findings/source.js";
import { headingAbove } from "../../markdown/heading.js";
import type { Fence } from "../../markdown/types.js";
import { canJudge } from "../../schema/check.js";
import { examplesOf } from "../../schema/examples.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";
import { isWorthSaying, namesOwnSchema } from "../hand-written.js";
import type { NameMatch, SchemaNames } from "../unmarked/names.js";
import { type Candidate, candidatesFor, namedCandidate, STRONG, type Subject } from "./candidates.js";
import { type Choice, choose } from "./choose.js";
import { isCalledForeign, isCalledOld, isForeignSection } from "./elsewhere.js";
import { hintsIn, versionsClaimedBy } from "./hints.js";
import {
  isCalledExcerpt,
  isCalledInvalid,
  isNotation,
  leadInAt,
  type Surroundings,
  showsAlternatives,
} from "./intent.js";
import type { Proposal } from "./proposal.js";
import { specialised } from "./specialise.js";
import { type TargetIndex, targetFor } from "./targets.js";
import { type Trial, tryOut } from "./trial.js";

/** People show JSON in these fences too. They are tried only when they hold nothing else. */
const MAY_HOLD_JSON = new Set(["", "http", "js", "javascript", "text", "txt"]);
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
  if (isBroken && (language === undefined || isBrokenOnPurpose(around, reading))) return undefined;

  const subject = subjectOf(fence, reading, around);
  const named = sharedName(documents, names, around.file);
  const candidates = named
    ? named.names.map(({ root }) => namedCandidate(targetFor(root), subject))
    : candidatesFor(subject, index);
  const common = { docFile: around.file, body: around.body, isCalledExcerpt: isCalledExcerpt(around) };
  const trialOf = ({ target, within, evidence }: Candidate): Trial =>
    tryOut(target.node, documents, { ...common, within, requiredShown: evidence.requiredShown });
  const best = choose(candidates, trialOf);
  if (best === undefined || LINE_BREAK.test(best.within)) return undefined;
  const narrower = named ? best : specialised(best, index);
  const choice = narrower === best ? best : { ...best, ...narrower, trial: trialOf(narrower) };
  if (named === undefined && belongsElsewhere(choice, around, index)) return undefined;
  const proposal = proposalFor(choice, subject.whole, !isBroken && isCalledInvalid(around), isBroken);
  if (proposal === undefined) return undefined;
  if (named === undefined) return { ...proposal, failedSuccessor: failedSuccessorOf(choice, index, trialOf) };
  // Only a JSON or YAML fence is checked by its name alone.
  if (language === undefined || improvesOnName(proposal, choice, named, documents, around.file))
    return proposal;
  return named.isStale ? undefined : { ...proposal, isOnlyForLifting: true };
}

/** The block's value, if it is complete and valid, so that it could be one of the node's examples. */
export function specimenIn(fence: Fence, node: SchemaNode): Json | undefined {
  const whole = wholeValueOf(
    fence,
    readHandWritten(fence.body.text, dataLanguageOf(fence.language) ?? "json"),
  );
  return whole !== undefined && isSpecimen(node, whole) ? whole : undefined;
}

function isSpecimen(node: SchemaNode, value: Json): boolean {
  return !validate(node, value).some(isWorthSaying);
}

function isBrokenOnPurpose(around: Surroundings, { faults }: HandWrittenReading): boolean {
  const repeatsKeys = faults.every(isDuplicateKey) && showsAlternatives(around.body);
  return repeatsKeys || isNotation(around.body) || isCalledInvalid(around);
}

function subjectOf(fence: Fence, reading: HandWrittenReading, around: Surroundings): Subject {
  const documents = reading.documents.map(({ value }) => value);
  const { words, versions } = hintsIn([around.file, around.heading, around.info, around.leadIn]);
  const claimed = documents.flatMap(versionsClaimedBy);
  // A page's own version comes first, or a block that was never brought up to it would pass.
  const hints = { words, versions: versions.length > 0 ? versions : claimed };
  return { documents, whole: wholeValueOf(fence, reading), hints };
}

/** Whether a poor fit has another cause than drift: the block is another tool's file, or shows the past. */
function belongsElsewhere(choice: Choice, around: Surroundings, index: TargetIndex): boolean {
  const { trial, evidence, within, support, isVersionNamed } = choice;
  if (trial.faults > 0 && !isVersionNamed && isCalledOld(around)) return true;
  const fitsPoorly = trial.faults > 0 || evidence.share < 1;
  if (!fitsPoorly || within !== "" || support >= STRONG) return false;
  const sections = choice.values.filter(isJsonObject).flatMap(Object.entries);
  return (
    isCalledForeign(around) ||
    sections.some(([key, value]) => isForeignSection(key, [value], (name) => index.declares(name)))
  );
}

function failedSuccessorOf(
  choice: Choice,
  index: TargetIndex,
  trialOf: (candidate: Candidate) => Trial,
): SchemaNode | undefined {
  const target =
    choice.isVersionNamed || choice.trial.faults > 0 ? undefined : index.successorOf(choice.target);
  if (target === undefined || !canJudge(target.node)) return undefined;
  return trialOf({ ...choice, target }).faults > 0 ? target.node : undefined;
}

function surroundingsOf({ text, file = "" }: Source, fence: Fence): Surroundings {
  return {
    file,
    heading: headingAbove(text, fence) ?? "",
    leadIn: leadInAt(text, fence.opening.start),
    info: fence.info,
    body: fence.body.text,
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
  choice: Choice,
  whole: Json | undefined,
  showsMistake: boolean,
  isBroken: boolean,
): Proposal | undefined {
  const { target, within, trial, copy, confidence } = choice;
  const common = { node: target.node, confidence };
  const check = { kind: "check", within, partial: trial.partial, invalid: false } as const;
  if (showsMistake && trial.faults > 0)
    return trial.allFail ? { ...common, marking: { ...check, invalid: true } } : undefined;
  // `partial` would forgive the one omission that the block is there to show.
  if (showsMistake && trial.faultsIfWhole === 1 && whole !== undefined)
    return { ...common, marking: { ...check, partial: false, invalid: true } };
  // `check` would take the stand-ins for values, and raise false alarms.
  if (!isBroken && trial.standIns > 0 && trial.standIns * 2 >= trial.faults) return undefined;
  const passes = whole !== undefined && within === "" && trial.faultsIfWhole === 0 && !showsMistake;
  // A `$schema` that is forgiven in a doc would not be among the schema's examples.
  const specimen = passes && isSpecimen(target.node, whole) ? whole : undefined;
  const isCopy = copy !== undefined && !showsMistake;
  return { ...common, specimen, marking: isCopy ? { kind: "example", ...copy } : check };
}

/** A block that names its schema is checked without a marker, and only then is it told when that name goes stale. */
function improvesOnName(
  proposal: Proposal,
  { trial }: Choice,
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
  if (trial.faults > 0 && documents.some(hasOtherAddress)) return false;
  const wouldBeUnlisted =
    trial.faults === 0 && examplesOf(node).length > 0 && documents.some(({ gaps }) => !gaps);
  return marking.partial || wouldBeUnlisted;
}
