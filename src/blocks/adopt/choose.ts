import { byCodeUnit } from "../../findings/wording.js";
import { canJudge } from "../../schema/check.js";
import { type Candidate, ENOUGH, STRONG } from "./candidates.js";
import { formsOf } from "./forms.js";
import { familyOf, newestFirst } from "./hints.js";
import { areAkin } from "./kinship.js";
import type { Trial } from "./trial.js";

/** Targets whose counts of described keys are this close are told apart by other means. */
const MARGIN = 0.45;
/** To call a block wrong takes more support than to call it right. */
const ENOUGH_TO_FAULT = 1.5;
/** With this much, a block is surely the project's, and any of two equal targets is better than none. */
const ENOUGH_DESPITE_A_RIVAL = 3;
const SURE_SHARE = 0.9;
const RIVAL_DISCOUNT = 0.7;

export interface Choice extends Candidate {
  readonly trial: Trial;
  /** From 0 to 1. It orders suggestions for review, and is no probability. */
  readonly confidence: number;
}

type Tried = Omit<Choice, "confidence">;

/** The best of the candidates, unless there is doubt. */
export function choose(
  candidates: readonly Candidate[],
  tryOut: (candidate: Candidate) => Trial,
): Choice | undefined {
  const inVersion = withoutOtherVersions(withoutOverruled(candidates));
  const most = inVersion.reduce((highest, { evidence }) => Math.max(highest, evidence.described), -Infinity);
  const [best, ...others] = inVersion
    .filter(({ evidence, copy }) => copy?.differing === 0 || evidence.described >= most - MARGIN)
    // A schema with errors cannot judge a block, and the next best schema would be the wrong one.
    .filter(({ target }) => canJudge(target.node))
    .map((candidate): Tried => ({ ...candidate, trial: tryOut(candidate) }))
    .sort((left, right) => byMerit(left, right) || byPreference(left, right));
  if (best === undefined) return undefined;
  const hasRival = others.some((other) => byMerit(best, other) === 0 && !areAkin(best, other));
  if (best.trial.faults > 0 && best.support < ENOUGH_TO_FAULT) return undefined;
  if (hasRival && best.support < ENOUGH_DESPITE_A_RIVAL) return undefined;
  const certainty = (1 - 0.5 ** (best.support / ENOUGH)) * (hasRival ? RIVAL_DISCOUNT : 1);
  return { ...best, confidence: Math.round(certainty * 100) / 100 };
}

/** Once a block is surely a schema's, that schema says what its parts are, even where they look like something else in it. */
function withoutOverruled(candidates: readonly Candidate[]): readonly Candidate[] {
  const sure = candidates.filter(
    ({ within, evidence }) => within === "" && evidence.share >= SURE_SHARE && evidence.strength >= STRONG,
  );
  const documents = new Set(sure.map(({ target }) => target.node.document));
  return candidates.filter(({ within, target }) => within === "" || !documents.has(target.node.document));
}

/** A page about one version is held to that version, even where its block would suit another better. */
function withoutOtherVersions(candidates: readonly Candidate[]): readonly Candidate[] {
  const named = new Set(
    candidates.filter((each) => each.isVersionNamed).map(({ target }) => familyOf(target.node)),
  );
  if (named.size === 0) return candidates;
  return candidates.filter((each) => each.isVersionNamed || !named.has(familyOf(each.target.node)));
}

function byMerit(left: Tried, right: Tried): number {
  const distance = ({ copy }: Tried): number => copy?.differing ?? Number.MAX_SAFE_INTEGER;
  const isNamed = ({ mentioned, target }: Tried): number =>
    Number(mentioned > 0 && mentioned === target.name.words.size);
  const agreement = ({ mentioned, target }: Tried): number => mentioned / Math.max(1, target.name.words.size);
  return (
    distance(left) - distance(right) ||
    Number(left.trial.faults > 0) - Number(right.trial.faults > 0) ||
    isNamed(right) - isNamed(left) ||
    Number(isComplete(right)) - Number(isComplete(left)) ||
    left.trial.faults - right.trial.faults ||
    (isNamed(left) ? right.mentioned - left.mentioned : 0) ||
    agreement(right) - agreement(left) ||
    right.evidence.requiredShown - left.evidence.requiredShown
  );
}

/** Having all that a target requires means something only if it requires anything. */
function isComplete({ trial, target }: Tried): boolean {
  return (
    !trial.partial &&
    formsOf(target.shape).some(({ shape }) => shape.properties.some(({ required }) => required))
  );
}

/** Among equals: the one that checks most of the block, the outermost, the newest, and the narrowest. */
function byPreference(left: Tried, right: Tried): number {
  const depth = (pointer: string): number => pointer.split("/").length;
  const [leftNode, rightNode] = [left.target.node, right.target.node];
  return (
    depth(left.within) - depth(right.within) ||
    depth(leftNode.pointer) - depth(rightNode.pointer) ||
    Number(left.trial.partial) - Number(right.trial.partial) ||
    newestFirst(leftNode, rightNode) ||
    left.target.clues.size - right.target.clues.size ||
    byCodeUnit(leftNode.document.file + leftNode.pointer, rightNode.document.file + rightNode.pointer)
  );
}
