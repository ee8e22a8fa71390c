import { fieldsTable } from "../../generators/index.js";
import { holdToGenerated } from "../generated-block.js";
import { optionOf } from "../marker-options.js";
import type { RegionKind } from "../types.js";

export const fields: RegionKind = {
  name: "fields",
  scope: "region",
  options: { flat: {} },
  check(block) {
    const isFlat = optionOf(block.marker, "flat") !== undefined;
    return holdToGenerated(block, fieldsTable(block.node, block.catalog.layouts, isFlat), "the fields of");
  },
};
