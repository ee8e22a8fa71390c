import { appendTo } from "../../basics/collections.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import type { Layouts } from "../layouts.js";
import { relativePath, schemaOutputNames } from "../names.js";
import { contentsContext } from "./contents.js";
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
  const pageNames = schemaOutputNames(roots, names);
  const pathOf = (root: SchemaNode): string => `reference/${pageNames.get(root)}.md`;
  const pages = pagesOf(roots);
  const sections = new Map(pages.map((page) => [page.root.node, sectionsOf(page)]));
  const files = new Map(
    pages.map((page) => {
      const root = page.root.node;
      const link: Linker = (definition) => {
        const local = sections.get(root)?.get(definition);
        if (local !== undefined) return { href: `#${local.anchor}`, title: local.title };
        const owner = wholeSchemaAround(definition);
        const section = sections.get(owner)?.get(definition);
        if (section === undefined) return undefined;
        const anchor = definition === owner ? "" : `#${section.anchor}`;
        return { href: relativePath(pathOf(root), pathOf(owner)) + anchor, title: section.title };
      };
      return [pathOf(root), layouts.file("reference", pageContext(page, link))];
    }),
  );
  const byDescription = new Map<string, SchemaNode[]>();
  for (const root of roots) if (root.document.api) appendTo(byDescription, root.document.file, root);
  for (const [file, entries] of byDescription) {
    const path = `reference/${names.get(file)}.md`;
    files.set(
      path,
      layouts.file(
        "reference",
        contentsContext(entries, (root) => relativePath(path, pathOf(root))),
      ),
    );
  }
  return files;
}

function sectionsOf(page: Page): Map<SchemaNode, Section> {
  return new Map([page.root, ...page.definitions].map((section) => [section.node, section]));
}
