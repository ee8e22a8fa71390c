import type { Span } from "../../findings/source.js";
import { shortened } from "../../findings/wording.js";
import type { DataKey } from "../template/data-path.js";

/** Text from a return, shortened and in quotes, for a message. */
export function quoted(text: string): string {
  return `"${shortened(text, 60)}"`;
}

/** `checks[1].name`, for a message. */
export function describeKeys(keys: readonly DataKey[]): string {
  const named = keys.map((key) => (typeof key === "string" ? `.${key}` : `[${key}]`));
  return named.join("").replace(/^\./, "") || "the value";
}

/** Only the position of a line, so that a fault does not carry the line's text. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}
