import { lineStartAt } from "../../basics/lines.js";
import type { TextFault } from "../../findings/finding.js";
import type { Span } from "../../findings/source.js";
import { closesFence, openingRun } from "../../markdown/syntax/fence-lines.js";
import { type SourceLine, splitLines } from "../lines.js";
import type { CompiledTemplate } from "../template/compiled-template.js";

const ANY_TAG = /<\/?think(?:ing)?>/i;
/** The tag starts or ends its line. In the middle of a sentence it is only mentioned. */
const OPENER = /^<think(?:ing)?>|<think(?:ing)?>$/i;
const CLOSER = /<\/think(?:ing)?>/gi;
const LONE_CLOSER = /^<\/think(?:ing)?>/i;

/**
 * The `<think>` and `<thinking>` blocks of a reply, outside fences. One that is never closed runs to the end. Some
 * models leave out the opening tag, so a first tag that closes ends a block that starts with the reply.
 */
export function thinkingIn(text: string, templates: readonly CompiledTemplate[]): Span[] {
  if (!ANY_TAG.test(text) || templates.some(printsTag)) return [];
  const lines = splitLines(text);
  const blocks: Span[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as SourceLine;
    const from = blocks.at(-1)?.end ?? 0;
    if (line.start < from) continue;
    const opener = line.text.search(OPENER);
    if (opener === -1 && !(from === 0 && LONE_CLOSER.test(line.text))) {
      index = pastFence(lines, index);
      continue;
    }
    CLOSER.lastIndex = line.start + Math.max(opener, 0);
    const end = CLOSER.test(text) ? CLOSER.lastIndex : text.length;
    blocks.push({ start: opener === -1 ? 0 : line.start + opener, end });
  }
  return blocks;
}

/**
 * One note for all the blocks. Inside the return, a block that opens after other words or is never closed may be a
 * value that mentions the tag, as in `**Fix:** strip <think>`. Each of those gets a warning instead.
 */
export function thinkingFaults(text: string, blocks: readonly Span[], returnStart: number): TextFault[] {
  const isDoubtful = ({ start, end }: Span): boolean =>
    start > returnStart &&
    (text.slice(lineStartAt(text, start), start).trim() !== "" ||
      text.slice(start, end).search(CLOSER) === -1);
  const code = "return-repaired";
  const warnings = blocks.filter(isDoubtful).map(
    (span): TextFault => ({
      code,
      severity: "warning",
      span,
      message: "The text from this tag on was taken for the model's thinking, and was not read.",
      hint: "If the tag is part of a value, put it between backticks.",
    }),
  );
  const message = "The model's thinking is not part of the return, and was not read.";
  const span = blocks.find((block) => !isDoubtful(block));
  return span ? [{ code, span, message }, ...warnings] : warnings;
}

/** The last line of the fence that opens at `index`, if one does. */
function pastFence(lines: readonly SourceLine[], index: number): number {
  const run = openingRun((lines[index] as SourceLine).text);
  if (run === undefined) return index;
  let last = index + 1;
  while (last < lines.length && !closesFence((lines[last] as SourceLine).text, run)) last++;
  return last;
}

/** A template may ask for a `<thinking>` line of its own. */
function printsTag({ slots }: CompiledTemplate): boolean {
  return slots.some(
    ({ element }) =>
      element.kind === "line" &&
      element.pattern[0].parts.some((part) => typeof part === "string" && ANY_TAG.test(part)),
  );
}

/** Replaces the blocks with spaces, so that all other text keeps its position. */
export function blankedOut(text: string, blocks: readonly Span[]): string {
  let result = "";
  for (const { start, end } of blocks)
    result += text.slice(result.length, start) + text.slice(start, end).replace(/[^\r\n]/g, " ");
  return result + text.slice(result.length);
}
