import { isDelimiterRow, type SourceLine, splitCells, splitLines } from "../../../contract/lines.js";
import { undecorated } from "../../../contract/values/decoration.js";
import { findFences } from "../../../markdown/syntax/fence-lines.js";
import { unescapePipes } from "../../../markdown/syntax/table-rows.js";

/** The parts of one sample reply, before anything is known of their meaning. */
export interface SampleOutline {
  /** The top-level keys. A value that takes more than one line is undefined. */
  readonly frontMatter: ReadonlyMap<string, string | undefined>;
  /** The first is the title's. */
  readonly sections: readonly SampleSection[];
}

export interface SampleSection {
  readonly level: number;
  readonly heading: string;
  readonly labels: SampleLabel[];
  /** The header of its first table, then the rows of each table with that header. */
  readonly table: string[][];
  readonly items: string[];
  readonly prose: string[];
}

export interface SampleLabel {
  readonly name: string;
  /** As the template prints it: `- **Status:**`. */
  readonly written: string;
  readonly value: string;
  readonly isAfterBody: boolean;
}

const BOLD_LABEL = /^\*\*([^*{}`|\\]{1,40}?)(?::\*\*|\*\*:)\s*(.*)$/;
const PLAIN_LABEL = /^(\p{Lu}[\p{L}_.-]*(?: [\p{L}_.-]+){0,2}): +(.+)$/u;
const FRONT_KEY = /^([\w-]+):(.*)$/;
/** `### 2. Login` and `### {name}` head one item of many, and not a section of the return. */
const ITEM_HEADING = /^[\d[<]|^\S+ \d+\b|[{}]/;

/** Undefined if the text has no heading. What stands before the first heading is a greeting. */
export function outlineOf(text: string): SampleOutline | undefined {
  const lines = splitLines(text);
  const opener = lines.findIndex(({ kind }) => kind !== "blank");
  const closer =
    lines[opener]?.text === "---" ? lines.findIndex(({ raw }, at) => at > opener && raw === "---") : -1;
  const front = lines.slice(opener + 1, Math.max(closer, 0));
  const hasFrontMatter = FRONT_KEY.test(front[0]?.raw ?? "");
  const sections = sectionsOf(hasFrontMatter ? lines.slice(closer + 1) : lines);
  return sections.length > 0
    ? { frontMatter: frontMatterOf(hasFrontMatter ? front : []), sections }
    : undefined;
}

function frontMatterOf(lines: readonly SourceLine[]): SampleOutline["frontMatter"] {
  const entries = new Map<string, string | undefined>();
  for (const { raw } of lines) {
    const [, key, rest = ""] = FRONT_KEY.exec(raw) ?? [];
    const value = rest.replace(/ #.*/, "").trim();
    if (key)
      entries.set(key, /^$|^[>|]|^\[.*\]$/.test(value) ? undefined : value.replace(/^(["'])(.*)\1$/, "$2"));
  }
  return entries;
}

function sectionsOf(lines: readonly SourceLine[]): SampleSection[] {
  const sections: SampleSection[] = [];
  const fences = findFences(lines);
  let isInItem = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] as SourceLine;
    const section = sections.at(-1);
    if (line.kind === "heading" && !(section && ITEM_HEADING.test(undecorated(line.content)))) {
      sections.push({
        level: line.level,
        heading: line.content,
        labels: [],
        table: [],
        items: [],
        prose: [],
      });
      isInItem = false;
    } else if (fences.has(index)) {
      section?.prose.push(line.text);
      index = fences.get(index) as number;
    } else if (section && line.text.includes("|") && isDelimiterRow(lines[index + 1]?.text)) {
      index = addTable(section, lines, index);
    } else if (section) {
      isInItem ||= line.kind === "heading";
      addLine(section, line, isInItem);
    }
  }
  return sections;
}

/** Gives the index of the table's last line. */
function addTable({ table }: SampleSection, lines: readonly SourceLine[], header: number): number {
  let last = header + 1;
  while (lines[last + 1]?.text.includes("|")) last++;
  const [names = [], , ...rows] = lines
    .slice(header, last + 1)
    .map(({ text }) => splitCells(text).map((cell) => unescapePipes(cell.text.trim())));
  if (table.length === 0) table.push(names);
  if (table[0]?.join("|") === names.join("|")) for (const row of rows) table.push(row);
  return last;
}

function addLine(section: SampleSection, line: SourceLine, isInItem: boolean): void {
  const { labels, table, items, prose } = section;
  if (line.kind === "blank" || line.kind === "rule" || (line.indent > 1 && items.length > 0)) return;
  const isItem = line.kind === "item";
  const isInList = isItem && (items.length > 0 || /\d/.test(line.bullet));
  const mayBeLabel = !isInItem && !isInList;
  const bold = mayBeLabel && BOLD_LABEL.exec(line.content);
  const [, name, value] =
    bold || (mayBeLabel && !isItem && prose.length === 0 && PLAIN_LABEL.exec(line.text)) || [];
  if (name && value && !labels.some((label) => label.name === name)) {
    const written = `${isItem ? "- " : ""}${line.content.slice(0, -value.length).trim()}`;
    labels.push({ name, written, value, isAfterBody: table.length + items.length + prose.length > 0 });
  } else if (isItem && !isInItem) items.push(line.content);
  else prose.push(line.text);
}
