import { located } from "../data/document.js";
import { toJson } from "../data/foreign.js";
import type { Json } from "../data/json.js";
import { CannotRunError, ContractError } from "../findings/errors.js";
import { type DataFault, type Finding, findingIn, isError, toFinding } from "../findings/finding.js";
import { MAX_FILE_BYTES } from "../findings/limits.js";
import { Source } from "../findings/source.js";
import { nextStep } from "../schema/routes.js";
import { shapeOf } from "../schema/shape-of.js";
import type { SchemaNode } from "../schema/types.js";
import { isValid, validate } from "../schema/validate.js";
import { feedback } from "./feedback.js";
import { valuesSoFar } from "./parse/partial.js";
import { guidedBlank } from "./render/guide.js";
import { forProvider } from "./sdk/provider-schema.js";
import { portableSchema, selfContained } from "./sdk/self-contained.js";
import { standardProperties } from "./sdk/standard.js";
import type { CheckOptions, Codec, Contract, Parsed, PartialData, ProviderSchema } from "./types.js";

interface CheckedData {
  readonly value: Json;
  readonly context: Json | undefined;
  readonly findings: Finding[];
}

const NO_ROUTES = {
  next: undefined,
  fault: { code: "route-missing", message: "The schema has no routes.", hint: "Add `x-routes` to it." },
} as const;

const MOST_LINES = 500_000;

export function createContract<Data>(node: SchemaNode, codec: Codec): Contract<Data> {
  const validOrThrow = (data: unknown, options: CheckOptions): CheckedData => {
    const checked = check(node, data, options);
    if (checked.findings.some(isError)) throw new ContractError(checked.findings.filter(isError));
    return checked;
  };
  let schema: Record<string, unknown> | undefined;
  return {
    get schema() {
      schema ??= selfContained(node);
      return schema;
    },
    "~standard": standardProperties<Data>(
      (data) => {
        const { findings } = check(node, data, {});
        return { ok: !findings.some(isError), data: data as Data, findings };
      },
      (draft) => portableSchema(node, draft),
    ),
    providerSchema: (provider) => providerSchema(node, provider),
    validate(data, options = {}) {
      const { findings } = check(node, data, options);
      return { ok: !findings.some(isError), findings };
    },
    render(data, options = {}) {
      const { text, faults } = codec.render(validOrThrow(data, options).value);
      if (faults) throw new ContractError(faults.map((fault) => toFinding(fault)));
      return text;
    },
    parse: (text, options = {}) => parse(node, codec, text, options),
    parsePartial: (text) => ({ partial: partialData(node, codec, text) as PartialData<Data> }),
    template: (variant, options) =>
      options?.guide ? guidedBlank(node, codec, variant) : codec.blank(variant),
    route(data, options = {}) {
      const { value, context } = validOrThrow(data, options);
      const { next, fault } = nextStep(node, value, context) ?? NO_ROUTES;
      if (fault) throw new ContractError([toFinding(fault)]);
      return next;
    },
    feedback: (findings) => feedback(findings, codec.blank()),
  };
}

/** Under `strict`, a repair or a skipped rule is an error. */
function strictly(finding: Finding): Finding {
  const isLeniency = finding.code === "return-repaired" || finding.code === "rule-skipped";
  return isLeniency ? { ...finding, severity: "error" } : finding;
}

/** A return gets a warning only for words that were not read, or not read for certain. */
function losslessly(finding: Finding): Finding {
  return finding.severity === "warning" ? { ...finding, severity: "error" } : finding;
}

function contextOf({ context }: CheckOptions): Json | undefined {
  if (context === undefined) return undefined;
  const converted = toJson(context);
  if ("value" in converted) return converted.value;
  throw new CannotRunError(`The context is not JSON. ${converted.fault.message}`);
}

function check(node: SchemaNode, data: unknown, options: CheckOptions): CheckedData {
  const context = contextOf(options);
  const converted = toJson(data);
  if ("fault" in converted) return { value: null, context, findings: [toFinding(converted.fault)] };
  const findings = validate(node, converted.value, context === undefined ? {} : { context }).map((fault) =>
    toFinding(fault),
  );
  return { value: converted.value, context, findings: options.strict ? findings.map(strictly) : findings };
}

function parse<Data>(node: SchemaNode, codec: Codec, text: string, options: CheckOptions): Parsed<Data> {
  if (typeof text !== "string") throw new CannotRunError("A return to parse must be a string.");
  if (isTooLong(text)) {
    const fault = { code: "limit-exceeded", message: "The return is over 16 MiB or 500,000 lines." } as const;
    return { ok: false, findings: [toFinding(fault, { line: 1, column: 1 })] };
  }
  const context = contextOf(options);
  const source = new Source(text.replace(/^\uFEFF/, ""));
  const { document, variant, faults } = codec.parse(source.text, context === undefined ? {} : { context });
  const step = document && nextStep(node, document.value, context);
  // If a route needs a context and none was given, the data is still valid. Only `next` is missing.
  const routeFaults = document && step?.fault && !step.needsContext ? [located(document, step.fault)] : [];
  const noted = [...faults, ...routeFaults].map((fault) => findingIn(source, fault));
  const kept = options.lossless ? noted.map(losslessly) : noted;
  const findings = options.strict ? kept.map(strictly) : kept;
  const named = variant === undefined ? {} : { variant };
  if (!document || findings.some(isError)) return { ok: false, ...named, findings };
  return {
    ok: true,
    data: document.value as Data,
    ...named,
    ...(step?.next !== undefined && { next: step.next }),
    findings,
  };
}

function partialData(node: SchemaNode, codec: Codec, text: string): Json | undefined {
  if (typeof text !== "string") throw new CannotRunError("A return to parse must be a string.");
  const values = isTooLong(text) ? undefined : valuesSoFar(text.replace(/^\uFEFF/, ""), codec.templates);
  if (values !== undefined) return values;
  const { types } = shapeOf(node);
  if (types?.includes("object")) return {};
  return types?.includes("array") ? [] : undefined;
}

function providerSchema<Data>(node: SchemaNode, provider: string): ProviderSchema<Data> {
  const narrowed = forProvider(node, provider);
  const read = (answer: unknown, options: CheckOptions = {}): Parsed<Data> => {
    const converted = toJson(answer);
    if ("fault" in converted) return { ok: false, findings: [toFinding(converted.fault)] };
    const faults: DataFault[] = [];
    const data = narrowed.read(converted.value, faults);
    if (faults.length > 0) return { ok: false, findings: faults.map((fault) => toFinding(fault)) };
    const { value, context, findings } = check(node, data, options);
    if (findings.some(isError)) return { ok: false, findings };
    const step = nextStep(node, value, context);
    if (step?.fault && !step.needsContext)
      return { ok: false, findings: [...findings, toFinding(step.fault)] };
    const { variant } = shapeOf(node).branches.find((branch) => isValid(branch.node, value)) ?? {};
    return {
      ok: true,
      data: value as Data,
      ...(variant !== undefined && { variant }),
      ...(step?.next !== undefined && { next: step.next }),
      findings,
    };
  };
  // An SDK may change the schema that it is given, so each gets a copy.
  const standard = standardProperties<Data>(read, () => structuredClone(narrowed.schema));
  return { schema: narrowed.schema, read, "~standard": standard };
}

function isTooLong(text: string): boolean {
  // Count the lines only if the text is long enough to have that many.
  return (
    text.length > MAX_FILE_BYTES || (text.length >= MOST_LINES && new Source(text).lineCount > MOST_LINES)
  );
}
