import { enumTable } from "../../generators/index.js";
import { holdToGenerated } from "../generated-block.js";
import type { RegionKind } from "../types.js";

export const enumeration: RegionKind = {
  name: "enum",
  scope: "region",
  options: {},
  check: (block) => holdToGenerated(block, enumTable(block.node, block.catalog.layouts), "the values of"),
};
