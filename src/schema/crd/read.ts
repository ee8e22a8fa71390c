import { blanked } from "../../basics/lines.js";
import type { DataDocument } from "../../data/document.js";
import { keysOfPointer } from "../../data/pointer.js";
import { readDataStream } from "../../data/read.js";
import type { TextFault } from "../../findings/finding.js";
import type { Span } from "../../findings/source.js";
import { holdsCrd, isCrd } from "./definitions.js";

const NAMES_CRD = /^ {0,4}kind: *["']?CustomResourceDefinition\b/m;
const HELM_ACTION = /\{\{(?:[^{}]|\{(?!\{)|\}(?!\}))*\}\}/g;
const HELM_HINT =
  "Schemark does not run Helm templates. If this is one, check what `helm template` prints, or the CRD that the chart was made from.";

export interface CrdFileReading {
  /** The documents that could be read: one, or an array of them. Undefined if none of them is a CRD. */
  readonly document: DataDocument | undefined;
  readonly faults: TextFault[];
}

/** Reads YAML that holds CRDs. It may have several documents, or be a Helm template. Undefined for any other YAML. */
export function readCrdFile(text: string): CrdFileReading | undefined {
  if (!NAMES_CRD.test(text)) return undefined;
  const plain = readDataStream(text, "yaml");
  const isTemplate = plain.faults.length > 0 && text.includes("{{");
  const { documents, faults } = isTemplate ? readTemplate(text) : plain;
  const document = documents.length === 1 ? documents[0] : asArray(documents);
  const hasCrd = document !== undefined && holdsCrd(document.value);
  if (!hasCrd && faults.length === 0) return undefined;
  return {
    document: hasCrd ? document : undefined,
    faults: isTemplate ? faults.map((fault) => ({ ...fault, hint: HELM_HINT })) : faults,
  };
}

/**
 * Charts wrap a CRD in `{{ if }}` and fill in its labels, which says nothing about its schemas, so such actions are
 * masked. One among the versions stays: it is either part of a description, or a syntax error.
 */
function readTemplate(text: string): ReturnType<typeof readDataStream> {
  const { documents } = readDataStream(masked(text, []), "yaml");
  const versions = documents
    .filter(({ value }) => isCrd(value))
    .flatMap((crd) => [crd.locate("/spec/versions")]);
  return readDataStream(masked(text, versions), "yaml");
}

/** An action at the start of a line becomes blank, and any other `___`. No offset moves. */
function masked(text: string, spared: readonly Span[]): string {
  let blankUntil = 0;
  return text.replace(HELM_ACTION, (action: string, offset: number) => {
    if (spared.some(({ start, end }) => start <= offset && offset < end)) return action;
    const lineStart = Math.max(text.lastIndexOf("\n", offset) + 1, blankUntil);
    const isBlank = text.slice(lineStart, offset).trim() === "" || action.startsWith("{{-");
    if (isBlank) blankUntil = offset + action.length;
    return blanked(action, isBlank ? " " : "_");
  });
}

function asArray(documents: readonly DataDocument[]): DataDocument {
  return {
    value: documents.map(({ value }) => value),
    locate(pointer, part) {
      const [index = ""] = keysOfPointer(pointer);
      return (documents[Number(index)] as DataDocument).locate(pointer.slice(index.length + 1), part);
    },
  };
}
