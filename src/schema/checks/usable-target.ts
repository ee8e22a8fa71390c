import { memoised, reachableFrom } from "../../basics/collections.js";
import { keysOfPointer } from "../../data/pointer.js";
import type { Fault } from "../../findings/finding.js";
import { entryAround, pointerInSchema } from "../entries.js";
import { targetOf } from "../target.js";
import type { SchemaNode } from "../types.js";
import { KEYWORDS } from "../vocabulary.js";
import { isSchema } from "../walk.js";
import { canJudgeSome, errorsOf, isSound, isSoundAround, partsAndTargetsOf } from "./soundness.js";

const DATA_KEYWORDS = ["examples", "default", "const", "enum"];

/**
 * Why a target cannot be used as a schema. `#/properties` or `#/examples/0`, read as one, would accept anything. This
 * is also the only check of a schema under an unknown keyword, such as `components`.
 */
export const faultAsSchema = memoised((node: SchemaNode): Fault | undefined => {
  const code = "target-unknown";
  if (!isSchema(node) || !standsForSchema(keysOfPointer(pointerInSchema(node)))) {
    return {
      code,
      message: `${targetOf(node)} is a part of a schema, but not a schema itself.`,
      hint: "Point to a property or a definition, as in #/properties/NAME or #/$defs/NAME.",
    };
  }
  // An error elsewhere in the whole schema is reported there.
  const isWithinFaultySchema = entryAround(node) !== undefined && !isSoundAround(node);
  if (isSound(node) || (canJudgeSome(node) && isWithinFaultySchema)) return undefined;
  const [first] = reachableFrom(node, partsAndTargetsOf).flatMap(errorsOf);
  return {
    code,
    message: `${targetOf(node)} is not a valid schema. ${first?.fault.message}`,
    hint: `Correct the schema at ${first?.node.pointer}.`,
  };
});

/** True for `properties/a`. False for `properties`, which is a map of schemas, and for `default/a`, which is data. */
function standsForSchema(keys: readonly string[]): boolean {
  let expectsName = false;
  for (const key of keys) {
    if (!expectsName && DATA_KEYWORDS.includes(key)) return false;
    expectsName = !expectsName && KEYWORDS.get(key)?.holds === "map";
  }
  return !expectsName;
}
