/** A line's dash, its key and its value, if none of them is in any way unusual. */
const PLAIN_LINE =
  /^ *(- +)?([\w./$][\w./-]*:(?: +|$))?([\w./$~](?:(?!: | #|:$).)*|"[^"\\]*"|'[^']*'|\[[\w ,./-]*\]|\{\}|[|>]-?)?(?: +#.*| *)$/;
const NO_CONTENT = /^ *(?:#.*)?$/;

/** An open list or mapping. */
interface IndentLevel {
  readonly column: number;
  readonly isList: boolean;
}

/**
 * Whether a text is simple `key: value` and `- item` lines that line up. Such a text parses, so a caller that only
 * looks for syntax errors need not load the parser. False says nothing.
 */
export function isPlainYaml(text: string): boolean {
  return text.split(/^---$/m).every(isPlainDocument);
}

function isPlainDocument(text: string): boolean {
  const open: IndentLevel[] = [];
  let lastValue: string | undefined;
  for (const line of text.split("\n")) {
    const column = line.search(/[^ ]|$/);
    const isInText = /^[|>]/.test(lastValue ?? "") && column > (open.at(-1)?.column ?? 0);
    if (isInText || NO_CONTENT.test(line)) continue;
    const [, dashes = "", key, value] = PLAIN_LINE.exec(line) ?? [];
    const isList = dashes !== "";
    if ((!isList && key === undefined) || !enter(open, { column, isList }, lastValue === undefined))
      return false;
    if (isList && key !== undefined) open.push({ column: column + dashes.length, isList: false });
    lastValue = value;
  }
  return true;
}

/** Opens a level below the last, or goes back to an open one. False if the line lines up with none. */
function enter(open: IndentLevel[], level: IndentLevel, mayNest: boolean): boolean {
  const top = open.at(-1);
  // A list may stand at the column of its key.
  const isBelow =
    !top || level.column > top.column || (level.column === top.column && level.isList && !top.isList);
  if (mayNest && isBelow) open.push(level);
  else
    open.length =
      open.findLastIndex(({ column, isList }) => column === level.column && isList === level.isList) + 1;
  return open.length > 0;
}
