import { included } from "../../generators/index.js";
import type { MarkerWord } from "../../markdown/types.js";
import { checkRegion } from "../generated-block.js";
import { valueOfOption } from "../marker-options.js";
import { type RegionKind, refusal } from "../types.js";

export const include: RegionKind = {
  name: "include",
  scope: "region",
  options: { template: { value: "FILE", required: true } },
  check(block) {
    const file = valueOfOption(block.marker, "template") as MarkerWord;
    const generated = included(block.node, file.text, block.catalog.layouts);
    if (typeof generated !== "string") return refusal({ ...generated, span: file.span });
    return checkRegion(block, { text: generated, what: `what ${file.text} gives for`, layout: file.text });
  },
};
