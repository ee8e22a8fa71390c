/** The steps that any comparison may take, and those that it gets for each subschema of the two versions. */
const BASE_STEPS = 2_000_000;
const STEPS_PER_SUBSCHEMA = 200;

/** Going through this many items of a list takes about as long as one step of a proof. */
const ITEMS_PER_STEP = 8;

class OutOfSteps extends Error {}

/** Limits a comparison by counting its steps, so that the answer is the same on a fast and on a busy machine. */
export class WorkCounter {
  #steps = 0;

  constructor(private limit = BASE_STEPS) {}

  get steps(): number {
    return this.#steps;
  }

  get isExhausted(): boolean {
    return this.#steps > this.limit;
  }

  allowFor(subschemas: number): void {
    this.limit += STEPS_PER_SUBSCHEMA * subschemas;
  }

  /** Past the limit, this ends the `attempt` that is running. */
  count(steps = 1): void {
    this.#steps += steps;
    if (this.isExhausted) throw new OutOfSteps();
  }

  countItems(items: number): void {
    this.count(items / ITEMS_PER_STEP);
  }

  /** The result of some work, or `undefined` if the steps ran out during it. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof OutOfSteps) return undefined;
      throw error;
    }
  }
}
