import { isJsonObject, type Json } from "../../data/json.js";
import { canJudge } from "../../schema/check.js";
import { isWholeSchema } from "../../schema/entries.js";
import { type Evidence, evidenceFor } from "./evidence.js";
import { type Hints, hintsIn, isVersionNamed, nameAgreement } from "./hints.js";
import { type Copy, copiedExample } from "./near-copy.js";
import { looksLikeSchema, type Place, placesIn } from "./places.js";
import { shortlist } from "./shortlist.js";
import type { Target, TargetIndex } from "./targets.js";

/** The least strength on which a block is tied to a schema: about two uncommon keys, or one long one. */
export const ENOUGH = 1.25;
/** The least share of a value's top-level keys that the schema must know. */
const LEAST_SHARE = 0.55;
/** Much evidence further down makes up for more unknown keys at the top. */
const LEAST_SHARE_IF_STRONG = 0.4;
/** Strength that chance cannot explain. */
export const STRONG = 5;
const NAME_BONUS = 0.5;
/** A reference page shows one top-level setting at a time, and names it above the block. */
const TOP_LEVEL_BONUS = 0.3;
const KEY_NAMED_BONUS = 0.5;
const COPY_BONUS = 2;
/** Large blocks hold small objects that look like many things. */
const SMALL_PART = 1 / 3;
const DISCOUNTS = { nested: 0.8, smallPart: 0.5 };
/** The share of its keys that a target must know of a block that looks like a JSON Schema. */
const LEAST_OF_A_SCHEMA = 0.7;
/** Weights are sums of fractions, so equal ones may differ in their last digits. */
const ROUNDING = 0.01;

/** A target that a place in a block may show. */
export interface Candidate {
  readonly target: Target;
  readonly within: string;
  readonly values: readonly Json[];
  readonly evidence: Evidence;
  /** The evidence's strength, with all else that speaks for or against the target. */
  readonly support: number;
  /** How many words of the target's name the surroundings mention. */
  readonly mentioned: number;
  readonly isVersionNamed: boolean;
  readonly copy: Copy | undefined;
}

export interface Subject {
  readonly documents: readonly Json[];
  /** The block's value, if an `example` marker could govern it. */
  readonly whole: Json | undefined;
  readonly hints: Hints;
}

/** Every pairing of a place and a target that has enough support. */
export function candidatesFor(subject: Subject, index: TargetIndex): Candidate[] {
  const places = placesIn(subject.documents, (key) => index.declares(key));
  const blockSize = (places[0] as Place).size;
  const candidates: Candidate[] = [];
  let mostDescribed = 0;
  for (const place of places) {
    // Even a constant counts as only two keys.
    if (place.size * 2 < mostDescribed) continue;
    for (const candidate of candidatesAt(place, subject, index)) {
      const support = candidate.support * discountFor(candidate, place, blockSize);
      if (support < ENOUGH) continue;
      candidates.push({ ...candidate, support });
      mostDescribed = Math.max(mostDescribed, candidate.evidence.described);
    }
    // Nothing inside a block that is described to its last key can do better.
    if (place.within === "" && candidates.some(({ evidence }) => evidence.keys >= blockSize)) break;
  }
  return candidates;
}

function candidatesAt(place: Place, subject: Subject, index: TargetIndex): Candidate[] {
  const around = [subject.hints, hintsIn([place.within])];
  const candidates: Candidate[] = [];
  /** Once a target knows every key, one that shares fewer clues has lost. */
  let weightToMatch = 0;
  for (const { target, weight } of shortlist(index, place.values, around)) {
    if (weight < weightToMatch) continue;
    const candidate = weigh(target, place, subject, around);
    if (!accountsFor(candidate, place) || isMixed(candidate, index)) continue;
    candidates.push(candidate);
    if (candidate.evidence.keys >= place.size) weightToMatch = weight - ROUNDING;
  }
  return candidates;
}

/** The candidate for a block that names its schema, which needs no support. */
export function namedCandidate(target: Target, subject: Subject): Candidate {
  const place = { within: "", values: subject.documents, size: 0 };
  return { ...weigh(target, place, subject, [subject.hints]), support: Number.POSITIVE_INFINITY };
}

function weigh(
  target: Target,
  { within, values }: Place,
  subject: Subject,
  around: readonly Hints[],
): Candidate {
  const evidence = evidenceFor(target.shape, values);
  const agreement = nameAgreement(target.name, around);
  const asSetting = within === "" && evidence.share === 1 ? supportAsSetting(target, subject) : 0;
  const mayBeCopy =
    within === "" && subject.whole !== undefined && evidence.share >= LEAST_SHARE && canJudge(target.node);
  const copy = mayBeCopy ? copiedExample(target.node, subject.whole as Json) : undefined;
  return {
    target,
    within,
    values,
    evidence,
    support: evidence.strength + agreement * NAME_BONUS + asSetting + (copy ? COPY_BONUS : 0),
    mentioned: Math.round(agreement * target.name.words.size),
    isVersionNamed: isVersionNamed(target.name, subject.hints),
    copy,
  };
}

function supportAsSetting({ node }: Target, { documents, hints }: Subject): number {
  if (!isWholeSchema(node)) return 0;
  const keys = documents.filter(isJsonObject).flatMap(Object.keys);
  const isNamed = keys.length === 1 && nameAgreement(hintsIn(keys), [hints]) === 1;
  return TOP_LEVEL_BONUS + (isNamed ? KEY_NAMED_BONUS : 0);
}

function discountFor({ target, evidence }: Candidate, { within, size }: Place, blockSize: number): number {
  if (size === blockSize || within === "") return 1;
  // A tool's whole config is often one short section of a shared file, such as package.json.
  const isSection = isWholeSchema(target.node) && evidence.share === 1 && within.lastIndexOf("/") === 0;
  return size < blockSize * SMALL_PART && !isSection ? DISCOUNTS.smallPart : DISCOUNTS.nested;
}

/** Whether one of several values belongs to another schema, which would be called wrong if all were held to this one. */
function isMixed({ target, evidence, values }: Candidate, index: TargetIndex): boolean {
  if (values.length === 1 || evidence.share === 1) return false;
  const odd = values.find((value) => evidenceFor(target.shape, [value]).share === evidence.share) as Json;
  const own = evidenceFor(target.shape, [odd]).described;
  return shortlist(index, [odd], []).some(({ target: { shape } }) => {
    const { share, described } = evidenceFor(shape, [odd]);
    return share === 1 && described > own;
  });
}

function accountsFor({ evidence }: Candidate, { values, size }: Place): boolean {
  // Some data does hold typed fields, but then its schema describes them nearly to the last key.
  if (values.some(looksLikeSchema) && evidence.keys < size * LEAST_OF_A_SCHEMA) return false;
  return evidence.share >= (evidence.strength >= STRONG ? LEAST_SHARE_IF_STRONG : LEAST_SHARE);
}
