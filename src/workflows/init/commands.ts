import { existsSync } from "node:fs";
import path from "node:path";
import {
  ownSource,
  type PackageManager,
  packageManagerOf,
  schemarkDependencyIn,
} from "../../project/package-manager.js";

/** The shell commands that suit a project's package manager. */
export interface ProjectCommands {
  readonly manager: PackageManager["name"];
  /** Installs what the lock file lists, in CI. */
  readonly installInCi: string;
  /** Runs the installed Schemark, and fails if there is none. `npx` would fetch some other package of that name. */
  readonly runInCi: string;
  /** What a person types to run it once it is installed. */
  readonly run: string;
  /** What a person must type first, unless it is installed. */
  readonly install: string | undefined;
  /** The folder or archive on this machine that it would be installed from, which CI cannot reach. */
  readonly localSource: string | undefined;
}

const RUN = {
  npm: "npx schemark",
  pnpm: "pnpm exec schemark",
  yarn: "yarn schemark",
  bun: "bun run schemark",
};
const ADD = { npm: "npm install --save-dev", pnpm: "pnpm add -D", yarn: "yarn add -D", bun: "bun add -D" };
const SAFE_IN_SHELL = /^[\w@+:./-]+$/;

export function commandsFor(root: string): ProjectCommands {
  const manager = packageManagerOf(root);
  const { name, folder } = manager;
  const folders = [root, path.resolve(root, folder)];
  const declared = folders.map(schemarkDependencyIn).find((wanted) => wanted !== undefined);
  // Yarn's Plug'n'Play has no node_modules.
  const isInstalled =
    folders.some((each) => existsSync(path.join(each, "node_modules/schemark"))) ||
    (declared !== undefined && manager.has(".pnp.cjs"));
  const source = declared ?? ownSource();
  const local = /^file:(.*)/.exec(source)?.[1];
  const install = declared === undefined ? addCommand(manager, source) : `${name} install`;
  return {
    manager: name,
    installInCi: installInCi(manager),
    runInCi: name === "npm" ? path.posix.join(folder, "node_modules/.bin/schemark") : RUN[name],
    run: RUN[name],
    install: isInstalled ? undefined : install,
    localSource: local !== undefined && !isInstalled && path.isAbsolute(local) ? local : undefined,
  };
}

function addCommand(manager: PackageManager, source: string): string {
  const wanted = `schemark@${source}`;
  // pnpm refuses to add to the top of a workspace unless it is told to.
  const flag = manager.folder === "" && manager.has("pnpm-workspace.yaml") ? " -w" : "";
  return `${ADD[manager.name]}${flag} ${SAFE_IN_SHELL.test(wanted) ? wanted : JSON.stringify(wanted)}`;
}

function installInCi({ name, folder, isPinned, has }: PackageManager): string {
  if (name === "bun") return "bun install --frozen-lockfile";
  if (name === "pnpm") return "corepack enable && pnpm install --frozen-lockfile";
  // Yarn 2 and later keep the lock file as it is in CI without being told.
  if (name === "yarn")
    return `corepack enable && yarn install${isPinned || has(".yarnrc.yml") ? "" : " --frozen-lockfile"}`;
  const command = has("package-lock.json") || has("npm-shrinkwrap.json") ? "npm ci" : "npm install";
  return folder === "" ? command : `${command} --prefix ${folder}`;
}
