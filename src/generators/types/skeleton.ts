import type { JsonType } from "../../data/json.js";

/**
 * A type, written in the small part of JSON Schema that json-schema-to-typescript translates correctly. It has
 * no `$ref` and none of the author's text. Property and type names are stand-ins (`$0`, `$1`), and the printer
 * puts the real ones back.
 */
export interface Skeleton {
  readonly tsType?: string;
  readonly type?: "object" | "array";
  readonly properties?: Readonly<Record<string, Skeleton>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Skeleton | boolean;
  readonly items?: Skeleton | readonly Skeleton[];
  readonly additionalItems?: Skeleton | false;
  readonly minItems?: number;
  readonly anyOf?: readonly Skeleton[];
  readonly allOf?: readonly Skeleton[];
}

/** One object each, since the library visits a repeated object only once. */
export const KEYWORD_TYPES = {
  null: { tsType: "null" },
  boolean: { tsType: "boolean" },
  number: { tsType: "number" },
  string: { tsType: "string" },
  unknown: { tsType: "unknown" },
  never: { tsType: "never" },
} as const satisfies Record<string, Skeleton>;

/** The widest TypeScript type for each JSON type. */
export const ANY_OF_TYPE: Readonly<Record<JsonType, Skeleton>> = {
  ...KEYWORD_TYPES,
  integer: KEYWORD_TYPES.number,
  array: { type: "array", items: KEYWORD_TYPES.unknown },
  object: { type: "object", additionalProperties: KEYWORD_TYPES.unknown },
};

export function union(members: readonly Skeleton[]): Skeleton {
  const distinct = new Set(members.flatMap((member) => member.anyOf ?? member));
  if (distinct.has(KEYWORD_TYPES.unknown)) return KEYWORD_TYPES.unknown;
  distinct.delete(KEYWORD_TYPES.never);
  const anyOf = [...distinct];
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? KEYWORD_TYPES.never);
}

export function intersection(members: readonly Skeleton[]): Skeleton {
  const allOf = members.filter((member) => member !== KEYWORD_TYPES.unknown);
  return allOf.length > 1 ? { allOf } : (allOf[0] ?? KEYWORD_TYPES.unknown);
}

/**
 * One tuple for each length from `minItems` up: `[A] | [A, B, ...Rest[]]`. The library can write that union
 * itself, but leaves out its parentheses when it is the item of an array.
 */
export function tuple(items: readonly Skeleton[], minItems: number, rest: Skeleton | false): Skeleton {
  const shorter = items.slice(minItems).map((_, index) => exactTuple(items.slice(0, minItems + index)));
  return union([...shorter, { ...exactTuple(items), additionalItems: rest }]);
}

export function exactTuple(items: readonly Skeleton[]): Skeleton {
  return items.length === 0 ? EMPTY_TUPLE : { type: "array", items, minItems: items.length };
}

const EMPTY_TUPLE: Skeleton = { tsType: "[]" };

/** Whether an object type is written out somewhere in a skeleton. */
export function holdsObject({ type, items, additionalItems, anyOf, allOf }: Skeleton): boolean {
  const parts = [items, additionalItems, anyOf, allOf].flatMap((part) => part || []);
  return type === "object" || parts.some(holdsObject);
}

/** Gives each name a stand-in (`$0`, `$1`, …) that the library cannot change, and finds the name again. */
export class StandIns<Meaning> {
  readonly #meanings: Meaning[] = [];

  for(meaning: Meaning): string {
    return `$${this.#meanings.push(meaning) - 1}`;
  }

  meaningOf(standIn: string): Meaning | undefined {
    return standIn.startsWith("$") ? this.#meanings[Number(standIn.slice(1))] : undefined;
  }
}
