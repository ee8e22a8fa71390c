import { cached } from "../../basics/collections.js";
import { compilePattern } from "../../schema/keywords/patterns.js";
import { WorkCounter } from "../work.js";
import { Automaton } from "./automaton.js";
import { type StringSearch, search } from "./search.js";

/** A set of strings. */
export interface Language {
  readonly matching: readonly string[];
  readonly avoiding?: readonly string[];
  readonly least?: number;
  readonly most?: number;
}

/** Answers questions about patterns, compiling each once. */
export class Patterns {
  readonly #expressions = new Map<string, RegExp>();
  readonly #automata = new Map<string, Automaton>();
  readonly #emptiness = new Map<string, boolean>();

  constructor(private readonly work = new WorkCounter()) {}

  matches(pattern: string, text: string): boolean {
    return cached(this.#expressions, pattern, () => compilePattern(pattern)).test(text);
  }

  /** True only if it is proved that `wide` matches all that `narrow` does. */
  covers(wide: string, narrow: string): boolean {
    return this.isEmpty({ matching: [narrow], avoiding: [wide] });
  }

  areApart(left: string, right: string): boolean {
    return left !== right && this.isEmpty({ matching: [left, right] });
  }

  /** True only if it is proved that no string is in the language. */
  isEmpty(language: Language): boolean {
    if (language.avoiding?.some((pattern) => language.matching.includes(pattern))) return true;
    return cached(this.#emptiness, JSON.stringify(language), () => {
      const wanted = this.#wanted(language);
      const isExact = [...wanted.matching, ...wanted.avoiding].every((automaton) => automaton.isExact);
      // The search yields a string if it finds one, and returns `true` if it has tried everything.
      return isExact && search(wanted, this.work).next().value === true;
    });
  }

  /** Short strings that are likely to be in the language; the caller checks them. */
  candidatesIn(language: Language): Iterable<string> {
    const wanted = this.#wanted(language);
    return search(
      { ...wanted, avoiding: wanted.avoiding.filter((automaton) => automaton.isExact) },
      this.work,
    );
  }

  #wanted({ matching, avoiding = [], least = 0, most = Number.POSITIVE_INFINITY }: Language): StringSearch {
    const compile = (pattern: string): Automaton =>
      cached(this.#automata, pattern, () => new Automaton(pattern));
    return { matching: matching.map(compile), avoiding: avoiding.map(compile), least, most };
  }
}
