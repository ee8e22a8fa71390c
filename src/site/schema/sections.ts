import { preview } from "../../data/print.js";
import { capitalised } from "../../findings/wording.js";
import { choicesInWords } from "../../generators/reference/limit-words.js";
import type { Field, Section, TypeWords } from "../../generators/reference/model.js";
import { valueInWords } from "../../schema/shape/condition-words.js";
import type { Choice } from "../../schema/shape.js";
import type { SchemaNode } from "../../schema/types.js";
import { fragmentOf } from "../addresses.js";
import { wrappable } from "../html/labels.js";
import { escapeHtml } from "../html/nodes.js";
import type { PageAnchors } from "./anchors.js";
import { sentenceHtml } from "./words.js";

const LONGEST_EXAMPLE = 400;
/** With more, the cases start closed, and the reader opens one. */
const MOST_OPEN_CASES = 3;
/** A variant without a name is called "1", "2" and so on. */
const NUMBER = /^\d+$/;

/** What a page's sections need from the page. */
export interface SectionTools {
  readonly anchors: PageAnchors;
  hrefOf(definition: SchemaNode): string | undefined;
  describe(description: string | undefined): Promise<string>;
}

/** Keys that end in `Html` hold markup; the others hold text. */
interface FieldContext {
  readonly id: string;
  readonly href: string;
  readonly name: string;
  /** What stands before the name in its path, such as `lines[].`. */
  readonly parentPath: string;
  readonly typeHtml: string;
  readonly required: boolean;
  readonly requiredWhenHtml: string;
  readonly deprecated: boolean;
  readonly descriptionHtml: string;
  readonly constraintsHtml: readonly string[];
  readonly values: readonly object[];
  readonly cases: readonly object[];
  readonly examples: readonly string[];
  readonly fields: FieldContext[];
}

interface CaseContext {
  readonly conditionHtml: string;
  readonly fields: readonly FieldContext[];
}

/** A schema's root or a definition, for the layouts `schema` and `definition`. */
export async function sectionContext(section: Section, tools: SectionTools): Promise<object> {
  const id = tools.anchors.of(section);
  const described = section.choices.some(({ description, label }) => (description ?? label) !== undefined);
  const listed = described ? section.choices : [];
  const shared = { fields: await fieldTree(section.fields, tools) };
  const cases = await casesContext(section, tools);
  const variants = [];
  for (const { name, when, description, deprecated } of section.variants.filter(({ hasCase }) => !hasCase)) {
    const shownName = NUMBER.test(name.text) ? { ...name, text: `Variant ${name.text}` } : name;
    variants.push({
      nameHtml: typeHtml([shownName], tools),
      deprecated,
      whenHtml: sentenceHtml(when ?? ""),
      descriptionHtml: await tools.describe(description),
    });
  }
  return {
    id,
    href: fragmentOf(id),
    title: section.title,
    titleHtml: wrappable(section.title),
    typeHtml: typeHtml(section.type, tools),
    deprecated: section.deprecated,
    descriptionHtml: await tools.describe(section.description),
    constraintsHtml: constraintsHtml(section.constraints, listed),
    values: await valuesOf(listed, tools),
    shared,
    // For a project's own layout that does not print `cases`.
    fields: [...shared.fields, ...cases.flatMap(withCondition)],
    variants,
    casesLead: section.casesLead,
    cases,
  };
}

async function casesContext({ cases }: Section, tools: SectionTools): Promise<CaseContext[]> {
  const contexts = [];
  for (const one of cases) {
    const id = tools.anchors.of(one);
    contexts.push({
      id,
      href: fragmentOf(id),
      isOpen: cases.length <= MOST_OPEN_CASES,
      conditionHtml: sentenceHtml(one.condition),
      titleHtml: sentenceHtml(capitalised(one.condition)),
      name: one.name,
      deprecated: one.deprecated,
      descriptionHtml: await tools.describe(one.description),
      constraintsHtml: constraintsHtml(one.constraints, []),
      values: [],
      fields: await fieldTree(one.fields, tools),
    });
  }
  return contexts;
}

function withCondition({ conditionHtml, fields }: CaseContext): FieldContext[] {
  return fields.map((field) => ({
    ...field,
    required: false,
    requiredWhenHtml: field.required ? conditionHtml : field.requiredWhenHtml,
    constraintsHtml: [...field.constraintsHtml, `Applies ${conditionHtml}`],
  }));
}

/** Turns the model's flat list (`lines`, `lines[].sku`) into a tree. */
async function fieldTree(fields: readonly Field[], tools: SectionTools): Promise<FieldContext[]> {
  const top: FieldContext[] = [];
  const open = [top];
  for (const field of fields) {
    open.length = Math.min(open.length, field.depth + 1);
    const context = await fieldContext(field, tools);
    open.at(-1)?.push(context);
    open.push(context.fields);
  }
  return top;
}

async function fieldContext(field: Field, tools: SectionTools): Promise<FieldContext> {
  const cases = [];
  for (const { condition, description } of field.caseDescriptions) {
    cases.push({
      whenHtml: sentenceHtml(capitalised(condition)),
      descriptionHtml: await tools.describe(description),
    });
  }
  const id = tools.anchors.of(field);
  const name = field.path.endsWith(field.name) && field.name !== "" ? field.name : JSON.stringify(field.name);
  return {
    id,
    href: fragmentOf(id),
    name,
    parentPath: field.path.slice(0, -name.length),
    typeHtml: typeHtml(field.type, tools),
    required: field.required,
    requiredWhenHtml: field.required ? "" : sentenceHtml(field.requiredWhen.join(", or ")),
    deprecated: field.deprecated,
    descriptionHtml: await tools.describe(field.description),
    constraintsHtml: constraintsHtml(field.constraints, field.meanings),
    values: await valuesOf(field.meanings, tools),
    cases,
    examples: field.examples.map((value) => preview(value, LONGEST_EXAMPLE)),
    fields: [],
  };
}

/** Leaves out the list of allowed values if the page already shows them with their meanings. */
function constraintsHtml(constraints: readonly string[], listed: readonly Choice[]): string[] {
  const repeated = choicesInWords(listed);
  return constraints
    .filter((phrase) => phrase !== repeated)
    .map((phrase) => sentenceHtml(capitalised(phrase)));
}

async function valuesOf(choices: readonly Choice[], tools: SectionTools): Promise<object[]> {
  const values = [];
  for (const { value, label, description } of choices) {
    values.push({
      valueHtml: sentenceHtml(valueInWords(value)),
      label: description === undefined ? undefined : label,
      descriptionHtml: await tools.describe(description ?? label),
    });
  }
  return values;
}

function typeHtml(words: TypeWords, { hrefOf }: SectionTools): string {
  return words
    .map(({ text, definition }) => {
      const href = definition && hrefOf(definition);
      return href === undefined ? escapeHtml(text) : `<a href="${escapeHtml(href)}">${escapeHtml(text)}</a>`;
    })
    .join("");
}
