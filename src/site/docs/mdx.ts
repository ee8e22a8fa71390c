import type { Nodes, Parent, Root, RootContent } from "mdast";
import type { MdxJsxFlowElement, MdxJsxTextElement } from "mdast-util-mdx-jsx";
import { toString as textOf } from "mdast-util-to-string";

type Component = MdxJsxFlowElement | MdxJsxTextElement;

/** Called for each thing that is left out, such as "The component <Tabs>". */
export type OnOmission = (node: Nodes, what: string) => void;

const HTML_TAG = /^[a-z][a-z\d]*$/;
const CAPTIONS = ["label", "title"];
const MODULE_SYNTAX = /^(import|export) /;

/** Takes out what only an MDX compiler could run. Plain HTML stays, and so does the text inside a component. */
export function dropMdx(parent: Root | Parent, onOmission: OnOmission): void {
  parent.children = (parent.children as RootContent[]).flatMap((node): RootContent[] => {
    if (node.type === "mdxjsEsm") return [];
    if (node.type === "mdxFlowExpression" || node.type === "mdxTextExpression") {
      if (!isComment(node.value.trim())) onOmission(node, "This MDX expression");
      return [];
    }
    if ("children" in node) dropMdx(node, onOmission);
    if (node.type !== "mdxJsxFlowElement" && node.type !== "mdxJsxTextElement") return [node];
    if (HTML_TAG.test(node.name ?? "")) return [asHtml(node)];
    if (node.name !== null) onOmission(node, `The component <${node.name}>`);
    return [...captionOf(node), ...node.children];
  });
}

/** Removes the `import` and `export` lines of invalid MDX that was read as Markdown, where they are paragraphs. */
export function withoutImports(tree: Root): Root {
  const isCode = (node: RootContent): boolean =>
    node.type === "paragraph" && MODULE_SYNTAX.test(textOf(node));
  return { ...tree, children: tree.children.filter((node) => !isCode(node)) };
}

/** Without their labels, the texts of several tabs or cards would run together. */
function captionOf({ type, attributes }: Component): RootContent[] {
  const { value } = attributes.find((one) => "name" in one && CAPTIONS.includes(one.name)) ?? {};
  if (type !== "mdxJsxFlowElement" || typeof value !== "string") return [];
  return [{ type: "paragraph", children: [{ type: "strong", children: [{ type: "text", value }] }] }];
}

function isComment(expression: string): boolean {
  return expression === "" || (expression.startsWith("/*") && expression.endsWith("*/"));
}

function asHtml(node: Component): Component {
  const written = node.attributes.flatMap((attribute) => {
    if (attribute.type !== "mdxJsxAttribute") return [];
    const value = attribute.value ?? true;
    return typeof value === "object" ? [] : [[attribute.name, value] as const];
  });
  // MDX puts a line that holds only a `summary` in a paragraph, where a browser would not find it.
  const children = node.children.flatMap((child): RootContent[] =>
    child.type === "paragraph" && isSummary(child.children[0]) ? child.children : [child],
  );
  const data = { hName: node.name ?? "div", hProperties: Object.fromEntries(written) };
  return { ...node, children, data } as Component;
}

function isSummary(node: RootContent | undefined): boolean {
  return node?.type === "mdxJsxTextElement" && node.name === "summary";
}
