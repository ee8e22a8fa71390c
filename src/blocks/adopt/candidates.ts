import { isJsonObject, type Json } from "../../data/json.js";
import { canJudge } from "../../schema/check.js";
import { isCrdSchema } from "../../schema/crd/definitions.js";
import { resourceTypeOf } from "../../schema/crd/resources.js";
import { isWholeSchema, pointerInSchema, wholeSchemaAround } from "../../schema/entries.js";
import { shapeOf } from "../../schema/shape-of.js";
import { type Evidence, evidenceFor } from "./evidence.js";
import {
  type Hints,
  hintsIn,
  isSameVersion,
  isVersionNamed,
  nameAgreement,
  versionsClaimedBy,
} from "./hints.js";
import { type Copy, copiedExample } from "./near-copy.js";
import { looksLikeSchema, type Selection, selectionsIn, sizeOf } from "./selections.js";
import { shortlist } from "./shortlist.js";
import type { Target, TargetIndex } from "./targets.js";
import { wordsOf } from "./words.js";

/** The least support for a match: about two uncommon keys, or one key of three words. */
export const ENOUGH = 1.25;
/** The least share of a value's top-level keys that the schema must know. */
const LEAST_SHARE = 0.55;
/** The same, when nested keys give strong evidence. */
const LEAST_SHARE_IF_STRONG = 0.4;
/** The same, when the data names its kind. */
const LEAST_SHARE_IF_TAGGED = 0.25;
/** Strength that chance cannot explain. */
export const STRONG = 5;
const NAME_BONUS = 0.5;
/** For a match with a schema's root, since docs often show one top-level setting at a time. */
const TOP_LEVEL_BONUS = 0.3;
const KEY_NAMED_BONUS = 0.5;
const MOST_UNDER_ONE_KEY = 8;
const COPY_BONUS = 2;
const LABEL_BONUS = 1;
/** A nested object below this share of its block counts for less, since small objects look like many things. */
const SMALL_PART = 1 / 3;
const DISCOUNTS = { nested: 0.8, smallPart: 0.5 };
/** If a block looks like a JSON Schema, a target must know this share of its keys. */
const LEAST_OF_A_SCHEMA = 0.7;
/** The least support for a nested object with keys that the target does not know. */
const ENOUGH_FOR_A_LOOSE_PART = 2.5;
const RESOURCE_KEYS = new Set(["apiVersion", "kind", "metadata", "spec", "status"]);
const RESOURCE_PART = /^\/(?:metadata|spec|status)(?:\/|$)/;
const BUILT_IN_GROUP = /^(?:|apps|batch|policy|autoscaling|extensions|.*\.k8s\.io)$/;
/** Weights are sums of fractions, so equal ones may differ in their last digits. */
const ROUNDING = 0.01;

/** A target that may describe a block, or the part of it at `within`. */
export interface Candidate {
  readonly target: Target;
  readonly within: string;
  readonly values: readonly Json[];
  readonly evidence: Evidence;
  /** The evidence's strength, plus bonuses (the target is named nearby) and less discounts (the match is nested). */
  readonly support: number;
  /** How many words of the target's name the surroundings mention. */
  readonly mentioned: number;
  readonly isVersionNamed: boolean;
  /** Whether the wrapper around the values names the target. */
  readonly isLabelled: boolean;
  readonly copy: Copy | undefined;
}

export interface BlockData {
  readonly documents: readonly Json[];
  /** The block's value, if an `example` marker could govern it. */
  readonly whole: Json | undefined;
  readonly hints: Hints;
}

/** Every pair of a part of the block and a target that has enough support. */
export function candidatesFor(
  block: BlockData,
  index: TargetIndex,
  isFree: (within: string) => boolean = () => true,
): Candidate[] {
  const selections = selectionsIn(block.documents, (key) => index.declares(key));
  const blockSize = (selections[0] as Selection).size;
  const candidates: Candidate[] = [];
  let mostDescribed = 0;
  for (const selection of selections) {
    // A key is worth at most two points, so a part this small cannot beat the best match so far.
    if (selection.size * 2 < mostDescribed || !isFree(selection.within)) continue;
    for (const candidate of candidatesAt(selection, block, index)) {
      const support = candidate.support * discountFor(candidate, selection, blockSize);
      if (support < ENOUGH) continue;
      candidates.push({ ...candidate, support });
      mostDescribed = Math.max(mostDescribed, candidate.evidence.described);
    }
    // A target knows every key of the whole block, so no part of the block can match better.
    if (selection.within === "" && candidates.some((each) => knowsAll(each, blockSize))) break;
  }
  return candidates;
}

