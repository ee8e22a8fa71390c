import { cached } from "../../../basics/collections.js";
import { keysOfPointer } from "../../../data/pointer.js";
import type { Listing } from "../../../markdown/types.js";
import { pointerInSchema } from "../../../schema/entries.js";
import { constraintsOf } from "../../../schema/load/dialect.js";
import type { SchemaNode } from "../../../schema/types.js";
import { subschemasUnder } from "../../../schema/walk.js";
import { familyOfFile, isVersionNamed, newestFirst } from "../../adopt/hints.js";
import { SURE } from "../../adopt/proposal.js";
import { folderPrefixOf } from "../../adopt/samples/paths.js";
import { weightOfKey } from "../../adopt/words.js";
import type { SchemaField } from "../fields.js";
import { isEnum, rowsOf } from "../listing.js";
import { TargetPaths } from "../paths.js";
import { roleOfHeader } from "../vocabulary.js";
import { agreement, isInOtherBranch, isInOtherVersion, type ListingContext, nameOf } from "./context.js";
import { isConvincing, isNamedAndWhole } from "./convincing.js";
import { fitOf, highestScore, type ListingFit, missingKeys } from "./fit.js";
import { possibleNames } from "./possible-names.js";
import type { ListingTargets } from "./targets.js";

export const MOST_CANDIDATES = 24;
const LEAST_PRECISION = 0.6;
/** Fits whose scores are closer than this are equally good. */
const TIE = 0.02;
const CONTENTS = ["contents", "tableofcontents"];

type TryTarget = (node: SchemaNode, inlined?: string) => ListingFit;

export interface ListingChoice {
  readonly fit: ListingFit;
  /** True if it fits a different schema of another file as well, and so may list only what the two share. */
  readonly isShared: boolean;
}

/** The part of a schema that a table or list describes. Undefined if none fits well, or two differ and fit alike. */
export function bestFit(
  listing: Listing,
  context: ListingContext,
  targets: ListingTargets,
): ListingChoice | undefined {
  if (listing.kind === "list" && CONTENTS.some((title) => context.subjects.has(title))) return undefined;
  const tryTarget: TryTarget = (node, inlined) => fitOf(listing, context, node, inlined);
  const weights = targets.sharing(possibleNames(listing));
  const isOfProperties = hasColumnsOfProperties(listing);
  const nodes = candidates(weights, context, targets)
    .filter((node) => !isOfProperties || !isEnum(new TargetPaths(node)))
    .filter((node) => !isInherited(node))
    // A request's parameters often have the names of some body's properties.
    .filter((node) => nameOf(node).letters.includes(context.outsideBody ?? ""));
  const fits = promisingFits(nodes, weights, context, tryTarget)
    .flatMap((fit) => [
      fit,
      ...[fit, ...outerFits(fit, tryTarget)].flatMap((one) => withInlinedObject(one, tryTarget)),
    ])
    .sort((left, right) => right.score - left.score);
  const good = fits.filter(
    (fit) =>
      (fit.precision >= LEAST_PRECISION || isNamedAndWhole(fit)) &&
      !fits.some((rival) => contains(rival, fit)),
  );
  const tied = good.filter(({ score }) => score > (good[0]?.score ?? 0) - TIE);
  const [best] = tied.toSorted((left, right) => awkwardness(left.node) - awkwardness(right.node));
  if (best === undefined || !isConvincing(best) || best.confidence < SURE || spansSeveral(best, fits))
    return undefined;
  if (tied.some((rival) => faultsOf(rival) !== faultsOf(best))) return undefined;
  const fit = ownPart(withoutAlias(withOuterDemands(best, tryTarget), tryTarget), tryTarget);
  const isIn = ({ paths }: ListingFit): boolean =>
    paths.value.cases.some(({ nodes }) => nodes.some(({ document }) => document === fit.node.document));
  // Many projects keep a copy of a schema, as for a site or a chart. A row that both copies miss is missing.
  const lacks = new Set(missingKeys(best));
  const isShared = tied.some((rival) => !isIn(rival) && !sameKeys(missingKeys(rival), lacks));
  return { fit: { ...fit, confidence: best.confidence }, isShared };
}

/**
 * The fit of a table that says too little alone, such as one with a single row.
 * @param nodes The target of each other table of its doc.
 */
