import { MAX_DEPTH } from "../../findings/limits.js";

/** Past this many claims nothing more is proved, so a schema with very many combinations of cases ends as `unknown`. */
const MAX_CLAIMS = 150_000;

/**
 * Remembers claims about recursive schemas. To prove "every old tree is a new tree", the same claim is needed for
 * a tree's children. It may be assumed there, because the children are smaller: this is a proof by induction.
 */
export class Assumptions {
  readonly #answers = new Map<string, boolean>();
  /** The claims being proved, and whether each has been relied on. */
  readonly #open = new Map<string, boolean>();
  readonly #proved: string[] = [];
  #attempts = 0;

  /** Whether a claim is proved. Each is tried once, and one past the limits counts as not proved. */
  decide(claim: string, prove: () => boolean): boolean {
    const known = this.#answers.get(claim);
    if (known !== undefined) return known;
    if (this.#open.has(claim)) {
      this.#open.set(claim, true);
      return true;
    }
    if (this.#open.size >= MAX_DEPTH || ++this.#attempts > MAX_CLAIMS) return false;

    const provedBefore = this.#proved.length;
    this.#open.set(claim, false);
    const holds = prove();
    const wasAssumed = this.#open.get(claim);
    if (holds) this.#proved.push(claim);
    // What was proved meanwhile may rest on the assumption that has just failed, so it is forgotten.
    else if (wasAssumed)
      for (const tainted of this.#proved.splice(provedBefore)) this.#answers.delete(tainted);
    this.#open.delete(claim);
    this.#answers.set(claim, holds);
    return holds;
  }
}
