import { memoised } from "../../basics/collections.js";
import { differences } from "../../data/compare.js";
import type { Json } from "../../data/json.js";
import { isContainer } from "../../data/json.js";
import { examplesOf } from "../../schema/examples.js";
import type { Example, SchemaNode } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";

const MOST_DIFFERING = 1 / 4;

export interface Copy {
  readonly example: Example;
  /** How many of the block's values differ from the example's. */
  readonly differing: number;
}

/** Only valid examples count, or `generate` would copy an error into the doc. */
const validExamplesOf = memoised((node: SchemaNode): Example[] =>
  examplesOf(node).filter((example) => isValid(node, example.value)),
);

/** The example that a value is nearest to, unless too much differs for the value to be a copy of it. */
export function copiedExample(node: SchemaNode, value: Json): Copy | undefined {
  let best: Copy | undefined;
  for (const example of validExamplesOf(node)) {
    const differing = differences(example.value, value).reduce(
      (sum, { expected, found }) => sum + Math.max(valuesIn(expected), valuesIn(found)),
      0,
    );
    if (best === undefined || differing < best.differing) best = { example, differing };
  }
  return best && best.differing <= valuesIn(value) * MOST_DIFFERING ? best : undefined;
}

function valuesIn(value: Json | undefined): number {
  if (value === undefined) return 0;
  const members = isContainer(value) ? Object.values(value) : [];
  return members.length === 0 ? 1 : members.reduce<number>((sum, member) => sum + valuesIn(member), 0);
}
