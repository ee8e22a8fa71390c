import type { DataDocument } from "../../data/document.js";
import { isJsonObject, type Json, jsonTypeOf, memberOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import { readData } from "../../data/read.js";
import type { Span } from "../../findings/source.js";
import type { Form } from "../form.js";
import {
  type FrontMatter,
  type FrontNode,
  holesOf,
  patternOf,
  soleHoleOf,
  type ValueHole,
} from "../layout.js";
import type { Stop } from "../outline.js";
import { itemPlace, type Key } from "../place.js";
import { describeKeys } from "../read/collector.js";
import { quoted, type Reader } from "../read/reader.js";
import { printedChoice } from "../values/choice.js";
import { folded } from "../values/dress.js";
import { isOtherPrompt, readValue, writeValue } from "../values/hole.js";
import { inlineJson } from "../values/inline-json.js";
import { readPattern } from "../values/read-pattern.js";
import type { ValueReading } from "../values/scalar.js";
import { blankOfPattern, isVacant, writePattern } from "../values/write-pattern.js";
import type { Writer } from "../writer.js";

/** What every YAML reader takes for a string without quotes. */
const PLAIN_STRING = /^(?!(?:null|true|false|yes|no|on|off|y|n)$)[a-z_][\w./-]*(?: [\w./-]+)*$/i;
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
const YAML_NULL = /^(?:null|~)$/i;

export function writeFrontMatter({ root }: FrontMatter, writer: Writer): void {
  const lines = print(root, writer);
  writer.write(["---", ...(Array.isArray(lines) ? lines : []), "---"].join("\n"));
}

/** A node's lines, or the text that follows its key on the same line, or nothing if it is absent. */
function print(node: FrontNode, writer: Writer): string[] | string | undefined {
  if (!writer.holds(node.guards)) return undefined;
  if (node.kind === "scalar") return printScalar(node, writer);
  if (node.kind === "map") {
    const lines = node.entries.flatMap(([key, entry]) => {
      const value = print(entry, writer) ?? [];
      if (typeof value === "string") return [`${yamlText(key)}: ${value}`];
      return value.length === 0 ? [] : [`${yamlText(key)}:`, ...value.map((line) => `  ${line}`)];
    });
    return lines.length === 0 && node.guards.length > 0 ? "{}" : lines;
  }
  const lines: string[] = [];
  const count = writer.forEachItem(node.loop, () => {
    const [first = "{}", ...rest] = [print(node.item, writer) ?? []].flat();
    lines.push(`- ${first}`, ...rest.map((line) => `  ${line}`));
  });
  if (count === undefined) return writer.valueAt(node.loop.place) === null ? "null" : undefined;
  return count === 0 ? "[]" : lines;
}

function printScalar(
  { pattern, isQuoted }: FrontNode & { kind: "scalar" },
  writer: Writer,
): string | undefined {
  if (isVacant([pattern], writer)) return undefined;
  const hole = soleHoleOf(pattern);
  if (writer.isBlank) return isQuoted ? `"${blankOfPattern(pattern)}"` : blankOfPattern(pattern);
  if (!hole) {
    const text = writePattern(pattern, writer, "yaml");
    return isQuoted || pattern[0].parts.some((part) => typeof part !== "string")
      ? yamlText(text, isQuoted)
      : text;
  }
  const value = writer.valueAt(hole.place);
  if (value === undefined) return yamlText(hole.absentWord ?? "");
  const label = hole.place.form.choices?.find((choice) => choice.value === value)?.label;
  if (label !== undefined) return yamlText(label);
  if (typeof value !== "string") return yamlJson(value);
  const text = isStandIn(hole, value)
    ? writeValue(hole, value, { setting: "yaml", allowsCode: false })
    : value;
  return yamlText(text, isQuoted);
}

/** Whether a string is the hole's placeholder or its word for "absent", in the clear or encoded. */
function isStandIn(hole: ValueHole, text: string): boolean {
  const standIns = [blankOfPattern(patternOf(hole)), hole.absentWord];
  return (
    hole.place.form.isFreeText &&
    (standIns.includes(text) || text.startsWith("&#") || isOtherPrompt(hole, text))
  );
}

function yamlText(text: string, isQuoted = false): string {
  return !isQuoted && PLAIN_STRING.test(text) ? text : yamlJson(text);
}

function yamlJson(value: Json): string {
  return inlineJson(value).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The front matter that is being read: its text, and its place in the return. */
interface Matter {
  readonly reader: Reader;
  readonly document: DataDocument;
  spanAt(pointer: string, part?: "key" | "value"): Span;
}

/** @param span The text between the two `---` lines. */
export function takeFrontMatter(reader: Reader, stop: Stop<FrontMatter>, span: Span): void {
  const text = reader.passage.text.slice(span.start, span.end);
  reader.enter(stop, span);
  if (text.trim() === "") return;
  const { document, faults } = readData(text, "yaml");
  if (!document) {
    const [first = [], ...others] = topKeysOf(reader, stop.slot);
    reader.collector.refuseSyntax(first, faults, span);
    for (const keys of others) reader.collector.skip(keys, span);
    return;
  }
  const spanAt: Matter["spanAt"] = (pointer, part) => {
    const { start, end } = document.locate(pointer, part);
    return { start: span.start + start, end: span.start + end };
  };
  takeNode({ reader, document, spanAt }, stop.slot.root, document.value, "");
}

/** The places that front matter fills, cut short at the first array. */
function topKeysOf(reader: Reader, slot: FrontMatter): Key[][] {
  return holesOf(slot).map(({ place }) => {
    const keys = reader.keysOf(place);
    const index = keys.findIndex((key) => typeof key === "number");
    return index === -1 ? keys : keys.slice(0, index);
  });
}

function takeNode(matter: Matter, node: FrontNode, value: Json, pointer: string): void {
  const { reader } = matter;
  const span = matter.spanAt(pointer);
  if (node.kind === "scalar") takeScalar(matter, node, value, pointer);
  else if (node.kind === "list") takeList(matter, node, value, pointer);
  else if (isJsonObject(value)) {
    reader.assume(node.guards, span);
    for (const key of Object.keys(value)) {
      const keySpan = matter.spanAt(childPointer(pointer, key), "key");
      const entry =
        node.entries.find(([name]) => name === key) ??
        node.entries.find(([name]) => folded(name) === folded(key));
      if (entry && entry[0] !== key)
        reader.collector.note(keySpan, `The key ${quoted(key)} was read as ${quoted(entry[0])}.`);
      if (entry) takeNode(matter, entry[1], memberOf(value, key) as Json, childPointer(pointer, key));
      else reader.extra("key", key, keySpan);
    }
  } else if (value !== null) {
    const message = `The front matter has ${quoted(inlineJson(value))} where keys and values belong.`;
    const hint = `Give the keys ${node.entries.map(([name]) => name).join(", ")}.`;
    reader.collector.faults.push({ code: "data-invalid", span, message, hint });
  }
}

function takeList(
  matter: Matter,
  { loop, item }: FrontNode & { kind: "list" },
  value: Json,
  pointer: string,
): void {
  const { collector, cursor } = matter.reader;
  const keys = matter.reader.keysOf(loop.place);
  const span = matter.spanAt(pointer);
  if (value === null && loop.place.form.isNullable) collector.set(keys, null, span);
  else if (value === null || value === "none") collector.set(keys, [], span);
  else if (!Array.isArray(value)) {
    const message = `${describeKeys(keys)} is ${quoted(inlineJson(value))}, which is not a list.`;
    collector.refuse(keys, span, { message, hint: "Write a YAML list, or [] if it is empty." });
  } else {
    collector.imply(keys, [], span);
    for (const [index, member] of value.entries()) {
      const memberPointer = childPointer(pointer, index);
      cursor.indexes.set(loop, index);
      if (item.kind === "map")
        collector.imply(matter.reader.keysOf(itemPlace(loop)), {}, matter.spanAt(memberPointer));
      takeNode(matter, item, member, memberPointer);
    }
  }
}

function takeScalar(
  matter: Matter,
  { pattern }: FrontNode & { kind: "scalar" },
  value: Json,
  pointer: string,
): void {
  const { reader } = matter;
  const span = matter.spanAt(pointer);
  const source = sourceAt(matter, pointer, value);
  const hole = soleHoleOf(pattern);
  if (hole) {
    reader.takeValue(hole, readTyped(matter, hole, value, pointer), source, span);
    return;
  }
  const reading = readPattern(pattern, source);
  const expected = blankOfPattern(pattern);
  if (reading) reader.take(reading, span.start, span);
  else reader.refuseMisfit(pattern, span, quoted(source), expected, source);
  if (reading?.isLoose) reader.collector.note(span, `${quoted(source)} was read as ${quoted(expected)}.`);
}

/** A string as YAML read it, and anything else as it was typed. */
function sourceAt({ reader, spanAt }: Matter, pointer: string, value: Json): string {
  if (typeof value === "string") return value;
  const { start, end } = spanAt(pointer);
  const source = reader.passage.text.slice(start, end).trim();
  return value === null && !YAML_NULL.test(source) ? "" : source;
}

function readTyped(matter: Matter, hole: ValueHole, value: Json, pointer: string): ValueReading {
  const { form } = hole.place;
  const source = sourceAt(matter, pointer, value);
  if (value === null && source === "") return {};
  if (isStandIn(hole, source)) return readValue(hole, source);
  const typed = byTypes(matter, form, value, pointer);
  const choice = form.choices?.find((candidate) => printedChoice(candidate) === source);
  const fits = form.choices
    ? form.choices.some((candidate) => candidate.value === typed)
    : form.allows(jsonTypeOf(typed));
  if (fits && choice?.label === undefined) return { value: typed };
  return readValue(hole, source);
}

/** Where the schema wants a string, `7.10` and `no` are the text that was typed. */
function byTypes(matter: Matter, form: Form, value: Json, pointer: string): Json {
  if (Array.isArray(value))
    return value.map((item, index) => byTypes(matter, form.items, item, childPointer(pointer, index)));
  if (isJsonObject(value)) {
    const members = Object.entries(value).map(([key, member]) => {
      const field = form.fields.get(key);
      return [key, field ? byTypes(matter, field.form, member, childPointer(pointer, key)) : member];
    });
    return Object.fromEntries(members);
  }
  return form.allows(jsonTypeOf(value)) || !form.allows("string") ? value : sourceAt(matter, pointer, value);
}
