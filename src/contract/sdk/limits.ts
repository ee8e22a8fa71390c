import type { Json } from "../../data/json.js";

const LIMITS = Object.entries({
  format: "format %",
  pattern: "matches `%`",
  minLength: "length at least %",
  maxLength: "length at most %",
  minimum: "at least %",
  maximum: "at most %",
  exclusiveMinimum: "above %",
  exclusiveMaximum: "below %",
  multipleOf: "a multiple of %",
  minItems: "% or more items",
  maxItems: "% or fewer items",
  uniqueItems: "no item twice",
});

/** A value's limits, for a model to read: "Limits: at least 0, at most 100." Empty if it has none. */
export function limitsInWords(keyword: (name: string) => Json | undefined): string {
  const limits = LIMITS.flatMap(([name, words]) => {
    let value = keyword(name);
    // In draft 04, `exclusiveMinimum: true` refers to the number in `minimum`.
    if (value === true && name.startsWith("exclusive")) value = keyword(name.slice(-7).toLowerCase());
    return value === undefined || value === false ? [] : words.replace("%", () => String(value));
  });
  return limits.length > 0 ? `Limits: ${limits.join(", ")}.` : "";
}
