import path from "node:path";
import { type Fault, type Finding, findingAbout, findingIn } from "../../findings/finding.js";
import { Source } from "../../findings/source.js";
import { shortened } from "../../findings/wording.js";
import { MANIFEST_FILE } from "../../project/manifest.js";

const LONGEST_QUOTED_LINE = 160;

/**
 * Reports one cause once. A folder that was never generated gets one finding, not one for each file. A stale manifest
 * is reported only if no other file is stale.
 */
export function condensed(
  stale: readonly Finding[],
  manifestFile: string,
  listed: readonly string[],
  folder: string,
): Finding[] {
  const others = stale.filter(({ file }) => file !== manifestFile);
  if (others.length === 0) return [...stale];
  if (listed.length > 0) return others;
  return [
    findingAbout(manifestFile, {
      code: "generated-stale",
      message: `The folder ${folder || "."}/ has not been generated.`,
      fixable: true,
    }),
  ];
}

export function staleFinding(file: string, current: Source | undefined, after: string | undefined): Finding {
  const fault = { code: "generated-stale", fixable: true } as const;
  if (current === undefined)
    return findingAbout(file, { ...fault, message: "This generated file is missing." });
  if (after === undefined)
    return findingAbout(file, {
      ...fault,
      message: "The schema or example that this file was generated from is gone.",
    });
  const wanted = new Source(after);
  const { line, start } = firstDifferingLine(current, wanted);
  const found = current.lineText(line) ?? "";
  return findingIn(current, {
    ...fault,
    span: { start, end: start + found.length },
    message: "This generated file differs from what its schema gives.",
    expected: quotedLine(wanted.lineText(line)),
    found: quotedLine(found),
  });
}

function firstDifferingLine(current: Source, wanted: Source): { line: number; start: number } {
  let line = 1;
  let start = 0;
  while (current.lineText(line) !== undefined && current.lineText(line) === wanted.lineText(line)) {
    const lineEnd = current.text.indexOf("\n", start);
    start = lineEnd === -1 ? current.text.length : lineEnd + 1;
    line++;
  }
  return { line, start };
}

function quotedLine(text = ""): string {
  return shortened(text.trim() || "(nothing)", LONGEST_QUOTED_LINE);
}

export function unfinished(folder: string, fault: Fault): Finding {
  return findingAbout(path.posix.join(folder, MANIFEST_FILE), {
    ...fault,
    message: "Making the generated files took too long or nested too deeply, and was stopped.",
    hint: "Look for a layout with nested loops, a slow regular expression in `patternProperties`, or definitions that each use the next many times.",
  });
}

export function inTheWay(file: string): Finding {
  const message = "Schemark would write this file, but what is there is not one of its generated files.";
  return findingAbout(file, {
    code: "write-refused",
    message,
    hint: 'Move it away, or set "generated" in the config to another folder.',
  });
}

export function foreignManifest(file: string): Finding {
  return findingAbout(file, {
    code: "write-refused",
    message: "This is not a manifest that Schemark can read, so it cannot tell which files here are its own.",
    hint: 'If it was damaged, restore it. If the file is yours, move it or set "generated" in the config to another folder.',
  });
}
