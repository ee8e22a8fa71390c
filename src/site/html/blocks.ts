import type { Element, Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import type { Code, CodeBlocks } from "./highlight.js";
import { become, element, elementsIn, trusted } from "./nodes.js";

const LANGUAGE = /^[^\s,{]*/;
const LANGUAGE_CLASS = /^language-/;
const TITLE_OPTION = /\btitle=(?:"([^"]*)"|'([^']*)'|([^\s,]+))/;
const FINAL_LINE_END = /\n$/;
/** A longer cell keeps a readable width, and the table scrolls instead. */
const LONGEST_NARROW_CELL = 60;

/** Colours the code, lets wide tables scroll, and names what a screen reader would pass over. */
export async function dressBlocks(tree: Root, codeBlocks: CodeBlocks): Promise<void> {
  for (const node of elementsIn(tree, "pre", "table", "th", "td", "input")) {
    if (node.tagName === "pre") {
      const html = await codeBlocks.html(codeIn(node));
      become(node, element("div", { id: node.properties.id }, [trusted(html)]));
    } else if (node.tagName === "table") {
      become(node, element("div", { className: ["table"], tabIndex: 0 }, [{ ...node }]));
    } else if (node.tagName === "input") {
      node.properties.ariaLabel = node.properties.checked ? "Done" : "Not done";
    } else if (node.children.length === 0) {
      node.tagName = "td";
    } else if (node.tagName === "td" && textOf(node).length > LONGEST_NARROW_CELL) {
      node.properties.className = ["wordy"];
    }
  }
}

function codeIn(pre: Element): Code {
  const { className, dataInfo } = elementsIn(pre, "code")[0]?.properties ?? {};
  const info = String(dataInfo ?? String(className ?? "").replace(LANGUAGE_CLASS, ""));
  const [, doubleQuoted, singleQuoted, bare] = TITLE_OPTION.exec(info) ?? [];
  return {
    text: textOf(pre).replace(FINAL_LINE_END, ""),
    language: LANGUAGE.exec(info)?.[0] ?? "",
    title: doubleQuoted ?? singleQuoted ?? bare,
  };
}
