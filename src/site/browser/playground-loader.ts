import { actionButton, assetUrl, make, partOf } from "./dom.js";

/** Loads the playground's script when the reader opens it, or follows a link to it. */
export function loadPlaygroundWhenOpened(): void {
  const playground = partOf<HTMLDetailsElement>(document, "playground");
  if (playground === null) return;
  const link = partOf<HTMLAnchorElement>(document, "open-playground");
  const openIfLinked = (): void => {
    if (location.hash === (link?.hash ?? "#playground")) playground.open = true;
  };
  link?.addEventListener("click", () => {
    playground.open = true;
  });
  addEventListener("hashchange", openIfLinked);
  openIfLinked();
  if (playground.open) load(playground);
  else playground.addEventListener("toggle", () => load(playground), { once: true });
}

function load(playground: HTMLElement): void {
  const status = partOf(playground, "verdict");
  status?.replaceChildren("Loading…");
  const onerror = (): void =>
    status?.replaceChildren(
      "The playground could not be loaded.",
      actionButton("Try again", () => load(playground)),
    );
  document.head.append(make("script", { src: assetUrl("playground.js"), onerror }));
}
