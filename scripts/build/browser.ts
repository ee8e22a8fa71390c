import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild";
import { BROWSER_FOLDER } from "../../src/project/site-files.js";

const FOR_BROWSERS = {
  bundle: true,
  platform: "browser",
  target: "es2023",
  metafile: true,
  legalComments: "eof",
  logLevel: "warning",
} as const satisfies BuildOptions;

/** Writes the scripts that every site carries. */
export async function buildSiteScripts(): Promise<Metafile> {
  const { metafile, outputFiles } = await build({
    ...FOR_BROWSERS,
    write: false,
    entryPoints: ["page", "playground", "worker"].map((name) => `src/site/browser/${name}.ts`),
    outdir: BROWSER_FOLDER,
    format: "iife",
    minify: true,
  });
  mkdirSync(BROWSER_FOLDER, { recursive: true });
  // Tests build these side by side, and none may read a file that another has half written.
  const temporary = `${BROWSER_FOLDER}.${process.pid}`;
  for (const { path, contents } of outputFiles) {
    writeFileSync(temporary, contents);
    renameSync(temporary, path);
  }
  return metafile;
}

/** A contract needs each finding code's severity and remedy. Only SARIF and the manual show its description. */
const codesWithoutDescriptions: Plugin = {
  name: "codes-without-descriptions",
  setup(bundler) {
    bundler.onLoad({ filter: /finding-code\.schema\.json$/ }, ({ path }) => {
      const table = JSON.parse(readFileSync(path, "utf8"), (key, value) =>
        key === "description" ? "" : value,
      );
      return { contents: JSON.stringify(table), loader: "json" };
    });
  },
};

/** Writes `schemark/contract` for browsers and bundlers: one ES module that imports nothing. */
export async function buildContract(outfile: string): Promise<Metafile> {
  const { metafile } = await build({
    ...FOR_BROWSERS,
    entryPoints: ["src/contract/index.ts"],
    outfile,
    format: "esm",
    plugins: [codesWithoutDescriptions],
  });
  return metafile;
}
