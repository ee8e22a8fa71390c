import { type Json, memberOf } from "../../data/json.js";
import { readData } from "../../data/read.js";

/** The keys that Docusaurus, Starlight and Jekyll themes have taught people to write. */
export interface FrontMatter {
  readonly title: string | undefined;
  readonly description: string | undefined;
  readonly label: string | undefined;
  readonly position: number | undefined;
  /** How many lines it takes, with its two rules. */
  readonly length: number;
}

export function frontMatterOf(lines: readonly string[]): FrontMatter {
  const rule = lines[0]?.trimEnd();
  const isRule = rule === "---" || rule === "+++";
  const end = isRule ? lines.findIndex((line, index) => index > 0 && line.trimEnd() === rule) : -1;
  const data = end > 1 ? readData(lines.slice(1, end).join("\n"), "yaml").document?.value : undefined;
  const sidebar = memberOf(data, "sidebar");
  const position =
    memberOf(data, "sidebar_position") ?? memberOf(sidebar, "order") ?? memberOf(data, "nav_order");
  return {
    title: wordsIn(memberOf(data, "title")),
    description: wordsIn(memberOf(data, "description")),
    label: wordsIn(memberOf(data, "sidebar_label") ?? memberOf(sidebar, "label")),
    position: typeof position === "number" ? position : undefined,
    length: end + 1,
  };
}

function wordsIn(value: Json | undefined): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  return String(value).trim() || undefined;
}
