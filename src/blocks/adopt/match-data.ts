import type { DataDocument } from "../../data/document.js";
import { isJsonObject } from "../../data/json.js";
import { canJudge } from "../../schema/check.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import { withModeline } from "../unmarked/modeline.js";
import type { NameMatch, SchemaNames } from "../unmarked/names.js";
import {
  type BlockData,
  type Candidate,
  candidatesFor,
  isNamedByTag,
  namedCandidate,
  STRONG,
} from "./candidates.js";
import { type BestMatch, choose } from "./choose.js";
import {
  isAboutHistory,
  isAboutSibling,
  isCalledForeign,
  isCalledOld,
  isForeignSection,
} from "./elsewhere.js";
import { evidenceFor } from "./evidence.js";
import type { FenceContents } from "./fence-data.js";
import { hintsIn, hintsOfNode, versionsClaimedBy } from "./hints.js";
import { type BlockContext, isCalledExcerpt } from "./intent.js";
import { crdMeantBy } from "./misnamed-resource.js";
import type { OperationIndex } from "./operations.js";
import { type CheckPreview, previewCheck } from "./preview.js";
import { inVersionOfPage, isOtherKind, isPartOfResource } from "./resources.js";
import { isHelmValues } from "./samples/paths.js";
import { specialised, unconstrainedPayloadOf } from "./specialise.js";
import { type TargetIndex, targetFor } from "./targets.js";

const LINE_BREAK = /[\r\n]/;
/** The least support for data in code whose schema is not named. Most literals are options of some function. */
const ENOUGH_IN_CODE = { toPass: 2, toFail: 3 };
const LEAST_SHARE_IN_CODE = 0.6;
/** The least support for which the check of an envelope is given up for that of its payload. */
const ENOUGH_FOR_A_PAYLOAD = 2;
/** A match that rests on other blocks may report a fault unless it has a rival, and is "less sure". */
const PRESUMED = { support: 3, confidence: 0.6 };

export interface Schemas {
  readonly index: TargetIndex;
  readonly names: SchemaNames;
  readonly operations: OperationIndex;
}

export interface DataMatch extends BestMatch {
  /** Set if the data names its schema. */
  readonly named?: NameMatch;
  /** See `Proposal`. */
  readonly failedSuccessor?: SchemaNode | undefined;
}

/**
 * The target that some data shows, unless there is doubt.
 *
 * @param isFree Whether the part of the data at a pointer may be chosen.
 */
export function matchData(
  shown: FenceContents,
  schemas: Schemas,
  isFree?: (within: string) => boolean,
): DataMatch | undefined {
  const { index, names } = schemas;
  const { documents, around } = shown;
  const named = sharedName(
    documents.map((each) => withModeline(each, around.body)),
    names,
    around.file,
  );
  if (named !== undefined) {
    const best = matchAmong(
      named.names.map(({ root }) => root),
      shown,
    );
    return best && { ...best, named };
  }
  const misnamed = isFree?.("") === false ? undefined : matchMisnamed(shown, index);
  if (misnamed !== undefined) return misnamed;
  const previewOf = previewerOf(shown);
  const path = hintsIn([around.file]);
  const nearby = hintsIn([around.heading, around.info, around.leadIn]);
  // A later version may know more of a block's keys, but a page under `1.0/` is still about 1.0.
  const candidates = candidatesFor(blockDataOf(shown), index, isFree).filter(
    ({ target: { node }, values }) =>
      !index.releases.isOtherThanFiled(node.document, path, nearby) ||
      index.releases.isNamedByData(node.document, values),
  );
  const best = choose(
    candidates.map((each) => asFiled(each, around)),
    previewOf,
  );
  if (best === undefined || LINE_BREAK.test(best.within)) return undefined;
  const narrower = specialised(best, index);
  const payload = narrower === best && best.preview.faults === 0 ? unconstrainedPayloadOf(best) : undefined;
  const ofPayload =
    payload && matchData(shown, schemas, (within) => within === payload && (isFree?.(within) ?? true));
  if (ofPayload && ofPayload.support >= ENOUGH_FOR_A_PAYLOAD) return ofPayload;
  const choice = narrower === best ? best : { ...best, ...narrower, preview: previewOf(narrower) };
  if (isOtherKind(choice, shown)) return undefined;
  if (belongsElsewhere(choice, around, index) || (shown.isInCode && !isSureInCode(choice))) return undefined;
  return { ...choice, failedSuccessor: failedSuccessorOf(choice, index, previewOf) };
}

