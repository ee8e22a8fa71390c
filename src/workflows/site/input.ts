import type { Project } from "../../project/project.js";
import { withReferenced } from "../../project/schema-set.js";
import { linkableFiles } from "../../project/site-files.js";
import { navSettingsOf, siteSettingsOf } from "../../project/site-settings.js";
import { sourceIn } from "../../project/store.js";
import { isSound } from "../../schema/check.js";
import type { SchemaNode } from "../../schema/types.js";
import { isRequestTemplate } from "../../site/publishable.js";
import type { SiteInput, SiteSchema } from "../../site/types.js";
import { ProjectCatalog } from "../inspect/catalog.js";
import { historyOf } from "./history.js";
import { packagedTheme, themeAssets } from "./theme.js";

/** Gathers what the pages are made from. */
export function siteInputOf(project: Project, onProgress: SiteInput["onProgress"]): SiteInput {
  const { config, templates } = project;
  const packaged = packagedTheme();
  return {
    settings: siteSettingsOf(project),
    nav: navSettingsOf(config),
    docs: project.docs.filter(({ file = "" }) => !isRequestTemplate(file)),
    schemas: schemasOf(project),
    refs: config.refs,
    generated: config.generated,
    layouts: project.layouts,
    files: linkableFiles(project.disk),
    readTheme: (name) => templates.read(`site/${name}`) ?? packaged.read(name),
    themeAssets: themeAssets(project),
    onProgress,
  };
}

/** A schema with errors gets no page. It can still pass `verify`, if the config lowers those errors to warnings. */
function schemasOf(project: Project): SiteSchema[] {
  const { schemas, store } = project;
  const catalog = new ProjectCatalog(project);
  return schemas.wholeSchemas(schemas.allFiles).flatMap((root) => {
    if (!isSound(root)) return [];
    const { file } = root.document;
    return {
      root,
      codec: catalog.codecOf(root),
      templates: schemas.templatesOf(root),
      history: historyOf(root, schemas),
      sources: withReferenced(schemas.registry, [file, ...dialectSourcesOf(root)]).flatMap(
        (each) => sourceIn(store, each) ?? [],
      ),
    };
  });
}

/** A component in a file of its own takes its dialect from a description, so the playground needs that file too. */
function dialectSourcesOf({ document, dialect }: SchemaNode): string[] {
  if (document.ownDialect() !== undefined || !dialect.keywords) return [];
  return document.registry
    .declared()
    .flatMap((other) => (other.ownDialect() === dialect ? [other.file] : []));
}
