import { isJsonObject, type Json, jsonTypeOf } from "../data/json.js";
import { Labels, labelOf, tidied } from "./default-labels.js";
import type { Form } from "./form.js";
import { type Block, type Layout, type Part, patternOf, type ValueHole } from "./layout.js";
import { itemPlace, type Loop, memberPlace, type Place } from "./place.js";

const GAP: Block = { kind: "gap" };
const TITLE_LEVEL = 2;
/** Anything that would need a deeper heading is shown as JSON, which also ends a recursive schema. */
const DEEPEST_LEVEL = 5;
/** So is anything after this many headings, which definitions that refer to each other soon multiply to. */
const MOST_HEADINGS = 1000;
const MOST_COLUMNS = 8;
/** A string that may be longer than this is prose, and gets a section of its own. */
const LONGEST_LINE = 500;
/** The layout of a schema that has no template. */
export function defaultLayout(form: Form, name: string, variant: string | undefined): Layout {
  const title = tidied(form.title ?? "") || labelOf(name);
  const headings = new Labels();
  const heading = headings.claim(variant === undefined ? title : `${title}: ${labelOf(variant)}`);
  const blocks = [
    headingOf(TITLE_LEVEL, heading),
    GAP,
    ...contentOf({ path: [], form }, TITLE_LEVEL, "", headings),
  ];
  return { variant, form, blocks };
}

/**
 * Whether the default layout holds a value by its very construction, so that its rendering need not be read
 * back: every key is declared, and every value has a declared type and fits on a line.
 */
export function fitsDefaultLayout(value: Json, form: Form): boolean {
  if (Array.isArray(value)) return isList(form) && value.every((item) => fitsDefaultLayout(item, form.items));
  if (!isJsonObject(value))
    return form.isScalar && form.allows(jsonTypeOf(value)) && !String(value).includes("\n");
  if (!isRecord(form)) return form.is("object");
  return Object.keys(value).every((key) => {
    const field = form.fields.get(key);
    return field !== undefined && fitsDefaultLayout(value[key] as Json, field.form);
  });
}

function headingOf(level: number, ...parts: Part[]): Block {
  return { kind: "heading", level, pattern: patternOf(...parts) };
}

function holeAt(place: Place): ValueHole {
  return { kind: "value", place };
}

function isRecord(form: Form): boolean {
  return form.is("object") && !form.isNullable && !form.isMap && form.choices === undefined;
}

function isList(form: Form): boolean {
  return form.is("array") && !form.isTuple && form.choices === undefined;
}

function isProse(form: Form): boolean {
  // A section of free text has no way to tell `null` from that word.
  if (!form.is("string") || !form.isFreeText || form.isNullable) return false;
  return (
    String(form.keyword("contentMediaType")).startsWith("text/") ||
    Number(form.keyword("maxLength")) > LONGEST_LINE
  );
}

/** Whether a value belongs after a label or in a cell. One of any type is most often a word or a number. */
function isInline(form: Form): boolean {
  return form.isScalar || form.types === undefined;
}

function membersOf(place: Place): [string, Place][] {
  return [...place.form.fields]
    .filter(([, { form }]) => !form.isOmitted)
    .map(([name, { form }]) => [labelOf(name), memberPlace(place, name, form)]);
}

/** What stands under a heading of the given level. */
function contentOf(place: Place, level: number, heading: string, headings: Labels): Block[] {
  const { form } = place;
  if (isProse(form)) return [{ kind: "text", hole: holeAt(place) }];
  if (form.isScalar)
    return [{ kind: "line", indent: 0, bullet: "", pattern: patternOf("**Value:** ", holeAt(place)) }];
  const fence: Block = { kind: "fence", info: "json", content: { as: "json", hole: holeAt(place) } };
  if (headings.count > MOST_HEADINGS) return [fence];
  if (isRecord(form) && (level < DEEPEST_LEVEL || isFlat(form)))
    return recordOf(place, level, heading, headings);
  const items = isList(form) ? itemsOf({ place }, level, heading, headings) : undefined;
  return items ?? [fence];
}

function isFlat(form: Form): boolean {
  return [...form.fields.values()].every((field) => isInline(field.form) && !isProse(field.form));
}

function recordOf(place: Place, level: number, heading: string, headings: Labels): Block[] {
  const labels = new Labels();
  const lines: Block[] = [];
  const sections: Block[] = [];
  for (const [label, member] of membersOf(place)) {
    if (isInline(member.form) && !isProse(member.form)) {
      lines.push({
        kind: "line",
        indent: 0,
        bullet: "",
        pattern: patternOf(`**${labels.claim(label)}:** `, holeAt(member)),
      });
    } else {
      const own = headings.claim(label, heading);
      const body = [GAP, headingOf(level + 1, own), GAP, ...contentOf(member, level + 1, own, headings)];
      sections.push({ kind: "if", place: member, body, otherwise: [] });
    }
  }
  return [...lines, ...sections];
}

function itemsOf(loop: Loop, level: number, heading: string, headings: Labels): Block[] | undefined {
  const item = itemPlace(loop);
  const each = (...body: Block[]): Block => ({ kind: "each", loop, body, otherwise: [] });
  const empty = (isSilent: boolean): Block => ({ kind: "empty", place: loop.place, isSilent });
  if (item.form.isScalar)
    return [each({ kind: "line", indent: 0, bullet: "-", pattern: patternOf(holeAt(item)) }), empty(false)];
  if (!isRecord(item.form)) return undefined;
  const members = membersOf(item);
  const cells = members.map(([, member]) => cellOf(member));
  if (members.length > 0 && members.length <= MOST_COLUMNS && cells.every((cell) => cell !== undefined)) {
    const labels = new Labels();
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
  if (level + 1 > DEEPEST_LEVEL || (level + 1 === DEEPEST_LEVEL && !isFlat(item.form))) return undefined;
  const name = headings.claim(`${heading || "List"} item`);
  const numbered = headingOf(level + 1, `${name} `, { kind: "number", loop, from: 1 });
  return [each(GAP, numbered, GAP, ...recordOf(item, level + 1, name, headings)), empty(false)];
}

function cellOf(place: Place): ValueHole | undefined {
  if (isInline(place.form)) return isProse(place.form) ? undefined : holeAt(place);
  return isList(place.form) && place.form.items.isScalar ? { ...holeAt(place), separator: ", " } : undefined;
}
