import type { Edit } from "../../findings/edit.js";
import type { TextFault } from "../../findings/finding.js";
import { didYouMean } from "../../findings/nearest.js";
import { shortened, someOf } from "../../findings/wording.js";
import { lineEndNear, prefixFor } from "../../markdown/margin.js";
import { markerFault } from "../../markdown/marker-words.js";
import type { Listing, Marker } from "../../markdown/types.js";
import { targetName, targetSpan } from "../generated-block.js";
import { optionOf, valueOfOption } from "../marker-options.js";
import { type ListingBlock, type ListingKind, type Outcome, refusal } from "../types.js";
import {
  COLUMN_ROLES,
  type Excerpt,
  type ListingClaims,
  spanOfExcerpt,
  type TableColumns,
  wholeOf,
} from "./claims.js";
import { meantBy } from "./compare.js";
import type { ListingDrift } from "./drift.js";
import { compareListing, isEnum, keysNamedIn, propertyAt, readListing, rowsOf } from "./listing.js";
import type { Excuse } from "./missing.js";
import { coveredBy, coverFaults, isOmittedBy, omissionFaults, omittedBy } from "./omissions.js";
import { TargetPaths } from "./paths.js";
import { isAllowed } from "./values.js";
import { bareWord } from "./vocabulary.js";

const NOUNS = { table: "table", list: "list", sections: "run of headings" };

/** `check` above a table, a list or a heading. */
export const checkOfListing: ListingKind = {
  name: "check",
  scope: "listing",
  needs: "data",
  options: {
    partial: {},
    split: {},
    omits: { value: "NAME,…" },
    covers: { value: "PREFIX*" },
    inline: { value: "PROPERTY" },
    ...Object.fromEntries(COLUMN_ROLES.map((role) => [role, { value: "HEADER" }])),
  },
  check: checkListing,
};

function checkListing(block: ListingBlock): Outcome {
  const { marker, listing, node } = block;
  const paths = new TargetPaths(node, valueOfOption(marker, "inline")?.text);
  const given = givenColumns(marker, listing);
  if ("code" in given) return refusal(given);
  const claims = readListing(listing, paths, given);
  const fault = targetFault(marker, paths) ?? namelessFault(block, claims, paths);
  if (fault) return refusal(fault);
  const { drifts, unread } = compareListing(claims, paths, excuses(block, paths));
  const unreadCells = [...claims.unnamed.map(wholeOf), ...claims.unread, ...unread];
  return {
    faults: [
      ...coverFaults(marker, paths),
      ...omissionFaults(marker, claims, paths),
      ...drifts.map((drift) => faultOf(drift, block)),
    ],
    ...(unreadCells.length > 0 && { unread: unreadCells.map((cell) => unreadNote(cell, listing)) }),
  };
}

function givenColumns(marker: Marker, listing: Listing): TableColumns | TextFault {
  const columns: TableColumns = {};
  for (const role of COLUMN_ROLES) {
    const word = valueOfOption(marker, role);
    if (word === undefined) continue;
    if (listing.kind !== "table")
      return markerFault(
        word.span,
        `The option "${role}" names a column, but a ${NOUNS[listing.kind]} has none.`,
        "Remove it.",
      );
    const headers = rowsOf(listing)[0]?.cells.map(({ text }) => text) ?? [];
    const column = headers.findIndex((header) => bareWord(header) === bareWord(word.text));
    if (column === -1) {
      const hint =
        didYouMean(word.text, headers) ??
        `Name ${someOf(
          headers.map((one) => `"${one}"`),
          "or",
        )}.`;
      return markerFault(word.span, `The table has no column "${word.text}".`, hint);
    }
    columns[role] = column;
  }
  return columns;
}

