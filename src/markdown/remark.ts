import type { Root } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";

/** The tree of a text without a BOM. Ask `parsingHazard` first when the text is a user's. */
export function parseMarkdown(text: string): Root {
  return unified().use(remarkParse).use(remarkGfm).use(remarkFrontmatter, ["yaml", "toml"]).parse(text);
}

/** Prints with the marks that Prettier would choose. */
export function printMarkdown(tree: Root): string {
  return unified()
    .use(remarkStringify, { bullet: "-", emphasis: "_", rule: "-", listItemIndent: "one" })
    .use(remarkGfm)
    .use(remarkFrontmatter, ["yaml", "toml"])
    .stringify(tree);
}
