import { decoded } from "../../basics/paths.js";
import { partOf } from "./dom.js";

/** A heading counts as reached when it is this near the top of the window, in pixels. */
const REACHED = 140;

/** Marks the section being read in the outline. */
export function followOutline(): void {
  const folded = partOf<HTMLDetailsElement>(document, "folded-outline");
  folded?.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement) folded.open = false;
  });

  const outline = partOf(document, "outline");
  if (outline === null) return;
  const entries = [...outline.querySelectorAll("a")].map((link) => ({
    link,
    heading: document.getElementById(decoded(link.hash.slice(1))),
  }));
  let current: HTMLAnchorElement | undefined;
  const update = (): void => {
    const reached = entries.findLast(
      ({ heading }) => (heading?.getBoundingClientRect().top ?? Infinity) < REACHED,
    )?.link;
    if (reached === current) return;
    current?.removeAttribute("aria-current");
    current = reached;
    if (current === undefined) return;
    current.setAttribute("aria-current", "location");
    outline.scrollTop = current.offsetTop - outline.clientHeight / 2;
  };
  addEventListener("scroll", update, { passive: true });
  update();
}
