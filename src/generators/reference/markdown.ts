import { printJson } from "../../data/print.js";
import { capitalised } from "../../findings/wording.js";
import { codeSpan, fenceFor, tableCell } from "../../markdown/escape.js";
import { proseText } from "../../markdown/prose.js";
import { valueInWords } from "../../schema/shape/condition-words.js";
import type { Choice } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { Example, SchemaNode } from "../../schema/types.js";
import type {
  EnumContext,
  ExamplesContext,
  FieldsContext,
  ReferenceContext,
  RulesContext,
  SectionContext,
} from "../layouts/contexts.js";
import { fieldsOf } from "./fields.js";
import type { CaseSection, Field, Page, PlacedRoute, PlacedRule, Section, TypeWords } from "./model.js";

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
  return Object.assign(sectionContext(page.root, link, "##"), {
    ...rulesContext(page.rules, page.routes),
    ...examplesContext(page.examples),
    source: codeSpan(page.file.normalize()),
    id: page.id === undefined ? "" : codeSpan(page.id),
    version: plainText(page.version ?? ""),
    hasRules: flag(page.rules.length + page.routes.length > 0),
    definitions: page.definitions.map((section) => sectionContext(section, link, "####")),
  });
}

/** @param marks What opens the heading of a case. */
function sectionContext(section: Section, link: Linker, marks: string): SectionContext {
  const { variants, cases } = section;
  const hasTable = section.choices.some(
    (choice) => choice.description !== undefined || choice.label !== undefined,
  );
  const type = section.type.length > 0 ? `Type: ${typeText(section.type, link)}.` : "";
  const shared = fieldsContext(section.fields, link, true);
  return {
    ...enumContext(hasTable ? section.choices : []),
    shared,
    // The packaged layout prints the cases instead, so this is worked out only for a project's own.
    get fields() {
      return (cases.length === 0 ? shared : fieldsContext(fieldsOf(shapeOf(section.node), false), link, true))
        .fields;
    },
    title: plainText(section.title),
    description: proseText(section.description ?? ""),
    summary: summaryOf(section, type),
    variants: variants.map(({ name, when, description, deprecated }) => ({
      name: tableCell(typeText([name], (node) => withTitle(link(node), name.text))),
      when: tableCell(when ?? ""),
      description: leadCell(deprecated, description),
    })),
    hasVariantConditions: flag(variants.some(({ when }) => when !== undefined)),
    hasVariantDescriptions: flag(
      variants.some(({ description, deprecated }) => deprecated || description !== undefined),
    ),
    casesLead: section.casesLead,
    cases: cases.map((one) => ({
      ...fieldsContext(one.fields, link, true),
      marks,
      title: capitalised(one.condition) + (one.name === undefined ? "" : ` (${plainText(one.name)})`),
      description: proseText(one.description ?? ""),
      summary: summaryOf(one, ""),
    })),
  };
}

function summaryOf({ deprecated, constraints }: Section | CaseSection, type: string): string {
  const limits = constraints.length > 0 ? `${capitalised(constraints.join("; "))}.` : "";
  return [deprecated ? "**Deprecated.**" : "", type, limits].filter((sentence) => sentence !== "").join(" ");
}

/** @param isPage Whether to add labels and examples, for which a table in a doc has no room. */
export function fieldsContext(fields: readonly Field[], link: Linker, isPage = false): FieldsContext {
  return {
    fields: fields.map((field) => ({
      path: codeCell(field.path),
      name: codeCell(field.name),
      type: cell(typeText(field.type, link)),
      required: field.required ? "Yes" : capitalised(cell(field.requiredWhen.join(", or "))) || "No",
      isRequired: flag(field.required),
      constraints: capitalised(cell(field.constraints.join("; "))),
      description: descriptionCell(field, isPage),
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

export function rulesContext(rules: readonly PlacedRule[], routes: readonly PlacedRoute[]): RulesContext {
  return {
    rules: rules.map(({ id, place, rule, message }) => ({
      id: id === undefined ? "" : codeCell(id),
      place: capitalised(cell(place)) || "The whole value",
      rule: expressionCell(rule),
      message: proseCell(message),
    })),
    routes: routes.map(({ when, next, place }, index) => {
      const tests = [capitalised(cell(place)), when.trim() === "true" ? "" : expressionCell(when)];
      const always = index === 0 ? "Always" : "Otherwise";
      return { when: tests.filter(Boolean).join(", if ") || always, next: codeCell(next) };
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

function descriptionCell(field: Field, isPage: boolean): string {
  const meanings = field.meanings.flatMap(({ value, label, description }) => {
    const shownAs = isPage && label !== undefined ? ` (${cell(plainText(label))})` : "";
    const meaning = description === undefined ? "" : `: ${proseCell(description)}`;
    return shownAs + meaning === "" ? [] : cell(valueInWords(value)) + shownAs + meaning;
  });
  const inCases = field.caseDescriptions.map(
    ({ condition, description }) => `${capitalised(cell(condition))}: ${proseCell(description)}`,
  );
  const examples = isPage ? field.examples.map((value) => cell(valueInWords(value))) : [];
  const lines = [
    leadCell(field.deprecated, field.description),
    ...meanings,
    ...inCases,
    examples.length === 0 ? "" : `For example ${examples.join(", ")}`,
  ];
  return lines.filter((line) => line !== "").join(LINE_BREAK);
}

function leadCell(deprecated: boolean, description: string | undefined): string {
  return `${deprecated ? "**Deprecated.** " : ""}${proseCell(description)}`.trimEnd();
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
