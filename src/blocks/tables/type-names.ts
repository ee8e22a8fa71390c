import type { JsonType } from "../../data/json.js";
import type { SchemaValue } from "./fields.js";

/** The JSON types that a written type could mean. `integer` counts as `number`, since authors mix the two. */
export type WrittenType = readonly TypeAlternative[];

interface TypeAlternative {
  readonly type: JsonType;
  /** For an array whose items are of a known type. */
  readonly items?: WrittenType | undefined;
}

const NAMES: readonly (readonly [RegExp, readonly JsonType[]])[] = [
  [
    /^(?:str|string|text|ur[il](?:-reference)?|uuid|email|regexp?|字符串|字串|文字列|문자열|строка)s?$/,
    ["string"],
  ],
  [
    /^(?:(?:u?int(?:eger)?|float)(?:8|16|32|64|128)?|[uif](?:8|16|32|64)|long|short|number|numeric|double|整数|数字|数値|숫자|정수|число)s?$/,
    ["number"],
  ],
  [/^(?:bool|boolean|布尔值?|真偽値|불리언)s?$/, ["boolean"]],
  [/^(?:array|list|sequence|tuple|set|vec|数组|配列|배열|массив)s?$/, ["array"]],
  [
    /^(?:object|map|mapping|dict|dictionary|record|hash|hashmap|struct|对象|オブジェクト|객체|объект)s?$/,
    ["object"],
  ],
  [/^(?:null|nil)$/, ["null"]],
  [/^(?:date|time|date-?time|timestamp|duration|decimal)s?$/, ["string", "number"]],
];
const ARRAY =
  /^(?:\[\]\s*(.+)|(.+?)\s*\[\]|\[([^:]*)\]|(string|number|integer|boolean|object) (?:array|list)|(?:array|list|set|vec|sequence)\.?\s*(?:of (.+)|<(.+)>|\[(.+)\]|\((.+)\)))$/;
const MAP =
  /^(?:(?:map|mapping|dict|dictionary|record|hashmap|object)\s*(?:[<[].*|of .*)|[\w -]+ (?:map|object)|\{(?:.*:.*|[\s.…]*)\})$/;
/** Brackets that only group, as in `(string | null)` or JSDoc's `{string}`. */
const GROUPED = /^\((.+)\)$|^\{(.+)\}$/;
const AROUND_CODE = /^\[`.+\]$/;
const NULLABLE =
  /^(?:\*|(?:optional|nullable|unsigned|signed|positive|non-negative) )(.+)$|^option(?:al)?[<[](.+)[>\]]$/;
const WITH_REMARK = /^([^()]+?) ?\([^()]*\)$/;
const SEPARATOR = /[|,/\n]| or /y;
const LONGEST_TYPE = 200;
const MOST_REMEMBERED = 1000;

/** Docs use the same few types over and over. */
const remembered = new Map<string, WrittenType | undefined>();

/** Undefined unless every alternative is understood: `string | Shelf` could be anything. */
export function readType(text: string): WrittenType | undefined {
  if (text.length > LONGEST_TYPE) return undefined;
  if (remembered.has(text)) return remembered.get(text);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  const type = AROUND_CODE.test(text)
    ? readBracketed(text)
    : readUnion(text.replaceAll("`", "").toLowerCase());
  remembered.set(text, type);
  return type;
}

/** For brackets that may mean an array, or only set the type apart, or make a link. */
export function readBracketed(text: string): WrittenType | undefined {
  const inner = readType(text.slice(1, -1));
  return inner && [...inner, { type: "array", items: inner }];
}

function readUnion(text: string): WrittenType | undefined {
  const alternatives = alternativesIn(text).map(readAlternative);
  if (alternatives.length === 0 || alternatives.includes(undefined)) return undefined;
  return alternatives.flatMap((one) => one ?? []);
}

function readAlternative(text: string): WrittenType | undefined {
  const named = NAMES.find(([pattern]) => pattern.test(text));
  if (named) return named[1].map((type) => ({ type }));
  if (text.endsWith("?")) return readUnion(text.slice(0, -1));
  const array = ARRAY.exec(text);
  // `map[string][]int` and `map<string, int>[]` both match; only the second is an array.
  if (array && !text.startsWith("map[")) return [{ type: "array", items: readUnion(captureOf(array)) }];
  if (MAP.test(text)) return [{ type: "object" }];
  const inner = NULLABLE.exec(text) ?? WITH_REMARK.exec(text) ?? GROUPED.exec(text);
  return inner ? readUnion(captureOf(inner)) : undefined;
}

function captureOf(match: RegExpExecArray): string {
  return match.slice(1).find((group) => group !== undefined) ?? "";
}

/** Splits `string | map<a, b>` at the separators that are outside brackets. */
function alternativesIn(text: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let start = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    depth += Number("<[({".includes(character)) - Number(">])}".includes(character));
    SEPARATOR.lastIndex = index;
    if (depth > 0 || index < start || !SEPARATOR.test(text)) continue;
    parts.push(text.slice(start, index));
    start = SEPARATOR.lastIndex;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter((part) => part !== "");
}

/** False only if no value could have both types. That both allow `null` is not enough. */
export function typeFits(written: WrittenType, value: SchemaValue): boolean {
  const { types } = value;
  if (types === undefined || types.every((type) => type === "null")) return true;
  const isOnlyNull = written.every(({ type }) => type === "null");
  return written.some(({ type, items }) => {
    if (type === "null") return isOnlyNull && types.includes("null");
    if (type === "number")
      return types.includes("number") || types.includes("integer") || isQuotedNumber(value);
    return types.includes(type) && (items === undefined || typeFits(items, value.items));
  });
}

/** A word such as `duration` may be the name of the schema's own definition, whatever type that has. */
export function namesDefinition(text: string, { shapes, cases }: SchemaValue): boolean {
  const words = alternativesIn(text.replaceAll("`", "").toLowerCase());
  return [...shapes, ...cases].some(({ definition }) =>
    words.some((word) => definition?.pointer.toLowerCase().endsWith(`/${word}`)),
  );
}

/** Protocol Buffers writes a 64-bit integer as a string. */
function isQuotedNumber({ shapes }: SchemaValue): boolean {
  return shapes.some((shape) => /int64$/.test(String(shape.keyword("format"))));
}

/** `integer`, `string or null`, `array of string`. */
export function typeInWords(value: SchemaValue): string {
  const items = value.items.types?.length === 1 ? ` of ${value.items.types[0]}` : "";
  return (value.types ?? []).map((type) => (type === "array" ? type + items : type)).join(" or ");
}
