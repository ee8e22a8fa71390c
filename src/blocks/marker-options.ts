import { isPointer } from "../data/pointer.js";
import type { TextFault } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import type { Span } from "../findings/source.js";
import type { Marker, MarkerOption, MarkerWord } from "../markdown/types.js";
import type { MarkerKind, OptionRule } from "./types.js";

export function optionOf(marker: Marker, name: string): MarkerOption | undefined {
  return marker.options.find((option) => option.name.text === name);
}

export function valueOfOption(marker: Marker, name: string): MarkerWord | undefined {
  return optionOf(marker, name)?.value;
}

/** How a kind is written, such as `template TARGET [variant=NAME]`. */
export function usageOf(kind: MarkerKind): string {
  const options = Object.entries(kind.options).map(([name, rule]) =>
    rule.required ? spelling(name, rule) : `[${spelling(name, rule)}]`,
  );
  return [kind.name, ...(kind.check ? ["TARGET"] : []), ...options].join(" ");
}

function spelling(name: string, { value, valueIsOptional }: OptionRule): string {
  if (value === undefined) return name;
  return valueIsOptional ? `${name}[=${value}]` : `${name}=${value}`;
}

/** All that is wrong with a marker's words, before any schema is looked at. */
export function markerFaults(marker: Marker, kind: MarkerKind): TextFault[] {
  const faults: TextFault[] = [];
  const report = (span: Span, message: string, hint?: string): void => {
    faults.push({
      code: "marker-invalid",
      span,
      message,
      hint: hint ?? `Write \`schemark:${usageOf(kind)}\`.`,
    });
  };
  if (kind.check && marker.target === undefined)
    report(marker.kind.span, `The \`${kind.name}\` marker names no schema.`);
  if (!kind.check && marker.target !== undefined)
    report(marker.target.span, `The \`${kind.name}\` marker takes no target.`);
  for (const option of marker.options) {
    const { text: name, span } = option.name;
    const rule = Object.hasOwn(kind.options, name) ? kind.options[name] : undefined;
    if (rule === undefined) {
      report(
        span,
        `The \`${kind.name}\` marker has no option "${name}".`,
        didYouMean(name, Object.keys(kind.options)),
      );
    } else if (optionOf(marker, name) !== option) {
      report(span, `The option "${name}" is given twice.`, "Keep one.");
    } else {
      const problem = valueProblem(option, rule);
      if (problem !== undefined) report(option.value?.span ?? span, `The option "${name}" ${problem}.`);
    }
  }
  for (const [name, rule] of Object.entries(kind.options)) {
    if (rule.required && !optionOf(marker, name))
      report(marker.kind.span, `The \`${kind.name}\` marker needs the option "${name}".`);
  }
  return faults;
}

function valueProblem({ value }: MarkerOption, rule: OptionRule): string | undefined {
  if (value === undefined)
    return rule.value === undefined || rule.valueIsOptional ? undefined : "needs a value";
  if (rule.value === undefined) return "takes no value";
  if (rule.value === "POINTER" && !isPointer(value.text))
    return `must be a JSON Pointer, such as /${value.text.replace(/^#?\/?/, "")}`;
  return undefined;
}
