/**
 * Runs the modules that the build packed, each when one of its exports is first used. This file becomes
 * dist/loader.cjs, from which the binary and the library both start. It is CommonJS, which Node starts sooner.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

type Exports = Record<PropertyKey, unknown>;

/** The pack's first line. */
export interface PackIndex {
  /** The id of the module in each slot of `$m`. */
  readonly slots: readonly string[];
  /** Where the code of each of our modules starts and ends, in bytes after this line. */
  readonly ranges: Record<string, readonly [start: number, end: number]>;
}

interface Pack extends Pick<PackIndex, "slots"> {
  bytesOf(id: string): Buffer | undefined;
}

const pack = readPack(join(__dirname, "modules.pack"));

/**
 * V8's bytecode for the modules, made with its flags as they are at the start and as `tuneForShortRun` leaves them.
 * Only the Node that made it can use it, and any other compiles the source.
 */
export const bytecodeFiles = ["plain", "tuned"].map((flags) =>
  join(
    __dirname,
    "bytecode",
    [flags, process.version, process.versions.v8, process.platform, process.arch].join("-"),
  ),
);
/** Each is read when it is first needed. */
const bytecodePacks = new Map<string, Pack | undefined>();

/** What has been compiled, for the build to take the bytecode from. */
export const scripts = new Map<string, { script: Script; source: Buffer }>();

/** A module is added only when it has run to its end. So one that the time limit interrupts runs again later. */
export const loaded = new Map<string, Exports>();

/** Stands in for a module until its first use. Then the module takes its slot, so later uses cost nothing. */
const STAND_IN: ProxyHandler<{ slot: number }> = {
  get({ slot }, name) {
    const exports = load(pack.slots[slot] as string);
    slots[slot] = exports;
    return exports[name];
  },
};

/** Our modules read each import from here, under the name `$m`. */
const slots: object[] = pack.slots.map((_, slot) => new Proxy({ slot }, STAND_IN));

/** What the built code calls, under the name `$loader`. */
const LOADER = {
  load,
  /** What `import * as name` gives. */
  namespace: (id: string): unknown => load(id).$namespace ?? load(id),
  importInstalled: (name: string): Promise<unknown> => import(name),
  /** Stands for `import.meta.url`. */
  url: (): string => require("node:url").pathToFileURL(__filename).href,
};

/** @param id Such as `src/index.ts`, `./yaml.cjs` for a file in dist/libraries/, or `node:fs`. */
export function load(id: string): Exports {
  const exports = loaded.get(id) ?? run(id);
  loaded.set(id, exports);
  return exports;
}

function run(id: string): Exports {
  if (id.startsWith("./")) return runLibrary(id);
  const code = pack.bytesOf(id);
  if (code === undefined) {
    const builtIn = require(id);
    return Object.create(builtIn, { default: { value: builtIn } });
  }
  return compile(id, `schemark/${id}`, "$m, $loader", code)(slots, LOADER);
}

function runLibrary(id: string): Exports {
  const filename = join(__dirname, "libraries", id);
  const module = { exports: {} };
  const requireFile = (name: string): unknown => (name.startsWith("./") ? load(name) : require(name));
  compile(id, filename, "module, require, $loader", readFileSync(filename))(module, requireFile, LOADER);
  return module.exports;
}

function compile(
  id: string,
  filename: string,
  parameters: string,
  source: Buffer,
): (...args: unknown[]) => Exports {
  // V8 compares only the length of the source, so it would run the old code of a module that someone has patched.
  const file = bytecodeFiles.find((one) => bytecodeIn(one)?.bytesOf(`source of ${id}`)?.equals(source));
  const cachedData = file === undefined ? undefined : bytecodeIn(file)?.bytesOf(id);
  const script = new Script(`(function (${parameters}) {${source}\n})`, {
    filename,
    ...(cachedData && { cachedData }),
  });
  // Once the flags are tuned, V8 refuses all of the plain bytecode.
  if (script.cachedDataRejected && file !== undefined && file === bytecodeFiles[0])
    bytecodePacks.set(file, undefined);
  scripts.set(id, { script, source });
  return script.runInThisContext();
}

function bytecodeIn(file: string): Pack | undefined {
  try {
    if (!bytecodePacks.has(file)) bytecodePacks.set(file, readPack(file));
  } catch {
    // Missing or damaged bytecode only costs time.
    bytecodePacks.set(file, undefined);
  }
  return bytecodePacks.get(file);
}

function readPack(file: string): Pack {
  const bytes = readFileSync(file);
  const start = bytes.indexOf("\n") + 1;
  const { slots, ranges }: PackIndex = JSON.parse(bytes.toString("utf8", 0, start));
  return {
    slots,
    bytesOf: (id) => ranges[id] && bytes.subarray(start + ranges[id][0], start + ranges[id][1]),
  };
}
