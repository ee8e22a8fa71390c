import { cached } from "../../../basics/collections.js";
import { quoteWord } from "../../../markdown/marker-words.js";
import { entryAround, pointerInSchema } from "../../../schema/entries.js";
import type { SchemaNode } from "../../../schema/types.js";
import { familyOfFile } from "../../adopt/hints.js";
import { RESOURCE_FRAME } from "../fields.js";
import { isEnum, keysNamedIn } from "../listing.js";
import { type ListedObject, listedObjects, owedBy } from "../missing.js";
import { isOmittedBy } from "../omissions.js";
import { roleOfHeader } from "../vocabulary.js";
import { announcesSelection, hasHeadingFor } from "./context.js";
import { type ListingFit, missingKeys } from "./fit.js";
import { type FittedListing, type Gap, gapsOf, keysNamedNearby, restOf } from "./gaps.js";

// Whether the rows that a table lacks are drift, or are left out on purpose.

const LEAST_FOR_A_HABIT = 3;
/** Nobody selects this many rows and leaves out one. */
const NEARLY_WHOLE = 5;
const LONG = 10;
const LEAST_FOR_A_FAMILY = 3;
/** `shelf_` of `shelf_width`, and `shelf` of `shelfWidth`. */
const FIRST_WORD = /^[a-z\d]{3,}(?:[_-]|(?=[A-Z]))/;
/** More would make the marker hard to read. */
const MOST_OMITTED = 16;

/** Properties such as `extensions`, which many schemas have and most of their tables pass over. */
export function namesLeftOutByHabit(all: readonly FittedListing[]): Set<string> {
  const lacking = new Map<string, Set<string>>();
  const listing = new Map<string, Set<string>>();
  for (const { fit } of all.filter(({ fit }) => !isEnum(fit.paths) && fit.coverage >= 0.5)) {
    for (const key of missingKeys(fit))
      cached(lacking, key, () => new Set()).add(placeInAnyVersion(fit.node));
    for (const key of keysNamedIn(fit.claims))
      cached(listing, key, () => new Set()).add(placeInAnyVersion(fit.node));
  }
  const isHabit = (key: string): boolean =>
    (lacking.get(key)?.size ?? 0) >= Math.max(LEAST_FOR_A_HABIT, listing.get(key)?.size ?? 0);
  return new Set([...lacking.keys()].filter(isHabit));
}

function placeInAnyVersion(node: SchemaNode): string {
  const [entry] = entryAround(node)?.key.split("@") ?? [];
  return `${familyOfFile(node.document)}#${entry}${pointerInSchema(node)}`;
}

/** What else was fitted in the project. Each list has the table itself too. */
export interface Surroundings {
  readonly ofDoc: readonly FittedListing[];
  readonly ofTarget: readonly FittedListing[];
  readonly habitual: ReadonlySet<string>;
}

/**
 * The options that excuse a table's missing rows. One that lacks a few has drifted. One that lacks many is a selection,
 * or goes on in other tables.
 */
export function extentOf(own: FittedListing, around: Surroundings): string[] {
  return optionsOfWhole(own, around) ?? optionsOfFamily(own) ?? ["partial"];
}

/** Undefined for a selection. */
function optionsOfWhole(
  own: FittedListing,
  { ofDoc, ofTarget, habitual }: Surroundings,
): string[] | undefined {
  const { fit, context } = own;
  const gaps = gapsOf(fit);
  // Under "Optional settings", the required ones are not expected.
  const isOfOptional = context.heading.words.has("optional") && !context.heading.words.has("required");
  const isExcused = ({ key, field }: Gap): boolean =>
    habitual.has(key) || goesWithoutSaying(key, fit) || (isOfOptional && field?.isRequired === true);
  const omitted = isEnum(fit.paths) ? [] : gaps.filter(isExcused).map(({ key }) => key);
  const missing = gaps.filter(({ key }) => !omitted.includes(key));
  if (missing.length === 0) return omitsOption(omitted);

  const { elsewhere, isMain } = restOf(own, ofDoc, missing);
  if (!isMain || isSelective(own, missing.length)) return undefined;
  let lacking = missing.filter((gap) => !elsewhere.includes(gap));
  if (isDigest(own, lacking, ofTarget)) return undefined;
  const isThin = isListedInPart(listedObjects(fit.claims).at(-1), lacking, elsewhere.length);
  const omit = (names: readonly string[]): void => {
    omitted.push(...names);
    lacking = lacking.filter(({ key, path }) => !isOmittedBy(names, key, path));
  };
  omit(objectsListedInPart(fit, lacking).map(({ path }) => `${path}*`));
  const nearby = keysNamedNearby(own, ofDoc);
  omit(lacking.filter(({ key }) => nearby.has(key)).map(({ path }) => path));
  // A doc that spreads an object over many sections may give one of them to a property, in prose alone.
  if (elsewhere.length >= fit.known)
    omit(lacking.filter(({ key }) => hasHeadingFor(own.doc, key)).map(({ path }) => path));
  if (isThin || isSelection(fit.known + elsewhere.length, lacking.length)) {
    if (!isLongReference(own)) return undefined;
    // Such a reference may leave some things to other pages, but it means to have the rest.
    omit(lacking.filter((gap) => suitsAnotherPage(gap, fit)).map(({ path }) => path));
    if (lacking.length > fit.known) return undefined;
  }
  if (new Set(omitted).size > MOST_OMITTED) return undefined;
  if (elsewhere.length === 0) return omitsOption(omitted);
  // `split` goes by names alone, so it would take the row of another object for a missing one.
  const hasNamesake = lacking.some(({ key }) =>
    ofDoc.some((other) => keysNamedIn(other.fit.claims).includes(key)),
  );
  const all = [...omitted, ...elsewhere.map(({ path }) => path)];
  return hasNamesake && all.length <= MOST_OMITTED ? omitsOption(all) : ["split", ...omitsOption(omitted)];
}

