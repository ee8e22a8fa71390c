import type { Json } from "../../data/json.js";
import type { Universe } from "../view/universe.js";
import { NUMBERS, stringsOf, type ValueKind } from "../view/values.js";
import type { View } from "../view/view.js";

interface KnownFormat {
  /** A pattern that every string of the format matches, as do some others. */
  readonly outline: string;
  /** A different string of the format for each number up to some thousands. The first is the plainest. */
  specimen(count: number): string;
}

const DATE = String.raw`\d{4}-\d\d-\d\d`;
const TIME = String.raw`\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d(:?\d\d)?)`;
const HEX = "[0-9A-Fa-f]";

const FORMATS: ReadonlyMap<string, KnownFormat> = new Map(
  Object.entries<KnownFormat>({
    date: { outline: `^${DATE}$`, specimen: (count) => `${2030 + count}-01-31` },
    "date-time": {
      outline: String.raw`^${DATE}[Tt\s]${TIME}$`,
      specimen: (count) => `${2030 + count}-01-31T09:30:00Z`,
    },
    time: { outline: `^${TIME}$`, specimen: (count) => (count === 0 ? "09:30:00Z" : `09:30:00.${count}Z`) },
    duration: { outline: "^P[0-9YMWDTHS]+$", specimen: (count) => `P${count + 1}D` },
    uri: {
      outline: String.raw`^[A-Za-z][A-Za-z0-9+.-]*:\S*$`,
      specimen: (count) => `https://example${count || ""}.com`,
    },
    email: {
      outline: String.raw`^([^\s@]+|".*")@[^\s@]+$`,
      specimen: (count) => `name${count || ""}@example.com`,
    },
    hostname: { outline: "^[A-Za-z0-9.-]{1,254}$", specimen: (count) => `example${count || ""}.com` },
    ipv4: {
      outline: String.raw`^\d{1,3}(\.\d{1,3}){3}$`,
      specimen: (count) => `192.0.${2 + Math.floor(count / 250)}.${1 + (count % 250)}`,
    },
    ipv6: { outline: "^[0-9A-Fa-f:.]{2,45}$", specimen: (count) => `2001:db8::${count + 1}` },
    uuid: {
      outline: `^([Uu][Rr][Nn]:[Uu]{2}[Ii][Dd]:)?${HEX}{8}(-${HEX}{4}){3}-${HEX}{12}$`,
      specimen: (count) => `3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a${4000 + count}`,
    },
  }),
);

/** Each asserted format accepts at least one of these, and refuses at least one. */
export const FORMAT_SPECIMENS: readonly string[] = [
  ...[...FORMATS.values()].map(({ specimen }) => specimen(0)),
  "/a",
  "0/a",
  "#/a",
  "YQ==",
  "https://example.com/é",
  "é@example.com",
  "a b",
  "(\\ {",
];

/** For a format, those that accept all of its values and more. */
const WIDER_FORMATS: ReadonlyMap<string, readonly string[]> = new Map([
  ["uri", ["uri-reference", "iri", "iri-reference"]],
  ["iri", ["iri-reference"]],
  ["uri-reference", ["iri-reference"]],
  ["email", ["idn-email"]],
  ["hostname", ["idn-hostname"]],
  ["int32", ["int64"]],
]);

export function kindsOfFormat(format: string): readonly ValueKind[] {
  return format === "int32" || format === "int64" ? NUMBERS : ["string"];
}

/** The formats of a view that are asserted. */
export function formatsOf(view: View): string[] {
  const { before } = view.universe.roots;
  return before.document.registry.assertsFormats ? stringsOf(view, "format") : [];
}

/** The patterns that a view's strings match: those that are written, and the outlines of its formats. */
export function patternsOf(view: View): string[] {
  const outlines = formatsOf(view).flatMap((format) => FORMATS.get(format)?.outline ?? []);
  return [...stringsOf(view, "pattern"), ...outlines];
}

/** A valid string for each of a view's formats. Each `count` gives a different one. */
export function specimensOf(view: View, count = 0): string[] {
  return stringsOf(view, "format").flatMap((format) => FORMATS.get(format)?.specimen(count) ?? []);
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
