import { fieldsTable } from "../../generators/index.js";
import { checkRegion } from "../generated-block.js";
import { optionOf } from "../marker-options.js";
import type { RegionKind } from "../types.js";

export const fields: RegionKind = {
  name: "fields",
  scope: "region",
  options: { flat: {} },
  check: (block) =>
    checkRegion(block, {
      text: fieldsTable(block.node, block.catalog.layouts, optionOf(block.marker, "flat") !== undefined),
      what: "the fields of",
      layout: "layouts/fields.hbs",
      released: ["| Property | Type | Required | Constraints | Description |"],
    }),
};
