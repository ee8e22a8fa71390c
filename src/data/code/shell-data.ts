import type { TextFault } from "../../findings/finding.js";
import type { Span } from "../../findings/source.js";
import type { DataDocument } from "../document.js";
import { documentWithGaps } from "../hand-written.js";
import { parseJson } from "../json/parse.js";
import { isJsonObject } from "../json.js";
import type { DataNode } from "../tree.js";
import { parseHandWrittenYaml } from "../yaml/omissions.js";
import type { ShellText } from "./shell-text.js";

/** The data in a word or a here-document. Spans lie in the text of the fence. */
export interface ShellData {
  readonly documents: DataDocument[];
  readonly faults: TextFault[];
}

export function holdsData({ documents, faults }: ShellData): boolean {
  return documents.length + faults.length > 0;
}

/**
 * @param offset Where the script starts in the fence.
 * @param skip How many characters at the start are no data, as in `-d{}`.
 */
export function readShellData(
  body: ShellText,
  language: "json" | "yaml",
  offset: number,
  skip = 0,
): ShellData {
  const text = " ".repeat(skip) + body.text.slice(skip);
  const inFence = (span: Span): Span => {
    const { start, end } = body.originOf(span);
    return { start: start + offset, end: end + offset };
  };
  const { roots, faults } =
    language === "yaml" ? parseHandWrittenYaml(text) : parseJson(text, { language, handWritten: true });
  return {
    documents: roots.map((root) => {
      markExpansions(root, body.expansions);
      const document = documentWithGaps(root);
      return { ...document, locate: (pointer, part) => inFence(document.locate(pointer, part)) };
    }),
    faults: faults.map((fault) => ({ ...fault, span: inFence(fault.span) })),
  };
}

/** In `{"a": "kiln-$n", "$key": 1}`, the value of `a` is unknown, and so is the second key. */
function markExpansions(node: DataNode, expansions: readonly Span[]): void {
  const holdsOne = (span: Span): boolean =>
    expansions.some(({ start }) => span.start <= start && start < span.end);
  if (!holdsOne(node.span)) return;
  if (node.members === undefined) node.unknown = true;
  for (const [key, member] of node.members ?? []) {
    if (member.keySpan && holdsOne(member.keySpan) && isJsonObject(node.value)) {
      node.members?.delete(key);
      delete node.value[key];
      node.gapAt = 0;
    } else markExpansions(member.node, expansions);
  }
}
