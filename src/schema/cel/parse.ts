import { type CelToken, tokensOf } from "./tokens.js";
import { checkedInt } from "./values.js";

/** An operator is a call: `a + b` calls `+`, `a[b]` calls `[]`, and `a ? b : c` calls `?:`. */
export interface CelCall {
  readonly kind: "call";
  readonly name: string;
  /** The `a` of `a.size()`. */
  readonly receiver?: CelNode;
  readonly args: readonly CelNode[];
}

export type CelNode =
  | CelCall
  | { readonly kind: "literal"; readonly value: unknown }
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "field"; readonly owner: CelNode; readonly name: string }
  | { readonly kind: "list"; readonly items: readonly CelNode[] }
  | { readonly kind: "map"; readonly entries: readonly (readonly [CelNode, CelNode])[] };

/** From the loosest to the tightest. */
const BINARY_OPERATORS = [
  ["||"],
  ["&&"],
  ["==", "!=", "<", "<=", ">", ">=", "in"],
  ["+", "-"],
  ["*", "/", "%"],
];
const MAX_NESTING = 250;

/** @throws Error if the text is not CEL. */
export function parseCel(source: string): CelNode {
  return new CelParser(tokensOf(source)).whole();
}

function call(name: string, ...args: CelNode[]): CelCall {
  return { kind: "call", name, args };
}

/** Recursive descent, with a method for each rule of CEL's grammar. */
class CelParser {
  #index = 0;
  #nesting = 0;

  constructor(private readonly tokens: readonly CelToken[]) {}

  whole(): CelNode {
    const node = this.#expression();
    if (this.#next.kind !== "end") throw this.#expected("an operator");
    return node;
  }

  #expression(): CelNode {
    if (++this.#nesting > MAX_NESTING) throw new Error(`it is nested more than ${MAX_NESTING} levels deep`);
    let node = this.#binary(0);
    if (this.#accept("?")) {
      const ifTrue = this.#expression();
      this.#expect(":");
      node = call("?:", node, ifTrue, this.#expression());
    }
    this.#nesting--;
    return node;
  }

  #binary(level: number): CelNode {
    const operators = BINARY_OPERATORS[level];
    if (operators === undefined) return this.#unary();
    let node = this.#binary(level + 1);
    while (operators.includes(this.#next.text)) node = call(this.#take().text, node, this.#binary(level + 1));
    return node;
  }

  #unary(): CelNode {
    if (this.#accept("!")) return call("!", this.#unary());
    if (!this.#accept("-")) return this.#member(this.#primary());
    // The sign is part of an int, because the lowest int has no positive counterpart.
    if (typeof this.#next.value !== "bigint") return call("-", this.#unary());
    return this.#member({ kind: "literal", value: checkedInt(-(this.#take().value as bigint)) });
  }

  /** Reads each `.field`, `.method(…)` and `[index]` that follows a value. */
  #member(first: CelNode): CelNode {
    let node = first;
    while (true) {
      if (this.#accept(".")) node = this.#afterDot(node);
      else if (this.#accept("[")) {
        node = call(this.#accept("?") ? "[?]" : "[]", node, this.#expression());
        this.#expect("]");
      } else return node;
    }
  }

  #afterDot(owner: CelNode): CelNode {
    if (this.#accept("?")) return call("[?]", owner, { kind: "literal", value: this.#name() });
    const name = this.#name();
    return this.#accept("(") ? { ...this.#callTo(name), receiver: owner } : { kind: "field", owner, name };
  }

  #primary(): CelNode {
    if (this.#next.kind === "literal") {
      const { value } = this.#take();
      return { kind: "literal", value: typeof value === "bigint" ? checkedInt(value) : value };
    }
    if (this.#next.kind === "name") {
      const name = this.#name();
      return this.#accept("(") ? this.#callTo(name) : { kind: "name", name };
    }
    if (this.#accept("[")) return { kind: "list", items: this.#listUntil("]", () => this.#expression()) };
    if (this.#accept("{")) return { kind: "map", entries: this.#listUntil("}", () => this.#mapEntry()) };
    if (!this.#accept("(")) throw this.#expected("a value");
    const node = this.#expression();
    this.#expect(")");
    return node;
  }

  #callTo(name: string): CelCall {
    return call(name, ...this.#listUntil(")", () => this.#expression()));
  }

  #mapEntry(): [CelNode, CelNode] {
    const key = this.#expression();
    this.#expect(":");
    return [key, this.#expression()];
  }

  #listUntil<Item>(closer: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (this.#next.text !== closer) {
      items.push(readItem());
      if (!this.#accept(",")) break;
    }
    this.#expect(closer);
    return items;
  }

  #name(): string {
    if (this.#next.kind !== "name") throw this.#expected("a name");
    return this.#take().text.replaceAll("`", "");
  }

  get #next(): CelToken {
    return this.tokens[this.#index] as CelToken;
  }

  #take(): CelToken {
    return this.tokens[this.#index++] as CelToken;
  }

  #accept(symbol: string): boolean {
    if (this.#next.text !== symbol) return false;
    this.#index++;
    return true;
  }

  #expect(symbol: string): void {
    if (!this.#accept(symbol)) throw this.#expected(`"${symbol}"`);
  }

  #expected(wanted: string): Error {
    const { kind, text } = this.#next;
    return new Error(`expected ${wanted}, but ${kind === "end" ? "it ends there" : `found ${text}`}`);
  }
}
