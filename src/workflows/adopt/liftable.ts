import { validValueIn } from "../../blocks/adopt/propose.js";
import { blocksOf } from "../../blocks/marked.js";
import type { Source } from "../../findings/source.js";
import type { MarkedBlock } from "../../markdown/types.js";
import type { InspectionRun } from "../inspect/run.js";
import type { Match } from "./match.js";

/** The complete, valid blocks under a plain `check` marker, such as an earlier `adopt --write` left. */
export function liftableChecks({ project, catalog, limit }: InspectionRun): Match[] {
  const matchOf = (doc: Source, { marker, fence }: MarkedBlock): Match[] => {
    const { kind, target, options } = marker;
    if (fence === undefined || kind.text !== "check" || target === undefined || options.length > 0) return [];
    const node = catalog.schemaFor(target.text);
    if (node === undefined) return [];
    const validValue = validValueIn(fence, node);
    if (validValue === undefined) return [];
    const marking = { kind: "check", within: "", partial: false, invalid: false } as const;
    const proposal = { node, confidence: 1, marking, validValue, isOnlyForLifting: true };
    return [{ doc, fence, proposal, replaces: marker }];
  };
  const blocks = project.docs.flatMap((doc) => blocksOf(doc).marked.map((block) => ({ doc, block })));
  return limit.map(blocks, { run: ({ doc, block }) => matchOf(doc, block), stopped: () => [] }).flat();
}
