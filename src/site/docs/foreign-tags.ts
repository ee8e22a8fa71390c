import type { Root } from "mdast";
import { defaultSchema } from "rehype-sanitize";
import { visit } from "unist-util-visit";
import { lineEndAt, lineStartAt } from "../../basics/lines.js";
import type { Span } from "../../findings/source.js";
import { isEscaped } from "../../markdown/syntax/code-spans.js";

/** Something in a `.md` file that only another site generator could run. */
export interface ForeignTag extends Span {
  readonly isComponent: boolean;
  /** Such as "The component <Tabs>". Absent if leaving it out loses nothing, as with a closing tag. */
  readonly what: string | undefined;
  /** The Markdown that stands for it. */
  readonly shown: string;
}

const ATTRIBUTES = String.raw`(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|[^<>"'{])*`;
const TAG = new RegExp(
  [
    String.raw`</?(?<component>[A-Z][\w.]*)(?:\s${ATTRIBUTES}|/)?>`,
    String.raw`\{\{[<%]\s*/?(?<shortcode>[\w./-]+)[^{}]*[>%]\}\}`,
    String.raw`\{%-?\s*(?<liquid>\w+)(?:[^{}]|\{\{[^{}]*\}\})*%\}`,
    String.raw`\{\{-?\s*(?<variable>(?:site|page|include)\.[\w.]+)[^{}]*\}\}`,
    String.raw`^import (?:[\w*, ]|\{[^{}]*\})+ from ["'][^"'\n]+["'];?$`,
  ].join("|"),
  "gm",
);
const LITERAL_HTML = /<!--.*?(?:-->|$)|<(pre|code)\b.*?(?:<\/\1>|$)/gs;
const ENDS_A_PART = /^(?:<\/|\{\{[<%]\s*\/|\{%-?\s*(?:end|raw\b)|import )/;
/** Hugo's `{{< ref "fees.md" >}}` and Jekyll's `{% link docs/fees.md %}` stand for an address. */
const ADDRESS = /^\{\{[<%]\s*(?:rel)?ref\s+"([^"\s]+)"|^\{%-?\s*link\s+([^\s%]+)/;
const CAPTION = /\s(?:label|title|header|tabName)=(?:"([^"\n]+)"|'([^'\n]+)')/;
const PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** The components of Docusaurus, the shortcodes of Hugo and the tags of Liquid, except in code and comments. */
export function foreignTagsIn(markdown: string, tree: Root): ForeignTag[] {
  const matches = [...markdown.matchAll(TAG)];
  if (matches.length === 0) return [];
  const literal = literalSpans(markdown, tree);
  const closed = new Set(
    matches.flatMap((match) => (match[0].startsWith("</") ? match.groups?.component : [])),
  );
  let isRaw = false;
  return matches.flatMap((match) => {
    const { 0: written, index: start, groups: { component, liquid } = {} } = match;
    if (isEscaped(markdown, start) || literal.some((span) => span.start <= start && start < span.end))
      return [];
    // Between Liquid's `{% raw %}` and `{% endraw %}`, a tag is meant to be shown.
    if (isRaw && liquid !== "endraw") return [];
    isRaw = liquid === "raw";
    // `<Table>` is HTML, and the `<String>` of `List<String>` is never closed.
    const isOther =
      component !== undefined &&
      (defaultSchema.tagNames?.includes(component.toLowerCase()) ||
        !(closed.has(component) || written.endsWith("/>")));
    return isOther ? [] : tagOf(match, markdown);
  });
}

/** Every line keeps its number, so that later findings keep theirs. */
export function withoutTags(markdown: string, tags: readonly ForeignTag[]): string {
  let result = "";
  let done = 0;
  for (const { start, end, shown } of tags) {
    result += markdown.slice(done, start) + shown + markdown.slice(start, end).replace(/[^\n]/g, "");
    done = end;
  }
  return result + markdown.slice(done);
}

function tagOf({ 0: written, index: start, groups = {} }: RegExpExecArray, markdown: string): ForeignTag {
  const { component, shortcode, liquid, variable } = groups;
  const end = start + written.length;
  const tag = { start, end, isComponent: component !== undefined };
  const [, ref, link] = ADDRESS.exec(written) ?? [];
  if (ref !== undefined || link !== undefined) return { ...tag, what: undefined, shown: ref ?? `/${link}` };
  if (ENDS_A_PART.test(written)) return { ...tag, what: undefined, shown: "" };

  let what = `The Liquid tag "${liquid ?? variable}"`;
  if (component !== undefined) what = `The component <${component}>`;
  if (shortcode !== undefined) what = `The Hugo shortcode "${shortcode}"`;
  // Without their labels, the texts of several tabs would run together. The two spaces end the line.
  const [, double, single] = CAPTION.exec(written) ?? [];
  const label = (double ?? single)?.trim();
  // A shortcode's title is Markdown, and a component's is plain text.
  const caption = tag.isComponent ? label?.replace(PUNCTUATION, "\\$&") : label;
  const isAlone = markdown.slice(lineStartAt(markdown, start), lineEndAt(markdown, end)).trim() === written;
  return { ...tag, what, shown: caption && isAlone ? `**${caption}**  ` : "" };
}

function literalSpans(markdown: string, tree: Root): Span[] {
  const spans: Span[] = [];
  visit(tree, ({ type, position }) => {
    const [start = 0, end = 0] = [position?.start.offset, position?.end.offset];
    if (type === "code" || type === "inlineCode") spans.push({ start, end });
    if (type !== "html") return;
    for (const { 0: found, index } of markdown.slice(start, end).matchAll(LITERAL_HTML))
      spans.push({ start: start + index, end: start + index + found.length });
  });
  return spans;
}
