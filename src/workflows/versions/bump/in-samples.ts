import { readSampleFile } from "../../../blocks/sample.js";
import type { Edit } from "../../../findings/edit.js";
import type { Project } from "../../../project/project.js";
import { sourceIn } from "../../../project/store.js";
import { asksForItsFiles, entriesOfFiles } from "../../inspect/check-samples.js";
import type { DataRenamer } from "./in-data.js";

/**
 * The edits to each sample file. One that is wrong on purpose gets them too: with the old version it would be wrong
 * for a second reason, which would hide a change that makes it valid.
 */
export function editsInSamples(project: Project, renamer: DataRenamer): Map<string, Edit[]> {
  const edits = new Map<string, Edit[]>();
  for (const [file, entries] of entriesOfFiles(project)) {
    const source = sourceIn(project.store, file);
    if (source === undefined || !renamer.mayName(source.text)) continue;
    const ofFile = entries.flatMap((entry) => {
      const { schema, within } = entry;
      const node = schema === undefined ? undefined : project.resolve(schema).node;
      const { documents = [] } = readSampleFile(source, { node, isAskedFor: asksForItsFiles(entry) }) ?? {};
      const data = { text: source.text, documents };
      return schema === undefined ? renamer.inSelfNamed(data, within) : renamer.inBound(data, schema, within);
    });
    edits.set(file, ofFile);
  }
  return edits;
}
