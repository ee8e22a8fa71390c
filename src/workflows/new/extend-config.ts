import type { JsonObject } from "../../data/json.js";
import { patchData } from "../../data/patch.js";
import { CannotRunError } from "../../findings/errors.js";
import { Source } from "../../findings/source.js";
import { type Config, configFrom } from "../../project/config.js";
import { globMatcher } from "../../project/globs.js";
import type { FileChange } from "../../project/write.js";

/** The new files that the config's globs must match. */
export interface ListedFiles {
  readonly schema: string;
  readonly page?: string;
}

/** The config, with each new file added to the list whose globs miss it. */
export function configCovering(config: Config, files: ListedFiles): { config: Config; keys: string[] } {
  const newFiles = [
    ["schemas", files.schema],
    ...(files.page === undefined ? [] : [["docs", files.page] as const]),
  ] as const;
  const missed = newFiles.filter(([key, file]) => !globMatcher(config[key])(file));
  if (config.file === undefined || missed.length === 0) return { config, keys: [] };
  const { source, data } = config.file;
  const wanted = { ...(data.value as JsonObject) };
  for (const [key, file] of missed) {
    const globs = [...config[key], file];
    if (!globMatcher(globs)(file)) {
      throw new CannotRunError(
        `"${key}" in ${source.file} excludes ${file}.`,
        "Choose another name, or change the config.",
      );
    }
    wanted[key] = globs;
  }
  const patched = new Source(patchData(source.text, "jsonc", wanted, source.file), source.file);
  return { config: configFrom(config.root, patched), keys: missed.map(([key]) => key) };
}

export function configChanges({ file: before }: Config, { file: after }: Config): FileChange[] {
  if (after === undefined || before === after) return [];
  return [{ file: after.source.file as string, before: before?.source.text, after: after.source.text }];
}
