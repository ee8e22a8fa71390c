import { type DataDocument, located } from "../../data/document.js";
import { type Json, type JsonObject, jsonEquals } from "../../data/json.js";
import { pointerOf } from "../../data/pointer.js";
import { CODES } from "../../findings/codes.js";
import type { DataFault, Fault, TextFault } from "../../findings/finding.js";
import { listOf } from "../../findings/wording.js";
import { evaluate } from "../../schema/evaluate/evaluate.js";
import { ruleFaults } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { judge, validate } from "../../schema/validate.js";
import type { Reading, ReadOptions } from "../types.js";
import { complete } from "./complete.js";
import type { Draft } from "./draft.js";

/** The schema, and the branch of it that each variant stands for. */
interface Variants {
  readonly node: SchemaNode;
  branchOf(variant: string | undefined): SchemaNode | undefined;
}

interface Judged extends Reading {
  readonly errors: number;
  readonly draft: Draft;
}

function isErrorFault(fault: Fault): boolean {
  return (fault.severity ?? CODES[fault.code].severity) === "error";
}

/** Holds each draft of a return to the schema, and keeps the one that fits best. */
export function judgeDrafts(drafts: readonly Draft[], variants: Variants, options: ReadOptions): Reading {
  const ranked = drafts.map((draft) => judgeDraft(draft, variants, options, drafts.length > 1)).sort(byMerit);
  const [best, next] = ranked as [Judged, Judged?];
  const isTie =
    next?.document && byMerit(best, next) === 0 && !jsonEquals(best.document?.value, next.document.value);
  if (!isTie || options.partial) return best;
  const message = `The return fits the variants ${listOf([`"${best.variant}"`, `"${next.variant}"`], "and")} equally well.`;
  return {
    faults: [
      { code: "return-ambiguous", span: best.draft.start, message, hint: "Add what tells the two apart." },
    ],
  };
}

/** A valid reading wins. Among invalid ones, the one that read the most is the one that the author meant. */
function byMerit(left: Judged, right: Judged): number {
  const offered = ({ draft }: Judged): number => draft.reader.collector.offered;
  const validity = Number(left.errors > 0) - Number(right.errors > 0);
  return (
    validity ||
    offered(right) - offered(left) ||
    left.errors - right.errors ||
    left.faults.length - right.faults.length
  );
}

function judgeDraft(
  draft: Draft,
  variants: Variants,
  { context, partial = false }: ReadOptions,
  hasRivals: boolean,
): Judged {
  const { collector, outline } = draft.reader;
  const { variant } = outline.layout;
  const omitted = complete(draft, { reportsMissing: !partial });
  for (const keys of omitted) collector.imply(keys, null, draft.start);
  const value = collector.value as Json;
  const unknown = new Set([...collector.unknown, ...omitted.map(pointerOf)]);
  const omissions = { partial, ...(unknown.size > 0 && { gaps: { unknown, open: new Map() } }) };
  const isSound = !collector.faults.some(isErrorFault);
  const branch = hasRivals ? variants.branchOf(variant) : undefined;
  // What is valid as another variant is still not this one, whose own faults are then the ones to show.
  const node = branch && judge(branch, value, omissions) === "invalid" ? branch : variants.node;
  const checked = validate(node, value, {
    ...omissions,
    skipRules: !isSound,
    ...(context !== undefined && { context }),
  });
  // The omitted properties are gaps, which keep `validate` from running the rules.
  if (isSound && omitted.length > 0 && checked.length === 0 && !partial) {
    const { outcome } = evaluate(node, value, { ...omissions, exhaustive: true });
    if (outcome) checked.push(...ruleFaults(outcome, context));
  }
  for (const keys of omitted)
    delete (collector.valueAt(keys.slice(0, -1)) as JsonObject)[keys.at(-1) as string];

  const isLaidOut = !outline.shown.isWhole;
  const document: DataDocument = {
    value,
    locate: (pointer, part) =>
      (pointer === "" && isLaidOut ? undefined : collector.locate(pointer, part)) ?? draft.start,
  };
  const isNew = (fault: DataFault): boolean => !unknown.has(fault.pointer) && !unknown.has("");
  const faults: TextFault[] = [
    ...collector.faults,
    ...checked.filter(isNew).map((fault) => located(document, fault)),
  ];
  faults.sort((left, right) => left.span.start - right.span.start);
  const errors = faults.filter(isErrorFault).length;
  return {
    faults,
    errors,
    draft,
    ...(variant !== undefined && { variant }),
    ...(errors === 0 && { document }),
  };
}
