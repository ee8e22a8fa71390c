import {
  type BundledLanguage,
  bundledLanguages,
  createCssVariablesTheme,
  createHighlighter,
  type Highlighter,
  type ThemedToken,
} from "shiki";
import { escapeHtml } from "./nodes.js";

/** Longer code is shown without colours, which would cost seconds and swell the page. */
const LONGEST_CODE = 200_000;
const LONGEST_LINE = 2000;
const THEME = "site";
/** The theme's colours are variables named for a kind of token. Each kind is a class in the style sheet. */
const KIND_OF_TOKEN = /token-([a-z]+)/;
const BOLD = 2;

export interface Code {
  readonly text: string;
  readonly language: string;
  readonly title?: string | undefined;
}

/** Turns code into HTML. A language's grammar is loaded when it is first met; an unknown one is plain text. */
export class CodeBlocks {
  #highlighter: Promise<Highlighter> | undefined;

  async html({ text, language, title }: Code): Promise<string> {
    const caption = title === undefined ? "" : `<div class="code-title">${escapeHtml(title)}</div>`;
    const code = await this.#coloured(text, language.toLowerCase());
    return `<div class="code">${caption}<pre tabindex="0"><code>${code}</code></pre></div>`;
  }

  async close(): Promise<void> {
    (await this.#highlighter)?.dispose();
  }

  async #coloured(text: string, language: string): Promise<string> {
    if (!Object.hasOwn(bundledLanguages, language) || text.length > LONGEST_CODE) return escapeHtml(text);
    const lang = language as BundledLanguage;
    this.#highlighter ??= createHighlighter({
      themes: [createCssVariablesTheme({ name: THEME })],
      langs: [],
    });
    const highlighter = await this.#highlighter;
    if (!highlighter.getLoadedLanguages().includes(lang)) await highlighter.loadLanguage(lang);
    const options = { lang, theme: THEME as "none", tokenizeMaxLineLength: LONGEST_LINE };
    return highlighter
      .codeToTokensBase(text, options)
      .map((line) => line.map(tokenHtml).join(""))
      .join("\n");
  }
}

function tokenHtml({ content, color = "", fontStyle = 0 }: ThemedToken): string {
  const kind = KIND_OF_TOKEN.exec(color)?.[1] ?? (fontStyle > 0 && fontStyle & BOLD ? "bold" : undefined);
  const html = escapeHtml(content);
  return kind === undefined || kind === "punctuation" ? html : `<span class="t-${kind}">${html}</span>`;
}
