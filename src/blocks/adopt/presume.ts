import type { DataDocument } from "../../data/document.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { isWholeSchema, wholeSchemaAround } from "../../schema/entries.js";
import { flatCasesOf } from "./cases.js";
import { evidenceFor } from "./evidence.js";
import { documentAt, type FenceContents } from "./fence-data.js";
import { hintsIn } from "./hints.js";
import { type DataMatch, matchPresumed, type Presumption, type Schemas } from "./match-data.js";
import type { PartMatch } from "./mixed.js";
import type { Precedents, UnsettledBlock } from "./precedents.js";
import { looksLikeSchema, sizeOf } from "./selections.js";
import { shortlist } from "./shortlist.js";
import type { Target } from "./targets.js";
import { isCommonplace, keyMeantBy } from "./words.js";

/** The least weight of the declared keys, by where else the target is shown. */
const ENOUGH = { onThePage: 0.7, elsewhere: 1, nowhere: 2 };
const USUAL_KEY_BONUS = 0.65;
/** Signs that a block is something else. Most literals in code are the options of some function. */
const COSTS = { strangeKey: 0.5, commonStrangeKey: 1.3, inCode: 0.3, inCodeOfAnotherPage: 1 };
/** A shorter key may be like a declared one by chance. */
const SHORTEST_NEAR_KEY = 6;
/** A block may have one undeclared key, and one more for this many declared ones. */
const KEYS_PER_STRANGER = 4;
const MOST_UNKNOWN = 2;
const MOST_CASES = 4;
const MOST_TARGETS = 12;
const MOST_LITERALS = 5;

/**
 * Drift costs a short block most of its likeness to the schema, so the blocks that need a check most are the hardest to
 * match. This tries such a block again, with the targets that the other blocks show, and lets one key have a new name.
 */
export function presumedMatches(
  block: UnsettledBlock,
  schemas: Schemas,
  precedents: Precedents,
): PartMatch[] {
  const { shown, matches } = block;
  if (shown.isBroken) return [];
  if (!shown.areApart) return [presumedMatch(block, schemas, precedents) ?? []].flat();
  if (matches.length > 0 || shown.documents.length > MOST_LITERALS) return [];
  return shown.documents.flatMap((_, index) => {
    const match = presumedMatch({ shown: documentAt(shown, index), matches }, schemas, precedents);
    return match ? { ...match, documents: [index + 1] } : [];
  });
}

function presumedMatch(
  block: UnsettledBlock,
  schemas: Schemas,
  precedents: Precedents,
): DataMatch | undefined {
  const { shown, matches } = block;
  const values = shown.documents.map(({ value }) => value);
  if (values.some(looksLikeSchema) || shown.documents.some(isSketch)) return undefined;
  const wholes = targetsToTry(block, values, schemas, precedents)
    .map(
      (target): Presumption => ({
        target,
        within: "",
        values,
        evidence: evidenceFor(target.shape, values, true),
      }),
    )
    .filter((each) => !isUnlike(each) && !isOfAnotherTarget(each, schemas))
    .filter((each) => isPlausible(each, shown, precedents) && explainsMore(each, matches, schemas));
  const onThePage = wholes.filter(({ target }) => precedents.isShownIn(shown.around.file, target));
  const match = matchPresumed(
    mostUsual(onThePage.length > 0 ? onThePage : wholes, precedents),
    shown,
    schemas,
  );
  if (match !== undefined || matches.length > 0) return match;
  const tagged = precedents.taggedParts(shown).map(({ selection: { within, values: parts }, target }) => ({
    target,
    within,
    values: parts,
    evidence: evidenceFor(target.shape, parts),
  }));
  return matchPresumed(tagged, shown, schemas);
}

/** In a script, `{ id: string, size: number, tags: Tag }` reads as keys whose values are all unknown. */
function isSketch({ value, gaps }: DataDocument): boolean {
  const unknown = gaps?.unknown.size ?? 0;
  return unknown > MOST_UNKNOWN && unknown * 2 > sizeOf(value);
}

function targetsToTry(
  { shown, matches }: UnsettledBlock,
  values: readonly Json[],
  { index }: Schemas,
  precedents: Precedents,
): Target[] {
  const { file, heading, leadIn } = shown.around;
  const [path, nearby] = [hintsIn([file]), hintsIn([heading, leadIn])];
  const keys = topKeysOf(values);
  const roots = new Set(matches.map(({ target }) => wholeSchemaAround(target.node)));
  const isOnThePage = (target: Target): boolean => precedents.isShownIn(file, target);
  const usual = precedents.usual.filter(
    (target) => roots.has(wholeSchemaAround(target.node)) || keys.some((key) => target.clues.has(`.${key}`)),
  );
  const alike = shortlist(index, values, [path, nearby])
    .map(({ target }) => target)
    .filter((target) => isWholeSchema(target.node) || isOnThePage(target));
  const isOfThisVersion = ({ node: { document } }: Target): boolean =>
    !index.releases.isFrozen(document) && !index.releases.isOtherThanFiled(document, path, nearby);
  const all = [...usual, ...alike, ...precedents.usual.filter(isOnThePage)];
  return [...new Set([...all.filter(isOnThePage), ...all.filter(isOfThisVersion)])].slice(0, MOST_TARGETS);
}