export function fitAmong(
  listing: Listing,
  context: ListingContext,
  nodes: readonly SchemaNode[],
): ListingChoice | undefined {
  if (listing.kind !== "table" || context.outsideBody !== undefined) return undefined;
  const [fit, second] = [...new Set(nodes)]
    .map((node) => fitOf(listing, context, node))
    .filter(
      ({ precision, hasDetails, claims }) =>
        precision >= 1 && (hasDetails || claims.table?.columns.default !== undefined),
    );
  if (fit === undefined || second !== undefined) return undefined;
  const weight = Math.max(...fit.claims.rows.map(({ name }) => weightOfKey(name.value)));
  // A doc that goes through one object in many tables is likely to do so here too.
  const isUsual = nodes.indexOf(fit.node) !== nodes.lastIndexOf(fit.node);
  return weight >= weightOfKey(isUsual ? "word" : "twoWords")
    ? { fit: { ...fit, confidence: SURE }, isShared: false }
    : undefined;
}

/** The values of an enum are neither required nor optional. */
function hasColumnsOfProperties(listing: Listing): boolean {
  const headers = listing.kind === "table" ? rowsOf(listing)[0]?.cells : undefined;
  return headers?.some(({ text }) => roleOfHeader(text) === "required") ?? false;
}

/** The fit of each target. Once one has every name, a target that lacks too many to score as well is not tried. */
function promisingFits(
  nodes: readonly SchemaNode[],
  weights: ReadonlyMap<SchemaNode, number>,
  context: ListingContext,
  tryTarget: TryTarget,
): ListingFit[] {
  let complete: { score: number; weight: number } | undefined;
  return nodes.flatMap((node) => {
    const weight = weights.get(node) ?? 0;
    if (complete && highestScore(weight / complete.weight, agreement(node, context)) < complete.score - TIE)
      return [];
    const fit = innermost(tryTarget(node), tryTarget);
    if (fit.precision >= 1) complete ??= { score: fit.score, weight };
    return [fit];
  });
}

/** The targets that share most names, each in the version that the page names, or else the newest. */
function candidates(
  weights: ReadonlyMap<SchemaNode, number>,
  context: ListingContext,
  targets: ListingTargets,
): SchemaNode[] {
  const most = [...weights.values()].reduce((left, right) => Math.max(left, right), 0);
  const around = [context.heading, context.page];
  // "1.2.0" is read as "1.2" and so names 1.2.1 too. The version in the doc's own folder wins.
  const isNamed = (node: SchemaNode): number =>
    around.some((hints) => isVersionNamed(nameOf(node).own, hints))
      ? 1 + Number(folderPrefixOf(node.document.file) === context.folder)
      : 0;
  const isFrozen = ({ document }: SchemaNode): boolean => document.registry.families.isFrozen(document.file);
  const families = new Map<string, SchemaNode[]>();
  for (const node of weights.keys())
    if (
      (!isFrozen(node) || isNamed(node)) &&
      !isInOtherBranch(node, context) &&
      !isInOtherVersion(node, context)
    )
      cached(families, familyOfFile(node.document), () => []).push(node);
  return [...families]
    .flatMap(([key, family]) => {
      // An old version is no candidate even if it alone has the names.
      const others = targets.filesOfFamily(key).filter((node) => !isFrozen(node) || isNamed(node));
      const [first] = [...family, ...others].sort(
        (left, right) => isNamed(right) - isNamed(left) || newestFirst(left, right),
      );
      return family.filter(({ document }) => document === first?.document);
    })
    .map((node) => ({ node, rank: (weights.get(node) ?? 0) / most + agreement(node, context) }))
    .sort((left, right) => right.rank - left.rank)
    .slice(0, MOST_CANDIDATES)
    .map(({ node }) => node);
}

/** If every name starts with `shelf.`, the table describes the shelf and not the object around it. */
function innermost(fit: ListingFit, tryTarget: TryTarget): ListingFit {
  const { rows } = fit.claims;
  const field = rows[0]?.lookup.segments[0]?.field;
  const node = field?.value.shapes[0]?.nodes[0];
  if (node === undefined || rows.length < 2 || rows.some(({ lookup }) => lookup.segments[0]?.field !== field))
    return fit;
  const inner = tryTarget(node);
  return inner.known >= Math.max(1, fit.known - 1) ? inner : fit;
}

/** The fit of the object around a target, which may have the names that the target lacks. */
function outerFits({ node, precision }: ListingFit, tryTarget: TryTarget): ListingFit[] {
  const outer = node.parent?.pointer.endsWith("/properties") ? node.parent.parent : undefined;
  return outer && precision < 1 ? [tryTarget(outer)] : [];
}

/** Some tables list an envelope's properties and those of the object that it must hold as one: `inline=content`. */
function withInlinedObject(fit: ListingFit, tryTarget: TryTarget): ListingFit[] {
  const named = new Set(fit.claims.rows.map(({ lookup }) => lookup.segments[0]?.key));
  const holdsRows = ({ name, value, isRequired }: SchemaField): boolean => {
    if (!isRequired || named.has(name) || value.types?.join() !== "object") return false;
    const keys = [...value.object.byName.keys()];
    if (keys.length === 0)
      return value.cases.every(({ additionalProperties }) => additionalProperties === false);
    return keys.some((key) => named.has(key) && !fit.paths.value.object.byName.has(key));
  };
  return [...fit.paths.value.object.byName.values()]
    .filter(holdsRows)
    .map(({ name }) => tryTarget(fit.node, name));
}

