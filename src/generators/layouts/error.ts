import { type Finding, toFinding } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";

/** A layout or included file is broken. Callers report its findings and write nothing. */
export class LayoutError extends Error {
  override readonly name = "LayoutError";

  /** @param finding The first of `findings`. */
  constructor(
    readonly finding: Finding,
    readonly findings: readonly Finding[] = [finding],
  ) {
    super(finding.message);
  }
}

/** As Handlebars counts: lines from 1, columns from 0. */
export interface LayoutLocation {
  readonly start: { readonly line: number; readonly column: number };
  readonly end?: { readonly line: number; readonly column: number };
}

export const FILE_START: LayoutLocation = { start: { line: 1, column: 0 } };

export function layoutFinding(
  source: Source,
  { start, end }: LayoutLocation,
  message: string,
  hint?: string,
): Finding {
  return toFinding(
    { code: "template-invalid", message, hint },
    {
      ...(source.file !== undefined && { file: source.file }),
      line: start.line,
      column: start.column + 1,
      ...(end !== undefined && { endLine: end.line, endColumn: end.column + 1 }),
    },
  );
}
