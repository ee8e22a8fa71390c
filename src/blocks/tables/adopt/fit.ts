import type { Phrase } from "../../../markdown/phrase.js";
import type { Listing } from "../../../markdown/types.js";
import type { SchemaNode } from "../../../schema/types.js";
import { weightOfKey } from "../../adopt/words.js";
import type { Excerpt, FieldRow, ListingClaims } from "../claims.js";
import { meantBy } from "../compare.js";
import type { ListingDrift } from "../drift.js";
import { compareListing, isEnum, readListing } from "../listing.js";
import { TargetPaths } from "../paths.js";
import { isAllowed } from "../values.js";
import { agreement, type ListingContext } from "./context.js";

/** How well a table or list fits one part of a schema. */
export interface ListingFit {
  readonly node: SchemaNode;
  readonly paths: TargetPaths;
  readonly claims: ListingClaims;
  readonly drifts: readonly ListingDrift[];
  /** Whether it gives types, flags or defaults, as a reference does. */
  readonly hasDetails: boolean;
  /** How many of its names the target has. */
  readonly known: number;
  /** The share of its rows that the target has. A misspelt name counts for most of a row. */
  readonly precision: number;
  /** The share of the target that it lists. */
  readonly coverage: number;
  /** How unlikely it is that the two agree by chance. */
  readonly evidence: number;
  /** From 0 to 1: how far the text around it speaks of the target. */
  readonly agreement: number;
  /** What ranks it among other fits. */
  readonly score: number;
  /** From 0 to 1. It is no probability. */
  readonly confidence: number;
}

const MISSPELT_ROW = 0.7;
const AGREEING_DETAIL = 0.15;
/** For a reference that has each of the target's properties and no other. */
const EXACT_MATCH = 0.4;
const BETWEEN_NAMES = /\s*(?:[,/|&\n]|\band\b|\bor\b)\s*/;

function scoreOf(precision: number, coverage: number, named: number): number {
  return 3 * precision + 0.7 * coverage + 2.5 * named;
}

/** The most that a target with this share of a table's names can score: as if all the others were misspelt. */
export function highestScore(share: number, named: number): number {
  return scoreOf(share + (1 - share) * MISSPELT_ROW, 1, named);
}

export function fitOf(
  listing: Listing,
  context: ListingContext,
  node: SchemaNode,
  inlined?: string,
): ListingFit {
  const paths = new TargetPaths(node, inlined);
  const claims = readListing(listing, paths);
  const { drifts } = compareListing(claims, paths, () => false);
  const count = (kind: ListingDrift["kind"]): number => drifts.filter((drift) => drift.kind === kind).length;
  const isKnown = ({ name, lookup }: FieldRow): boolean =>
    isEnum(paths) ? isAllowed(name, paths.value.listedChoices ?? []) : lookup.field !== undefined;
  const rows = claims.rows.filter(isKnown);
  const misspelt = claims.rows.filter((row) => meantBy(row, claims)).length;
  const names = new Set(rows.map(({ name }) => name.value));
  const details = rows.flatMap(comparedDetails).length;

  // A row for the target itself, as `shelf` is above `shelf.width`, counts neither way.
  const ofTarget = isEnum(paths)
    ? 0
    : claims.rows.filter(({ lookup }) => lookup.segments.length === 0 && !lookup.isOutside).length;
  // A cell such as "`width` and `depth`" is not checked, but it speaks for the target and not against it.
  const shared = claims.unnamed.map((cell) => namesSharing(cell, paths));
  const total = claims.rows.length - ofTarget + shared.filter((keys) => keys.length === 0).length / 2;
  const precision = (rows.length + misspelt * MISSPELT_ROW) / Math.max(1, total);
  const coverage = names.size / Math.max(1, names.size + count("missing"));
  const named = agreement(node, context);
  const isExact = precision >= 1 && coverage >= 1 && names.size > 1 && details >= names.size;
  const ofNames = [...names, ...shared.flat()].reduce((sum, name) => sum + weightOfKey(name), 0);
  const evidence =
    ofNames + AGREEING_DETAIL * (details - 3 * count("detail")) + 2 * named + EXACT_MATCH * Number(isExact);
  const score = scoreOf(precision, coverage, named) - (0.3 * count("detail")) / Math.max(1, rows.length);
  // Under a heading that names the target, a row that it lacks is drift rather than a sign of another schema.
  const confidence = Math.min(1, precision + (1 - precision) * named) * (1 - 0.5 ** evidence);
  const hasDetails = rows.some((row) => row.type ?? row.required ?? row.default);
  return {
    node,
    paths,
    claims,
    drifts,
    hasDetails,
    known: names.size,
    precision,
    coverage,
    evidence,
    agreement: named,
    score,
    confidence: Math.round(100 * confidence) / 100,
  };
}

/** The properties that share a cell or an item. None unless the target has them all. */
function namesSharing({ text }: Phrase, { value }: TargetPaths): string[] {
  const names = (text.split(/[:(]| [-–—] /, 1)[0] ?? "")
    .replaceAll("`", "")
    .trim()
    .split(BETWEEN_NAMES)
    .filter(Boolean);
  return names.length > 1 && names.every((name) => value.object.byName.has(name)) ? names : [];
}

/** The claims of a row that the schema either bears out or contradicts. */
function comparedDetails({ type, required, default: given, values = [], lookup }: FieldRow): Excerpt[] {
  const hasDefault = Boolean(lookup.field?.value.defaults.length);
  return [type, required, hasDefault ? given : undefined, ...values].filter((claim) => claim !== undefined);
}

export function missingKeys({ drifts }: ListingFit): string[] {
  return drifts.flatMap(({ kind, key }) => (kind === "missing" && key !== undefined ? key : []));
}
