import type { Finding } from "../../findings/finding.js";
import { make } from "./dom.js";

/** A text area with line numbers, in which the lines of findings are marked. */
export class Editor {
  #severities = new Map<number, Finding["severity"]>();

  constructor(
    private readonly input: HTMLTextAreaElement,
    /** Lies behind the text area, with a row for each line in view. */
    private readonly backdrop: HTMLElement,
  ) {
    input.addEventListener("scroll", () => this.#draw());
    input.addEventListener("input", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(input);
  }

  get text(): string {
    return this.input.value;
  }

  set text(text: string) {
    this.input.value = text;
    this.input.scrollTo(0, 0);
    this.mark([]);
  }

  mark(findings: readonly Finding[]): void {
    this.#severities = new Map();
    for (const { line, severity } of findings) {
      if (line !== undefined && this.#severities.get(line) !== "error") this.#severities.set(line, severity);
    }
    this.#draw();
  }

  select({ line = 1, column = 1, endLine = line, endColumn = column }: Finding): void {
    const lines = this.text.split("\n");
    const offsetOf = (row: number, place: number): number =>
      lines.slice(0, row - 1).reduce((sum, { length }) => sum + length + 1, place - 1);
    this.input.setSelectionRange(offsetOf(line, column), offsetOf(endLine, endColumn));
    this.input.focus({ preventScroll: true });
    this.input.scrollIntoView({ block: "nearest" });
    const before = (lines[line - 1] ?? "").slice(0, column - 1);
    this.input.scrollLeft = this.#widthOf(before) - this.input.clientWidth / 2;
    this.input.scrollTop = line * this.#lineHeight() - this.input.clientHeight / 2;
  }

  #draw(): void {
    const { scrollTop, clientHeight } = this.input;
    const height = this.#lineHeight();
    const above = Math.max(0, Math.floor(scrollTop / height) - 1);
    const count = Math.min(this.text.split("\n").length - above, Math.ceil(clientHeight / height) + 2);
    const rows = Array.from({ length: count }, (_, index) => {
      const row = make("div", { className: this.#severities.get(above + index + 1) ?? "" });
      row.dataset.line = String(above + index + 1);
      return row;
    });
    this.backdrop.style.translate = `0 ${above * height - scrollTop}px`;
    this.backdrop.replaceChildren(...rows);
  }

  #widthOf(text: string): number {
    const ruler = make("span", {}, text);
    Object.assign(ruler.style, { position: "absolute", whiteSpace: "pre", tabSize: "2" });
    this.backdrop.append(ruler);
    const width = ruler.offsetWidth;
    ruler.remove();
    return width;
  }

  #lineHeight(): number {
    return Number.parseFloat(getComputedStyle(this.input).lineHeight);
  }
}
