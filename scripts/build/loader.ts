/**
 * Runs the modules that the build packed, each when one of its exports is first used. This file becomes
 * dist/loader.cjs, from which the binary and the library both start. It is CommonJS, which Node starts sooner.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileFunction } from "node:vm";

type Exports = Record<PropertyKey, unknown>;

/** The pack's first line. */
export interface PackIndex {
  /** The id of the module in each slot of `$m`. */
  readonly slots: readonly string[];
  /** Where the code of each of our modules starts and ends, in bytes after this line. */
  readonly ranges: Record<string, readonly [start: number, end: number]>;
}

const pack = readFileSync(join(__dirname, "modules.pack"));
const codeStart = pack.indexOf("\n") + 1;
const index: PackIndex = JSON.parse(pack.toString("utf8", 0, codeStart));

/** A module is added only when it has run to its end. So one that the time limit interrupts runs again later. */
export const loaded = new Map<string, Exports>();

/** Stands in for a module until its first use. Then the module takes its slot, so later uses cost nothing. */
const STAND_IN: ProxyHandler<{ slot: number }> = {
  get({ slot }, name) {
    const exports = load(index.slots[slot] as string);
    slots[slot] = exports;
    return exports[name];
  },
};

/** Our modules read each import from here, under the name `$m`. */
const slots: object[] = index.slots.map((_, slot) => new Proxy({ slot }, STAND_IN));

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
  if (id.startsWith("./")) return runLibrary(join(__dirname, "libraries", id));
  const range = index.ranges[id];
  if (range === undefined) {
    const builtIn = require(id);
    return Object.create(builtIn, { default: { value: builtIn } });
  }
  const code = pack.toString("utf8", codeStart + range[0], codeStart + range[1]);
  return compileFunction(code, ["$m", "$loader"], { filename: `schemark/${id}` })(slots, LOADER);
}

function runLibrary(filename: string): Exports {
  const module = { exports: {} };
  const requireFile = (id: string): unknown => (id.startsWith("./") ? load(id) : require(id));
  const parameters = ["module", "require", "$loader"];
  compileFunction(readFileSync(filename, "utf8"), parameters, { filename })(module, requireFile, LOADER);
  return module.exports;
}
