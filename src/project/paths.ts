import { existsSync } from "node:fs";
import path from "node:path";

/** The path of `absolute` from `root`, with forward slashes on every system. */
export function pathFrom(root: string, absolute: string): string {
  return path.relative(root, absolute).split(path.sep).join("/");
}

/** Whether an absolute path is `folder` or lies below it. */
export function isInside(absolute: string, folder: string): boolean {
  const prefix = folder.endsWith(path.sep) ? folder : folder + path.sep;
  return absolute === folder || absolute.startsWith(prefix);
}

/** Whether a path from the root lies below a folder from the root; the root itself is `""`. */
export function isUnder(file: string, folder: string): boolean {
  return folder === "" ? !file.startsWith("../") : file.startsWith(`${folder}/`);
}

/** The nearest folder, from `start` upwards, that holds an entry of this name. */
export function findUpwards(start: string, name: string): string | undefined {
  for (let folder = start; ; folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, name))) return folder;
    if (path.dirname(folder) === folder) return undefined;
  }
}

/** The top folder of a project's git repository; outside one, its own root. */
export function topOfRepository(root: string): string {
  return findUpwards(root, ".git") ?? root;
}

/** The project's root as a path in its git repository, such as `packages/api`. GitHub needs paths from there. */
export function placeInRepository(root: string): string {
  return pathFrom(topOfRepository(root), root);
}
