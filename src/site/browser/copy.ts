import { make } from "./dom.js";

const CONFIRMATION_MS = 1500;

export function addCopyButtons(): void {
  for (const block of document.querySelectorAll(".code")) {
    const pre = block.querySelector("pre");
    if (pre === null) continue;
    const status = make("span", { className: "copy-status", role: "status" });
    const button = make("button", {
      type: "button",
      className: "copy",
      ariaLabel: "Copy the code",
      title: "Copy",
    });
    button.addEventListener("click", async () => {
      status.textContent = await copy(pre);
      setTimeout(() => status.replaceChildren(), CONFIRMATION_MS);
    });
    block.append(button, status);
  }
}

/** A page that is not served securely has no clipboard, but can still select the code. */
async function copy(pre: HTMLElement): Promise<string> {
  const text = pre.dataset.commands ?? pre.textContent ?? "";
  if (text === "") return "Nothing to copy";
  try {
    await navigator.clipboard.writeText(text);
    return "Copied";
  } catch {
    getSelection()?.selectAllChildren(pre);
    return "Selected";
  }
}
