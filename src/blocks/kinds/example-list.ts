import { exampleList as listOfExamples } from "../../generators/index.js";
import { examplesOf } from "../../schema/examples.js";
import { checkRegion } from "../generated-block.js";
import type { RegionKind } from "../types.js";

export const exampleList: RegionKind = {
  name: "example-list",
  scope: "region",
  options: {},
  check(block) {
    const all = examplesOf(block.node);
    const outcome = checkRegion(block, {
      text: listOfExamples(block.node, block.catalog.layouts),
      what: "the examples of",
      layout: "layouts/example-list.hbs",
      released: ["**…**", "```json\n```"],
    });
    return { ...outcome, examples: { shown: all, all } };
  },
};
