import type { Finding } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import { codeSpanContent, codeSpansIn } from "../../markdown/syntax/code-spans.js";
import type { PlaygroundKit, PlaygroundResult, WorkerReply } from "../playground/types.js";
import { make, partOf } from "./dom.js";
import { Editor } from "./editor.js";
import { WorkerClient } from "./worker-client.js";

const TYPING_PAUSE_MS = 120;
const MOST_FINDINGS_LISTED = 50;
const CONTEXT_HINT = "Give a context in the box above.";

class Playground {
  readonly #editor: Editor;
  readonly #worker: WorkerClient;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly panel: HTMLElement,
    { samples, ...kit }: PlaygroundKit,
  ) {
    this.#editor = new Editor(this.#part("input"), this.#part("lines"));
    this.#worker = new WorkerClient({ ...kit, samples: [] }, (reply) => this.#show(reply));
    const texts = samples.flatMap(({ name, json, markdown }) => [
      new Option(`${name}, as JSON`, json),
      ...(markdown === undefined ? [] : [new Option(`${name}, as Markdown`, markdown)]),
    ]);
    const menu = this.#part<HTMLSelectElement>("samples");
    menu.append(...texts);
    menu.hidden = texts.length === 0;
    menu.addEventListener("change", () => {
      this.#load(menu.value);
      // Reset the menu, so that choosing the same example again fires another change.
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
    void this.#worker.check({
      text: this.#editor.text,
      context: this.#part<HTMLTextAreaElement>("context").value,
    });
  }

  #show(reply: WorkerReply): void {
    const { result, failure } = this.#editor.text.trim() === "" ? ({} as WorkerReply) : reply;
    const findings = result?.findings ?? [];
    const status = this.#part("verdict");
    status.dataset.state = failure === undefined ? String(result?.ok ?? "") : "false";
    status.replaceChildren(
      ...(result === undefined ? [failure ?? "Waiting for a text."] : summaryOf(result)),
    );
    this.#editor.mark(findings);
    this.#part("findings").replaceChildren(
      ...findings.slice(0, MOST_FINDINGS_LISTED).map((one) => this.#item(one)),
    );
    this.#part("output-name").textContent = result?.form === "Markdown" ? "As JSON" : "As Markdown";
    this.#part("output").textContent = result?.otherForm ?? "";
    this.#part<HTMLButtonElement>("swap").disabled = result?.otherForm === undefined;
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

  #part<Found extends HTMLElement>(name: string): Found {
    return partOf(this.panel, name) as Found;
  }
}

function summaryOf({ ok, form, findings, variant, next }: PlaygroundResult): (Node | string)[] {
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
