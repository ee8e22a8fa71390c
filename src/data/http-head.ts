import { matchEnd, matchesAt } from "../basics/search.js";

const START_LINE =
  /(?:(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +(?:[/{<$]|https?:\/\/|[\w.-]+\/)|HTTP\/\d(?:\.\d)? +\d{3}|[1-5]\d\d +[A-Z])[^\r\n]*/y;
const LONE_HEADER = /(?:(?:Content|Accept|X)-[\w-]+|Accept|Authorization|Host|Status): [^\r\n]*/y;
const NEXT_HEADER = /(?:\r\n?|\n)[ \t]*(?:[A-Za-z][\w-]*:[^\r\n]*|(?:\.{3}|…)[ \t]*(?=[\r\n]))/y;
/** The start of an object or array, and not of `{id}` or `[optional]`. */
const BODY =
  /(?<=[ \t])(?:\{\s*(?:(?:\.{3}|…),?\s*)?(?:["'}]|\w+:[\s"']|$)|\[\s*(?:[[\]{"\d-]|true|false|null|$))/y;
const BRACKET_OR_COMMENT = /[[\]{}]|[ \t](?:#|\/[/*])/g;

/** Where the HTTP request or response head at `offset` ends. Headers alone count only where they cannot be YAML. */
export function httpHeadEnd(text: string, offset: number, body: "json" | "yaml"): number | undefined {
  let end = matchEnd(START_LINE, text, offset);
  const bodyStart = end === undefined ? undefined : bodyStartIn(text.slice(offset, end));
  if (bodyStart !== undefined) return offset + bodyStart;
  if (body === "json") end ??= matchEnd(LONE_HEADER, text, offset);
  for (let next = end; next !== undefined; next = matchEnd(NEXT_HEADER, text, next)) end = next;
  return end;
}

/** Where the body starts in `POST /kilns {"heat": 900}`. What lies in a query's brackets or in a comment is no body. */
function bodyStartIn(line: string): number | undefined {
  let depth = 0;
  for (const { 0: sign, index } of line.matchAll(BRACKET_OR_COMMENT)) {
    if (sign.length > 1) break;
    if (depth === 0 && matchesAt(BODY, line, index)) return index;
    depth += "[{".includes(sign) ? 1 : -1;
  }
  return undefined;
}
