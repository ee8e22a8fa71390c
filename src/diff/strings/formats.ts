import type { Json } from "../../data/json.js";
import type { Universe } from "../view/universe.js";
import { type Kind, NUMBERS, stringsOf } from "../view/values.js";
import type { View } from "../view/view.js";

/** Between them, these pass and fail every format that is asserted. */
export const FORMAT_SPECIMENS: readonly string[] = [
  "2030-01-31",
  "2030-01-31T09:30:00Z",
  "09:30:00Z",
  "P1D",
  "https://example.com",
  "name@example.com",
  "example.com",
  "192.0.2.1",
  "2001:db8::1",
  "3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c",
  "/a",
  "0/a",
  "#/a",
  "YQ==",
  "https://example.com/é",
  "é@example.com",
  "a b",
  "(\\ {",
];

/** The formats that take everything that another one does. */
const WIDER_FORMATS: ReadonlyMap<string, readonly string[]> = new Map([
  ["uri", ["uri-reference", "iri", "iri-reference"]],
  ["iri", ["iri-reference"]],
  ["uri-reference", ["iri-reference"]],
  ["email", ["idn-email"]],
  ["hostname", ["idn-hostname"]],
  ["int32", ["int64"]],
]);

export function kindsOfFormat(format: string): readonly Kind[] {
  return format === "int32" || format === "int64" ? NUMBERS : ["string"];
}

/** The formats of a view that are asserted. */
export function formatsOf(view: View): string[] {
  const { before } = view.universe.roots;
  return before.document.registry.assertsFormats ? stringsOf(view, "format") : [];
}

export function impliesFormat(known: string, format: string): boolean {
  return known === format || (WIDER_FORMATS.get(known)?.includes(format) ?? false);
}

/** A format that the validator does not know refuses nothing. */
export function refusesNothing(universe: Universe, format: string): boolean {
  const schema = universe.literal({ format });
  const probes: Json[] = [0.5, ...FORMAT_SPECIMENS];
  return probes.every((probe) => universe.accepts(schema, probe));
}
