import { appendTo } from "../../basics/collections.js";
import { normalPath } from "../../basics/paths.js";
import { outputNamesOf, schemaOutputNames } from "../../generators/names.js";
import { referenceFiles } from "../../generators/reference/files.js";
import type { Page, Section } from "../../generators/reference/model.js";
import { pagesOf } from "../../generators/reference/page.js";
import { wholeSchemaAround } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import { fragmentOf } from "../addresses.js";
import type { Output } from "../output.js";
import { summarised } from "../summary.js";
import type { PageTools } from "../tools.js";
import type { PageBody, SiteInput, SitePage, SiteSchema } from "../types.js";
import { PageAnchors } from "./anchors.js";
import { exampleAnchor, PARTS, schemaBody } from "./body.js";
import { withRootOpened } from "./open-root.js";
import { familyMemberOf, schemaInMember, switcherContext } from "./versions.js";
import { plainWords } from "./words.js";

export interface SchemaPage extends SitePage {
  /** The name that the schema's files have in the generated folder. */
  readonly name: string;
  readonly schema: SiteSchema;
  readonly model: Page;
  readonly ids: PageAnchors;
  readonly sections: ReadonlyMap<SchemaNode, Section>;
  readonly markdownHref: string;
}

/** A longer title is a sentence, and the sidebar shows the schema's name instead. */
const LONGEST_LABEL = 48;

/** A page for each schema, and the links between them. */
export class SchemaPages {
  readonly pages: readonly SchemaPage[];
  readonly #byRoot: ReadonlyMap<SchemaNode, SchemaPage>;

  constructor(
    private readonly input: SiteInput,
    private readonly output: Output,
  ) {
    const { schemas, layouts } = input;
    // Publish the schema files first, so that they keep their paths: an `$id` may point there.
    for (const { file = "", text } of schemas.flatMap(({ sources }) => sources)) output.publish(file, text);
    const roots = schemas.map(({ root }) => root);
    const fileNames = outputNamesOf(roots);
    const names = schemaOutputNames(roots, fileNames);
    const markdown = referenceFiles(roots, fileNames, layouts);
    const models = pagesOf(roots).map(withRootOpened);
    const pagesByTitle = new Map<string, Page[]>();
    for (const model of models) appendTo(pagesByTitle, model.root.title, model);

    const currentPageOf = (root: SchemaNode): SchemaPage | undefined => {
      const current = familyMemberOf(root)?.family.current;
      const schema = current && schemaInMember(current, root);
      return schema === undefined || schema === root ? undefined : this.#byRoot.get(schema);
    };

    this.pages = models.map((model, index): SchemaPage => {
      const { file, root, definitions, opened, examples } = model;
      const name = names.get(root.node) as string;
      const ids = new PageAnchors(model, [...PARTS, ...examples.map(exampleAnchor)]);
      const isTitleUsable = root.title.length <= LONGEST_LABEL && pagesByTitle.get(root.title)?.length === 1;
      const reference = markdown.get(`reference/${name}.md`) ?? "";
      return {
        file,
        name,
        route: output.claimRoute(`schemas/${name}`),
        title: root.title,
        label: isTitleUsable ? root.title : name,
        description: root.description && summarised(plainWords(root.description)),
        listedAt: familyMemberOf(root.node)?.family.path,
        get listedAs() {
          return currentPageOf(root.node);
        },
        anchors: ids.all,
        anchorFor: (fragment) => ids.forFragment(fragment),
        schema: schemas[index] as SiteSchema,
        model,
        ids,
        sections: new Map([
          ...[root, ...definitions].map((section) => [section.node, section] as const),
          ...opened.map(({ node }) => [node, root] as const),
        ]),
        // The key `file#pointer` keeps this page apart from a doc that has the same path.
        markdownHref: output.publish(`schemas/${name}.md`, reference, `${file}#${root.node.pointer}`),
      };
    });
    this.#byRoot = new Map(this.pages.map((page) => [page.schema.root, page]));
  }

  /** The files whose links lead to a schema's page: its generated reference, and its own file (to its first page). */
  byFile(): (readonly [string, SitePage])[] {
    const { generated } = this.input;
    const references =
      generated === false
        ? []
        : this.pages.map((page) => [normalPath(`${generated}/reference/${page.name}.md`), page] as const);
    const byFile = new Map<string, SitePage>();
    for (const page of this.pages) if (!byFile.has(page.file)) byFile.set(page.file, page);
    return [...references, ...byFile];
  }

  bodyOf(page: SchemaPage, tools: PageTools): Promise<PageBody> {
    const versions = switcherContext(page.schema.root, (root) => {
      const route = this.#byRoot.get(root)?.route;
      return route && this.output.hrefOf(route);
    });
    return schemaBody(page, this.input, tools, (definition) => this.#hrefOf(definition, page), versions);
  }

  #hrefOf(definition: SchemaNode, from: SchemaPage): string | undefined {
    const page = from.sections.has(definition) ? from : this.#byRoot.get(wholeSchemaAround(definition));
    const section = page?.sections.get(definition);
    if (page === undefined || section === undefined) return undefined;
    const anchor = page.ids.of(section);
    if (page === from) return fragmentOf(anchor);
    return this.output.hrefOf(page.route, section === page.model.root ? undefined : anchor);
  }
}
