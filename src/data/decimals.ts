import type { Json, JsonObject } from "./json.js";
import { isContainer } from "./json.js";
import { decimalOf } from "./numbers.js";
import { spellingIn } from "./order.js";
import { pointerOf } from "./pointer.js";

/** Two numbers that differ only in digits that a double cannot hold, each as it is written. */
export interface FineDifference {
  readonly pointer: string;
  readonly expected: string;
  readonly found: string;
}

/** For two values that `jsonEquals` calls equal: the numbers in them that differ beyond the precision of a double. */
export function fineDifferences(expected: Json, found: Json): FineDifference[] {
  const list: FineDifference[] = [];
  const keys: string[] = [];
  const compare = (left: Json | undefined, right: Json | undefined): void => {
    if (!isContainer(left)) return;
    for (const key of Object.keys(left)) {
      const member = (left as JsonObject)[key];
      keys.push(key);
      if (typeof member === "number") {
        const wanted = spellingIn(left, key) ?? String(member);
        const written = spellingIn(right as object, key) ?? String(member);
        if (wanted !== written && normalSpelling(wanted) !== normalSpelling(written))
          list.push({ pointer: pointerOf(keys), expected: wanted, found: written });
      } else compare(member, (right as JsonObject)[key]);
      keys.pop();
    }
  };
  compare(expected, found);
  return list;
}

/** The same for every spelling of one number: `1.50` and `15e-1` are both `15e-1`. */
function normalSpelling(spelling: string): string {
  let { digits, exponent } = decimalOf(spelling) ?? { digits: 0n, exponent: 0 };
  if (digits === 0n) return "0";
  for (; digits % 10n === 0n; digits /= 10n) exponent++;
  return `${digits}e${exponent}`;
}
