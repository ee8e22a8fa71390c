import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { compilePattern } from "../../schema/keywords/patterns.js";

const MAX_STATES = 4000;

interface AutomatonState {
  /** What must come next to leave this state: a character, the start or end of the text, or nothing. */
  readonly needs?: RegExp | "start" | "end";
  readonly next: number[];
}

const MATCHED = 0;
const ANY_CHARACTER = /^[\s\S]$/u;

/** A pattern as a nondeterministic automaton, whose states a search can follow a character at a time. */
export class Automaton {
  /** False if it may differ from the pattern, as when a lookaround or a back reference was skipped. */
  isExact = true;
  /** The character classes, by their source. */
  readonly classes = new Map<string, RegExp>();
  /** The code points at which a class starts or ends. */
  readonly edges = new Set<number>();
  readonly start: readonly number[];
  readonly isUnicode: boolean;
  readonly #skipping: number;
  readonly #states: AutomatonState[] = [{ needs: ANY_CHARACTER, next: [MATCHED] }];

  constructor(pattern: string) {
    const { source, unicode } = compilePattern(pattern);
    this.isUnicode = unicode;
    const tree = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
    // A pattern may match anywhere, so any text may come first.
    const search = this.#add({ next: [this.#alternatives(tree.alternatives, MATCHED)] });
    this.#skipping = this.#add({ needs: ANY_CHARACTER, next: [search] });
    this.#states[search]?.next.push(this.#skipping);
    this.start = this.#closure([search], ["start"]);
  }

  after(states: readonly number[], character: string): readonly number[] {
    if (!this.isUnicode && character.length > 1) {
      return character.split("").reduce((reached, unit) => this.after(reached, unit), states);
    }
    const moved = states.flatMap((index) => {
      const { needs, next } = this.#states[index] as AutomatonState;
      return needs instanceof RegExp && needs.test(character) ? next : [];
    });
    return this.#closure(moved, []);
  }

  acceptsAt(states: readonly number[], isEmptyText: boolean): boolean {
    return this.#closure(states, isEmptyText ? ["start", "end"] : ["end"]).includes(MATCHED);
  }

  /** False once an anchored pattern has failed, and only its search for a later start goes on. */
  canAccept(states: readonly number[]): boolean {
    return states.some((index) => index !== this.#skipping && this.#states[index]?.needs !== "start");
  }

  #closure(states: readonly number[], edges: readonly unknown[]): number[] {
    const reached = new Set(states);
    for (const index of reached) {
      const { needs, next } = this.#states[index] as AutomatonState;
      if (needs === undefined || edges.includes(needs)) for (const target of next) reached.add(target);
    }
    if (reached.has(MATCHED)) return [MATCHED];
    return [...reached].filter((index) => this.#states[index]?.needs).sort((left, right) => left - right);
  }

  #add(state: AutomatonState): number {
    return this.#states.push(state) - 1;
  }

  #alternatives(alternatives: readonly AST.Alternative[], next: number): number {
    const starts = alternatives.map(({ elements }) =>
      elements.reduceRight((following, element) => this.#element(element, following), next),
    );
    return this.#add({ next: starts });
  }

  #element(element: AST.Element, next: number): number {
    if (element.type === "Quantifier") return this.#repetition(element, next);
    if (element.type === "Group" || element.type === "CapturingGroup") {
      if (element.type === "Group" && element.modifiers) this.isExact = false;
      return this.#alternatives(element.alternatives, next);
    }
    if (element.type !== "Assertion" && element.type !== "Backreference") {
      return this.#add({ needs: this.#classOf(element), next: [next] });
    }
    if (element.type === "Assertion" && (element.kind === "start" || element.kind === "end")) {
      return this.#add({ needs: element.kind, next: [next] });
    }
    this.isExact = false;
    return next;
  }

  #repetition({ element, min, max }: AST.Quantifier, next: number): number {
    let start = next;
    const isEndless = max === Number.POSITIVE_INFINITY;
    if (isEndless) {
      start = this.#add({ next: [next] });
      this.#states[start]?.next.push(this.#element(element, start));
    }
    for (let count = isEndless ? min : max; count > 0; count--) {
      if (this.#states.length > MAX_STATES) {
        this.isExact = false;
        break;
      }
      const once = this.#element(element, start);
      start = this.#add({ next: count > min ? [once, next] : [once] });
    }
    return start;
  }

  #classOf(element: AST.Node): RegExp {
    this.#noteEdges(element);
    const source = element.type === "Character" ? this.#escaped(element.value) : element.raw;
    const test = this.classes.get(source) ?? new RegExp(`^${source}$`, this.isUnicode ? "u" : "");
    this.classes.set(source, test);
    return test;
  }

  #escaped(codePoint: number): string {
    const digits = codePoint.toString(16).padStart(4, "0");
    return this.isUnicode ? `\\u{${digits}}` : `\\u${digits}`;
  }

  #noteEdges(node: AST.Node): void {
    if (node.type === "CharacterClass") for (const member of node.elements) this.#noteEdges(member);
    if (node.type === "CharacterClassRange") for (const end of [node.min, node.max]) this.#noteEdges(end);
    if (node.type === "CharacterSet" && node.kind === "property") this.isExact = false;
    if (node.type !== "Character") return;
    this.edges.add(node.value);
    // Halves of a pair combine in more ways than a search tries.
    if (node.value >= 0xd800 && node.value <= 0xdfff) this.isExact = false;
  }
}
