import { isContainer } from "../json.js";
import { entriesOf, type Spelled } from "../order.js";

export interface JsonLayout {
  /** What each level adds to the indentation. */
  readonly step: string;
  /** The line break and indentation of the value's own line. */
  readonly newline: string;
}

export function scalarJson({ value, spelling }: Spelled): string {
  return spelling ?? (typeof value === "bigint" ? String(value) : JSON.stringify(value));
}

/** Without a layout, the value is written on one line. */
export function jsonText(spelled: Spelled, layout?: JsonLayout): string {
  const { value } = spelled;
  if (!isContainer(value)) return scalarJson(spelled);
  const inner = layout && { step: layout.step, newline: layout.newline + layout.step };
  const members = entriesOf(value).map(
    (entry) => (entry.key === undefined ? "" : `${JSON.stringify(entry.key)}: `) + jsonText(entry, inner),
  );
  const [opener, closer] = Array.isArray(value) ? ["[", "]"] : ["{", "}"];
  if (members.length === 0) return `${opener}${closer}`;
  const padding = Array.isArray(value) ? "" : " ";
  const body = members.join(`,${inner?.newline ?? " "}`);
  return `${opener}${inner?.newline ?? padding}${body}${layout?.newline ?? padding}${closer}`;
}
