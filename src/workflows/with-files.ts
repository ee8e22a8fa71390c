import { byCodeUnit } from "../findings/wording.js";
import { globMatcher } from "../project/globs.js";
import { type FileStore, withTexts } from "../project/store.js";

/** Like `withTexts`, but a new file is listed too, and one whose text is `undefined` is gone. */
export function withFiles(store: FileStore, texts: ReadonlyMap<string, string | undefined>): FileStore {
  const kept = new Map(
    [...texts].flatMap(([file, text]) => (text === undefined ? [] : [[file, text] as const])),
  );
  const added = [...kept.keys()].filter((file) => store.read(file) === undefined);
  const isGone = (file: string): boolean => texts.has(file) && !kept.has(file);
  const edited = withTexts(store, kept);
  return {
    read: (file) => (isGone(file) ? undefined : edited.read(file)),
    list: (globs) =>
      [...store.list(globs), ...added.filter(globMatcher(globs))]
        .filter((file) => !isGone(file))
        .sort(byCodeUnit),
  };
}
