import type { Codec } from "../../contract/types.js";
import { quoteWord } from "../../markdown/marker-words.js";
import type { Fence } from "../../markdown/types.js";
import { examplesOf } from "../../schema/examples.js";
import { pathTargetOf, targetOf } from "../../schema/target.js";
import type { Example, SchemaNode } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";
import { returnDifference } from "../return-difference.js";
import { type Catalog, CLEAN, type Outcome } from "../types.js";

/** What an unmarked fence may be a copy of: a blank template, or a rendered example. */
interface Original {
  readonly root: SchemaNode;
  readonly codec: Codec;
  readonly text: string;
  readonly example?: Example;
  /** The marker that would keep the copy in step. */
  readonly marker: string;
}

/** Checks a Markdown fence that opens like one of the project's templates. Undefined if it opens like none. */
export function checkTemplateCopy(
  fence: Fence,
  templated: readonly SchemaNode[],
  catalog: Catalog,
): Outcome | undefined {
  const copy = fence.body.text;
  const originals = templated.flatMap((root) => {
    const codec = catalog.codecOf(root);
    return codec?.opens(copy) && catalog.resolve(pathTargetOf(root)) ? originalsOf(root, codec) : [];
  });
  if (originals.length === 0) return undefined;

  const copiedLines = new Set(copy.split("\n"));
  const likeness = ({ text }: Original): number =>
    text.split("\n").reduce((sum, line) => sum + (copiedLines.has(line) ? 1 : -1), 0);
  const likeliestFirst = originals.toSorted((left, right) => likeness(right) - likeness(left));
  const same = likeliestFirst.find(({ codec, text }) => returnDifference(codec, text, copy) === undefined);
  if (same !== undefined)
    return same.example
      ? { faults: [], examples: { shown: [same.example], all: examplesOf(same.root) } }
      : CLEAN;

  const { root, codec, text, marker } = likeliestFirst[0] as Original;
  const difference = returnDifference(codec, text, copy);
  const message = `This block copies the template of ${targetOf(root)}, but is neither its blank nor one of its examples.`;
  const hint = `Mark it \`schemark:${marker}\` to keep it in step, or \`schemark:check ${quoteWord(targetOf(root))}\` if it is hand-written.`;
  const span = difference ? fence.body.spanInDoc(difference.span) : fence.opening;
  return { faults: [{ ...difference, code: "example-unlisted", span, message, hint }] };
}

function originalsOf(root: SchemaNode, codec: Codec): Original[] {
  const target = quoteWord(targetOf(root));
  const blanks = [undefined, ...codec.variants].map((variant): Original => {
    const marker =
      variant === undefined ? `template ${target}` : `template ${target} variant=${quoteWord(variant)}`;
    return { root, codec, text: codec.blank(variant).trimEnd(), marker };
  });
  const rendered = examplesOf(root).flatMap((example): Original[] => {
    const text = isValid(root, example.value) ? codec.render(example.value).text : undefined;
    const marker = `example ${target} pick=${quoteWord(example.name ?? String(example.index))}`;
    return text === undefined ? [] : [{ root, codec, text: text.trimEnd(), example, marker }];
  });
  return [...blanks, ...rendered];
}
