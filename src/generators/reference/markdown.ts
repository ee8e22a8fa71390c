import { printJson } from "../../data/print.js";
import { capitalised } from "../../findings/wording.js";
import { codeSpan, fenceFor, tableCell } from "../../markdown/escape.js";
import { proseText } from "../../markdown/prose.js";
import { valueInWords } from "../../schema/shape/condition-words.js";
import type { Choice } from "../../schema/shape.js";
import type { Example, Route, SchemaNode } from "../../schema/types.js";
import type {
  EnumContext,
  ExamplesContext,
  FieldsContext,
  ReferenceContext,
  RulesContext,
  SectionContext,
} from "../layouts/contexts.js";
import type { Field, Page, PlacedRule, Section, TypeWords, Variant } from "./model.js";

/** Where a definition is shown, and its heading there. */
export type Linker = (
  definition: SchemaNode,
) => { readonly href: string; readonly title: string } | undefined;

/** Marks that could restyle a name. An underscore inside a word cannot. */
const MARKUP = /[\\`*[\]<>{}~&#$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;
/** Most descriptions, which need no escaping. */
const PLAIN_SENTENCE = /^(?:[A-Z][\w ,.;:()'-]*)?$/;
const LINE_BREAK = "<br />";

export function pageContext(page: Page, link: Linker): ReferenceContext {
  return {
    ...sectionContext(page.root, link),
    ...rulesContext(page.rules, page.routes),
    ...examplesContext(page.examples),
    source: codeSpan(page.file.normalize()),
    id: page.id === undefined ? "" : codeSpan(page.id),
    version: plainText(page.version ?? ""),
    hasRules: flag(page.rules.length + page.routes.length > 0),
    definitions: page.definitions.map((section) => sectionContext(section, link)),
  };
}

function sectionContext(section: Section, link: Linker): SectionContext {
  const hasTable = section.choices.some(
    (choice) => choice.description !== undefined || choice.label !== undefined,
  );
  const variants = section.variants.every(isOnlyNumbered) ? [] : section.variants;
  const sentences = [
    section.deprecated ? "**Deprecated.**" : "",
    section.type.length > 0 ? `Type: ${typeText(section.type, link)}.` : "",
    section.constraints.length > 0 ? `${capitalised(section.constraints.join("; "))}.` : "",
  ];
  return {
    ...fieldsContext(section.fields, link),
    ...enumContext(hasTable ? section.choices : []),
    title: plainText(section.title),
    description: proseText(section.description ?? ""),
    summary: sentences.filter((sentence) => sentence !== "").join(" "),
    variants: variants.map(({ name, when, description }) => ({
      name: tableCell(typeText([name], (node) => withTitle(link(node), name.text))),
      when: tableCell(when ?? ""),
      description: proseCell(description),
    })),
    hasVariantConditions: flag(variants.some(({ when }) => when !== undefined)),
    hasVariantDescriptions: flag(variants.some(({ description }) => description !== undefined)),
  };
}

function isOnlyNumbered({ name, when, description }: Variant, index: number): boolean {
  return name.text === String(index + 1) && (name.definition ?? when ?? description) === undefined;
}

export function fieldsContext(fields: readonly Field[], link: Linker): FieldsContext {
  return {
    fields: fields.map((field) => ({
      path: codeCell(field.path),
      name: codeCell(field.name),
      type: cell(typeText(field.type, link)),
      required: field.required ? "Yes" : capitalised(cell(field.requiredWhen.join(", or "))) || "No",
      isRequired: flag(field.required),
      constraints: capitalised(cell(field.constraints.join("; "))),
      description: descriptionCell(field),
    })),
  };
}

export function enumContext(choices: readonly Choice[]): EnumContext {
  return {
    values: choices.map(({ value, label, description }) => ({
      value: cell(valueInWords(value)),
      label: cell(plainText(label ?? "")),
      description: proseCell(description),
    })),
    hasLabels: flag(choices.some((choice) => choice.label !== undefined)),
  };
}

export function rulesContext(rules: readonly PlacedRule[], routes: readonly Route[]): RulesContext {
  return {
    rules: rules.map(({ id, place, rule, message }) => ({
      id: id === undefined ? "" : codeCell(id),
      place: capitalised(cell(place)) || "The whole value",
      rule: expressionCell(rule),
      message: proseCell(message),
    })),
    routes: routes.map(({ when, next }, index) => {
      const always = index === 0 ? "Always" : "Otherwise";
      return { when: when.trim() === "true" ? always : expressionCell(when), next: codeCell(next) };
    }),
    hasIds: flag(rules.some((rule) => rule.id !== undefined)),
    hasPlaces: flag(rules.some((rule) => rule.place !== "")),
  };
}

export function examplesContext(examples: readonly Example[]): ExamplesContext {
  return {
    examples: examples.map(({ name, index, value }) => {
      const json = printJson(value);
      return { name: plainText(name ?? "") || `Example ${index + 1}`, json, fence: fenceFor(json) };
    }),
  };
}

function descriptionCell({ deprecated, description, meanings }: Field): string {
  const lead = `${deprecated ? "**Deprecated.** " : ""}${proseCell(description)}`.trimEnd();
  const lines = meanings.map(
    (choice) => `${cell(valueInWords(choice.value))}: ${proseCell(choice.description)}`,
  );
  return (lead === "" ? lines : [lead, ...lines]).join(LINE_BREAK);
}

function typeText(words: TypeWords, link: Linker): string {
  return words
    .map(({ text, definition }) => {
      if (definition === undefined) return text.replace(MARKUP, "\\$&");
      const target = link(definition);
      return target === undefined ? plainText(text) : `[${plainText(target.title)}](${target.href})`;
    })
    .join("");
}

function withTitle(target: ReturnType<Linker>, title: string): ReturnType<Linker> {
  return target && { ...target, title };
}

/** Text that is not Markdown, on one line and shown as typed. */
function plainText(text: string): string {
  return text.trim().replace(/\s+/g, " ").replace(MARKUP, "\\$&");
}

/** Markdown that is on one line already. */
function cell(markdown: string): string {
  return markdown.includes("|") ? tableCell(markdown) : markdown;
}

function codeCell(text: string): string {
  return cell(codeSpan(text));
}

function proseCell(description = ""): string {
  return PLAIN_SENTENCE.test(description) ? description.trimEnd() : tableCell(proseText(description));
}

function expressionCell(expression: string): string {
  const lines = expression.split("\n").map((line) => line.trim());
  return codeCell(lines.join(" ").trim());
}

function flag(isOn: boolean): true | undefined {
  return isOn || undefined;
}
