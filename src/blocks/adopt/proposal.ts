import type { Json } from "../../data/json.js";
import { quoteWord } from "../../markdown/marker-words.js";
import { targetOf } from "../../schema/target.js";
import type { Example, SchemaNode } from "../../schema/types.js";

/**
 * Below this confidence, a match rests on two or three keys, or another schema would do as well. A block is then
 * called "less sure", and a table or list is left alone.
 */
export const SURE = 0.7;

/** How one fence should be marked. */
export interface Proposal {
  readonly node: SchemaNode;
  readonly confidence: number;
  readonly marking: CheckMarking | ExampleMarking;
  /** The block's value, if it is complete and valid, so that it could be one of the target's examples. */
  readonly validValue?: Json | undefined;
  /** The block is checked well enough without a marker, so it gets one only as an example. */
  readonly isOnlyForLifting?: boolean;
  /** The newest version of the target, if the block fails that and nothing says that it is meant for an older one. */
  readonly failedSuccessor?: SchemaNode | undefined;
}

interface CheckMarking {
  readonly kind: "check";
  readonly within: string;
  /** The numbers of the documents to check, unless that is all. */
  readonly documents?: readonly number[] | undefined;
  readonly partial: boolean;
  readonly invalid: boolean;
}

interface ExampleMarking {
  readonly kind: "example";
  readonly example: Pick<Example, "index" | "name">;
  /** How many of the block's values `generate` would overwrite. */
  readonly differing: number;
  readonly isLifted?: boolean;
}

/** What follows `schemark:` in the marker. */
export function markerWords({ node, marking }: Proposal, target = quoteWord(targetOf(node))): string {
  const options =
    marking.kind === "example"
      ? [`pick=${quoteWord(marking.example.name ?? String(marking.example.index))}`]
      : [
          marking.documents && `document=${marking.documents.join(",")}`,
          marking.within !== "" && `within=${quoteWord(marking.within)}`,
          marking.partial && "partial",
          marking.invalid && "invalid",
        ];
  return [marking.kind, target, ...options].filter(Boolean).join(" ");
}
