import { exampleList as listOfExamples } from "../../generators/index.js";
import { examplesOf } from "../../schema/examples.js";
import { holdToGenerated } from "../generated-block.js";
import type { RegionKind } from "../types.js";

export const exampleList: RegionKind = {
  name: "example-list",
  scope: "region",
  options: {},
  check(block) {
    const all = examplesOf(block.node);
    const outcome = holdToGenerated(
      block,
      listOfExamples(block.node, block.catalog.layouts),
      "the examples of",
    );
    return { ...outcome, examples: { shown: all, all } };
  },
};
