import { typesBlock, typesDifference } from "../../generators/index.js";
import { holdTo, targetName, wrongLanguage } from "../generated-block.js";
import type { FenceKind } from "../types.js";

const LANGUAGES = ["ts", "typescript", "tsx", "mts", "cts", ""];

export const types: FenceKind = {
  name: "types",
  scope: "fence",
  options: {},
  async check(block) {
    if (!LANGUAGES.includes(block.fence.language)) return wrongLanguage(block, ["ts"]);
    const text = await typesBlock(block.node, block.catalog.layouts);
    return holdTo(block, {
      text,
      name: `the types of ${targetName(block.marker)}`,
      difference: typesDifference,
    });
  },
};
