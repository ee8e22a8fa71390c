import {
  type BundledLanguage,
  bundledLanguages,
  createCssVariablesTheme,
  getSingletonHighlighter,
  type ThemedToken,
} from "shiki";
import { openingRun } from "../../markdown/syntax/fence-lines.js";
import { commandsIn } from "./commands.js";
import { escapeHtml } from "./nodes.js";

/** Longer code is shown without colours, which would cost seconds and swell the page. */
const LONGEST_CODE = 200_000;
const LONGEST_LINE = 2000;
/** Shiki gives up on a line after half a second, which a busy machine can spend on preparing a grammar. */
const LONGEST_LINE_MS = 5000;
const THEME = "site";
/** The theme's colours are variables named for a kind of token. Each kind is a class in the style sheet. */
const KIND_OF_TOKEN = /token-([a-z]+)/;
const BOLD = 2;
const FIRST_WORD = /^\w+/;

export interface CodeBlock {
  readonly text: string;
  readonly language: string;
  readonly title?: string | undefined;
}

/** Code as HTML. An unknown language is plain text. */
export async function codeHtml({ text, language, title }: CodeBlock): Promise<string> {
  const caption = title === undefined ? "" : `<div class="code-title">${escapeHtml(title)}</div>`;
  const code = await coloured(text, language.toLowerCase());
  const commands = commandsIn(text, language.toLowerCase());
  const toCopy = commands === undefined ? "" : ` data-commands="${escapeHtml(commands)}"`;
  return `<div class="code">${caption}<pre tabindex="0"${toCopy}><code>${code}</code></pre></div>`;
}

/** Shiki keeps each grammar once it has been loaded, which spares a preview's rebuilds that cost. */
async function coloured(text: string, lang: string): Promise<string> {
  if (!isKnown(lang) || text.length > LONGEST_CODE) return escapeHtml(text);
  const highlighter = await getSingletonHighlighter();
  if (!highlighter.getLoadedThemes().includes(THEME))
    await highlighter.loadTheme(createCssVariablesTheme({ name: THEME }));
  for (const needed of [lang, ...languagesInside(text, lang)]) {
    if (!highlighter.getLoadedLanguages().includes(needed)) await highlighter.loadLanguage(needed);
  }
  return highlighter
    .codeToTokensBase(text, {
      lang,
      theme: THEME as "none",
      tokenizeMaxLineLength: LONGEST_LINE,
      tokenizeTimeLimit: LONGEST_LINE_MS,
    })
    .map((line) => line.map(tokenHtml).join(""))
    .join("\n");
}

function isKnown(language: string): language is BundledLanguage {
  return Object.hasOwn(bundledLanguages, language);
}

/** The other grammars that a Markdown text needs, to colour its comments, front matter and fences. */
function languagesInside(text: string, language: string): BundledLanguage[] {
  if (language !== "markdown" && language !== "md") return [];
  const languages = text.split("\n").flatMap((line) => {
    const run = openingRun(line);
    return (run && FIRST_WORD.exec(line.slice(run.length))?.[0]) ?? [];
  });
  if (text.includes("<!--")) languages.push("html");
  if (text.startsWith("---")) languages.push("yaml");
  return languages.filter(isKnown);
}

function tokenHtml({ content, color = "", fontStyle = 0 }: ThemedToken): string {
  // The style is a set of bits, or negative where none is set.
  const isBold = fontStyle > 0 && (fontStyle & BOLD) !== 0;
  const kind = KIND_OF_TOKEN.exec(color)?.[1] ?? (isBold ? "bold" : undefined);
  const html = escapeHtml(content);
  return kind === undefined || kind === "punctuation" ? html : `<span class="t-${kind}">${html}</span>`;
}
