import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { type GroupMembers, groupEntry, lazyLibraries } from "./lazy-libraries.js";
import { siteApart } from "./site.js";

/** CommonJS, because Node starts it sooner than a module, and because `require` can load a library in mid-call. */
const COMMON = {
  bundle: true,
  platform: "node",
  format: "cjs",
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

/** Writes dist/cli.cjs and dist/vendor/, and says what went into them. */
export async function buildBinary(): Promise<Metafile[]> {
  const members: GroupMembers = new Map();
  const binary = await build({
    ...COMMON,
    entryPoints: ["scripts/schemark.ts"],
    outfile: "dist/cli.cjs",
    banner: {
      js: '#!/usr/bin/env node\n"use strict";const moduleUrl=require("node:url").pathToFileURL(__filename).href;',
    },
    define: { "import.meta.url": "moduleUrl" },
    plugins: [siteApart, lazyLibraries(members)],
  });
  const groups = await Promise.all(
    [...members].map(([group, packages]) =>
      build({
        ...COMMON,
        stdin: { contents: groupEntry(packages), resolveDir: "." },
        outfile: `dist/vendor/${group}.cjs`,
        plugins: [withoutPrettier],
      }),
    ),
  );
  return [binary, ...groups].map(({ metafile }) => metafile);
}
