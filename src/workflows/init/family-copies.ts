import path from "node:path";
import { appendTo } from "../../basics/collections.js";
import { versionRuleFrom } from "../../project/config.js";
import type { FileStore } from "../../project/store.js";
import { isSound } from "../../schema/check.js";
import { Registry } from "../../schema/registry.js";
import type { Family } from "../../schema/versions/families.js";

/**
 * Some projects build their schemas from sources that only look like schemas, and keep each version of both. If two
 * folders hold the same families and only one has errors, this gives that one's files, and a reason for the folder.
 */
export function sourcesOfFamilies(
  store: FileStore,
  schemas: readonly string[],
): { files: Set<string>; reasons: Map<string, string> } {
  const versions = [versionRuleFrom({ schemas: "**", in: "path" })];
  const registry = new Registry({ files: schemas, versions, read: (file) => store.read(file) });
  const byFolder = new Map<string, Family[]>();
  for (const family of registry.families.all) appendTo(byFolder, path.posix.dirname(family.path), family);
  const isUsable = ({ current }: Family): boolean => {
    const root = registry.load(current.file)?.root;
    return root !== undefined && isSound(root);
  };
  const keyOf = ({ name, current }: Family): string => `${name}@${current.label}`;
  const result = { files: new Set<string>(), reasons: new Map<string, string>() };
  for (const [folder, families] of byFolder) {
    const keys = new Set(families.map(keyOf));
    const [twin] =
      [...byFolder].find(
        ([other, ofOther]) =>
          other !== folder &&
          ofOther.filter((family) => keys.has(keyOf(family))).length * 2 > families.length &&
          ofOther.every(isUsable),
      ) ?? [];
    if (twin === undefined || families.every(isUsable)) continue;
    for (const { file } of families.flatMap(({ members }) => members)) result.files.add(file);
    result.reasons.set(`${folder}/`, `it has errors, and ${twin}/ has the same schemas and versions`);
  }
  return result;
}
