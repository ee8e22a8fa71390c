import { folderOf } from "../../basics/paths.js";
import { capitalised } from "../../findings/wording.js";
import { nameOf, withoutExtension } from "../addresses.js";
import type { Output } from "../output.js";

const INDEX_NAME = /^(readme|index)$/i;
const ORDERING_PREFIX = /^\d+[-_.] ?(?=\D)/;
const WORD_BREAK = /[-_]+/g;

/** Whether a doc is its folder's own page: `README.md` or `index.md`. */
export function isIndex(file: string): boolean {
  return INDEX_NAME.test(withoutExtension(nameOf(file)));
}

/** The home page: the root's README or, if there is none, that of the folder that holds all the docs. */
export function homeAmong(files: readonly string[]): string | undefined {
  const indexOf = (folder: string): string | undefined =>
    files.find((file) => isIndex(file) && folderOf(file) === folder);
  return indexOf("") ?? indexOf(sharedFolder(files));
}

/** A doc's route follows its path alone, so that no address changes when other docs come and go. */
export function routeOfDoc(file: string, output: Output): string {
  return output.claimRoute(isIndex(file) && file.includes("/") ? folderOf(file) : withoutExtension(file));
}

export function sharedFolder(files: readonly string[]): string {
  let folder = folderOf(files[0] ?? "");
  for (const file of files) while (folder !== "" && !file.startsWith(`${folder}/`)) folder = folderOf(folder);
  return folder;
}

export function titleFromName(file: string): string {
  return wordsOfName(isIndex(file) ? nameOf(folderOf(file)) || "Home" : withoutExtension(nameOf(file)));
}

/** `02-getting_started` is "Getting started". */
export function wordsOfName(name: string): string {
  const words = name.replace(ORDERING_PREFIX, "").replace(WORD_BREAK, " ").trim() || name;
  return capitalised(words);
}
