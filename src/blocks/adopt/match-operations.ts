import type { DataDocument } from "../../data/document.js";
import type { Source } from "../../findings/source.js";
import type { Fence } from "../../markdown/types.js";
import type { FenceContents } from "./fence-data.js";
import { bodySaidAt, type SaidBody } from "./http-exchange.js";
import { isCalledExcerpt } from "./intent.js";
import { type DataMatch, matchAmong } from "./match-data.js";
import { groupedByMarker, type PartMatch } from "./mixed.js";
import type { OperationIndex } from "./operations.js";

/** When only the text above a block ties it to an operation, the body must know this share of its keys. */
const LEAST_SHARE_IF_INFERRED = 0.5;

/** The matches of the values that a block shows as requests or responses. None if it names no known operation. */
export function matchOperations(
  doc: Source,
  fence: Fence,
  shown: FenceContents,
  operations: OperationIndex,
): PartMatch[] {
  if (operations.isEmpty) return [];
  const { info, leadIn, heading } = shown.around;
  const spans = shown.documents.map((document) => document.locate(""));
  const matches = shown.documents.map((document, index) => {
    const [start, previousEnd] = [spans[index]?.start ?? 0, spans[index - 1]?.end ?? 0];
    const said = bodySaidAt(doc, { fence, start, previousEnd, labels: [info, leadIn, heading] });
    return said && matchBody(said, document, shown, operations);
  });
  return groupedByMarker(matches);
}

function matchBody(
  said: SaidBody,
  document: DataDocument,
  shown: FenceContents,
  operations: OperationIndex,
): DataMatch | undefined {
  const match = matchAmong(operations.find(said), { ...shown, documents: [document] });
  if (match === undefined) return undefined;
  if (!said.isInFence && match.evidence.share < LEAST_SHARE_IF_INFERRED) return undefined;
  // A request that a reader can send must be whole. So must a response with unknown keys, which may be renamed ones.
  const mustBeWhole = said.isInFence && (said.role === "request" || match.evidence.share < 1);
  const isWhole = mustBeWhole && !document.gaps?.open.size && !isCalledExcerpt(shown.around);
  const { preview } = match;
  return isWhole
    ? { ...match, preview: { ...preview, partial: false, faults: preview.faultsIfWhole } }
    : match;
}
