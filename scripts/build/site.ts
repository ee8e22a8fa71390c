import { build, type Metafile, type Plugin } from "esbuild";
import { BROWSER_FOLDER } from "../../src/project/site-files.js";

/** The binary loads the library's dist/site.js when `site` runs, so that no other command pays for its code. */
export const siteApart: Plugin = {
  name: "site-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /\/workflows\/site\.js$/ }, () => ({ path: "../site.js", external: true }));
  },
};

/** Writes the scripts that every site carries, and says what went into them. */
export async function buildBrowserScripts(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: ["page", "playground", "worker"].map((name) => `src/site/browser/${name}.ts`),
    outdir: BROWSER_FOLDER,
    bundle: true,
    platform: "browser",
    format: "iife",
    target: "es2023",
    minify: true,
    metafile: true,
    legalComments: "eof",
    logLevel: "warning",
  });
  return metafile;
}
