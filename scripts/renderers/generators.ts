/** The least that a site of one generator needs. It builds into `out/`, and fails on a warning where it can. */
export interface SiteGenerator {
  /** From npm. Absent for a program that must be on the path. */
  readonly packages?: readonly string[];
  readonly files: Readonly<Record<string, string>>;
  /** The folder of its pages. */
  readonly docs: string;
  readonly command: readonly [string, ...string[]];
}

const NOT_PAGES = "generated/{examples,templates}/**";

export const GENERATORS: Readonly<Record<string, SiteGenerator>> = {
  docusaurus: {
    packages: [
      "@docusaurus/core@3.10",
      "@docusaurus/preset-classic@3.10",
      "@docusaurus/faster@3.10",
      "react@19",
      "react-dom@19",
    ],
    files: {
      "docusaurus.config.js": `module.exports = {
        title: "Lanterns", url: "https://example.com", baseUrl: "/", future: { v4: true },
        onBrokenAnchors: "throw", onBrokenLinks: "warn",
        presets: [["classic", { blog: false, docs: { routeBasePath: "/", exclude: ["${NOT_PAGES}"] } }]],
      };`,
    },
    docs: "docs",
    command: ["node_modules/.bin/docusaurus", "build", "--out-dir", "out"],
  },
  mkdocs: {
    files: {
      "mkdocs.yml": `site_name: Lanterns\nsite_dir: out\nvalidation: { anchors: warn }\nexclude_docs: |\n  generated/examples/\n  generated/templates/\n`,
    },
    docs: "docs",
    command: ["mkdocs", "build", "--strict"],
  },
  vitepress: {
    packages: ["vitepress@1"],
    files: {
      "docs/.vitepress/config.mjs": `export default { outDir: "../out", srcExclude: ["${NOT_PAGES}"] };`,
    },
    docs: "docs",
    command: ["node_modules/.bin/vitepress", "build", "docs"],
  },
  starlight: {
    packages: ["astro@5", "@astrojs/starlight@0.36"],
    files: {
      "astro.config.mjs": `import starlight from "@astrojs/starlight";
        export default { outDir: "out", integrations: [starlight({ title: "Lanterns", pagefind: false })] };`,
      "src/content.config.mjs": `import { defineCollection } from "astro:content";
        import { docsSchema } from "@astrojs/starlight/schema";
        import { glob } from "astro/loaders";
        const loader = glob({ base: "src/content/docs", pattern: ["**/*.md", "!${NOT_PAGES}"] });
        export const collections = { docs: defineCollection({ loader, schema: docsSchema() }) };`,
    },
    docs: "src/content/docs",
    command: ["node_modules/.bin/astro", "build"],
  },
  hugo: {
    files: {
      "hugo.toml": `publishDir = "out"\ndisableKinds = ["home", "section", "taxonomy", "term"]\nignoreFiles = ["generated/(examples|templates|types)/", "manifest.json"]\n`,
      "layouts/_default/single.html": "<h1>{{ .Title }}</h1>{{ .Content }}",
    },
    docs: "content",
    command: ["hugo", "--panicOnWarning"],
  },
};
