import { typesBlock, typesDifference } from "../../generators/index.js";
import { authorsTextInTypes } from "../authors-text/in-types.js";
import { checkGenerated, targetName, wrongLanguage } from "../generated-block.js";
import type { FenceKind } from "../types.js";

const LANGUAGES = ["ts", "typescript", "tsx", "mts", "cts", ""];

export const types: FenceKind = {
  name: "types",
  scope: "fence",
  options: {},
  async check(block) {
    if (!LANGUAGES.includes(block.fence.language)) return wrongLanguage(block, ["ts"]);
    const text = await typesBlock(block.node, block.catalog.layouts);
    return checkGenerated(block, {
      text,
      name: `the types of ${targetName(block.marker)}`,
      difference: typesDifference,
      authorsText: (found, expected) =>
        authorsTextInTypes(found, expected, block.catalog.layouts.pattern("layouts/types.hbs")),
    });
  },
};
