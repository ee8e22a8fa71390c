import { fieldsTable } from "../../generators/index.js";
import { holdToGenerated } from "../generated-block.js";
import type { RegionKind } from "../types.js";

export const fields: RegionKind = {
  name: "fields",
  scope: "region",
  options: {},
  check: (block) => holdToGenerated(block, fieldsTable(block.node, block.catalog.layouts), "the fields of"),
};