/** Whether the block is too far from the target, however many other blocks show that. */
function isUnlike({ target, values, evidence }: Presumption): boolean {
  const { contradictions, strangers, keys, misshapen, tags, rarity } = evidence;
  if (misshapen > 0 && rarity < ENOUGH.elsewhere) return true;
  if (contradictions > 0 || strangers + misshapen > 1 + keys / KEYS_PER_STRANGER) return true;
  // A wide union has a few keys of nearly anything.
  const isWide = flatCasesOf(target.shape).length > MOST_CASES && tags === 0;
  return (isWide && strangers > 0) || !values.every(isJsonObject);
}

function isPlausible(presumption: Presumption, shown: FenceContents, precedents: Precedents): boolean {
  const { target, values, evidence } = presumption;
  const { keys, rarity } = evidence;
  const topKeys = topKeysOf(values);
  const strange = topKeys.filter((key) => !isKnown(key, target));
  // An object under `data` or `options` is more often in a wrapper than under an old name.
  if (strange.length === topKeys.length && (strange.some(isCommonplace) || !precedents.isUsual(target)))
    return false;
  // Many things have a `name` and a `version`.
  const isVague =
    keys <= topKeys.length && topKeys.every((key) => isCommonplace(key) || strange.includes(key));
  if (isVague && (strange.length > 0 || !isWholeSchema(target.node))) return false;
  const isOnThePage = precedents.isShownIn(shown.around.file, target);
  const credit = topKeys.some((key) => precedents.isUsualKey(key, target)) ? USUAL_KEY_BONUS : 0;
  const ofKeys = strange.some(isCommonplace) ? COSTS.commonStrangeKey : COSTS.strangeKey;
  const ofCode = isOnThePage ? COSTS.inCode : COSTS.inCodeOfAnotherPage;
  const costs = (strange.length > 0 ? ofKeys : 0) + (shown.isInCode ? ofCode : 0);
  const elsewhere = precedents.isUsual(target) ? ENOUGH.elsewhere : ENOUGH.nowhere;
  return rarity + credit - costs >= (isOnThePage ? ENOUGH.onThePage : elsewhere);
}

/**
 * Whether the parts that were matched lie in the target's data, and a stale key is all that kept the whole from being
 * matched. A key that another schema has is not stale: the block mixes two schemas.
 */
function explainsMore(
  { target, values, evidence }: Presumption,
  matches: readonly PartMatch[],
  { index }: Schemas,
): boolean {
  if (matches.length === 0) return true;
  const sumOf = (measure: "keys" | "strangers"): number =>
    matches.reduce((sum, match) => sum + match.evidence[measure], 0);
  const isInside = ({ target: part, within }: PartMatch): boolean =>
    part !== target && keysOfPointer(within)[0] !== "*" && !isWholeSchema(part.node);
  const isOfAnother = (key: string): boolean => !isKnown(key, target) && index.declaresAtTop(key);
  return (
    matches.every(isInside) &&
    evidence.keys > sumOf("keys") &&
    evidence.strangers > sumOf("strangers") &&
    !topKeysOf(values).some(isOfAnother)
  );
}

/** Of targets that fit equally well, keeps the one that most blocks show. */
function mostUsual(all: readonly Presumption[], precedents: Precedents): Presumption[] {
  const isOutdone = ({ target, evidence }: Presumption): boolean =>
    all.some(
      (other) =>
        other.evidence.described >= evidence.described &&
        precedents.usesOf(other.target) > precedents.usesOf(target),
    );
  return all.filter((each) => !isOutdone(each));
}

function topKeysOf(values: readonly Json[]): string[] {
  return values
    .filter(isJsonObject)
    .flatMap(Object.keys)
    .filter((key) => key !== "$schema");
}

function isKnown(key: string, { shape }: Target): boolean {
  return flatCasesOf(shape).some(({ members }) => {
    if (members.has(key)) return true;
    const meant = key.length < SHORTEST_NEAR_KEY ? undefined : keyMeantBy(key, members.keys());
    return meant !== undefined && !isCommonplace(meant);
  });
}

/** Whether a target has none of the block's top-level keys just so, and another target has one. */
function isOfAnotherTarget({ target, values }: Presumption, { index }: Schemas): boolean {
  const keys = topKeysOf(values);
  return !keys.some((key) => target.clues.has(`.${key}`)) && keys.some((key) => index.declares(key));
}
