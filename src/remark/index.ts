import path from "node:path";
import type { Root } from "mdast";
import type { Transformer } from "unified";
import type { VFile } from "vfile";
import { cached } from "../basics/collections.js";
import type { Finding } from "../findings/finding.js";
import type { ProjectOptions } from "../project/config.js";
import { verifyProject } from "../workflows/verify.js";
import { Workspace } from "../workflows/workspace/workspace.js";

/** What a file without a path is called in the project. */
const UNNAMED = "untitled.md";

const FATAL = { error: true, warning: false, note: undefined } as const;

/** remark's own settings choose the files, so it does not matter here whether the config's globs match them. */
const ABOUT_GLOBS: readonly Finding["code"][] = ["doc-unlisted", "file-unchecked"];

const MOST_WORKSPACES = 8;
const workspaces = new Map<string, Workspace>();

/**
 * A remark plugin that reports what `schemark verify` finds in a file. It checks the file's text as it was
 * given, saved or not, and leaves the tree alone.
 */
export default function remarkSchemark(options: ProjectOptions = {}): Transformer<Root> {
  return async (_tree, file) => {
    const cwd = path.resolve(options.cwd ?? file.cwd);
    const workspace = workspaceFor(cwd, options.config);
    const name = file.path ?? UNNAMED;
    workspace.setText(name, String(file));
    const run = workspace.run(async (project, earlier) => {
      const doc = project.fileAt(cwd, name);
      const { findings, summary } = await verifyProject(project, { docs: [doc] }, earlier);
      // A generated page is checked with the whole project, whose other findings are not about it.
      const isAlone = summary.docs === 1 && !project.mayGenerate(doc);
      return { doc, findings: isAlone ? findings : findings.filter((finding) => finding.file === doc) };
    });
    // The run has taken its copy. Other files are checked against what is on disk.
    workspace.dropText(name);
    const { doc, findings } = await run;
    for (const finding of findings) {
      if (!ABOUT_GLOBS.includes(finding.code)) report(file, finding, finding.file === doc);
    }
    return undefined;
  };
}

/** remark's command line sets the plugin up again for each file, so the workspaces live outside it. */
function workspaceFor(cwd: string, config: string | undefined): Workspace {
  const workspace = cached(workspaces, JSON.stringify([cwd, config]), () => new Workspace({ cwd, config }));
  const [oldest] = workspaces.keys();
  if (workspaces.size > MOST_WORKSPACES) workspaces.delete(oldest as string);
  return workspace;
}

/** A finding in a schema has no position in the doc, so its message starts with `schemas/a.json:2:3:`. */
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