function knowsAll({ evidence }: Candidate, size: number): boolean {
  return evidence.keys >= size && evidence.contradictions === 0;
}

/** The `specversion` of a wrapper says nothing of the data inside it. */
function withoutClaimedVersions(block: BlockData): BlockData {
  const claimed = block.documents.flatMap(versionsClaimedBy);
  const versions = block.hints.versions.filter(
    (version) => !claimed.some((each) => isSameVersion(each, version)),
  );
  return { ...block, hints: { ...block.hints, versions } };
}

function candidatesAt(selection: Selection, whole: BlockData, index: TargetIndex): Candidate[] {
  const block = selection.within === "" ? whole : withoutClaimedVersions(whole);
  const around = [block.hints, hintsIn([selection.within])];
  const candidates: Candidate[] = [];
  /** Once a target knows every key, targets that share fewer clues with the block are skipped. */
  let weightToMatch = 0;
  for (const { target, weight } of shortlist(index, selection.values, around, selection.labels)) {
    if (weight < weightToMatch && !selection.labels?.has(target.label)) continue;
    const candidate = weigh(target, selection, block, around);
    if (
      !accountsFor(candidate, selection) ||
      isMixed(candidate, index) ||
      isPartOfAnotherKind(candidate, block) ||
      isChancePart(candidate, block)
    )
      continue;
    candidates.push(candidate);
    if (knowsAll(candidate, selection.size)) weightToMatch = weight - ROUNDING;
  }
  return candidates;
}

/** The candidate for a block that names its schema, which needs no support. */
export function namedCandidate(
  target: Target,
  block: BlockData,
  within = "",
  values = block.documents,
): Candidate {
  const selection = { within, values, size: 0 };
  return { ...weigh(target, selection, block, [block.hints]), support: Number.POSITIVE_INFINITY };
}

function weigh(
  target: Target,
  { within, values, size, labels }: Selection,
  block: BlockData,
  around: readonly Hints[],
): Candidate {
  const evidence = evidenceFor(target.shape, values);
  const isLabelled = labels?.has(target.label) === true;
  const agreement = isLabelled ? 1 : nameAgreement(target.name, around);
  // One known key above many unknown ones is too little, whatever the page is called.
  const knowsOnlyOuterKey = evidence.keys === 1 && size > MOST_UNDER_ONE_KEY;
  const asSetting = within === "" && evidence.share === 1 ? supportAsSetting(target, block) : 0;
  const mayBeCopy =
    within === "" && block.whole !== undefined && evidence.share >= LEAST_SHARE && canJudge(target.node);
  const copy = mayBeCopy ? copiedExample(target.node, block.whole as Json) : undefined;
  return {
    target,
    within,
    values,
    evidence,
    support:
      evidence.strength +
      (knowsOnlyOuterKey ? 0 : agreement * NAME_BONUS) +
      asSetting +
      (copy ? COPY_BONUS : 0) +
      (isLabelled ? LABEL_BONUS : 0),
    mentioned: Math.round(agreement * target.name.words.size),
    isVersionNamed: isVersionNamed(target.name, block.hints),
    isLabelled,
    copy,
  };
}

function supportAsSetting({ node }: Target, { documents, hints }: BlockData): number {
  if (!isWholeSchema(node)) return 0;
  const keys = documents.filter(isJsonObject).flatMap(Object.keys);
  const isNamed = keys.length === 1 && nameAgreement(hintsIn(keys), [hints]) === 1;
  return TOP_LEVEL_BONUS + (isNamed ? KEY_NAMED_BONUS : 0);
}

function discountFor(
  { target, evidence }: Candidate,
  { within, size }: Selection,
  blockSize: number,
): number {
  if (size === blockSize || within === "") return 1;
  // A tool's whole config is often one short section of a shared file, such as package.json.
  const isSection = isWholeSchema(target.node) && evidence.share === 1 && within.lastIndexOf("/") === 0;
  return size < blockSize * SMALL_PART && !isSection ? DISCOUNTS.smallPart : DISCOUNTS.nested;
}

/**
 * Whether one of several values fits another schema better, as in a list of mixed events. Checking all of them
 * against this target would report false errors.
 */
