import { type DataDocument, located } from "../../data/document.js";
import {
  type FileLanguage,
  languageOfName,
  languageOfText,
  readFileStream,
  readFileValue,
} from "../../data/file.js";
import type { Json } from "../../data/json.js";
import { printJson } from "../../data/print.js";
import { type DataFault, type Finding, findingAbout, findingIn, isError } from "../../findings/finding.js";
import { Source } from "../../findings/source.js";
import type { Input } from "../../project/input.js";
import type { SchemaSet } from "../../project/schema-set.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";
import type { OpenedSchema } from "./open-schema.js";

export interface DataOptions {
  readonly context?: Json | undefined;
  readonly strict?: boolean | undefined;
  readonly lossless?: boolean | undefined;
}

/** The outcome of one command on one input. `result` is absent when there is an error among the findings. */
export interface JobOutcome<Result> {
  readonly findings: Finding[];
  readonly result?: Result | undefined;
}

export function languageOf({ file = "", text }: Source): FileLanguage {
  return languageOfName(file) ?? languageOfText(text);
}

/** Runs a job on an input's text, within the time limit. */
export function withText<Result>(
  { file, content }: Input,
  set: SchemaSet,
  job: (source: Source) => JobOutcome<Result>,
): JobOutcome<Result> {
  if (!(content instanceof Source)) return { findings: [findingAbout(file, content)] };
  return set.limit.run({
    run: () => job(content),
    stopped: (_, fault) => ({ findings: [findingAbout(file, fault)] }),
    sizeOf: () => content.text.length + set.weight,
  });
}

/** Reads one value from a text and, if it is valid, runs a job on it. The job's faults get their line and column. */
export function withValidValue<Result>(
  source: Source,
  node: SchemaNode,
  options: DataOptions,
  job: (value: Json) => {
    readonly result?: Result | undefined;
    readonly faults?: readonly DataFault[] | undefined;
  },
): JobOutcome<Result> {
  const { document, faults } = readFileValue(source.text, languageOf(source));
  if (document === undefined) return { findings: faults.map((fault) => findingIn(source, fault)) };
  const findings = findingsOf(source, document, node, options);
  if (findings.some(isError)) return { findings };
  const done = job(document.value);
  return {
    findings: [
      ...findings,
      ...(done.faults ?? []).map((fault) => findingIn(source, located(document, fault))),
    ],
    result: done.result,
  };
}

/** Validates every value in an input, and counts them. */
export function validateInput(
  { file, content }: Input,
  { node, set }: OpenedSchema,
  options: DataOptions,
): JobOutcome<number> {
  if (!(content instanceof Source)) return { findings: [findingAbout(file, content)] };
  const { documents, faults } = readFileStream(content.text, languageOf(content));
  const findings = set.limit.map(documents, {
    run: (document) => findingsOf(content, document, node, options),
    stopped: (document, fault) => [findingIn(content, { ...fault, span: document.locate("") })],
    sizeOf: ({ value }) =>
      (documents.length > 1 ? printJson(value).length : content.text.length) + set.weight,
  });
  return {
    findings: [...faults.map((fault) => findingIn(content, fault)), ...findings.flat()],
    result: documents.length,
  };
}

function findingsOf(
  source: Source,
  document: DataDocument,
  node: SchemaNode,
  { context, strict }: DataOptions,
): Finding[] {
  return validate(node, document.value, { context }).map((fault) =>
    findingIn(source, { ...located(document, fault), ...(strict && { severity: "error" }) }),
  );
}
