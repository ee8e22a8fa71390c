import { holesIn } from "../layout.js";
import { findFences, type SourceLine } from "../lines.js";
import { isStopOf } from "../outline.js";
import { takeFrontMatter } from "../shapes/front-matter.js";
import { bearsLabel, isLabelStop } from "../shapes/label.js";
import { takeLine } from "../shapes/line.js";
import { quoted, type Reader, spanOf } from "./reader.js";

/** A key, a comment, or the end of front matter that is empty. */
const OPENS_YAML = /^(?:[\w"'#]|---)/;
const YAML_KEY = /^[\w-]+:/;

/** The indexes of some lines; `to` is exclusive. */
interface Lines {
  readonly from: number;
  readonly to: number;
}

/** Reads the last `---` block before the first heading, or the first one of a return without a heading. */
export function readFrontMatter(reader: Reader, title: number | undefined): Lines | undefined {
  const stop = reader.outline.stops[0];
  if (!isStopOf(stop, "front-matter")) return undefined;
  const { lines, from, to } = reader.passage;
  const rules: number[] = [];
  for (let index = from; index < (title ?? to); index++)
    if (lines[index]?.raw.trimEnd() === "---") rules.push(index);
  const startsWithKey = (rule: number): boolean => OPENS_YAML.test(lines[rule + 1]?.text ?? "");
  const openers = rules.slice(0, -1).filter(startsWithKey);
  const opener = (title === undefined ? openers[0] : openers.at(-1)) ?? rules.at(-2);
  if (opener === undefined) return readUnclosed(reader, rules[0], title ?? to);
  const closer = rules[rules.indexOf(opener) + 1] as number;
  const inside = lines[opener + 1] as SourceLine;
  takeFrontMatter(reader, stop, {
    start: inside.start - inside.indent,
    end: (lines[closer] as SourceLine).start,
  });
  if (title === undefined) noteOutside(reader, from, opener, "before");
  return { from: opener, to: closer + 1 };
}

function readUnclosed(reader: Reader, opener: number | undefined, to: number): Lines | undefined {
  if (opener === undefined || !YAML_KEY.test(reader.lineAt(opener + 1)?.text ?? "")) return undefined;
  const span = spanOf(reader.lineAt(opener) as SourceLine);
  const fault = {
    code: "data-syntax",
    message: "The front matter is never closed.",
    hint: "End it with a line of ---.",
  } as const;
  reader.collector.refuseSyntax([], [{ ...fault, span: { start: 0, end: 3 } }], span);
  return { from: opener, to };
}

/** Notes the text before a return, and takes from it each label that the return lacks and that stands there once. */
export function readPreamble(reader: Reader, front: Lines, title: number): void {
  const { lines, from, isWrapped } = reader.passage;
  noteOutside(reader, from, front.from, "before");
  noteOutside(reader, front.to, title, "before");
  const unfenced = [
    ...(isWrapped ? unfencedIn(lines, { from: 0, to: from - 1 }) : []),
    ...unfencedIn(lines, { from, to: front.from }),
    ...unfencedIn(lines, { from: front.to, to: title }),
  ];
  for (const stop of reader.outline.stops.filter(isLabelStop)) {
    if (stop.loops.length > 0 || reader.cursor.hasSeen(stop) || holesIn(stop.slot.pattern).length === 0)
      continue;
    const [index, ...others] = unfenced.filter((at) =>
      bearsLabel(stop.slot.pattern, (reader.lineAt(at) as SourceLine).content),
    );
    if (index === undefined || others.length > 0) continue;
    const line = reader.lineAt(index) as SourceLine;
    reader.collector.note(
      line,
      `${quoted(line.text)} was taken from the text before the return, which lacks it.`,
    );
    takeLine(reader, stop, index, false);
  }
}

function unfencedIn(lines: readonly SourceLine[], { from, to }: Lines): number[] {
  const fences = findFences(lines, from, to);
  const indexes: number[] = [];
  for (let index = from; index < to; index = (fences.get(index) ?? index) + 1) indexes.push(index);
  return indexes;
}

export function noteWrapper(reader: Reader): void {
  const { lines, from, to } = reader.passage;

  noteOutside(reader, 0, from - 1, "before");
  reader.collector.note(lines[from - 1] as SourceLine, "The return stands inside a code fence.");
  noteOutside(reader, to + 1, lines.length, "after");
}

function noteOutside(reader: Reader, from: number, to: number, side: "before" | "after"): void {
  const lines = reader.passage.lines.slice(from, to).filter((line) => line.kind !== "blank");
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return;
  reader.collector.note(
    { start: first.start, end: last.end },
    `There is text ${side} the return: ${quoted(first.text)}.`,
  );
}