/** Whether a rival in the same file has every name that a fit has, and more, as a union has beside one of its members. */
function contains(rival: ListingFit, fit: ListingFit): boolean {
  const isLarger = rival.known > fit.known && rival.node.document === fit.node.document;
  // Where the heading names the smaller one and a name is only spelt otherwise there, that is drift.
  const isNamed = fit.agreement > rival.agreement + 0.3 && fit.precision >= 0.9;
  const isExact = rival.precision >= 1 && rival.coverage >= 0.75 && !isNamed;
  return isLarger && (isExact || (rival.agreement > fit.agreement - 0.3 && rival.precision >= 0.85));
}

/** Whether the names that the best fit lacks belong to a sibling schema, so that the table describes them together. */
function spansSeveral(best: ListingFit, fits: readonly ListingFit[]): boolean {
  const unknown = best.claims.rows.filter(({ lookup }) => lookup.isUnknown).map(({ name }) => name.value);
  const lastKey = ({ node }: ListingFit): string | undefined => keysOfPointer(node.pointer).at(-1);
  // The branch for `"fuel": "gas"` does not declare `fuel`, but a table of that branch may well list it.
  const isChosenBy = ({ node, known }: ListingFit): boolean =>
    known >= best.known &&
    node.pointer.endsWith("/then") &&
    unknown.some((name) => node.parent?.child("if")?.child("properties")?.child(name));
  if (fits.some(isChosenBy)) return true;
  return fits.some(
    (rival) =>
      (rival.precision >= LEAST_PRECISION ||
        (rival.node.document === best.node.document && lastKey(rival) === lastKey(best))) &&
      rival.agreement > best.agreement - (best.agreement >= 0.5 ? 0.02 : 0.2) &&
      rival.claims.rows.some(({ name, lookup }) => lookup.field && unknown.includes(name.value)),
  );
}

function sameKeys(keys: readonly string[], others: ReadonlySet<string>): boolean {
  return keys.every((key) => others.has(key)) && new Set(keys).size === others.size;
}

function faultsOf({ drifts }: ListingFit): string {
  return drifts
    .filter(({ kind }) => kind !== "missing")
    .map(({ message }) => message)
    .join();
}

/** A target such as `#/allOf/2` breaks when the schema is reordered, so a name is preferred. */
function awkwardness(node: SchemaNode): number {
  const keys = keysOfPointer(pointerInSchema(node));
  return keys.length + 5 * keys.filter((key) => /^\d+$/.test(key)).length;
}

/** What a member of `allOf` or `oneOf` leaves optional, the schema around it may require. */
function withOuterDemands(fit: ListingFit, tryTarget: TryTarget): ListingFit {
  const { parent } = fit.node;
  const details = ({ drifts }: ListingFit): number => drifts.filter(({ kind }) => kind === "detail").length;
  if (details(fit) === 0 || !parent?.parent || !/\/(?:all|one|any)Of$/.test(parent.pointer)) return fit;
  const outer = withOuterDemands(tryTarget(parent.parent, fit.paths.inlined), tryTarget);
  return outer.known >= fit.known && details(outer) < details(fit) ? outer : fit;
}

/** A table that leaves out what its schema inherits describes the member of `allOf` that adds the rest. */
function ownPart(fit: ListingFit, tryTarget: TryTarget): ListingFit {
  const members = fit.coverage < 1 ? subschemasUnder(fit.node, "allOf") : [];
  const whole = members
    .filter((node) => !isInherited(node))
    .map((node) => tryTarget(node))
    .find(({ known, coverage }) => known === fit.known && coverage === 1);
  return whole && faultsOf(whole) === faultsOf(fit) ? whole : fit;
}

/** A `$ref` in `allOf` is a base, which must not win under the name of what extends it. */
function isInherited(node: SchemaNode): boolean {
  return node.parent?.pointer.endsWith("/allOf") === true && node.referenced() !== undefined;
}

/** A property that is only a `$ref` gives way to its definition, where the table reads the same. */
function withoutAlias(fit: ListingFit, tryTarget: TryTarget): ListingFit {
  const definition = fit.node.referenced();
  const isAlias = Object.keys(constraintsOf(fit.node)).join() === "$ref";
  if (!isAlias || !definition?.document.registry.declares(definition.document.file)) return fit;
  const other = tryTarget(definition, fit.paths.inlined);
  return other.known === fit.known && other.drifts.length === fit.drifts.length ? other : fit;
}
