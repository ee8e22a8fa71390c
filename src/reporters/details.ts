import type { Finding } from "../findings/finding.js";
import { inert } from "./inert.js";

/** `file:line:column`, or as much of it as the finding has. */
export function placeOf({ file, line, column }: Finding): string {
  const position = line === undefined ? [] : [line, column ?? 1];
  return inert([...(file === undefined ? [] : [file]), ...position].join(":"));
}

/** A finding's message and all that goes with it, as inert lines, for the formats that have no code frame. */
export function detailLines({ message, expected, found, hint }: Finding): string[] {
  const labelled = (label: string, text: string | undefined): string[] =>
    text === undefined ? [] : [`${label}: ${text}`];
  return [message, ...labelled("Expected", expected), ...labelled("Found", found), hint].map(inert);
}
