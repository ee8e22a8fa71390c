import { widthOf } from "../basics/width.js";
import type { Finding } from "../findings/finding.js";
import { inert } from "./inert.js";
import type { Paint } from "./paint.js";

/** A row of a code frame. An underline has no label. */
export interface FrameRow {
  readonly label: string;
  readonly text: string;
}

export type LineReader = (line: number) => string | undefined;

/** The most of a line that is shown, and how much of that comes before the fault when the line is cut. */
const WINDOW = 100;
const LEAD_IN = 30;
const MAX_SPAN_LINES = 4;
const TAB = "    ";
const LOW_SURROGATE = /[\udc00-\udfff]/;

/** The finding's first line underlined, with a line on either side. A long span shows only its start and end. */
export function frameRows(finding: Finding, lineAt: LineReader, paint: Paint): FrameRow[] {
  const { line, column = 1 } = finding;
  const text = line === undefined ? undefined : lineAt(line);
  if (line === undefined || text === undefined) return [];
  const last = lastLineOf(finding, line);
  const start = Math.min(column - 1, text.length);
  const end = finding.endLine === line ? (finding.endColumn ?? column) - 1 : text.trimEnd().length;
  const from = Math.min(end, start + WINDOW - LEAD_IN) > WINDOW ? start - LEAD_IN : 0;

  const neighbour = (number: number): FrameRow[] => {
    const shown = visible(lineAt(number) ?? "", from).trimEnd();
    const isInside = number > line && number <= last;
    if (!isInside && (shown === "" || from > 0)) return [];
    return [{ label: String(number), text: isInside ? shown : paint("dim", shown) }];
  };
  const before = widthOf(visible(text.slice(0, start), from));
  const through = widthOf(visible(text.slice(0, Math.max(start, end)), from));
  return [
    ...neighbour(line - 1),
    { label: String(line), text: visible(text, from).trimEnd() },
    {
      label: "",
      text: " ".repeat(before) + paint(finding.severity, "^".repeat(Math.max(1, through - before))),
    },
    ...linesAfter(line, last).flatMap((number) =>
      number === undefined ? [{ label: "…", text: "" }] : neighbour(number),
    ),
  ];
}

/** A span that ends with a line break does not reach into the next line. */
function lastLineOf({ endLine, endColumn }: Finding, line: number): number {
  return Math.max(line, (endLine ?? line) - Number(endColumn === 1));
}

/** `undefined` stands for the lines that are skipped. */
function linesAfter(line: number, last: number): (number | undefined)[] {
  if (last - line >= MAX_SPAN_LINES) return [line + 1, undefined, last];
  return Array.from({ length: Math.max(1, last - line) }, (_, index) => line + 1 + index);
}

/** Up to `WINDOW` characters of a line, starting at `from`, made inert and with an ellipsis at each cut. */
export function visible(text: string, from: number): string {
  const characterStart = (offset: number): number =>
    offset - Number(offset > 0 && LOW_SURROGATE.test(text[offset] ?? ""));
  const shown = inert(text.slice(characterStart(from), characterStart(from + WINDOW)).replaceAll("\t", TAB));
  return `${from > 0 && text !== "" ? "…" : ""}${shown}${text.length > from + WINDOW ? "…" : ""}`;
}
