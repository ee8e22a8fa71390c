import type { Json } from "../../data/json.js";
import { type DataPath, type PathCondition, type TemplateLoop, valueAtPath } from "../template/data-path.js";
import type { TemplateNode } from "../template/elements.js";

/** The state of rendering one value: the current item of each loop, and the lines written so far. */
export class TemplateRenderer {
  readonly indexes = new Map<TemplateLoop, number>();
  readonly #lines: string[] = [];
  #needsGap = false;

  /** @param root The data. Undefined renders the blank. */
  constructor(readonly root: Json | undefined) {}

  get isBlank(): boolean {
    return this.root === undefined;
  }

  valueAt(path: DataPath): Json | undefined {
    return valueAtPath(this.root, path, this.indexes);
  }

  /** Whether a value is present. In a blank, every value of the variant is. */
  has(path: DataPath): boolean {
    return this.isBlank ? !path.isForeign : this.valueAt(path) !== undefined;
  }

  holds(conditions: readonly PathCondition[]): boolean {
    return conditions.every((condition) => this.#passes(condition) === (condition.state !== "absent"));
  }

  #passes({ path, equals }: Omit<PathCondition, "state">): boolean {
    return equals === undefined || this.isBlank ? this.has(path) : this.valueAt(path) === equals;
  }

  /**
   * Calls `visit` for each item, or once in a blank. Returns the number of items, or undefined if there is no
   * array.
   */
  forEachItem(loop: TemplateLoop, visit: () => void): number | undefined {
    const items = this.isBlank && !loop.path.isForeign ? [null] : this.valueAt(loop.path);
    if (!Array.isArray(items)) return undefined;
    for (let index = 0; index < items.length; index++) {
      this.indexes.set(loop, index);
      visit();
    }
    return items.length;
  }

  /** Runs the loops and conditions, and calls `visit` for each element or gap that is to be printed. */
  walk(
    nodes: readonly TemplateNode[],
    visit: (node: Exclude<TemplateNode, { kind: "each" | "if" }>) => void,
  ): void {
    for (const node of nodes) {
      if (node.kind === "each") {
        const count = this.forEachItem(node.loop, () => this.walk(node.body, visit));
        if (count === 0) this.walk(node.otherwise, visit);
      } else if (node.kind !== "if") visit(node);
      // The author of a return chooses the value, so the blank shows both branches.
      else if (this.isBlank && node.equals !== undefined) this.walk([...node.body, ...node.otherwise], visit);
      else if (!this.#passes(node)) this.walk(node.otherwise, visit);
      else if (!node.entersValue || this.valueAt(node.path) !== null) this.walk(node.body, visit);
    }
  }

  write(line: string): void {
    if (this.#needsGap && this.#lines.length > 0) this.#lines.push("");
    this.#needsGap = false;
    this.#lines.push(line);
  }

  /** Asks for a blank line before the next line. Several calls give one blank line. */
  gap(): void {
    this.#needsGap = true;
  }

  toString(): string {
    return `${this.#lines.join("\n")}\n`;
  }
}
