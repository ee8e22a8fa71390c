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