/** The best of the schemas that the data is said to be, however few of its keys they know. */
export function matchAmong(nodes: readonly SchemaNode[], shown: FenceContents): BestMatch | undefined {
  const block = blockDataOf(shown);
  return choose(
    nodes.map((node) => namedCandidate(targetFor(node), block)),
    previewerOf(shown),
  );
}

/** A target that other blocks speak for, with the part of this block that may show it. */
export type Presumption = Pick<Candidate, "target" | "within" | "values" | "evidence">;

/** The best of the presumptions, unless the block says that it is something else. */
export function matchPresumed(
  presumptions: readonly Presumption[],
  shown: FenceContents,
  { index }: Schemas,
): DataMatch | undefined {
  const block = blockDataOf(shown);
  const candidates = presumptions.map(({ target, within, values, evidence }) => ({
    ...namedCandidate(target, block, within, values),
    evidence,
    support: PRESUMED.support,
  }));
  const best = choose(
    candidates.map((each) => asFiled(each, shown.around)),
    previewerOf(shown),
  );
  if (best === undefined || isOtherKind(best, shown)) return undefined;
  const match = { ...best, support: best.evidence.strength, confidence: PRESUMED.confidence };
  return belongsElsewhere(match, shown.around, index) ? undefined : match;
}

function asFiled(candidate: Candidate, { file }: BlockContext): Candidate {
  const node = inVersionOfPage(candidate.target.node, file);
  return node ? { ...candidate, target: targetFor(node) } : candidate;
}

function matchMisnamed(shown: FenceContents, index: TargetIndex): DataMatch | undefined {
  const node = crdMeantBy(shown, index);
  const match = node && matchAmong([node], shown);
  if (match === undefined || belongsElsewhere(match, shown.around, index)) return undefined;
  return { ...match, evidence: { ...match.evidence, contradictions: 0 }, confidence: PRESUMED.confidence };
}

function previewerOf(shown: FenceContents): (candidate: Candidate) => CheckPreview {
  const { documents, around } = shown;
  const common = { docFile: around.file, body: around.body };
  const isCalledSo = isCalledExcerpt(around);
  return ({ target, within, evidence }) =>
    previewCheck(target.node, documents, {
      ...common,
      within,
      evidence,
      isCalledExcerpt:
        isCalledSo || isPartOfResource(target.node, shown) || isHelmValues(target.node.document.file),
    });
}

function blockDataOf({ documents, whole, around }: FenceContents): BlockData {
  const values = documents.map(({ value }) => value);
  const { words, versions } = hintsIn([around.file, around.heading, around.info, around.leadIn]);
  const claimed = values.flatMap(versionsClaimedBy);
  const hints = {
    words: new Set([...words, ...hintsIn([around.introduction]).words]),
    // The page's version wins over the one in the data, or a block that was never updated would pass.
    versions: versions.length > 0 ? versions : claimed,
  };
  return { documents: values, whole, hints };
}

function isSureInCode(match: BestMatch): boolean {
  const { target, support, evidence, preview, mentioned } = match;
  if (isNamedByTag(match)) return true;
  if (evidence.share < LEAST_SHARE_IN_CODE || evidence.contradictions > 0) return false;
  if (mentioned > 0 && mentioned === target.name.words.size && evidence.keys > 1) return true;
  return support >= (preview.faults > 0 ? ENOUGH_IN_CODE.toFail : ENOUGH_IN_CODE.toPass);
}

/** Whether a poor fit is not drift: the block is another tool's file, or shows an old format. */
function belongsElsewhere(choice: BestMatch, around: BlockContext, index: TargetIndex): boolean {
  const { target, preview, evidence, within, support, isVersionNamed } = choice;
  const isOldRelease = isVersionNamed && index.successorOf(target) !== undefined;
  if (isCalledOld(around) && !isOldRelease) return true;
  const fitsPoorly = preview.faults > 0 || evidence.share < 1;
  if (fitsPoorly && !isVersionNamed && isAboutHistory(around)) return true;
  if (isAboutSibling(around, hintsOfNode(wholeSchemaAround(target.node)))) return true;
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

/** The schema that every document of the block names. */
function sharedName(
  documents: readonly DataDocument[],
  names: SchemaNames,
  file: string,
): NameMatch | undefined {
  const [first, ...others] = documents.map(({ value }) => names.match(value, file));
  return others.every((other) => other?.names === first?.names) ? first : undefined;
}
