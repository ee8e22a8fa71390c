import { isJsonObject, type Json, jsonTypeOf } from "../../data/json.js";
import { CompiledTemplate } from "../template/compiled-template.js";
import { type DataPath, itemPath, memberPath, type TemplateLoop } from "../template/data-path.js";
import {
  type LinePattern,
  type PatternPart,
  patternOf,
  type TemplateNode,
  type ValueField,
} from "../template/elements.js";
import type { FieldSchema } from "../template/field-schema.js";
import { labelOf, tidied, UniqueLabels } from "./default-labels.js";

const GAP: TemplateNode = { kind: "gap" };
const TITLE_LEVEL = 2;
/** Data that would need a deeper heading is shown as JSON. This also ends a recursive schema. */
const DEEPEST_LEVEL = 5;
/** After this many headings, the rest is JSON too. Definitions that refer to each other can multiply fast. */
const MOST_HEADINGS = 1000;
const MOST_COLUMNS = 8;
/** A string that may be longer than this is prose, and gets a section of its own. */
const LONGEST_LINE = 500;
/** Builds the template for a schema that has no template file. */
export function defaultTemplate(
  schema: FieldSchema,
  name: string,
  variant: string | undefined,
): CompiledTemplate {
  const title = tidied(schema.title ?? "") || labelOf(name);
  const headings = new UniqueLabels();
  const heading = headings.claim(variant === undefined ? title : `${title}: ${labelOf(variant)}`);
  const nodes = [
    headingOf(TITLE_LEVEL, heading, headings),
    GAP,
    ...contentOf({ steps: [], schema }, TITLE_LEVEL, "", headings),
  ];
  return new CompiledTemplate(variant, schema, nodes);
}

/**
 * Whether the default template is certain to keep a value, so that the round-trip check can be skipped. It is
 * if every key is declared, and every value has a declared type and fits on one line.
 */
export function fitsDefaultTemplate(value: Json, schema: FieldSchema): boolean {
  if (Array.isArray(value))
    return isList(schema) && value.every((item) => fitsDefaultTemplate(item, schema.items));
  if (!isJsonObject(value))
    return schema.isScalar && schema.allows(jsonTypeOf(value)) && !String(value).includes("\n");
  if (!isRecord(schema)) return schema.is("object");
  return Object.keys(value).every((key) => {
    const property = schema.properties.get(key);
    return property !== undefined && fitsDefaultTemplate(value[key] as Json, property.schema);
  });
}

/** A heading is printed in plain words. Returns that release 0.1.0 printed have "Roles v2", so that is read too. */
function headingOf(level: number, name: string, headings: UniqueLabels, number?: PatternPart): TemplateNode {
  const patternFor = (words: string): LinePattern =>
    number === undefined ? patternOf(words) : patternOf(`${words} `, number);
  const plain = headings.plain(name);
  return {
    kind: "heading",
    level,
    pattern: [...patternFor(plain), ...(plain === name ? [] : patternFor(name))],
  };
}

function fieldAt(path: DataPath): ValueField {
  return { kind: "value", path };
}

function isRecord(schema: FieldSchema): boolean {
  return schema.is("object") && !schema.isNullable && !schema.isMap && schema.choices === undefined;
}

function isList(schema: FieldSchema): boolean {
  return schema.is("array") && !schema.isTuple && schema.choices === undefined;
}

function isProse(schema: FieldSchema): boolean {
  // In a section of free text, `null` and the string "null" would look the same.
  if (!schema.is("string") || !schema.isFreeText || schema.isNullable) return false;
  return (
    String(schema.keyword("contentMediaType")).startsWith("text/") ||
    Number(schema.keyword("maxLength")) > LONGEST_LINE
  );
}

/** Whether a value goes after a label or in a cell. A value with no declared type does, as it is usually short. */
function isInline(schema: FieldSchema): boolean {
  return schema.isScalar || schema.types === undefined;
}

