/**
 * Runs the modules that the build packed, each when one of its exports is first used. This file becomes
 * dist/loader.cjs, from which the binary and the library both start. It is CommonJS, which Node starts sooner.
 */

import { existsSync, readFileSync } from "node:fs";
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
const untried = [...bytecodeFiles];
let bytecode = nextBytecode();

/** What has been compiled, for the build to take the bytecode from. */
export const scripts = new Map<string, Script>();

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
  const code = pack.bytesOf(id)?.toString();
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
  compile(
    id,
    filename,
    "module, require, $loader",
    readFileSync(filename, "utf8"),
  )(module, requireFile, LOADER);
  return module.exports;
}

function compile(
  id: string,
  filename: string,
  parameters: string,
  body: string,
): (...args: unknown[]) => Exports {
  const cachedData = bytecode?.bytesOf(id);
  const script = new Script(`(function (${parameters}) {${body}\n})`, {
    filename,
    ...(cachedData && { cachedData }),
  });
  // V8 refuses bytecode that was made with other flags.
  if (script.cachedDataRejected) bytecode = nextBytecode();
  scripts.set(id, script);
  return script.runInThisContext();
}

function nextBytecode(): Pack | undefined {
  const file = untried.shift();
  return file !== undefined && existsSync(file) ? readPack(file) : undefined;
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
