import { LINE_END } from "../basics/lines.js";
import type { Finding } from "../findings/finding.js";
import { counted } from "../findings/wording.js";
import { visible } from "./frame.js";
import type { Paint } from "./paint.js";

/** One line under a code frame. A line that continues the one above has no label. */
export interface Remark {
  readonly label: string;
  readonly text: string;
}

const MAX_LINES = 6;
/** Two lines that agree for longer than this are shown from just before their first difference. */
const LONG_AGREEMENT = 70;
const LEAD_IN = 30;

/** Expected above found, both cut so that their first difference is in view. */
export function contrast({ expected, found }: Finding, paint: Paint): Remark[] {
  const expectedLines = expected?.split(LINE_END) ?? [];
  const foundLines = found?.split(LINE_END) ?? [];
  const row = commonLength(expectedLines, foundLines);
  const column = commonLength(expectedLines[row] ?? "", foundLines[row] ?? "");
  const firstRow = row < MAX_LINES ? 0 : row - 1;
  const from = column > LONG_AGREEMENT ? column - LEAD_IN : 0;

  const side = (label: string, style: "good" | "bad", lines: readonly string[]): Remark[] => {
    if (lines.length === 1 && lines[0] === "") return [{ label, text: paint("dim", "(nothing)") }];
    const shown = lines
      .slice(firstRow, firstRow + MAX_LINES)
      .map((line, index) => paint(style, visible(line, firstRow + index === row ? from : 0)));
    const hidden = lines.length - firstRow - MAX_LINES;
    if (firstRow > 0) shown.unshift(paint("dim", `(${counted(firstRow, "equal line")})`));
    if (hidden > 0) shown.push(paint("dim", `(${counted(hidden, "more line")})`));
    return shown.map((text, index) => ({ label: index === 0 ? label : "", text }));
  };
  return [...side("expected", "good", expectedLines), ...side("found", "bad", foundLines)];
}

function commonLength(left: ArrayLike<string>, right: ArrayLike<string>): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}
