import type { DataLanguage } from "../../data/document.js";
import { type FenceReading, readCode } from "../../data/fence.js";
import { readHandWritten } from "../../data/hand-written.js";
import type { Fence } from "../../markdown/types.js";
import type { SchemaNode } from "../../schema/types.js";
import { faultsOfPart, inDoc, partsOf } from "../hand-written.js";
import { type Outcome, SKIPPED } from "../types.js";

/** A binding of the config, ready to use. */
export interface Binding {
  /** Undefined when its target is unknown or broken, which is reported elsewhere. */
  target(): SchemaNode | undefined;
  readonly info: RegExp | undefined;
  readonly within: string | undefined;
  readonly partial: boolean | undefined;
}

/** Checks a fence with the first binding that fits it. */
export function checkBound<Given extends Binding>(
  fence: Fence,
  language: DataLanguage | "code",
  bindings: readonly Given[],
  docFile: string,
): { binding: Given; outcome: Outcome } | undefined {
  const isCode = language === "code";
  // Most code in a doc has nothing to do with a schema, so a binding takes it only where its `info` asks for it.
  const candidates = bindings.filter(({ info }) =>
    isCode ? info?.exec(fence.info)?.[0] : (info?.test(fence.info) ?? true),
  );
  if (candidates.length === 0) return undefined;
  const reading: FenceReading | undefined = isCode
    ? readCode(fence.body.text, fence.language)
    : readHandWritten(fence.body.text, language);
  if (reading === undefined) return undefined;
  const { documents, faults, unchecked = [] } = reading;
  for (const binding of candidates) {
    const parts = partsOf(documents, binding.within);
    // With a syntax error we cannot tell whether the block has the `within` part, so the error is reported.
    if (faults.length > 0) return { binding, outcome: { faults: inDoc(fence, faults) } };
    if (parts.length === 0) continue;
    const node = binding.target();
    const found =
      node && parts.flatMap((part) => faultsOfPart(node, part, { docFile, partial: binding.partial }));
    return {
      binding,
      outcome: found === undefined ? SKIPPED : { faults: inDoc(fence, [...found, ...unchecked]) },
    };
  }
  return undefined;
}
