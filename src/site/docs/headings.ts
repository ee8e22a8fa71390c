import GithubSlugger from "github-slugger";
import type { Element, Root } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { fragmentOf } from "../addresses.js";
import { element, elementsIn } from "../html/nodes.js";
import { singleSpaced } from "../summary.js";
import type { OutlineHeading } from "../types.js";

const OWN_ID = /\{#([^\s{}]+)\}\s*$/;

export function headingsIn(tree: Root): Element[] {
  // The footnotes have a heading that is only for screen readers.
  return elementsIn(tree, "h1", "h2", "h3", "h4", "h5", "h6").filter(
    ({ properties }) => properties.id !== "footnote-label",
  );
}

export function wordsOf(node: Element): string {
  return singleSpaced(textOf(node));
}

/** Gives each heading the id that it has on GitHub, or the `{#id}` that it ends with. Returns all the page's ids. */
export function assignIds(tree: Root): Set<string> {
  const slugger = new GithubSlugger();
  for (const heading of headingsIn(tree)) {
    heading.properties.id ??=
      takeOwnId(heading) ?? (slugger.slug(textOf(heading)) || slugger.slug("section"));
  }
  const ids = new Set<string>();
  for (const { properties } of elementsIn(tree)) {
    if (properties.id === undefined) continue;
    const id = String(properties.id);
    if (ids.has(id)) properties.id = undefined;
    ids.add(id);
  }
  return ids;
}

/** The two highest levels of heading under the title. */
export function outlineOf(tree: Root): OutlineHeading[] {
  const all = headingsIn(tree);
  const title = all.find(({ tagName }) => tagName === "h1");
  const headings = all.filter((heading) => heading !== title && heading.properties.id && wordsOf(heading));
  const [top, next] = [...new Set(headings.map(({ tagName }) => tagName))].sort();
  return headings
    .filter(({ tagName }) => tagName === top || tagName === next)
    .map((heading) => ({
      id: String(heading.properties.id),
      text: wordsOf(heading),
      isNested: heading.tagName !== top,
    }));
}

export function addPermalinks(tree: Root): void {
  for (const heading of headingsIn(tree)) {
    const { id } = heading.properties;
    if (heading.tagName === "h1" || id === undefined) continue;
    const link = {
      className: ["permalink"],
      href: fragmentOf(String(id)),
      ariaLabel: "Link to this section",
    };
    heading.children.push(element("a", link));
  }
}

function takeOwnId({ children }: Element): string | undefined {
  const last = children.at(-1);
  if (last?.type !== "text") return undefined;
  const match = OWN_ID.exec(last.value);
  if (match !== null) last.value = last.value.slice(0, match.index).trimEnd();
  return match?.[1];
}
