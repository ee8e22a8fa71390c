import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build, type Metafile, type OutputFile, type Plugin, transform } from "esbuild";
import { INSTALLED, type LazyModule, NAMESPACE, withInstalledImports } from "./lazy-module.js";

/**
 * esbuild exports each name through a getter, and remark's parser calls across chunks for every character. So each
 * exported function becomes a plain property. Other values keep their getters, since they may be assigned later.
 */
const PLAIN_EXPORTS = `{
  const all = module.exports, plain = {};
  for (const name of Object.getOwnPropertyNames(all)) {
    const { enumerable, ...getter } = Object.getOwnPropertyDescriptor(all, name);
    const value = all[name];
    Object.defineProperty(plain, name, { enumerable, ...(typeof value === "function" ? { value } : getter) });
  }
  module.exports = plain;
}`;

/**
 * The packages that npm installs beside Schemark. Every other library is bundled, and so is a dev dependency.
 * Pagefind is a program for one platform, and Shiki's grammars are hundreds of files of data.
 */
export const INSTALLED_PACKAGES = ["@shikijs/langs", "pagefind"];

/** Libraries import these for features that are off here: formatting, coloured logs, source maps and ready-made themes. */
const UNUSED = /^(prettier|cli-color|source-map|@shikijs\/themes\/.*)$/;

const IMPORT_OF_CHUNK = /\bimport\(("\.\/[^"]+\.cjs")\)/g;
const PICOMATCH_LOOKUP = /^.*(__require(\.resolve)?\("picomatch"\);|createRequire.*)$/gm;

export function isInstalled(specifier: string): boolean {
  return INSTALLED_PACKAGES.some((name) => specifier === name || specifier.startsWith(`${name}/`));
}

/** `semver/functions/gt.js` gives `./semver+functions+gt.js.cjs`. */
export function libraryId(specifier: string): string {
  return `./${specifier.replaceAll("/", "+")}.cjs`;
}

function specifierOf(id: string): string {
  return id.slice("./".length, -".cjs".length).replaceAll("+", "/");
}

/** Writes a file for each library, with only the exports that we import. Code that libraries share is written once. */
export async function buildLibraries(
  folder: string,
  imports: LazyModule["imports"],
  target: string,
): Promise<Metafile> {
  const ids = [...new Set(imports.map(({ id }) => id).filter((id) => id.startsWith("./")))].sort();
  const { outputFiles, metafile } = await build({
    // The ending makes esbuild give a CommonJS library the default export that Node gives it.
    entryPoints: ids.map((id) => ({ in: `library:${id}.mjs`, out: id.slice(0, -".cjs".length) })),
    outdir: folder,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target,
    minify: true,
    legalComments: "none",
    write: false,
    metafile: true,
    logLevel: "warning",
    plugins: [usedExports(imports), leftOut, oneGlobMatcher],
  });
  mkdirSync(folder, { recursive: true });
  await Promise.all(outputFiles.map((file) => writeAsCommonJs(file, target)));
  return metafile;
}

function usedExports(imports: LazyModule["imports"]): Plugin {
  return {
    name: "used-exports",
    setup(bundler) {
      bundler.onResolve({ filter: /^library:/ }, ({ path }) => ({ path, namespace: "library" }));
      bundler.onLoad({ filter: /./, namespace: "library" }, ({ path }) => {
        const id = path.slice("library:".length, -".mjs".length);
        const names = new Set(imports.filter((one) => one.id === id).map(({ name }) => name));
        const clauses = [...names]
          .sort()
          .map((name) => (name === NAMESPACE ? `* as ${name}` : `{ ${name} }`));
        const contents = clauses.map((clause) => `export ${clause} from "${specifierOf(id)}";`).join("\n");
        return { contents, resolveDir: "." };
      });
    },
  };
}

const leftOut: Plugin = {
  name: "left-out",
  setup(bundler) {
    bundler.onResolve({ filter: UNUSED }, () => ({ path: "unused", namespace: "empty" }));
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
    bundler.onResolve({ filter: new RegExp(`^(${INSTALLED_PACKAGES.join("|")})(/|$)`) }, ({ path }) => ({
      path: INSTALLED + path,
      external: true,
    }));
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

/** esbuild splits only ES modules, but only CommonJS can be loaded in the middle of a call. */
async function writeAsCommonJs({ path, text }: OutputFile, target: string): Promise<void> {
  const source = withInstalledImports(text)
    .replace(IMPORT_OF_CHUNK, "(async()=>require($1))()")
    .replaceAll("import.meta.url", "$loader.url()");
  const { code } = await transform(source, {
    format: "cjs",
    target,
    minify: true,
    banner: '"use strict";',
    footer: PLAIN_EXPORTS,
  });
  writeFileSync(path, code);
}
