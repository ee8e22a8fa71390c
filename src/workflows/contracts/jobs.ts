import { createContract } from "../../contract/contract.js";
import type { Contract } from "../../contract/types.js";
import { languageOfName } from "../../data/file.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { readData } from "../../data/read.js";
import { CannotRunError } from "../../findings/errors.js";
import { findingIn } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import type { Input } from "../../project/input.js";
import { canRoute, nextStep, type RouteResult } from "../../schema/routes.js";
import { targetOf } from "../../schema/target.js";
import { type DataOptions, type JobOutcome, languageOf, withText, withValidValue } from "./data-input.js";
import { type OpenedSchema, soundCodec } from "./open-schema.js";

export interface ParsedReturn {
  readonly data: Json;
  readonly variant?: string | undefined;
  readonly next?: string | undefined;
}

const NO_BRANCH_ROUTES: RouteResult = {
  fault: { code: "route-missing", pointer: "", message: "No branch that applies to this value has routes." },
};

export function contractOf<Data>(schema: OpenedSchema): Contract<Data> {
  return createContract<Data>(schema.node, soundCodec(schema));
}

export function renderInput(input: Input, schema: OpenedSchema, options: DataOptions): JobOutcome<string> {
  const codec = soundCodec(schema);
  return withText(input, schema.set, (source) =>
    withValidValue(source, schema.node, options, (value) => {
      const { text, faults } = codec.render(value);
      return { result: text, faults };
    }),
  );
}

export function parseInput(
  input: Input,
  { set }: OpenedSchema,
  contract: Contract<Json>,
  options: DataOptions,
): JobOutcome<ParsedReturn> {
  return withText(input, set, (source) => parseSource(source, contract, options));
}

function parseSource(
  source: Source,
  contract: Contract<Json>,
  options: DataOptions,
): JobOutcome<ParsedReturn> {
  const parsed = contract.parse(source.text, options);

  const findings = parsed.findings.map((finding) => ({ ...finding, file: source.file }));
  return {
    findings,
    result: parsed.ok ? { data: parsed.data, variant: parsed.variant, next: parsed.next } : undefined,
  };
}

/** The next step for data or for a Markdown return. */
export function routeInput(input: Input, schema: OpenedSchema, options: DataOptions): JobOutcome<string> {
  const { node } = schema;
  if (!canRoute(node))
    throw new CannotRunError(`${targetOf(node)} has no routes.`, "Add `x-routes` to the schema.");
  const stepFor = (value: Json): RouteResult => nextStep(node, value, options.context) ?? NO_BRANCH_ROUTES;
  const routeData = (source: Source): JobOutcome<string> =>
    withValidValue(source, node, options, (value) => {
      const { next, fault } = stepFor(value);
      return fault ? { faults: [fault] } : { result: next };
    });
  return withText(input, schema.set, (source) => {
    if (languageOfName(input.file) !== undefined || holdsObject(source, "json")) return routeData(source);
    const { findings, result } = parseSource(source, contractOf(schema), options);
    const isNoReturn = findings.some(({ code }) => code === "return-missing");
    const isData = languageOf(source) === "json" || holdsObject(source, "yaml");
    if (isNoReturn && isData) return routeData(source);
    // `parse` takes a return that leads nowhere, if it lacks only a context or a branch with routes.
    const fault = result && result.next === undefined && stepFor(result.data).fault;
    const unrouted = fault ? [findingIn(source, { ...fault, span: { start: 0, end: 0 } })] : [];
    return { findings: [...findings, ...unrouted], result: result?.next };
  });
}

function holdsObject({ text }: Source, language: "json" | "yaml"): boolean {
  const value = readData(text, language).document?.value;
  // "Note: all done" is valid YAML too, so YAML counts as data only with two keys or more.
  return isJsonObject(value) && (language === "json" || Object.keys(value).length > 1);
}
