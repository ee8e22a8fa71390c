import path from "node:path";
import type { Root } from "mdast";
import type { Transformer } from "unified";
import type { VFile } from "vfile";
import type { Finding } from "../findings/finding.js";
import type { ProjectOptions } from "../project/config.js";
import { openProject } from "../project/project.js";
import { verifyProject } from "../workflows/verify.js";

/** What a file without a path is called in the project. */
const UNNAMED = "untitled.md";

const FATAL = { error: true, warning: false, note: undefined } as const;

/**
 * A remark plugin that reports what `schemark verify` finds in a file. It checks the file's text as it was
 * given, saved or not, and leaves the tree alone.
 */
export default function remarkSchemark(options: ProjectOptions = {}): Transformer<Root> {
  return async (_tree, file) => {
    const absolute = path.resolve(options.cwd ?? file.cwd, file.path ?? UNNAMED);
    const project = openProject({ ...options, cwd: options.cwd ?? file.cwd });
    const doc = project.fileAt(project.config.root, absolute);
    const text = String(file).replace(/^\uFEFF/, "");
    const { findings } = await verifyProject(project.withTexts(new Map([[doc, text]])), { docs: [doc] });
    for (const finding of findings) report(file, finding, finding.file === doc);
    return undefined;
  };
}

/** A finding in a schema that the doc uses has no place in the doc, so its message names its own. */
function report(file: VFile, finding: Finding, isInDoc: boolean): void {
  const { line = 1, column = 1, endLine = line, endColumn = column } = finding;
  const reason = isInDoc ? finding.message : `${finding.file}:${line}:${column}: ${finding.message}`;
  const place = isInDoc ? { start: { line, column }, end: { line: endLine, column: endColumn } } : undefined;
  const message = file.message(reason, { place, ruleId: finding.code, source: "schemark" });
  message.fatal = FATAL[finding.severity];
  message.note = finding.hint;
  if (finding.found !== undefined) message.actual = finding.found;
  if (finding.expected !== undefined) message.expected = [finding.expected];
}
