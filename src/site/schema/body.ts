import { appendTo } from "../../basics/collections.js";
import { typesBlock } from "../../generators/index.js";
import type { Page, Section } from "../../generators/reference/model.js";
import { ownExamplesOf } from "../../schema/examples.js";
import type { Example, SchemaNode } from "../../schema/types.js";
import { ASSETS, fragmentOf, nameOf } from "../addresses.js";
import { codeHtml } from "../html/highlight.js";
import { wrappable } from "../html/labels.js";
import { kitFor } from "../playground/kit.js";
import type { PageTools } from "../tools.js";
import type { Heading, PageBody, SiteInput } from "../types.js";
import type { SchemaPage } from "./pages.js";
import { blanksOf, formsOf, type Sample, sampleOf, tabsContext } from "./samples.js";
import { searchHtmlOf } from "./search-text.js";
import { type SectionTools, sectionContext } from "./sections.js";
import { capitalised, descriptionHtml, sentenceHtml } from "./words.js";

/** In the order of the page. */
const PART_TITLES = {
  variants: "Variants",
  properties: "Properties",
  rules: "Rules",
  routes: "Routes",
  examples: "Examples",
  definitions: "Definitions",
  playground: "Playground",
  template: "Template",
  types: "TypeScript",
};

type Part = keyof typeof PART_TITLES;

export const PARTS = Object.keys(PART_TITLES) as readonly Part[];

const MOST_USES_LISTED = 8;
/** A message that opens with a name such as `dueDate` keeps its spelling. */
const PLAIN_FIRST_WORD = /^[a-z]+ /;

export function exampleAnchor({ index }: Example): string {
  return `example-${index + 1}`;
}

export async function schemaBody(
  page: SchemaPage,
  input: SiteInput,
  tools: PageTools,
  hrefOf: SectionTools["hrefOf"],
): Promise<PageBody> {
  const { model, schema, ids } = page;
  const { root, projection } = schema;
  const { output } = tools;
  const sectionTools: SectionTools = {
    anchors: ids,
    hrefOf,
    describe: (description) => descriptionHtml(description, root.document, tools),
  };
  const samples = model.examples.map((example) => sampleOf(example, root, projection));
  const blanks = model.root.type.length === 0 ? [] : await tabsContext(blanksOf(projection));
  const types = await typesBlock(root, input.layouts);
  const shown: Record<Part, boolean> = {
    variants: model.root.variants.length > 0,
    properties: model.root.fields.length > 0,
    rules: model.rules.length > 0,
    routes: model.routes.length > 0,
    examples: samples.length > 0,
    // A file that only holds definitions accepts any value.
    playground: projection !== undefined && model.root.type.length > 0,
    definitions: model.definitions.length > 0,
    template: blanks.length > 0,
    types: true,
  };
  const headingOf = (part: Part): object | undefined =>
    shown[part] ? { id: ids.of(part), href: fragmentOf(ids.of(part)), title: PART_TITLES[part] } : undefined;
  const kit = shown.playground && JSON.stringify(kitFor(schema, samples, input.refs, output));

  const html = tools.theme.render("schema", {
    file: model.file,
    fileHtml: wrappable(model.file),
    fileName: nameOf(model.file),
    fileHref: output.publish(model.file, root.document.text?.source.text ?? ""),
    schemaId: model.id,
    version: model.version,
    draft: root.draft,
    parts: Object.fromEntries(PARTS.map((part) => [part, headingOf(part)])),
    root: await sectionContext(model.root, sectionTools),
    ...rulesContext(model),
    examples: await examplesContext(page, samples),
    kitHref: kit ? output.publish(`${ASSETS}/playground/${page.name}.json`, kit) : undefined,
    definitions: await definitionsContext(page, sectionTools),
    blanks,
    typesHtml: await codeHtml({ text: types, language: "typescript" }),
  });
  const outline = PARTS.filter((part) => shown[part]).flatMap((part) => outlineOf(part, page, samples));
  return { html, outline, searchHtml: searchHtmlOf(page) };
}

function outlineOf(part: Part, { model, ids }: SchemaPage, samples: readonly Sample[]): Heading[] {
  const below: Partial<Record<Part, { id: string; text: string }[]>> = {
    examples: model.examples.map((example, index) => ({
      id: ids.of(exampleAnchor(example)),
      text: samples[index]?.name ?? "",
    })),
    definitions: model.definitions.map((section) => ({ id: ids.of(section), text: section.title })),
  };
  return [
    { id: ids.of(part), text: PART_TITLES[part], isNested: false },
    ...(below[part] ?? []).map((heading) => ({ ...heading, isNested: true })),
  ];
}

function rulesContext({ rules, routes }: Page): object {
  return {
    rules: rules.map(({ id, place, rule, message }) => ({
      id,
      rule: rule.trim(),
      placeHtml: sentenceHtml(place),
      messageHtml: sentenceHtml((message ?? "").replace(PLAIN_FIRST_WORD, capitalised)),
    })),
    routes: routes.map(({ when, next }, index) => ({
      when: when.trim() === "true" ? undefined : when.trim(),
      otherwise: index === 0 ? "Always" : "Otherwise",
      next,
    })),
  };
}

async function examplesContext({ model, ids }: SchemaPage, samples: readonly Sample[]): Promise<object[]> {
  const contexts = [];
  for (const [index, example] of model.examples.entries()) {
    const sample = samples[index] as Sample;
    const id = ids.of(exampleAnchor(example));
    const tabs = await tabsContext(formsOf(sample));
    contexts.push({ id, href: fragmentOf(id), title: sample.name, tabs });
  }
  return contexts;
}

async function definitionsContext(page: SchemaPage, sectionTools: SectionTools): Promise<object[]> {
  const uses = usesOn(page);
  const contexts = [];
  for (const section of page.model.definitions) {
    const examples = [];
    for (const example of ownExamplesOf(section.node)) {
      const { name, json } = sampleOf(example, section.node);
      examples.push({ label: name, language: "json", text: json });
    }
    const usedBy = uses.get(section.node) ?? [];
    contexts.push({
      ...(await sectionContext(section, sectionTools)),
      examples: await tabsContext(examples),
      usedBy: usedBy.slice(0, MOST_USES_LISTED),
      otherUses: Math.max(0, usedBy.length - MOST_USES_LISTED),
    });
  }
  return contexts;
}

/** For each definition, the properties and sections on the page whose types name it. */
function usesOn({ model, ids }: SchemaPage): Map<SchemaNode, { text: string; href: string }[]> {
  const uses = new Map<SchemaNode, { text: string; href: string }[]>();
  const note = (words: Section["type"], text: string, id: string): void => {
    for (const definition of new Set(words.flatMap((part) => part.definition ?? [])))
      appendTo(uses, definition, { text, href: fragmentOf(id) });
  };
  for (const section of [model.root, ...model.definitions]) {
    note([...section.type, ...section.variants.map(({ name }) => name)], section.title, ids.of(section));
    for (const field of section.fields) {
      const joint = field.path.startsWith("[") ? "" : ".";
      note(
        field.type,
        section === model.root ? field.path : section.title + joint + field.path,
        ids.of(field),
      );
    }
  }
  return uses;
}
