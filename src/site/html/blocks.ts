import type { Element, Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { type CodeBlock, codeHtml } from "./highlight.js";
import { element, elementsIn, replaceInPlace, trustedHtml } from "./nodes.js";

const LANGUAGE = /^[^\s,{]*/;
const LANGUAGE_CLASS = /^language-/;
const TITLE_OPTION = /\btitle=(?:"([^"]*)"|'([^']*)'|([^\s,]+))/;
const FINAL_LINE_END = /\n$/;
/** A cell with more characters than this gets a minimum width, so the table scrolls and does not squeeze it. */
const LONGEST_NARROW_CELL = 60;
const LONGEST_UNBROKEN_CODE = 36;

/** Colours the code, lets wide tables scroll, and labels checkboxes for screen readers. */
export async function styleBlocks(tree: Root): Promise<void> {
  for (const table of elementsIn(tree, "table")) styleTable(table);
  for (const { properties } of elementsIn(tree, "input"))
    properties.ariaLabel = properties.checked ? "Done" : "Not done";
  for (const pre of elementsIn(tree, "pre")) {
    replaceInPlace(
      pre,
      element("div", { id: pre.properties.id }, [trustedHtml(await codeHtml(codeIn(pre)))]),
    );
  }
}

function styleTable(table: Element): void {
  for (const node of elementsIn(table, "th", "td", "code")) {
    const { length } = textOf(node);
    if (node.tagName === "th" && node.children.length === 0) node.tagName = "td";
    if (node.tagName === "td" && length > LONGEST_NARROW_CELL) node.properties.className = ["wordy"];
    if (node.tagName === "code" && length <= LONGEST_UNBROKEN_CODE)
      node.properties.className ??= ["unbroken"];
  }
  replaceInPlace(table, element("div", { className: ["table"], tabIndex: 0 }, [{ ...table }]));
}

function codeIn(pre: Element): CodeBlock {
  const { className, dataInfo } = elementsIn(pre, "code")[0]?.properties ?? {};
  const info = String(dataInfo ?? String(className ?? "").replace(LANGUAGE_CLASS, ""));
  const [, doubleQuoted, singleQuoted, bare] = TITLE_OPTION.exec(info) ?? [];
  return {
    text: textOf(pre).replace(FINAL_LINE_END, ""),
    language: LANGUAGE.exec(info)?.[0] ?? "",
    title: doubleQuoted ?? singleQuoted ?? bare,
  };
}
