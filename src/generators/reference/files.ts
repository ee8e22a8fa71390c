import type { SchemaNode } from "../../schema/types.js";
import type { Layouts } from "../layouts.js";
import { relativePath } from "../names.js";
import { type Linker, pageContext } from "./markdown.js";
import type { Page, Section } from "./model.js";
import { pagesOf } from "./page.js";

/**
 * The files under reference/, by their paths in the generated folder.
 * @param names The output name of each root's file.
 */
export function referenceFiles(
  roots: readonly SchemaNode[],
  names: ReadonlyMap<string, string>,
  layouts: Layouts,
): Map<string, string> {
  const pathOf = (file: string): string => `reference/${names.get(file)}.md`;
  const pages = pagesOf(roots);
  const sections = new Map(pages.map((page) => [page.file, sectionsOf(page)]));
  return new Map(
    pages.map((page) => {
      const link: Linker = (definition) => {
        const local = sections.get(page.file)?.get(definition);
        if (local !== undefined) return { href: `#${local.anchor}`, title: local.title };
        const { file } = definition.document;
        const section = sections.get(file)?.get(definition);
        if (section === undefined) return undefined;
        const anchor = definition.pointer === "" ? "" : `#${section.anchor}`;
        return { href: relativePath(pathOf(page.file), pathOf(file)) + anchor, title: section.title };
      };
      return [pathOf(page.file), layouts.file("reference", pageContext(page, link))];
    }),
  );
}

function sectionsOf(page: Page): Map<SchemaNode, Section> {
  return new Map([page.root, ...page.definitions].map((section) => [section.node, section]));
}