function membersOf(path: DataPath): [string, DataPath][] {
  return [...path.schema.properties]
    .filter(([, { schema }]) => !schema.isOmitted)
    .map(([name, { schema }]) => [labelOf(name), memberPath(path, name, schema)]);
}

/** What stands under a heading of the given level. */
function contentOf(path: DataPath, level: number, heading: string, headings: UniqueLabels): TemplateNode[] {
  const { schema } = path;
  if (isProse(schema)) return [{ kind: "text", field: fieldAt(path) }];
  if (schema.isScalar)
    return [{ kind: "line", indent: 0, bullet: "", pattern: patternOf("**Value:** ", fieldAt(path)) }];
  const fence: TemplateNode = { kind: "fence", info: "json", content: { as: "json", field: fieldAt(path) } };
  if (headings.count > MOST_HEADINGS) return [fence];
  if (isRecord(schema) && (level < DEEPEST_LEVEL || isFlat(schema)))
    return recordOf(path, level, heading, headings);
  const items = isList(schema) ? itemsOf({ path }, level, heading, headings) : undefined;
  return items ?? [fence];
}

function isFlat(schema: FieldSchema): boolean {
  return [...schema.properties.values()].every(
    (property) => isInline(property.schema) && !isProse(property.schema),
  );
}

function recordOf(path: DataPath, level: number, heading: string, headings: UniqueLabels): TemplateNode[] {
  const labels = new UniqueLabels();
  const lines: TemplateNode[] = [];
  const sections: TemplateNode[] = [];
  for (const [label, member] of membersOf(path)) {
    if (isInline(member.schema) && !isProse(member.schema)) {
      lines.push({
        kind: "line",
        indent: 0,
        bullet: "",
        pattern: patternOf(`**${labels.claim(label)}:** `, fieldAt(member)),
      });
    } else {
      const own = headings.claim(label, heading);
      const body = [
        GAP,
        headingOf(level + 1, own, headings),
        GAP,
        ...contentOf(member, level + 1, own, headings),
      ];
      sections.push({ kind: "if", path: member, body, otherwise: [] });
    }
  }
  return [...lines, ...sections];
}

function itemsOf(
  loop: TemplateLoop,
  level: number,
  heading: string,
  headings: UniqueLabels,
): TemplateNode[] | undefined {
  const item = itemPath(loop);
  const each = (...body: TemplateNode[]): TemplateNode => ({ kind: "each", loop, body, otherwise: [] });
  const empty = (isSilent: boolean): TemplateNode => ({ kind: "empty", path: loop.path, isSilent });
  if (item.schema.isScalar)
    return [each({ kind: "line", indent: 0, bullet: "-", pattern: patternOf(fieldAt(item)) }), empty(false)];
  if (!isRecord(item.schema)) return undefined;
  const members = membersOf(item);
  const cells = members.map(([, member]) => cellOf(member));
  if (members.length > 0 && members.length <= MOST_COLUMNS && cells.every((cell) => cell !== undefined)) {
    const labels = new UniqueLabels();
    const columns = members.map(([label]) => labels.claim(label));
    const head = [`| ${columns.join(" | ")} |`, `|${" --- |".repeat(columns.length)}`];
    return [
      {
        kind: "table",
        columns,
        head,
        body: [each({ kind: "row", cells: cells.map((cell) => patternOf(cell)) })],
      },
      empty(true),
    ];
  }
  if (level + 1 > DEEPEST_LEVEL || (level + 1 === DEEPEST_LEVEL && !isFlat(item.schema))) return undefined;
  const name = headings.claim(`${heading || "List"} item`);
  const numbered = headingOf(level + 1, name, headings, { kind: "number", loop, from: 1 });
  return [each(GAP, numbered, GAP, ...recordOf(item, level + 1, name, headings)), empty(false)];
}

function cellOf(path: DataPath): ValueField | undefined {
  if (isInline(path.schema)) return isProse(path.schema) ? undefined : fieldAt(path);
  return isList(path.schema) && path.schema.items.isScalar
    ? { ...fieldAt(path), separator: ", " }
    : undefined;
}
