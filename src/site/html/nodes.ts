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

/** HTML that Schemark wrote itself. It is printed without escaping. */
export function trustedHtml(html: string): ElementContent {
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

/** Overwrites an element with another, which needs no search for its parent. */
export function replaceInPlace(node: Element, { tagName, properties, children }: Element): void {
  Object.assign(node, { tagName, properties, children });
}

/** The tree must have been sanitised: that leaves no raw node but those from `trustedHtml`. */
export function htmlOf(tree: Root): string {
  return toHtml(tree, { allowDangerousHtml: true });
}

export function escapeHtml(plain: string): string {
  return plain.replace(SPECIAL_CHARACTER, (character) => ENTITIES[character] as string);
}
