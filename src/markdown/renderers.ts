import type { SchemarkConfig } from "../../generated/types/schemark-config.js";

export type RendererName = NonNullable<SchemarkConfig["renderer"]>;

/** How a site generator's Markdown differs from GitHub's. A key that is absent means that it does not. */
export interface MarkdownRenderer {
  /** An HTML comment breaks its build or causes a warning, so new markers are link comments. */
  readonly refusesComments?: true;
  /** It drops HTML, such as the `<br />` in a table's cell. */
  readonly dropsHtml?: true;
  /** It knows fewer backslash escapes: `\<` shows its backslash, and so does `\|` in a cell's code. */
  readonly hasFewEscapes?: true;
  /** What it evaluates even in code: Vue's `{{ name }}`, or Hugo's shortcode `{{< name >}}`. */
  readonly evaluates?: "vue" | "shortcodes";
  /** It makes another anchor than GitHub of a heading such as `a.b` or `2 Fees`. */
  readonly hasOwnAnchors?: true;
  /** A page's title is plain text in its front matter. */
  readonly wantsTitle?: true;
  /** It does not turn a link to `b.md` into the address of that page, which is `../b/`. */
  readonly wantsPageAddresses?: true;
  /** The folders whose files it serves from the site's root. Absent if a link from the root starts at the project's. */
  readonly staticFolders?: readonly string[];
}

export const RENDERERS: Readonly<Record<RendererName, MarkdownRenderer>> = {
  github: {},
  docusaurus: { refusesComments: true, wantsTitle: true, staticFolders: ["static"] },
  mkdocs: { hasFewEscapes: true, hasOwnAnchors: true, staticFolders: [] },
  vitepress: { evaluates: "vue", hasOwnAnchors: true, staticFolders: ["public"] },
  starlight: { wantsTitle: true, wantsPageAddresses: true, staticFolders: ["public"] },
  hugo: {
    refusesComments: true,
    dropsHtml: true,
    evaluates: "shortcodes",
    wantsTitle: true,
    wantsPageAddresses: true,
    staticFolders: ["static"],
  },
};
