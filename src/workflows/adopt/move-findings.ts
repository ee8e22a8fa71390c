import { partitionPoint } from "../../basics/collections.js";
import { type Finding, findingIn } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import type { Project } from "../../project/project.js";
import type { MarkedDoc } from "./marking.js";

/**
 * Findings are made on texts with the new markers and examples. This moves one to its line in the unchanged
 * file.
 */
export function placeOnDisk(
  project: Project,
  adopted: Project,
  docs: readonly MarkedDoc[],
  schemaTexts: ReadonlyMap<Source, string>,
): (finding: Finding) => Finding {
  const docByFile = new Map(docs.map((doc) => [doc.before.file, doc]));
  const lifted = new Set([...schemaTexts.keys()].map(({ file }) => file));
  return (finding) => {
    const doc = docByFile.get(finding.file);
    if (doc !== undefined) return withoutMarkers(finding, doc);
    return lifted.has(finding.file) ? withoutLifted(finding, project, adopted) : finding;
  };
}

function withoutLifted(finding: Finding, project: Project, adopted: Project): Finding {
  const { file = "", pointer } = finding;
  const [before, after] = [project, adopted].map(({ schemas }) => schemas.registry.load(file)?.text);
  if (pointer === undefined || before === undefined || after === undefined) return finding;
  const key = after.source.positionAt(after.data.locate(pointer, "key").start);
  const part = key.line === finding.line && key.column === finding.column ? "key" : "value";
  return findingIn(before.source, { ...finding, span: before.data.locate(pointer, part) });
}

/** Moves findings down by the number of marker lines that were inserted above them. */
export function belowMarkers(findings: readonly Finding[], docs: readonly MarkedDoc[]): Finding[] {
  return findings.map((finding) => {
    const { file, line = 1, endLine = line } = finding;
    const insertions = docs.find(({ before }) => before.file === file)?.insertions;
    const above = insertions?.findLast(({ lineBefore }) => lineBefore <= line);
    const shift = above ? above.lineAfter - above.lineBefore : 0;
    return { ...finding, line: line + shift, endLine: endLine + shift };
  });
}

/** Moves a finding in the marked doc to its place in the doc without the markers. */
function withoutMarkers(finding: Finding, { insertions }: MarkedDoc): Finding {
  const { line, endLine } = finding;
  if (line === undefined) return finding;
  const above = insertions[partitionPoint(insertions, ({ lineAfter }) => lineAfter <= line) - 1];
  const shift = above ? above.lineAfter - above.lineBefore : 0;
  // The fix's offsets count the markers, so it does not fit this text.
  return {
    ...finding,
    fix: undefined,
    line: line - shift,
    ...(endLine !== undefined && { endLine: endLine - shift }),
  };
}
