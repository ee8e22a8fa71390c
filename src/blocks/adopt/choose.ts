import { byCodeUnit } from "../../findings/wording.js";
import { canJudgeSome } from "../../schema/check.js";
import { isWholeSchema } from "../../schema/entries.js";
import { type Candidate, ENOUGH, STRONG } from "./candidates.js";
import { flatCasesOf } from "./cases.js";
import { familyOf, familyOfFile, newestFirst } from "./hints.js";
import { areInterchangeable } from "./interchangeable.js";
import type { CheckPreview } from "./preview.js";
import { SURE } from "./proposal.js";

/** Targets whose `described` scores are this close are tied, and `byMerit` decides. */
const MARGIN = 0.45;
/** A match that reports errors needs more support than one that passes. */
const ENOUGH_TO_FAULT = 1.5;
/** With this much support, one of two equally good targets is chosen. With less, neither is. */
const ENOUGH_DESPITE_A_RIVAL = 3;
/** A target that knows this many more keys than its siblings is chosen even with the wrong tag. */
const LEAD_DESPITE_TAG = 3;
const SURE_SHARE = 0.9;
/** A whole schema that knows every top-level key is sure with this many keys, at any depth. */
const SURE_KEYS = 3;
const RIVAL_DISCOUNT = 0.7;

export interface BestMatch extends Candidate {
  readonly preview: CheckPreview;
  /** From 0 to 1. It orders suggestions for review, and is no probability. */
  readonly confidence: number;
}

type CheckedCandidate = Omit<BestMatch, "confidence">;

/** The best of the candidates, unless there is doubt. */
export function choose(
  candidates: readonly Candidate[],
  previewCheck: (candidate: Candidate) => CheckPreview,
): BestMatch | undefined {
  const inVersion = withoutUnnamed(withoutOtherVersions(withoutOverruled(candidates)));
  const most = inVersion.reduce((highest, { evidence }) => Math.max(highest, evidence.described), -Infinity);
  const [best, ...others] = inVersion
    .filter(({ evidence, copy }) => copy?.differing === 0 || evidence.described >= most - MARGIN)
    // A schema that is ruined by its errors cannot judge a block, and the next best schema would be the wrong one.
    .filter(({ target }) => canJudgeSome(target.node))
    .map((candidate): CheckedCandidate => ({ ...candidate, preview: previewCheck(candidate) }))
    .sort((left, right) => byMerit(left, right) || byPreference(left, right));
  if (best === undefined || isOfUnknownKind(best, inVersion)) return undefined;
  const hasRival = others.some((other) => byMerit(best, other) === 0 && !areInterchangeable(best, other));
  if (best.preview.faults > 0 && !isEnoughToFault(best)) return undefined;
  if (hasRival && best.support < ENOUGH_DESPITE_A_RIVAL) return undefined;
  const certainty = (1 - 0.5 ** (best.support / ENOUGH)) * (hasRival ? RIVAL_DISCOUNT : 1);
  const confidence = Math.round(certainty * 100) / 100;
  // Where another schema fits as well, a fault is as likely to be a sign of the wrong one.
  return hasRival && best.preview.faults > 0 && confidence < SURE ? undefined : { ...best, confidence };
}

/**
 * If a whole block matches a schema, drops the loose matches of its nested parts. If it surely does, drops all of them
 * with that same schema file.
 */
function withoutOverruled(candidates: readonly Candidate[]): readonly Candidate[] {
  const sure = candidates.filter(
    ({ within, evidence, target }) =>
      within === "" &&
      ((evidence.share >= SURE_SHARE && evidence.strength >= STRONG) ||
        (evidence.share === 1 && evidence.keys >= SURE_KEYS && isWholeSchema(target.node))),
  );
  const documents = new Set(sure.map(({ target }) => target.node.document));
  const isAccountedFor = candidates.some(({ within, evidence }) => within === "" && evidence.share === 1);
  return candidates.filter(
    ({ within, target, evidence, support }) =>
      within === "" ||
      !(documents.has(target.node.document) || (isAccountedFor && evidence.share < 1 && support < STRONG)),
  );
}

/** If the page names a version, drops the other versions, even those that the block fits better. */
function withoutOtherVersions(candidates: readonly Candidate[]): readonly Candidate[] {
  const named = new Set(
    candidates.filter((each) => each.isVersionNamed).map(({ target }) => familyOfFile(target.node.document)),
  );
  if (named.size === 0) return candidates;
  return candidates.filter(
    (each) => each.isVersionNamed || !named.has(familyOfFile(each.target.node.document)),
  );
}

