import { memoised } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import { valueAt } from "../../data/pointer.js";
import { dataLanguageOf } from "../../data/read.js";
import type { TextFault } from "../../findings/finding.js";
import { didYouMean } from "../../findings/nearest.js";
import { counted, listOf } from "../../findings/wording.js";
import type { Marker } from "../../markdown/types.js";
import { examplesOf } from "../../schema/examples.js";
import type { Example } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";
import { authorsTextInExample } from "../authors-text/in-return.js";
import { checkAgainstValue } from "../data-drift.js";
import {
  checkGenerated,
  MARKDOWN_LANGUAGES,
  targetName,
  targetSpan,
  wrongLanguage,
} from "../generated-block.js";
import { valueOfOption } from "../marker-options.js";
import { returnDifference } from "../return-difference.js";
import { type FenceBlock, type FenceKind, type Outcome, refusal, SKIPPED } from "../types.js";

export const example: FenceKind = {
  name: "example",
  scope: "fence",
  needs: "data",
  options: { pick: { value: "INDEX|NAME" }, at: { value: "POINTER" } },
  check(block) {
    const all = examplesOf(block.node);
    const pick = valueOfOption(block.marker, "pick")?.text ?? "0";
    const picked = byPick(all).get(pick);
    if (picked === undefined) return refusal(noSuchExample(block.marker, pick, all));
    return { examples: { shown: [picked], all }, ...checkPicked(block, picked) };
  },
};

/** `pick=1` means the example named "1" if there is one, else the one at index 1. Of two with one name, the first wins. */
const byPick = memoised(
  (all: readonly Example[]) =>
    new Map([
      ...all.map((one) => [String(one.index), one] as const),
      ...all.toReversed().flatMap((one) => (one.name === undefined ? [] : [[one.name, one] as const])),
    ]),
);

function checkPicked(block: FenceBlock, picked: Example): Outcome {
  const { marker, fence } = block;
  const name = `example ${labelOf(picked)} of ${targetName(marker)}`;
  const at = valueOfOption(marker, "at");
  const value = valueAt(picked.value, at?.text ?? "");
  if (value === undefined) {
    const hint = "Point `at` to a part that the example has.";
    return refusal({
      code: "target-unknown",
      span: at?.span ?? marker.span,
      message: `There is no ${at?.text} in ${name}.`,
      hint,
    });
  }
  const language = dataLanguageOf(fence.language);
  if (language !== undefined)
    return checkAgainstValue(block, language, value, at?.text ? `${at.text} of ${name}` : name);
  if (!MARKDOWN_LANGUAGES.includes(fence.language))
    return wrongLanguage(block, ["json", "jsonc", "yaml", "markdown"]);
  if (at === undefined || at.text === "") return checkMarkdown(block, value, name);
  const message = "A template shows a whole example, so `at` cannot be used with a Markdown fence.";
  return refusal({
    code: "marker-invalid",
    span: at.span,
    message,
    hint: "Remove `at`, or make the fence json or yaml.",
  });
}

function checkMarkdown(block: FenceBlock, value: Json, name: string): Outcome {
  const codec = block.catalog.codecOf(block.node);
  // An invalid example is reported in its schema.
  if (codec === undefined || !isValid(block.node, value)) return SKIPPED;
  const { text, faults } = codec.render(value);
  if (text === undefined)
    return { faults: faults.map((fault) => ({ ...fault, span: block.marker.span })), skipped: true };
  return checkGenerated(block, {
    text,
    name: `the Markdown of ${name}`,
    code: "example-drift",
    difference: (expected, found) => returnDifference(codec, expected, found),
    authorsText: (found, expected) => authorsTextInExample(found, expected, codec),
  });
}

/** An example as messages name it: `"paid"`, or its index. */
export function labelOf({ name, index }: Example): string {
  return name === undefined ? String(index) : `"${name}"`;
}

function noSuchExample(marker: Marker, pick: string, all: readonly Example[]): TextFault {
  const code = "target-unknown";
  if (all.length === 0) {
    const hint = "Add an `examples` array to the schema, or use `check` for a hand-written block.";
    return { code, span: targetSpan(marker), message: `${targetName(marker)} has no examples.`, hint };
  }
  const names = all.flatMap(({ name }) => name ?? []);
  return {
    code,
    span: valueOfOption(marker, "pick")?.span ?? marker.span,
    message: `${targetName(marker)} has ${counted(all.length, "example")}, and none is "${pick}".`,
    hint: didYouMean(pick, names) ?? `Pick ${listOf(all.map(labelOf), "or")}.`,
  };
}
