import { keysOfPointer } from "../../data/pointer.js";
import { documentAt, type FenceContents } from "./fence-data.js";
import { type DataMatch, matchData, type Schemas } from "./match-data.js";

const MOST_DOCUMENTS = 20;
const MOST_PARTS = 5;
/** A further part of a block needs more support than the first, since nothing around the block speaks of it. */
const ENOUGH_FOR_ANOTHER = 2.5;

export interface PartMatch extends DataMatch {
  /** The numbers of the documents that it covers, from 1, unless it covers all. */
  readonly documents?: readonly number[];
}

/** One match for each schema whose data a block shows, in different documents or under different keys. */
export function matchParts(shown: FenceContents, schemas: Schemas): PartMatch[] {
  if (shown.areApart) return shown.isBroken ? [] : matchLiterals(shown, schemas);
  const match = matchData(shown, schemas);
  // Each marker would report a syntax error again.
  if (shown.isBroken) return match ? [match] : [];
  const { length } = shown.documents;
  const fitsAll = match?.within === "" && match.evidence.contradictions === 0 && match.evidence.share === 1;
  if (length > 1 && length <= MOST_DOCUMENTS && !fitsAll && match?.named === undefined) {
    const separate = matchDocuments(shown, schemas);
    const isUniform = match?.within === "" && separate.every(({ target }) => target === match.target);
    // A document that has drifted too far to be matched alone is still held to its neighbours' schema.
    if (separate.length > 0 && !(isUniform && match.evidence.contradictions === 0)) return separate;
  }
  return match ? withOtherParts(match, shown, schemas) : [];
}

function matchDocuments(shown: FenceContents, schemas: Schemas): PartMatch[] {
  return groupedByMarker(shown.documents.map((_, index) => matchData(documentAt(shown, index), schemas)));
}

function matchLiterals(shown: FenceContents, schemas: Schemas): PartMatch[] {
  const all = shown.documents.map((_, index) => index + 1);
  if (all.length > MOST_DOCUMENTS) return [];
  return matchDocuments(shown, schemas).map((match) => ({ documents: all, ...match }));
}

/** @param matches One for each document of a block. */
export function groupedByMarker(matches: readonly (DataMatch | undefined)[]): PartMatch[] {
  const groups: { match: DataMatch; documents: number[] }[] = [];
  for (const [index, match] of matches.entries()) {
    if (match === undefined) continue;
    const group = groups.find((each) => takeOneMarker(each.match, match));
    if (group === undefined) groups.push({ match, documents: [index + 1] });
    else group.documents.push(index + 1);
  }
  return groups.map(({ match, documents }) =>
    documents.length === matches.length ? match : { ...match, documents },
  );
}

function takeOneMarker(left: DataMatch, right: DataMatch): boolean {
  return (
    left.target.node === right.target.node &&
    left.within === right.within &&
    left.preview.partial === right.preview.partial
  );
}

function withOtherParts(first: DataMatch, shown: FenceContents, schemas: Schemas): DataMatch[] {
  const matches = [first];
  const isFree = (within: string): boolean => matches.every((match) => areApart(match.within, within));
  while (first.within !== "" && matches.length < MOST_PARTS) {
    const next = matchData(shown, schemas, isFree);
    if (next === undefined || next.support < ENOUGH_FOR_ANOTHER) break;
    matches.push(next);
  }
  return matches;
}

/** Whether two values of `within` can select nothing in common. */
function areApart(left: string, right: string): boolean {
  const others = keysOfPointer(right);
  return keysOfPointer(left).some((key, depth) => {
    const other = others[depth];
    return other !== undefined && key !== other && key !== "*" && other !== "*";
  });
}
