import { partOf } from "./dom.js";
import { recallValue, rememberValue } from "./storage.js";

const FOCUSABLE = ":is(a[href], button, summary, [tabindex]):not(dialog *, .findings *)";

/** After Back, the menu that led away is closed, and the keyboard is where it was. */
export function prepareForGoingBack(): void {
  const key = `focus-${location.pathname}`;
  const stops = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(FOCUSABLE)];
  const sidebar = partOf(document, "sidebar");
  sidebar?.addEventListener("click", ({ target }) => {
    if ((target as Element).closest("a") && sidebar.matches(":popover-open")) sidebar.hidePopover();
  });
  // A browser may drop the focus before `pagehide`, so it is noted as it moves.
  let focused: HTMLElement | undefined;
  document.addEventListener("focusin", ({ target }) => {
    focused = target instanceof HTMLElement && target.matches(":focus-visible") ? target : undefined;
  });
  addEventListener("pagehide", () => {
    if (sidebar?.matches(":popover-open")) sidebar.hidePopover();
    rememberValue(key, focused && stops().indexOf(focused));
  });
  addEventListener("pageshow", ({ persisted }) => {
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (!persisted && visit?.type !== "back_forward") return;
    const place = persisted ? focused : stops()[recallValue<number>(key) ?? -1];
    place?.focus({ preventScroll: true });
  });
}
