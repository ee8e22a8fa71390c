import type { JsonObject } from "../../../data/json.js";
import type { SchemaNode } from "../../../schema/types.js";
import { patternsOf } from "../../strings/formats.js";
import { isUnique } from "../../view/arrays.js";
import { propertyNamesOf } from "../../view/declarations.js";
import { isClosed, tupleIn } from "../../view/keys.js";
import {
  isAsTight,
  type Limit,
  limitOf,
  MEASURES,
  type Measure,
  measureNamed,
  statedLimitOf,
} from "../../view/limits.js";
import { keysAcross, memberView } from "../../view/members.js";
import { finiteValuesOf } from "../../view/values.js";
import type { View } from "../../view/view.js";
import type { Demand, DemandSource } from "../demand.js";

export const limitDemands: DemandSource = (wanted) =>
  MEASURES.flatMap((measure): Demand[] => {
    const limit = statedLimitOf(wanted, measure);
    if (!limit) return [];
    const { universe } = wanted;
    const keyword = (limit.isExclusive && measure.exclusiveKeyword) || measure.keyword;
    const demand: Demand = {
      keyword,
      topics: [measure.keyword],
      kinds: measure.kinds,
      allows: (value) => universe.accepts(universe.literal({ [keyword]: limit.value }), value),
      isMetBy: (known) => keepsWithin(known, measure, limit),
      breaches: () => [{ holds: [universe.literal(beyond(measure, limit))] }],
    };
    return [demand];
  });

/** Whether a limit follows from a tighter limit, a closed tuple, a closed object or a pattern. */
function keepsWithin(known: View, measure: Measure, limit: Limit): boolean {
  const own = limitOf(known, measure);
  if (own && isAsTight(measure, own, limit)) return true;
  if (measure.keyword === "maxItems")
    return known.parts.some((part) => endsWithin(part, limit)) || runsOutOfValues(known, limit);
  if (measure.keyword === "maxProperties")
    return isClosed(known) && propertyNamesOf(known).length <= limit.value;
  const matching = patternsOf(known);
  if (!measure.kinds.includes("string") || matching.length === 0) return false;
  const range = measure.isLower ? { most: Number(limit.value) - 1 } : { least: Number(limit.value) + 1 };
  return known.universe.patterns.isEmpty({ matching, ...range });
}

/** Whether a part is a tuple that allows no further items, and is short enough. */
function endsWithin(part: SchemaNode, limit: Limit): boolean {
  const { leading, rest } = tupleIn(part);
  return rest?.value === false && leading.length <= limit.value;
}

/** With `uniqueItems`, an array of booleans has at most two items; likewise for any finite list of values. */
function runsOutOfValues(view: View, limit: Limit): boolean {
  if (!isUnique(view) || keysAcross([view], "array").length > 1) return false;
  const values = finiteValuesOf(memberView(view, 0));
  return values !== undefined && values.length <= limit.value;
}

/** A schema for the values just past a limit. */
function beyond(measure: Measure, { value, isExclusive }: Limit): JsonObject {
  const { keyword, exclusiveKeyword = keyword } = measureNamed(measure.opposite);
  if (!measure.unit) return { type: "number", [isExclusive ? keyword : exclusiveKeyword]: value };
  const size = Number(value) + (measure.isLower ? -1 : 1);
  return size < 0 ? { enum: [] } : { type: [...measure.kinds], [keyword]: size };
}
