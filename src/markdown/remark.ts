import type { Root } from "mdast";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";

/** The tree of a text without a BOM. For a user's text, call `parsingHazard` first. */
export function parseMarkdown(text: string): Root {
  return unified().use(remarkParse).use(remarkGfm).use(remarkFrontmatter, ["yaml", "toml"]).parse(text);
}

/** Like `parseMarkdown`, but every node has a position. GFM's last pass, which finds bare links, is left out for that. */
export function parseWithPositions(text: string): Root {
  const processor = unified()
    .use(remarkParse)
    .use(remarkGfm)
    .use(remarkFrontmatter, ["yaml", "toml"])
    .freeze();
  const extensions = processor.data("fromMarkdownExtensions") ?? [];
  const withoutTransforms = extensions.flat().map((extension) => ({ ...extension, transforms: [] }));
  extensions.splice(0, extensions.length, ...withoutTransforms);
  return processor.parse(text);
}

const BLOCK_CONSTRUCTS = [
  "blockQuote",
  "codeFenced",
  "codeIndented",
  "definition",
  "headingAtx",
  "htmlFlow",
  "list",
  "setextUnderline",
  "thematicBreak",
];
let inlineParser: { parse(text: string): Root } | undefined;

/** The tree of a cell or a paragraph, in which `- a` and `# b` are only text. GFM is left out, since it is slow. */
export function parseInline(text: string): Root {
  inlineParser ??= unified()
    .use(remarkParse)
    .data("micromarkExtensions", [{ disable: { null: BLOCK_CONSTRUCTS } }])
    .freeze();
  return inlineParser.parse(text);
}

/** Prints with the marks that Prettier would choose, and links in the form that MDX reads too. */
export function printMarkdown(tree: Root): string {
  return unified()
    .use(remarkStringify, {
      bullet: "-",
      emphasis: "_",
      rule: "-",
      listItemIndent: "one",
      resourceLink: true,
    })
    .use(remarkGfm)
    .use(remarkFrontmatter, ["yaml", "toml"])
    .stringify(tree);
}
