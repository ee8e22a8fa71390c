import { partOf } from "./dom.js";
import { recall, remember } from "./storage.js";

/** Keeps the sidebar where it was scrolled to from page to page, unless that would hide the current page. */
export function keepSidebarPlace(): void {
  const sidebar = partOf(document, "sidebar");
  if (sidebar === null) return;
  const revealCurrent = (): void => {
    const link = sidebar.querySelector("[aria-current]")?.getBoundingClientRect();
    const frame = sidebar.getBoundingClientRect();
    if (link !== undefined && (link.top < frame.top || link.bottom > frame.bottom))
      sidebar.scrollTop += link.top - frame.top - frame.height / 2;
  };
  sidebar.scrollTop = Number(recall("sessionStorage", "sidebar"));
  revealCurrent();
  sidebar.addEventListener("toggle", revealCurrent);
  addEventListener("pagehide", () => remember("sessionStorage", "sidebar", String(sidebar.scrollTop)));
}
