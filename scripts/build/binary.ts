import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Metafile, type OutputFile, type Plugin, transform } from "esbuild";
import { type GroupMembers, groupEntry, LAZY_MODULES, lazyLoading } from "./lazy-loading.js";
import { siteApart } from "./site.js";

const FOLDER = "dist/cli";
const LAUNCHER = '#!/usr/bin/env node\nrequire("./cli/main.cjs");\n';
const MODULE_URL = 'require("node:url").pathToFileURL(__filename).href';
const IMPORT_OF_CHUNK = /\bimport\(("\.\/[^"]+\.cjs")\)/g;
const PICOMATCH_LOOKUP = /^.*__require(\.resolve)?\("picomatch"\);$/gm;

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20.19",
  minify: true,
  metafile: true,
  legalComments: "none",
  logLevel: "warning",
} as const satisfies BuildOptions;

/** json-schema-to-typescript loads Prettier even when, as here, it is told not to format. */
const withoutPrettier: Plugin = {
  name: "without-prettier",
  setup(bundler) {
    bundler.onResolve({ filter: /^(prettier|cli-color)$/ }, ({ path }) => ({ path, namespace: "empty" }));
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

/** fdir looks for picomatch at run time, and would load a second copy beside the bundled one. tinyglobby never uses it. */
const oneGlobMatcher: Plugin = {
  name: "one-glob-matcher",
  setup(bundler) {
    bundler.onLoad({ filter: /fdir[\\/]dist[\\/]index\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(PICOMATCH_LOOKUP, ""),
    }));
  },
};

/** Writes dist/cli.cjs and the chunks that it loads on demand, and says what went into them. */
export async function buildBinary(): Promise<Metafile[]> {
  const members: GroupMembers = new Map();
  const { outputFiles, metafile } = await build({
    ...COMMON,
    entryPoints: { main: "scripts/schemark.ts", ...LAZY_MODULES },
    outdir: FOLDER,
    outExtension: { ".js": ".cjs" },
    format: "esm",
    splitting: true,
    write: false,
    plugins: [siteApart, oneGlobMatcher, lazyLoading(members)],
  });
  mkdirSync(FOLDER, { recursive: true });
  await Promise.all(outputFiles.map(writeAsCommonJs));
  writeFileSync("dist/cli.cjs", LAUNCHER, { mode: 0o755 });
  const groups = await Promise.all([...members].map(([group, packages]) => buildGroup(group, packages)));
  return [metafile, ...groups];
}

/** esbuild splits only ES modules. But Node starts CommonJS sooner, and `require` can load a chunk in mid-call. */
async function writeAsCommonJs({ path, text }: OutputFile): Promise<void> {
  const source = text
    .replace(IMPORT_OF_CHUNK, "(async()=>require($1))()")
    .replaceAll("import.meta.url", MODULE_URL);
  const { code } = await transform(source, {
    format: "cjs",
    target: COMMON.target,
    minify: true,
    banner: '"use strict";',
    // No export is ever reassigned, and a plain property is cheaper to call than esbuild's getter.
    footer: "module.exports={...module.exports};",
  });
  writeFileSync(path, code);
}

async function buildGroup(group: string, packages: Iterable<string>): Promise<Metafile> {
  const { metafile } = await build({
    ...COMMON,
    format: "cjs",
    stdin: { contents: groupEntry(packages), resolveDir: "." },
    outfile: `${FOLDER}/vendor-${group}.cjs`,
    plugins: [withoutPrettier],
  });
  return metafile;
}
