import { appendTo } from "../../basics/collections.js";
import type { Finding } from "../../findings/finding.js";
import { findingAt } from "../../schema/check.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import { MOST_CASES, shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { unopenedIn } from "../cases.js";
import type { Layouts } from "../layouts.js";
import { relativePath, schemaOutputNames } from "../names.js";
import { contentsContext } from "./contents.js";
import { type Linker, pageContext } from "./markdown.js";
import { fieldsIn, type Page, type Section } from "./model.js";
import { pagesOf } from "./page.js";

/**
 * The files under reference/, by their paths in the generated folder.
 * @param names The output name of each root's file.
 * @param findings Receives a warning for each section that has more cases than a page opens.
 */
export function referenceFiles(
  roots: readonly SchemaNode[],
  names: ReadonlyMap<string, string>,
  layouts: Layouts,
  findings: Finding[] = [],
): Map<string, string> {
  const pageNames = schemaOutputNames(roots, names);
  const pathOf = (root: SchemaNode): string => `reference/${pageNames.get(root)}.md`;
  const pages = pagesOf(roots);
  findings.push(...pages.flatMap((page) => [page.root, ...page.definitions]).flatMap(unopenedWarning));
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

function unopenedWarning(section: Section): Finding[] {
  const [first] = [
    ...unopenedIn(shapeOf(section.node)),
    ...fieldsIn(section).flatMap(({ unopened }) => unopened),
  ];
  if (first === undefined) return [];
  const message = `"${section.title}" has more than ${MOST_CASES} nested cases, so its page does not show those inside this one.`;
  const hint = "Nest fewer conditions and unions, or set `content-omitted` to `off`.";
  return [findingAt(first, { code: "content-omitted", message, hint }, "value")];
}

function sectionsOf(page: Page): Map<SchemaNode, Section> {
  return new Map([page.root, ...page.definitions].map((section) => [section.node, section]));
}
