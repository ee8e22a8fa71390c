/* Generated Markdown is written for GitHub. These functions spell it so that another renderer shows the same text. */
import { anchorOf } from "./anchor.js";
import { descriptionLines } from "./description-lines.js";
import { asCodeElement, asReferences } from "./escape.js";
import type { MarkdownRenderer } from "./renderers.js";
import { codeSpanContent, mapAroundCode } from "./syntax/code-spans.js";
import { unescapePipes } from "./syntax/table-rows.js";

const ESCAPE = /\\([!-/:-@[-`{-~])/g;
/** The escapes that Python-Markdown knows. */
const COMMON_ESCAPES = "\\`*_{}[]()>#+-.!|";
/** Any escape is matched, so that the `\{` in `\\{` is not taken for one. */
const ESCAPED_BRACES = /(?:\\\{){2,}|\\./g;
const OPEN_SHORTCODE = /\{\{[<%](?!\/\*)/;
const SHORTCODE = /\{\{([<%])(?!\/\*)(.*?)([>%])\}\}/g;
const VUE_OFF = "<span v-pre>";
const HEADING = /^#{2,6} (.+)$/;
/** A heading of which every renderer makes the same anchor. */
const PLAIN_HEADING = /^[a-z][a-z\d]*(?:[ -][a-z\d]+)*$/i;
const PAGE_TITLE = /^# (.+)\n+/;
const LINK_TO_PAGE = /\]\((?![a-z]+:|\/)(?:\.\/)?([^\s()#]+)\.md(#[^\s()]*)?\)/g;

/** A block of Markdown, such as a table. Doing it twice changes nothing more. */
export function respelled(markdown: string, renderer: MarkdownRenderer): string {
  const { hasFewEscapes, evaluates, dropsHtml } = renderer;
  if (!hasFewEscapes && !evaluates && !dropsHtml) return markdown;
  const lines = descriptionLines(markdown).map(({ kind, text }) => {
    if (kind === "prose") return respelledInline(text, renderer, text.trimStart().startsWith("|"));
    return evaluates === "shortcodes" ? inertFenceLine(text) : text;
  });
  return lines.join("\n");
}

/** One line, or a part of one. */
export function respelledInline(markdown: string, renderer: MarkdownRenderer, isInTable: boolean): string {
  if (markdown.includes(VUE_OFF)) return markdown;
  return mapAroundCode(
    markdown,
    (prose) => respelledProse(prose, renderer),
    (code) => respelledCode(code, renderer, isInTable),
  );
}

/** A whole reference page, which also has a title, anchors and links to its neighbours. */
export function respelledPage(markdown: string, renderer: MarkdownRenderer): string {
  const { wantsTitle, hasOwnAnchors, wantsPageAddresses } = renderer;
  const title = wantsTitle ? PAGE_TITLE.exec(markdown) : null;
  const frontMatter = title ? `---\ntitle: ${JSON.stringify(unescaped(title[1] as string))}\n---\n\n` : "";
  let body = markdown.slice(title?.[0].length ?? 0);
  if (hasOwnAnchors) body = mapProseLines(body, withAnchor);
  if (wantsPageAddresses) body = mapProseLines(body, withPageAddresses);
  return frontMatter + respelled(body, renderer);
}

/** The text that Markdown with backslash escapes, and no other markup, shows. */
export function unescaped(markdown: string): string {
  return markdown.replace(ESCAPE, "$1");
}

function respelledProse(prose: string, { hasFewEscapes, evaluates, dropsHtml }: MarkdownRenderer): string {
  let text = dropsHtml ? prose.replaceAll("<br />", " ") : prose;
  if (hasFewEscapes)
    text = text.replace(ESCAPE, (written, mark) =>
      COMMON_ESCAPES.includes(mark) ? written : `&#${mark.charCodeAt(0)};`,
    );
  if (evaluates === "vue")
    text = text.replace(ESCAPED_BRACES, (written) => (written.length > 2 ? withoutVue(written) : written));
  return text;
}

function respelledCode(
  code: string,
  { hasFewEscapes, evaluates }: MarkdownRenderer,
  isInTable: boolean,
): string {
  const shown = isInTable ? unescapePipes(code) : code;
  if (hasFewEscapes && shown !== code) return asCodeElement(shown);
  if (evaluates === "vue" && code.includes("{{")) return withoutVue(code);
  if (evaluates !== "shortcodes") return code;
  const inert = withShortcodesAsText(code);
  // Hugo has no spelling in code for a shortcode that is never closed.
  return OPEN_SHORTCODE.test(inert) ? asReferences(codeSpanContent(shown)) : inert;
}

function withoutVue(markdown: string): string {
  return `${VUE_OFF}${markdown}</span>`;
}

/** Hugo prints a shortcode as text if its inside is written as a comment. */
function withShortcodesAsText(text: string): string {
  return text.replace(SHORTCODE, "{{$1/*$2*/$3}}");
}

/** In a JSON fence, `\u007b` is still a brace. */
function inertFenceLine(line: string): string {
  return withShortcodesAsText(line).replace(
    new RegExp(OPEN_SHORTCODE, "g"),
    (opener) => `{\\u007b${opener[2]}`,
  );
}

function mapProseLines(markdown: string, change: (line: string) => string): string {
  const lines = descriptionLines(markdown).map(({ kind, text }) => (kind === "prose" ? change(text) : text));
  return lines.join("\n");
}

/** Links use GitHub's anchor, so a heading that would get another has GitHub's written above it. */
function withAnchor(line: string): string {
  const title = HEADING.exec(line)?.[1];
  if (title === undefined || PLAIN_HEADING.test(title)) return line;
  return `<a id="${anchorOf(unescaped(title))}"></a>\n\n${line}`;
}

function withPageAddresses(line: string): string {
  const address = (_: string, page: string, anchor = ""): string => `](../${page.toLowerCase()}/${anchor})`;
  return mapAroundCode(
    line,
    (prose) => prose.replace(LINK_TO_PAGE, address),
    (code) => code,
  );
}
