import type { InputFormat, PlaygroundKit, WorkerReply } from "../playground/types.js";
import { actionButton, make, partOf } from "./dom.js";
import { Editor } from "./editor.js";
import { asksForContext, findingItems, summaryOf } from "./playground-results.js";
import { recallValue, rememberValue } from "./storage.js";
import { WorkerClient } from "./worker-client.js";

const TYPING_PAUSE_MS = 120;
/** A quicker check shows no "Checking…", which would flicker at every key. */
const NOTICEABLE_MS = 300;

/** What a reload keeps. It lasts as long as the browser's tab. */
interface KeptWork {
  readonly text: string;
  readonly context: string;
  readonly form: string;
  readonly isOwnText: boolean;
  readonly replaced: string | undefined;
}

class Playground {
  readonly #editor: Editor;
  readonly #worker: WorkerClient;
  readonly #storageKey: string;
  /** Whether the reader typed or pasted the text. */
  #isOwnText = false;
  /** The reader's last text that an example or a conversion took the place of. */
  #replaced: string | undefined;
  #typingTimer: ReturnType<typeof setTimeout> | undefined;
  #checkingTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly panel: HTMLElement,
    { samples, ...kit }: PlaygroundKit,
  ) {
    this.#storageKey = `playground-${panel.dataset.kit}`;
    this.#editor = new Editor(this.#part("input"), this.#part("lines"));
    this.#worker = new WorkerClient(
      { ...kit, samples: [] },
      { onReply: (reply) => this.#show(reply), onSlow: () => this.#offerToStop() },
    );
    this.#fillMenu(samples);
    this.#listen();
    this.#resume(samples[0]?.json ?? "");
    this.#part("context-field").hidden = !kit.usesContext && this.#field("context").value === "";
    this.#check();
  }

  #fillMenu(samples: PlaygroundKit["samples"]): void {
    const texts = samples.flatMap(({ name, json, markdown }) => [
      new Option(`${name}, as JSON`, json),
      ...(markdown === undefined ? [] : [new Option(`${name}, as Markdown`, markdown)]),
    ]);
    const menu = this.#part<HTMLSelectElement>("samples");
    menu.append(...texts);
    menu.hidden = texts.length === 0;
    menu.addEventListener("change", () => this.#replace(menu.value));
  }

  #listen(): void {
    // With no example chosen, choosing the last one again is a change.
    const leaveExample = (isOwnText: boolean): void => {
      this.#isOwnText = isOwnText;
      this.#part<HTMLSelectElement>("samples").selectedIndex = 0;
    };
    this.#part("input").addEventListener("input", () => leaveExample(true));
    this.#part("swap").addEventListener("click", () => {
      this.#replace(this.#part("output").textContent ?? "");
      leaveExample(false);
    });
    this.#part("restore").addEventListener("click", () => {
      const text = this.#replaced ?? "";
      this.#replaced = undefined;
      this.#replace(text);
      leaveExample(true);
      this.#keep();
      this.#part("input").focus();
    });
    for (const name of ["input", "context", "form"]) {
      this.#part(name).addEventListener("input", () => {
        this.#keep();
        clearTimeout(this.#typingTimer);
        this.#typingTimer = setTimeout(() => this.#check(), TYPING_PAUSE_MS);
      });
    }
  }

  #resume(example: string): void {
    const kept = recallValue<KeptWork>(this.#storageKey);
    // What was pasted while this script loaded comes first.
    const pasted = this.#editor.text;
    this.#editor.text = pasted || (kept?.text ?? example);
    this.#isOwnText = pasted !== "" || kept?.isOwnText === true;
    const isDisplaced = kept?.isOwnText && kept.text !== this.#editor.text;
    this.#replaced = isDisplaced ? kept.text : kept?.replaced;
    this.#field("context").value = kept?.context ?? "";
    this.#field("form").value = kept?.form ?? "";
    this.#keep();
  }

  #replace(text: string): void {
    if (this.#isOwnText && this.#editor.text.trim() !== "") this.#replaced = this.#editor.text;
    this.#isOwnText = false;
    this.#editor.text = text;
    this.#field("form").value = "";
    this.#keep();
    this.#check();
  }

  #keep(): void {
    this.#part("restore").hidden = this.#replaced === undefined;
    rememberValue(this.#storageKey, {
      text: this.#editor.text,
      context: this.#field("context").value,
      form: this.#field("form").value,
      isOwnText: this.#isOwnText,
      replaced: this.#replaced,
    } satisfies KeptWork);
  }

  #check(): void {
    clearTimeout(this.#checkingTimer);
    this.#checkingTimer = setTimeout(() => this.#say("", "Checking…"), NOTICEABLE_MS);
    this.#worker.check({
      text: this.#editor.text,
      context: this.#field("context").value,
      form: (this.#field("form").value || undefined) as InputFormat | undefined,
    });
  }

  #offerToStop(): void {
    const stop = actionButton("Stop", () => {
      this.#worker.stop();
      this.#show({ failure: "The check was stopped, so there is no verdict." });
    });
    this.#say("", "Still checking…", stop);
  }

  #show(reply: WorkerReply): void {
    const result = this.#editor.text.trim() === "" ? undefined : reply.result;
    const findings = result?.findings ?? [];
    if (reply.failure !== undefined)
      this.#say(
        "",
        reply.failure,
        actionButton("Try again", () => this.#check()),
      );
    else if (result === undefined) this.#say("", "Waiting for a text.");
    else this.#say(String(result.ok), ...summaryOf(result));
    this.#editor.mark(findings);
    this.#part("findings").replaceChildren(...findingItems(findings, (one) => this.#editor.select(one)));
    if (findings.some(asksForContext)) this.#part("context-field").hidden = false;
    this.#part("output-name").textContent = result?.form === "Markdown" ? "As JSON" : "As Markdown";
    this.#part("output").textContent = result?.otherForm ?? "";
    this.#part<HTMLButtonElement>("swap").disabled = result?.otherForm === undefined;
  }

  #say(state: string, ...content: (Node | string)[]): void {
    clearTimeout(this.#checkingTimer);
    this.#part("verdict").dataset.state = state;
    this.#part("verdict").replaceChildren(...content);
  }

  #field(name: string): HTMLInputElement {
    return this.#part(name);
  }

  /** A project's own layout may lack a part. An element that is not in the page then stands for it. */
  #part<Found extends HTMLElement>(name: string): Found {
    return (partOf(this.panel, name) ?? make("input")) as Found;
  }
}

async function start(panel: HTMLElement): Promise<void> {
  const status = partOf(panel, "verdict");
  status?.replaceChildren("Loading…");
  try {
    new Playground(panel, await (await fetch(panel.dataset.kit ?? "")).json());
  } catch {
    status?.replaceChildren(
      "The playground could not be loaded.",
      actionButton("Try again", () => start(panel)),
    );
  }
}

void start(partOf(document, "playground") as HTMLElement);
