import type { Json } from "../../data/json.js";
import { type DataPath, type PathCondition, type TemplateLoop, valueAtPath } from "../template/data-path.js";
import type { TemplateNode } from "../template/elements.js";

/** Where a walk through a layout stands in the data, and the lines that it has written. */
export class TemplateRenderer {
  readonly indexes = new Map<TemplateLoop, number>();
  readonly #lines: string[] = [];
  #needsGap = false;

  /** @param root The data; without it the walk writes the blank. */
  constructor(readonly root: Json | undefined) {}

  get isBlank(): boolean {
    return this.root === undefined;
  }

  valueAt(path: DataPath): Json | undefined {
    return valueAtPath(this.root, path, this.indexes);
  }

  /** A blank shows every place that its variant has. */
  has(path: DataPath): boolean {
    return this.isBlank ? !path.isForeign : this.valueAt(path) !== undefined;
  }

  holds(conditions: readonly PathCondition[]): boolean {
    return conditions.every(({ path, state }) => this.has(path) === (state !== "absent"));
  }

  /** Calls back once for each item, or once in a blank. Undefined: there is no array. */
  forEachItem(loop: TemplateLoop, visit: () => void): number | undefined {
    const items = this.isBlank && !loop.path.isForeign ? [null] : this.valueAt(loop.path);
    if (!Array.isArray(items)) return undefined;
    for (let index = 0; index < items.length; index++) {
      this.indexes.set(loop, index);
      visit();
    }
    return items.length;
  }

  /** Visits the slots and gaps that the loops and conditions let through. */
  walk(
    nodes: readonly TemplateNode[],
    visit: (node: Exclude<TemplateNode, { kind: "each" | "if" }>) => void,
  ): void {
    for (const node of nodes) {
      if (node.kind === "each") {
        const count = this.forEachItem(node.loop, () => this.walk(node.body, visit));
        if (count === 0) this.walk(node.otherwise, visit);
      } else if (node.kind !== "if") visit(node);
      else if (!this.has(node.path)) this.walk(node.otherwise, visit);
      else if (!node.entersValue || this.valueAt(node.path) !== null) this.walk(node.body, visit);
    }
  }

  write(line: string): void {
    if (this.#needsGap && this.#lines.length > 0) this.#lines.push("");
    this.#needsGap = false;
    this.#lines.push(line);
  }

  /** Asks for a blank line before the next one. Several in a row make one. */
  gap(): void {
    this.#needsGap = true;
  }

  toString(): string {
    return `${this.#lines.join("\n")}\n`;
  }
}