/** A selection of `shelf_width`, `shelf_depth` and `shelf_wood` owes the other properties that start so. */
function optionsOfFamily({ doc, fit, context }: FittedListing): string[] | undefined {
  const { rows } = fit.claims;
  if (!fit.hasDetails || context.announcesSelection) return undefined;
  const starts = rows.map(({ lookup: { segments } }) => FIRST_WORD.exec(segments[0]?.key ?? "")?.[0]);
  const sizeOf = (start: string): number => starts.filter((one) => one === start).length;
  const start = starts.find((one) => one !== undefined && sizeOf(one) * 3 >= rows.length * 2);
  if (
    start === undefined ||
    sizeOf(start) < LEAST_FOR_A_FAMILY ||
    rows.some(({ lookup }) => lookup.segments.length > 1)
  )
    return undefined;
  const keys = missingKeys(fit).filter((key) => key.startsWith(start));
  const toldOf = keys.filter((key) => doc.text.includes(key));
  return isSelection(sizeOf(start), keys.length - toldOf.length) || toldOf.length > sizeOf(start)
    ? undefined
    : [`covers=${quoteWord(`${start}*`)}`, ...omitsOption(toldOf)];
}

/** A guide often repeats the main rows of a reference in another doc. */
function isDigest(
  { doc }: FittedListing,
  lacking: readonly Gap[],
  ofTarget: readonly FittedListing[],
): boolean {
  return (
    lacking.length > 2 &&
    ofTarget.some((other) => {
      const keys = new Set(keysNamedIn(other.fit.claims));
      return other.doc !== doc && lacking.filter(({ key }) => keys.has(key)).length > 2;
    })
  );
}

function omitsOption(names: readonly string[]): string[] {
  const listable = new Set(names.filter((name) => !name.includes(",")));
  return listable.size > 0 ? [`omits=${quoteWord([...listable].join(","))}`] : [];
}

/** A constant that says which kind of object this is, where the heading has said that already, or a part of every resource. */
function goesWithoutSaying(key: string, { paths, agreement }: ListingFit): boolean {
  const { byName } = paths.value.object;
  if (key !== "spec" && RESOURCE_FRAME.includes(key) && RESOURCE_FRAME.every((one) => byName.has(one)))
    return true;
  return agreement >= 0.3 && byName.get(key)?.value.choices?.length === 1;
}

/** Whether something other than its size says that it lists only some of its target. */
function isSelective({ listing, context, fit, isShared }: FittedListing, missing: number): boolean {
  const isAnnounced = context.announcesSelection && (missing > 1 || fit.known < NEARLY_WHOLE);
  // A short list of bare names, under a heading about something else, does not claim to be whole.
  const isInPassing = listing.kind !== "table" && !fit.hasDetails && fit.agreement < 0.7 && fit.known < 8;
  return isAnnounced || isShared || isInPassing || showsOneCase(fit);
}

/** A table that gives each name a value, and says no more of it, shows some data and is no reference. */
function showsOneCase({ claims: { table } }: ListingFit): boolean {
  if (table === undefined || (table.columns.required ?? table.columns.default) !== undefined) return false;
  const headers = table.header.cells.map(({ text }) => text);
  return (
    /\bvalue$/i.test(headers.at(-1) ?? "") && !headers.some((one) => roleOfHeader(one) === "description")
  );
}

/** The nested objects of which it shows a selection. The rest of it may still be whole. */
function objectsListedInPart({ claims }: ListingFit, gaps: readonly Gap[]): ListedObject[] {
  const inPart = listedObjects(claims).filter(
    (object) => object.path !== "" && (isListedInPart(object, gaps) || isUnderSelectiveItem(object)),
  );
  return inPart.filter((one) => !inPart.some((outer) => outer !== one && one.path.startsWith(outer.path)));
}

function isListedInPart(
  object: ListedObject | undefined,
  gaps: readonly Gap[],
  listedElsewhere = 0,
): boolean {
  const own = gaps.filter(({ key, path }) => path === `${object?.path}${key}`);
  return object !== undefined && isSelection(object.named.size + listedElsewhere, own.length - 1);
}

/** As under "A shelf, with these additional properties:". */
function isUnderSelectiveItem(object: ListedObject): boolean {
  const item = object.model.parent?.written;
  const lead = item && "paragraphs" in item ? item.paragraphs.at(-1) : undefined;
  return lead !== undefined && owedBy(object).length > 0 && announcesSelection(lead.text);
}

/** An object, or a property that comes from another file. */
function suitsAnotherPage({ field }: Gap, { node }: ListingFit): boolean {
  return (
    field !== undefined &&
    (field.value.object.byName.size > 0 ||
      field.value.shapes.some(({ nodes }) => nodes[0]?.document !== node.document))
  );
}

function isLongReference({ listing, fit, context: { linkedFile } }: FittedListing): boolean {
  if (linkedFile !== undefined && !fit.node.document.file.endsWith(linkedFile)) return false;
  if (listing.kind === "sections" && fit.known >= LONG && fit.precision >= 1) return true;
  return fit.hasDetails && fit.known >= LONG && (listing.kind === "table" || fit.agreement >= 0.4);
}

/** Of three properties a table may lack one by mistake, and of twelve three. */
function isSelection(listed: number, lacking: number): boolean {
  return lacking > (listed < 2 ? 0 : Math.max(1, listed / 3));
}
