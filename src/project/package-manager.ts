import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { type Json, memberOf } from "../data/json.js";
import { readData } from "../data/read.js";
import { packageRoot } from "./packaged.js";
import { isInside, pathFrom, topOfRepository } from "./paths.js";

export const PACKAGE_FILE = "package.json";

type PackageManagerName = "npm" | "pnpm" | "yarn" | "bun";

/** The first lock file that a folder has names its package manager. */
const LOCK_FILES: Readonly<Record<string, PackageManagerName>> = {
  "pnpm-lock.yaml": "pnpm",
  "pnpm-workspace.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
};
const DECLARED_MANAGER = /^(npm|pnpm|yarn|bun)@/;

/** How a project installs packages. */
export interface PackageManager {
  readonly name: PackageManagerName;
  /** The folder of its lock file, as a path from the project's root: empty, or `../..` in a workspace. */
  readonly folder: string;
  /** Whether that folder's package.json names it and its version, under `packageManager`. */
  readonly isPinned: boolean;
  has(file: string): boolean;
}

/** Looks in the project's folder and then in those above it, up to the top of its repository. npm by default. */
export function packageManagerOf(root: string): PackageManager {
  const top = topOfRepository(root);
  const at = (folder: string, name: PackageManagerName, isPinned = false): PackageManager => ({
    name,
    folder: pathFrom(root, folder),
    isPinned,
    has: (file) => existsSync(path.join(folder, file)),
  });
  for (let folder = root; ; folder = path.dirname(folder)) {
    const declared = DECLARED_MANAGER.exec(String(memberOf(manifestIn(folder), "packageManager")))?.[1];
    if (declared !== undefined) return at(folder, declared as PackageManagerName, true);
    const locked = Object.entries(LOCK_FILES).find(([file]) => existsSync(path.join(folder, file)))?.[1];
    if (locked !== undefined) return at(folder, locked);
    if (folder === top || !isInside(folder, top)) return at(root, "npm");
  }
}

/** What a folder's package.json asks for under the name `schemark`, such as a git URL. */
export function schemarkDependencyIn(folder: string): string | undefined {
  const manifest = manifestIn(folder);
  return ["devDependencies", "dependencies"]
    .map((key) => memberOf(memberOf(manifest, key), "schemark"))
    .find((wanted) => typeof wanted === "string");
}

/**
 * Where this copy of Schemark came from, as a dependency would name it. That is what the package.json that installed it
 * says, which `npx URL` writes too. A clone or a global install has none, so its own folder is named.
 */
export function ownSource(copy = packageRoot()): string {
  const [installer = copy] = copy.split(`${path.sep}node_modules${path.sep}`);
  const wanted = (installer === copy ? undefined : schemarkDependencyIn(installer)) ?? `file:${copy}`;
  const local = /^(?:file|link|portal):(.*)/.exec(wanted)?.[1];
  return local === undefined ? wanted : `file:${path.resolve(installer, local).split(path.sep).join("/")}`;
}

function manifestIn(folder: string): Json | undefined {
  try {
    const text = readFileSync(path.join(folder, PACKAGE_FILE), "utf8").replace(/^\uFEFF/, "");
    return readData(text, "json").document?.value;
  } catch {
    return undefined;
  }
}
