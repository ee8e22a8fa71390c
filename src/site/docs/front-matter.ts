import { splitLines } from "../../basics/lines.js";
import { type Json, memberOf } from "../../data/json.js";
import { readData } from "../../data/read.js";
import { frontMatterEnd } from "../../markdown/syntax/line-kinds.js";

/** What the site takes from front matter. It knows the keys of Docusaurus, Starlight and Jekyll themes. */
export interface FrontMatter {
  readonly title: string | undefined;
  readonly description: string | undefined;
  readonly label: string | undefined;
  readonly position: number | undefined;
}

export function frontMatterOf(text: string): FrontMatter {
  const lines = splitLines(text.slice(0, frontMatterEnd(text)).trimEnd()).slice(1, -1);
  const data = lines.length > 0 ? readData(lines.join("\n"), "yaml").document?.value : undefined;
  const sidebar = memberOf(data, "sidebar");
  const position =
    memberOf(data, "sidebar_position") ?? memberOf(sidebar, "order") ?? memberOf(data, "nav_order");
  return {
    title: wordsIn(memberOf(data, "title")),
    description: wordsIn(memberOf(data, "description")),
    label: wordsIn(memberOf(data, "sidebar_label") ?? memberOf(sidebar, "label")),
    position: typeof position === "number" ? position : undefined,
  };
}

function wordsIn(value: Json | undefined): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  return String(value).trim() || undefined;
}
