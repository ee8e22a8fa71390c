import { appendTo } from "../../basics/collections.js";
import { hintsIn } from "../../blocks/adopt/hints.js";
import { memberOf } from "../../data/json.js";
import { dataIn, type FileStore, sourceIn } from "../../project/store.js";

/** `v1beta2`, `1.4`, `v2.x` or `version-1.4`, with the folder around it. */
const VERSION_FOLDER = /^((?:.*?\/)??)(?:version-)?(v\d+(?:(?:alpha|beta)\d*)?|v?\d+(?:\.(?:\d+|x))+)\//i;
/** A site generator keeps its snapshots here, beside the current docs. */
const SNAPSHOTS = /(?:^|\/)versioned_docs\/$/;

/**
 * The folders that document an earlier version, of which the repository has no schema any more. Their docs would be
 * held to today's schemas, and be blamed for each change since.
 */
export function oldDocFolders(
  store: FileStore,
  docs: readonly string[],
  schemas: readonly string[],
): string[] {
  const byParent = new Map<string, { folder: string; version: string }[]>();
  for (const file of docs) {
    const [folder, parent = "", version = ""] = VERSION_FOLDER.exec(file) ?? [];
    if (folder !== undefined) appendTo(byParent, parent, { folder, version });
  }
  const old = new Map<string, string>();
  for (const [parent, found] of byParent) {
    const newest = SNAPSHOTS.test(parent)
      ? undefined
      : found
          .map(({ version }) => version)
          .sort(oldestFirst)
          .at(-1);
    for (const { folder, version } of found) if (version !== newest) old.set(folder, version);
  }
  return [...old]
    .filter(([, version]) => !schemas.some((file) => isOfVersion(store, file, version)))
    .map(([folder]) => folder);
}

/** `v1alpha2`, `v1beta1`, `v1`, `v2`. */
function oldestFirst(left: string, right: string): number {
  const keyOf = (version: string): string => `${version.replace(/^v/i, "")}z`;
  return keyOf(left).localeCompare(keyOf(right), "en", { numeric: true });
}

/** A CRD or an API has a name such as `v1` in its text. A number such as `1.0` could be anything there. */
function isOfVersion(store: FileStore, file: string, version: string): boolean {
  if (!version.includes(".") && new RegExp(`\\b${version}\\b`).test(sourceIn(store, file)?.text ?? ""))
    return true;
  const value = dataIn(store, file);
  const names = [file, memberOf(value, "$id"), memberOf(memberOf(value, "info"), "version")];
  const [wanted] = hintsIn([`v${version.replace(/^v|\.x$/gi, "")}`]).versions;
  const { versions } = hintsIn(names.filter((name) => typeof name === "string"));
  // `1.4` and `2.x` cover their later releases, but `1.0`, which is read as "1", does not cover 1.4.
  const coversLater = !/\.0$/.test(version);
  return versions.some((own) => own === wanted || (coversLater && own.startsWith(`${wanted}.`)));
}
