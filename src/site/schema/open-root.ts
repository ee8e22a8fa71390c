import { aliasedBy } from "../../generators/definitions.js";
import type { Page, Section } from "../../generators/reference/model.js";
import { ownExamplesOf } from "../../schema/examples.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { Example } from "../../schema/types.js";

export interface OpenedPage extends Page {
  /** The definitions that were moved into the root's section. A link to one of them leads to the root. */
  readonly opened: readonly Section[];
}

/** For a root such as `{ "$ref": "#/$defs/order" }`, shows the properties of `order` at the top of the page. */
export function withRootOpened(page: Page): OpenedPage {
  let result: OpenedPage = { ...page, opened: [] };
  for (let next = targetOf(page.root, page); next !== undefined; next = targetOf(next, result)) {
    result = opening(next, result);
  }
  return result;
}

/** The definition that a section only refers to. Undefined if the section adds constraints of its own. */
function targetOf(section: Section, { definitions }: Page): Section | undefined {
  const node = aliasedBy(shapeOf(section.node));
  const target = definitions.find((definition) => definition.node === node);
  const isSame =
    section.constraints.length === 0 || target?.constraints.join() === section.constraints.join();
  return isSame ? target : undefined;
}

function opening(definition: Section, page: OpenedPage): OpenedPage {
  const { root } = page;
  const { type, fields, variants, cases, casesLead, constraints, includes } = definition;
  const descriptions = new Set([root.description, definition.description].filter(Boolean));
  return {
    ...page,
    root: {
      ...root,
      type,
      fields,
      variants,
      cases,
      casesLead,
      constraints,
      includes,
      description: [...descriptions].join("\n\n") || undefined,
    },
    definitions: page.definitions.filter((other) => other !== definition),
    examples: withExamplesOf(definition, page.examples),
    opened: [...page.opened, definition],
  };
}

/** Adds the definition's examples, except those that the page has already. */
function withExamplesOf({ node }: Section, examples: readonly Example[]): Example[] {
  const shown = new Set(examples.map((example) => example.node));
  const further = ownExamplesOf(node).filter((example) => !shown.has(example.node));
  return [...examples, ...further].map((example, index) => ({ ...example, index }));
}
