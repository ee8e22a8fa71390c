import { memoised } from "../../basics/collections.js";
import { blocksOf, isMdx } from "../../blocks/marked.js";
import { MOST_CANDIDATES } from "../../blocks/tables/adopt/choose.js";
import { possibleNames } from "../../blocks/tables/adopt/possible-names.js";
import { fitListings, type ListingProposal, proposeListings } from "../../blocks/tables/adopt/propose.js";
import { ListingTargets, listingTargetsIn } from "../../blocks/tables/adopt/targets.js";
import { readHeadingName } from "../../blocks/tables/names.js";
import { type Finding, findingAbout } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import { headingRuns } from "../../markdown/sections.js";
import { tablesAndLists } from "../../markdown/tables-and-lists.js";
import type { Listing, Marker } from "../../markdown/types.js";
import type { InspectionRun } from "../inspect/run.js";
import type { Suggestion } from "./suggestion.js";

export type ListingMatch = ListingProposal;

/** Finds the schema of each table and list that has no marker, with a warning for each doc that took too long. */
export function matchListings({ project, limit }: InspectionRun): {
  matches: ListingMatch[];
  findings: Finding[];
} {
  const { schemas } = project;
  const targets = new ListingTargets(
    limit
      .map(schemas.wholeSchemas(schemas.allFiles), {
        step: "Indexing the fields of schema",
        run: listingTargetsIn,
        stopped: () => [],
        sizeOf: () => schemas.weight,
      })
      .flat(),
  );
  const findings: Finding[] = [];
  const fitted = limit.map(project.docs, {
    step: "Matching the tables of doc",
    run: (doc) => {
      // Those that are checked already still bear on the others, or a second run would judge them differently.
      const isOpen = (listing: Listing): boolean =>
        (markerOver(doc, listing)?.kind.text ?? "check") === "check";
      return fitListings(doc, listingsIn(doc, targets).filter(isOpen), targets);
    },
    stopped: ({ file = "" }, fault) => {
      findings.push(findingAbout(file, { ...fault, severity: "warning" }));
      return [];
    },
    // Each table is read once for each target that it is tried on.
    sizeOf: ({ text }) => text.length * MOST_CANDIDATES + schemas.weight,
  });
  const matches = proposeListings(fitted.flat()).filter(({ doc, listing }) => !markerOver(doc, listing));
  return { matches, findings };
}

export function listingSuggestion(
  { words, target, confidence }: ListingMatch,
  file: string,
  line: number,
): Suggestion {
  return { file, line, marker: `schemark:${words}`, target, confidence, table: true };
}

const blocksIn = memoised(blocksOf);

function markerOver(doc: Source, { kind, span }: Listing): Marker | undefined {
  return blocksIn(doc).marked.find(({ listing, region }) => {
    // The tables and lists under a marked heading are not read with it.
    if (listing?.kind === "sections" && kind !== "sections") return false;
    const taken = listing?.span ?? region?.layout.between;
    return taken !== undefined && taken.start <= span.start && span.start < taken.end;
  })?.marker;
}

/** A doc with a faulty marker is left alone, since what that marker was meant to cover is not known. */
function listingsIn(doc: Source, targets: ListingTargets): Listing[] {
  if (blocksIn(doc).faults.some(({ severity }) => severity !== "warning")) return [];
  return [...tablesAndLists(doc.text, isMdx(doc.file)), ...runsOfNames(doc, targets)]
    .filter((listing) => targets.sharesAny(possibleNames(listing)))
    .sort((left, right) => left.span.start - right.span.start);
}

/** Among the headings of one level and parent, the run that starts at the first to look like a property's name. */
function runsOfNames(doc: Source, targets: ListingTargets): Listing[] {
  const runs: Listing[] = [];
  const lastOfLevel = new Map<number, Listing>();
  for (const { heading, level, listing } of headingRuns(doc.text, isMdx(doc.file))) {
    // The title of a page must stay its first line.
    if (level === 1 || listing.span.start < (lastOfLevel.get(level)?.span.end ?? 0)) continue;
    const name = readHeadingName(heading)?.name;
    if (name === undefined || !(name.isCode || targets.sharesAny([name.value]))) continue;
    runs.push(listing);
    lastOfLevel.set(level, listing);
  }
  return runs;
}
