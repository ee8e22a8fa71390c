import type { DataDocument } from "../../data/document.js";
import { type HandWrittenReading, readHandWritten } from "../../data/hand-written.js";
import { type Json, memberOf } from "../../data/json.js";
import { dataLanguageOf, readData } from "../../data/read.js";
import type { Source } from "../../findings/source.js";
import { headingAbove } from "../../markdown/splice.js";
import type { Fence } from "../../markdown/types.js";
import { examplesOf } from "../../schema/examples.js";
import type { NameMatch, SchemaNames } from "../unmarked/names.js";
import { candidatesFor, namedCandidate, type Subject } from "./candidates.js";
import { type Choice, choose } from "./choose.js";
import { hintsIn } from "./hints.js";
import { isCalledExcerpt, isCalledInvalid, isNotation, leadInAt, type Surroundings } from "./intent.js";
import type { Proposal } from "./proposal.js";
import { type TargetIndex, targetFor } from "./targets.js";
import { tryOut } from "./trial.js";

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
  if (isBroken && (language === undefined || isNotation(around.body) || isCalledInvalid(around)))
    return undefined;

  const subject: Subject = {
    documents: documents.map(({ value }) => value),
    whole: wholeValueOf(fence, reading),
    hints: hintsIn([around.file, around.heading, around.info, around.leadIn]),
  };
  const named = sharedName(documents, names, around.file);
  const candidates = named
    ? named.names.map(({ root }) => namedCandidate(targetFor(root), subject))
    : candidatesFor(subject, index);
  const choice = choose(candidates, ({ target, within, evidence }) =>
    tryOut(target.node, documents, {
      within,
      requiredShown: evidence.requiredShown,
      isCalledExcerpt: isCalledExcerpt(around),
    }),
  );
  if (choice === undefined || LINE_BREAK.test(choice.within)) return undefined;
  const proposal = proposalFor(choice, subject.whole, !isBroken && isCalledInvalid(around), isBroken);
  if (proposal === undefined || named === undefined || language === undefined) return proposal;
  if (improvesOnName(proposal, choice, named, documents)) return proposal;
  return named.isStale ? undefined : { ...proposal, isOnlyForLifting: true };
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
  const specimen = within === "" && trial.faultsIfWhole === 0 && !showsMistake ? whole : undefined;
  const isCopy = copy !== undefined && !showsMistake;
  return { ...common, specimen, marking: isCopy ? { kind: "example", ...copy } : check };
}

/** A block that names its schema is checked without a marker, and only then is it told when that name goes stale. */
function improvesOnName(
  proposal: Proposal,
  { trial }: Choice,
  { isStale }: NameMatch,
  documents: readonly DataDocument[],
): boolean {
  const { node, marking } = proposal;
  if (marking.kind === "example" || marking.invalid) return true;
  if (isStale) return false;
  // Under a marker `$schema` is data, which the schema may refuse.
  if (trial.faults > 0 && documents.some(({ value }) => memberOf(value, "$schema") !== undefined))
    return false;
  const wouldBeUnlisted =
    trial.faults === 0 && examplesOf(node).length > 0 && documents.some(({ gaps }) => !gaps);
  return marking.partial || wouldBeUnlisted;
}
