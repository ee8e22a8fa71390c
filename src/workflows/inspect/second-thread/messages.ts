import type { Subfolder } from "../../../generators/plan.js";
import type { SchemaNode } from "../../../schema/types.js";

/** What the second thread starts with. */
export interface ThreadOrder {
  readonly root: string;
  readonly config: { readonly text: string; readonly file: string | undefined } | undefined;
  /** Both threads see this memory. `claim` and `IS_BUSY` say what it holds. */
  readonly flags: Int32Array;
}

/** A subfolder that the second thread has made. */
export interface ThreadResult {
  readonly subfolder: Subfolder;
  /** `namesOf` the schemas that it was made from. */
  readonly roots: string;
  readonly files: Map<string, string>;
}

/** The place of the flag that is 1 while the second thread is at work. */
export const IS_BUSY = 0;
const CLAIMS: Record<Subfolder, number> = { types: 1, reference: 2 };

export function newFlags(): Int32Array {
  const flags = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  flags[IS_BUSY] = 1;
  return flags;
}

/** True only for the first thread that asks, which then has to make the subfolder. */
export function claim(flags: Int32Array, subfolder: Subfolder): boolean {
  return Atomics.exchange(flags, CLAIMS[subfolder], 1) === 0;
}

export function namesOf(roots: readonly SchemaNode[]): string {
  return JSON.stringify(roots.map(({ document, pointer }) => [document.file, pointer]));
}
