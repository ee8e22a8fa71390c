import fs from "node:fs";
import path from "node:path";
import { watch } from "chokidar";
import { memoised } from "../basics/collections.js";
import {
  BASELINE_FILE,
  CONFIG_FILE,
  type Config,
  globBasesOf,
  loadConfig,
  type ProjectOptions,
  validConfig,
} from "./config.js";
import { LOCK_FILE } from "./lock.js";
import { isInside, pathFrom } from "./paths.js";

export interface Watch {
  /** Settles once changes are being noticed. */
  readonly ready: Promise<void>;
  /** Also watches these files, by absolute path, whether or not they exist. */
  follow(files: readonly string[]): void;
  close(): Promise<void>;
}

/** One save or checkout causes many events, so a run waits until there has been none for this long. */
const QUIET_MS = 60;
const NEVER_WATCHED = /(^|\/)(\.git|node_modules|\.schemark-[^/]*)(\/|$)/;

/** Calls `onChange` after a change to the config, a file that it matches, the baseline or the lock. Calls never overlap. */
export function watchProject(
  options: ProjectOptions,
  onChange: () => Promise<void>,
  firstConfig = loadConfig(options),
): Watch {
  let config = firstConfig;
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  /** The followed files, and the folders above them. */
  const followed = new Set<string>();

  const watcher = watch(watchedPaths(config), {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (file) => !followed.has(path.resolve(file)) && isIgnored(config, file),
  });
  const refresh = async (): Promise<void> => {
    // A config that is invalid for the moment is reported by the run that follows.
    config = validConfig(options) ?? config;
    watcher.add(watchedPaths(config));
    await onChange();
  };
  watcher.on("all", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      running = running.then(refresh);
    }, QUIET_MS);
  });
  // A folder that cannot be watched is no reason to stop watching the others.
  watcher.on("error", () => undefined);

  return {
    ready: new Promise((resolve) => watcher.once("ready", resolve)),
    follow(files) {
      for (const file of files.filter((each) => !followed.has(each)).flatMap(withLinkTarget)) {
        for (let each = file; !followed.has(each); each = path.dirname(each)) followed.add(each);
        // A watch on the file alone would end when the file is deleted, as on a change of branch.
        if (isIgnored(config, file)) watcher.add(path.dirname(file));
      }
    },
    async close() {
      clearTimeout(timer);
      await watcher.close();
      await running;
    },
  };
}

/** The watcher does not follow links, so it must be told of the file that one leads to. */
function withLinkTarget(file: string): string[] {
  try {
    return [file, fs.realpathSync.native(file)];
  } catch {
    return [file];
  }
}

/** The whole root is watched, so that a docs folder made later is seen. `isIgnored` keeps the rest out. */
function watchedPaths(config: Config): string[] {
  return [config.root, ...inputPaths(config).filter((input) => !isInside(input, config.root))];
}

/** Remembered, since the watcher asks about every file that it meets. */
const inputPaths = memoised((config: Config): string[] => {
  const { root, file, templates, refs } = config;
  const inputs = [
    file?.source.file ?? CONFIG_FILE,
    BASELINE_FILE,
    LOCK_FILE,
    templates,
    ...globBasesOf(config),
    ...Object.values(refs),
  ];
  return inputs.map((input) => path.resolve(root, input));
});

/** False for the inputs, the folders above them, and what lies in them, except tool folders and the built site. */
function isIgnored(config: Config, file: string): boolean {
  const inputs = inputPaths(config);
  if (inputs.some((input) => isInside(input, file))) return false;
  const holders = inputs.filter((input) => isInside(file, input));
  const site = path.resolve(config.root, config.site.out ?? "site");
  return holders.every(
    (holder) =>
      NEVER_WATCHED.test(pathFrom(holder, file)) || (isInside(file, site) && !isInside(holder, site)),
  );
}
