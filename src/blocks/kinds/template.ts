import { didYouMean } from "../../findings/nearest.js";
import { listOf } from "../../findings/wording.js";
import { authorsTextInBlank } from "../authors-text/in-return.js";
import { checkGenerated, MARKDOWN_LANGUAGES, targetName, wrongLanguage } from "../generated-block.js";
import { valueOfOption } from "../marker-options.js";
import { returnDifference } from "../return-difference.js";
import { type FenceKind, refusal, SKIPPED } from "../types.js";

/** A prompt often holds its template in a plain fence. */
const LANGUAGES = [...MARKDOWN_LANGUAGES, "text", "txt", ""];

export const template: FenceKind = {
  name: "template",
  scope: "fence",
  options: { variant: { value: "NAME" } },
  check(block) {
    if (!LANGUAGES.includes(block.fence.language)) return wrongLanguage(block, ["markdown"]);
    const codec = block.catalog.codecOf(block.node);
    if (codec === undefined) return SKIPPED;
    const { variants } = codec;
    const target = targetName(block.marker);
    const variant = valueOfOption(block.marker, "variant");
    if (variant !== undefined && !variants.includes(variant.text)) {
      const choices =
        variants.length === 0 ? "It has none, so remove the option." : `Use ${listOf(variants, "or")}.`;
      const hint = didYouMean(variant.text, variants) ?? choices;
      return refusal({
        code: "target-unknown",
        span: variant.span,
        message: `${target} has no variant "${variant.text}".`,
        hint,
      });
    }
    return checkGenerated(block, {
      text: codec.blank(variant?.text),
      name: `the blank template of ${target}`,
      code: "template-drift",
      difference: (expected, found) => returnDifference(codec, expected, found),
      authorsText: (found, expected) => authorsTextInBlank(found, expected, codec),
    });
  },
};
