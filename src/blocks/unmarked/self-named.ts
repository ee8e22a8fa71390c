import { differences } from "../../data/compare.js";
import type { DataDocument, DataLanguage } from "../../data/document.js";
import { readHandWritten, type SelectedPart } from "../../data/hand-written.js";
import { type Json, jsonEquals } from "../../data/json.js";
import { valueAt } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import type { TextFault } from "../../findings/finding.js";
import { listOf } from "../../findings/wording.js";
import { quoteWord } from "../../markdown/marker-words.js";
import type { Fence } from "../../markdown/types.js";
import { isAdvice } from "../../schema/advice/index.js";
import { fullNameOf } from "../../schema/crd/definitions.js";
import { resourceTypeOf } from "../../schema/crd/resources.js";
import { examplesOf } from "../../schema/examples.js";
import type { Registry } from "../../schema/registry.js";
import { pathTargetOf, targetOf } from "../../schema/target.js";
import type { Example, SchemaNode } from "../../schema/types.js";
import { faultsOfPart, inDoc, withoutAddress } from "../hand-written.js";
import { labelOf } from "../kinds/example.js";
import { type Catalog, CLEAN, type Outcome, SKIPPED } from "../types.js";
import { withModeline } from "./modeline.js";
import type { NameMatch, SchemaName, SchemaNames } from "./names.js";
import { faultsWithin, matchResource, resourcesIn } from "./resources.js";

interface NamingText {
  readonly docFile: string;
  readonly catalog: Catalog;
  /** Set for a sample file, which need not be one of its schema's examples. */
  readonly sample?: { readonly partial: boolean | undefined };
}

interface UnmarkedFence extends NamingText {
  readonly fence: Fence;
}

interface NamedDocument {
  readonly document: DataDocument;
  /** The document with the `$schema` that a comment gives it, if one does. */
  readonly naming: DataDocument;
  readonly match: NameMatch;
}

/** Checks a fence whose data names its schema. Undefined if it names none. */
export function checkSelfNamed(
  place: UnmarkedFence,
  language: DataLanguage,
  names: SchemaNames,
): Outcome | undefined {
  const { fence, docFile } = place;
  if (!names.mayBeIn(fence.body.text)) return undefined;
  const { text } = fence.body;
  const { documents, faults } = readHandWritten(text, language);
  const named = documents
    .flatMap(resourcesIn)
    .flatMap((document) => namedDocument(document, text, docFile, names) ?? []);
  if (named.length === 0) return undefined;
  const areResources = named.every(({ match }) => match.kind !== undefined);
  const unread = areResources
    ? faultsWithin(
        named.map(({ document }) => document),
        faults,
        text,
      )
    : faults;
  // A Helm template of a resource is not YAML yet.
  if (unread.length > 0)
    return areResources && text.includes("{{") ? undefined : { faults: inDoc(fence, unread) };
  const outcomes = named.map((each) => checkDocument(each, place));
  if (outcomes.every((outcome) => outcome.skipped)) return SKIPPED;
  const embedded = outcomes.flatMap((outcome) => outcome.examples ?? []);
  const found = outcomes.flatMap((outcome) => outcome.faults);
  return {
    faults: inDoc(fence, found),
    examples: { shown: embedded.flatMap(({ shown }) => shown), all: embedded.flatMap(({ all }) => all) },
    ...(outcomes.some(({ skipped }) => skipped) && { skipped: true }),
  };
}

/** Checks a part of a sample file that names its schema. Undefined if it names none. */
export function checkNamedSample(
  { pointer, document }: SelectedPart,
  place: Required<NamingText>,
  names: SchemaNames,
  text: string,
): Outcome | undefined {
  const named = namedDocument(document, text, place.docFile, names);
  const outcome = named && checkDocument(named, place);
  const faults =
    outcome?.faults.map((fault) => ({ ...fault, pointer: pointer + (fault.pointer ?? "") })) ?? [];
  return outcome && { ...outcome, faults };
}

