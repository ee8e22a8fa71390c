import type { DataDocument } from "../../data/document.js";
import { readFence } from "../../data/fence.js";
import { type Json, memberOf } from "../../data/json.js";
import { dataLanguageOf } from "../../data/read.js";
import type { Source } from "../../findings/source.js";
import type { Fence } from "../../markdown/types.js";
import { examplesOf } from "../../schema/examples.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";
import { isWorthSaying, namesOwnSchema } from "../hand-written.js";
import { withModeline } from "../unmarked/modeline.js";
import type { NameMatch } from "../unmarked/names.js";
import type { BestMatch } from "./choose.js";
import { dataShownIn, type FenceContents, wholeValueOf } from "./fence-data.js";
import { isCalledInvalid } from "./intent.js";
import type { Schemas } from "./match-data.js";
import { matchOperations } from "./match-operations.js";
import { matchParts, type PartMatch } from "./mixed.js";
import type { Precedents } from "./precedents.js";
import { presumedMatches } from "./presume.js";
import type { Proposal } from "./proposal.js";
import { withOneKind } from "./resources.js";

/**
 * The markers for an unmarked fence: one for each schema whose data it shows. None when there is doubt, or none is
 * needed.
 */
export function propose(doc: Source, fence: Fence, schemas: Schemas, precedents: Precedents): Proposal[] {
  const all = dataShownIn(doc, fence);
  if (all === undefined) return [];
  const shown = all.areApart ? all : withOneKind(all, schemas.names);
  const isNamed = (document: DataDocument): boolean =>
    schemas.names.match(withModeline(document, shown.around.body).value, shown.around.file) !== undefined;
  // Only a JSON or YAML fence is checked by its name alone.
  const isCheckedByName =
    dataLanguageOf(fence.language) !== undefined && !shown.isInCode && shown.documents.some(isNamed);
  const ofOperations =
    isCheckedByName || shown.areApart ? [] : matchOperations(doc, fence, shown, schemas.operations);
  const matches = ofOperations.length > 0 ? ofOperations : matchParts(shown, schemas);
  precedents.add(fence, shown, matches);
  const isSettled = isCheckedByName || ofOperations.length > 0 || matches.some(({ within }) => within === "");
  if (!isSettled) precedents.unsettled.set(fence, { shown, matches });
  return matches.flatMap((match): Proposal | [] => {
    const proposal = proposalFor(match, shown);
    if (proposal === undefined) return [];
    if (!isCheckedByName) return { ...proposal, failedSuccessor: match.failedSuccessor };
    const { named } = match;
    if (named === undefined || match.documents !== undefined) return [];
    if (improvesOnName(proposal, match, named, shown.documents, shown.around.file)) return proposal;
    return named.isStale ? [] : { ...proposal, isOnlyForLifting: true };
  });
}

/** The markers that the other blocks speak for, in place of those from `propose`. Undefined if they add nothing. */
export function proposeAgain(fence: Fence, schemas: Schemas, precedents: Precedents): Proposal[] | undefined {
  const block = precedents.unsettled.get(fence);
  if (block === undefined) return undefined;
  const proposals = presumedMatches(block, schemas, precedents).flatMap(
    (match) => proposalFor(match, block.shown) ?? [],
  );
  return proposals.length > 0 ? proposals : undefined;
}

/** The block's value, if it is complete and valid, so that it could be one of the node's examples. */
export function validValueIn(fence: Fence, node: SchemaNode): Json | undefined {
  const whole = wholeValueOf(fence, readFence(fence.body.text, fence.language));
  return whole !== undefined && isValidExample(node, whole) ? whole : undefined;
}

function isValidExample(node: SchemaNode, value: Json): boolean {
  return !validate(node, value).some(isWorthSaying);
}

function proposalFor(match: PartMatch, { whole, around, isBroken }: FenceContents): Proposal | undefined {
  const { target, within, documents, preview, copy, confidence } = match;
  const showsMistake = !isBroken && isCalledInvalid(around);
  const common = { node: target.node, confidence };
  const check = { kind: "check", within, documents, partial: preview.partial, invalid: false } as const;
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
