import { appendTo } from "../../basics/collections.js";
import { fieldsIn, type Section } from "../../generators/reference/model.js";
import { ownExamplesOf } from "../../schema/examples.js";
import type { SchemaNode } from "../../schema/types.js";
import { fragmentOf } from "../addresses.js";
import type { SchemaPage } from "./pages.js";
import { sampleOf, tabsContext } from "./samples.js";
import { type SectionTools, sectionContext } from "./sections.js";

const MOST_USES_LISTED = 8;

interface DefinitionUse {
  readonly text: string;
  readonly href: string;
}

/** For the layout `definition`: each definition of a page, with its examples and the places that use it. */
export async function definitionsContext(page: SchemaPage, sectionTools: SectionTools): Promise<object[]> {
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
      furtherUses: usedBy.slice(MOST_USES_LISTED),
    });
  }
  return contexts;
}

/** For each definition, the properties and sections on the page that refer to it. */
function usesOn({ model, ids }: SchemaPage): Map<SchemaNode, DefinitionUse[]> {
  const uses = new Map<SchemaNode, DefinitionUse[]>();
  const note = (words: Section["type"], text: string, id: string): void => {
    for (const definition of new Set(words.flatMap((part) => part.definition ?? [])))
      appendTo(uses, definition, { text, href: fragmentOf(id) });
  };
  for (const section of [model.root, ...model.definitions]) {
    const included = section.includes.map((definition) => ({ text: "", definition }));
    note(
      [...section.type, ...included, ...section.variants.map(({ name }) => name)],
      section.title,
      ids.of(section),
    );
    for (const field of fieldsIn(section)) {
      const joint = field.path.startsWith("[") ? "" : ".";
      const path = section === model.root ? field.path : section.title + joint + field.path;
      note(field.type, path, ids.of(field));
    }
  }
  return uses;
}
