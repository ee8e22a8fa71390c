import { applyEdits } from "../../../findings/edit.js";
import { Source } from "../../../findings/source.js";
import { configFrom } from "../../../project/config.js";
import { Project } from "../../../project/project.js";
import { sourceIn } from "../../../project/store.js";
import { withFiles } from "../../with-files.js";
import type { BaseComparison } from "../base-comparison.js";
import { DataRenamer } from "./in-data.js";
import { DocRenamer } from "./in-docs.js";
import { editsInSamples } from "./in-samples.js";
import { renamedSchemas } from "./in-schemas.js";
import { renamedTables } from "./in-tables.js";
import { movedMembers, type NextTexts } from "./members.js";
import { Relatives } from "./relatives.js";
import type { Renaming } from "./renaming.js";
import { distinctEdits, withReplacements } from "./replace.js";

export interface RenamedProject {
  /** The project as it would be, before anything is generated. */
  readonly project: Project;
  /**
   * The files that change, in the order in which to write them. Those that hold the version come last, so a run that
   * is killed leaves the old version standing, and the next one chooses the same new one.
   */
  readonly texts: NextTexts;
}

/** Works out, in memory, every edit that the new version needs in what people wrote. */
export function renamed(
  project: Project,
  renaming: Renaming,
  comparison: BaseComparison | undefined,
): RenamedProject {
  const relatives = new Relatives(project, renaming);
  const isFamily = renaming.members.length > 0;
  const configSource = isFamily ? undefined : renamedConfig(project, renaming);
  const schemas = renamedSchemas(renaming, relatives);
  const renamer = new DataRenamer(project, renaming, relatives);
  const texts: NextTexts = new Map([
    ...renamedData(project, renamer),
    ...(configSource ? [[configSource.file as string, configSource.text] as const] : []),
    ...(isFamily ? movedMembers(project, renaming, schemas, comparison) : schemas),
  ]);
  const config = configSource ? configFrom(project.config.root, configSource) : project.config;
  const bumped = new Project(config, project.disk, withFiles(project.store, texts));
  const tables = renamedTables(bumped, renamer);
  // The first `tables` gives those docs their early place in the order, and the second their text.
  return {
    project: tables.size > 0 ? bumped.withTexts(tables) : bumped,
    texts: new Map([...tables, ...texts, ...tables]),
  };
}

/** The new text of each doc and sample that changes. A page with front matter may be both. */
function renamedData(project: Project, renamer: DataRenamer): Map<string, string> {
  const [inDocs, inSamples] = [new DocRenamer(project, renamer).edits(), editsInSamples(project, renamer)];
  const texts = new Map<string, string>();
  for (const file of new Set([...inDocs.keys(), ...inSamples.keys()])) {
    const edits = distinctEdits([...(inDocs.get(file) ?? []), ...(inSamples.get(file) ?? [])]);
    if (edits.length > 0) texts.set(file, applyEdits(sourceIn(project.store, file)?.text ?? "", edits));
  }
  return texts;
}

function renamedConfig(
  { config: { file, bindings, samples } }: Project,
  renaming: Renaming,
): Source | undefined {
  const replacements = Object.entries({ bindings, samples }).flatMap(([key, entries]) =>
    entries.flatMap(({ schema: from = "" }, index) => {
      const to = renaming.forReference(from);
      return to === undefined ? [] : { pointer: `/${key}/${index}/schema`, from, to };
    }),
  );
  if (file === undefined || replacements.length === 0) return undefined;
  return new Source(withReplacements(file.source, file.data, replacements, "jsonc"), file.source.file);
}
