import { isMarkdownFile } from "../basics/paths.js";
import type { DataDocument } from "../data/document.js";
import { syntaxFault } from "../data/faults.js";
import {
  type FileLanguage,
  languageOfName,
  languageOfText,
  readFrontMatter,
  readSample,
} from "../data/file.js";
import { memberOf } from "../data/json.js";
import type { StreamReading } from "../data/read.js";
import { isError, type TextFault, toFinding } from "../findings/finding.js";
import type { Source } from "../findings/source.js";
import { frontMatterEnd } from "../markdown/syntax/line-kinds.js";
import { isFaultOfSchema } from "../schema/check.js";
import { targetOf } from "../schema/target.js";
import type { SchemaNode } from "../schema/types.js";
import { faultsOfPart, partsByDocument } from "./hand-written.js";
import { type Catalog, type Outcome, SKIPPED } from "./types.js";
import type { SchemaNames } from "./unmarked/names.js";
import { checkNamedSample } from "./unmarked/self-named.js";

/** How a sample file is to be checked. */
export interface SampleRule {
  /** Absent if each document must name its own schema. */
  readonly node?: SchemaNode | undefined;
  readonly within?: string | undefined;
  readonly partial?: boolean | undefined;
  readonly invalid?: boolean | undefined;
  /** Set if the glob asks for this kind of file, as `*.md` does and `*` does not. */
  readonly isAskedFor: boolean;
}

/** With a key on the next line, since `---` alone may be a horizontal rule. */
const OPENS_FRONT_MATTER = /^(?:---|\+\+\+)[ \t]*(?:\r\n?|\n)[\w$"-]+[ \t]*[:=]/;
export const FILE_START = { start: 0, end: 0 };

/** The outcome of a sample file, with spans in its text. Undefined if it holds nothing that the rule can check. */
export function checkSample(
  source: Source,
  rule: SampleRule,
  catalog: Catalog,
  names: () => SchemaNames,
): Outcome | undefined {
  const reading = readSampleFile(source, rule);
  if (reading === undefined) return undefined;
  const { node, partial } = rule;
  const docFile = source.file ?? "";
  const outcomes = partsByDocument(reading.documents, rule.within).flatMap((parts): Outcome | [] => {
    const ofParts = parts.flatMap((part) =>
      node
        ? { faults: faultsOfPart(node, part, { docFile, partial, isSample: true }) }
        : (checkNamedSample(part, { docFile, catalog, sample: { partial } }, names(), source.text) ?? []),
    );
    if (ofParts.length === 0) return [];
    if (ofParts.some(({ skipped }: Outcome) => skipped)) return SKIPPED;
    const faults = ofParts.flatMap((outcome) => outcome.faults);
    return { faults: rule.invalid ? ifValid(faults, parts[0]?.document as DataDocument, node) : faults };
  });
  if (outcomes.length + reading.faults.length === 0) return undefined;
  // Bad syntax is one way to be wrong on purpose.
  const unread = reading.faults.filter(({ code }) => !rule.invalid || code !== "data-syntax");
  const faults = [...unread, ...outcomes.flatMap((outcome) => outcome.faults)];
  return { faults, ...(outcomes.some(({ skipped }) => skipped) && { skipped: true }) };
}

/** The documents of a sample file. Undefined for a file that is not data, such as a README among the samples. */
export function readSampleFile(
  { file = "", text }: Source,
  { node, isAskedFor }: Pick<SampleRule, "node" | "isAskedFor">,
): StreamReading | undefined {
  if (!isMarkdownFile(file)) {
    const language =
      languageOfName(file) ?? (isAskedFor || /^\s*\{\s*"/.test(text) ? languageOfText(text) : undefined);
    return language && readSample(text, withComments(language, node));
  }
  const end = frontMatterEnd(text);
  if (end === 0 && OPENS_FRONT_MATTER.test(text)) {
    const hint = `Add a line with ${text.slice(0, 3)} below its last key.`;
    return {
      documents: [],
      faults: [syntaxFault({ start: 0, end: 3 }, "The front matter is never closed.", hint)],
    };
  }
  const reading = end > 0 ? readFrontMatter(text, end) : { documents: [], faults: [] };
  if (reading.documents.length + reading.faults.length > 0) return reading;
  // A page that has lost its front matter lacks every property.
  return isAskedFor ? { documents: [{ value: {}, locate: () => FILE_START }], faults: [] } : undefined;
}

/** With `allowComments`, a schema tells editors that its `.json` files are JSON with comments. */
function withComments(language: FileLanguage, node: SchemaNode | undefined): FileLanguage {
  return language === "json" && allowsComments(node) ? "jsonc" : language;
}

export function allowsComments(node: SchemaNode | undefined): boolean {
  return memberOf(node?.document.root.value, "allowComments") === true;
}

/** A document that is wrong on purpose reports none of its own faults, and gets one if it is valid after all. */
function ifValid(faults: TextFault[], document: DataDocument, node: SchemaNode | undefined): TextFault[] {
  const unjudged = faults.filter((fault) => isFaultOfSchema(fault) || fault.code === "limit-exceeded");
  if (unjudged.length > 0 || faults.some((fault) => isError(toFinding(fault)))) return unjudged;
  return [
    {
      code: "data-not-invalid",
      span: document.locate(""),
      pointer: "",
      message: `This sample should be invalid, but it is valid against ${node ? targetOf(node) : "its schema"}.`,
      hint: "Make it wrong again, or move it to the valid samples.",
    },
  ];
}
