import { shortened } from "../findings/wording.js";
import { jsonText, scalarJson } from "./json/print.js";
import type { Json } from "./json.js";
import { isContainer } from "./json.js";
import { entriesOf, type Spelled } from "./order.js";
import { documentLines } from "./yaml/print.js";

/** Indented by two spaces, with no final line break. Keys and numbers read from a text keep its order and spelling. */
export function printJson(value: Json): string {
  return jsonText({ value }, { step: "  ", newline: "\n" });
}

/** Block style, with no final line break. A string that YAML 1.1 would misread, such as `no`, is quoted. */
export function printYaml(value: Json): string {
  return documentLines(value, { step: "  ", literals: true }).join("\n");
}

/** A value as one short line of JSON, for a message. */
export function preview(value: Json, maxLength = 60): string {
  const text = opening({ value }, maxLength);
  if (text.length <= maxLength || typeof value !== "string") return shortened(text, maxLength);
  return `${shortened(text, maxLength - 1)}"`;
}

/** A whole value on one line, however long. */
export function oneLineJson(value: Json): string {
  return opening({ value }, Number.POSITIVE_INFINITY);
}

/** The start of the one-line form. Only its first `room` characters are right; the caller cuts off the rest. */
function opening(spelled: Spelled, room: number): string {
  const { value } = spelled;
  if (typeof value === "string") return JSON.stringify(value.slice(0, Math.max(room, 0) + 1));
  if (!isContainer(value)) return scalarJson(spelled);
  let members = "";
  for (const entry of entriesOf(value)) {
    if (members.length >= room) break;
    if (members !== "") members += ", ";
    if (entry.key !== undefined) members += `${opening({ value: entry.key }, room)}: `;
    members += opening(entry, room - members.length - 1);
  }
  return Array.isArray(value) ? `[${members}]` : `{${members}}`;
}
