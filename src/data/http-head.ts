import { matchEnd } from "../basics/search.js";

const START_LINE =
  /(?:(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +(?:[/{<$]|https?:\/\/|[\w.-]+\/)|HTTP\/\d(?:\.\d)? +\d{3}|[1-5]\d\d +[A-Z])[^\r\n]*/y;
const LONE_HEADER = /(?:(?:Content|Accept|X)-[\w-]+|Accept|Authorization|Host|Status): [^\r\n]*/y;
const NEXT_HEADER = /(?:\r\n?|\n)[ \t]*(?:[A-Za-z][\w-]*:[^\r\n]*|(?:\.{3}|…)[ \t]*(?=[\r\n]))/y;

/** Where the HTTP request or response head at `offset` ends. Headers alone count only where they cannot be YAML. */
export function httpHeadEnd(text: string, offset: number, body: "json" | "yaml"): number | undefined {
  let end = matchEnd(START_LINE, text, offset);
  if (body === "json") end ??= matchEnd(LONE_HEADER, text, offset);
  for (let next = end; next !== undefined; next = matchEnd(NEXT_HEADER, text, next)) end = next;
  return end;
}
