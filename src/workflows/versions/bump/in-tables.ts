import { blocksOf, checkMarked } from "../../../blocks/marked.js";
import type { Outcome } from "../../../blocks/types.js";
import { applyEdits, type Edit } from "../../../findings/edit.js";
import type { Project } from "../../../project/project.js";
import { namePattern } from "../../../schema/version.js";
import { ProjectCatalog } from "../../inspect/catalog.js";
import type { DataRenamer } from "./in-data.js";
import { distinctEdits } from "./replace.js";

/**
 * The new text of each doc whose checked table or list gives an old version as a default or an allowed value. Only
 * what the check finds wrong is changed, so a remark such as "since 1.2.0" stays.
 *
 * @param bumped The project with the new version in its schemas.
 */
export function renamedTables(bumped: Project, renamer: DataRenamer): Map<string, string> {
  const catalog = new ProjectCatalog(bumped);
  const values = renamer.renaming.values();
  const pattern = namePattern(values.keys());
  const texts = new Map<string, string>();
  for (const doc of bumped.docs.filter(({ text }) => renamer.mayName(text))) {
    const edits = blocksOf(doc).marked.flatMap((block) => {
      const { listing, marker } = block;
      if (!listing || !renamer.mayName(listing.body.text) || !renamer.follower(marker.target?.text ?? ""))
        return [];
      // Only generated blocks are checked asynchronously.
      const { faults } = checkMarked(doc, block, catalog) as Outcome;
      return faults
        .filter(({ code }) => code === "fields-drift")
        .flatMap(({ span }): Edit[] =>
          Array.from(doc.text.slice(span.start, span.end).matchAll(pattern), ({ 0: found, index }) => ({
            span: { start: span.start + index, end: span.start + index + found.length },
            text: values.get(found) as string,
          })),
        );
    });
    if (edits.length > 0) texts.set(doc.file as string, applyEdits(doc.text, distinctEdits(edits)));
  }
  return texts;
}
