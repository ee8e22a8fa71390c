import { memberOf } from "../../data/json.js";
import { editDistance } from "../../findings/nearest.js";
import type { SchemaNode } from "../types.js";
import type { SchemaFault } from "./schema-fault.js";

const STANDARD_FORMATS: readonly string[] = [
  ...["date", "time", "date-time", "duration"],
  ...["email", "idn-email", "hostname", "idn-hostname", "ipv4", "ipv6"],
  ...["uri", "uri-reference", "uri-template", "iri", "iri-reference", "uuid", "regex"],
  ...["json-pointer", "relative-json-pointer"],
];
/** Shorter names that differ by one letter are other formats, not typos: `url` and `uri`, `ulid` and `uuid`. */
const SHORTEST_SLIP = 5;

/** Misspelt formats, such as `datetime`, which check nothing. Each is reported once, at its first use. */
export function misspeltFormatsIn(nodes: readonly SchemaNode[]): SchemaFault[] {
  const seen = new Set(STANDARD_FORMATS);
  return nodes.flatMap((node) => {
    const format = memberOf(node.value, "format");
    if (typeof format !== "string" || seen.has(format)) return [];
    seen.add(format);
    const meant = STANDARD_FORMATS.find((standard) => isSlipFor(format.toLowerCase(), standard));
    if (meant === undefined) return [];
    const message = `"${format}" is not a format, so it has no effect.`;
    const fault = { code: "unknown-keyword", message, hint: `Did you mean "${meant}"?` } as const;
    return { node: node.child("format") as SchemaNode, fault };
  });
}

function isSlipFor(format: string, standard: string): boolean {
  if (standard.length < SHORTEST_SLIP) return format === standard;
  return Math.abs(format.length - standard.length) <= 1 && editDistance(format, standard) <= 1;
}
