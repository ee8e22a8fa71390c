import type { Finding } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import { codeSpanContent, codeSpansIn } from "../../markdown/syntax/code-spans.js";
import type { Kit, Reply, Verdict } from "../playground/types.js";
import { Checker } from "./checker.js";
import { make, partOf } from "./dom.js";
import { Editor } from "./editor.js";

const TYPING_PAUSE_MS = 120;
const MOST_FINDINGS_LISTED = 50;
const CONTEXT_HINT = "Give a context in the box above.";

class Playground {
  readonly #editor: Editor;
  readonly #checker: Checker;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly panel: HTMLElement,
    { samples, ...kit }: Kit,
  ) {
    this.#editor = new Editor(this.#part("input"), this.#part("lines"));
    this.#checker = new Checker({ ...kit, samples: [] }, (reply) => this.#show(reply));
    const texts = samples.flatMap(({ name, json, markdown }) => [
      new Option(`${name}, as JSON`, json),
      ...(markdown === undefined ? [] : [new Option(`${name}, as Markdown`, markdown)]),
    ]);
    const menu = this.#part<HTMLSelectElement>("samples");
    menu.append(...texts);
    menu.hidden = texts.length === 0;
    menu.addEventListener("change", () => {
      this.#load(menu.value);
      // Back at its prompt, the menu can load the same example again.
      menu.selectedIndex = 0;
    });
    this.#part("context-field").hidden = !kit.usesContext;
    this.#part("swap").addEventListener("click", () => this.#load(this.#part("output").textContent ?? ""));
    for (const name of ["input", "context"]) {
      this.#part(name).addEventListener("input", () => {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#check(), TYPING_PAUSE_MS);
      });
    }
    // What was pasted while this script loaded is kept.
    this.#load(this.#editor.text || (samples[0]?.json ?? ""));
  }

  #load(text: string): void {
    this.#editor.text = text;
    this.#check();
  }

  #check(): void {
    void this.#checker.check({
      text: this.#editor.text,
      context: this.#part<HTMLTextAreaElement>("context").value,
    });
  }

  #show(reply: Reply): void {
    const { verdict, failure } = this.#editor.text.trim() === "" ? ({} as Reply) : reply;
    const findings = verdict?.findings ?? [];
    const status = this.#part("verdict");
    status.dataset.state = failure === undefined ? String(verdict?.ok ?? "") : "false";
    status.replaceChildren(
      ...(verdict === undefined ? [failure ?? "Waiting for a text."] : summaryOf(verdict)),
    );
    this.#editor.mark(findings);
    this.#part("findings").replaceChildren(
      ...findings.slice(0, MOST_FINDINGS_LISTED).map((one) => this.#item(one)),
    );
    this.#part("output-name").textContent = verdict?.form === "Markdown" ? "As JSON" : "As Markdown";
    this.#part("output").textContent = verdict?.otherForm ?? "";
    this.#part<HTMLButtonElement>("swap").disabled = verdict?.otherForm === undefined;
  }

  #item(finding: Finding): HTMLElement {
    const { line, column, severity, code, message, hint } = finding;
    const place = make("button", { type: "button", hidden: line === undefined }, `Line ${line}:${column}`);
    place.addEventListener("click", () => this.#editor.select(finding));
    const head = make("p", { className: "finding-head" }, place, make("span", {}, `${severity} · ${code}`));
    const remedy = make(
      "p",
      { className: "finding-hint" },
      ...withCode(hint.includes("--context") ? CONTEXT_HINT : hint),
    );
    return make("li", { className: severity }, head, make("p", {}, ...withCode(message)), remedy);
  }

  #part<Part extends HTMLElement>(name: string): Part {
    return partOf(this.panel, name) as Part;
  }
}

function summaryOf({ ok, form, findings, variant, next }: Verdict): (Node | string)[] {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const fact = (label: string, value: string | undefined): Node[] =>
    value === undefined ? [] : [make("span", {}, `${label} `, make("code", {}, value))];
  const headline = ok ? `Valid ${form}` : `${counted(errors, "error")} in this ${form}`;
  return [make("strong", {}, headline), ...fact("Variant", variant), ...fact("Next step", next)];
}

function withCode(sentence: string): (Node | string)[] {
  const pieces: (Node | string)[] = [];
  let done = 0;
  for (const { start, end } of codeSpansIn(sentence, "literal")) {
    pieces.push(sentence.slice(done, start), make("code", {}, codeSpanContent(sentence.slice(start, end))));
    done = end;
  }
  return [...pieces, sentence.slice(done)];
}

async function start(panel: HTMLElement): Promise<void> {
  try {
    new Playground(panel, await (await fetch(panel.dataset.kit ?? "")).json());
  } catch {
    partOf(panel, "verdict")?.replaceChildren("The playground could not be loaded.");
  }
}

void start(partOf(document, "playground") as HTMLElement);
