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
import type { MarkdownParseOptions, MarkdownReading } from "../types.js";
import type { ParseCandidate } from "./candidate.js";
import { complete } from "./complete.js";

/** The schema, and the branch of it that each variant stands for. */
interface VariantSchemas {
  readonly node: SchemaNode;
  branchOf(variant: string | undefined): SchemaNode | undefined;
}

interface ValidatedCandidate extends MarkdownReading {
  readonly errors: number;
  readonly candidate: ParseCandidate;
}

export function isErrorFault(fault: Fault): boolean {
  return (fault.severity ?? CODES[fault.code].severity) === "error";
}

/**
 * Validates each candidate and returns the best. Two equally good ones with different data are
 * `return-ambiguous`.
 */
export function bestCandidate(
  candidates: readonly ParseCandidate[],
  variants: VariantSchemas,
  options: MarkdownParseOptions,
): MarkdownReading {
  const ranked = candidates
    .map((candidate) => validateCandidate(candidate, variants, options, candidates.length > 1))
    .sort(byMerit);
  const [best, next] = ranked as [ValidatedCandidate, ValidatedCandidate?];
  const isTie =
    next?.document && byMerit(best, next) === 0 && !jsonEquals(best.document?.value, next.document.value);
  if (!isTie || options.partial) return best;
  const message = `The return fits the variants ${listOf([`"${best.variant}"`, `"${next.variant}"`], "and")} equally well.`;
  return {
    faults: [
      {
        code: "return-ambiguous",
        span: best.candidate.start,
        message,
        hint: "Add a section or a field that only one of the two variants has.",
      },
    ],
  };
}

/** A valid candidate wins. Next, the one that read more values, since the author probably meant that variant. */
function byMerit(left: ValidatedCandidate, right: ValidatedCandidate): number {
  const valueCount = ({ candidate }: ValidatedCandidate): number => candidate.parser.collector.valueCount;
  const validity = Number(left.errors > 0) - Number(right.errors > 0);
  return (
    validity ||
    valueCount(right) - valueCount(left) ||
    left.errors - right.errors ||
    left.faults.length - right.faults.length
  );
}

function validateCandidate(
  candidate: ParseCandidate,
  variants: VariantSchemas,
  { context, partial = false }: MarkdownParseOptions,
  hasRivals: boolean,
): ValidatedCandidate {
  const { collector, template } = candidate.parser;
  const { variant } = template;
  const omitted = complete(candidate, { reportsMissing: !partial });
  // Required `x-omit` properties are set to `null` and marked unknown for validation, and removed after it.
  for (const keys of omitted) collector.imply(keys, null, candidate.start);
  const value = collector.value as Json;
  const unknown = new Set([...collector.unknown, ...omitted.map(pointerOf)]);
  const omissions = { partial, ...(unknown.size > 0 && { gaps: { unknown, open: new Map() } }) };
  const hasNoErrors = !collector.faults.some(isErrorFault);
  const branch = hasRivals ? variants.branchOf(variant) : undefined;
  // Data that fails its own variant may still pass the whole schema as another one. Report its own variant's
  // faults.
  const node = branch && judge(branch, value, omissions) === "invalid" ? branch : variants.node;
  const checked = validate(node, value, {
    ...omissions,
    skipRules: !hasNoErrors,
    ...(context !== undefined && { context }),
  });
  // `validate` runs no rules on data with gaps, and `x-omit` properties are gaps. So run the rules here.
  if (hasNoErrors && omitted.length > 0 && checked.length === 0 && !partial) {
    const { outcome } = evaluate(node, value, { ...omissions, exhaustive: true });
    if (outcome) checked.push(...ruleFaults(outcome, context));
  }
  for (const keys of omitted)
    delete (collector.valueAt(keys.slice(0, -1)) as JsonObject)[keys.at(-1) as string];

  // A fault of the whole value is shown at the title, unless that value is one JSON fence.
  const hasOwnLines = !template.shown.isWhole;
  const document: DataDocument = {
    value,
    locate: (pointer, part) =>
      (pointer === "" && hasOwnLines ? undefined : collector.locate(pointer, part)) ?? candidate.start,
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
    candidate,
    ...(variant !== undefined && { variant }),
    ...(errors === 0 && { document }),
  };
}
