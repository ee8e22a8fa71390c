import type { Element, Root } from "hast";
import type { Fault } from "../../findings/finding.js";
import type { Links } from "../links.js";
import { roomFor } from "./image-size.js";
import { element, elementsIn, replaceInPlace, text } from "./nodes.js";

export interface RelinkOptions {
  readonly links: Links;
  /** The file in which the addresses were written. */
  readonly from: string;
  report(node: Element, url: string, fault: Fault): void;
}

/** Gives every link and image its address in the site. A broken link becomes plain text. */
export function relink(tree: Root, relinking: RelinkOptions): void {
  const anchors = elementsIn(tree, "a");
  const linked = new Set(anchors.flatMap((anchor) => elementsIn(anchor, "img")));
  for (const anchor of anchors) relinkAnchor(anchor, relinking);
  for (const source of elementsIn(tree, "source")) relinkSource(source, relinking);
  for (const image of elementsIn(tree, "img")) relinkImage(image, linked.has(image), relinking);
}

function relinkAnchor(node: Element, { links, from, report }: RelinkOptions): void {
  const url = node.properties.href;
  if (typeof url === "string") {
    const { href, fault } = links.link(url, from);
    if (fault !== undefined) report(node, url, fault);
    node.properties.href = href;
  }
  if (node.properties.href === undefined)
    replaceInPlace(node, element("span", { id: node.properties.id }, node.children));
}

function relinkImage(node: Element, isInLink: boolean, { links, from, report }: RelinkOptions): void {
  const url = String(node.properties.src ?? "");
  const alt = String(node.properties.alt ?? "");
  const { href, fault, isRemote, size } = links.image(url, from);
  if (fault !== undefined) report(node, url, fault);
  if (href !== undefined && !isRemote) {
    const room = roomFor(size, node.properties);
    // An image with no room kept for it must load at once, or it would push the text away later.
    Object.assign(node.properties, { src: href, alt }, room && { ...room, loading: "lazy" });
    return;
  }
  // The site loads nothing from other hosts, so a remote image becomes a link.
  const properties = { id: node.properties.id, className: ["absent-image"] };
  const label = [text(alt || "Image")];
  const isLink = href !== undefined && !isInLink;
  replaceInPlace(
    node,
    isLink ? element("a", { ...properties, href }, label) : element("span", properties, label),
  );
}

function relinkSource(node: Element, { links, from, report }: RelinkOptions): void {
  const candidates = String(node.properties.srcSet ?? "")
    .split(",")
    .flatMap((candidate) => {
      const [url = "", ...descriptors] = candidate.trim().split(/\s+/);
      if (url === "") return [];
      const { href, fault, isRemote } = links.image(url, from);
      if (fault !== undefined) report(node, url, fault);
      return href === undefined || isRemote ? [] : [href, ...descriptors].join(" ");
    });
  node.properties.srcSet = candidates.join(", ") || undefined;
}
