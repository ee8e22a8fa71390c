import { addCopyButtons } from "./copy.js";
import { assetUrl, make, partOf } from "./dom.js";
import { followOutline } from "./outline.js";
import { enableSearch } from "./search.js";
import { keepSidebarPlace } from "./sidebar.js";
import { enableTabs } from "./tabs.js";
import { applySavedTheme, enableThemeSwitch } from "./theme.js";

// This much runs before the page is drawn, so that nothing flashes or jumps.
document.documentElement.classList.add("scripted");
applySavedTheme();

document.addEventListener("DOMContentLoaded", () => {
  enableThemeSwitch();
  keepSidebarPlace();
  enableSearch();
  enableTabs();
  addCopyButtons();
  followOutline();
  loadPlaygroundWhenOpened();
});

function loadPlaygroundWhenOpened(): void {
  const playground = partOf<HTMLDetailsElement>(document, "playground");
  if (playground === null) return;
  const load = (): void => document.head.append(make("script", { src: assetUrl("playground.js") }));
  if (playground.open) load();
  else playground.addEventListener("toggle", load, { once: true });
  partOf(document, "open-playground")?.addEventListener("click", () => {
    playground.open = true;
  });
}
