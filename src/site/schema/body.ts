import { capitalised } from "../../findings/wording.js";
import { typesBlock } from "../../generators/index.js";
import type { Page } from "../../generators/reference/model.js";
import type { Example } from "../../schema/types.js";
import { ASSETS, fragmentOf, nameOf } from "../addresses.js";
import { codeHtml } from "../html/highlight.js";
import { wrappable } from "../html/labels.js";
import { kitFor } from "../playground/kit.js";
import type { PageTools } from "../tools.js";
import type { OutlineHeading, PageBody, SiteInput } from "../types.js";
import { definitionsContext } from "./definitions.js";
import type { SchemaPage } from "./pages.js";
import { blanksOf, type ExampleForms, formsOf, sampleOf, tabsContext } from "./samples.js";
import { searchHtmlOf } from "./search-text.js";
import { type SectionTools, sectionContext } from "./sections.js";
import { changesContext } from "./versions.js";
import { descriptionHtml, sentenceHtml } from "./words.js";

/** In the order of the page. */
const PART_TITLES = {
  variants: "Variants",
  properties: "Properties",
  rules: "Rules",
  routes: "Routes",
  examples: "Examples",
  definitions: "Definitions",
  changes: "What changed",
  playground: "Playground",
  template: "Template",
  types: "TypeScript",
};

type PagePart = keyof typeof PART_TITLES;

export const PARTS = Object.keys(PART_TITLES) as readonly PagePart[];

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
  versions: object | undefined,
): Promise<PageBody> {
  const { model, schema, ids } = page;
  const { root, codec } = schema;
  const { output } = tools;
  const sectionTools: SectionTools = {
    anchors: ids,
    hrefOf,
    describe: (description) => descriptionHtml(description, root.document, tools),
  };
  const samples = model.examples.map((example) => sampleOf(example, root, codec));
  const blanks = model.root.type.length === 0 ? [] : await tabsContext(blanksOf(codec));
  const types = await typesBlock(root, input.layouts);
  const shown: Record<PagePart, boolean> = {
    variants: model.root.variants.some(({ hasCase }) => !hasCase),
    properties: model.root.fields.length + model.root.cases.length > 0,
    rules: model.rules.length > 0,
    routes: model.routes.length > 0,
    examples: samples.length > 0,
    // A file that only holds definitions accepts any value.
    playground: codec !== undefined && model.root.type.length > 0,
    definitions: model.definitions.length > 0,
    changes: schema.history !== undefined,
    template: blanks.length > 0,
    types: true,
  };
  const headingOf = (part: PagePart): object | undefined =>
    shown[part] ? { id: ids.of(part), href: fragmentOf(ids.of(part)), title: PART_TITLES[part] } : undefined;
  const kit = shown.playground && JSON.stringify(kitFor(schema, samples, input.refs, output));

  const html = tools.theme.render("schema", {
    file: model.file,
    fileHtml: wrappable(model.file),
    fileName: nameOf(model.file),
    fileHref: output.publish(model.file, root.document.text?.source.text ?? ""),
    schemaId: model.id,
    version: model.version,
    versions,
    changes: await changesContext(schema),
    draft: root.dialect.keywords ? `${root.draft} (${root.dialect.name})` : root.draft,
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

function outlineOf(
  part: PagePart,
  { model, ids }: SchemaPage,
  samples: readonly ExampleForms[],
): OutlineHeading[] {
  const below: Partial<Record<PagePart, { id: string; text: string }[]>> = {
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
    routes: routes.map(({ when, next, place }, index) => ({
      placeHtml: sentenceHtml(capitalised(place)),
      when: when.trim() === "true" ? undefined : when.trim(),
      otherwise: index === 0 ? "Always" : "Otherwise",
      next,
    })),
  };
}

async function examplesContext(
  { model, ids }: SchemaPage,
  samples: readonly ExampleForms[],
): Promise<object[]> {
  const contexts = [];
  for (const [index, example] of model.examples.entries()) {
    const sample = samples[index] as ExampleForms;
    const id = ids.of(exampleAnchor(example));
    const tabs = await tabsContext(formsOf(sample));
    contexts.push({ id, href: fragmentOf(id), title: sample.name, tabs });
  }
  return contexts;
}
