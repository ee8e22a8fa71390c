import type { Nodes, Parent, Root, RootContent } from "mdast";
import type { MdxJsxFlowElement, MdxJsxTextElement } from "mdast-util-mdx-jsx";

type Component = MdxJsxFlowElement | MdxJsxTextElement;

/** Told of each thing that is left out, such as "The component <Tabs>". */
export type OnOmission = (node: Nodes, what: string) => void;

const HTML_TAG = /^[a-z][a-z\d]*$/;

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
    return node.children;
  });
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
