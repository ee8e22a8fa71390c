import { shapeOf } from "../../schema/shape-of.js";
import { contractDrift } from "../consumers/contract-drift.js";
import { unnamedValues } from "../consumers/mentions.js";
import { targetName } from "../generated-block.js";
import { optionOf } from "../marker-options.js";
import { CLEAN, type RegionKind, SKIPPED } from "../types.js";

/** Marks hand-written text that acts on a return. It has no fix, so `generate` leaves it alone. */
export const handles: RegionKind = {
  name: "handles",
  scope: "region",
  options: { partial: {} },
  check({ marker, node, region: { body }, catalog }) {
    const isPartial = optionOf(marker, "partial") !== undefined;
    const consumer = { body, target: targetName(marker), markerSpan: marker.span };
    const shape = shapeOf(node);
    if (shape.choices) return isPartial ? CLEAN : { faults: unnamedValues(consumer, shape.choices) };
    const codec = catalog.codecOf(node);
    return codec ? { faults: contractDrift(consumer, codec.templates, isPartial) } : SKIPPED;
  },
};
