/** The element that a layout marks with `data-part`, if it has one. */
export function partOf<Found extends HTMLElement = HTMLElement>(
  within: ParentNode,
  name: string,
): Found | null {
  return within.querySelector<Found>(`[data-part="${name}"]`);
}

/** Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function actionButton(label: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", className: "button", onclick }, label);
}

/** The address of a file in the site's assets. */
export function assetUrl(name: string): string {
  return `${document.documentElement.dataset.assets}${name}`;
}
