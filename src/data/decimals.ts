import { isJsonObject, type Json, type JsonObject } from "./json.js";
import { spellingIn } from "./order.js";
import { childPointer } from "./pointer.js";

/** Two numbers that differ only in digits that a double cannot hold, each as it is written. */
export interface FineDifference {
  readonly pointer: string;
  readonly expected: string;
  readonly found: string;
}

const DECIMAL = /^-?(\d+)(?:\.(\d+))?(?:[eE]([-+]?\d+))?$/;

/** What `jsonEquals` cannot see in two values that it calls equal. */
export function fineDifferences(expected: Json, found: Json): FineDifference[] {
  const list: FineDifference[] = [];
  const keys: string[] = [];
  const compare = (left: Json | undefined, right: Json | undefined): void => {
    if (!isJsonObject(left) && !Array.isArray(left)) return;
    for (const key of Object.keys(left)) {
      const member = (left as JsonObject)[key];
      keys.push(key);
      if (typeof member === "number") {
        const wanted = spellingIn(left, key) ?? String(member);
        const written = spellingIn(right as object, key) ?? String(member);
        if (wanted !== written && digitsOf(wanted) !== digitsOf(written))
          list.push({ pointer: keys.reduce(childPointer, ""), expected: wanted, found: written });
      } else compare(member, (right as JsonObject)[key]);
      keys.pop();
    }
  };
  compare(expected, found);
  return list;
}

/** The same for every spelling of one magnitude: `1.50` and `15e-1` are both `15e-1`. */
function digitsOf(spelling: string): string {
  const [, whole = "", fraction = "", exponent = "0"] = DECIMAL.exec(spelling) ?? [];
  const digits = (whole + fraction).replace(/^0+/, "");
  const length = [...digits].findLastIndex((digit) => digit !== "0") + 1;
  if (length === 0) return "0";
  return `${digits.slice(0, length)}e${Number(exponent) - fraction.length + digits.length - length}`;
}
