import { partOf } from "./dom.js";
import { recall, remember } from "./storage.js";

export function applySavedTheme(): void {
  const saved = recall("localStorage", "theme");
  if (saved !== null) document.documentElement.dataset.theme = saved;
}

/** Until the reader chooses, the theme follows the system's. */
export function enableThemeSwitch(): void {
  const button = partOf(document, "theme");
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean => (dataset.theme === undefined ? system.matches : dataset.theme === "dark");
  const show = (): void => button?.setAttribute("aria-pressed", String(isDark()));
  button?.addEventListener("click", () => {
    dataset.theme = isDark() ? "light" : "dark";
    remember("localStorage", "theme", dataset.theme);
    show();
  });
  // A page that comes back from the browser's cache has missed any choice made since.
  addEventListener("pageshow", () => {
    applySavedTheme();
    show();
  });
  system.addEventListener("change", show);
  show();
}
