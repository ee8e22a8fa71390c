import type { Element, ElementContent, Properties, Root, RootContent, Text } from "hast";
import { toHtml } from "hast-util-to-html";

const SPECIAL_CHARACTER = /[&<>"]/g;
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export function element(tagName: string, properties: Properties, children: ElementContent[] = []): Element {
  return { type: "element", tagName, properties, children };
}

export function text(value: string): Text {
  return { type: "text", value };
}

/** Markup of our own making, which is printed as it is. */
export function trusted(html: string): ElementContent {
  return { type: "raw", value: html };
}

/** The elements of these names, in the order of the text. */
export function elementsIn(tree: Root | Element, ...tagNames: string[]): Element[] {
  const found: Element[] = [];
  const search = (node: Root | RootContent): void => {
    if (node.type === "element" && (tagNames.length === 0 || tagNames.includes(node.tagName)))
      found.push(node);
    if ("children" in node) node.children.forEach(search);
  };
  search(tree);
  return found;
}

export function isDeeperThan(node: Root | RootContent, depth: number): boolean {
  return depth < 0 || ("children" in node && node.children.some((child) => isDeeperThan(child, depth - 1)));
}

/** Turns an element into another where it stands, which needs no search for its parent. */
export function become(node: Element, { tagName, properties, children }: Element): void {
  Object.assign(node, { tagName, properties, children });
}

/** The tree must have been sanitised: that leaves no raw node but those from `trusted`. */
export function htmlOf(tree: Root): string {
  return toHtml(tree, { allowDangerousHtml: true });
}

export function escapeHtml(plain: string): string {
  return plain.replace(SPECIAL_CHARACTER, (character) => ENTITIES[character] as string);
}
