import { Source } from "../../../findings/source.js";
import { configFrom } from "../../../project/config.js";
import { Project } from "../../../project/project.js";
import { withTexts } from "../../../project/store.js";
import { DocRenamer } from "./in-docs.js";
import { renamedSchemas } from "./in-schemas.js";
import { Relatives } from "./relatives.js";
import type { Renaming } from "./renaming.js";
import { withReplacements } from "./replace.js";

export interface RenamedProject {
  /** The project as it would be, before anything is generated. */
  readonly project: Project;
  /** The files that change: docs first, then the config, then schemas. */
  readonly texts: ReadonlyMap<string, string>;
}

/** Works out, in memory, every edit that the new version needs in what people wrote. */
export function renamed(project: Project, renaming: Renaming): RenamedProject {
  const relatives = new Relatives(project, renaming);
  const configSource = renamedConfig(project, renaming);
  const texts = new Map([
    ...new DocRenamer(project, renaming, relatives).texts(),
    ...(configSource ? [[configSource.file as string, configSource.text] as const] : []),
    ...renamedSchemas(renaming, relatives),
  ]);
  const config = configSource ? configFrom(project.config.root, configSource) : project.config;
  return { project: new Project(config, project.disk, withTexts(project.store, texts)), texts };
}

function renamedConfig({ config: { file, bindings } }: Project, renaming: Renaming): Source | undefined {
  const replacements = bindings.flatMap(({ schema }, index) => {
    const to = renaming.forReference(schema);
    return to === undefined ? [] : { pointer: `/bindings/${index}/schema`, from: schema, to };
  });
  if (file === undefined || replacements.length === 0) return undefined;
  return new Source(withReplacements(file.source, file.data, replacements, "jsonc"), file.source.file);
}
