import type { Element, Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { type Code, codeHtml } from "./highlight.js";
import { become, element, elementsIn, trusted } from "./nodes.js";

const LANGUAGE = /^[^\s,{]*/;
const LANGUAGE_CLASS = /^language-/;
const TITLE_OPTION = /\btitle=(?:"([^"]*)"|'([^']*)'|([^\s,]+))/;
const FINAL_LINE_END = /\n$/;
/** A longer cell keeps a readable width, and the table scrolls instead. */
const LONGEST_NARROW_CELL = 60;
const LONGEST_UNBROKEN_CODE = 36;

/** Colours the code, lets wide tables scroll, and names what a screen reader would pass over. */
export async function dressBlocks(tree: Root): Promise<void> {
  for (const table of elementsIn(tree, "table")) dressTable(table);
  for (const { properties } of elementsIn(tree, "input"))
    properties.ariaLabel = properties.checked ? "Done" : "Not done";
  for (const pre of elementsIn(tree, "pre")) {
    become(pre, element("div", { id: pre.properties.id }, [trusted(await codeHtml(codeIn(pre)))]));
  }
}

function dressTable(table: Element): void {
  for (const node of elementsIn(table, "th", "td", "code")) {
    const { length } = textOf(node);
    if (node.tagName === "th" && node.children.length === 0) node.tagName = "td";
    if (node.tagName === "td" && length > LONGEST_NARROW_CELL) node.properties.className = ["wordy"];
    if (node.tagName === "code" && length <= LONGEST_UNBROKEN_CODE)
      node.properties.className ??= ["unbroken"];
  }
  become(table, element("div", { className: ["table"], tabIndex: 0 }, [{ ...table }]));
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
