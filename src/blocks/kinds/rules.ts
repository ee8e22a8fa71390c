import { rulesTables } from "../../generators/index.js";
import { holdToGenerated } from "../generated-block.js";
import type { RegionKind } from "../types.js";

export const rules: RegionKind = {
  name: "rules",
  scope: "region",
  options: {},
  check: (block) =>
    holdToGenerated(block, rulesTables(block.node, block.catalog.layouts), "the rules and routes of"),
};