/**
 * If the data says what it is, by a tag or by a label on its wrapper, drops the other targets for the same part. They
 * may know more of its keys, but only because it has drifted.
 */
function withoutUnnamed(candidates: readonly Candidate[]): readonly Candidate[] {
  const partsWhere = (holds: (candidate: Candidate) => boolean): Set<string> =>
    new Set(candidates.filter(holds).map(({ within }) => within));
  const labelled = partsWhere(({ isLabelled }) => isLabelled);
  const tagged = partsWhere(({ evidence }) => evidence.tags > 0 && evidence.contradictions === 0);
  // `cart` is no slip for `card` if another schema has it.
  const mostTags = (within: string): number =>
    Math.max(0, ...candidates.filter((each) => each.within === within).map(({ evidence }) => evidence.tags));
  return candidates.filter(({ within, isLabelled, evidence }) => {
    if (labelled.has(within)) return isLabelled;
    if (!tagged.has(within)) return true;
    return evidence.contradictions === 0 && (evidence.nearTags === 0 || evidence.tags === mostTags(within));
  });
}

/** Whether the data has a tag that several like schemas all refuse, so that it is none of theirs. */
function isOfUnknownKind(best: Candidate, candidates: readonly Candidate[]): boolean {
  const { target, evidence, within } = best;
  if (evidence.contradictions === 0 || flatCasesOf(target.shape).length > 1) return false;
  return candidates.some(
    (other) =>
      other.within === within &&
      other.evidence.contradictions > 0 &&
      other.evidence.tags >= evidence.tags &&
      other.evidence.described >= evidence.described - LEAD_DESPITE_TAG &&
      familyOf(other.target.node) !== familyOf(target.node) &&
      // The same definition in another edition of the file is no other kind.
      (isWholeSchema(target.node) || other.target.node.pointer !== target.node.pointer),
  );
}

/** A part of a schema, such as a property's value, is easier to match by chance than a whole one. */
function isEnoughToFault({ target, support, evidence, mentioned }: Candidate): boolean {
  if (support < ENOUGH_TO_FAULT) return false;
  if (support >= ENOUGH_DESPITE_A_RIVAL || isWholeSchema(target.node)) return true;
  return (
    evidence.misshapen * 2 <= evidence.keys && (evidence.keys > 1 || (evidence.share === 1 && mentioned > 0))
  );
}

function byMerit(left: CheckedCandidate, right: CheckedCandidate): number {
  const distance = ({ copy }: CheckedCandidate): number => copy?.differing ?? Number.MAX_SAFE_INTEGER;
  const isNamed = ({ mentioned, target }: CheckedCandidate): number =>
    Number(mentioned > 0 && mentioned === target.name.words.size);
  const agreement = ({ mentioned, target }: CheckedCandidate): number =>
    mentioned / Math.max(1, target.name.words.size);
  return (
    distance(left) - distance(right) ||
    // A check that is cut short finds no fault, which is no merit.
    (left.preview.isCutShort || right.preview.isCutShort ? 0 : Number(fails(left)) - Number(fails(right))) ||
    isNamed(right) - isNamed(left) ||
    Number(left.preview.isCutShort) - Number(right.preview.isCutShort) ||
    Number(isComplete(right)) - Number(isComplete(left)) ||
    left.preview.faults - right.preview.faults ||
    (isNamed(left) ? right.mentioned - left.mentioned : 0) ||
    agreement(right) - agreement(left) ||
    right.evidence.requiredShown - left.evidence.requiredShown
  );
}

function fails({ preview }: CheckedCandidate): boolean {
  return preview.faults > 0 || preview.hidesMisspelling;
}

/** Whether the target requires some properties, and the block has them. */
function isComplete({ preview, target }: CheckedCandidate): boolean {
  return (
    !preview.partial &&
    flatCasesOf(target.shape).some(({ shape }) => shape.properties.some(({ required }) => required))
  );
}

/** Among equals: the one that checks most of the block, the outermost, the newest, and the narrowest. */
function byPreference(left: CheckedCandidate, right: CheckedCandidate): number {
  const depth = (pointer: string): number => pointer.split("/").length;
  const [leftNode, rightNode] = [left.target.node, right.target.node];
  return (
    depth(left.within) - depth(right.within) ||
    depth(leftNode.pointer) - depth(rightNode.pointer) ||
    Number(left.preview.partial) - Number(right.preview.partial) ||
    newestFirst(leftNode, rightNode) ||
    left.target.clues.size - right.target.clues.size ||
    byCodeUnit(leftNode.document.file + leftNode.pointer, rightNode.document.file + rightNode.pointer)
  );
}
