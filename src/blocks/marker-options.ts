import { memoised } from "../basics/collections.js";
import { isPointer } from "../data/pointer.js";
import type { TextFault } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import type { Span } from "../findings/source.js";
import type { Marker, MarkerOption, MarkerWord } from "../markdown/types.js";
import type { ListingKind, MarkerKind, OptionRule } from "./types.js";

type AnyKind = MarkerKind | ListingKind;

export function optionOf(marker: Marker, name: string): MarkerOption | undefined {
  return marker.options.find((option) => option.name.text === name);
}

export function valueOfOption(marker: Marker, name: string): MarkerWord | undefined {
  return optionOf(marker, name)?.value;
}

/** Whether a marker applies to the document at an index of its block: `document=1,3` picks those at 0 and 2. */
export function picksDocument(marker: Marker, index: number): boolean {
  const numbers = valueOfOption(marker, "document")?.text.split(",");
  return numbers?.includes(String(index + 1)) ?? true;
}

/** How a kind is written, such as `template TARGET [variant=NAME]`. */
export function usageOf(kind: AnyKind): string {
  const options = Object.entries(kind.options).map(([name, rule]) =>
    rule.required ? spelling(name, rule) : `[${spelling(name, rule)}]`,
  );
  return [kind.name, ...(kind.check ? ["TARGET"] : []), ...options].join(" ");
}

function spelling(name: string, { value, valueIsOptional }: OptionRule): string {
  if (value === undefined) return name;
  return valueIsOptional ? `${name}[=${value}]` : `${name}=${value}`;
}

interface MarkerProblem {
  readonly span: Span;
  readonly message: string;
  readonly hint?: string | undefined;
}

/** All that is wrong with a marker's words, before any schema is looked at. */
export function markerFaults(marker: Marker, kind: AnyKind): TextFault[] {
  const problems = [
    targetProblem(marker, kind),
    ...marker.options.map((option) => optionProblem(option, marker, kind)),
    ...requiredOptionsOf(kind).map((name) => missingOption(name, marker, kind)),
  ].filter((problem) => problem !== undefined);
  return problems.map(({ span, message, hint }) => ({
    code: "marker-invalid",
    span,
    message,
    hint: hint ?? `Write \`schemark:${usageOf(kind)}\`.`,
  }));
}

function targetProblem({ target, kind: word }: Marker, kind: AnyKind): MarkerProblem | undefined {
  if (kind.check === undefined)
    return target && { span: target.span, message: `The \`${kind.name}\` marker takes no target.` };
  return target ? undefined : { span: word.span, message: `The \`${kind.name}\` marker names no schema.` };
}

function optionProblem(option: MarkerOption, marker: Marker, kind: AnyKind): MarkerProblem | undefined {
  const { text: name, span } = option.name;
  const rule = Object.hasOwn(kind.options, name) ? kind.options[name] : undefined;
  if (rule === undefined) {
    return {
      span,
      message: `The \`${kind.name}\` marker has no option "${name}"${kind.scope === "listing" ? " for a table or list" : ""}.`,
      hint: didYouMean(name, Object.keys(kind.options)),
    };
  }
  if (optionOf(marker, name) !== option)
    return { span, message: `The option "${name}" is given twice.`, hint: "Keep one." };
  const problem = valueProblem(option, rule);
  if (problem === undefined) return undefined;
  return { span: option.value?.span ?? span, message: `The option "${name}" ${problem}.` };
}

const requiredOptionsOf = memoised(({ options }: AnyKind): string[] =>
  Object.keys(options).filter((name) => options[name]?.required),
);

function missingOption(name: string, marker: Marker, kind: AnyKind): MarkerProblem | undefined {
  if (optionOf(marker, name) !== undefined) return undefined;
  return { span: marker.kind.span, message: `The \`${kind.name}\` marker needs the option "${name}".` };
}

function valueProblem({ value }: MarkerOption, rule: OptionRule): string | undefined {
  if (value === undefined)
    return rule.value === undefined || rule.valueIsOptional ? undefined : "needs a value";
  if (rule.value === undefined) return "takes no value";
  if (rule.value === "NUMBERS" && !/^[1-9]\d*(?:,[1-9]\d*)*$/.test(value.text))
    return "must be a number from 1, or several, such as 1,3";
  if (rule.value === "POINTER" && !isPointer(value.text))
    return `must be a JSON Pointer, such as /${value.text.replace(/^#?\/?/, "")}`;
  return undefined;
}
