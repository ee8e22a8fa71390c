import { appendTo } from "../../../basics/collections.js";
import { normalised, remarkCuts } from "../../../contract/values/decoration.js";
import type { JsonObject } from "../../../data/json.js";
import type { SampleLabel, SampleOutline, SampleSection } from "./outline.js";
import { hasRemark, propertyName, valueSchema } from "./values.js";

/** The properties of one object of a drafted schema. */
export class DraftedObject {
  readonly #properties = new Map<string, JsonObject>();
  readonly #required: string[] = [];

  /** Gives the name that the property got. */
  add(words: string, schema: JsonObject, isRequired: boolean): string {
    const name = propertyName(words, this.#properties);
    this.#properties.set(name, schema);
    if (isRequired) this.#required.push(name);
    return name;
  }

  /** Adds the value that has these texts in the samples, and gives its tags. Remarks on an enum get a property too. */
  addValue(words: string, texts: readonly string[], isRequired: boolean): string {
    const schema = valueSchema(words, texts);
    const name = this.add(words, schema, isRequired);
    if (!schema.enum || !texts.some(hasRemark)) return `{{${name}}}`;
    return `{{${name}}} {{remark ${this.add(`${name} remark`, { type: "string" }, false)}}}`;
  }

  get schema(): JsonObject {
    const properties = Object.fromEntries(this.#properties);
    return { type: "object", additionalProperties: false, required: this.#required, properties };
  }
}

/** A part that fewer of the samples have is taken for an extra, and left out. */
const LEAST_SHARE = 0.25;

/** Writes one template for samples that have the same title, and adds its values to `object`. */
export function draftTemplate(
  title: string,
  outlines: readonly SampleOutline[],
  object: DraftedObject,
): string {
  const count = outlines.length;
  const own = outlines.map(({ sections }) => sections[0] as SampleSection);
  const lines = [
    ...frontMatterLines(outlines, object),
    title,
    ...sectionLines("summary", own, count, object).lines,
  ];
  const rest = outlines.map(({ sections }) => withoutRemarks(sections.slice(1)));
  for (const sections of commonParts(rest, ({ heading }) => normalised(heading))) {
    const { level, heading } = sections[0] as SampleSection;
    const { lines: inner, optionalBody } = sectionLines(heading, sections, count, object);
    const section = ["", `${"#".repeat(level)} ${heading}`, ...inner];
    lines.push(...(optionalBody ? [`{{#if ${optionalBody}}}`, ...section, "{{/if}}"] : section));
  }
  return `${lines.join("\n")}\n`;
}

/** `Checks (unit)` and `Checks` are one section of the return, unless one sample has both. */
function withoutRemarks(sections: readonly SampleSection[]): SampleSection[] {
  const heads = sections.map(({ heading }) => remarkCuts(heading)[0]?.head ?? heading);
  return sections.map((section, index) => {
    const head = heads[index] as string;
    return heads.indexOf(head) === heads.lastIndexOf(head) ? { ...section, heading: head } : section;
  });
}

/** Groups the like parts of all samples, in the samples' order. Each sample gives a group one part at most. */
function commonParts<Item>(samples: readonly (readonly Item[])[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  const order: string[] = [];
  for (const items of samples) {
    const seen = new Set<string>();
    let at = 0;
    for (const item of items) {
      const key = keyOf(item);
      if (seen.has(key)) continue;
      seen.add(key);
      if (!groups.has(key)) order.splice(at, 0, key);
      at = order.indexOf(key) + 1;
      appendTo(groups, key, item);
    }
  }
  return order
    .map((key) => groups.get(key) as Item[])
    .filter(({ length }) => length >= samples.length * LEAST_SHARE);
}

function frontMatterLines(outlines: readonly SampleOutline[], object: DraftedObject): string[] {
  const entries = outlines.map(({ frontMatter }) => [...frontMatter]);
  const lines = commonParts(entries, ([key]) => key).map((group) => {
    const key = group[0]?.[0] as string;
    const values = group.flatMap(([, value]) => value ?? []);
    if (values.length < group.length) return `${key}: {{skip}}`;
    return `${key}: {{${object.add(key, valueSchema(key, values), values.length === outlines.length)}}}`;
  });
  return lines.length > 0 ? ["---", ...lines, "---", ""] : [];
}

/** `optionalBody` names the section's only value, if that may be absent. */
function sectionLines(
  name: string,
  sections: readonly SampleSection[],
  count: number,
  object: DraftedObject,
): { lines: string[]; optionalBody?: string } {
  const labels = commonParts(
    sections.map((section) => section.labels),
    (label) => normalised(label.name),
  );
  const labelLines = (isAfterBody: boolean): string[] =>
    labels.flatMap((group) => {
      const label = group[0] as SampleLabel;
      if (label.isAfterBody !== isAfterBody) return [];
      const values = group.map(({ value }) => value);
      return `${label.written} ${object.addValue(label.name, values, group.length === count)}`;
    });
  const before = labelLines(false);
  const body = bodyOf(name, sections, count, object);
  const lines = [before, body?.lines ?? [], labelLines(true)].flatMap((part) =>
    part.length > 0 ? ["", ...part] : [],
  );
  return { lines, ...(body && !body.isRequired && labels.length === 0 && { optionalBody: body.name }) };
}

interface DraftedBody {
  readonly name: string;
  readonly isRequired: boolean;
  readonly lines: string[];
}

/** What a section holds beside its labels: a table, a list or free text. */
function bodyOf(
  words: string,
  sections: readonly SampleSection[],
  count: number,
  object: DraftedObject,
): DraftedBody | undefined {
  const tables = sections.map(({ table }) => table).filter(({ length }) => length > 0);
  if (tables.length * 2 >= sections.length) {
    const isRequired = tables.length === count;
    const { row, head, cells } = tableOf(tables);
    const name = object.add(words === "summary" ? "rows" : words, { type: "array", items: row }, isRequired);
    return { name, isRequired, lines: [...head, `{{#each ${name}}}`, cells, "{{/each}}"] };
  }
  const filled = sections.filter(({ table, items, prose }) => table.length + items.length + prose.length > 0);
  if (filled.length < sections.length * LEAST_SHARE) return undefined;
  const isList = filled.every(
    ({ table, prose }) => table.length === 0 && /^(none\.?)?$/i.test(prose.join("")),
  );
  // Text under the title is often the prompt's own advice, which a reply need not repeat.
  const isRequired = filled.length === count && (isList || words !== "summary");
  if (!isList) {
    const name = object.add(words, { type: "string" }, isRequired);
    return { name, isRequired, lines: [`{{${name}}}`] };
  }
  const name = object.add(words, { type: "array", items: { type: "string" } }, isRequired);
  return { name, isRequired, lines: [`{{#each ${name}}}`, "- {{this}}", "{{/each}}"] };
}

function tableOf(tables: readonly string[][][]): { row: JsonObject; head: string[]; cells: string } {
  const row = new DraftedObject();
  const columnsOf = ([header = [], ...rows]: string[][]): { name: string; values: string[] }[] =>
    header.map((name, index) => ({
      name: name.replace(/[{}|]/g, ""),
      values: rows.map((cells) => cells[index] ?? ""),
    }));
  const columns = commonParts(tables.map(columnsOf), ({ name }) => normalised(name) || name).map((group) => {
    const name = group[0]?.name as string;
    const all = group.flatMap(({ values }) => values);
    const given = all.filter((value) => value !== "" && !/^(\.{3}|…)$/.test(value));
    const isInAll = group.length === tables.length;
    const cell = row.addValue(name, given, isInAll && !all.includes(""));
    return { header: isInAll ? name : `{{optional ${JSON.stringify(name)}}}`, cell };
  });
  const line = (texts: readonly string[]): string => `| ${texts.join(" | ")} |`;
  return {
    row: row.schema,
    head: [line(columns.map(({ header }) => header)), line(columns.map(() => "---"))],
    cells: line(columns.map(({ cell }) => cell)),
  };
}
