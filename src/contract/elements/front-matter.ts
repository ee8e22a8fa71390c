import { lineEndAt } from "../../basics/lines.js";
import type { DataDocument } from "../../data/document.js";
import { isJsonObject, type Json, jsonTypeOf, memberOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import { readData } from "../../data/read.js";
import { commentsIn } from "../../data/yaml/parse.js";
import type { Span } from "../../findings/source.js";
import { unicodeEscape } from "../../findings/wording.js";
import { describeKeys, quoted } from "../parse/messages.js";
import type { ReturnParser } from "../parse/parser.js";
import type { TemplateRenderer } from "../render/renderer.js";
import type { Slot } from "../template/compiled-template.js";
import { type DataKey, itemPath } from "../template/data-path.js";
import {
  type FrontMatterElement,
  type FrontMatterNode,
  fieldsOf,
  patternOf,
  soleFieldOf,
  type ValueField,
} from "../template/elements.js";
import type { FieldSchema } from "../template/field-schema.js";
import { printedChoice } from "../values/choice.js";
import { normalised } from "../values/decoration.js";
import { isOtherPlaceholder, readValue, renderValue } from "../values/field.js";
import { inlineJson } from "../values/inline-json.js";
import { readPattern } from "../values/read-pattern.js";
import { blankOfPattern, hasOnlyAbsentValues, renderPattern } from "../values/render-pattern.js";
import type { ValueReading } from "../values/scalar.js";

/** Text that every YAML parser reads as a string without quotes. */
const PLAIN_STRING = /^(?!(?:null|true|false|yes|no|on|off|y|n)$)[a-z_][\w./-]*(?: [\w./-]+)*$/i;
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;
const YAML_NULL = /^(?:null|~)$/i;

export function renderFrontMatter({ root }: FrontMatterElement, renderer: TemplateRenderer): void {
  const lines = print(root, renderer);
  renderer.write(["---", ...(Array.isArray(lines) ? lines : []), "---"].join("\n"));
}

/**
 * Prints a node: several lines for a map or a list, one string for what follows `key: `, undefined if it is
 * absent.
 */
function print(node: FrontMatterNode, renderer: TemplateRenderer): string[] | string | undefined {
  if (node.kind === "skip" || !renderer.holds(node.conditions)) return undefined;
  if (node.kind === "scalar") return printScalar(node, renderer);
  if (node.kind === "map") {
    const lines = node.entries.flatMap(([key, entry]) => {
      const value = print(entry, renderer) ?? [];
      if (typeof value === "string") return [`${yamlText(key)}: ${value}`];
      return value.length === 0 ? [] : [`${yamlText(key)}:`, ...value.map((line) => `  ${line}`)];
    });
    return lines.length === 0 && node.conditions.length > 0 ? "{}" : lines;
  }
  const lines: string[] = [];
  const count = renderer.forEachItem(node.loop, () => {
    const [first = "{}", ...rest] = [print(node.item, renderer) ?? []].flat();
    lines.push(`- ${first}`, ...rest.map((line) => `  ${line}`));
  });
  if (count === undefined) return renderer.valueAt(node.loop.path) === null ? "null" : undefined;
  return count === 0 ? "[]" : lines;
}

function printScalar(
  { pattern, isQuoted }: FrontMatterNode & { kind: "scalar" },
  renderer: TemplateRenderer,
): string | undefined {
  if (hasOnlyAbsentValues([pattern], renderer)) return undefined;
  const field = soleFieldOf(pattern);
  if (renderer.isBlank) return isQuoted ? `"${blankOfPattern(pattern)}"` : blankOfPattern(pattern);
  if (!field) {
    const text = renderPattern(pattern, renderer, "yaml");
    return isQuoted || pattern[0].parts.some((part) => typeof part !== "string")
      ? yamlText(text, isQuoted)
      : text;
  }
  const value = renderer.valueAt(field.path);
  if (value === undefined) return yamlText(field.absentWord ?? "");
  const label = field.path.schema.choices?.find((choice) => choice.value === value)?.label;
  if (label !== undefined) return yamlText(label);
  if (typeof value !== "string") return yamlJson(value);
  const text = isReservedWord(field, value)
    ? renderValue(field, value, { setting: "yaml", allowsCode: false })
    : value;
  return yamlText(text, isQuoted);
}

/** Whether a string needs care, because it could be the field's placeholder, its word for "absent", or encoded. */
function isReservedWord(field: ValueField, text: string): boolean {
  const standIns = [blankOfPattern(patternOf(field)), field.absentWord];
  return (
    field.path.schema.isFreeText &&
    (standIns.includes(text) || text.startsWith("&#") || isOtherPlaceholder(field, text))
  );
}

function yamlText(text: string, isQuoted = false): string {
  return !isQuoted && PLAIN_STRING.test(text) ? text : yamlJson(text);
}

function yamlJson(value: Json): string {
  return inlineJson(value).replace(UNPRINTABLE, unicodeEscape);
}

/** The front matter that is being parsed. `spanAt` gives positions in the whole text, not in the YAML. */
interface FrontMatterInput {
  readonly parser: ReturnParser;
  readonly document: DataDocument;
  /** The lines of each key that has `{{skip}}`, as far as they have been met. */
  readonly skipped: Span[];
  spanAt(pointer: string, part?: "key" | "value"): Span;
}

/** @param span The text between the two `---` lines. */
export function parseFrontMatterYaml(parser: ReturnParser, slot: Slot<FrontMatterElement>, span: Span): void {
  const text = parser.input.text.slice(span.start, span.end);
  parser.enter(slot, span);
  if (text.trim() === "") return;
  const { document, faults } = readData(text, "yaml");
  if (!document) {
    const [first = [], ...others] = topKeysOf(parser, slot.element);
    parser.collector.refuseSyntax(first, faults, span);
    for (const keys of others) parser.collector.skip(keys, span);
    return;
  }
  const spanAt: FrontMatterInput["spanAt"] = (pointer, part) => {
    const { start, end } = document.locate(pointer, part);
    return { start: span.start + start, end: span.start + end };
  };
  const skipped: Span[] = [];
  parseNode({ parser, document, skipped, spanAt }, slot.element.root, document.value, "");
  for (const { start, end } of commentsIn(text)) {
    const comment = text.slice(start, end).trim();
    const at = { start: span.start + start, end: span.start + start + comment.length };
    const isExpected =
      slot.element.sketches.some((line) => line.trim().endsWith(comment)) ||
      skipped.some((value) => value.start <= at.start && at.start <= value.end);
    if (!isExpected && /[^#\s-]/.test(comment))
      parser.collector.warn(at, `${quoted(comment)} is a comment in YAML, and was not read.`, {
        hint: "If it is a part of the value, put the whole value in quotes. If not, remove it.",
      });
  }
}

/** The keys that front matter fills, each cut at its first array: `gaps[].truth` → `["gaps"]`. */
function topKeysOf(parser: ReturnParser, element: FrontMatterElement): DataKey[][] {
  return fieldsOf(element).map(({ path }) => {
    const keys = parser.keysOf(path);
    const index = keys.findIndex((key) => typeof key === "number");
    return index === -1 ? keys : keys.slice(0, index);
  });
}

function parseNode(matter: FrontMatterInput, node: FrontMatterNode, value: Json, pointer: string): void {
  const { parser } = matter;
  const span = matter.spanAt(pointer);
  if (node.kind === "skip")
    matter.skipped.push({
      start: matter.spanAt(pointer, "key").start,
      end: lineEndAt(parser.input.text, span.end),
    });
  else if (node.kind === "scalar") parseScalar(matter, node, value, pointer);
  else if (node.kind === "list") parseList(matter, node, value, pointer);
  else if (isJsonObject(value)) {
    parser.recordConditions(node.conditions, span);
    for (const key of Object.keys(value)) {
      const keySpan = matter.spanAt(childPointer(pointer, key), "key");
      const entry =
        node.entries.find(([name]) => name === key) ??
        node.entries.find(([name]) => normalised(name) === normalised(key));
      if (entry && entry[0] !== key)
        parser.collector.note(keySpan, `The key ${quoted(key)} was read as ${quoted(entry[0])}.`);
      if (entry) parseNode(matter, entry[1], memberOf(value, key) as Json, childPointer(pointer, key));
      else
        parser.unread.reportNamed("key", key, keySpan, { values: scalarsIn(memberOf(value, key) as Json) });
    }
  } else if (value !== null) {
    const message = `The front matter has ${quoted(inlineJson(value))} where keys and values belong.`;
    const hint = `Give the keys ${node.entries.map(([name]) => name).join(", ")}.`;
    parser.collector.faults.push({ code: "data-invalid", span, message, hint });
  }
}

function scalarsIn(value: Json): string[] {
  return [value].flat().flatMap((member) => (typeof member === "object" ? [] : String(member)));
}

function parseList(
  matter: FrontMatterInput,
  { loop, item }: FrontMatterNode & { kind: "list" },
  value: Json,
  pointer: string,
): void {
  const { collector, cursor } = matter.parser;
  const keys = matter.parser.keysOf(loop.path);
  const span = matter.spanAt(pointer);
  if (value === null && loop.path.schema.isNullable) collector.set(keys, null, span);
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
        collector.imply(matter.parser.keysOf(itemPath(loop)), {}, matter.spanAt(memberPointer));
      parseNode(matter, item, member, memberPointer);
    }
  }
}

function parseScalar(
  matter: FrontMatterInput,
  { pattern }: FrontMatterNode & { kind: "scalar" },
  value: Json,
  pointer: string,
): void {
  const { parser } = matter;
  const span = matter.spanAt(pointer);
  const source = sourceAt(matter, pointer, value);
  const field = soleFieldOf(pattern);
  if (field) {
    parser.recordValue(field, readTyped(matter, field, value, pointer), source, span);
    return;
  }
  const reading = readPattern(pattern, source);
  const expected = blankOfPattern(pattern);
  if (reading) parser.record(reading, span.start, span);
  else parser.refuseMismatch(pattern, span, quoted(source), expected, source);
  if (reading?.isLoose) parser.collector.note(span, `${quoted(source)} was read as ${quoted(expected)}.`);
}

/** The text of a YAML scalar. The number `7.10` gives "7.10", as it was typed. */
function sourceAt({ parser, spanAt }: FrontMatterInput, pointer: string, value: Json): string {
  if (typeof value === "string") return value;
  const { start, end } = spanAt(pointer);
  const source = parser.input.text.slice(start, end).trim();
  return value === null && !YAML_NULL.test(source) ? "" : source;
}

function readTyped(matter: FrontMatterInput, field: ValueField, value: Json, pointer: string): ValueReading {
  const { schema } = field.path;
  const source = sourceAt(matter, pointer, value);
  if (value === null && source === "") return {};
  if (isReservedWord(field, source)) return readValue(field, source);
  const typed = byTypes(matter, schema, value, pointer);
  const choice = schema.choices?.find((candidate) => printedChoice(candidate) === source);
  const fits = schema.choices
    ? schema.choices.some((candidate) => candidate.value === typed)
    : schema.allows(jsonTypeOf(typed));
  if (fits && choice?.label === undefined) return { value: typed };
  return readValue(field, source);
}

/** Where the schema wants a string, `7.10` and `no` are the text that was typed. */
function byTypes(matter: FrontMatterInput, schema: FieldSchema, value: Json, pointer: string): Json {
  if (Array.isArray(value))
    return value.map((item, index) => byTypes(matter, schema.items, item, childPointer(pointer, index)));
  if (isJsonObject(value)) {
    const members = Object.entries(value).map(([key, member]) => {
      const property = schema.properties.get(key);
      return [key, property ? byTypes(matter, property.schema, member, childPointer(pointer, key)) : member];
    });
    return Object.fromEntries(members);
  }
  return schema.allows(jsonTypeOf(value)) || !schema.allows("string")
    ? value
    : sourceAt(matter, pointer, value);
}