function targetFault(marker: Marker, paths: TargetPaths): TextFault | undefined {
  const { byName } = paths.value.object;
  if (byName.size === 0 && !isEnum(paths)) {
    const message = `"${targetName(marker)}" has no properties and no list of values to check.`;
    return markerFault(
      targetSpan(marker),
      message,
      "Name an object or an enum, such as `NAME#/properties/KEY`.",
    );
  }
  const inline = valueOfOption(marker, "inline");
  if (inline === undefined || byName.get(inline.text)?.value.types?.includes("object")) return undefined;
  const hint = didYouMean(inline.text, byName.keys()) ?? "Name a property that is an object.";
  return markerFault(inline.span, `"${targetName(marker)}" has no object "${inline.text}".`, hint);
}

/** Plain words of which the schema knows none, as in a price list, are not read as names. */
function namelessFault(
  { marker, listing }: ListingBlock,
  claims: ListingClaims,
  paths: TargetPaths,
): TextFault | undefined {
  const hasName = claims.rows.some((row) => {
    const { name, lookup } = row;
    if (isEnum(paths)) return name.isCode || isAllowed(name, paths.value.listedChoices ?? []);
    return (
      lookup.field !== undefined || (lookup.isUnknown && (name.isCode || meantBy(row, claims) !== undefined))
    );
  });
  if (hasName) return undefined;
  const remedy = {
    table: "name the column with `name=HEADER`",
    list: "start each item with its name",
    sections: "move the marker right above the fence, table or list that it is meant for",
  }[listing.kind];
  const message = `No ${isEnum(paths) ? "value" : "property"} of "${targetName(marker)}" can be read in this ${NOUNS[listing.kind]}.`;
  return markerFault(marker.span, message, `Check the target, or ${remedy}.`);
}

/** With `split`, the other checked tables and lists of the doc may hold the rest. */
function excuses({ marker, catalog, neighbours }: ListingBlock, own: TargetPaths): Excuse | undefined {
  if (optionOf(marker, "partial")) return undefined;
  const omitted = omittedBy(marker);
  const covered = coveredBy(marker);
  const isOmitted: Excuse = (key, path = key) => isOmittedBy(omitted, key, path) || !path.startsWith(covered);
  if (!optionOf(marker, "split")) return isOmitted;
  const keys = neighbours().flatMap(({ marker: other, listing }) => {
    const target = listing && other.target && catalog.resolve(other.target.text, "data");
    if (!listing || !target || "fault" in target) return [];
    const given = givenColumns(other, listing);
    const paths = new TargetPaths(target.node, valueOfOption(other, "inline")?.text);
    return "code" in given || other.span.start === marker.span.start
      ? []
      : [...keysNamedIn(readListing(listing, paths, given)), propertyAt(target.node, own)];
  });
  return (key, path) => isOmitted(key, path) || keys.includes(key);
}

function faultOf({ span, message, hint, mend }: ListingDrift, { doc, listing }: ListingBlock): TextFault {
  return {
    code: "fields-drift",
    span: listing.body.spanInDoc(span),
    message,
    hint:
      hint ??
      (mend ? "Correct the doc, or run `schemark generate --fix`." : "Correct the doc, or the schema."),
    fix: mend && { title: mend.title, edits: () => [editInDoc(mend.edit, doc.text, listing)] },
  };
}

/** Each new line gets the doc's line end, and the `> ` or indent of the lines around it. */
function editInDoc({ span, text }: Edit, doc: string, listing: Listing): Edit {
  const { kind, margin, body } = listing;
  // A list's body keeps an indent that is too small to make code.
  const kept = kind === "list" ? body.text.search(/\S/) : 0;
  const prefix = prefixFor(doc, listing.span.start, { ...margin, indent: margin.indent - kept });
  const lineEnd = lineEndNear(doc, listing.span.start);
  const [first, ...added] = text.split("\n");
  const lines = added.map((line) => (line === "" ? prefix.trimEnd() : prefix + line));
  return { span: body.spanInDoc(span), text: [first, ...lines].join(lineEnd) };
}

function unreadNote(cell: Excerpt, listing: Listing): TextFault {
  const message = `"${shortened(cell.text.replace(/\s+/g, " "), 60)}" cannot be read for certain, so it is not checked.`;
  return { code: "cell-unread", span: listing.body.spanInDoc(spanOfExcerpt(cell)), message };
}
