import { blocksOf, isMdx } from "../../blocks/marked.js";
import { possibleNames } from "../../blocks/tables/adopt/choose.js";
import { type ListingProposal, proposeListings } from "../../blocks/tables/adopt/propose.js";
import { ListingTargets, listingTargetsIn } from "../../blocks/tables/adopt/targets.js";
import { type Finding, findingAbout } from "../../findings/finding.js";
import type { Source, Span } from "../../findings/source.js";
import { tablesAndLists } from "../../markdown/tables-and-lists.js";
import type { Listing } from "../../markdown/types.js";
import type { InspectionRun } from "../inspect/run.js";
import type { Suggestion } from "./suggestion.js";

export interface ListingMatch extends ListingProposal {
  readonly doc: Source;
}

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
  const matches = limit.map(project.docs, {
    step: "Matching the tables of doc",
    run: (doc): ListingMatch[] => {
      const listings = unmarkedListings(doc).filter((listing) => targets.sharesAny(possibleNames(listing)));
      return proposeListings(doc, listings, targets).map((proposal) => ({ ...proposal, doc }));
    },
    stopped: ({ file = "" }, fault) => {
      findings.push(findingAbout(file, { ...fault, severity: "warning" }));
      return [];
    },
    sizeOf: ({ text }) => text.length + schemas.weight,
  });
  return { matches: matches.flat(), findings };
}

export function listingSuggestion(
  { words, target, confidence }: ListingMatch,
  file: string,
  line: number,
): Suggestion {
  return { file, line, marker: `schemark:${words}`, target, confidence, table: true };
}

/** A doc with a faulty marker is left alone, since what that marker was meant to cover is not known. */
function unmarkedListings(doc: Source): Listing[] {
  const { marked, faults } = blocksOf(doc);
  if (faults.some(({ severity }) => severity !== "warning")) return [];
  const taken = marked.flatMap(
    ({ listing, region }): Span | [] => listing?.span ?? region?.layout.between ?? [],
  );
  return tablesAndLists(doc.text, isMdx(doc.file)).filter(
    ({ span }) => !taken.some(({ start, end }) => start <= span.start && span.start < end),
  );
}
