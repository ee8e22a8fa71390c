import type { ReportFinding } from "../../generated/types/schemark-report.js";
import { splitLines } from "../basics/lines.js";
import { CODES, type Code, type Severity } from "./codes.js";
import type { Fix } from "./edit.js";
import type { Source, Span } from "./source.js";

const LONGEST_SUBJECT = 200;

/** Something wrong, before it has a place in a file. */
export interface Fault {
  readonly code: Code;
  /** One sentence that makes sense alone, with the value found where there is one. */
  readonly message: string;
  /** What to do about it. Defaults to the code's remedy. */
  readonly hint?: string;
  /** Short printed forms, shown one above the other. */
  readonly expected?: string;
  readonly found?: string;
  /** The JSON Pointer of the place in the data. */
  readonly pointer?: string;
  /** The name of the property that the object at `pointer` lacks, if that is the fault. */
  readonly missing?: string;
  /** Defaults to the code's severity. */
  readonly severity?: Severity;
  /** Whether plain `generate` mends it. A `fix` on a fault that is not `fixable` is applied only on request. */
  readonly fixable?: boolean;
  readonly fix?: Fix | undefined;
  /** Tells it from another fault with the same message in its file: the schema that it fails, or the text at fault. */
  readonly subject?: string;
}

/** A fault in a value. Whoever holds the value's text turns its pointer into a span. */
export interface DataFault extends Fault {
  /** For a missing property, the object that lacks it. */
  readonly pointer: string;
  /** Set when the property should not be there at all, so its key is the place to show. */
  readonly atKey?: boolean;
}

/** A fault at a place in some text. */
export interface TextFault extends Fault {
  readonly span: Span;
}

/** A fault as users see it. It has a file and a position, unless it is about a value held in memory. */
export interface Finding extends ReportFinding {
  code: Code;
  /** @internal As on its `Fault`. `publicReport` removes it. */
  fix?: Fix | undefined;
  /** @internal As on its `Fault`. `publicReport` removes it. */
  subject?: string;
}

type FindingLocation = Pick<Finding, "file" | "line" | "column" | "endLine" | "endColumn">;

export function toFinding(fault: Fault, location: FindingLocation = {}): Finding {
  const { severity, remedy } = CODES[fault.code];
  return {
    code: fault.code,
    severity: fault.severity ?? (severity === "off" ? "warning" : severity),
    ...location,
    ...(fault.pointer !== undefined && { pointer: fault.pointer }),
    message: fault.message,
    ...(fault.expected !== undefined && { expected: fault.expected }),
    ...(fault.found !== undefined && { found: fault.found }),
    hint: fault.hint ?? remedy,
    fixable: fault.fixable ?? false,
    ...(fault.fix !== undefined && { fix: fault.fix }),
    ...(fault.subject !== undefined && { subject: fault.subject }),
  };
}

/** The finding for a fault whose span lies in `source`. */
export function findingIn(source: Source, fault: TextFault): Finding {
  const start = source.positionAt(fault.span.start);
  const end = source.positionAt(fault.span.end);
  return toFinding(fault, {
    ...(source.file !== undefined && { file: source.file }),
    ...start,
    endLine: end.line,
    endColumn: end.column,
  });
}

/**
 * `findingIn` for a doc, where many blocks can have faults with one message, such as "A comma is missing". Where no
 * pointer says what is at fault, the first line of the text at fault becomes the finding's subject.
 */
export function findingInDoc(doc: Source, fault: TextFault): Finding {
  if (fault.pointer !== undefined) return findingIn(doc, fault);
  const { start, end } = fault.span;
  const [firstLine = ""] = splitLines(doc.text.slice(start, Math.min(end, start + LONGEST_SUBJECT)));
  return findingIn(doc, { ...fault, subject: firstLine.trim() });
}

/** The finding for a fault of a whole file. */
export function findingAbout(file: string, fault: Fault): Finding {
  return toFinding(fault, { file, line: 1, column: 1 });
}

export function isError(finding: Finding): boolean {
  return finding.severity === "error";
}
