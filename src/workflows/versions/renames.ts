import { appendTo, memoised } from "../../basics/collections.js";
import { memberOf } from "../../data/json.js";
import { factsOf, LEAST_RESEMBLANCE, resemblance } from "../../data/resemblance.js";
import { identityOf } from "../../schema/identity.js";
import { writtenAddressOf } from "../../schema/load/resources.js";
import { shortName } from "../../schema/target.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { versionOf, withVersion } from "../../schema/version.js";

/** Something that a file keeps when it is renamed. Only a string that is not empty counts. */
type RenameClue = (document: SchemaDocument) => unknown;

/** The surest first. */
const CLUES: readonly RenameClue[] = [
  ofOnlySchema((root) => withVersion(writtenAddressOf(root) ?? "", [versionOf(root) ?? "#"], "#")),
  ofOnlySchema((root) => identityOf(root)?.name),
  (document) => shortName(document.file),
  ofOnlySchema((root) => memberOf(root.value, "title")),
];

/**
 * Works out which added file is which deleted one, and gives new path → old path.
 * @param moved New path → old path, as far as the paths and git tell.
 */
export function renamesAmong(
  deleted: readonly SchemaDocument[],
  added: readonly SchemaDocument[],
  moved: ReadonlyMap<string, string>,
): Map<string, string> {
  const [before, after] = [new Set(deleted), new Set(added)];
  const renames = new Map<string, string>();
  const pair = (from: SchemaDocument, to: SchemaDocument): void => {
    renames.set(to.file, from.file);
    before.delete(from);
    after.delete(to);
  };
  const oldPath: RenameClue = (document) => (after.has(document) ? moved.get(document.file) : document.file);
  for (const clue of [...CLUES, oldPath]) {
    for (const [from, to, rival] of groupedBy(clue, [...before, ...after]))
      if (from && to && !rival && before.has(from) && after.has(to)) pair(from, to);
  }
  for (const { from, to } of lookalikes([...before], [...after]))
    if (before.has(from) && after.has(to)) pair(from, to);
  return renames;
}

function ofOnlySchema(read: (root: SchemaNode) => unknown): RenameClue {
  return ({ entries: [entry, other] }) => entry && !other && read(entry.node);
}

function groupedBy(clueOf: RenameClue, documents: readonly SchemaDocument[]): SchemaDocument[][] {
  const groups = new Map<string, SchemaDocument[]>();
  for (const document of documents) {
    const clue = clueOf(document);
    if (typeof clue === "string" && clue !== "") appendTo(groups, clue, document);
  }
  return [...groups.values()];
}

/** The pairs with much the same content, the closest first. Unlike git, this sees through a change of layout. */
function lookalikes(
  deleted: readonly SchemaDocument[],
  added: readonly SchemaDocument[],
): { from: SchemaDocument; to: SchemaDocument }[] {
  const factsIn = memoised((document: SchemaDocument) => factsOf(document.root.value));
  return deleted
    .flatMap((from) => added.map((to) => ({ from, to, share: resemblance(factsIn(from), factsIn(to)) })))
    .filter(({ share }) => share > LEAST_RESEMBLANCE)
    .sort((left, right) => right.share - left.share);
}