/** Checks a resource that stands under a marker for another kind, against its own CRD if the project has that. */
export function checkOtherResource(
  document: DataDocument,
  registry: Registry,
  place: Required<NamingText>,
): Outcome {
  const type = resourceTypeOf(document.value);
  // Asked for even if no CRD has it, so that a workspace checks the doc again when one does.
  if (type !== undefined) place.catalog.resolve(fullNameOf(type), "data");
  const match = matchResource(document.value, registry);
  return match ? checkDocument({ document, naming: document, match }, place) : CLEAN;
}

function namedDocument(
  document: DataDocument,
  text: string,
  docFile: string,
  names: SchemaNames,
): NamedDocument | undefined {
  const naming = withModeline(document, text);
  const match = names.match(naming.value, docFile);
  return match && { document, naming, match };
}

function checkDocument({ document, naming, match }: NamedDocument, place: NamingText): Outcome {
  const { names, isStale, kind } = match;
  if (isStale) return { faults: [kind ? unserved(document, kind, names) : staleVersion(naming, names)] };
  const outcomes = names.map(({ root }) =>
    place.catalog.resolve(pathTargetOf(root), "data") ? checkAgainst(root, document, place) : SKIPPED,
  );
  // If several schemas share the identity, take the one against which the block has the fewest faults.
  return outcomes.reduce((best, outcome) => (mistakesIn(outcome) < mistakesIn(best) ? outcome : best));
}

function mistakesIn({ faults }: Outcome): number {
  return faults.filter((fault) => !isAdvice(fault)).length;
}

function checkAgainst(root: SchemaNode, document: DataDocument, { docFile, sample }: NamingText): Outcome {
  const value = withoutAddress(document.value, root);
  const data: DataDocument = { value, gaps: document.gaps, locate: (...place) => document.locate(...place) };
  const faults = faultsOfPart(
    root,
    { pointer: "", document: data },
    { docFile, ...sample, isSample: sample !== undefined },
  );
  if (sample || mistakesIn({ faults }) > 0) return { faults };
  const all = examplesOf(root);
  if (document.gaps !== undefined || all.length === 0) return { faults };
  const same = all.find((example) => jsonEquals(withoutAddress(example.value, root), value));
  return same
    ? { faults, examples: { shown: [same], all } }
    : { faults: [...faults, unlisted(root, document, value, all)] };
}

function staleVersion(document: DataDocument, names: readonly SchemaName[]): TextFault {
  const { pointer } = names[0] as SchemaName;
  const found = preview(valueAt(document.value, pointer) ?? null, 120);
  const expected = listOf([...new Set(names.map(({ value }) => `"${value}"`))], "or");
  return {
    code: "stale-version",
    pointer,
    span: document.locate(pointer),
    message: `This block is for ${found}, but the schema is now ${expected}.`,
    expected,
    found,
  };
}

function unserved(document: DataDocument, kind: string, served: readonly SchemaName[]): TextFault {
  const pointer = "/apiVersion";
  const found = preview(valueAt(document.value, pointer) ?? null, 120);
  const expected = listOf([...new Set(served.map(({ value }) => `"${value}"`))], "or");
  return {
    code: "stale-version",
    pointer,
    span: document.locate(pointer),
    message: `This ${kind} is for ${found}, but its CRD serves ${served.length > 0 ? `only ${expected}` : "no version"}.`,
    ...(served.length > 0 && { expected, found }),
    hint: "Move it to a version that is served. If it shows an old version on purpose, leave its file out in the config.",
  };
}

function unlisted(root: SchemaNode, document: DataDocument, value: Json, all: readonly Example[]): TextFault {
  const { example, differing } = all
    .map((each) => ({ example: each, differing: differences(each.value, value) }))
    .reduce((best, each) => (each.differing.length < best.differing.length ? each : best));
  const { pointer = "", expected, found } = differing[0] ?? {};
  const target = targetOf(root);
  const pick = quoteWord(example.name ?? String(example.index));
  return {
    code: "example-unlisted",
    pointer,
    span: document.locate(pointer),
    message: `This block is valid, but is none of the examples of ${target}. The nearest is ${labelOf(example)}, which differs at ${pointer}.`,
    ...(expected !== undefined && { expected: preview(expected) }),
    ...(found !== undefined && { found: preview(found) }),
    hint: `Mark it \`schemark:example ${quoteWord(target)} pick=${pick}\` to keep it in step, or \`schemark:check ${quoteWord(target)}\` if it is hand-written.`,
  };
}
