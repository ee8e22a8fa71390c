import {
  type CodeAction,
  CodeActionKind,
  type Diagnostic,
  DiagnosticSeverity,
  type Range,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { appendTo } from "../basics/collections.js";
import type { Fix } from "../findings/edit.js";
import type { Finding } from "../findings/finding.js";
import { Source, type Span } from "../findings/source.js";
import { LayoutError } from "../generators/layouts.js";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
} as const;

/** The protocol counts lines and columns from 0, and findings from 1. */
export function diagnosticOf(finding: Finding): Diagnostic {
  const { code, severity, message, hint, line = 1, column = 1, endLine = line, endColumn = column } = finding;
  return {
    source: "schemark",
    code,
    severity: SEVERITIES[severity],
    message: hint ? `${message}\n${hint}` : message,
    range: {
      start: { line: line - 1, character: column - 1 },
      end: { line: endLine - 1, character: endColumn - 1 },
    },
  };
}

export function rangeIn(source: Source, { start, end }: Span): Range {
  const [from, to] = [source.positionAt(start), source.positionAt(end)];
  return {
    start: { line: from.line - 1, character: from.column - 1 },
    end: { line: to.line - 1, character: to.column - 1 },
  };
}

/** One quick fix for each fix of the findings on these lines. `findings` must be those of the document's present text. */
export function quickFixes(document: TextDocument, findings: readonly Finding[], lines: Range): CodeAction[] {
  const byFix = new Map<Fix, Diagnostic[]>();
  for (const finding of findings) {
    const diagnostic = diagnosticOf(finding);
    const { start, end } = diagnostic.range;
    if (finding.fix && start.line <= lines.end.line && lines.start.line <= end.line)
      appendTo(byFix, finding.fix, diagnostic);
  }
  const source = new Source(document.getText());
  // A finding's offsets do not count a byte order mark, which a few editors leave in the text.
  const shift = source.text.startsWith("\uFEFF") ? 1 : 0;
  return [...byFix].flatMap(([fix, diagnostics]) => {
    const edits = editsOfFix(fix).map(({ span, text }) => ({
      range: rangeIn(source, { start: span.start + shift, end: span.end + shift }),
      newText: text,
    }));
    const edit = { changes: { [document.uri]: edits } };
    return edits.length === 0 ? [] : { title: fix.title, kind: CodeActionKind.QuickFix, diagnostics, edit };
  });
}

/** A broken layout has a finding of its own, and gives no edit. */
function editsOfFix(fix: Fix): ReturnType<Fix["edits"]> {
  try {
    return fix.edits();
  } catch (error) {
    if (error instanceof LayoutError) return [];
    throw error;
  }
}
