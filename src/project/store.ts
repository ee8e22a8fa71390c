import type { Json } from "../data/json.js";
import { dataLanguageOfFile, readData } from "../data/read.js";
import type { Fault } from "../findings/finding.js";
import { Source } from "../findings/source.js";

/** A project's files, by their paths from its root: on disk, at a git ref, or with changes not yet written. */
export interface FileStore {
  /** Undefined if there is no such file, and a fault if it cannot or may not be read. */
  read(file: string): Source | Fault | undefined;
  /** The files that the globs match, sorted, each real file once, and the folders that could not be searched. */
  list(globs: readonly string[]): string[];
  /** The files whose text comes from an editor, and not from the disk. */
  readonly unsavedFiles?: readonly string[];
}

/** Drops the other names of a file: if `a.md` is a link to `b.md`, `["a.md", "b.md"]` gives `["b.md"]`. */
export function oneNameEach(
  files: readonly string[],
  realPathOf: (file: string) => string,
  ownPathOf: (file: string) => string,
): string[] {
  const byRealPath = new Map<string, string>();
  for (const file of files) {
    const realPath = realPathOf(file);
    if (!byRealPath.has(realPath) || realPath === ownPathOf(file)) byRealPath.set(realPath, file);
  }
  return [...byRealPath.values()];
}

/** The text of a file, if it can be read. */
export function sourceIn(store: FileStore, file: string): Source | undefined {
  const content = store.read(file);
  return content instanceof Source ? content : undefined;
}

/** The value of a JSON or YAML file, if it can be read and parses. */
export function dataIn(store: FileStore, file: string): Json | undefined {
  const source = sourceIn(store, file);
  return source && readData(source.text, dataLanguageOfFile(file)).document?.value;
}

/** The store as it would be with new texts for some of its files. */
export function withTexts(store: FileStore, texts: ReadonlyMap<string, string>): FileStore {
  const sources = new Map([...texts].map(([file, text]) => [file, new Source(text, file)]));
  return { read: (file) => sources.get(file) ?? store.read(file), list: (globs) => store.list(globs) };
}
