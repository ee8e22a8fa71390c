import { memoised } from "../../../basics/collections.js";
import type { WrittenSection } from "../../../markdown/sections.js";
import type { Listing } from "../../../markdown/types.js";
import { itemsOf, rowsOf, sectionsOf } from "../listing.js";
import { readHeadingName, readItemName, readNameCell } from "../names.js";
import { roleOfHeader } from "../vocabulary.js";

const NAME_COLUMNS = 3;
/** A link into the page, unless its text is code, as in an index of keys. */
const CONTENTS_ENTRY = /^\W*\[[^`\]]*\]\(#/;
const LABEL = /^[*_]*([\p{L} ]+)[*_]*[:：]/u;

/** The names that a table or list may hold, before any schema says which column has them. */
export const possibleNames = memoised((listing: Listing): string[] => {
  if (listing.kind === "list" && isOfLabels(listing)) return [];
  if (listing.kind === "sections") return [...new Set(sectionsOf(listing).flatMap(namesInHeadings))];
  const names =
    listing.kind === "table"
      ? rowsOf(listing)
          .slice(1)
          .flatMap(({ cells }) => cells.slice(0, NAME_COLUMNS).filter(isShort).map(readNameCell))
      : itemsOf(listing).map(({ paragraphs: [lead] }) =>
          lead && !CONTENTS_ENTRY.test(lead.source) ? readItemName(lead) : undefined,
        );
  return [...new Set(names.flatMap((one) => one?.name.value ?? []))];
});

/** "- Type: string", "- Required: no": the details of one property. */
function isOfLabels(listing: Listing): boolean {
  const roles = itemsOf(listing).map(({ paragraphs: [lead] }) =>
    roleOfHeader(LABEL.exec(lead?.source ?? "")?.[1] ?? ""),
  );
  return (
    roles.includes("type") &&
    (roles.includes("required") || roles.includes("default")) &&
    !roles.includes("name")
  );
}

function namesInHeadings({ heading, sections }: WrittenSection): string[] {
  const name = readHeadingName(heading)?.name.value;
  return name === undefined ? sections.flatMap(namesInHeadings) : [name];
}

/** Spares remark the descriptions. */
function isShort({ source }: { source: string }): boolean {
  return source.split(" ", 6).length < 6;
}
