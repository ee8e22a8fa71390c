import { enumTable } from "../../generators/index.js";
import { checkRegion } from "../generated-block.js";
import type { RegionKind } from "../types.js";

export const enumeration: RegionKind = {
  name: "enum",
  scope: "region",
  options: {},
  check: (block) =>
    checkRegion(block, {
      text: enumTable(block.node, block.catalog.layouts),
      what: "the values of",
      layout: "layouts/enum.hbs",
      released: ["| Value | Meaning |", "| Value | Shown as | Meaning |"],
    }),
};
