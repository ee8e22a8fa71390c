import type { Element, ElementContent, Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { capitalised } from "../../findings/wording.js";
import { element, elementsIn, replaceInPlace, text } from "../html/nodes.js";

const ALERT_HEAD = /^\[!([a-z][\w-]*)\][ \t]*/i;

/** GitHub's five kinds, each with the names that other tools have for it. Any other name is a note. */
const STYLES: Readonly<Record<string, readonly string[]>> = {
  tip: ["tip", "hint", "success", "check"],
  important: ["important", "example"],
  warning: ["warning", "attention"],
  caution: ["caution", "danger", "error", "failure", "bug"],
};

/** Turns each quote that opens with `[!NOTE]` or the like into an alert. */
export function markAlerts(tree: Root): void {
  for (const quote of elementsIn(tree, "blockquote")) {
    const first = quote.children.find((child) => child.type === "element");
    const opening = first?.tagName === "p" ? first.children[0] : undefined;
    if (first === undefined || opening?.type !== "text") continue;
    const [head, name] = ALERT_HEAD.exec(opening.value) ?? [];
    if (head === undefined || name === undefined) continue;
    opening.value = opening.value.slice(head.length);
    const kind = name.toLowerCase();
    const style = Object.keys(STYLES).find((key) => STYLES[key]?.includes(kind)) ?? "note";
    const title = element("p", { className: ["alert-title"] }, takeFirstLine(first));
    if (textOf(title).trim() === "") title.children = [text(capitalised(kind))];
    const body = quote.children.filter((child) => child !== first || first.children.length > 0);
    replaceInPlace(
      quote,
      element("div", { className: ["alert", `alert-${style}`], role: "note" }, [title, ...body]),
    );
  }
}

function takeFirstLine(paragraph: Element): ElementContent[] {
  const { children } = paragraph;
  const index = children.findIndex((child) => child.type === "text" && child.value.includes("\n"));
  const broken = children[index];
  if (broken?.type !== "text") return children.splice(0);
  const end = broken.value.indexOf("\n");
  const line = [...children.splice(0, index), text(broken.value.slice(0, end))];
  broken.value = broken.value.slice(end + 1);
  return line;
}