function isMixed({ target, evidence, values }: Candidate, index: TargetIndex): boolean {
  if (values.length === 1) return false;
  const isOwn = (value: Json): boolean => evidenceFor(target.shape, [value]).contradictions === 0;
  if (evidence.contradictions > 0 && values.some(isOwn)) return true;
  if (evidence.share === 1) return false;
  const odd = values.find((value) => evidenceFor(target.shape, [value]).share === evidence.share) as Json;
  const own = evidenceFor(target.shape, [odd]).described;
  return shortlist(index, [odd], []).some(({ target: { shape } }) => {
    const { share, described } = evidenceFor(shape, [odd]);
    return share === 1 && described > own;
  });
}

/** The `spec` of a Deployment is not the `spec` of a Kiln, however alike their keys are. */
function isPartOfAnotherKind({ target: { node }, within }: Candidate, { documents }: BlockData): boolean {
  if (within === "" || pointerInSchema(node) !== within.replaceAll("/", "/properties/")) return false;
  return evidenceFor(shapeOf(wholeSchemaAround(node)), documents).contradictions > 0;
}

/**
 * Whether a small object inside a block is only like a part of some schema. Ports, labels and images look the same in
 * every Kubernetes resource, and two keys out of four are found in many places.
 */
function isChancePart(candidate: Candidate, { documents }: BlockData): boolean {
  const { target, within, evidence, support, isLabelled } = candidate;
  if (within === "" || isLabelled) return false;
  const isOfResource = RESOURCE_PART.test(within) && documents.some(mayBeResource);
  if (isOfResource && documents.some(isBuiltIn)) return true;
  if (support >= STRONG) return false;
  if (evidence.share < 1 && support < ENOUGH_FOR_A_LOOSE_PART && !isNamedByTag(candidate)) return true;
  const isPlainPart = !isWholeSchema(target.node) && !isCrdSchema(wholeSchemaAround(target.node));
  return isOfResource && isPlainPart && within !== "/spec";
}

function isBuiltIn(value: Json): boolean {
  const type = resourceTypeOf(value);
  return type !== undefined && BUILT_IN_GROUP.test(type.group);
}

function mayBeResource(value: Json): boolean {
  return isJsonObject(value) && Object.keys(value).every((key) => RESOURCE_KEYS.has(key));
}

/** Whether each value has a constant of the target that is no common word: `"type": "kiln.fired"`, but not `"text"`. */
export function isNamedByTag({
  target,
  evidence,
  values,
}: Pick<Candidate, "target" | "evidence" | "values">): boolean {
  const isTag = ([key, member]: [string, Json]): boolean =>
    typeof member === "string" && target.clues.has(`=${key}=${member}`) && wordsOf(member).length > 1;
  const hasTag = (value: Json): boolean => isJsonObject(value) && Object.entries(value).some(isTag);
  return evidence.contradictions === 0 && evidence.keys > 1 && values.every(hasTag);
}

function isMostlyStrange({ clues }: Target, values: readonly Json[], size: number): boolean {
  const members = values.filter(isJsonObject).flatMap(Object.entries);
  return members.some(([key, member]) => !clues.has(`.${key}`) && sizeOf(member) * 2 > size);
}

function accountsFor({ target, evidence }: Candidate, { values, size }: Selection): boolean {
  // Real data can look like a schema (a list of typed fields), but then its schema knows nearly all its keys.
  // So can a document that keeps typed `definitions` beside many sections of its own.
  const isDocument =
    evidence.share >= LEAST_OF_A_SCHEMA &&
    evidence.strength >= STRONG &&
    !values.some((value) => isJsonObject(value) && looksLikeSchema({ ...value, definitions: null }));
  if (!isDocument && values.some(looksLikeSchema) && evidence.keys < size * LEAST_OF_A_SCHEMA) return false;
  if (evidence.share >= LEAST_SHARE_IF_TAGGED && isNamedByTag({ target, evidence, values })) return true;
  // An envelope that many formats share says nothing of a payload which the target does not know.
  if (
    evidence.share < 1 &&
    evidence.strength < ENOUGH_FOR_A_LOOSE_PART &&
    isMostlyStrange(target, values, size)
  )
    return false;
  if (evidence.strength >= STRONG) return evidence.share >= LEAST_SHARE_IF_STRONG;
  // Another tool's sections may have the same names, and then most of what is in them is strange.
  return evidence.share >= LEAST_SHARE && evidence.strangers <= evidence.keys;
}
