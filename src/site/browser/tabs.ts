import { make } from "./dom.js";

/** Turns an example's JSON, YAML and Markdown into tabs. Without JavaScript they are shown one below the other. */
export function enableTabs(): void {
  for (const [number, group] of document.querySelectorAll<HTMLElement>(".tabs").entries()) {
    const panels = [...group.querySelectorAll<HTMLElement>(".tab")];
    const tabs = panels.map((panel, index) => {
      const label = panel.querySelector(".tab-label")?.textContent ?? "";
      Object.assign(panel, { id: `site:tab-${number}-${index}`, role: "tabpanel", ariaLabel: label });
      const tab = make("button", { type: "button", role: "tab" }, label);
      tab.setAttribute("aria-controls", panel.id);
      tab.addEventListener("click", () => select(index));
      tab.addEventListener("keydown", (event) => move(event, index));
      return tab;
    });
    const select = (chosen: number): void => {
      for (const [index, tab] of tabs.entries()) {
        Object.assign(tab, { ariaSelected: String(index === chosen), tabIndex: index === chosen ? 0 : -1 });
        panels[index]?.classList.toggle("is-chosen", index === chosen);
      }
    };
    const move = (event: KeyboardEvent, from: number): void => {
      const wanted = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
      if (wanted === undefined) return;
      event.preventDefault();
      const index = (wanted + tabs.length) % tabs.length;
      select(index);
      tabs[index]?.focus();
    };
    group.prepend(make("div", { className: "tab-list", role: "tablist" }, ...tabs));
    select(0);
  }
}
