import { rulesTables } from "../../generators/index.js";
import { checkRegion } from "../generated-block.js";
import type { RegionKind } from "../types.js";

export const rules: RegionKind = {
  name: "rules",
  scope: "region",
  options: {},
  check: (block) =>
    checkRegion(block, {
      text: rulesTables(block.node, block.catalog.layouts),
      what: "the rules and routes of",
      layout: "layouts/rules.hbs",
      released: [
        "| Must hold | Message |",
        "| Rule | Must hold | Message |",
        "| Applies to | Must hold | Message |",
        "| Rule | Applies to | Must hold | Message |",
        "The first route that holds gives the next step.",
        "| When | Next step |",
      ],
    }),
};
