import { addCopyButtons } from "./copy.js";
import { prepareForGoingBack } from "./going-back.js";
import { followOutline } from "./outline.js";
import { loadPlaygroundWhenOpened } from "./playground-loader.js";
import { enableSearch } from "./search.js";
import { finishLanding } from "./search-landing.js";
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
  prepareForGoingBack();
  finishLanding();
});
