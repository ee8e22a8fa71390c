import { capitalised, unicodeEscape } from "../../findings/wording.js";

const WORD = /[\p{L}\p{Nl}\p{Nd}\p{Mn}\p{Mc}]+/gu;
const STARTS_AN_IDENTIFIER = /^\p{ID_Start}/u;
const NOT_IN_AN_IDENTIFIER = /\P{ID_Continue}/gu;
const LINE_SEPARATOR = /[\u2028\u2029]/g;

/** The language's own types. A declaration of the same name would hide them from whoever imports it. */
const GLOBAL_TYPES = new Set(
  `Array ArrayBuffer Awaited BigInt Boolean Date Error Exclude Extract Function Infinity Iterable Iterator JSON
  Map Math NaN NonNullable Number Object Omit Parameters Partial Pick Promise Proxy Readonly ReadonlyArray Record
  RegExp Required ReturnType Set String Symbol WeakMap WeakSet`.split(/\s+/),
);

/** The words of a text run together, each with a capital: "order line" gives `OrderLine`. */
export function pascalCase(text: string): string {
  const words = text.normalize("NFC").match(WORD) ?? [];
  return words.map(capitalised).join("").replace(NOT_IN_AN_IDENTIFIER, "");
}

/** A type's name. Its capital keeps it clear of the reserved words. */
export function identifierFrom(text: string): string {
  const name = pascalCase(text);
  if (name === "") return "Schema";
  if (!STARTS_AN_IDENTIFIER.test(name)) return `_${name}`;
  return GLOBAL_TYPES.has(name) ? `${name}Type` : name;
}

/** The names in use in one file. */
export class NameScope {
  /** For each name, the last number tried after it. */
  readonly #taken = new Map<string, number>();

  /** Takes the first free name. If `Item` is taken and the prefix is `Bill`, tries `BillItem`, then `Item2`. */
  claim(preferredNames: readonly string[], prefix: string): string {
    const [first] = preferredNames as [string];
    const prefixed = first.startsWith(prefix) ? [] : [identifierFrom(`${prefix} ${first}`)];
    let name = [...preferredNames, ...prefixed].find((preferred) => !this.#taken.has(preferred)) ?? first;
    let count = this.#taken.get(first) ?? 1;
    while (this.#taken.has(name)) name = `${first}${++count}`;
    this.#taken.set(name, 1).set(first, count);
    return name;
  }
}

/** A string literal. JSON leaves two line separators bare, which TypeScript's tools count as line ends. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(LINE_SEPARATOR, unicodeEscape);
}
