import path from "node:path";
import { BASELINE_FILE, type Config } from "./config.js";
import { LOCK_FILE, readLock, VENDOR_FOLDER } from "./lock.js";
import { MANIFEST_FILE, readManifest } from "./manifest.js";
import { isUnder } from "./paths.js";
import { type FileStore, sourceIn } from "./store.js";

/** `site` writes this file into its output folder, so that later runs know that the folder is Schemark's. */
export const SITE_MARK = ".schemark-site";

interface ListedProject {
  readonly config: Config;
  readonly store: FileStore;
}

/** What the globs match, except the config, the baseline, the lock and the files that Schemark wrote. */
export function inputsMatching(globs: readonly string[], project: ListedProject): string[] {
  const files = project.store
    .list(globs)
    .filter(
      (file) => file !== project.config.file?.source.file && file !== BASELINE_FILE && file !== LOCK_FILE,
    );
  return withoutOwnOutput(files, project);
}

/** The files that neither `generate`, `site` nor `vendor` wrote. */
export function withoutOwnOutput(files: readonly string[], { config, store }: ListedProject): string[] {
  const generated = generatedAmong(files, store, config.generated);
  const sites = sitesAmong(files, store);
  const hasCopies = files.some((file) => isUnder(file, VENDOR_FOLDER));
  const copies = new Set(hasCopies ? readLock(store).files.map(({ file }) => file) : []);
  return files.filter(
    (file) => !generated.has(file) && !copies.has(file) && !sites.some((site) => isUnder(file, site)),
  );
}

/** The folders that `site` wrote, which hold copies of docs and schemas. Each folder is looked into once. */
function sitesAmong(files: readonly string[], store: FileStore): string[] {
  const folders = new Set<string>();
  for (const file of files) {
    let folder = path.posix.dirname(file);
    while (folder !== "." && !folders.has(folder)) {
      folders.add(folder);
      folder = path.posix.dirname(folder);
    }
  }
  return [...folders].filter((folder) => sourceIn(store, `${folder}/${SITE_MARK}`) !== undefined);
}

function generatedAmong(
  files: readonly string[],
  store: FileStore,
  folder: Config["generated"],
): Set<string> {
  if (folder === false || !files.some((file) => isUnder(file, folder))) return new Set();
  const listed = readManifest(store, folder);
  if (listed === "foreign") return new Set();
  return new Set([MANIFEST_FILE, ...listed].map((name) => path.posix.join(folder, name)));
}
