import { type Field, fieldsIn, type Section } from "../../generators/reference/model.js";
import { valueInWords } from "../../schema/shape/condition-words.js";
import type { Choice } from "../../schema/shape.js";
import { escapeHtml } from "../html/nodes.js";
import type { SchemaPage } from "./pages.js";
import { sentenceHtml } from "./words.js";

/** The page as the search sees it: each property is a heading, so that a result leads straight to it. */
export function searchHtmlOf({ model, ids, name, listedAs }: SchemaPage): string {
  const { root, definitions, rules } = model;
  // Or each property of a family would be found once for each version.
  if (listedAs !== undefined) return `<h1>${escapeHtml(root.title)}</h1>`;
  const entry = (part: Section | Field, title: string, choices: readonly Choice[]): string =>
    `<h2 id="${ids.of(part)}">${escapeHtml(title)}</h2>${paragraph(part.description)}${choicesHtml(choices)}`;
  const fields = (section: Section, owner: string): string[] =>
    fieldsIn(section).map((field) => entry(field, owner + field.path, field.meanings));
  return [
    `<h1>${escapeHtml(root.title)}</h1>${paragraph(root.description)}${paragraph(`Schema ${name}`)}`,
    ...fields(root, ""),
    rules.length === 0 ? "" : `<h2 id="${ids.of("rules")}">Rules</h2>`,
    ...rules.map(({ message, rule }) => paragraph(message ?? rule)),
    ...definitions.flatMap((section) => [
      entry(section, section.title, section.choices),
      ...fields(section, `${section.title} › `),
    ]),
  ].join("\n");
}

function choicesHtml(choices: readonly Choice[]): string {
  return choices
    .map(({ value, description = "" }) => paragraph(`${valueInWords(value)} ${description}`))
    .join("");
}

function paragraph(words: string | undefined): string {
  return words === undefined ? "" : `<p>${sentenceHtml(words)}</p>`;
}
