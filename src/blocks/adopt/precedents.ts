import { cached } from "../../basics/collections.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import type { Fence } from "../../markdown/types.js";
import type { FenceContents } from "./fence-data.js";
import { type DataMatch, matchAt, type Schemas } from "./match-data.js";

const LEAST_PRECEDENTS = 2;
const TEXT_VALUE = /:"[^"]/;

/**
 * The matches of one doc so far. If `{ "plugin": "kiln", "options": … }` held a kiln's options each time, it does so
 * once more, even where all the keys are out of date.
 */
export class Precedents {
  /** By `within`, then by fence, so that a fence counts once even if its matching is stopped and started again. */
  readonly #byWithin = new Map<string, Map<Fence, { wrapper: string; match: DataMatch }>>();

  add(fence: Fence, match: DataMatch, shown: FenceContents): void {
    const wrapper = match.within === "" ? undefined : wrapperOf(shown, match.within);
    if (wrapper !== undefined)
      cached(this.#byWithin, match.within, () => new Map()).set(fence, { wrapper, match });
  }

  match(shown: FenceContents, schemas: Schemas): DataMatch | undefined {
    for (const [within, earlier] of this.#byWithin) {
      const own = wrapperOf(shown, within);
      const targets = [...earlier.values()]
        .filter(({ wrapper }) => wrapper === own)
        .map(({ match }) => match.target);
      const [target] = targets;
      if (target && targets.length >= LEAST_PRECEDENTS && targets.every((other) => other === target))
        return matchAt(target, within, shown, schemas);
    }
    return undefined;
  }
}

/** The data around `within`, as text. Undefined unless it holds a string, since keys alone do not say what is inside. */
function wrapperOf(
  { documents: [only, second], isBroken }: FenceContents,
  within: string,
): string | undefined {
  if (only === undefined || second !== undefined || isBroken) return undefined;
  const wrapper = JSON.stringify(hollowed(only.value, keysOfPointer(within)));
  return TEXT_VALUE.test(wrapper) ? wrapper : undefined;
}

function hollowed(value: Json, [step, ...rest]: readonly string[]): Json {
  if (step === undefined) return null;
  const inner = (member: Json, key: string): Json =>
    step === "*" || step === key ? hollowed(member, rest) : member;
  if (Array.isArray(value)) return value.map((item, index) => inner(item, String(index)));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, inner(member, key)]));
}
