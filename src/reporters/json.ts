import type { Json } from "../data/json.js";
import { printJson } from "../data/print.js";
import { inertJson } from "./inert.js";

/** A report, or anything else made of JSON values, with large integers exact and `undefined` members left out. */
export function jsonOutput(output: object): string {
  return `${inertJson(printJson(output as Json))}\n`;
}
